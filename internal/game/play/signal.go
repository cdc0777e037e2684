package play

import (
	"cmp"
	"fmt"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/wire"
)

func (g *Game) deliver(s wire.Signal) {
	c := behavior.Call{Input: s.Input, Parameter: s.Parameter, Source: s.Source}
	if s.Player >= 0 {
		c.By = g.playerStates[s.Player]
	}
	for _, t := range g.targets(linkOf(s.Wire)) {
		if t.gone {
			continue
		}
		text := fmt.Sprintf("%s.%s → %s.%s", g.label(s.Source), s.Output, g.label(t.Entity.ID), s.Input)
		if s.Parameter != "" {
			text += "(" + s.Parameter + ")"
		}
		g.pending.addEvent(Event{Kind: WireFired, Tick: g.now, Source: s.Source, Target: t.Entity.ID, Wire: s.Wire, Text: text})
		// Quake's links reach many classes that have no part here, which is no fault of the level.
		if err := g.call(t, c); err != nil && s.Input != "Use" {
			g.warn(s.Source, err.Error())
		}
	}
}

// call hands an input to an actor.
func (g *Game) call(t *actor, c behavior.Call) error {
	asked, inputs := c.Input, behavior.CommonInputs()
	if t.entry != nil {
		inputs = t.class().Inputs
	}
	c.Input = spelling(inputs, asked)
	switch c.Input {
	case "":
		return fmt.Errorf("%s has no input %.40q", g.label(t.Entity.ID), asked)
	case "Kill":
		g.pending.Killed = append(g.pending.Killed, t.Entity.ID)
		g.remove(t)
	case "Enable", "Disable":
		t.Disabled = c.Input == "Disable"
		t.Behavior.Input(&t.Actor, c)
		g.refresh(t)
	case "Show", "Hide":
		t.Look.Hidden = c.Input == "Hide"
		g.relocate(t, t.Pos)
		if t.blocking {
			g.unstickPlayers()
		}
	default:
		if !t.Behavior.Input(&t.Actor, c) {
			return fmt.Errorf("%s cannot act on %s", g.label(t.Entity.ID), c.Input)
		}
	}
	return nil
}

// label names an entity in a message.
func (g *Game) label(id document.ID) string {
	e := g.level.Entity(id)
	if t := g.byID[id]; t != nil {
		e = t.Entity
	}
	if e == nil {
		return id.String()
	}
	return cmp.Or(e.Name, e.Class, id.String())
}

func (g *Game) warn(source document.ID, text string) {
	g.pending.addEvent(Event{Kind: Warning, Tick: g.now, Source: source, Text: text})
}

func (g *Game) reportLoop(members []document.ID) {
	var names []string
	for _, id := range members {
		names = append(names, g.label(id))
	}
	g.pending.addEvent(Event{
		Kind: Warning, Tick: g.now, Source: members[0], Members: members,
		Text: "a loop of wires without delay was stopped: " + strings.Join(append(names, names[0]), " → "),
	})
}

func (g *Game) reportFlood(source document.ID) {
	g.warn(source, "wires fire faster than they can be followed, and some signals were dropped, first from "+g.label(source))
}
