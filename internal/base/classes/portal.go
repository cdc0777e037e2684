package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func portalDefinition() behavior.Definition {
	return behavior.Definition{
		Name: "portal",
		Description: "A window, centred on its position, that leads out of the front of another. With a pitch of 90 it lies in a floor, " +
			"and with -90 in a ceiling.",
		Color: 0xe07cff,
		Fields: []document.FieldDef{
			behavior.LinkField("target", "The portal at the other end"),
			behavior.FloatField("width", "In units", 64, 1, maxDistance),
			behavior.FloatField("height", "In units", 96, 1, maxDistance),
			behavior.BoolField("active", "Whether it is open at the start", true),
			behavior.ChoiceField("direction", "Forward leads only to the target, reverse only from it", "both", "forward", "reverse"),
			behavior.ColorField("color", "Colour of the rim and of the fade", 0x7fb4ff),
			behavior.BoolField("rim", "Whether it has a glowing edge", true),
			behavior.FloatField("fade", "How much its colour veils the view, from 0 to 1", 0, 0, 1),
		},
		Inputs:  []string{"Toggle", "SetTarget", "Use"},
		Outputs: []string{"OnTeleport", "OnEnabled", "OnDisabled"},
		Traits:  behavior.Portal | behavior.Gameplay,
		New:     func() behavior.Behavior { return &portal{} },
	}
}

type portal struct {
	behavior.Base
	target        behavior.Link
	width, height float64
	direction     string
	active        bool
	refreshed     bool
}

func (o *portal) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Link("target", &o.target)
	b.Float("width", &o.width)
	b.Float("height", &o.height)
	b.Bool("active", &o.active)
	b.Text("direction", &o.direction)
}

func (o *portal) Refresh(a *behavior.Actor) {
	was := a.Look.On
	a.Look.On = o.active && !a.Disabled
	o.findTarget(a)
	a.Host.Changed(a)
	if o.refreshed && was != a.Look.On {
		a.Fire(either(a.Look.On, "OnEnabled", "OnDisabled"), nil)
	}
	o.refreshed = true
}

func (o *portal) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Enable", "Disable":
		o.active = c.Input == "Enable"
	case "Toggle", "Use":
		o.active, a.Disabled = !a.Look.On, false
	case "SetTarget":
		Parameter(c).Link("", &o.target)
	default:
		return false
	}
	o.Refresh(a)
	return true
}

func (o *portal) Start(a *behavior.Actor) { o.findTarget(a) }

// findTarget returns the other end, or nil, and shows it.
func (o *portal) findTarget(a *behavior.Actor) *behavior.Actor {
	var id document.ID
	other := a.Host.Find(o.target)
	if other != nil {
		id = other.Entity.ID
	}
	if id != a.Look.Target {
		a.Look.Target = id
		a.Host.Changed(a)
	}
	return other
}

func isOpenPortal(a *behavior.Actor) bool { return a.Look.On && !a.Look.Hidden }

// Tick also looks after the way back, unless the other end leads somewhere itself.
func (o *portal) Tick(a *behavior.Actor) {
	other := o.findTarget(a)
	if other == nil || !isOpenPortal(a) {
		return
	}
	for _, p := range a.Host.Players() {
		o.eachPassage(a, other, func(w passage) { w.takePlayer(p) })
	}
	if a.Entity.Pitch != 0 || other.Entity.Pitch != 0 {
		o.eachPassage(a, other, func(w passage) { w.takeWalkers() })
	}
}

// eachPassage visits the way to the other end and then the way back, as far as they are open.
func (o *portal) eachPassage(a, other *behavior.Actor, visit func(passage)) {
	if o.direction != "reverse" {
		visit(newPassage(a, other))
	}
	far, _ := behavior.As[*portal](other)
	if far != nil && isOpenPortal(other) && (o.direction == "reverse" || o.direction != "forward" && far.target == behavior.Link{}) {
		visit(newPassage(other, a))
	}
}
