package scatter

import (
	"image"
	"math"
	"slices"

	"fio-editor/document"
)

// storey is the difference in height from which things on brushes are on different floors, and leave each other alone.
const storey = 2 * Meter

// neighbors is the things that stand in and around an area, filed by two grids.
type neighbors struct {
	cell, spacing float64
	// filled has those of the brush's kinds by the cells of its density, and near has all by squares as wide as its spacing.
	filled, near map[image.Point][]neighbor
}

type neighbor struct {
	place document.Vec2
	spot  Spot
}

func cellOf(p document.Vec2, side float64) image.Point {
	return image.Pt(int(math.Floor(p[0]/side)), int(math.Floor(p[1]/side)))
}

// gatherNeighbors looks at every layer, so that trees keep clear of the rocks of another.
func gatherNeighbors(level *document.Level, kinds []document.ScatterKind, area Area, cell, spacing float64) *neighbors {
	n := &neighbors{cell: cell, spacing: spacing, filled: map[image.Point][]neighbor{}, near: map[image.Point][]neighbor{}}
	margin := max(cell, spacing)
	note := func(kind document.ScatterKind, p document.Vec3, fixed bool) {
		if p[0] < area.Min[0]-margin || p[1] < area.Min[1]-margin || p[0] > area.Max[0]+margin || p[1] > area.Max[1]+margin {
			return
		}
		if chosen := indexOfFile(kinds, kind.File) >= 0; chosen || kind.IsSolid() || kind.Type == document.ScatterPrefab {
			n.add(p.Vec2(), Spot{Height: p[2], Fixed: fixed}, chosen)
		}
	}
	for _, layer := range Layers(level) {
		origin := level.Placement(layer).Origin
		for _, at := range chunksNear(level, layer, area, margin) {
			var kind document.ScatterKind
			for _, thing := range thingsIn(level, layer.ID, at) {
				if thing.Kind != kind.Key {
					kind, _ = layer.ScatterKind(thing.Kind)
				}
				note(kind, origin.Add(thing.Place(at).Vec3(float64(thing.Z))), thing.Fixed)
			}
		}
		for _, g := range instancesOn(level, layer) {
			note(document.ScatterKind{Type: document.ScatterPrefab, File: g.Instance.Prefab}, anchorOf(g), !onTerrain(g))
		}
	}
	return n
}

// chunksNear lists the chunks of a layer that an area, grown by a margin, reaches.
func chunksNear(level *document.Level, layer *document.Layer, area Area, margin float64) (found []document.ChunkPos) {
	first, last := area.chunks(level.Placement(layer).Origin, margin)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			if at := (document.ChunkPos{X: x, Y: y}); level.Chunk(layer.ID, at) != nil {
				found = append(found, at)
			}
		}
	}
	return found
}

func (n *neighbors) add(place document.Vec2, spot Spot, chosen bool) {
	if chosen {
		at := cellOf(place, n.cell)
		n.filled[at] = append(n.filled[at], neighbor{place, spot})
	}
	if n.spacing > 0 {
		at := cellOf(place, n.spacing)
		n.near[at] = append(n.near[at], neighbor{place, spot})
	}
}

func (o neighbor) levelWith(spot Spot) bool {
	return o.spot.Fixed == spot.Fixed && (!spot.Fixed || math.Abs(o.spot.Height-spot.Height) < storey)
}

// fills reports whether the cell of a place has its thing.
func (n *neighbors) fills(place document.Vec2, spot Spot) bool {
	return slices.ContainsFunc(n.filled[cellOf(place, n.cell)], func(o neighbor) bool { return o.levelWith(spot) })
}

// crowds reports whether anything is nearer to a place than the spacing.
func (n *neighbors) crowds(place document.Vec2, spot Spot) bool {
	if n.spacing <= 0 {
		return false
	}
	middle := cellOf(place, n.spacing)
	for i := range 9 {
		for _, o := range n.near[middle.Add(image.Pt(i%3-1, i/3-1))] {
			if o.levelWith(spot) && o.place.Sub(place).LenSqr() < n.spacing*n.spacing {
				return true
			}
		}
	}
	return false
}
