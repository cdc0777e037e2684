package workspace_test

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/project/recovery"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// openManor opens a copy of an LDtk project, whose rooms are Hall and Cellar. Apart puts each into a file of its own.
func (f *fixture) openManor(apart bool) *workspace.World {
	f.must(os.CopyFS(f.folder, os.DirFS("../../../io/ldtk/testdata/manor")))
	var project map[string]any
	f.must(json.Unmarshal([]byte(f.read("manor.ldtk")), &project))
	write := func(name string, v any) {
		text, _ := json.MarshalIndent(v, "", "\t")
		leveltest.WriteFile(f.t, f.folder, name, string(text))
	}
	if apart {
		for _, l := range project["levels"].([]any) {
			level := l.(map[string]any)
			name := "manor/" + level["identifier"].(string) + ".ldtkl"
			write(name, level)
			level["externalRelPath"], level["layerInstances"] = name, nil
		}
		project["externalLevels"] = true
		write("manor.ldtk", project)
	}
	return f.openWorld("manor.ldtk")
}

func (f *fixture) read(name string) string {
	return leveltest.ReadFile(f.t, filepath.Join(f.folder, name))
}

func layerNames(level *document.Level) (names []string) {
	for _, l := range level.Layers() {
		names = append(names, l.Name)
	}
	return names
}

func (f *fixture) paintStone(d *workspace.Doc, at image.Point) {
	f.must(d.Do("Paint", func(tx *undo.Tx) { tx.SetCell(d.Level().Layers()[1].ID, at, document.ValueCell(1)) }))
}

func hasStone(d *workspace.Doc, at image.Point) bool {
	return !d.Level().Cell(d.Level().Layers()[1].ID, at).Empty()
}

func TestAnLDtkProjectIsSavedInPlaceWithANewRoomAndANewLayer(t *testing.T) {
	f := newFixture(t)
	wd := f.openManor(false)
	leveltest.Same(t, "an untouched save", f.saveWorld(wd), nil)
	leveltest.Same(t, "where its classes are listed", f.Projects.ClassSources(f.Doc())[0].Title, "This project")

	f.must(f.Doc().Do("Backdrop", func(tx *undo.Tx) {
		rules.ChangeSet(tx, tx.Level().RuleSets()[0].ID, func(r *document.Rules) { r.Groups[0].Rules[1].Pattern[0] = document.Condition{} })
	}))
	f.must(wd.AddBeside(world.East))
	wd.Settle()
	tiles := f.Doc().Level().Layers()[2]
	leveltest.Same(t, "the rules have filled the new room", f.Doc().Level().UsedBounds(tiles.ID), tiles.Bounds)
	// The layer is the project's, and outlasts the room that it was added in.
	f.must(wd.AddBeside(world.East))
	f.must(f.Doc().Do("Add", func(tx *undo.Tx) { edit.AddLayer(tx, document.ValueLayer, document.ID{}) }))
	f.must(wd.Delete(wd.InHand))
	leveltest.Same(t, "written", f.saveWorld(wd), []string{"manor.ldtk"})

	f.Close(f.Doc())
	wd = f.openWorld("manor.ldtk")
	leveltest.Same(t, "the new room", wd.World().Rooms[2].Name, "Room_3")
	leveltest.Same(t, "layers", layerNames(f.enter(wd, 1).Level()), []string{"Decor", "Walls", "Walls tiles", "Things", "Values"})
}

func TestResizingAnLDtkRoomLeavesItsContentWhereItIsInTheWorld(t *testing.T) {
	f := newFixture(t)
	wd := f.openManor(false)
	f.must(wd.Resize(wd.InHand, image.Rect(-16, -8, 96, 64)))
	f.saveWorld(wd)
	for _, want := range []string{`"worldX": -16`, `"pxWid": 112`, `"px": [44,32]`, `"__worldX": 28`, `"params": ["7,3"]`} {
		leveltest.Same(t, want, strings.Contains(f.read("manor.ldtk"), want), true)
	}
	leveltest.Same(t, "layers without an offset", strings.Count(f.read("manor.ldtk"), `"__pxTotalOffsetX": 0`), 6)
	f.Close(f.Doc())
	leveltest.Same(t, "a cell", hasStone(f.enter(f.openWorld("manor.ldtk"), 0), image.Pt(4, 3)), true)
}

func TestAnLDtkProjectReloadsWhenAnotherProgramSavesIt(t *testing.T) {
	for file, apart := range map[string]bool{"manor.ldtk": false, "manor/Hall.ldtkl": true} {
		f := newWatched(t)
		wd := f.openManor(apart)
		f.doc = f.Doc()
		f.paintStone(f.doc, image.Pt(9, 6))
		f.saveWorld(wd)
		f.write(file, strings.ReplaceAll(f.read(file), "Old oak", "New pine"))
		f.await("the chest's new note", func() bool {
			level := f.doc.Level()
			note, _ := level.Entity(level.Children(level.Layers()[3].ID)[0]).Fields.Get("note")
			return strings.HasPrefix(note.Text, "New pine")
		})
		leveltest.Same(t, "painted, and modified", []bool{hasStone(f.doc, image.Pt(9, 6)), f.Modified(f.doc)}, []bool{true, false})
		f.paintStone(f.doc, image.Pt(9, 5))
		f.saveWorld(wd)
		leveltest.Same(t, "the note after the next save", strings.Contains(f.read(file), "Old oak"), false)
	}
}

func TestAnLDtkProjectIsRecoveredWithItsRoomsAndDefinitions(t *testing.T) {
	for _, apart := range []bool{false, true} {
		l := newRestarts(t)
		wd := l.openManor(apart)
		l.must(wd.AddBeside(world.East))
		l.paintStone(l.Doc(), image.Pt(2, 2))
		l.must(l.Doc().Do("Add", func(tx *undo.Tx) { edit.AddLayer(tx, document.ValueLayer, document.ID{}) }))
		l.crash()
		l.Recovery.FindCrashed(func(entries []*recovery.Entry, unreadable error) {
			l.must(unreadable)
			leveltest.Same(t, "said to have changed", slices.ContainsFunc(entries, workspace.ChangedSince), false)
			l.Recovery.RecoverWorld(entries, func(d *workspace.Doc) { wd = d.World })
		})
		l.settle()
		l.finishReading(wd)
		l.saveWorld(wd)
		// A later save of another room must not take the layer back.
		l.paintStone(l.enter(wd, 0), image.Pt(9, 6))
		l.saveWorld(wd)

		l.Close(l.Doc())
		added := l.enter(l.openWorld("manor.ldtk"), 2)
		leveltest.Same(t, "painted", hasStone(added, image.Pt(2, 2)), true)
		leveltest.Same(t, "the last layer", layerNames(added.Level())[4], "Values")
	}
}

func TestEachFileOfAnLDtkProjectIsBackedUpAndGuarded(t *testing.T) {
	l := newRestarts(t)
	wd := l.openManor(true)
	hall := l.Doc()
	l.must(hall.Do("Add", func(tx *undo.Tx) { edit.AddLayer(tx, document.ValueLayer, document.ID{}) }))
	l.saveWorld(wd)
	for _, name := range []string{"manor.ldtk", "manor/Hall.ldtkl", "manor/Cellar.ldtkl"} {
		file := filepath.Join(l.folder, name)
		if hall.Inputs().Check(inputs.Output{File: file}) == nil {
			t.Errorf("an export could replace %s", name)
		}
		backups := l.Recovery.Backups(file)
		if len(backups) != 1 {
			t.Fatalf("%s has %d backups", name, len(backups))
		}
		l.Recovery.OpenBackup(backups[0], func(d *workspace.Doc, err error) {
			l.must(err)
			leveltest.Same(t, name+" has its layers", slices.Contains(layerNames(d.Level()), "Walls tiles"), true)
		})
		l.settle()
	}
}
