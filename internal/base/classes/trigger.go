package classes

import (
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func triggerDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "trigger",
		Description: "A volume that acts when the player enters or uses it: a switch, a hazard or a teleport.",
		Color:       0xff4fd8,
		Brushes:     true,
		Fields: []document.FieldDef{
			behavior.BoolField("once", "Whether it acts only the first time", false),
			behavior.ChoiceField("activation", "What sets it off", "touch", "use"),
			behavior.ChoiceField("action", "What it does beside firing OnTrigger", "fire", "hurt", "teleport"),
			behavior.IntField("damage", "Damage of hurt, each second", 10, 0, 100000),
			behavior.LinkField("destination", "Where teleport leads"),
			behavior.TextField("message", "Words to show the player", ""),
			resetField(),
		},
		Inputs:  []string{"Toggle", "Use"},
		Outputs: []string{"OnTrigger", "OnStartTouch", "OnEndTouch", "OnTeleport"},
		Traits:  behavior.Trigger | behavior.Zone | behavior.Gameplay,
		New:     func() behavior.Behavior { return &trigger{} },
	}
}

type trigger struct {
	behavior.Base
	once, spent                 bool
	activation, action, message string
	damage                      int64
	destination                 behavior.Link
	// nextHurt is, for each player, the tick at which it hurts again.
	nextHurt [behavior.MaxPlayers]int64
}

func (t *trigger) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Bool("once", &t.once)
	b.Text("activation", &t.activation)
	b.Text("action", &t.action)
	b.Int("damage", &t.damage)
	b.Link("destination", &t.destination)
	b.Text("message", &t.message)
	b.State().Bool("spent", &t.spent)
	for i := range t.nextHurt {
		b.Private().Int("next_hurt"+strconv.Itoa(i+1), &t.nextHurt[i])
	}
}

func (t *trigger) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	byTouch := t.activation != "use"
	switch {
	case stage == behavior.Leave:
		a.Fire("OnEndTouch", p)
	case t.spent:
	case stage == behavior.Enter:
		a.Fire("OnStartTouch", p)
		if byTouch {
			t.act(a, p)
		}
	case byTouch && t.action == "hurt" && a.Host.Now() >= t.nextHurt[p.Index]:
		t.act(a, p)
	}
}

func (t *trigger) Prompt(*behavior.Actor) string {
	return either(t.activation == "use" && !t.spent, "Use", "")
}

func (t *trigger) Use(a *behavior.Actor, p *behavior.Player) bool {
	usable := t.Prompt(a) != ""
	if usable {
		t.act(a, p)
	}
	return usable
}

func (t *trigger) act(a *behavior.Actor, p *behavior.Player) {
	if t.spent || a.Disabled {
		return
	}
	t.spent = t.once
	p.Say(a.Host.Now(), t.message)
	a.Fire("OnTrigger", p)
	switch to := a.Host.FindInWorld(t.destination); {
	case p == nil:
	case t.action == "hurt":
		t.nextHurt[p.Index] = a.Host.Now() + document.TicksPerSecond
		a.Host.Hurt(p, t.damage)
	case t.action == "teleport" && to != nil:
		a.Host.Teleport(p, to)
		a.Fire("OnTeleport", p)
	}
}

func (t *trigger) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Toggle":
		a.Disabled = !a.Disabled
	case "Use":
		t.act(a, c.By)
	default:
		return false
	}
	return true
}
