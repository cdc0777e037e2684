package classes

import (
	"cmp"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func propDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "prop",
		Description: "Scenery: give it a sprite or a model.",
		Color:       0xc49a6c,
		Fields: []document.FieldDef{
			modelField(),
			behavior.BoolField("solid", "Whether it blocks the way", false),
			behavior.LookField(behavior.ChangedLook, "Its picture once a wire has fired SetLook, such as a lamp that is lit"),
		},
		Inputs: []string{"SetLook", "ResetLook"},
		Traits: behavior.Scenery | behavior.ChangesSprite | behavior.Parks,
		New:    func() behavior.Behavior { return &prop{} },
	}
}

type prop struct{ behavior.Base }

func (p *prop) Bind(a *behavior.Actor, b *behavior.Binder) { b.Bool("solid", &a.Solid) }

// Input shows the look that the parameter names, or else the changed one.
func (p *prop) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "SetLook":
		a.SetLook(cmp.Or(c.Parameter, behavior.ChangedLook))
	case "ResetLook":
		a.SetLook(behavior.IdleLook)
	default:
		return false
	}
	return true
}
