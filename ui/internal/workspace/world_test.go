package workspace_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/project/recovery"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// writeWorld writes a row of rooms from the first template.
func (f *fixture) writeWorld(rooms int) {
	level, err := starter.Templates()[0].New()
	f.must(err)
	worldtest.Write(f.t, f.folder, level, rooms, rooms)
}

func (f *fixture) openWorld(name string) *workspace.World {
	f.t.Helper()
	d, err := f.open(name)
	f.must(err)
	f.finishReading(d.World)
	return d.World
}

func (f *fixture) finishReading(wd *workspace.World) {
	for f.settle(); wd.Reading(); f.settle() {
		(<-f.posted)()
	}
}

func (f *fixture) enter(wd *workspace.World, room int) *workspace.Doc {
	wd.Select(wd.World().Rooms[room].ID)
	f.finishReading(wd)
	return f.Doc()
}

// saveWorld returns the names of the levels and worlds that saving has replaced or made.
func (f *fixture) saveWorld(wd *workspace.World) (written []string) {
	f.t.Helper()
	look := func() map[string]os.FileInfo {
		files := map[string]os.FileInfo{}
		entries, err := os.ReadDir(f.folder)
		f.must(err)
		for _, entry := range entries {
			files[entry.Name()], _ = entry.Info()
		}
		return files
	}
	before := look()
	wd.Save(f.must)
	f.settle()
	for name, now := range look() {
		if !now.IsDir() && !os.SameFile(before[name], now) {
			written = append(written, name)
		}
	}
	slices.Sort(written)
	return written
}

func errorsOf(d *workspace.Doc) (messages []string) {
	for _, p := range d.Problems() {
		if p.Severity == check.Error {
			messages = append(messages, p.Message)
		}
	}
	return messages
}

func TestAWorldHasOneTabLoadsOnlyNearRoomsAndWritesOnlyWhatChanged(t *testing.T) {
	f := newFixture(t)
	f.writeWorld(6)
	wd := f.openWorld("game.fioworld")
	leveltest.Same(t, "tabs and levels", []int{len(f.Tabs()), len(f.Docs())}, []int{1, 2})
	leveltest.Same(t, "an untouched save", f.saveWorld(wd), nil)

	f.erase(f.enter(wd, 4))
	leveltest.Same(t, "unsaved", f.Unsaved(f.Doc()), []string{"the room r4"})
	leveltest.Same(t, "after painting", f.saveWorld(wd), []string{"r4.fio"})
	f.must(wd.AddBeside(world.South))
	f.must(wd.Rename(wd.InHand, "Deep Cave"))
	f.must(wd.Delete(wd.World().Rooms[0].ID))
	leveltest.Same(t, "after arranging", f.saveWorld(wd), []string{"deep-cave.fio", "game.fioworld"})
	leveltest.Same(t, "modified", f.Modified(f.Doc()), false)

	layout := worldtest.Layout(wd.World())
	f.Close(f.Doc())
	leveltest.Same(t, "closed", len(f.Docs()), 0)
	leveltest.Same(t, "reopened", worldtest.Layout(f.openWorld("game.fioworld").World()), layout)
}

func TestUndoingANewRoomLeavesNothingToSave(t *testing.T) {
	f := newFixture(t)
	f.writeWorld(1)
	wd := f.openWorld("game.fioworld")
	first := f.Doc()
	f.must(wd.AddBeside(world.East))
	added := f.Doc()
	f.addEntity(added, "light")
	added.Steps().Jump(0)
	leveltest.Same(t, "undone", []bool{f.Doc() == first, f.Modified(first), len(f.Docs()) == 1}, []bool{true, false, true})
	first.Steps().Jump(2)
	leveltest.Same(t, "redone", []any{f.Doc() == added, f.saveWorld(wd)}, []any{true, []string{"game.fioworld", "room-2.fio"}})
}

func TestALevelBecomesTheFirstRoomAndItsTilesetsAreShared(t *testing.T) {
	f := newFixture(t)
	d := f.newLevel()
	wd, err := f.NewWorld(d, filepath.Join(f.folder, "new.fioworld"))
	f.must(err)
	f.must(wd.AddBeside(world.West))
	leveltest.Same(t, "written", f.saveWorld(wd), []string{"new.fioworld", "room-1.fio", "room-2.fio"})
	sheet := d.Level().Sheets()[0]
	f.setMargin(d, sheet.Key, 2)
	leveltest.Same(t, "the other room's tileset", f.Doc().Level().Tileset(sheet.Key).Margin, 2)
	leveltest.Same(t, "written next", f.saveWorld(wd), []string{sheet.File.Base()})
}

func TestRoomsThatCannotBeReadAreProblemsAndKeepTheirEntries(t *testing.T) {
	f := newWatched(t)
	f.writeWorld(4)
	good := leveltest.ReadFile(t, f.path("r3.fio").File())
	f.must(os.Remove(f.path("r0.fio").File()))
	f.write("r3.fio", "{ half")
	wd := f.openWorld("game.fioworld")
	f.doc = f.Doc()
	leveltest.Same(t, "in hand", f.doc.Name(), "r1.fio")
	leveltest.Same(t, "problems", []bool{f.hasProblem("r0 cannot be read"), f.hasProblem("r3.fio:1")}, []bool{true, true})

	f.enter(wd, 3)
	f.must(wd.Nudge(image.Pt(0, 1)))
	leveltest.Same(t, "written", f.saveWorld(wd), []string{"game.fioworld"})
	leveltest.Same(t, "entries", strings.Count(leveltest.ReadFile(t, wd.File.File()), `"file"`), 4)
	f.write("r3.fio", good)
	f.await("the room to heal", func() bool { return !wd.Reading() && !f.hasProblem("r3.fio") })
	leveltest.Same(t, "healed", f.enter(wd, 3).Name(), "r3.fio")
}

func TestAWorldWithNoReadableRoomStillOpens(t *testing.T) {
	f := newFixture(t)
	f.writeWorld(1)
	f.must(os.Rename(filepath.Join(f.folder, "r0.fio"), filepath.Join(f.folder, "moved.fio")))
	wd := f.openWorld("game.fioworld")
	leveltest.Same(t, "at first", []any{wd.Overview(), len(errorsOf(f.Doc()))}, []any{true, 1})
	f.must(wd.Relocate(wd.World().Rooms[0].ID, document.PathOf(f.folder).Resolve("moved.fio")))
	leveltest.Same(t, "located", []any{f.enter(wd, 0).Name(), len(f.Docs())}, []any{"moved.fio", 1})
}

func TestAReferenceToAFarRoomIsNoProblemUntilItsTargetIsGone(t *testing.T) {
	f := newFixture(t)
	f.writeWorld(5)
	wd := f.openWorld("game.fioworld")
	target := f.addEntity(f.enter(wd, 4), "light")
	f.addEntity(f.enter(wd, 0), "logic_spawner", document.Field{Name: "at", Value: document.Value{Kind: document.RefValue, Ref: target}})
	f.saveWorld(wd)
	f.Close(f.Doc())

	wd = f.openWorld("game.fioworld")
	leveltest.Same(t, "with the target", []any{errorsOf(f.Doc()), wd.Loaded(wd.World().Rooms[4].ID) == nil}, []any{[]string(nil), true})
	far := f.enter(wd, 4)
	f.must(far.Do("Delete", func(tx *undo.Tx) { edit.Delete(tx, []document.ID{target}) }))
	if got := errorsOf(far); len(got) != 1 || !strings.HasPrefix(got[0], "In r0: ") {
		t.Errorf("without it, the errors are %q", got)
	}
}

func TestAWorldFollowsItsFileAndAsksBeforeLosingEdits(t *testing.T) {
	f := newWatched(t)
	f.writeWorld(2)
	wd := f.openWorld("game.fioworld")
	rename := func(to string) {
		f.write("game.fioworld", strings.Replace(leveltest.ReadFile(t, wd.File.File()), `"name": "`, `"name": "`+to, 1))
	}
	rename("a")
	f.await("the new name", func() bool { return wd.World().Rooms[0].Name == "ar0" })
	leveltest.Same(t, "modified", f.Modified(f.Doc()), false)
	f.must(wd.SetLayout(world.Column))
	rename("b")
	reload := f.conflict()
	leveltest.Same(t, "saving would replace", wd.Overwrites(), []string{wd.File.File()})
	reload()
	f.await("the other name", func() bool { return wd.World().Rooms[0].Name == "bar0" })
	wd.Steps.Undo()
	leveltest.Same(t, "the edit after undo", wd.World().Layout, world.Column)
}

func TestNearAndFarRoomsFollowTheirFiles(t *testing.T) {
	f := newWatched(t)
	f.writeWorld(3)
	wd := f.openWorld("game.fioworld")
	near, far, marker := wd.World().Rooms[1].ID, wd.World().Rooms[2].ID, document.NewID()
	drawn := wd.Version(far)
	f.write("r1.fio", `{"format": "fio-level", "version": 1, "name": "Other", "bounds": [0, 0, 32, 20]}`)
	f.write("r2.fio", `{"format": "fio-level", "version": 1, "bounds": [0, 0, 32, 20],
		"layers": [{"type": "objectLayer", "children": [{"type": "entity", "id": "`+marker.String()+`"}]}]}`)
	f.await("both rooms", func() bool {
		_, _, indexed := wd.Find(marker)
		return indexed && wd.Loaded(near).Level().Settings().Name == "Other"
	})
	leveltest.Same(t, "drawn anew, loaded, modified", []bool{wd.Version(far) != drawn, wd.Loaded(far) != nil, f.Modified(f.Doc())},
		[]bool{true, false, false})
}

func TestTwoRoomsInOneFileAreAProblemUntilOneIsLocated(t *testing.T) {
	f := &watched{fixture: newFixture(t)}
	f.writeWorld(2)
	text := leveltest.ReadFile(t, f.path("game.fioworld").File())
	leveltest.WriteFile(t, f.folder, "game.fioworld", strings.Replace(text, "r1.fio", "r0.fio", 1))
	wd := f.openWorld("game.fioworld")
	leveltest.Same(t, "errors", errorsOf(f.Doc()), []string{"the rooms r0 and r1 are both kept in r0.fio"})
	f.must(wd.Relocate(wd.World().Rooms[1].ID, f.path("r1.fio")))
	leveltest.Same(t, "located", []any{f.enter(wd, 1).Name(), errorsOf(f.Doc())}, []any{"r1.fio", []string(nil)})
}

func TestARoomThatIsGivenAnotherFileOutsideIsReadFromThere(t *testing.T) {
	f := newWatched(t)
	f.writeWorld(1)
	wd := f.openWorld("game.fioworld")
	f.write("other.fio", `{"format": "fio-level", "version": 1, "name": "Other"}`)
	f.write("game.fioworld", strings.Replace(leveltest.ReadFile(t, wd.File.File()), "r0.fio", "other.fio", 1))
	f.await("the other level", func() bool { return f.Doc().Level().Settings().Name == "Other" })
	leveltest.Same(t, "modified, and open levels", []any{f.Modified(f.Doc()), len(f.Docs())}, []any{false, 2})
}

func TestAWorldAndItsRoomsOutliveTwoCrashes(t *testing.T) {
	l := newRestarts(t)
	l.writeWorld(5)
	wd := l.openWorld("game.fioworld")
	far := l.enter(wd, 3)
	l.erase(far)
	l.must(wd.AddBeside(world.North))
	added := l.Doc()
	l.addEntity(added, "light")
	layout := worldtest.Layout(wd.World())
	for range 2 {
		l.crash()
		l.Recovery.FindCrashed(func(entries []*recovery.Entry, unreadable error) {
			l.must(unreadable)
			l.Recovery.RecoverWorld(entries, func(d *workspace.Doc) { wd = d.World })
		})
		l.settle()
		leveltest.Same(t, "the rooms", []any{worldtest.Layout(wd.World()), len(l.Tabs())}, []any{layout, 1})
		for _, d := range []*workspace.Doc{far, added} {
			leveltest.Same(t, d.Name(), leveltest.Diff(d.Level(), wd.Loaded(d.Room).Level()), "")
		}
	}
	leveltest.Same(t, "written", l.saveWorld(wd), []string{"game.fioworld", "r3.fio", "room-6.fio"})
}

func TestNoOutputReplacesAWorldOrAnyOfItsRooms(t *testing.T) {
	f := newFixture(t)
	f.writeWorld(4)
	f.openWorld("game.fioworld")
	for _, name := range []string{"game.fioworld", "r3.fio"} {
		leveltest.WantError(t, f.Doc().Inputs().Check(inputs.Output{File: filepath.Join(f.folder, name)}), name)
	}
}

func TestATiledWorldIsSavedMapByMap(t *testing.T) {
	f := newFixture(t)
	const entry = `{"fileName": "a.tmx", "x": 0, "y": 0, "width": 32, "height": 16}`
	leveltest.WriteFile(t, f.folder, "a.tmx", `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
		<layer id="1" name="ground" width="2" height="1"><data encoding="csv">0,0</data></layer></map>`)
	file := leveltest.WriteFile(t, f.folder, "land.world", `{"maps": [`+entry+`], "type": "world"}`)
	wd := f.openWorld("land.world")
	f.must(wd.AddBeside(world.East))
	f.must(wd.Rename(wd.InHand, "east"))
	leveltest.Same(t, "written", f.saveWorld(wd), []string{"east.tmx", "land.world"})
	leveltest.Same(t, "the world", leveltest.ReadFile(t, file),
		`{"maps": [`+entry+`,{"fileName": "east.tmx", "height": 16, "width": 32, "x": 32, "y": 0}], "type": "world"}`)
	east := leveltest.ReadFile(t, filepath.Join(f.folder, "east.tmx"))
	leveltest.Same(t, "the new map's layer", strings.Contains(east, `name="ground"`), true)
}
