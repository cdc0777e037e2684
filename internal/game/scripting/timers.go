package scripting

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// maxTimers is how many one entity can have.
const maxTimers = 32

// wakeAt has the game call [Wake] no later than a tick. It looks a second ahead at most, so that the calls
// which an earlier timer has made needless do not pile up.
func (s *scripted) wakeAt(a *behavior.Actor, tick int64) {
	tick = min(tick, a.Host.Now()+document.TicksPerSecond)
	if s.own.wake <= a.Host.Now() || tick < s.own.wake {
		s.own.wake = tick
		roomOf(a).Wake(a, tick)
	}
}

// Wake runs the timers of an actor that are due, in the order of their names.
func Wake(a *behavior.Actor) {
	s, now := scriptOf(a.Behavior), a.Host.Now()
	if s == nil || s.own.stopped != "" {
		return
	}
	if !s.own.started {
		s.start(a)
	}
	room := roomOf(a)
	for _, timer := range s.own.timers {
		name := timer.Key.String()
		// An earlier handler may have cancelled this timer, or removed the entity.
		if due := s.own.timers.Get(name); due.IsSet() && due.Number() <= float64(now) && room.WithID(a.Entity.ID) == a {
			s.own.timers = s.own.timers.With(name, behavior.Data{})
			room.Runtime().call(a, s, name, nil)
		}
	}
	for _, timer := range s.own.timers {
		s.wakeAt(a, max(int64(timer.Value.Number()), now+1))
	}
}
