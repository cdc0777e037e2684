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
func (o *office) stallExport(name string) (finish func()) {
	released := make(chan struct{})
	o.Export(filepath.Join(o.folder, name), func(to io.Writer) error {
		<-released
		_, err := io.WriteString(to, "exported")
		return err
	}, func(err error) { o.t.Error(err) })
	return func() {
		close(released)
		o.settle()
	}
}

// until takes the workers' results until something is so, whatever work is still under way.
func (o *office) until(is func() bool) {
	for o.Flush(); !is(); o.Flush() {
		(<-o.posted)()
	}
}

// extract moves a level's first tileset to a file.
func (o *office) extract(d *workspace.Doc, name string) (document.SheetKey, document.Path) {
	o.t.Helper()
	key, file := d.Level().Sheets()[0].Key, filepath.Join(o.folder, name)
	o.must(o.ExtractTileset(d, key, file))
	o.Flush()
	return key, document.PathOf(file)
}

func (o *office) setMargin(d *workspace.Doc, key document.SheetKey, margin int) {
	o.t.Helper()
	home, id, err := o.TilesetHome(d, key)
	o.must(err)
	o.must(home.Do("Margin", func(tx *undo.Tx) error {
		edit.Change(tx, id, func(s *document.Sheet) {
			set := *s.Tileset
			set.Margin = margin
			s.Tileset = &set
		})
		return nil
	}))
	o.Flush()
}

// writeMargin changes a tileset's file as another program would.
func (o *office) writeMargin(file document.Path, margin int) {
	o.t.Helper()
	name, set, _, err := levelfile.OpenTileset(file.File())
	o.must(err)
	set.Margin = margin
	o.must(levelfile.SaveTileset(name, set, file.File()))
}

func (o *office) savedMargin(file document.Path) int {
	o.t.Helper()
	_, set, _, err := levelfile.OpenTileset(file.File())
	o.must(err)
	return set.Margin
}

func TestSavesDoNotWaitForAnExport(t *testing.T) {
	o := newOffice(t)
	d := o.saved("a.fio")
	key, file := o.extract(d, "set.fiotiles")
	defer o.stallExport("a.glb")()

	o.setMargin(d, key, 1)
	o.must(o.SaveTileset(file))
	o.must(o.SaveProject(&fio.Project{File: file.Dir().Resolve(fio.ProjectFileName)}))
	o.setMargin(d, key, 2)
	saved := false
	o.Save(d, d.Source, func(err error) { saved = err == nil })
	o.until(func() bool { return saved })
	leveltest.Same(t, "the work under way", o.Job().Name, "Writing a.glb")
	leveltest.Same(t, "unsaved", o.Unsaved(d), nil)
	leveltest.Same(t, "the margin on disk", o.savedMargin(file), 2)
}

func TestFilesAreFollowedDuringAnExport(t *testing.T) {
	f := newFollowed(t)
	key, file := f.extract(f.doc, "set.fiotiles")
	project := &fio.Project{File: f.path(fio.ProjectFileName)}
	f.must(f.SaveProject(project))
	defer f.stallExport("a.glb")()

	f.writeMargin(file, 12)
	f.write(fio.ProjectFileName, "another program's")
	leveltest.Same(t, "changed on disk", f.Overwrites(file, project.File), []string{file.File(), project.File.File()})
	f.until(func() bool { return f.doc.Level().Tileset(key).Margin == 12 })
	leveltest.Same(t, "the work under way", f.Job().Name, "Writing a.glb")
}

func TestASaveLandsAfterAnEarlierExportToTheSameFile(t *testing.T) {
	o := newOffice(t)
	d := o.fresh()
	finish := o.stallExport("a.fio")
	o.Save(d, filepath.Join(o.folder, "a.fio"), o.must)
	finish()
	_, err := levelfile.Open(d.Source)
	o.must(err)
}

func TestATilesetSavedDuringItsLevelsSaveKeepsTheLaterVersion(t *testing.T) {
	o := newOffice(t)
	d := o.saved("a.fio")
	key, file := o.extract(d, "set.fiotiles")
	o.setMargin(d, key, 1)
	release := o.HoldWrites(d.Source)
	o.Save(d, d.Source, o.must)
	home, _, err := o.TilesetHome(d, key)
	o.must(err)
	home.Undo()
	o.setMargin(d, key, 2)
	o.must(o.SaveTileset(file))
	release()
	o.settle()
	leveltest.Same(t, "the margin on disk", o.savedMargin(file), 2)
	leveltest.Same(t, "unsaved", o.Unsaved(d), nil)
}

func TestATilesetFileIsFreeOnceItsMoveIsUndone(t *testing.T) {
	o := newOffice(t)
	d := o.saved("a.fio")
	key, file := o.extract(d, "set.fiotiles")
	other := o.fresh()
	leveltest.WantError(t, o.ExtractTileset(other, other.Level().Sheets()[0].Key, file.File()), "an open level uses")
	d.History.Undo()
	o.setMargin(d, key, 3)
	o.extract(d, "set.fiotiles")
	leveltest.Same(t, "the margin in the level and on disk", []int{d.Level().Tileset(key).Margin, o.savedMargin(file)}, []int{3, 3})
}

func TestARedoneMoveKeepsTheTilesetsUnsavedChanges(t *testing.T) {
	o := newOffice(t)
	d := o.saved("a.fio")
	key, _ := o.extract(d, "set.fiotiles")
	o.setMargin(d, key, 3)
	d.History.Undo()
	o.Close(o.fresh())
	d.History.Redo()
	o.settle()
	leveltest.Same(t, "unsaved", o.Unsaved(d), []string{"a.fio", "the shared tileset set.fiotiles"})
}

func TestATilesetThatChangedWhileUnusedIsReadAgain(t *testing.T) {
	for name, reuse := range map[string]func(*followed, document.Path){
		"redo": func(f *followed, _ document.Path) { f.doc.History.Redo() },
		"import": func(f *followed, file document.Path) {
			_, err := f.ImportTileset(f.doc, file.File(), true)
			f.must(err)
		},
	} {
		f := newFollowed(t)
		_, file := f.extract(f.doc, "set.fiotiles")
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
	o := newOffice(t)
	o.Close(o.saved("a.fio"))
	left := leveltest.WriteFile(t, o.folder, ".fio-ABCDEFGHIJKL.tmp", "half")
	o.must(os.Chtimes(left, time.Time{}, time.Now().AddDate(0, 0, -2)))
	_, err := o.open("a.fio")
	o.must(err)
	if _, err := os.Stat(left); err == nil {
		t.Errorf("%s is still there", left)
	}
}
