package classes

import (
	"maps"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func gateDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "logic_gate",
		Description: "Combines switches, one for each entity that is wired to it.",
		Color:       logicColor,
		Fields: []document.FieldDef{
			behavior.ChoiceField("type", "How the switches are combined", "AND", "OR", "XOR", "NAND", "NOR"),
			behavior.LookField(behavior.OnLook, "Its picture while its result is true. With one, the game shows the gate, as a lamp"),
		},
		Inputs:  []string{"Trigger", "ClearInput", "ToggleInput", "Reset", "Evaluate"},
		Outputs: []string{"OnTrigger", "OnFalse"},
		Traits:  behavior.EditorOnly | behavior.NoFacing | behavior.ChangesSprite,
		New:     func() behavior.Behavior { return &gate{} },
	}
}

// gate has a switch for each entity that is wired to it, and fires when its result changes.
type gate struct {
	behavior.Base
	kind   string
	on     map[document.ID]bool // has only those that are on
	result bool
}

func (g *gate) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Text("type", &g.kind)
	count := int64(len(g.on))
	b.State().Int("switches_on", &count)
	b.State().Bool("result", &g.result)
	if b.Keep != nil {
		g.bindSwitches(b.Private())
	}
}

func (g *gate) Copy() behavior.Behavior {
	return &gate{kind: g.kind, on: maps.Clone(g.on), result: g.result}
}

func (g *gate) Same(other behavior.Behavior) bool {
	o, ok := other.(*gate)
	return ok && g.kind == o.kind && g.result == o.result && maps.Equal(g.on, o.on)
}

// bindSwitches binds the switches that are on as one text, which lists their sources.
func (g *gate) bindSwitches(b *behavior.Binder) {
	var sources []string
	for _, id := range slices.SortedFunc(maps.Keys(g.on), document.ID.Compare) {
		sources = append(sources, id.String())
	}
	text := strings.Join(sources, " ")
	b.Text("switches", &text)
	g.on = nil
	for source := range strings.FieldsSeq(text) {
		if id, err := document.ParseID(source); err == nil {
			g.setSwitch(id, true)
		}
	}
}

func (g *gate) Start(a *behavior.Actor) { g.update(a) }

func (g *gate) update(a *behavior.Actor) {
	g.result = g.evaluate(a)
	a.SetLook(either(g.result, behavior.OnLook, behavior.IdleLook))
}

func (g *gate) evaluate(a *behavior.Actor) bool {
	on := len(g.on)
	switch kind := strings.ToUpper(g.kind); kind {
	case "OR", "NOR":
		return on > 0 == (kind == "OR")
	case "XOR":
		return on%2 == 1
	default:
		return on >= max(a.Host.Senders(a, "Trigger", "ToggleInput"), 1) == (kind != "NAND")
	}
}

func (g *gate) setSwitch(source document.ID, on bool) {
	switch {
	case !on:
		delete(g.on, source)
	case g.on == nil:
		g.on = map[document.ID]bool{source: true}
	default:
		g.on[source] = true
	}
}

func (g *gate) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Trigger", "ClearInput", "ToggleInput":
		g.setSwitch(c.Source, c.Input == "Trigger" || c.Input == "ToggleInput" && !g.on[c.Source])
	case "Reset":
		g.on = nil
	case "Evaluate":
	default:
		return false
	}
	was := g.result
	g.update(a)
	if !a.Disabled && (g.result != was || c.Input == "Evaluate") {
		a.Fire(either(g.result, "OnTrigger", "OnFalse"), c.By)
	}
	return true
}
