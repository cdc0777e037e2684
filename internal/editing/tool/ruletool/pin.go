package ruletool

import (
	"errors"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
)

// Pin is the tool that pins cells of a rule layer as they are, and gives pinned ones back to the rules.
var Pin = &tool.Descriptor{
	ID: "pin", Name: "Pin and Unpin", Icon: "pin", Unlisted: true,
	Layers: []document.LayerKind{document.TileLayer}, Panel: tool.TilesPanel,
	New: func() tool.Tool { return pinTool{} },
}

type pinTool struct{}

func (pinTool) Hint(*tool.Controller) string {
	return "Drag: pin cells as they are   Drag from a pinned cell, or right-drag: give cells back to the rules"
}

func (pinTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if at, err := tool.PaintCursorAt(ctl, p); err == nil {
		at.Mark(marks)
	}
}

func (pinTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	return beginPins(ctl, p, true)
}

func (pinTool) PressRight(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	return beginPins(ctl, p, false)
}

func beginPins(ctl *tool.Controller, p tool.Pointer, mayPin bool) (tool.Gesture, error) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err != nil {
		return nil, err
	}
	if !rules.Follows(at.Layer) {
		return nil, errors.New("only a rule layer has pins; choose one in the outliner")
	}
	stroke := &pinStroke{at: at, pin: mayPin && !rules.Pinned(ctl.Level(), at.Layer, at.Cell)}
	step := "Unpin cells"
	if stroke.pin {
		step = "Pin cells"
	}
	stroke.Tx = ctl.History.Begin(step)
	return stroke, nil
}

type pinStroke struct {
	tool.Transaction
	at  tool.Cursor
	pin bool
}

func (s *pinStroke) Update(p tool.Pointer) {
	last := s.at.Cell
	s.at = s.at.Follow(p)
	path := slices.DeleteFunc(edit.Line(s.at.Layer.Grid, last, s.at.Cell), func(cell image.Point) bool { return !s.at.Allows(cell) })
	rules.SetPinned(s.Tx, s.at.Layer, slices.Values(path), s.pin)
	s.Tx.Update()
}

func (s *pinStroke) Mark(marks *overlay.List, _ bool) { s.at.Mark(marks) }
