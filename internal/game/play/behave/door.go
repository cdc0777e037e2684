package behave

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/play/wire"
)

// slider moves between rest, at progress 0, and the end of its travel, at 1.
type slider struct {
	inert
	travel         vec
	speed, wait    float64
	reversed       bool
	out, moving    bool // out is where it is, or is going
	progress       float64
	ticksUntilBack int64
}

func (s *slider) bind(b *Binder) {
	b.vector("travel", &s.travel)
	b.number("speed", &s.speed)
	b.number("wait", &s.wait)
	b.state().flag("open", &s.out)
	b.state().number("progress", &s.progress)
}

func (s *slider) way() vec { return s.Host.Space().Frame.FromWorld(s.travel) }

func (s *slider) at(progress float64) vec {
	if s.reversed {
		progress = 1 - progress
	}
	return s.Home.Add(s.way().Mul(progress))
}

func (s *slider) Settle() {
	s.Solid = true
	s.Host.Move(s.Thing, s.at(s.progress))
}

// head sends it to an end, and reports whether that is a change of mind.
func (s *slider) head(out bool) bool {
	changed := s.out != out
	s.out, s.moving = out, s.moving || changed
	if changed {
		s.ticksUntilBack = 0
	}
	return changed
}

// slide moves it by one tick.
func (s *slider) slide() (arrived, blocked bool) {
	if !s.moving {
		return false, false
	}
	goal := fraction(s.out)
	next := goal
	if length := s.way().Len(); length > 0 {
		step := max(s.speed, 0) * move.Tick / length
		next = s.progress + min(max(goal-s.progress, -step), step)
	}
	if (next-goal)*(next-goal) < 1e-18 {
		next = goal
	}
	if !s.Host.Push(s.Thing, s.at(next)) {
		return false, true
	}
	s.progress, s.moving = next, next != goal
	if !s.moving {
		s.ticksUntilBack = wire.Ticks(s.wait)
	}
	return !s.moving, false
}

// waited counts down the stay at an end, and reports its last tick.
func (s *slider) waited() bool {
	if s.ticksUntilBack == 0 {
		return false
	}
	s.ticksUntilBack--
	return s.ticksUntilBack == 0
}

func (s *slider) fireArrival() { s.fire(either(s.out, "OnFullyOpen", "OnFullyClosed"), nil) }

type door struct {
	slider
	locked, automatic bool
	key, byHand       string
	near              [2]bool // whether each player was, in the last tick
}

func (d *door) Bind(b *Binder) {
	d.bind(b)
	b.flag("locked", &d.locked)
	b.text("key", &d.key)
	b.flag("auto_open", &d.automatic)
	b.text("by_hand", &d.byHand)
	b.flag("reversed", &d.reversed)
}

func (d *door) swing(open bool, by *Player) {
	if !d.Disabled && d.head(open) {
		d.fire(either(open, "OnOpen", "OnClose"), by)
	}
}

func (d *door) opensFor(p *Player) bool {
	if d.key != "" {
		return slices.Contains(p.Keys, d.key)
	}
	return !d.locked
}

// try opens it for a player, or says why not.
func (d *door) try(p *Player) {
	if d.opensFor(p) {
		d.locked = false
		d.swing(true, p)
		return
	}
	p.Say(d.Host.Now(), either(d.key == "", "Locked", "You need the "+keyName(d.key)))
	d.fire("OnLockedUse", p)
}

func (d *door) Tick() {
	attended := false
	if d.automatic && !d.Look.Hidden {
		shut := collide.Grown(collide.Moved(d.Volume.Bounds(), d.at(0).Sub(d.Pos)), d.Host.Tuning().Width*1.5)
		for i, p := range d.Host.Players() {
			near := p.Alive() && collide.Meet(shut, p.Box())
			if near && !d.out && (!d.near[i] || d.opensFor(p)) {
				d.try(p)
			}
			d.near[i], attended = near, attended || near
		}
	}
	if d.out && !attended && d.waited() {
		d.swing(false, nil)
	}
	switch arrived, blocked := d.slide(); {
	case arrived:
		d.fireArrival()
	case blocked && !d.out:
		d.swing(true, nil)
	}
}

// usable reports whether a player may work it. As in Quake, a door that something
// else opens waits for that.
func (d *door) usable() bool {
	switch d.byHand {
	case "always":
		return true
	case "never":
		return false
	}
	return d.key != "" || d.Host.Senders(d.Thing, "Open", "Toggle", "Use") == 0
}

func (d *door) Offer() string {
	return either(d.usable(), either(d.out && !d.automatic, "Close", "Open"), "")
}

func (d *door) Use(p *Player) bool {
	switch {
	case !d.usable():
		return false
	case d.out && !d.automatic:
		d.swing(false, p)
	case !d.out:
		d.try(p)
	}
	return true
}

func (d *door) Input(c Call) bool {
	switch c.Input {
	case "Open", "Close", "Toggle", "Use":
		open := c.Input == "Open" || c.Input == "Use" && d.wait > 0 || c.Input != "Close" && !d.out
		if !open || !d.locked {
			d.swing(open, c.By)
		}
	case "Lock":
		d.locked = true
	case "Unlock":
		d.locked, d.key = false, ""
	case "SetSpeed":
		c.parameter().number("", &d.speed)
	default:
		return false
	}
	return true
}

type button struct {
	slider
	activation string
	locked     bool
}

func (k *button) Bind(b *Binder) {
	k.bind(b)
	b.text("activation", &k.activation)
	b.flag("locked", &k.locked)
}

// Settle leaves a flat button passable, so that it can be a plate in the floor.
func (k *button) Settle() {
	k.slider.Settle()
	k.Solid = k.Host.Space().Frame.Controller == document.FirstPerson
}

func (k *button) press(by *Player) {
	switch {
	case k.Disabled:
	case k.locked:
		by.Say(k.Host.Now(), "Locked")
		k.fire("OnLockedUse", by)
	case k.head(true):
		k.fire("OnPressed", by)
	}
}

func (k *button) Tick() {
	if k.out && k.waited() {
		k.head(false)
		k.fire("OnReleased", nil)
	}
	k.slide()
}

func (k *button) Touch(p *Player, stage Contact) {
	if k.activation == "touch" && !k.Look.Hidden && (stage == Enter || stage == Stay && !k.locked) {
		k.press(p)
	}
}

func (k *button) Offer() string { return "Press" }

func (k *button) Use(p *Player) bool {
	k.press(p)
	return true
}

func (k *button) Input(c Call) bool {
	switch c.Input {
	case "Press", "Use":
		k.press(c.By)
	case "Lock", "Unlock":
		k.locked = c.Input == "Lock"
	default:
		return false
	}
	return true
}
