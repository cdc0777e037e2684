package logic

import (
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/wiregraph"
	"fio-editor/internal/game"
	"fio-editor/internal/game/play"
)

// glowTime is how long a wire stays lit.
const glowTime = 900 * time.Millisecond

// signals counts the wires that have fired in the run, or in the last one.
type signals struct {
	fired map[signalKey]*firing
	// running is set while there is a run, and changed once a wire has fired that is not yet shown.
	running, changed bool
}

type signalKey struct {
	source document.ID
	wire   document.Wire
}

type firing struct {
	// tick is the last in which it fired. A wire to many entities counts once.
	count, tick int64
	when        time.Time
	lit         bool
}

func keyOf(source document.ID, w document.Wire) signalKey {
	return signalKey{source, document.Wire{ID: w.ID, Output: w.Output, TargetName: w.TargetName, Input: w.Input}}
}

// note takes an event of the game, and reports whether it lights a wire that was dark.
func (s *signals) note(e play.Event) (lights bool) {
	if e.Kind != play.WireFired {
		return false
	}
	if !s.running || s.fired == nil {
		s.fired, s.running = map[signalKey]*firing{}, true
	}
	key := keyOf(e.Source, e.Wire)
	f := s.fired[key]
	if f == nil {
		f = &firing{}
		s.fired[key] = f
	}
	if f.count == 0 || f.tick != e.Tick {
		f.count++
	}
	f.tick, f.when = e.Tick, time.Now()
	lights = !f.lit
	f.lit = true
	s.changed = true
	return lights
}

// follow lets the lights go out, and reports whether anything shows differently. A new run starts from nothing.
func (s *signals) follow(run *game.Run, now time.Time) bool {
	changed := s.changed
	if run != nil && !s.running {
		changed, s.fired = true, nil
	}
	s.running, s.changed = run != nil, false
	for _, f := range s.fired {
		if f.lit && now.Sub(f.when) > glowTime && (run == nil || !run.Paused()) {
			f.lit = false
			changed = true
		}
	}
	return changed
}

// of returns what is known of an edge.
func (s *signals) of(e *wiregraph.Edge) firing {
	if f := s.fired[keyOf(e.From.ID, e.Wire)]; f != nil {
		return *f
	}
	return firing{}
}
