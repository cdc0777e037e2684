package workspace_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/toolset"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// fixture is a workspace whose workers' results are taken by the test.
type fixture struct {
	*workspace.Workspace
	t      *testing.T
	posted chan func()
	folder string
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, posted: make(chan func(), 16), folder: t.TempDir()}
	f.Workspace = workspace.New(toolset.Builtin(), func(call func()) { f.posted <- call })
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) settle() {
	for f.Flush(); f.Jobs.Current() != nil; f.Flush() {
		(<-f.posted)()
	}
}

func (f *fixture) newLevel() *workspace.Doc {
	level, err := starter.Templates()[0].New()
	f.must(err)
	return f.Add(level)
}

func (f *fixture) save(d *workspace.Doc, name string) (err error) {
	f.Save(d, filepath.Join(f.folder, name), func(e error) { err = e })
	f.settle()
	return err
}

func (f *fixture) open(name string) (d *workspace.Doc, err error) {
	f.Open(filepath.Join(f.folder, name), func(opened *workspace.Doc, e error) { d, err = opened, e })
	f.settle()
	return d, err
}

func (f *fixture) erase(d *workspace.Doc) {
	f.must(d.Do("Erase", func(tx *undo.Tx) { tx.SetCell(d.Layer().ID, image.Point{}, 0) }))
}

func TestTheFirstSaveCopiesStarterArtAndOverwritesNothing(t *testing.T) {
	f := newFixture(t)
	d := f.newLevel()
	first := filepath.Join(f.folder, strings.TrimPrefix(string(edit.Paths(d.Level())[0]), document.BuiltinPrefix))
	f.must(os.MkdirAll(filepath.Dir(first), 0o777))
	f.must(os.WriteFile(first, []byte("the user's own"), 0o666))
	f.must(f.save(d, "a.fio"))
	text, err := os.ReadFile(filepath.Join(f.folder, "a.fio"))
	f.must(err)
	if own, _ := os.ReadFile(first); string(own) != "the user's own" ||
		strings.Contains(string(text), "builtin:") || f.Modified(d) || len(d.Tables.Missing()) > 0 {
		t.Fatalf("missing %v in\n%.600s", d.Tables.Missing(), text)
	}
}

func TestAnEditDuringASaveStaysUnsaved(t *testing.T) {
	f := newFixture(t)
	d := f.newLevel()
	f.Save(d, filepath.Join(f.folder, "a.fio"), f.must)
	f.erase(d)
	f.settle()
	if !f.Modified(d) {
		t.Fatal("the edit counts as saved")
	}
	d.History.Undo()
	if f.Modified(d) {
		t.Fatal("the state that was written counts as unsaved")
	}
}

func TestFailuresNameTheFileAndChangeNothing(t *testing.T) {
	f := newFixture(t)
	d := f.newLevel()
	f.must(f.save(d, "a.fio"))
	f.erase(d)
	f.must(os.WriteFile(filepath.Join(f.folder, "new.fio"), []byte(`{"format": "fio-level", "version": 99}`), 0o666))
	_, missing := f.open("gone.fio")
	_, newer := f.open("new.fio")
	for name, err := range map[string]error{"gone.fio": missing, "new.fio": newer, "b.fio": f.save(d, "no/such/b.fio")} {
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if len(f.Docs()) != 1 || f.Doc() != d || d.Name() != "a.fio" || !f.Modified(d) {
		t.Fatal("the open level was touched")
	}
}

func TestASharedTilesetIsOneDocumentForAllTabs(t *testing.T) {
	f := newFixture(t)
	a, b := f.newLevel(), f.newLevel()
	keyA, file := a.Level().Sheets()[0].Key, filepath.Join(f.folder, "set.fiotiles")
	f.must(f.Tilesets.Extract(a, keyA, file))
	keyB, err := f.Tilesets.Import(b, file, true)
	f.must(err)
	f.must(f.save(a, "a.fio"))
	steps := a.History.Len()

	history, sheet, err := f.Tilesets.HistoryOf(b, keyB)
	f.must(err)
	f.must(history.Do("Weigh", func(tx *undo.Tx) error {
		edit.Change(tx, sheet, func(s *document.Sheet) { s.Tileset = s.Tileset.WithTile(document.Tile{Weight: 7}) })
		return nil
	}))
	if a.Level().Tileset(keyA).Tile(0).Weight != 7 || a.History.Len() != steps || !f.Modified(a) {
		t.Fatal("the other level does not see the change, or has it as its own step")
	}
	f.must(f.save(a, "a.fio"))
	f.Close(a)
	f.Close(b)
	a, err = f.open("a.fio")
	f.must(err)
	if a.Level().Tileset(keyA).Tile(0).Weight != 7 || f.Modified(a) {
		t.Fatal("the tileset was not saved with the level")
	}
}
