// Package wire carries signals from outputs to inputs. A wire without delay is
// followed at once, depth first, in stored order; a delayed one lands on a tick.
package wire

import (
	"cmp"
	"math"
	"strings"

	"fio-editor/document"
)

// Signal is one firing of a wire. Its Parameter is the wire's, or else the output's value.
type Signal struct {
	document.Wire
	Source document.ID
	Player int // who set it off
	Due    int64
}

// limit is the most signals that are sent in one tick, and the most that may wait.
const limit = 20000

// Board holds the signals that are on their way.
type Board struct {
	// Deliver hands a signal to its targets, which may fire in turn.
	Deliver func(Signal)
	// Loop is told, once for each, of the members of a loop without delay that was stopped.
	Loop func(members []document.ID)
	// Flood is told, once, when there were too many signals and some were dropped.
	Flood func(source document.ID)

	now     int64
	sent    int
	flooded bool
	waiting queue
	// path has the wires that are being followed, and depths the place of each in it.
	path            []link
	depths          map[link]int
	spent, reported map[link]bool
}

// link names a wire. The place tells apart wires that share an ID or have none.
type link struct {
	source, wire document.ID
	place        int
}

// Outputs is the wires of one source. Firing an output again costs only that output's wires.
type Outputs struct {
	source document.ID
	wires  []document.Wire
	fired  map[string][]linkedWire
}

type linkedWire struct {
	document.Wire
	link link
}

// NewOutputs keeps the wires of a source, which nobody may write to.
func NewOutputs(source document.ID, wires []document.Wire) Outputs {
	return Outputs{source: source, wires: wires}
}

func (o *Outputs) wiresOf(output string) []linkedWire {
	list, known := o.fired[output]
	if known || len(o.wires) == 0 {
		return list
	}
	places := map[document.ID]int{}
	for _, w := range o.wires {
		if strings.EqualFold(w.Output, output) {
			list = append(list, linkedWire{w, link{o.source, w.ID, places[w.ID]}})
		}
		places[w.ID]++
	}
	if o.fired == nil {
		o.fired = map[string][]linkedWire{}
	}
	o.fired[output] = list
	return list
}

// Ticks returns the whole number of ticks nearest to a time, and at least 1 unless that is 0 or less.
func Ticks(seconds float64) int64 {
	if seconds <= 0 || math.IsNaN(seconds) {
		return 0
	}
	return max(int64(math.Round(min(seconds, 1e12)*document.TicksPerSecond)), 1)
}

// Fire sends a signal down each of a source's wires that starts at an output,
// whose letter case does not count.
func (b *Board) Fire(from *Outputs, output, value string, player int) {
	if b.spent == nil {
		b.spent, b.reported = map[link]bool{}, map[link]bool{}
		b.depths = map[link]int{}
	}
	for _, w := range from.wiresOf(output) {
		if w.Once && b.spent[w.link] {
			continue
		}
		b.spent[w.link] = true
		w.Parameter = cmp.Or(w.Parameter, value)
		b.send(w.link, Signal{w.Wire, w.link.source, player, b.now + Ticks(w.Delay)})
	}
}

func (b *Board) send(l link, s Signal) {
	b.sent++
	switch start, loops := b.depths[l]; {
	case b.sent > limit || b.waiting.count > limit:
		if !b.flooded {
			b.flooded = true
			b.Flood(s.Source)
		}
	case s.Due > b.now:
		b.waiting.push(s)
	case !loops:
		b.depths[l] = len(b.path)
		b.path = append(b.path, l)
		b.Deliver(s)
		b.path = b.path[:len(b.path)-1]
		delete(b.depths, l)
	case !b.reported[l]:
		b.reportLoop(b.path[start:])
	}
}

func (b *Board) reportLoop(loop []link) {
	var members []document.ID
	listed := map[document.ID]bool{}
	for _, step := range loop {
		b.reported[step] = true
		if !listed[step.source] {
			listed[step.source] = true
			members = append(members, step.source)
		}
	}
	b.Loop(members)
}

// Advance starts a tick, and delivers what is due.
func (b *Board) Advance(now int64) {
	b.now, b.sent = now, 0
	for {
		s, due := b.waiting.pop(now)
		if !due {
			return
		}
		b.Deliver(s)
	}
}

// Cancel drops the waiting signals of a source.
func (b *Board) Cancel(source document.ID) { b.waiting.cancel(source) }

// Waiting lists the delayed signals, first due first, and then in the order of firing.
func (b *Board) Waiting() []Signal { return b.waiting.list() }
