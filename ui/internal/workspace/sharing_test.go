package workspace_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

func (f *fixture) saved(name string) *workspace.Doc {
	d := f.newLevel()
	f.must(f.save(d, name))
	return d
}

func (f *fixture) addEntity(d *workspace.Doc, class string, fields ...document.Field) document.ID {
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Fields: fields}, Class: class}
	f.must(d.Do("Place", func(tx *undo.Tx) {
		e.Parent = edit.AddLayer(tx, document.ObjectLayer, document.ID{})
		tx.Add(e)
	}))
	return e.ID
}

func TestAProjectsClassesAreOneDocumentForAllItsLevels(t *testing.T) {
	f := newFixture(t)
	a, b := f.saved("a.fio"), f.saved("b.fio")
	set, err := f.Projects.ClassesOf(a)
	f.must(err)
	chest := &document.Class{Node: document.Node{ID: document.NewID(), Name: "chest"}, Defs: []document.FieldDef{{Name: "loot"}}}
	change := func(edit func(*undo.Tx)) {
		f.must(set.History.Do("Edit", func(tx *undo.Tx) error { edit(tx); return nil }))
	}
	change(func(tx *undo.Tx) { tx.Add(chest) })
	f.must(set.AddFGD(leveltest.WriteFile(t, f.folder, "game.fgd", `@PointClass = item_cake : "Cake" []`)))
	_, err = os.Stat(filepath.Join(f.folder, fio.ProjectFileName))
	leveltest.Same(t, "known, modified, steps of the level, written",
		[]bool{b.Level().Class("chest") == chest, f.Modified(b), b.History.Modified(), err == nil}, []bool{true, true, false, false})

	id := f.addEntity(b, "chest", document.Field{Name: "loot", Value: document.Value{Text: "gold"}})
	change(func(tx *undo.Tx) {
		edit.Change(tx, chest.ID, func(c *document.Class) { c.Name, c.Defs = "crate", []document.FieldDef{{Name: "content"}} })
	})
	names := func() [2]string { return [2]string{b.Level().Entity(id).Class, b.Level().Entity(id).Fields[0].Name} }
	leveltest.Same(t, "after renaming", names(), [2]string{"crate", "content"})
	set.History.Undo()
	leveltest.Same(t, "after undoing that", names(), [2]string{"chest", "loot"})

	f.must(f.save(a, "a.fio"))
	f.Close(a)
	f.Close(b)
	b, err = f.open("b.fio")
	f.must(err)
	leveltest.Same(t, "reopened", []bool{
		b.Level().Class("chest") != nil, b.Level().Class("item_cake") != nil, f.Modified(b),
	}, []bool{true, true, false})
}

func TestAProjectThatCannotBeReadIsNotReplaced(t *testing.T) {
	f := newFixture(t)
	leveltest.WriteFile(t, f.folder, fio.ProjectFileName, "<<<<<<< ours")
	_, err := f.Projects.ClassesOf(f.saved("a.fio"))
	leveltest.WantError(t, err, fio.ProjectFileName+":1")
}

func TestSavingAPrefabUpdatesOpenLevelsAndRefusesALoop(t *testing.T) {
	f := newFixture(t)
	d, file := f.saved("a.fio"), filepath.Join(f.folder, "lamp.fioprefab")
	f.must(f.Prefabs.Save(d, prefab.Selection{Objects: []document.ID{f.addEntity(d, "light")}}, file, true))
	instance, steps := d.Selection.IDs()[0], d.History.Len()
	tab, err := f.open("lamp.fioprefab")
	f.must(err)
	f.addEntity(tab, "speaker")
	f.must(f.save(tab, "lamp.fioprefab"))
	leveltest.Same(t, "members and steps", [2]int{len(d.Level().Children(instance)), d.History.Len()}, [2]int{2, steps})
	d.History.Undo()
	d.History.Redo()
	f.settle()
	leveltest.Same(t, "members after undo and redo", len(d.Level().Children(instance)), 2)

	leveltest.WantError(t, f.Prefabs.Choose(tab, document.PathOf(file)), "cannot contain itself")
	f.must(tab.Do("Paste", func(tx *undo.Tx) {
		edit.CopyFrom(tx, d.Level(), []document.ID{instance}, tab.Layer().ID, document.Vec3{})
	}))
	leveltest.WantError(t, f.save(tab, "lamp.fioprefab"), "lamp.fioprefab contains lamp.fioprefab")
}

func TestLocatingOneFileFindsItsNeighbours(t *testing.T) {
	f := newFixture(t)
	d, folder := f.saved("a.fio"), document.PathOf(f.folder)
	for _, name := range []string{"a.wav", "b.wav"} {
		f.addEntity(d, "speaker", document.Field{
			Name: "sound", Value: document.Value{Kind: document.FileValue, File: folder.Resolve("old/" + name)},
		})
		leveltest.WriteFile(t, f.folder, "new/"+name, "sound")
	}
	missing := func() []check.Problem {
		return slices.DeleteFunc(slices.Clone(d.Problems()), func(p check.Problem) bool { return p.Rule != check.MissingAsset })
	}
	leveltest.Same(t, "missing", len(missing()), 2)
	f.must(f.Locate(d, missing()[0].Fix.Locate, folder.Resolve("new/a.wav")))
	leveltest.Same(t, "missing afterwards", len(missing()), 0)
	d.History.Undo()
	leveltest.Same(t, "missing after one undo", len(missing()), 2)
}
