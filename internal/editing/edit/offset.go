package edit

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/undo"
)

// Offset moves the content of layers by whole cells.
type Offset struct {
	By image.Point
	// Within is the range whose content moves. Empty is all of an infinite layer.
	Within image.Rectangle
	// WrapX and WrapY bring what leaves the range back at its other side. Otherwise such tiles are erased.
	WrapX, WrapY bool
}

// target returns where a cell of the range goes, which may lie outside it.
func (o Offset) target(p image.Point) image.Point {
	wrap := func(v, first, count int) int { return first + ((v-first)%count+count)%count }
	p = p.Add(o.By)
	if o.WrapX && !o.Within.Empty() {
		p.X = wrap(p.X, o.Within.Min.X, o.Within.Dx())
	}
	if o.WrapY && !o.Within.Empty() {
		p.Y = wrap(p.Y, o.Within.Min.Y, o.Within.Dy())
	}
	return p
}

// Cells moves the cells of a layer, with their fields.
func (o Offset) Cells(tx *undo.Tx, layer *document.Layer) {
	if o.Within.Empty() {
		shiftCells(tx, layer.ID, o.By)
		return
	}
	var fields []document.CellFields
	for _, c := range layer.CellFields {
		if to := o.target(c.At); c.At.In(o.Within) && to.In(o.Within) {
			fields = append(fields, document.CellFields{At: to, Fields: c.Fields})
		}
	}
	// Where it wraps, the range falls into as many as four parts that each move as one.
	first, size := o.target(o.Within.Min).Sub(o.Within.Min), o.Within.Size()
	steps := []image.Point{first}
	if o.WrapX {
		steps = append(steps, first.Sub(image.Pt(size.X, 0)))
	}
	if o.WrapY {
		for _, d := range steps {
			steps = append(steps, d.Sub(image.Pt(0, size.Y)))
		}
	}
	paintChunks(tx, layer.ID, func(to *chunkPainter) {
		to.erase(RegionIn(o.Within))
		for _, d := range steps {
			if part := o.Within.Intersect(o.Within.Sub(d)); !part.Empty() {
				to.copy(tx.Level(), layer.ID, RegionIn(part), stride{{d, d}, {d, d}}, unchanged)
			}
		}
	})
	replaceCellFields(tx, layer.ID, func(p image.Point) bool { return p.In(o.Within) }, fields)
}

// Objects moves the objects of a layer whose middles lie in the range. None is deleted.
func (o Offset) Objects(tx *undo.Tx, layer *document.Layer) {
	level := tx.Level()
	place := level.Placement(layer)
	moves := map[image.Point][]document.ID{}
	var order []image.Point
	for _, id := range level.Children(layer.ID) {
		cell := layer.Grid.CellAt(place.ToPicture(middleOf(level, id)))
		if !o.Within.Empty() && !cell.In(o.Within) {
			continue
		}
		d := o.target(cell).Sub(cell)
		if moves[d] == nil {
			order = append(order, d)
		}
		moves[d] = append(moves[d], id)
	}
	for _, d := range order {
		Move(tx, moves[d], layer.Plane.ToWorld(layer.Grid.Corner(d).Sub(layer.Grid.Corner(image.Point{}))))
	}
	o.scattered(tx, layer)
}

// middleOf returns the middle of the positions and corners of an object and of all within it.
func middleOf(level *document.Level, id document.ID) document.Vec3 {
	far := document.Vec3{1, 1, 1}.Mul(math.Inf(1))
	box := document.Box{Min: far, Max: far.Mul(-1)}
	add := func(o document.Object) {
		switch o := o.(type) {
		case *document.Entity:
			box = box.Union(document.Box{Min: o.Pos, Max: o.Pos})
		case *document.Brush:
			box = box.Union(o.Solid.Bounds())
		default:
		}
	}
	add(level.Object(id))
	for o := range level.Walk(id) {
		add(o)
	}
	if box.Min == far {
		return document.Vec3{}
	}
	return box.Center()
}
