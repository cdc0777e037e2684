package player

import (
	"fmt"
	"strings"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/play"
	"fio-editor/ui/internal/workspace"
)

// Hint says what the keys do, or is empty while the tools have them.
func (p *Player) Hint() string {
	switch {
	case !p.views.Driving():
		return ""
	case p.pausedInPast() && !p.run.Replaying():
		return "Rewound   A game key: play on from here   {play.pause}: play the same keys   {play.rewind}: further back   Esc: edit"
	case p.run.InPast() && !p.run.Replaying():
		return "The same keys are playing again   A game key: take over   {play.pause}: pause   {play.rewind}: go back"
	case !p.Editable():
		return "Replaying the rooms as one level, which cannot be edited meanwhile   {play.pause}: pause   Esc or {play.toggle}: stop"
	case p.run.Replaying():
		return fmt.Sprintf("Replaying, tick %d   {play.pause}: pause   {play.step}: step   {play.toggle}: stop", p.run.Game.Tick())
	}
	keys := strings.Join(p.run.Controls(), "   |   ") + "   {play.rewind}: go back   Esc: edit while it runs   {play.toggle}: stop"
	if p.run.Recording() {
		return "Recording   " + keys
	}
	return keys
}

// State says what a run is doing while the tools have the keys.
func (p *Player) State() string {
	if _, finished := p.run.Game.Finished(); finished {
		return "Finished: {play.toggle} stops"
	} else if p.pausedInPast() {
		return "Rewound: the line shows where the same keys now lead, {play.pause} plays them, {play.drive} gives you the keys"
	} else if p.run.Paused() {
		return "Paused: {play.pause} goes on, {play.step} steps, {play.toggle} stops"
	}
	return fmt.Sprintf("Running, health %d: {play.drive} plays on, {play.toggle} stops", p.run.Game.Player(0).Health)
}

func (p *Player) logEvent(e play.Event) {
	for _, observer := range p.observers {
		observer(e)
	}
	switch {
	case e.Kind == play.Warning:
		p.work.Log.Warnf("tick %d: %s", e.Tick, e.Text)
		if e.Fault != nil {
			p.work.NoteScriptFault(*e.Fault)
		}
	case e.Kind == play.ScriptReloaded:
		p.work.Log.Infof("%s", e.Text)
	case e.Text != "":
		p.work.Log.Notef("tick %d: %s", e.Tick, e.Text)
	}
}

// Command carries out a line of the console.
func (p *Player) Command(line string) {
	w := p.work
	w.Log.Notef("> %s", line)
	if p.run == nil {
		w.Log.Warnf("Commands are for a running level; play one first")
		return
	}
	answer, err := p.run.Command(line)
	if err != nil {
		var first string
		first, answer, _ = strings.Cut(err.Error(), "\n")
		w.Log.Warnf("%s", first)
	}
	if answer != "" {
		w.Log.Notef("%s", strings.ReplaceAll(answer, "\n", "  ·  "))
	}
	w.Touch(session.Picture | workspace.Running)
}
