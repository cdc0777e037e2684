package classes

import (
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func counterDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "logic_counter",
		Description: "Counts signals, and fires on reaching its goal.",
		Color:       logicColor,
		Fields: []document.FieldDef{
			behavior.IntField("value", "What it counts from", 0, -1e9, 1e9),
			behavior.IntField("count", "Its goal", 2, -1e9, 1e9),
		},
		Inputs:  []string{"Add", "Subtract", "SetValue", "Reset", "Use"},
		Outputs: []string{"OnChanged", "OnReached"},
		Traits:  behavior.EditorOnly | behavior.NoFacing,
		New:     func() behavior.Behavior { return &counter{} },
	}
}

type counter struct {
	behavior.Base
	value, start, goal int64
}

func (n *counter) Bind(_ *behavior.Actor, b *behavior.Binder) {
	before := n.value
	b.Int("value", &n.value)
	if n.value != before {
		n.start = n.value
	}
	b.Int("count", &n.goal)
	b.Private().Int("start", &n.start)
}

func (n *counter) Input(a *behavior.Actor, c behavior.Call) bool {
	value, step := n.value, int64(1)
	Parameter(c).Int("", &step)
	switch c.Input {
	case "Add", "Use":
		value += step
	case "Subtract":
		value -= step
	case "SetValue":
		Parameter(c).Int("", &value)
	case "Reset":
		value = n.start
	default:
		return false
	}
	if was := n.value; value != was && !a.Disabled {
		n.value = value
		reached := func(v int64) bool { return v == n.goal || v > n.goal == (n.goal >= n.start) }
		a.Host.Fire(a, "OnChanged", strconv.FormatInt(value, 10), c.By)
		if reached(value) && !reached(was) {
			a.Fire("OnReached", c.By)
		}
	}
	return true
}
