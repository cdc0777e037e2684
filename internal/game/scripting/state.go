package scripting

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/editing/coords"
)

// ownState is what a script adds to the state of its entity. An assignment copies it, unless private is set.
type ownState struct {
	file *File
	// frame is the axes in which the script reads and gives positions.
	frame *coords.Frame

	// values is what the script keeps in self, and size is about how many bytes that takes.
	values behavior.Table
	size   int
	// timers has the tick at which each handler is due, and wake is the tick of the next call of [Wake].
	timers behavior.Table
	wake   int64
	draws  int64 // of random numbers
	// stopped is empty unless the script has failed, and then says where and why.
	stopped string

	prompt, look          string
	setsPrompt, setsSolid bool
	solid, started        bool
	// refused is set for each player whose present touch the script has kept from the built-in behaviour.
	refused [behavior.MaxPlayers]bool
	// gone is set once its entity has been seen to be.
	gone bool
	// private is set while no copy shares values, which can then be changed in place.
	private bool
}

// set gives a name in self a value. No value takes it out.
func (o *ownState) set(name string, value behavior.Data) {
	i, found := o.values.Search(name)
	switch {
	case !found || value.Kind() == behavior.NoData:
		o.values = o.values.With(name, value)
		o.size = o.values.Size()
	case !o.private:
		o.values = slices.Clone(o.values)
		fallthrough
	default:
		o.size += value.Size() - o.values[i].Value.Size()
		o.values[i].Value = value
	}
	o.private = true
}

func (s *scripted) Bind(a *behavior.Actor, b *behavior.Binder) {
	s.builtin.Bind(a, b)
	switch {
	case b.Keep != nil:
		s.own.save(a, b.Private())
	case b.Hashing:
		b.Show("script", document.Value{Text: s.own.digest(a)})
	case b.Show != nil:
		s.own.show(a, b.Show)
	}
}

func (o *ownState) digest(a *behavior.Actor) string {
	switches := fmt.Appendln(nil, o.stopped != "", o.started, o.draws, a.Solid, o.refused, o.setsPrompt && o.prompt == "")
	return string(o.timers.AppendDigest(o.values.AppendDigest(switches)))
}

// save binds all of the state, under names that no built-in behaviour has.
func (o *ownState) save(a *behavior.Actor, b *behavior.Binder) {
	b.Text("script.stopped", &o.stopped)
	if o.saveTable(b, "script.self", &o.values) {
		o.size, o.private = o.values.Size(), false
	}
	o.saveTable(b, "script.timers", &o.timers)
	b.Int("script.wake", &o.wake)
	b.Int("script.draws", &o.draws)
	b.Text("script.prompt", &o.prompt)
	b.Text("script.look", &o.look)
	b.Bool("script.mirrored", &a.Look.Mirrored)
	b.Bool("script.sets_prompt", &o.setsPrompt)
	b.Bool("script.sets_solid", &o.setsSolid)
	b.Bool("script.solid", &o.solid)
	b.Bool("script.started", &o.started)
	for i := range o.refused {
		b.Bool("script.refused"+strconv.Itoa(i+1), &o.refused[i])
	}
}

// saveTable binds a table as JSON, and reports whether it was given another.
func (o *ownState) saveTable(b *behavior.Binder, name string, table *behavior.Table) bool {
	var text string
	if len(*table) > 0 {
		data, _ := json.Marshal(*table) // a table holds nothing that JSON refuses
		text = string(data)
	}
	before := text
	b.Text(name, &text)
	if text == before {
		return false
	}
	*table = nil
	if err := json.Unmarshal([]byte(text), table); err != nil && text != "" {
		o.stopped = "its saved state is damaged: " + err.Error()
	}
	return true
}

// maxShown is how many values of self, and how many of the game's variables, the inspector is given.
const maxShown = 40

// show lists the state for the inspector, under the names by which the script knows it.
func (o *ownState) show(a *behavior.Actor, show func(name string, v document.Value)) {
	if o.stopped != "" {
		show("script stopped", document.Value{Text: o.stopped})
	}
	room := roomOf(a)
	list := func(prefix string, table behavior.Table) {
		for _, p := range table[:min(len(table), maxShown)] {
			text := behavior.Shorten(p.Value.String())
			if other := room.WithID(p.Value.Entity()); other != nil {
				text = document.Describe(other.Entity)
			}
			show(prefix+p.Key.String(), document.Value{Text: text})
		}
	}
	list("self.", o.values)
	for _, timer := range o.timers {
		left := (timer.Value.Number() - float64(a.Host.Now())) * behavior.TickSeconds
		show("timer "+timer.Key.String(), document.Value{Text: fmt.Sprintf("in %.1f s", left)})
	}
	list("game.", a.Host.Progress().Variables)
}
