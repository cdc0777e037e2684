package document

import (
	"image"
	"maps"
	"math/bits"
	"slices"
)

// InstancesOver lists, by ID, the instances whose [InstanceTiles.Bounds] on a layer
// overlap a range of cells. It costs those that are near, not their number.
func (l *Level) InstancesOver(layer ID, cells image.Rectangle) []*Group {
	found := map[ID]*Group{}
	overlaps := func(t InstanceTiles) bool { return t.Layer == layer && t.Bounds.Overlaps(cells) }
	l.laid.get(l.indexLaid).near(layer, cells, func(groups map[ID]*Group) {
		for id, g := range groups {
			if slices.ContainsFunc(g.Instance.Tiles, overlaps) {
				found[id] = g
			}
		}
	})
	return slices.SortedFunc(maps.Values(found), func(a, b *Group) int { return a.ID.Compare(b.ID) })
}

// laidIndex finds instances by where their tiles lie. Each range of tiles is filed under
// the square that holds its first cell, among the smallest squares that are as large as it.
type laidIndex struct {
	squares map[laidScale]map[image.Point]map[ID]*Group
}

func (l *Level) indexLaid() laidIndex {
	x := laidIndex{squares: map[laidScale]map[image.Point]map[ID]*Group{}}
	for _, g := range l.Instances() {
		x.swap(nil, g)
	}
	return x
}

// laidScale names the squares of a layer whose side is 2 to the power of shift.
type laidScale struct {
	layer ID
	shift int
}

func scaleOf(t InstanceTiles) laidScale {
	return laidScale{t.Layer, bits.Len(uint(max(t.Bounds.Dx(), t.Bounds.Dy())))}
}

func (s laidScale) square(cell image.Point) image.Point {
	return image.Pt(cell.X>>s.shift, cell.Y>>s.shift)
}

// swap follows a change to any object.
func (x *laidIndex) swap(old, now Object) {
	if g, ok := old.(*Group); ok && g.Instance != nil {
		for _, t := range g.Instance.Tiles {
			x.remove(g, t)
		}
	}
	if g, ok := now.(*Group); ok && g.Instance != nil {
		for _, t := range g.Instance.Tiles {
			x.add(g, t)
		}
	}
}

func (x *laidIndex) add(g *Group, t InstanceTiles) {
	if t.Bounds.Empty() {
		return
	}
	scale := scaleOf(t)
	at := scale.square(t.Bounds.Min)
	if x.squares[scale] == nil {
		x.squares[scale] = map[image.Point]map[ID]*Group{}
	}
	if x.squares[scale][at] == nil {
		x.squares[scale][at] = map[ID]*Group{}
	}
	x.squares[scale][at][g.ID] = g
}

func (x *laidIndex) remove(g *Group, t InstanceTiles) {
	scale := scaleOf(t)
	squares, at := x.squares[scale], scale.square(t.Bounds.Min)
	delete(squares[at], g.ID)
	if len(squares[at]) == 0 {
		delete(squares, at)
	}
}

// near visits the instances of each square that may hold one which overlaps a range.
func (x *laidIndex) near(layer ID, cells image.Rectangle, visit func(map[ID]*Group)) {
	for scale, squares := range x.squares {
		if scale.layer != layer {
			continue
		}
		first, last := scale.square(cells.Min).Sub(image.Pt(1, 1)), scale.square(cells.Max)
		if float64(last.X-first.X)*float64(last.Y-first.Y) > float64(len(squares)) {
			for _, groups := range squares {
				visit(groups)
			}
			continue
		}
		for row := first.Y; row <= last.Y; row++ {
			for column := first.X; column <= last.X; column++ {
				visit(squares[image.Pt(column, row)])
			}
		}
	}
}
