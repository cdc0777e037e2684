package timeline

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/play"
)

// loops is the looping sounds that play. Keyframes share it, so it is never written to.
type loops []loop

type loop struct {
	room, source document.ID
	sound        play.Sound
}

// after returns the loops that play after an event.
func (ls loops) after(e play.Event) loops {
	if e.Kind != play.SoundStarted && e.Kind != play.SoundStopped {
		return ls
	}
	room := e.Room.Place().ID
	if i := slices.IndexFunc(ls, func(l loop) bool { return l.room == room && l.source == e.Source }); i >= 0 {
		ls = slices.Concat(ls[:i], ls[i+1:])
	}
	if e.Kind == play.SoundStarted && e.Sound.Loop {
		ls = append(slices.Clip(ls), loop{room, e.Source, e.Sound})
	}
	return ls
}

// Loops returns the events that start the looping sounds of the present tick.
func (t *Timeline) Loops() (events []play.Event) {
	for _, l := range t.loops {
		events = append(events, play.Event{
			Kind: play.SoundStarted, Tick: t.game.Tick(), Room: t.game.Room(l.room), Source: l.source, Sound: l.sound,
		})
	}
	return events
}
