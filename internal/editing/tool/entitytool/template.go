package entitytool

import (
	"errors"
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/template"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// PlaceTemplate is the tool that adds instances of the [Template].
var PlaceTemplate = &tool.Descriptor{
	ID: "template", Name: "Place Template", Unlisted: true,
	Layers: tool.ObjectLayers(),
	New:    func() tool.Tool { return templateTool{} },
}

// Template is what [PlaceTemplate] adds, or nil.
var Template = tool.NewSetting[*template.Template](nil)

var errNoTemplate = errors.New("choose a template with Edit → Template → Place Template")

type templateTool struct{}

func (templateTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	t := Template.Get(ctl)
	if t == nil {
		return nil, errNoTemplate
	}
	at, ok := standingPlace(ctl, p, t.Entity)
	if !ok {
		return nil, tool.ErrNoGround
	}
	var placed []document.ID
	err := ctl.Do("Place "+t.File.Base(), func(tx *undo.Tx) {
		placed = edit.HoldLimits(tx, []document.ID{t.Place(tx, ctl.ParentForNew(tx), at)}, ctl.Elsewhere())
	})
	if err == nil {
		ctl.Selection.Set(placed...)
	}
	return nil, err
}

func (templateTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	t := Template.Get(ctl)
	if t == nil {
		return
	}
	at, ok := standingPlace(ctl, p, t.Entity)
	if !ok {
		return
	}
	sprite, plane := t.Entity.Sprite, ctl.Level().Settings().Plane
	size := sprite.Size.Add(t.Entity.Shape.Size)
	corner := at.Sub(plane.ToWorld(document.Vec2{sprite.Anchor[0] * size[0], sprite.Anchor[1] * size[1]}))
	marks.Box(overlay.Hover, document.EmptyBox().Add(corner).Add(corner.Add(plane.ToWorld(size))))
	mark.Note(marks, p.View.Camera, at, t.File.Base())
}

func (templateTool) Hint(ctl *tool.Controller) string {
	if t := Template.Get(ctl); t != nil {
		return fmt.Sprintf("Click: place an instance of %s   Esc: back to Select", t.File.Base())
	}
	return tool.Sentence(errNoTemplate)
}
