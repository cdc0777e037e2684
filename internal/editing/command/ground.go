package command

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/terrain"
	"fio-editor/projection"
	"fio-editor/undo"
)

// FlattenUnder makes the terrain level with the bottom of each of the [Clusters] of some objects.
func FlattenUnder(s *session.Session, ids []document.ID) error {
	boxes := clusterBoxes(s, ids)
	return shapeGround(s, "Flatten under", ids, func(_ *undo.Tx, ground *sculpt.Shaper) { ground.FlattenUnder(boxes...) })
}

// CutHoles cuts the terrain out where it passes through each of the [Clusters] of some objects.
func CutHoles(s *session.Session, ids []document.ID) error {
	boxes := clusterBoxes(s, ids)
	return shapeGround(s, "Cut holes for", ids, func(tx *undo.Tx, ground *sculpt.Shaper) {
		cells := 0
		for _, box := range boxes {
			cells += ground.CutHoles(box)
		}
		if cells == 0 {
			side := ground.Grid.Step * ground.UnitsPerMeter
			tx.Fail(fmt.Errorf("no whole square of the ground, %.3g units a side, lies within the selection", side))
		}
	})
}

// clusterBoxes returns the box around each cluster, down to where it stands.
func clusterBoxes(s *session.Session, ids []document.ID) (boxes []document.Box) {
	for _, c := range Clusters(s, ids) {
		box := s.Tables.BoundsOf(s.Level(), c.IDs).Union(c.Box)
		box.Min[2] = c.Box.Min[2]
		boxes = append(boxes, box)
	}
	return boxes
}

// RoadPaths returns the outlines, in the world, of those of some objects that a road can follow.
func RoadPaths(level *document.Level, ids []document.ID) (paths [][]document.Vec3) {
	for _, id := range ids {
		e, layer := level.Entity(id), level.LayerOf(id)
		if e == nil || layer.Plane != document.Floor || e.Shape.Kind == document.TextShape {
			continue
		}
		var path []document.Vec3
		for _, p := range e.Outline(layer.Grid) {
			path = append(path, e.Pos.Add(layer.Plane.ToWorld(p)))
		}
		if len(path) > 1 && e.Shape.Closed() {
			path = append(path, path[0])
		}
		if len(path) > 1 {
			paths = append(paths, path)
		}
	}
	return paths
}

// CarveRoad makes a road in the terrain along each of the [RoadPaths] of some objects.
func CarveRoad(s *session.Session, ids []document.ID, road sculpt.Road) error {
	paths := RoadPaths(s.Level(), ids)
	if len(paths) == 0 {
		return errors.New("select a path to carve a road along")
	}
	return shapeGround(s, "Carve a road along", ids, func(_ *undo.Tx, ground *sculpt.Shaper) {
		for _, path := range paths {
			ground.CarveRoad(path, road)
		}
	})
}

// shapeGround edits the terrain that is nearest to some objects, with the heights that play has. It runs
// on a worker if those may have to come from a server.
func shapeGround(s *session.Session, verb string, ids []document.ID, shape func(*undo.Tx, *sculpt.Shaper)) error {
	if err := begin(s, ids); err != nil {
		return err
	}
	bounds := s.Tables.BoundsOf(s.Level(), ids)
	row := nearestTerrain(s.Tables, bounds.Center())
	if row == nil {
		return errors.New("the level shows no terrain")
	}
	layer, shared := s.Level().Layer(row.ID), row.Land.Streamer.Heightfield()
	if err := s.CheckEditable(layer); err != nil {
		return err
	}
	if shared == nil {
		return fmt.Errorf("%s has not been read", document.Describe(layer))
	}
	heights := terrain.NewHeightfield(shared.Pyramid)
	cost := session.Cost(min(bounds.Size()[0]*bounds.Size()[1]/16, float64(session.LongCost)))
	if layer.Land.Heights.IsURL() {
		cost = session.LongCost
	}
	return s.DoLong(verb+" "+s.Describe(ids), cost, func(tx *undo.Tx) {
		heights.OnFailure = tx.Fail
		shape(tx, sculpt.NewShaper(tx, layer.ID, heights))
	}, nil)
}

// nearestTerrain returns the terrain layer whose ground is nearest under or over a point, or else the first that shows.
func nearestTerrain(t *projection.Tables, p document.Vec3) (nearest *projection.Layer) {
	least := math.Inf(1)
	for l := range t.TerrainLayers() {
		nearest = cmp.Or(nearest, l)
		surface := l.Land.Surface()
		if ground, ok := surface.Drape(p); ok && math.Abs(ground[2]-p[2]) < least {
			nearest, least = l, math.Abs(ground[2]-p[2])
		}
	}
	return nearest
}
