package collide

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
)

// Terrain is ground over a lattice of square cells, each split from north-west to
// south-east. It bears the middle of a box's soles, so that a walker stands on a
// slope and not beside it, and it stops only what comes from above.
type Terrain struct {
	// Corner is node 0, 0, from which nodes are counted east and south. Cell is the side of a cell.
	Corner document.Vec2
	Cell   float64
	// Node returns the height of a node, if there is ground. It must always give the same answer.
	Node func(x, y int) (height float64, ok bool)
	// Hole, if set, reports whether the cell to the south-east of a node has been cut out.
	Hole func(x, y int) bool

	recent [64 * 64]terrainCell
}

type terrainCell struct {
	x, y         int
	known, solid bool
	heights      [4]float64 // north-west, north-east, south-west, south-east
}

// facet is the ground at a point: its height, and how much it rises in a unit east and north.
type facet struct{ height, east, north float64 }

func (t *Terrain) cell(x, y int) *terrainCell {
	c := &t.recent[y&63<<6|x&63]
	if !c.known || c.x != x || c.y != y {
		*c = terrainCell{x: x, y: y, known: true, solid: t.Hole == nil || !t.Hole(x, y)}
		for i := 0; i < 4 && c.solid; i++ {
			c.heights[i], c.solid = t.Node(x+i&1, y+i>>1)
		}
	}
	return c
}

// locate returns a point in cells east and south of the corner.
func (t *Terrain) locate(p Vec3) (x, y float64) {
	return (p[0] - t.Corner[0]) / t.Cell, (t.Corner[1] - p[1]) / t.Cell
}

func (t *Terrain) facet(x, y float64) (f facet, ok bool) {
	column, row := math.Floor(x), math.Floor(y)
	c, u, v := t.cell(int(column), int(row)), x-column, y-row
	h := &c.heights
	east, south := h[1]-h[0], h[3]-h[1]
	if v > u {
		east, south = h[3]-h[2], h[2]-h[0]
	}
	return facet{h[0] + east*u + south*v, east / t.Cell, -south / t.Cell}, c.solid
}

// crossing counts off the parts of a way at which a coordinate is whole.
type crossing struct{ next, step float64 }

func newCrossing(from, change float64) crossing {
	if change == 0 {
		return crossing{next: math.Inf(1)}
	}
	from *= math.Copysign(1, change)
	step := 1 / math.Abs(change)
	return crossing{(math.Floor(from) + 1 - from) * step, step}
}

// sweep follows a point over one facet after another, until it comes down on one.
func (t *Terrain) sweep(from, way Vec3) (fraction float64, normal Vec3, hit bool) {
	x, y := t.locate(from)
	dx := way[0] / t.Cell
	dy := -way[1] / t.Cell
	length := way.Len()
	edges := [3]crossing{newCrossing(x, dx), newCrossing(y, dy), newCrossing(x-y, dx-dy)}
	for start, end := 0.0, 0.0; start < 1; start = end {
		end = min(edges[0].next, edges[1].next, edges[2].next, 1)
		for i := range edges {
			if edges[i].next <= end {
				edges[i].next += edges[i].step
			}
		}
		if (end-start)*length < slack { // too short to tell which facet it is on
			continue
		}
		middle := (start + end) / 2
		f, ok := t.facet(x+dx*middle, y+dy*middle)
		closing := f.east*way[0] + f.north*way[1] - way[2]
		gap := from[2] + way[2]*middle - f.height + closing*(middle-start)
		if !ok || closing < 1e-9 || gap < -Skin || gap-closing*(end-start) >= Skin {
			continue
		}
		fraction, normal = start+max(gap-Skin, 0)/closing, Vec3{-f.east, -f.north, 1}.Normalize()
		if normal[2] < Walkable { // it stays on the floor at the foot of a cliff
			fraction = max(fraction-Skin/length, 0)
		}
		return fraction, normal, true
	}
	return 1, normal, false
}

func feetOf(box Box) Vec3 {
	return Vec3{(box.Min[0] + box.Max[0]) / 2, (box.Min[1] + box.Max[1]) / 2, box.Min[2]}
}

// groundAt returns the height of the highest terrain under or over a point, or -Inf.
func (w *World) groundAt(p Vec3) float64 {
	highest := math.Inf(-1)
	for _, t := range w.Terrains {
		if f, ok := t.facet(t.locate(p)); ok {
			highest = max(highest, f.height)
		}
	}
	return highest
}

// Lost reports whether a point has fallen out of the world: it is more than a
// margin below all that there has ever been and below a height, where there is no terrain.
func (w *World) Lost(p Vec3, height, margin float64) bool {
	return p[2] < min(w.lowest, height)-margin && math.IsInf(w.groundAt(p), -1)
}

// Surface returns the displacement that lifts a buried box onto the terrain, clear of
// solids if there is room. One with a floor and a roof is in a cellar, not buried.
func (w *World) Surface(box Box) (shift Vec3, buried bool) {
	depth, reach := w.groundAt(feetOf(box))-box.Min[2], 32*box.Size()[2]
	if depth <= Skin/2 {
		return shift, false
	}
	if w.sweepVolumes(box, Vec3{0, 0, -reach}, Solid|OneWay).Blocked() &&
		w.sweepVolumes(box, Vec3{0, 0, min(depth, reach)}, Solid).Blocked() {
		return shift, false
	}
	shift[2] = depth + Skin
	aside, _ := search(boxes.Moved(box, shift), func(b Box) bool { return w.volumesIn(b, Solid) == 0 && w.groundAt(feetOf(b)) < b.Min[2] })
	return shift.Add(aside), true
}
