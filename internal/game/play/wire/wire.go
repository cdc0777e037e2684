// Package wire carries signals from outputs to inputs. A wire without delay is
// followed at once, depth first, in stored order; a delayed one lands on a tick.
package wire

import (
	"cmp"
	"maps"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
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

// Dispatcher holds the signals that are on their way.
type Dispatcher struct {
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
	// saved is the last snapshot, for as long as that shares spent.
	saved *Snapshot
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

// Fire sends a signal down each of a source's wires that starts at an output,
// whose letter case does not count.
func (d *Dispatcher) Fire(from *Outputs, output, value string, player int) {
	d.prepare()
	for _, w := range from.wiresOf(output) {
		if w.Once && d.spent[w.link] {
			continue
		}
		if !d.spent[w.link] {
			d.ownSpent()
			d.spent[w.link] = true
		}
		w.Parameter = cmp.Or(w.Parameter, value)
		d.send(w.link, Signal{w.Wire, w.link.source, player, d.now + behavior.Ticks(w.Delay)})
	}
}

func (d *Dispatcher) prepare() {
	if d.spent == nil {
		d.spent, d.reported = map[link]bool{}, map[link]bool{}
		d.depths = map[link]int{}
	}
}

func (d *Dispatcher) send(l link, s Signal) {
	d.sent++
	switch start, loops := d.depths[l]; {
	case d.sent > limit || d.waiting.count > limit:
		if !d.flooded {
			d.flooded = true
			d.Flood(s.Source)
		}
	case s.Due > d.now:
		d.waiting.push(s)
	case !loops:
		d.depths[l] = len(d.path)
		d.path = append(d.path, l)
		d.Deliver(s)
		d.path = d.path[:len(d.path)-1]
		delete(d.depths, l)
	case !d.reported[l]:
		d.reportLoop(d.path[start:])
	}
}

func (d *Dispatcher) reportLoop(loop []link) {
	var members []document.ID
	listed := map[document.ID]bool{}
	for _, step := range loop {
		d.reported[step] = true
		if !listed[step.source] {
			listed[step.source] = true
			members = append(members, step.source)
		}
	}
	d.Loop(members)
}

// Begin starts a tick.
func (d *Dispatcher) Begin(now int64) { d.now, d.sent = now, 0 }

// DeliverDue delivers the delayed signals that land on this tick.
func (d *Dispatcher) DeliverDue() {
	for {
		s, due := d.waiting.pop(d.now)
		if !due {
			return
		}
		d.Deliver(s)
	}
}

// Cancel drops the waiting signals of a source.
func (d *Dispatcher) Cancel(source document.ID) { d.waiting.cancel(source) }

// Forget is Cancel, and lets the source's wires that fire only once fire again.
func (d *Dispatcher) Forget(source document.ID) {
	d.Cancel(source)
	d.ownSpent()
	maps.DeleteFunc(d.spent, func(l link, _ bool) bool { return l.source == source })
}

// Waiting lists the delayed signals, first due first, and then in the order of firing.
func (d *Dispatcher) Waiting() []Signal { return d.waiting.list() }
