package workspace_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// stallExport starts an export that goes on until finish is called.
func (f *fixture) stallExport(name string) (finish func()) {
	released := make(chan struct{})
	f.Jobs.Export(filepath.Join(f.folder, name), func(to io.Writer) error {
		<-released
		_, err := io.WriteString(to, "exported")
		return err
	}, func(err error) { f.t.Error(err) })
	return func() {
		close(released)
		f.settle()
	}
}

// until takes the workers' results until something is so, whatever work is still under way.
func (f *fixture) until(is func() bool) {
	for f.Flush(); !is(); f.Flush() {
		(<-f.posted)()
	}
}

// extract moves a level's first tileset to a file.
func (f *fixture) extract(d *workspace.Doc) (document.SheetKey, document.Path) {
	f.t.Helper()
	key, file := d.Level().Sheets()[0].Key, filepath.Join(f.folder, "set.fiotiles")
	f.must(f.Tilesets.Extract(d, key, file))
	f.Flush()
	return key, document.PathOf(file)
}

func (f *fixture) setMargin(d *workspace.Doc, key document.SheetKey, margin int) {
	f.t.Helper()
	home, id, err := f.Tilesets.HistoryOf(d, key)
	f.must(err)
	f.must(home.Do("Margin", func(tx *undo.Tx) error {
		edit.Change(tx, id, func(s *document.Sheet) {
			set := *s.Tileset
			set.Margin = margin
			s.Tileset = &set
		})
		return nil
	}))
	f.Flush()
}

// writeMargin changes a tileset's file as another program would.
func (f *fixture) writeMargin(file document.Path, margin int) {
	f.t.Helper()
	name, set, _, err := levelfile.OpenTileset(file.File())
	f.must(err)
	set.Margin = margin
	f.must(levelfile.SaveTileset(name, set, file.File()))
}

func (f *fixture) savedMargin(file document.Path) int {
	f.t.Helper()
	_, set, _, err := levelfile.OpenTileset(file.File())
	f.must(err)
	return set.Margin
}

func TestSavesDoNotWaitForAnExport(t *testing.T) {
	f := newFixture(t)
	d := f.saved("a.fio")
	key, file := f.extract(d)
	defer f.stallExport("a.glb")()

	f.setMargin(d, key, 1)
	f.must(f.Tilesets.Save(file))
	f.must(f.Projects.Save(&fio.Project{File: file.Dir().Resolve(fio.ProjectFileName)}))
	f.setMargin(d, key, 2)
	saved := false
	f.Save(d, d.Source, func(err error) { saved = err == nil })
	f.until(func() bool { return saved })
	leveltest.Same(t, "the work under way", f.Jobs.Current().Name, "Writing a.glb")
	leveltest.Same(t, "unsaved", f.Unsaved(d), nil)
	leveltest.Same(t, "the margin on disk", f.savedMargin(file), 2)
}

func TestFilesAreFollowedDuringAnExport(t *testing.T) {
	f := newWatched(t)
	key, file := f.extract(f.doc)
	project := &fio.Project{File: f.path(fio.ProjectFileName)}
	f.must(f.Projects.Save(project))
	defer f.stallExport("a.glb")()

	f.writeMargin(file, 12)
	f.write(fio.ProjectFileName, "another program's")
	leveltest.Same(t, "changed on disk", f.Overwrites(file, project.File), []string{file.File(), project.File.File()})
	f.until(func() bool { return f.doc.Level().Tileset(key).Margin == 12 })
	leveltest.Same(t, "the work under way", f.Jobs.Current().Name, "Writing a.glb")
}

func TestASaveLandsAfterAnEarlierExportToTheSameFile(t *testing.T) {
	f := newFixture(t)
	d := f.newLevel()
	finish := f.stallExport("a.fio")
	f.Save(d, filepath.Join(f.folder, "a.fio"), f.must)
	finish()
	_, err := levelfile.Open(d.Source)
	f.must(err)
}

func TestATilesetSavedDuringItsLevelsSaveKeepsTheLaterVersion(t *testing.T) {
	f := newFixture(t)
	d := f.saved("a.fio")
	key, file := f.extract(d)
	f.setMargin(d, key, 1)
	release := f.HoldWrites(d.Source)
	f.Save(d, d.Source, f.must)
	home, _, err := f.Tilesets.HistoryOf(d, key)
	f.must(err)
	home.Undo()
	f.setMargin(d, key, 2)
	f.must(f.Tilesets.Save(file))
	release()
	f.settle()
	leveltest.Same(t, "the margin on disk", f.savedMargin(file), 2)
	leveltest.Same(t, "unsaved", f.Unsaved(d), nil)
}

func TestATilesetFileIsFreeOnceItsMoveIsUndone(t *testing.T) {
	f := newFixture(t)
	d := f.saved("a.fio")
	key, file := f.extract(d)
	other := f.newLevel()
	leveltest.WantError(t, f.Tilesets.Extract(other, other.Level().Sheets()[0].Key, file.File()), "an open level uses")
	d.History.Undo()
	f.setMargin(d, key, 3)
	f.extract(d)
	leveltest.Same(t, "the margin in the level and on disk", []int{d.Level().Tileset(key).Margin, f.savedMargin(file)}, []int{3, 3})
}

func TestARedoneMoveKeepsTheTilesetsUnsavedChanges(t *testing.T) {
	f := newFixture(t)
	d := f.saved("a.fio")
	key, _ := f.extract(d)
	f.setMargin(d, key, 3)
	d.History.Undo()
	f.Close(f.newLevel())
	d.History.Redo()
	f.settle()
	leveltest.Same(t, "unsaved", f.Unsaved(d), []string{"a.fio", "the shared tileset set.fiotiles"})
}

func TestATilesetThatChangedWhileUnusedIsReadAgain(t *testing.T) {
	for name, reuse := range map[string]func(*watched, document.Path){
		"redo": func(f *watched, _ document.Path) { f.doc.History.Redo() },
		"import": func(f *watched, file document.Path) {
			_, err := f.Tilesets.Import(f.doc, file.File(), true)
			f.must(err)
		},
	} {
		f := newWatched(t)
		_, file := f.extract(f.doc)
		f.doc.History.Undo()
		f.settle()
		f.writeMargin(file, 12)
		reuse(f, file)
		f.settle()
		var margins []int
		for _, sheet := range f.doc.Level().Sheets() {
			if sheet.File == file {
				margins = append(margins, f.doc.Level().Tileset(sheet.Key).Margin)
			}
		}
		leveltest.Same(t, "the margin after "+name, margins, []int{12})
	}
}

func TestOpeningALevelRemovesWhatAKilledSaveLeft(t *testing.T) {
	f := newFixture(t)
	f.Close(f.saved("a.fio"))
	left := leveltest.WriteFile(t, f.folder, ".fio-ABCDEFGHIJKL.tmp", "half")
	f.must(os.Chtimes(left, time.Time{}, time.Now().AddDate(0, 0, -2)))
	_, err := f.open("a.fio")
	f.must(err)
	if _, err := os.Stat(left); err == nil {
		t.Errorf("%s is still there", left)
	}
}
