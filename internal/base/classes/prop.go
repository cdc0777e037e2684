package classes

import (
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
		},
		Traits: behavior.Scenery | behavior.ChangesSprite | behavior.Parks,
		New:    func() behavior.Behavior { return &prop{} },
	}
}

type prop struct{ behavior.Base }

func (p *prop) Bind(a *behavior.Actor, b *behavior.Binder) { b.Bool("solid", &a.Solid) }
