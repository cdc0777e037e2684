package tool

import (
	"errors"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// stroke applies a brush to every cell along the pointer's path, with no gaps
// however fast it moves. With Shift it keeps to a straight line.
type stroke struct {
	editing
	at spot
	// apply paints along a path of cells that ends at the spot.
	apply func(tx *undo.Tx, at spot, path []image.Point)
	// cursor marks the brush.
	cursor func(at spot, marks *overlay.List)
	// restart, if set, is called when a straight line is about to be drawn anew.
	restart func()
	// finish, if set, is called after the stroke has become a step.
	finish func()
	// level keeps the pointer on the plane where the stroke began.
	level bool
	// fine repeats the brush at moves within one cell.
	fine bool

	pressed  Pointer
	height   int
	begun    bool
	straight bool
	from     image.Point // the start of a straight line
	first    image.Point
}

func (k stroke) begin(name string, p Pointer) *stroke {
	s := k.at.s
	k.tx, k.pressed, k.height = s.History.Begin(name), p, k.at.content().Height()
	k.straight, k.first, k.from = p.Has(Shift), k.at.cell, k.at.cell
	if s.anchor != nil && within(*s.anchor, k.first, 4096) {
		k.from = *s.anchor
	}
	return &k
}

func (k *stroke) update(p Pointer) {
	last := k.at.cell
	switch {
	case !k.begun || p.Pos == k.pressed.Pos && last == k.first:
	case k.level:
		k.at = k.at.followLevel(p, k.height)
	default:
		k.at = k.at.follow(p)
	}
	if k.begun && k.at.cell == last && !k.fine {
		return
	}
	path := edit.Line(k.at.layer.Grid, last, k.at.cell)
	if k.straight {
		if k.at.cell != k.first {
			k.from = k.first // a Shift-drag draws from where it began, a Shift-click from the last stroke
		}
		if k.tx.Reset(); k.restart != nil {
			k.restart()
		}
		path = edit.Line(k.at.layer.Grid, k.from, k.at.cell)
	} else if len(path) > 1 {
		path = path[1:]
	}
	k.begun = true
	k.apply(k.tx, k.at, path)
	k.tx.Update()
}

func (k *stroke) end() error {
	k.at.s.anchor = &k.at.cell
	err := k.tx.Commit()
	if err == nil && k.finish != nil {
		k.finish()
	}
	return err
}

func (k *stroke) mark(marks *overlay.List, _ bool) { k.cursor(k.at, marks) }

// pendingPath returns the cells that a click would paint along.
func (at spot) pendingPath(p Pointer) []image.Point {
	if a := at.s.anchor; p.Has(Shift) && a != nil && within(*a, at.cell, 1024) {
		return edit.Line(at.layer.Grid, *a, at.cell)
	}
	return []image.Point{at.cell}
}

// dabs returns the cells under the sized brush along a path.
func (at spot) dabs(path ...image.Point) *edit.Region {
	cells := &edit.Region{}
	for _, center := range path {
		for _, p := range edit.Dab(at.layer.Grid, center, at.s.options.Size) {
			if at.allows(p) {
				cells.Add(p)
			}
		}
	}
	return cells
}

type stampTool struct{}

var errNoStamp = errors.New("pick a tile in the Tiles panel first, or right-click one on the map")

func (stampTool) press(s *Session, p Pointer) (gesture, error) {
	at, err := s.paintSpot(p)
	if err != nil {
		return nil, err
	}
	if s.Stamp().Empty() {
		return nil, errNoStamp
	}
	return stroke{at: at, cursor: spot.markPointer, apply: func(tx *undo.Tx, at spot, path []image.Point) {
		at.paint(tx, at.stamped(s.Stamp(), path))
		if !s.options.Random {
			s.Stamp().PasteLoose(tx, at.layer, at.cell)
		}
	}}.begin("Paint", p), nil
}

// stamped returns the cells that a stamp leaves along a path.
func (at spot) stamped(stamp edit.Pattern, path []image.Point) []document.PlacedCell {
	if at.s.options.Random {
		return at.filled(slices.Values(path), stamp.Random(at.s.Level(), at.s.seed))
	}
	var cells []document.PlacedCell
	for _, p := range path {
		cells = stamp.AppendAt(cells, at.layer.Grid, p)
	}
	if stamp.Heights {
		return cells
	}
	return at.grounded(cells)
}

func (stampTool) hover(s *Session, p Pointer, marks *overlay.List) {
	if at, err := s.paintSpot(p); err == nil {
		stamp, path := s.Stamp(), at.pendingPath(p)
		if !s.options.Random {
			stamp = s.held().preview
			path = path[:min(len(path), previewLimit/max(len(stamp.Cells), 1)+1)]
		}
		at.ghost(marks, at.stamped(stamp, path))
		at.markPointer(marks)
	}
}

func (stampTool) hint(s *Session) string {
	if s.Stamp().Empty() {
		return sentence(errNoStamp)
	}
	return "Drag: paint   Shift: line   Right-drag: take a stamp from the map   {stamp.flip-x}, {stamp.flip-y}: flip   {stamp.turn-right}: rotate"
}

type eraserTool struct{}

func (eraserTool) press(s *Session, p Pointer) (gesture, error) {
	at, err := s.paintSpot(p)
	if err != nil {
		return nil, err
	}
	return stroke{
		at: at, level: true,
		apply:  func(tx *undo.Tx, at spot, path []image.Point) { edit.Erase(tx, at.layer.ID, at.dabs(path...)) },
		cursor: func(at spot, marks *overlay.List) { at.markCells(marks, overlay.Danger, at.dabs(at.cell), false) },
	}.begin("Erase", p), nil
}

func (eraserTool) hover(s *Session, p Pointer, marks *overlay.List) {
	if at, err := s.paintSpot(p); err == nil {
		at.markCells(marks, overlay.Danger, at.dabs(at.pendingPath(p)...), true)
	}
}

func (eraserTool) hint(*Session) string {
	return "Drag: erase   Shift: line   Right-drag: erase a rectangle   {tool.smaller} and {tool.larger}: size"
}
