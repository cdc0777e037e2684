package timeline

import (
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/scripting"
)

func TestAScrubAcrossTheStartOfARoomKeepsItsEdit(t *testing.T) {
	options, inputs := example("undercroft")
	var last *play.Room
	line := New(must(play.Open(options)))
	hashes := []string{line.game.Hash()}
	for first := len(line.game.Rooms()); last == nil; {
		line.Step(inputs[line.End()])
		hashes = append(hashes, line.game.Hash())
		if rooms := line.game.Rooms(); len(rooms) > first {
			last = rooms[len(rooms)-1]
		}
	}
	line.Step()
	place, started := last.Place(), line.End()-1
	edited := last.Level().Snapshot()
	layer := edited.Layers()[0]
	renamed := document.Copy(layer)
	renamed.Name = "Renamed"
	changes := document.ChangeSet{Objects: []document.ObjectChange{{ID: layer.ID, Old: layer, New: renamed}}}
	edited.Apply(changes)
	line.Edit(place, changes, edited)

	for _, tick := range []int64{started - 1, started, 0, started} {
		line.GoTo(tick, nil)
		same(t, "the hash", line.game.Hash(), hashes[tick])
		room := line.game.Room(place.ID)
		same(t, "the room has been started", room != nil, tick == started)
		same(t, "it has the edit", room == nil || room.Level().Layer(layer.ID) == renamed, true)
	}
}

func TestATickFromBeforeAScriptWasSavedGoesOnWithTheNewScript(t *testing.T) {
	options, _ := example("orchard")
	var saved bool
	options.Source.ReadScript = func(file document.Path) ([]byte, error) {
		if saved && file.Base() == "chest.lua" {
			return []byte(`function on_tick(self) print("new") end`), nil
		}
		return scripting.ReadFile(file)
	}
	line := New(must(play.Open(options)))
	for range 70 {
		line.Step()
	}
	saved = true
	same(t, "reloaded", line.ReloadScripts(), true)
	line.GoTo(10, nil)
	line.Repeat()
	printed := slices.ContainsFunc(line.game.Events(), func(e play.Event) bool { return e.Kind == play.Printed })
	same(t, "the new handler runs", printed, true)
}
