package tiletool

import (
	"image"

	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// Size is the width in cells of the eraser, and of the autotile and height brushes.
var Size = tool.NewBoundedSetting(1, 1, 64)

// SizeOption is the slider for the [Size]. A tool that offers it also gets the keys for a smaller and a larger brush.
var SizeOption = &tool.Option{Label: "Size", Control: tool.Slider{Value: tool.Float(Size.Bind()), Min: 1, Max: 16}}

// lastStrokeEnd is the cell from which a Shift-click draws a line, or nil.
var lastStrokeEnd = &tool.State[*image.Point]{}

// stroke applies a brush to every cell along the pointer's path, with no gaps
// however fast it moves. With Shift it keeps to a straight line.
type stroke struct {
	tool.Transaction
	at tool.Cursor
	// apply paints along a path of cells that ends at the cursor.
	apply func(tx *undo.Tx, at tool.Cursor, path []image.Point)
	// cursor marks the brush.
	cursor func(at tool.Cursor, marks *overlay.List)
	// restart, if set, is called when a straight line is about to be drawn anew.
	restart func()
	// finish, if set, is called after the stroke has become a step.
	finish func()
	// level keeps the pointer on the plane where the stroke began.
	level bool
	// fine repeats the brush at moves within one cell.
	fine bool

	pressed  tool.Pointer
	height   int
	begun    bool
	straight bool
	from     image.Point // the start of a straight line
	first    image.Point
}

func (k stroke) begin(name string, p tool.Pointer) *stroke {
	ctl := k.at.Controller
	k.Tx = ctl.History.Begin(name)
	k.pressed = p
	k.height = k.at.Content().Height()
	k.straight = p.Has(tool.Shift)
	k.first = k.at.Cell
	k.from = k.at.Cell
	if end := *lastStrokeEnd.In(ctl); end != nil && tool.Within(*end, k.first, 4096) {
		k.from = *end
	}
	return &k
}

func (k *stroke) Update(p tool.Pointer) {
	last := k.at.Cell
	switch {
	case !k.begun || p.Pos == k.pressed.Pos && last == k.first:
	case k.level:
		k.at = k.at.FollowAtHeight(p, k.height)
	default:
		k.at = k.at.Follow(p)
	}
	if k.begun && k.at.Cell == last && !k.fine {
		return
	}
	path := edit.Line(k.at.Layer.Grid, last, k.at.Cell)
	if k.straight {
		if k.at.Cell != k.first {
			k.from = k.first // a Shift-drag draws from where it began, a Shift-click from the last stroke
		}
		k.Tx.Reset()
		if k.restart != nil {
			k.restart()
		}
		path = edit.Line(k.at.Layer.Grid, k.from, k.at.Cell)
	} else if len(path) > 1 {
		path = path[1:]
	}
	k.begun = true
	k.apply(k.Tx, k.at, path)
	k.Tx.Update()
}

func (k *stroke) End() error {
	*lastStrokeEnd.In(k.at.Controller) = &k.at.Cell
	err := k.Tx.Commit()
	if err == nil && k.finish != nil {
		k.finish()
	}
	return err
}

func (k *stroke) Mark(marks *overlay.List, _ bool) { k.cursor(k.at, marks) }

// pendingPath returns the cells that a click would paint along.
func pendingPath(at tool.Cursor, p tool.Pointer) []image.Point {
	if a := *lastStrokeEnd.In(at.Controller); p.Has(tool.Shift) && a != nil && tool.Within(*a, at.Cell, 1024) {
		return edit.Line(at.Layer.Grid, *a, at.Cell)
	}
	return []image.Point{at.Cell}
}

// brushCells returns the cells under the sized brush along a path, and their reflections.
func brushCells(at tool.Cursor, path ...image.Point) *edit.Region {
	cells, mirror := &edit.Region{}, mirrorOf(at.Controller)
	flips := append(mirror.Flips(), 0)
	for _, center := range path {
		for _, p := range edit.Disc(at.Layer.Grid, center, Size.Get(at.Controller)) {
			for _, flip := range flips {
				if p := mirror.Cell(p, flip); at.Allows(p) {
					cells.Add(p)
				}
			}
		}
	}
	return cells
}

// span is the part of a gesture that drags out a range of cells.
type span struct {
	at    tool.Cursor
	first image.Point
}

func (g *span) Update(p tool.Pointer) { g.at = g.at.Follow(p) }

func (g *span) Cancel() {}

func (g *span) rect() image.Rectangle { return edit.Span(g.first, g.at.Cell) }

// rightDrag drags out a range of cells with the right button, and gives it to take.
type rightDrag struct {
	span
	role overlay.Role
	take func(at tool.Cursor, region *edit.Region) error
}

func (g *rightDrag) Mark(marks *overlay.List, _ bool) { g.at.MarkRange(marks, g.role, g.rect(), true) }

func (g *rightDrag) End() error {
	if err := command.CheckArea(g.rect()); err != nil {
		return err
	}
	return g.take(g.at, edit.RegionIn(g.rect()))
}
