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

// office is a workspace whose workers' results are taken by the test.
type office struct {
	*workspace.Workspace
	t      *testing.T
	posted chan func()
	folder string
}

func newOffice(t *testing.T) *office {
	o := &office{t: t, posted: make(chan func(), 16), folder: t.TempDir()}
	o.Workspace = workspace.New(toolset.Builtin(), func(f func()) { o.posted <- f })
	return o
}

func (o *office) must(err error) {
	o.t.Helper()
	if err != nil {
		o.t.Fatal(err)
	}
}

func (o *office) settle() {
	for o.Flush(); o.Job() != nil; o.Flush() {
		(<-o.posted)()
	}
}

func (o *office) fresh() *workspace.Doc {
	level, err := starter.Templates()[0].New()
	o.must(err)
	return o.Add(level)
}

func (o *office) save(d *workspace.Doc, name string) (err error) {
	o.Save(d, filepath.Join(o.folder, name), func(e error) { err = e })
	o.settle()
	return err
}

func (o *office) open(name string) (d *workspace.Doc, err error) {
	o.Open(filepath.Join(o.folder, name), func(opened *workspace.Doc, e error) { d, err = opened, e })
	o.settle()
	return d, err
}

func (o *office) erase(d *workspace.Doc, x int) {
	o.must(d.Do("Erase", func(tx *undo.Tx) { tx.SetCell(d.Layer().ID, image.Pt(x, 0), 0) }))
}

func TestTheFirstSaveCopiesStarterArtAndOverwritesNothing(t *testing.T) {
	o := newOffice(t)
	d := o.fresh()
	first := filepath.Join(o.folder, strings.TrimPrefix(string(edit.Paths(d.Level())[0]), document.BuiltinPrefix))
	o.must(os.MkdirAll(filepath.Dir(first), 0o777))
	o.must(os.WriteFile(first, []byte("the user's own"), 0o666))
	o.must(o.save(d, "a.fio"))
	text, err := os.ReadFile(filepath.Join(o.folder, "a.fio"))
	o.must(err)
	if own, _ := os.ReadFile(first); string(own) != "the user's own" ||
		strings.Contains(string(text), "builtin:") || o.Modified(d) || len(d.Tables.Missing()) > 0 {
		t.Fatalf("missing %v in\n%.600s", d.Tables.Missing(), text)
	}
}

func TestAnEditDuringASaveStaysUnsaved(t *testing.T) {
	o := newOffice(t)
	d := o.fresh()
	o.Save(d, filepath.Join(o.folder, "a.fio"), o.must)
	o.erase(d, 0)
	o.settle()
	if !o.Modified(d) {
		t.Fatal("the edit counts as saved")
	}
	d.History.Undo()
	if o.Modified(d) {
		t.Fatal("the state that was written counts as unsaved")
	}
}

func TestFailuresNameTheFileAndChangeNothing(t *testing.T) {
	o := newOffice(t)
	d := o.fresh()
	o.must(o.save(d, "a.fio"))
	o.erase(d, 0)
	o.must(os.WriteFile(filepath.Join(o.folder, "new.fio"), []byte(`{"format": "fio-level", "version": 99}`), 0o666))
	_, missing := o.open("gone.fio")
	_, newer := o.open("new.fio")
	for name, err := range map[string]error{"gone.fio": missing, "new.fio": newer, "b.fio": o.save(d, "no/such/b.fio")} {
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if len(o.Docs()) != 1 || o.Doc() != d || d.Name() != "a.fio" || !o.Modified(d) {
		t.Fatal("the open level was touched")
	}
}

func TestASharedTilesetIsOneDocumentForAllTabs(t *testing.T) {
	o := newOffice(t)
	a, b := o.fresh(), o.fresh()
	keyA, file := a.Level().Sheets()[0].Key, filepath.Join(o.folder, "set.fiotiles")
	o.must(o.ExtractTileset(a, keyA, file))
	keyB, err := o.ImportTileset(b, file, true)
	o.must(err)
	o.must(o.save(a, "a.fio"))
	steps := a.History.Len()

	history, sheet, err := o.TilesetHome(b, keyB)
	o.must(err)
	o.must(history.Do("Weigh", func(tx *undo.Tx) error {
		edit.Change(tx, sheet, func(s *document.Sheet) { s.Tileset = s.Tileset.WithTile(document.Tile{Weight: 7}) })
		return nil
	}))
	if a.Level().Tileset(keyA).Tile(0).Weight != 7 || a.History.Len() != steps || !o.Modified(a) {
		t.Fatal("the other level does not see the change, or has it as its own step")
	}
	o.must(o.save(a, "a.fio"))
	o.Close(a)
	o.Close(b)
	a, err = o.open("a.fio")
	o.must(err)
	if a.Level().Tileset(keyA).Tile(0).Weight != 7 || o.Modified(a) {
		t.Fatal("the tileset was not saved with the level")
	}
}
