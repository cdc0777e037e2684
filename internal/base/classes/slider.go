package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// slider moves between rest, at progress 0, and the end of its travel, at 1.
type slider struct {
	behavior.Base
	travel         document.Vec3
	speed, wait    float64
	reversed       bool
	out, moving    bool // out is where it is, or is going
	progress       float64
	ticksUntilBack int64
	shownLook      string
}

func (s *slider) bind(b *behavior.Binder) {
	b.Vector("travel", &s.travel)
	b.Float("speed", &s.speed)
	b.Float("wait", &s.wait)
	b.State().Bool("open", &s.out)
	b.State().Float("progress", &s.progress)
	b.Private().Bool("moving", &s.moving)
	b.Private().Int("ticks_until_back", &s.ticksUntilBack)
	b.Private().Text("shown_look", &s.shownLook)
}

func (s *slider) way(a *behavior.Actor) document.Vec3 { return a.Host.FromWorld(s.travel) }

func (s *slider) at(a *behavior.Actor, progress float64) document.Vec3 {
	if s.reversed {
		progress = 1 - progress
	}
	return a.Home.Add(s.way(a).Mul(progress))
}

func (s *slider) Refresh(a *behavior.Actor) {
	a.Solid = true
	a.Host.Move(a, s.at(a, s.progress))
}

// sendTo sends it to an end, and reports whether that is a change.
func (s *slider) sendTo(out bool) bool {
	changed := s.out != out
	s.out, s.moving = out, s.moving || changed
	if changed {
		s.ticksUntilBack = 0
	}
	return changed
}

// slide moves it by one tick.
func (s *slider) slide(a *behavior.Actor) (arrived, blocked bool) {
	if !s.moving {
		return false, false
	}
	goal := fraction(s.out)
	next := goal
	if length := s.way(a).Len(); length > 0 {
		step := max(s.speed, 0) * behavior.TickSeconds / length
		next = s.progress + min(max(goal-s.progress, -step), step)
	}
	if (next-goal)*(next-goal) < 1e-18 {
		next = goal
	}
	if !a.Host.Push(a, s.at(a, next)) {
		return false, true
	}
	s.progress, s.moving = next, next != goal
	if !s.moving {
		s.ticksUntilBack = behavior.Ticks(s.wait)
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

// showChange shows the look of its state when that changes, and so leaves alone one that a script has set since.
func (s *slider) showChange(a *behavior.Actor, look string) {
	if look != s.shownLook {
		s.shownLook = look
		a.SetLook(look)
	}
}

func (s *slider) fireArrival(a *behavior.Actor) {
	a.Fire(either(s.out, "OnFullyOpen", "OnFullyClosed"), nil)
}

func reversedField() document.FieldDef {
	return behavior.BoolField("reversed", "Whether it rests at the far end of its travel, and moves to where it is drawn", false)
}
