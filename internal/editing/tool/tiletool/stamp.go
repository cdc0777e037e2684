// Package tiletool holds the tools that paint, erase, select and raise the cells of
// tile and value layers.
package tiletool

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// Stamp is the tool that paints the stamp along a stroke.
var Stamp = &tool.Descriptor{
	ID: "stamp", Name: "Stamp", Icon: "stamp", Section: "paint", Keys: []string{"B"},
	Layers: tool.CellLayers(), Panel: tool.TilesPanel,
	Options: withMirror(stampButtons, savedStamps),
	New:     func() tool.Tool { return stampTool{} },
}

var (
	stampButtons = &tool.Option{
		Control: tool.Buttons{"stamp.random", "", "stamp.flip-x", "stamp.flip-y", "stamp.turn-left", "stamp.turn-right"},
	}
	savedStamps = &tool.Option{Label: "Stamps", Control: tool.StampSlots{}}
)

// painter is the part of a tool that puts down the stamp, and takes one from the map with the right button.
type painter struct{}

func (painter) UsesStamp(*tool.Controller, edit.Pattern) bool { return true }

func (painter) PressRight(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.CursorAt(ctl, p)
	return &rightDrag{span{at, at.Cell}, overlay.Hover, captureStamp}, err
}

// paintHint puts before a hint the reminder that a selection limits painting.
func paintHint(ctl *tool.Controller, hint string) string {
	if ctl.Selection.Region().Empty() {
		return hint
	}
	return "Painting keeps within the selection (Esc drops it)   " + hint
}

type stampTool struct{ painter }

func (stampTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err != nil {
		return nil, err
	}
	if ctl.Stamp.Pattern().Empty() {
		return nil, session.ErrNoStamp
	}
	if ctl.Stamp.Large() && !ctl.Stamp.Random() {
		pattern, selection := ctl.Stamp.Pattern(), ctl.Selection.Region()
		mirror := mirrorOf(ctl)
		paint := func(tx *undo.Tx) {
			for _, flip := range mirror.Flips() {
				mirror.Pattern(pattern, flip).Stamp(tx, at.Layer, mirror.Cell(at.Cell, flip), selection)
			}
			pattern.Stamp(tx, at.Layer, at.Cell, selection)
		}
		return nil, ctl.DoLong("Paint", session.Cost(len(pattern.Cells)), paint, nil)
	}
	return stroke{at: at, cursor: tool.Cursor.Mark, apply: func(tx *undo.Tx, at tool.Cursor, path []image.Point) {
		at.Paint(tx, stamped(at, ctl.Stamp.Pattern(), path))
		if !ctl.Stamp.Random() {
			pasteExtras(tx, at, path)
		}
	}}.begin("Paint", p), nil
}

// pasteExtras puts down the stamp's loose tiles and the fields of its cells, in the mirror too.
func pasteExtras(tx *undo.Tx, at tool.Cursor, path []image.Point) {
	stamp, mirror := at.Controller.Stamp.Pattern(), mirrorOf(at.Controller)
	for _, flip := range append(mirror.Flips(), 0) {
		pattern := mirror.Pattern(stamp, flip)
		pattern.PasteLoose(tx, at.Layer, mirror.Cell(at.Cell, flip))
		for _, cell := range path {
			pattern.PasteFields(tx, at.Layer, mirror.Cell(cell, flip), at.Controller.Selection.Region())
		}
	}
}

func (stampTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if at, err := tool.PaintCursorAt(ctl, p); err == nil {
		stamp, path := ctl.Stamp.Pattern(), pendingPath(at, p)
		if !ctl.Stamp.Random() {
			stamp = ctl.Stamp.Preview()
			path = path[:min(len(path), session.PreviewLimit/max(len(stamp.Cells), 1)+1)]
		}
		at.Ghost(marks, stamped(at, stamp, path))
		at.Mark(marks)
	}
}

// stamped returns the cells that a stamp leaves along a path.
func stamped(at tool.Cursor, stamp edit.Pattern, path []image.Point) []document.PlacedCell {
	mirror := mirrorOf(at.Controller)
	if at.Controller.Stamp.Random() {
		source := at.Controller.Stamp.Sample().Random(at.Controller.Level(), at.Controller.Seed())
		return at.Grounded(mirror.Cells(filled(at, slices.Values(path), source)))
	}
	var cells []document.PlacedCell
	for _, p := range path {
		cells = stamp.AppendAt(cells, at.Layer.Grid, p)
	}
	if stamp.Heights {
		return mirror.Cells(cells)
	}
	return at.Grounded(mirror.Cells(cells))
}

func (stampTool) Hint(ctl *tool.Controller) string {
	if ctl.Stamp.Pattern().Empty() {
		return paintHint(ctl, tool.Sentence(session.ErrNoStamp))
	}
	if ctl.Stamp.Large() && !ctl.Stamp.Random() {
		return paintHint(ctl, "Click: paint this large stamp once   {stamp.flip-x}, {stamp.flip-y}: flip   {stamp.turn-right}: rotate")
	}
	return paintHint(ctl, "Drag: paint   Shift: line   Right-drag: take a stamp from the map   "+
		"{stamp.flip-x}, {stamp.flip-y}: flip   {stamp.turn-right}: rotate")
}

// captureStamp makes a region of the map the stamp. Where the active layer is
// empty, it takes what the user sees there.
func captureStamp(at tool.Cursor, region *edit.Region) error {
	level := at.Controller.Level()
	layers := append(edit.Stack(level, at.Layer), at.Layer) // the last is tried first
	for _, l := range slices.Backward(layers) {
		if p := (edit.Cutout{Level: level, Layer: l, Region: region}).Pattern(); !p.Empty() && l.Kind == at.Layer.Kind {
			at.Controller.Stamp.Set(command.WithOwnHeights(p))
			break
		}
	}
	return nil
}
