package behave

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/game/play/move"
)

type mover struct {
	slider
	route
	running, once, ride bool
	paused              bool
	stops               int // on its path, so far
}

func (m *mover) Bind(b *Binder) {
	m.bind(b)
	b.flag("start_on", &m.running)
	b.flag("once", &m.once)
	b.flag("ride", &m.ride)
	b.link("path", &m.first)
	b.flag("reversed", &m.reversed)
}

func (m *mover) onPath() bool { return m.first != Link{} }

func (m *mover) Settle() {
	m.settle()
	if !m.onPath() {
		m.slider.Settle()
	}
	m.Solid = true
}

// isTrain tells Quake's train, which starts on its path and follows it with its lowest corner.
func (m *mover) isTrain() bool { return strings.EqualFold(m.Entity.Class, "func_train") }

func (m *mover) Start() {
	if stop := m.Host.Find(m.first); stop != nil && m.isTrain() {
		m.Host.Move(m.Thing, m.Pos.Add(m.wayTo(stop)))
	}
}

func (m *mover) wayTo(stop *Thing) vec {
	if m.isTrain() {
		return stop.Pos.Sub(m.Volume.Bounds().Min)
	}
	way := stop.Pos.Sub(m.Volume.Bounds().Center())
	switch m.Host.Space().Frame.Controller {
	case document.Platformer:
		way[1] = 0
	case document.TopDown:
		way[2] = 0
	}
	return way
}

func (m *mover) Tick() {
	ridden := m.ride && slices.ContainsFunc(m.Host.Players(), func(p *Player) bool { return p.Ground == m.Volume })
	switch {
	case m.paused:
	case m.onPath():
		m.running = m.running || ridden && m.stops == 0
		m.follow()
	default:
		m.shuttle(ridden)
	}
}

func (m *mover) shuttle(ridden bool) {
	if !m.moving && (!m.once || !m.out) {
		if !ridden || !m.out || m.running { // a lift stays up while it is stood on
			m.waited()
		}
		if m.ticksUntilBack == 0 && (m.running || m.ride && m.out != ridden) {
			m.head(!m.out)
		}
	}
	switch arrived, blocked := m.slide(); {
	case arrived:
		if !m.out && !m.running {
			m.ticksUntilBack = 0
		}
		m.fireArrival()
	case blocked && (m.running || m.ride):
		m.head(!m.out)
	}
}

func (m *mover) follow() {
	if !m.running {
		return
	}
	stop := m.heading(m.Host)
	if stop == nil {
		return
	}
	way := m.wayTo(stop)
	step := move.Limit(way, max(m.speed, 0)*move.Tick)
	if !m.Host.Push(m.Thing, m.Pos.Add(step)) || step != way {
		return
	}
	m.stops++
	if m.once && m.stops > 1 && stop == m.Host.Find(m.first) {
		m.running = false
	}
	m.arrive(stop)
	m.Host.Fire(m.Thing, "OnPathNodeReached", stop.Entity.Name, nil)
}

func (m *mover) Input(c Call) bool {
	switch c.Input {
	case "Start", "Stop":
		m.running, m.paused = c.Input == "Start", c.Input == "Stop"
	case "Open", "Close", "Toggle", "Use":
		out := m.out
		if m.onPath() {
			out = m.running
		}
		out = c.Input == "Open" || c.Input != "Close" && !out
		m.running, m.paused = out && m.onPath(), false
		if !m.onPath() {
			m.head(out)
		}
	case "SetSpeed":
		c.parameter().number("", &m.speed)
	default:
		return false
	}
	return true
}
