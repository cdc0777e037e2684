package workspace_test

import (
	"os"
	"slices"
	"testing"

	"fio-editor/projection"
	"fio-editor/ui/internal/workspace"
)

const emptyWAD = "WAD2\x00\x00\x00\x00\x0c\x00\x00\x00"

func (f *watched) openMap(name, content string) {
	f.Open(f.write(name, content).File(), func(d *workspace.Doc, err error) {
		if err != nil {
			f.t.Fatal(err)
		}
		f.doc = d
	})
	f.settle()
}

func TestAModelShowsOnceItIsInTheGamesFolder(t *testing.T) {
	f := newWatched(t)
	f.openMap("maps/q.map", "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"x\"\n\"model\" \"models/post.obj\"\n}\n")
	f.await("the missing model in Problems", func() bool { return f.hasProblem("post.obj") })
	model := f.write("models/post.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	f.await("the model", func() bool {
		shown := slices.ContainsFunc(f.doc.Tables.Art.Models, func(m projection.Model) bool { return m.Path == model && m.Err == nil })
		return shown && !f.hasProblem("post.obj")
	})
}

func TestAWADIsMissedOnlyWhileItIsMissing(t *testing.T) {
	f := newWatched(t)
	f.openMap("maps/q.map", "{\n\"classname\" \"worldspawn\"\n\"wad\" \"c:\\\\quake\\\\gone.wad;here.wad\"\n}\n")
	if !f.hasProblem("gone.wad") || !f.hasProblem("here.wad") {
		t.Fatalf("the problems are %v", f.doc.Problems())
	}
	here := f.write("maps/here.wad", emptyWAD)
	f.await("the WAD that has come to be noticed", func() bool { return !f.hasProblem("here.wad") })

	f.write("far/away/GONE.WAD", emptyWAD)
	if err := f.doc.LocateLibraries(f.path("far").File()); err != nil || f.hasProblem("gone.wad") {
		t.Fatalf("after it is located, the problems are %v (%v)", f.doc.Problems(), err)
	}
	f.doc.History.Undo()
	f.await("the warning to come back with the undo", func() bool { return f.hasProblem("gone.wad") })

	added := append(slices.Clone(f.doc.Level().Settings().Libraries), f.path("far/away/GONE.WAD"))
	if err := f.doc.SetLibraries("Add", added); err != nil || f.hasProblem("gone.wad") {
		t.Fatalf("after it is added, the problems are %v (%v)", f.doc.Problems(), err)
	}
	if err := os.Remove(here.File()); err != nil {
		t.Fatal(err)
	}
	f.await("the WAD that has gone to be missed", func() bool { return f.hasProblem("here.wad") })
}
