package play

import (
	"fmt"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

func wireTo(name, input string, delay float64) document.Wire {
	return document.Wire{Output: "OnTrigger", TargetName: name, Input: input, Delay: delay}
}

// circuits each add the i-th of n parts to a level whose relay "hub" sets them off.
var circuits = map[string]func(l *lab, hub *document.Entity, name string, i, n int){
	"fan": func(l *lab, hub *document.Entity, name string, _, _ int) {
		l.entity("logic_relay", name, v3{})
		hub.Wires = append(hub.Wires, wireTo(name, "Trigger", 0))
	},
	"chain": func(l *lab, hub *document.Entity, name string, i, _ int) {
		l.entity("logic_relay", name, v3{}).Wires = []document.Wire{wireTo(fmt.Sprint("part", i+1), "Trigger", 0)}
		hub.Wires = []document.Wire{wireTo("part0", "Trigger", 0)}
	},
	"delays": func(l *lab, hub *document.Entity, name string, i, n int) {
		l.entity("logic_relay", name, v3{}).Wires = []document.Wire{wireTo("hub", "Reset", float64(n-i))}
		hub.Wires = append(hub.Wires, wireTo(name, "Trigger", 0), wireTo(name, "CancelPending", 0.02))
	},
	"gate": func(l *lab, hub *document.Entity, name string, i, _ int) {
		l.entity("logic_relay", name, v3{}).Wires = []document.Wire{wireTo("gate", "Trigger", 0)}
		hub.Wires = append(hub.Wires, wireTo(name, "Trigger", 0))
		if i == 0 {
			l.entity("logic_gate", "gate", v3{})
		}
	},
	"kill": func(l *lab, hub *document.Entity, name string, _, _ int) {
		l.entity("light", name, v3{0, 0, 500}).Name = "lamp"
		hub.Wires = []document.Wire{wireTo("lamp", "Kill", 0)}
	},
}

func circuit(t testing.TB, kind string, n int) *lab {
	l := room(t)
	hub := l.entity("logic_relay", "hub", v3{})
	for i := range n {
		circuits[kind](l, hub, fmt.Sprint("part", i), i, n)
	}
	return l
}

func (l *lab) setOff() {
	l.begin(Options{})
	l.do("fire hub Trigger")
	l.hold(2)
}

func TestLargeCircuitsCostTheirSize(t *testing.T) {
	for kind := range circuits {
		leveltest.WantLinear(t, "bytes allocated for "+kind, 200, func(n int) int {
			return leveltest.Allocated(circuit(t, kind, n).setOff)
		})
	}
}

func TestCancelledSignalsLeaveTheOthersInOrder(t *testing.T) {
	l := room(t)
	l.entity("logic_counter", "count", v3{})
	l.entity("logic_relay", "a", v3{}).Wires = []document.Wire{wireTo("count", "a2", 2), wireTo("count", "a1", 1), wireTo("count", "a3", 2)}
	l.entity("logic_relay", "b", v3{}).Wires = []document.Wire{wireTo("count", "b1", 1)}
	for _, line := range []string{"a Trigger", "b Trigger", "a CancelPending", "b Trigger", "a Trigger"} {
		l.do("fire " + line)
	}
	var inputs []string
	for _, s := range l.here.signals.Waiting() {
		inputs = append(inputs, s.Input)
	}
	leveltest.Same(t, "waiting", inputs, []string{"b1", "b1", "a1", "a2", "a3"})
}

func TestAGateStopsWaitingForASenderThatIsKilled(t *testing.T) {
	l := circuit(t, "gate", 3)
	l.do("fire part0 Trigger")
	l.do("fire part1 Trigger")
	is(l, "the result with two of three", l.live("gate", "result").Bool, false)
	l.do("fire part2 Kill")
	l.do("fire gate Evaluate")
	is(l, "the result with two of two", l.live("gate", "result").Bool, true)
}

func BenchmarkCircuits(b *testing.B) {
	for kind := range circuits {
		for _, n := range []int{900, 9000} {
			b.Run(fmt.Sprint(kind, "/", n), func(b *testing.B) {
				l := circuit(b, kind, n)
				for b.Loop() {
					l.events = nil
					l.setOff()
				}
			})
		}
	}
}
