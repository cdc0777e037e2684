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

func (o *office) saved(name string) *workspace.Doc {
	d := o.fresh()
	o.must(o.save(d, name))
	return d
}

func (o *office) put(d *workspace.Doc, class string, fields ...document.Field) document.ID {
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Fields: fields}, Class: class}
	o.must(d.Do("Place", func(tx *undo.Tx) {
		e.Parent = edit.AddLayer(tx, document.ObjectLayer, document.ID{})
		tx.Add(e)
	}))
	return e.ID
}

func TestAProjectsClassesAreOneDocumentForAllItsLevels(t *testing.T) {
	o := newOffice(t)
	a, b := o.saved("a.fio"), o.saved("b.fio")
	set, err := o.ClassesOf(a)
	o.must(err)
	chest := &document.Class{Node: document.Node{ID: document.NewID(), Name: "chest"}, Defs: []document.FieldDef{{Name: "loot"}}}
	change := func(edit func(*undo.Tx)) {
		o.must(set.History.Do("Edit", func(tx *undo.Tx) error { edit(tx); return nil }))
	}
	change(func(tx *undo.Tx) { tx.Add(chest) })
	o.must(set.AddFGD(leveltest.WriteFile(t, o.folder, "game.fgd", `@PointClass = item_cake : "Cake" []`)))
	_, err = os.Stat(filepath.Join(o.folder, fio.ProjectFileName))
	leveltest.Same(t, "known, modified, steps of the level, written",
		[]bool{b.Level().Class("chest") == chest, o.Modified(b), b.History.Modified(), err == nil}, []bool{true, true, false, false})

	id := o.put(b, "chest", document.Field{Name: "loot", Value: document.Value{Text: "gold"}})
	change(func(tx *undo.Tx) {
		edit.Change(tx, chest.ID, func(c *document.Class) { c.Name, c.Defs = "crate", []document.FieldDef{{Name: "content"}} })
	})
	names := func() [2]string { return [2]string{b.Level().Entity(id).Class, b.Level().Entity(id).Fields[0].Name} }
	leveltest.Same(t, "after renaming", names(), [2]string{"crate", "content"})
	set.History.Undo()
	leveltest.Same(t, "after undoing that", names(), [2]string{"chest", "loot"})

	o.must(o.save(a, "a.fio"))
	o.Close(a)
	o.Close(b)
	b, err = o.open("b.fio")
	o.must(err)
	leveltest.Same(t, "reopened", []bool{
		b.Level().Class("chest") != nil, b.Level().Class("item_cake") != nil, o.Modified(b),
	}, []bool{true, true, false})
}

func TestAProjectThatCannotBeReadIsNotReplaced(t *testing.T) {
	o := newOffice(t)
	leveltest.WriteFile(t, o.folder, fio.ProjectFileName, "<<<<<<< ours")
	_, err := o.ClassesOf(o.saved("a.fio"))
	leveltest.WantError(t, err, fio.ProjectFileName+":1")
}

func TestSavingAPrefabUpdatesOpenLevelsAndRefusesALoop(t *testing.T) {
	o := newOffice(t)
	d, file := o.saved("a.fio"), filepath.Join(o.folder, "lamp.fioprefab")
	o.must(o.SavePrefab(d, prefab.Selection{Objects: []document.ID{o.put(d, "light")}}, file, true))
	instance, steps := d.Selection.IDs()[0], d.History.Len()
	tab, err := o.open("lamp.fioprefab")
	o.must(err)
	o.put(tab, "speaker")
	o.must(o.save(tab, "lamp.fioprefab"))
	leveltest.Same(t, "members and steps", [2]int{len(d.Level().Children(instance)), d.History.Len()}, [2]int{2, steps})
	d.History.Undo()
	d.History.Redo()
	o.settle()
	leveltest.Same(t, "members after undo and redo", len(d.Level().Children(instance)), 2)

	leveltest.WantError(t, o.ChoosePrefab(tab, document.PathOf(file)), "cannot contain itself")
	o.must(tab.Do("Paste", func(tx *undo.Tx) {
		edit.CopyFrom(tx, d.Level(), []document.ID{instance}, tab.Layer().ID, document.Vec3{})
	}))
	leveltest.WantError(t, o.save(tab, "lamp.fioprefab"), "lamp.fioprefab contains lamp.fioprefab")
}

func TestLocatingOneFileFindsItsNeighbours(t *testing.T) {
	o := newOffice(t)
	d, folder := o.saved("a.fio"), document.PathOf(o.folder)
	for _, name := range []string{"a.wav", "b.wav"} {
		o.put(d, "speaker", document.Field{
			Name: "sound", Value: document.Value{Kind: document.FileValue, File: folder.Resolve("old/" + name)},
		})
		leveltest.WriteFile(t, o.folder, "new/"+name, "sound")
	}
	missing := func() []check.Problem {
		return slices.DeleteFunc(slices.Clone(d.Problems()), func(p check.Problem) bool { return p.Rule != check.MissingAsset })
	}
	leveltest.Same(t, "missing", len(missing()), 2)
	o.must(o.Locate(d, missing()[0].Fix.Locate, folder.Resolve("new/a.wav")))
	leveltest.Same(t, "missing afterwards", len(missing()), 0)
	d.History.Undo()
	leveltest.Same(t, "missing after one undo", len(missing()), 2)
}
