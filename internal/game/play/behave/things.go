package behave

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/wire"
)

type prop struct{ inert }

func (p *prop) Bind(b *Binder) { b.flag("solid", &p.Solid) }

type pathNode struct {
	inert
	next Link
	wait float64
}

func (n *pathNode) Bind(b *Binder) {
	b.link("next", &n.next)
	b.number("wait", &n.wait)
}

// route is the progress of something along path nodes.
type route struct {
	first, goal Link
	followed    Link // first, as it was when goal was set from it
	rest        int64
}

func (r *route) settle() {
	if r.followed != r.first {
		r.followed = r.first
		r.goal = r.first
		r.rest = 0
	}
}

// heading returns the stop to go to in this tick, or nil.
func (r *route) heading(h Host) *Thing {
	if r.rest > 0 {
		r.rest--
		return nil
	}
	return h.Find(r.goal)
}

func (r *route) arrive(stop *Thing) {
	r.goal = Link{}
	if n, ok := stop.Mind.(*pathNode); ok {
		r.goal, r.rest = n.next, wire.Ticks(n.wait)
	}
	stop.fire("OnArrived", nil)
}

type light struct {
	inert
	on        bool
	intensity float64
	// level is the part of the intensity that shines, and rate its change a tick.
	level, rate float64
}

func (l *light) Bind(b *Binder) {
	b.color("color", &l.Look.Color)
	b.number("intensity", &l.intensity)
	b.flag("on", &l.on)
	b.state().number("level", &l.level)
}

func (l *light) Settle() {
	if l.rate == 0 || l.rate > 0 != l.on {
		l.level, l.rate = fraction(l.on), 0
	}
	l.Look.On, l.Look.Intensity = (l.on || l.level > 0) && !l.Disabled, l.intensity*l.level
	l.Host.Changed(l.Thing)
}

func fraction(whole bool) float64 {
	if whole {
		return 1
	}
	return 0
}

func (l *light) Tick() {
	if l.rate != 0 {
		l.level += l.rate
		if l.level < 1e-9 || l.level > 1-1e-9 {
			l.rate = 0
		}
		l.Settle()
	}
}

func (l *light) Input(c Call) bool {
	was, seconds := l.on, 1.0
	switch c.Input {
	case "TurnOn", "TurnOff":
		l.on, l.rate = c.Input == "TurnOn", 0
	case "Toggle", "Use":
		l.on, l.rate = !l.on, 0
	case "FadeIn", "FadeOut":
		c.parameter().number("", &seconds)
		l.on = c.Input == "FadeIn"
		l.rate = (2*fraction(l.on) - 1) / float64(max(wire.Ticks(seconds), 1))
	case "SetBrightness":
		c.parameter().number("", &l.intensity)
	case "SetColor":
		c.parameter().color("", &l.Look.Color)
	default:
		return false
	}
	l.Settle()
	if l.on != was {
		l.fire(either(l.on, "OnTurnedOn", "OnTurnedOff"), c.By)
	}
	return true
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

type pickup struct {
	inert
	item, key    string
	amount, back int64 // back is the tick at which it returns, or 0
	respawn      float64
	taken        bool
}

func (k *pickup) Bind(b *Binder) {
	b.text("item", &k.item)
	b.whole("amount", &k.amount)
	b.text("key", &k.key)
	b.number("respawn", &k.respawn)
	b.state().flag("taken", &k.taken)
}

func (k *pickup) Touch(p *Player, stage Contact) {
	if stage == Stay && !k.Look.Hidden && (k.item != "health" || p.Health < MaxHealth) {
		k.collect(p)
	}
}

func (k *pickup) collect(p *Player) {
	if k.taken {
		return
	}
	k.taken, k.back = true, 0
	if k.respawn > 0 {
		k.back = k.Host.Now() + wire.Ticks(k.respawn)
	}
	switch k.item {
	case "health":
		if p.Alive() {
			p.Health = min(p.Health+max(k.amount, 0), MaxHealth)
		}
	case "key":
		if !slices.Contains(p.Keys, k.key) {
			p.Keys = append(p.Keys, k.key)
		}
		p.Say(k.Host.Now(), "Got the "+keyName(k.key))
	default:
		p.Coins += k.amount
	}
	k.setHidden(true)
	k.fire("OnCollected", p)
}

func keyName(key string) string { return either(key == "" || key == "key", "key", key+" key") }

func (k *pickup) Tick() {
	if k.back != 0 && k.Host.Now() >= k.back {
		k.restore(nil)
	}
}

func (k *pickup) restore(by *Player) {
	if k.taken {
		k.taken, k.back = false, 0
		k.setHidden(false)
		k.fire("OnRespawn", by)
	}
}

func (k *pickup) Input(c Call) bool {
	switch c.Input {
	case "Collect":
		k.collect(cmp.Or(c.By, k.Host.Players()[0]))
	case "Respawn":
		k.restore(c.By)
	default:
		return false
	}
	return true
}

type levelChanger struct {
	inert
	level  document.Path
	radius float64
}

func (l *levelChanger) Bind(b *Binder) {
	b.file("level", &l.level)
	b.number("radius", &l.radius)
}

func (l *levelChanger) Tick() {
	for _, p := range l.Host.Players() {
		if !l.Formed && p.Alive() && collide.Nearest(p.Box(), l.Pos).Sub(l.Pos).Len() < l.radius {
			l.change(p)
			return
		}
	}
}

func (l *levelChanger) Touch(p *Player, stage Contact) {
	if l.Formed && stage == Stay {
		l.change(p)
	}
}

func (l *levelChanger) change(by *Player) {
	if !l.Disabled {
		l.fire("OnUse", by)
		l.Host.ChangeLevel(l.level)
	}
}

func (l *levelChanger) Input(c Call) bool {
	known := c.Input == "ChangeLevel" || c.Input == "Use"
	if known {
		l.change(c.By)
	}
	return known
}
