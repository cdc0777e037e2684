package merge_test

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/io/fio"
)

func roomAt(name string, x int) world.Room {
	return world.Room{ID: document.ID{}.Derive(name), Name: name, File: document.Path(name + ".fio"), Rect: image.Rect(x, 0, x+10, 10)}
}

// mergeWorldFiles merges two edits of a world of the rooms a, b and c through files, as git does.
func mergeWorldFiles(t *testing.T, our, their func(*world.World)) (*world.World, []string) {
	t.Helper()
	var files []string
	for i, change := range []func(*world.World){func(*world.World) {}, our, their} {
		w := &world.World{ID: document.ID{}.Derive("world"), Rooms: []world.Room{roomAt("a", 0), roomAt("b", 10), roomAt("c", 20)}}
		change(w)
		var text bytes.Buffer
		if err := fio.EncodeWorld(&text, w, "."); err != nil {
			t.Fatal(err)
		}
		files = append(files, leveltest.WriteFile(t, t.TempDir(), "BOT"[i:i+1], text.String()))
	}
	report, err := merge.Files(files[0], files[1], files[2])
	if err != nil {
		t.Fatal(err)
	}
	merged, _, err := fio.DecodeWorld([]byte(leveltest.ReadFile(t, files[1])), "file")
	if err != nil {
		t.Fatal(err)
	}
	return merged, report.Conflicts
}

func TestWorldsMergeByRoomAndProperty(t *testing.T) {
	merged, conflicts := mergeWorldFiles(t, func(w *world.World) {
		w.Rooms[0].Name = "hall"
		w.Rooms = append(w.Rooms, roomAt("ours", 30))
	}, func(w *world.World) {
		w.Rooms[0].Rect = w.Rooms[0].Rect.Add(image.Pt(0, 50))
		w.Rooms = append(slices.Delete(w.Rooms, 1, 2), roomAt("theirs", 40))
		w.Camera = world.FreeCamera
		w.Fields = w.Fields.With("act", document.Value{Text: "two"})
	})
	leveltest.Same(t, "rooms", worldtest.Layout(merged), "hall (0,50)-(10,60), c (20,0)-(30,10), theirs (40,0)-(50,10), ours (30,0)-(40,10)")
	leveltest.Same(t, "the rest", []any{merged.Camera, len(merged.Fields), conflicts}, []any{world.FreeCamera, 1, []string(nil)})
}

func TestTwoNewRoomsInOneFileAreAConflictAndBothKeepTheirPlaces(t *testing.T) {
	adding := func(x int) func(*world.World) {
		room := roomAt("d", x)
		room.ID = document.NewID()
		return func(w *world.World) { w.Rooms = append(w.Rooms, room) }
	}
	merged, conflicts := mergeWorldFiles(t, adding(30), adding(-10))
	leveltest.Same(t, "conflicts", conflicts, []string{"both sides added a room in d.fio; give one of the two levels another file"})
	leveltest.Same(t, "rooms", len(merged.Rooms), 5)
}

func TestAWorldRecordsItsConflictsUntilASideIsChosen(t *testing.T) {
	merged, conflicts := mergeWorldFiles(t, func(w *world.World) {
		w.Rooms[0].Rect = w.Rooms[0].Rect.Add(image.Pt(0, 10))
		w.Rooms[1].Name = "kept"
	}, func(w *world.World) {
		w.Rooms[0].Rect = w.Rooms[0].Rect.Add(image.Pt(0, 20))
		w.Rooms = slices.Delete(w.Rooms, 1, 2)
	})
	leveltest.Same(t, "conflicts", conflicts, []string{
		`the place of the room a is "0, 10" in ours, and "0, 20" in theirs`, "they deleted the room kept, and we changed it",
	})
	ours, theirs := merged.Clone(), merged.Clone()
	for _, c := range merge.RecordedInWorld(merged) {
		leveltest.Same(t, "errors", []error{c.KeepOurs(ours), c.TakeTheirs(theirs, ".")}, []error{nil, nil})
	}
	leveltest.Same(t, "ours", worldtest.Layout(ours), "a (0,10)-(10,20), kept (10,0)-(20,10), c (20,0)-(30,10)")
	leveltest.Same(t, "theirs", worldtest.Layout(theirs), "a (0,20)-(10,30), c (20,0)-(30,10)")
	leveltest.Same(t, "left", len(merge.RecordedInWorld(ours))+len(merge.RecordedInWorld(theirs)), 0)
}
