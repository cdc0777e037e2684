package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func relayDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "logic_relay",
		Description: "Passes a signal on, so that many wires can be switched as one.",
		Color:       logicColor,
		Fields: []document.FieldDef{
			behavior.BoolField("once", "Whether it fires only the first time", false),
		},
		Inputs:  []string{"Trigger", "Toggle", "Reset", "CancelPending", "Use"},
		Outputs: []string{"OnTrigger"},
		Traits:  behavior.EditorOnly | behavior.NoFacing,
		New:     func() behavior.Behavior { return &relay{} },
	}
}

type relay struct {
	behavior.Base
	once, spent bool
}

func (r *relay) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Bool("once", &r.once)
	b.State().Bool("spent", &r.spent)
}

func (r *relay) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Trigger", "Use":
		if !a.Disabled && !r.spent {
			r.spent = r.once
			a.Host.Fire(a, "OnTrigger", c.Parameter, c.By)
		}
	case "Toggle":
		a.Disabled = !a.Disabled
	case "Reset":
		r.spent = false
	case "CancelPending":
		a.Host.Cancel(a)
	default:
		return false
	}
	return true
}
