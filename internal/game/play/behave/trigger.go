package behave

import "fio-editor/document"

type trigger struct {
	inert
	once, spent                 bool
	activation, action, message string
	damage                      int64
	destination                 Link
	// nextHurt is, for each player, the tick at which it hurts again.
	nextHurt [2]int64
}

func (t *trigger) Bind(b *Binder) {
	b.flag("once", &t.once)
	b.text("activation", &t.activation)
	b.text("action", &t.action)
	b.whole("damage", &t.damage)
	b.link("destination", &t.destination)
	b.text("message", &t.message)
	b.state().flag("spent", &t.spent)
}

func (t *trigger) Touch(p *Player, stage Contact) {
	touchy := t.activation != "use"
	switch {
	case stage == Leave:
		t.fire("OnEndTouch", p)
	case t.spent:
	case stage == Enter:
		t.fire("OnStartTouch", p)
		if touchy {
			t.act(p)
		}
	case touchy && t.action == "hurt" && t.Host.Now() >= t.nextHurt[p.Index]:
		t.act(p)
	}
}

func (t *trigger) Offer() string { return either(t.activation == "use" && !t.spent, "Use", "") }

func (t *trigger) Use(p *Player) bool {
	usable := t.Offer() != ""
	if usable {
		t.act(p)
	}
	return usable
}

func (t *trigger) act(p *Player) {
	if t.spent || t.Disabled {
		return
	}
	t.spent = t.once
	p.Say(t.Host.Now(), t.message)
	t.fire("OnTrigger", p)
	switch to := t.Host.Find(t.destination); {
	case p == nil:
	case t.action == "hurt":
		t.nextHurt[p.Index] = t.Host.Now() + document.TicksPerSecond
		t.Host.Hurt(p, t.damage)
	case t.action == "teleport" && to != nil:
		t.Host.Teleport(p, to)
		t.fire("OnTeleport", p)
	}
}

func (t *trigger) Input(c Call) bool {
	switch c.Input {
	case "Toggle":
		t.Disabled = !t.Disabled
	case "Use":
		t.act(c.By)
	default:
		return false
	}
	return true
}
