package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func branchDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "logic_branch",
		Description: "Tests a variable, or the count of an item, and fires one of two outputs.",
		Color:       logicColor,
		Fields: []document.FieldDef{
			behavior.ChoiceField("of", "What it tests", "variable", "item"),
			behavior.TextField("variable", "Name of the variable or the item", ""),
			behavior.ChoiceField("test", "Set is anything but empty, false or 0; the others compare with value",
				"is set", "equals", "differs", "is less", "is at most", "is more", "is at least"),
			behavior.TextField("value", "What it is compared with: true, false, a number or a text", ""),
			behavior.BoolField("at_start", "Whether it also tests once as its level starts", false),
		},
		Inputs:  []string{"Test", "Use"},
		Outputs: []string{"OnTrue", "OnFalse"},
		Traits:  behavior.EditorOnly | behavior.NoFacing | behavior.NoGoal,
		New:     func() behavior.Behavior { return &branch{} },
	}
}

type branch struct {
	behavior.Base
	of, variable, test, value string
	atStart, started          bool
}

func (k *branch) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Text("of", &k.of)
	b.Text("variable", &k.variable)
	b.Text("test", &k.test)
	b.Text("value", &k.value)
	b.Bool("at_start", &k.atStart)
	b.Private().Bool("started", &k.started)
}

// Tick makes the first test, by when every variable has its initial value.
func (k *branch) Tick(a *behavior.Actor) {
	if k.atStart && !k.started {
		k.started = true
		k.fire(a, nil)
	}
}

func (k *branch) holds(progress *behavior.Progress) bool {
	have, want := progress.Variables.Get(k.variable), behavior.ParseData(k.value)
	if k.of == "item" {
		have = behavior.Number(float64(progress.Count(k.variable)))
	}
	order := have.Compare(want)
	if have.Kind() == behavior.NoData && want.Kind() != behavior.TextData { // it counts as 0 and as false
		order = behavior.Number(0).Compare(behavior.Number(want.Number()))
	}
	switch k.test {
	case "equals":
		return order == 0
	case "differs":
		return order != 0
	case "is less":
		return order < 0
	case "is at most":
		return order <= 0
	case "is more":
		return order > 0
	case "is at least":
		return order >= 0
	}
	return have.IsSet()
}

func (k *branch) fire(a *behavior.Actor, by *behavior.Player) {
	a.Fire(either(k.holds(a.Host.Progress()), "OnTrue", "OnFalse"), by)
}

func (k *branch) Input(a *behavior.Actor, c behavior.Call) bool {
	known := c.Input == "Test" || c.Input == "Use"
	if known && !a.Disabled {
		k.fire(a, c.By)
	}
	return known
}
