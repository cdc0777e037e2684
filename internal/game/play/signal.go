package play

import (
	"cmp"
	"fmt"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/wire"
	"fio-editor/internal/game/scripting"
)

func (r *Room) deliver(s wire.Signal) {
	if (scriptRoom{r}).takeWake(s) {
		return
	}
	c := behavior.Call{Input: s.Input, Parameter: s.Parameter, Source: s.Source}
	if s.Player >= 0 {
		c.By = r.game.playerStates[s.Player]
	}
	link := linkOf(s.Wire)
	to := r.roomOf(link)
	for _, t := range to.targets(link) {
		if t.gone {
			continue
		}
		text := fmt.Sprintf("%s.%s → %s.%s", r.label(s.Source), s.Output, to.label(t.Entity.ID), s.Input)
		if s.Parameter != "" {
			text += "(" + s.Parameter + ")"
		}
		r.addEvent(Event{Kind: WireFired, Tick: r.game.now, Source: s.Source, Target: t.Entity.ID, Wire: s.Wire, Text: text})
		// Quake's links reach many classes that have no part here, which is no fault of the level.
		if err := t.call(c); err != nil && s.Input != "Use" {
			r.warn(s.Source, err.Error())
		}
	}
}

// call hands an input to an actor.
func (t *actor) call(c behavior.Call) error {
	r := t.room
	asked, inputs := c.Input, behavior.CommonInputs()
	if t.entry != nil {
		inputs = t.class().Inputs
	}
	c.Input = cmp.Or(spelling(inputs, asked), spelling(scripting.Inputs(&t.Actor), asked))
	switch c.Input {
	case "":
		return fmt.Errorf("%s has no input %.40q", r.label(t.Entity.ID), asked)
	case "Kill":
		r.pending.Killed = append(r.pending.Killed, t.Entity.ID)
		r.remove(t)
	case "Enable", "Disable":
		t.Disabled = c.Input == "Disable"
		t.Behavior.Input(&t.Actor, c)
		r.refresh(t)
	case "Show", "Hide":
		t.Look.Hidden = c.Input == "Hide"
		r.relocate(t, t.Pos)
		if t.blocking {
			r.unstickPlayers()
		}
	default:
		if !t.Behavior.Input(&t.Actor, c) {
			return fmt.Errorf("%s cannot act on %s", r.label(t.Entity.ID), c.Input)
		}
	}
	return nil
}

// label names an entity in a message.
func (r *Room) label(id document.ID) string {
	e := r.level.Entity(id)
	if t := r.byID[id]; t != nil {
		e = t.Entity
	}
	if e == nil {
		return id.String()
	}
	return cmp.Or(e.Name, e.Class, id.String())
}

func (r *Room) warn(source document.ID, text string) {
	r.addEvent(Event{Kind: Warning, Tick: r.game.now, Source: source, Text: text})
}

func (r *Room) reportLoop(members []document.ID) {
	var names []string
	for _, id := range members {
		names = append(names, r.label(id))
	}
	r.addEvent(Event{
		Kind: Warning, Tick: r.game.now, Source: members[0], Members: members,
		Text: "a loop of wires without delay was stopped: " + strings.Join(append(names, names[0]), " → "),
	})
}

func (r *Room) reportFlood(source document.ID) {
	r.warn(source, "wires fire faster than they can be followed, and some signals were dropped, first from "+r.label(source))
}
