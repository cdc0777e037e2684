package entitytool

import (
	"fio-editor/document"
	"fio-editor/internal/editing/tool"
)

// propModel is the model or picture that [Place] gives a prop. It has no file otherwise.
var propModel = tool.NewSetting(document.ScatterKind{})

// ChooseProp makes [Place] the active tool, for props that look like the things of a kind, and are solid if those are.
func ChooseProp(ctl *tool.Controller, like document.ScatterKind) {
	ChooseClass(ctl, "prop")
	TileSprite.Set(ctl, false)
	propModel.Set(ctl, like)
}

// PropFile returns the model or picture of the props that [Place] adds, if it is active and has one.
func PropFile(ctl *tool.Controller) document.Path {
	if !Places(ctl, "prop") || TileSprite.Get(ctl) {
		return ""
	}
	return propModel.Get(ctl).File
}

// dressProp gives a new prop the chosen model or picture.
func dressProp(ctl *tool.Controller, e *document.Entity) {
	like := propModel.Get(ctl)
	switch {
	case PropFile(ctl) == "":
	case like.Type == document.ScatterSprite:
		e.Sprite = document.Sprite{Image: like.File, Anchor: document.Vec2{0.5, 1}}
	default:
		e.Fields = e.Fields.With("model", document.Value{Kind: document.FileValue, File: like.File})
		if like.IsSolid() {
			e.Fields = e.Fields.With("solid", document.Value{Kind: document.BoolValue, Bool: true})
		}
	}
}
