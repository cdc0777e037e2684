package behave

import (
	"cmp"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/game/play/wire"
)

type relay struct {
	inert
	once, spent bool
}

func (r *relay) Bind(b *Binder) {
	b.flag("once", &r.once)
	b.state().flag("spent", &r.spent)
}

func (r *relay) Input(c Call) bool {
	switch c.Input {
	case "Trigger", "Use":
		if !r.Disabled && !r.spent {
			r.spent = r.once
			r.Host.Fire(r.Thing, "OnTrigger", c.Parameter, c.By)
		}
	case "Toggle":
		r.Disabled = !r.Disabled
	case "Reset":
		r.spent = false
	case "CancelPending":
		r.Host.Cancel(r.Thing)
	default:
		return false
	}
	return true
}

// gate has a switch for each entity that is wired to it, and fires when its result changes.
type gate struct {
	inert
	kind   string
	on     map[document.ID]bool // has only those that are on
	result bool
}

func (g *gate) Bind(b *Binder) {
	b.text("type", &g.kind)
	count := int64(len(g.on))
	b.state().whole("switches_on", &count)
	b.state().flag("result", &g.result)
}

func (g *gate) Start() { g.result = g.evaluate() }

func (g *gate) evaluate() bool {
	on := len(g.on)
	switch kind := strings.ToUpper(g.kind); kind {
	case "OR", "NOR":
		return on > 0 == (kind == "OR")
	case "XOR":
		return on%2 == 1
	default:
		return on >= max(g.Host.Senders(g.Thing, "Trigger", "ToggleInput"), 1) == (kind != "NAND")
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

func (g *gate) Input(c Call) bool {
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
	g.result = g.evaluate()
	if !g.Disabled && (g.result != was || c.Input == "Evaluate") {
		g.fire(either(g.result, "OnTrigger", "OnFalse"), c.By)
	}
	return true
}

type timer struct {
	inert
	interval      float64
	running, once bool
	elapsed       int64
}

func (t *timer) Bind(b *Binder) {
	b.number("interval", &t.interval)
	b.flag("start_on", &t.running)
	b.flag("once", &t.once)
	b.state().whole("ticks", &t.elapsed)
}

func (t *timer) Tick() {
	if !t.running {
		return
	}
	t.elapsed++
	if t.elapsed >= wire.Ticks(t.interval) {
		t.elapsed, t.running = 0, !t.once
		t.fire("OnTimer", nil)
		if t.once {
			t.fire("OnFinished", nil)
		}
	}
}

func (t *timer) Input(c Call) bool {
	switch c.Input {
	case "Start", "Stop":
		t.running = c.Input == "Start"
	case "Toggle", "Use":
		t.running = !t.running
	case "FireTimer":
		if !t.Disabled {
			t.fire("OnTimer", c.By)
		}
	case "SetTime":
		c.parameter().number("", &t.interval)
	case "ResetTimer":
		t.elapsed = 0
	default:
		return false
	}
	return true
}

type counter struct {
	inert
	value, start, goal int64
}

func (n *counter) Bind(b *Binder) {
	before := n.value
	b.whole("value", &n.value)
	if n.value != before {
		n.start = n.value
	}
	b.whole("count", &n.goal)
}

func (n *counter) Input(c Call) bool {
	value, step := n.value, int64(1)
	c.parameter().whole("", &step)
	switch c.Input {
	case "Add", "Use":
		value += step
	case "Subtract":
		value -= step
	case "SetValue":
		c.parameter().whole("", &value)
	case "Reset":
		value = n.start
	default:
		return false
	}
	if was := n.value; value != was && !n.Disabled {
		n.value = value
		reached := func(v int64) bool { return v == n.goal || v > n.goal == (n.goal >= n.start) }
		n.Host.Fire(n.Thing, "OnChanged", strconv.FormatInt(value, 10), c.By)
		if reached(value) && !reached(was) {
			n.fire("OnReached", c.By)
		}
	}
	return true
}

type spawner struct {
	inert
	class       string
	at          Link
	limit, made int64
}

func (s *spawner) Bind(b *Binder) {
	b.text("class", &s.class)
	b.link("at", &s.at)
	b.whole("limit", &s.limit)
	b.state().whole("made", &s.made)
}

func (s *spawner) Input(c Call) bool {
	if c.Input != "Spawn" && c.Input != "Use" {
		return false
	}
	if !s.Disabled && (s.limit <= 0 || s.made < s.limit) && s.Host.Spawn(s.class, s.Thing, cmp.Or(s.Host.Find(s.at), s.Thing)) {
		s.made++
		last := s.made == s.limit
		s.fire("OnSpawn", c.By)
		if last {
			s.fire("OnMaxReached", c.By)
		}
	}
	return true
}
