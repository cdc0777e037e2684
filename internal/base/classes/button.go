package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func buttonDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "button",
		Description: "A switch that the player presses.",
		Color:       0xff8fb3,
		Art:         "button",
		Brushes:     true,
		Fields: []document.FieldDef{
			behavior.ChoiceField("activation", "What presses it", "use", "touch"),
			behavior.VectorField("travel", "How far it sinks on each axis", document.Vec3{}),
			behavior.FloatField("speed", "Units a second", 40, 1, maxSpeed),
			behavior.FloatField("wait", "Seconds until it comes out again; 0 for never", 1, 0, maxSeconds),
			behavior.BoolField("locked", "Whether it needs unlocking by a wire", false),
			behavior.LookField(behavior.PressedLook, "Its picture while it is pressed"),
			resetField(),
		},
		Inputs:  []string{"Press", "Lock", "Unlock", "Use"},
		Outputs: []string{"OnPressed", "OnReleased", "OnLockedUse"},
		Traits:  behavior.BlocksInFirstPerson | behavior.ChangesSprite | behavior.Gameplay,
		New:     func() behavior.Behavior { return &button{} },
	}
}

type button struct {
	slider
	activation string
	locked     bool
}

func (k *button) Bind(_ *behavior.Actor, b *behavior.Binder) {
	k.bind(b)
	b.Text("activation", &k.activation)
	b.Bool("locked", &k.locked)
}

// Refresh leaves a flat button passable, so that it can be a plate in the floor.
func (k *button) Refresh(a *behavior.Actor) {
	k.slider.Refresh(a)
	a.Solid = a.Host.Tuning().Controller == document.FirstPerson
}

func (k *button) press(a *behavior.Actor, by *behavior.Player) {
	switch {
	case a.Disabled:
	case k.locked:
		by.Say(a.Host.Now(), "Locked")
		a.Fire("OnLockedUse", by)
	case k.sendTo(true):
		a.Fire("OnPressed", by)
	}
}

func (k *button) Tick(a *behavior.Actor) {
	if k.out && k.waited() {
		k.sendTo(false)
		a.Fire("OnReleased", nil)
	}
	k.slide(a)
	k.showChange(a, either(k.out, behavior.PressedLook, behavior.IdleLook))
}

func (k *button) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	if k.activation == "touch" && !a.Look.Hidden && (stage == behavior.Enter || stage == behavior.Stay && !k.locked) {
		k.press(a, p)
	}
}

func (k *button) Prompt(*behavior.Actor) string { return "Press" }

func (k *button) Use(a *behavior.Actor, p *behavior.Player) bool {
	k.press(a, p)
	return true
}

func (k *button) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Press", "Use":
		k.press(a, c.By)
	case "Lock", "Unlock":
		k.locked = c.Input == "Lock"
	default:
		return false
	}
	return true
}
