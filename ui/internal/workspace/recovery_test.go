package workspace_test

import (
	"os"
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/toolset"
	"fio-editor/internal/project/recovery"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// restarts is one workspace after another, on the same folders.
type restarts struct {
	*fixture
	store string
	stop  func()
}

func newRestarts(t *testing.T) *restarts {
	l := &restarts{fixture: newFixture(t), store: t.TempDir()}
	l.stop = l.Recovery.Start(l.store)
	t.Cleanup(func() { l.stop() })
	return l
}

// crash ends the workspace with its levels open, and starts another.
func (l *restarts) crash() {
	l.settle()
	l.stop()
	l.Workspace = workspace.New(toolset.Builtin(), func(f func()) { l.posted <- f })
	l.stop = l.Recovery.Start(l.store)
}

func (l *restarts) recoverAll(want int) (docs []*workspace.Doc) {
	l.t.Helper()
	l.Recovery.FindCrashed(func(entries []*recovery.Entry, unreadable error) {
		l.must(unreadable)
		for _, e := range entries {
			l.Recovery.Recover(e, func(d *workspace.Doc) { docs = append(docs, d) })
		}
	})
	l.settle()
	if len(docs) != want {
		l.t.Fatalf("%d levels came back, not %d; the log has %v", len(docs), want, l.Log.Lines())
	}
	return docs
}

func TestAnUnnamedLevelOutlivesTwoCrashesButNotBeingClosed(t *testing.T) {
	l := newRestarts(t)
	d := l.newLevel()
	l.addEntity(d, "light")
	var back *workspace.Doc
	for range 2 {
		l.crash()
		back = l.recoverAll(1)[0]
		leveltest.Same(t, "name, source and difference", back.Name()+back.Source+leveltest.Diff(d.Level(), back.Level()),
			"Recovered Untitled")
		leveltest.Same(t, "modified, and has its classes", []bool{l.Modified(back), len(back.Level().Classes()) > 0}, []bool{true, true})
	}
	l.Close(back)
	l.crash()
	l.recoverAll(0)
}

func TestARecoveredLevelTakesItsFilesTabAndKnowsIfTheFileHasChanged(t *testing.T) {
	for _, changed := range []bool{false, true} {
		l := newRestarts(t)
		d := l.saved("a.fio")
		id := l.addEntity(d, "light")
		l.crash()
		if changed {
			leveltest.WriteFile(t, l.folder, "a.fio", leveltest.ReadFile(t, d.Source)+"\n")
		}
		_, err := l.open("a.fio")
		l.must(err)
		back := l.recoverAll(1)[0]
		leveltest.Same(t, "alone, tied, has the edit, modified, changed on disk",
			[]bool{len(l.Docs()) == 1, back.Source == d.Source &&
				back.Writable, back.Level().Entity(id) != nil, l.Modified(back), l.ChangedOnDisk(back)},
			[]bool{true, true, true, true, changed})
		l.must(l.save(back, "a.fio"))
		l.crash()
		l.recoverAll(0)
	}
}

func TestRecoveringNeverReplacesATabWithChanges(t *testing.T) {
	l := newRestarts(t)
	l.addEntity(l.saved("a.fio"), "light")
	l.crash()
	open, err := l.open("a.fio")
	l.must(err)
	l.addEntity(open, "door")
	back := l.recoverAll(1)[0]
	leveltest.Same(t, "tabs", []string{l.Docs()[0].Name(), back.Name(), back.Source}, []string{"a.fio", "Recovered a", ""})
}

func TestSharedTilesetsAndClassesAreRecoveredWithTheirLevel(t *testing.T) {
	l := newRestarts(t)
	d := l.saved("a.fio")
	key := d.Level().Sheets()[0].Key
	l.must(l.Tilesets.Extract(d, key, filepath.Join(l.folder, "a.fiotiles")))
	l.must(l.save(d, "a.fio"))
	home, sheet, err := l.Tilesets.HistoryOf(d, key)
	l.must(err)
	l.must(home.Do("Offset", func(tx *undo.Tx) error {
		set := *d.Level().Tileset(key)
		set.Offset[0] = 3
		edit.Change(tx, sheet, func(s *document.Sheet) { s.Tileset = &set })
		return nil
	}))
	classes, err := l.Projects.ClassesOf(d)
	l.must(err)
	l.must(classes.History.Do("Add", func(tx *undo.Tx) error {
		tx.Add(&document.Class{Node: document.Node{ID: document.NewID(), Name: "urn"}})
		return nil
	}))
	l.crash()
	changed := leveltest.WriteFile(t, l.folder, "a.fiotiles", leveltest.ReadFile(t, filepath.Join(l.folder, "a.fiotiles"))+"\n")
	back := l.recoverAll(1)[0]
	leveltest.Same(t, "what saving would write over", l.Overwrites(l.SavedWith(back)...), []string{changed})
	if back.Level().Tileset(key).Offset[0] != 3 || back.Level().Class("urn") == nil || len(l.Unsaved(back)) != 3 {
		t.Fatalf("unsaved are %v; the log has %v", l.Unsaved(back), l.Log.Lines())
	}
	l.must(l.save(back, "a.fio"))
	l.crash()
	l.recoverAll(0)
}

func TestABackupOpensAsTheFileDidEvenWhenThatIsGone(t *testing.T) {
	for _, name := range []string{"a.fio", "a.map", "a.fioprefab"} {
		l := newRestarts(t)
		l.Close(l.saved(name))
		d, err := l.open(name)
		l.must(err)
		before := d.Level().Snapshot()
		l.addEntity(d, "light")
		l.must(l.save(d, name))
		l.must(os.Remove(d.Source))
		backups := l.Recovery.Backups(d.Source)
		leveltest.Same(t, "backups of "+name, len(backups), 1)
		l.Recovery.OpenBackup(backups[0], func(_ *workspace.Doc, err error) { l.must(err) })
		l.settle()
		leveltest.Same(t, "name, source and difference", l.Doc().Name()+l.Doc().Source+leveltest.Diff(before, l.Doc().Level()),
			"Backup of a")
	}
}

func TestASharedTilesetThatIsSavedWithItsLevelHasABackup(t *testing.T) {
	l := newRestarts(t)
	d, file := l.saved("a.fio"), filepath.Join(l.folder, "a.fiotiles")
	key := d.Level().Sheets()[0].Key
	l.must(l.Tilesets.Extract(d, key, file))
	before, err := os.ReadFile(file)
	l.must(err)
	home, sheet, err := l.Tilesets.HistoryOf(d, key)
	l.must(err)
	l.must(home.Do("Offset", func(tx *undo.Tx) error {
		edit.ChangeTileset(tx, sheet, func(set *document.Tileset) { set.Offset[0] = 3 })
		return nil
	}))
	l.must(l.save(d, "a.fio"))
	backups := l.Recovery.Backups(file)
	if len(backups) != 1 {
		t.Fatalf("its backups are %v", backups)
	}
	kept, err := os.ReadFile(backups[0].Copy)
	l.must(err)
	leveltest.Same(t, "the backup", string(kept), string(before))
}
