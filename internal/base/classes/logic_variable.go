package classes

import (
	"cmp"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func variableDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "logic_variable",
		Description: "Sets one of the game's variables, which last across rooms, levels and saves, and fires when it changes.",
		Color:       logicColor,
		Fields: []document.FieldDef{
			behavior.TextField("variable", "Name of the variable; without one, the entity's name", ""),
			behavior.TextField("initial", "Its value unless the game has given it one: true, false, a number or a text", ""),
		},
		Inputs:  []string{"Set", "Add", "Subtract", "Toggle", "Clear", "Use"},
		Outputs: []string{"OnChanged"},
		Traits:  behavior.EditorOnly | behavior.NoFacing | behavior.NoGoal,
		New:     func() behavior.Behavior { return &variable{} },
	}
}

type variable struct {
	behavior.Base
	variable, initial string
	// seen is the value that it last told of.
	seen string
}

func (v *variable) name(a *behavior.Actor) string { return cmp.Or(v.variable, a.Entity.Name) }

func (v *variable) value(a *behavior.Actor) behavior.Data {
	return a.Host.Progress().Variables.Get(v.name(a))
}

func (v *variable) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Text("variable", &v.variable)
	b.Text("initial", &v.initial)
	b.State().Text("value", &v.seen)
}

func (v *variable) Start(a *behavior.Actor) {
	if v.value(a).Kind() == behavior.NoData {
		a.Host.Progress().Set(v.name(a), behavior.ParseData(v.initial))
	}
	v.seen = behavior.Shorten(v.value(a).String())
}

// Tick notices what scripts and other entities have done to the variable.
func (v *variable) Tick(a *behavior.Actor) { v.tell(a, nil) }

func (v *variable) tell(a *behavior.Actor, by *behavior.Player) {
	if now := behavior.Shorten(v.value(a).String()); now != v.seen {
		v.seen = now
		a.Host.Fire(a, "OnChanged", now, by)
	}
}

func (v *variable) Input(a *behavior.Actor, c behavior.Call) bool {
	value, step := v.value(a), 1.0
	Parameter(c).Float("", &step)
	switch c.Input {
	case "Set":
		value = behavior.ParseData(cmp.Or(c.Parameter, "true"))
	case "Use":
		value = behavior.Bool(true)
	case "Add":
		value = behavior.Number(value.Number() + step)
	case "Subtract":
		value = behavior.Number(value.Number() - step)
	case "Toggle":
		value = behavior.Bool(!value.IsSet())
	case "Clear":
		value = behavior.Data{}
	default:
		return false
	}
	if !a.Disabled {
		a.Host.Progress().Set(v.name(a), value)
		v.tell(a, c.By)
	}
	return true
}
