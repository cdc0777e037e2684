package entitytool

import (
	"fio-editor/document"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/overlay"
)

// PointRequest asks for the points of a field.
type PointRequest struct {
	// Owner is the entity that points are measured from. Without one they are measured from the origin.
	Owner document.ID
	// From is the point that a line to the next one starts at.
	From document.Vec3
	// Chosen is given each point, and reports whether it wants another.
	Chosen func(document.Vec3) (more bool)
}

// AskForPoints gives the places that are clicked to a request, and leaves the selection as it is. Esc ends it.
func AskForPoints(ctl *tool.Controller, r PointRequest) { ctl.Prompt(pointPrompt(r)) }

type pointPrompt PointRequest

func (t pointPrompt) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, ok := tool.FieldPoint(ctl, p, ctl.Level().Entity(t.Owner))
	if !ok {
		return nil, tool.ErrNoGround
	}
	ctl.Cancel()
	if t.Chosen(at) {
		t.From = at
		ctl.Prompt(t)
	}
	return nil, nil
}

func (t pointPrompt) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	e := ctl.Level().Entity(t.Owner)
	at, ok := tool.FieldPoint(ctl, p, e)
	if !ok {
		return
	}
	if e != nil {
		origin := e.Pos.Add(p.View.Shift(ctl.Level().LayerOf(e.ID).ID))
		at = at.Add(origin)
		marks.Lines = append(marks.Lines, overlay.Line{From: origin.Add(t.From), To: at, Role: overlay.Hover, Width: 2})
	}
	mark.Dot(marks, p.View.Camera, overlay.Hover, at, mark.DotSize)
}

func (pointPrompt) Hint(*tool.Controller) string {
	return "Click: set the point   Ctrl: no snapping   Esc: finish"
}
