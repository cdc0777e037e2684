package timeline

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/play"
)

// MarkKind says what a [Mark] stands for.
type MarkKind uint8

// The kinds of mark, from the least important.
const (
	Wire MarkKind = iota
	Edit
	Death
)

// Mark is something that happened at a tick.
type Mark struct {
	Kind MarkKind
	Tick int64
	Text string
	// More counts the wires that fired right after this one, and have no mark of their own.
	More int
}

const (
	// wireGap is the least time between two marks of wires, which bounds their number.
	wireGap = document.TicksPerSecond / 4
	// stepBack is how far [Timeline.Back] goes, and recentDeath how long after a death it counts from that.
	stepBack, recentDeath = 3 * document.TicksPerSecond, 5 * document.TicksPerSecond
)

// Marks lists the marks in the order of their ticks. The caller must not write to the list.
func (t *Timeline) Marks() []Mark { return t.marks }

// Back returns the tick three seconds ago, or three seconds before a death that has just happened.
func (t *Timeline) Back() int64 {
	now := t.game.Tick()
	for _, m := range slices.Backward(t.marks) {
		if m.Kind == Death && m.Tick <= now && now-m.Tick <= recentDeath {
			now = m.Tick
			break
		}
	}
	return max(now-stepBack, t.Start())
}

type marks []Mark

func (ms *marks) addEvent(e play.Event) {
	if e.Kind == play.PlayerDied {
		ms.add(Mark{Kind: Death, Tick: e.Tick, Text: e.Text})
	}
	if e.Kind == play.WireFired {
		ms.add(Mark{Kind: Wire, Tick: e.Tick, Text: e.Text})
	}
}

func (ms *marks) add(m Mark) {
	for i := len(*ms) - 1; i >= 0 && m.Tick-(*ms)[i].Tick < wireGap; i-- {
		switch earlier := &(*ms)[i]; {
		case earlier.Kind == Wire && m.Kind == Wire:
			earlier.More++
			return
		case *earlier == m:
			return
		}
	}
	*ms = append(*ms, m)
}
