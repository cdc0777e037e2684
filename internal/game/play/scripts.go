package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/wire"
	"fio-editor/internal/game/scripting"
)

// wakeInput is the input of the signal that runs a script's timers. No wire can send it, since it has no source.
const wakeInput = "(timer)"

// scriptRoom is the side of a room that scripts see.
type scriptRoom struct{ room *Room }

func (h host) ScriptRoom() scripting.Room { return scriptRoom{h.Room} }

func (l *library) scriptReader() scripting.Reader {
	if l.ReadScript == nil {
		return scripting.ReadFile
	}
	return l.ReadScript
}

// attachScript puts a script on top of an actor's behaviour.
func (t *actor) attachScript(file document.Path) {
	g := t.room.game
	g.needsVersion2 = true
	t.Behavior = scripting.Attach(g.options.scripts.File(file, g.library.scriptReader()), t.Behavior)
}

// ReloadScripts reads the game's scripts again, between two ticks, and reports whether any has a new version. Entities
// go on with their state, those that had been stopped too. A script that no longer loads keeps its last good version.
func (g *Game) ReloadScripts() bool {
	renewed, faults := g.options.scripts.Reload(g.library.scriptReader())
	for _, fault := range faults {
		g.here.warn(document.ID{}, fault.Error()+"; the script stays as it was")
	}
	for _, file := range renewed {
		g.here.addEvent(Event{Kind: ScriptReloaded, Tick: g.now, Text: "Reloaded " + file.Base()})
	}
	if len(renewed) == 0 {
		return false
	}
	g.renewScripts(func(file document.Path) bool { return slices.Contains(renewed, file) })
	return true
}

func (s scriptRoom) Level() *document.Level { return s.room.level }

func (s scriptRoom) Runtime() *scripting.Runtime {
	g := s.room.game
	if g.scripts == nil {
		g.scripts = scripting.NewRuntime()
	}
	return g.scripts
}

func (s scriptRoom) Wake(a *behavior.Actor, tick int64) {
	s.room.signals.Post(wire.Signal{Wire: document.Wire{Target: a.Entity.ID, Input: wakeInput}, Player: -1, Due: tick})
}

// takeWake acts on a signal that [scriptRoom.Wake] has posted, and reports whether it is one.
func (s scriptRoom) takeWake(signal wire.Signal) bool {
	wakes := signal.Input == wakeInput && signal.Source.IsZero()
	if t := s.room.byID[signal.Target]; wakes && t != nil {
		scripting.Wake(&t.Actor)
	}
	return wakes
}

func (s scriptRoom) Print(a *behavior.Actor, line string) {
	s.room.addEvent(Event{Kind: Printed, Tick: s.room.game.now, Source: a.Entity.ID, Text: line})
}

func (s scriptRoom) Report(a *behavior.Actor, fault scripting.Fault) {
	r, id := s.room, a.Entity.ID
	r.addEvent(Event{
		Kind: Warning, Tick: r.game.now, Source: id, Fault: &fault, Text: fault.Error() + " (stopped for " + r.label(id) + ")",
	})
}
