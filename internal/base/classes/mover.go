package classes

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func moverDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "mover",
		Description: "A platform or a lift, which carries what stands on it.",
		Color:       0x7fa8ff,
		Art:         "platform",
		Brushes:     true,
		Fields: []document.FieldDef{
			behavior.VectorField("travel", "How far it goes on each axis, unless it has a path", document.Vec3{0, 0, 128}),
			behavior.FloatField("speed", "Units a second", 64, 1, maxSpeed),
			behavior.FloatField("wait", "Seconds to stay at each end", 1, 0, maxSeconds),
			behavior.BoolField("start_on", "Whether it runs to and fro from the start", false),
			behavior.BoolField("once", "Whether it stops for good at the far end, or after one round of its path", false),
			behavior.BoolField("ride", "Whether it makes a trip when the player steps on it", false),
			behavior.LinkField("path", "First path node to follow"),
			reversedField(),
			resetField(),
		},
		Inputs:  []string{"Start", "Stop", "Open", "Close", "Toggle", "SetSpeed", "Use"},
		Outputs: []string{"OnFullyOpen", "OnFullyClosed", "OnPathNodeReached"},
		Traits:  behavior.Blocks | behavior.Platform | behavior.ChangesSprite | behavior.Gameplay,
		New:     func() behavior.Behavior { return &mover{} },
	}
}

type mover struct {
	slider
	route
	running, once, ride bool
	paused              bool
	stops               int64 // on its path, so far
}

func (m *mover) Bind(_ *behavior.Actor, b *behavior.Binder) {
	m.bind(b)
	b.Bool("start_on", &m.running)
	b.Bool("once", &m.once)
	b.Bool("ride", &m.ride)
	b.Link("path", &m.first)
	b.Bool("reversed", &m.reversed)
	m.bindProgress(b.Private())
	b.Private().Bool("paused", &m.paused)
	b.Private().Int("stops", &m.stops)
}

func (m *mover) onPath() bool { return m.first != behavior.Link{} }

func (m *mover) Refresh(a *behavior.Actor) {
	m.restartIfChanged()
	if !m.onPath() {
		m.slider.Refresh(a)
	}
	a.Solid = true
}

// isTrain tells Quake's train, which starts on its path and follows it with its lowest corner.
func isTrain(a *behavior.Actor) bool { return strings.EqualFold(a.Entity.Class, "func_train") }

func (m *mover) Start(a *behavior.Actor) {
	if stop := a.Host.Find(m.first); stop != nil && isTrain(a) {
		a.Host.Move(a, a.Pos.Add(m.wayTo(a, stop)))
	}
}

func (m *mover) wayTo(a *behavior.Actor, stop *behavior.Actor) document.Vec3 {
	if isTrain(a) {
		return stop.Pos.Sub(a.Host.Bounds(a).Min)
	}
	way := stop.Pos.Sub(a.Host.Bounds(a).Center())
	switch a.Host.Tuning().Controller {
	case document.Platformer:
		way[1] = 0
	case document.TopDown:
		way[2] = 0
	}
	return way
}

func (m *mover) Tick(a *behavior.Actor) {
	ridden := m.ride && slices.ContainsFunc(a.Host.Players(), func(p *behavior.Player) bool { return a.Host.StandsOn(p, a) })
	switch {
	case m.paused:
	case m.onPath():
		m.running = m.running || ridden && m.stops == 0
		m.follow(a)
	default:
		m.shuttle(a, ridden)
	}
}

func (m *mover) shuttle(a *behavior.Actor, ridden bool) {
	if !m.moving && (!m.once || !m.out) {
		if !ridden || !m.out || m.running { // a lift stays up while it is stood on
			m.waited()
		}
		if m.ticksUntilBack == 0 && (m.running || m.ride && m.out != ridden) {
			m.sendTo(!m.out)
		}
	}
	switch arrived, blocked := m.slide(a); {
	case arrived:
		if !m.out && !m.running {
			m.ticksUntilBack = 0
		}
		m.fireArrival(a)
	case blocked && (m.running || m.ride):
		m.sendTo(!m.out)
	}
}

func (m *mover) follow(a *behavior.Actor) {
	if !m.running {
		return
	}
	stop := m.heading(a.Host)
	if stop == nil {
		return
	}
	way := m.wayTo(a, stop)
	step := behavior.Limit(way, max(m.speed, 0)*behavior.TickSeconds)
	if !a.Host.Push(a, a.Pos.Add(step)) || step != way {
		return
	}
	m.stops++
	if m.once && m.stops > 1 && stop == a.Host.Find(m.first) {
		m.running = false
	}
	m.arrive(stop)
	a.Host.Fire(a, "OnPathNodeReached", stop.Entity.Name, nil)
}

func (m *mover) Input(_ *behavior.Actor, c behavior.Call) bool {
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
			m.sendTo(out)
		}
	case "SetSpeed":
		Parameter(c).Float("", &m.speed)
	default:
		return false
	}
	return true
}
