package classes

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
)

func doorDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "door",
		Description: "Something that slides open.",
		Color:       0x6ee0d2,
		Art:         "door",
		Brushes:     true,
		Fields: []document.FieldDef{
			behavior.VectorField("travel", "How far it slides on each axis", document.Vec3{0, 0, 96}),
			behavior.FloatField("speed", "Units a second", 64, 1, maxSpeed),
			behavior.FloatField("wait", "Seconds until it shuts again; 0 for never", 3, 0, maxSeconds),
			behavior.BoolField("locked", "Whether it needs unlocking, by a wire or by its key", false),
			behavior.TextField("key", "Name of the key that the player must hold", ""),
			behavior.BoolField("auto_open", "Whether it opens when the player comes near", false),
			behavior.ChoiceField("by_hand",
				"When the player can open it. A door that a wire opens is left to that wire, unless it has a key",
				"unless wired", "always", "never"),
			reversedField(),
			behavior.LookField(behavior.OpenLook, "Its picture while it is open"),
			behavior.LookField(behavior.LockedLook, "Its picture while it is locked, or needs a key"),
			resetField(),
		},
		Inputs:  []string{"Open", "Close", "Toggle", "Lock", "Unlock", "SetSpeed", "Use"},
		Outputs: []string{"OnOpen", "OnClose", "OnFullyOpen", "OnFullyClosed", "OnLockedUse"},
		Traits:  behavior.Blocks | behavior.ChangesSprite | behavior.Gameplay,
		New:     func() behavior.Behavior { return &door{} },
	}
}

type door struct {
	slider
	locked, automatic bool
	key, byHand       string
	near              [behavior.MaxPlayers]bool // whether each player was, in the last tick
}

func (d *door) Bind(_ *behavior.Actor, b *behavior.Binder) {
	d.bind(b)
	b.Bool("locked", &d.locked)
	b.Text("key", &d.key)
	b.Bool("auto_open", &d.automatic)
	b.Text("by_hand", &d.byHand)
	b.Bool("reversed", &d.reversed)
	bindEach(b.Private(), "near", &d.near)
}

func (d *door) setOpen(a *behavior.Actor, open bool, by *behavior.Player) {
	if !a.Disabled && d.sendTo(open) {
		a.Fire(either(open, "OnOpen", "OnClose"), by)
	}
}

func (d *door) opensFor(p *behavior.Player) bool {
	if d.key != "" {
		return slices.Contains(p.Keys, d.key)
	}
	return !d.locked
}

// try opens it for a player, or says why not.
func (d *door) try(a *behavior.Actor, p *behavior.Player) {
	if d.opensFor(p) {
		d.locked = false
		d.setOpen(a, true, p)
		return
	}
	p.Say(a.Host.Now(), either(d.key == "", "Locked", "You need the "+keyName(d.key)))
	a.Fire("OnLockedUse", p)
}

func (d *door) Tick(a *behavior.Actor) {
	attended := false
	if d.automatic && !a.Look.Hidden {
		shut := boxes.Grown(boxes.Moved(a.Host.Bounds(a), d.at(a, 0).Sub(a.Pos)), a.Host.Tuning().Width*1.5)
		for i, p := range a.Host.Players() {
			near := p.Alive() && boxes.Meet(shut, p.Body.Box())
			if near && !d.out && (!d.near[i] || d.opensFor(p)) {
				d.try(a, p)
			}
			d.near[i], attended = near, attended || near
		}
	}
	if d.out && !attended && d.waited() {
		d.setOpen(a, false, nil)
	}
	switch arrived, blocked := d.slide(a); {
	case arrived:
		d.fireArrival(a)
	case blocked && !d.out:
		d.setOpen(a, true, nil)
	}
	d.showChange(a, d.look())
}

func (d *door) look() string {
	switch {
	case d.out:
		return behavior.OpenLook
	case d.locked || d.key != "":
		return behavior.LockedLook
	}
	return behavior.IdleLook
}

// usable reports whether a player may work it. As in Quake, a door that something
// else opens waits for that.
func (d *door) usable(a *behavior.Actor) bool {
	switch d.byHand {
	case "always":
		return true
	case "never":
		return false
	}
	return d.key != "" || a.Host.Senders(a, "Open", "Toggle", "Use") == 0
}

func (d *door) Prompt(a *behavior.Actor) string {
	return either(d.usable(a), either(d.out && !d.automatic, "Close", "Open"), "")
}

func (d *door) Use(a *behavior.Actor, p *behavior.Player) bool {
	switch {
	case !d.usable(a):
		return false
	case d.out && !d.automatic:
		d.setOpen(a, false, p)
	case !d.out:
		d.try(a, p)
	}
	return true
}

func (d *door) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Open", "Close", "Toggle", "Use":
		open := c.Input == "Open" || c.Input == "Use" && d.wait > 0 || c.Input != "Close" && !d.out
		if !open || !d.locked {
			d.setOpen(a, open, c.By)
		}
	case "Lock":
		d.locked = true
	case "Unlock":
		d.locked, d.key = false, ""
	case "SetSpeed":
		Parameter(c).Float("", &d.speed)
	default:
		return false
	}
	return true
}
