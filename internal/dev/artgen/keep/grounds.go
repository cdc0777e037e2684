package keep

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/dev/artgen/highland"
	"fio-editor/internal/editing/scatter"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/terrain/paint"
	"fio-editor/io/assets"
	"fio-editor/undo"
)

// The yard is a level square around the ruin. It is in metres, like ruinAt.
const yardHalf = 8.5

var ruinAt = document.Vec2{20, -57}

// edit changes the level as the editor's tools do.
func (w *levelBuilder) edit(change func(*undo.Tx)) {
	w.fail(undo.New(w.builder.Level()).Do("Edit", func(tx *undo.Tx) error {
		change(tx)
		return nil
	}))
}

// addHighland adds the terrain layer, with a road, the ruin's yard and the way into the cellar. It returns the ground.
func addHighland(s cursor, tiles document.Path) (*edits.Surface, error) {
	layer := s.newLayer(document.TerrainLayer, "Highland")
	layer.Land = highland.Terrain(tiles)
	// The finest tiles have half the usual pixels, so the grid of the zoom below fits them.
	coarser := layer.Land
	coarser.MaxZoom--
	layer.Land.EditGrid = edits.GridFor(coarser)
	s.add(layer)
	pyramid, err := terrain.Open(layer.Land.Site, terrain.Sources{Read: assets.ReadFile})
	if err != nil {
		return nil, err
	}
	heights := terrain.NewHeightfield(pyramid)
	heights.OnFailure = s.fail
	s.edit(func(tx *undo.Tx) {
		ground := sculpt.NewShaper(tx, layer.ID, heights)
		shapeHighland(ground)
		paintHighland(tx, layer.ID, ground.Writer)
	})
	return edits.SurfaceOf(s.builder.Level(), layer, heights), s.err
}

func inUnits(places ...document.Vec2) (points []vec) {
	for _, at := range places {
		points = append(points, at.Mul(metre).Vec3(0))
	}
	return points
}

// yardPath leads from the road to the yard.
func yardPath() []document.Vec2 {
	return []document.Vec2{highland.Trail[3], ruinAt.Add(document.Vec2{0, -yardHalf})}
}

func shapeHighland(ground *sculpt.Shaper) {
	middle, _ := ground.Surface().Drape(ruinAt.Mul(metre).Vec3(0))
	middle[2] = math.Round(middle[2])
	half := vec{yardHalf * metre, yardHalf * metre, 0}
	ground.FlattenUnder(document.Box{Min: middle.Sub(half), Max: middle.Add(half)})
	ground.CarveRoad(inUnits(highland.Trail[:9]...), sculpt.Road{Width: 3.5 * metre, Bank: 1.5 * metre})
	ground.CutHoles(stairwell)
}

func paintHighland(tx *undo.Tx, layer document.ID, w *sculpt.Writer) {
	stroke := func(material string, b sculpt.Brush, path []vec) {
		for _, m := range paint.Builtin() {
			if m.Name != material {
				continue
			}
			m = sculpt.UseMaterial(tx, tx.Level().Layer(layer), m)
			var spacer sculpt.Spacer
			for _, p := range path {
				for dab := range spacer.To(p, b.Spacing()) {
					w.Paint(dab, b, m.Slot)
					w.Flush()
				}
			}
		}
	}
	stroke("Dirt", sculpt.Brush{Radius: 13 * metre, Strength: 1, Falloff: 0.08}, []vec{{}})
	stroke("Gravel", sculpt.Brush{Radius: 2.1 * metre, Strength: 1, Falloff: 0.35}, inUnits(highland.Trail[:10]...))
	stroke("Gravel", sculpt.Brush{Radius: 1.3 * metre, Strength: 1, Falloff: 0.5}, inUnits(yardPath()...))
	var rows []document.Vec2
	for y, side := -6.0, 1.0; y <= 6; y, side = y+2, -side {
		rows = append(rows, ruinAt.Add(document.Vec2{-6 * side, y}), ruinAt.Add(document.Vec2{6 * side, y}))
	}
	stroke("Paving", sculpt.Brush{Radius: 2.4 * metre, Strength: 1, Falloff: 0.2}, inUnits(rows...))
}

// onTerrain returns the cursor on the ground at a place in metres.
func (s cursor) onTerrain(at document.Vec2) cursor {
	p, _ := s.ground.Drape(at.Mul(metre).Vec3(0))
	return s.at(math.Round(p[0]), math.Round(p[1]), math.Round(p[2]))
}

// woods scatters a forest on the cursor's layer, with bushes and rocks at its edge.
func woods(s cursor) {
	library := assets.New()
	plant := func(density, spacing float64, holds func(document.Vec2) bool, models ...string) {
		brush := scatter.NewBrush()
		brush.Density, brush.Spacing = density, spacing
		brush.MinScale, brush.MaxScale = 0.75, 1.3
		brush.Seed = uint64(len(s.builder.Level().Layer(s.parent).Scatter))
		for _, name := range models {
			kind, err := scatter.NewKind(document.Path(document.BuiltinPrefix+"models/"+name+".glb"), library.Model)
			s.fail(err)
			brush.Kinds = append(brush.Kinds, kind)
		}
		area := scatter.Capsule(document.Vec2{0, -10 * metre}, document.Vec2{20 * metre, -75 * metre}, 75*metre)
		within := area.Holds
		area.Holds = func(p document.Vec2) bool { return within(p) && holds(p.Mul(1.0/metre)) }
		s.edit(func(tx *undo.Tx) { scatter.Plant(tx, s.parent, brush, area, scatter.Terrain(s.ground.Under)) })
	}
	plant(3, 3, wooded, "pine", "fir")
	plant(0.3, 3, wooded, "birch")
	plant(1, 2, func(at document.Vec2) bool { return fromBuilt(at) > 3.5 && fromBuilt(at) < 16 }, "bush", "rock", "stones")
	plant(5, 1, func(at document.Vec2) bool { return fromBuilt(at) > 2.5 && fromBuilt(at) < 8 }, "grass", "flowers")
}

// fromBuilt returns the metres from a place to the road, the yard or the stockade.
func fromBuilt(at document.Vec2) float64 {
	off, path := at.Sub(ruinAt), yardPath()
	fromPath := at.Sub(path[0].Add(path[1]).Mul(0.5)).Len() - 3
	return min(highland.FromTrail(at), at.Len()-palisade/metre, max(math.Abs(off[0]), math.Abs(off[1]))-yardHalf+1, fromPath)
}

// wooded reports whether trees grow at a place in metres. None hides the outpost or the valley from the start.
func wooded(at document.Vec2) bool {
	ahead := at.Sub(highland.Trail[0])
	bearing := math.Atan2(-ahead[0], ahead[1])
	inSight := bearing > 0.15 && bearing < 0.85 && ahead.Len() < 125
	glade := terrain.Noise(1, at.Mul(1.0/30), 2) < -0.25
	return !inSight && !glade && fromBuilt(at) > 7
}
