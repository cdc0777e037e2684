package ui

import (
	"image"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// openMergedTileset opens a level whose shared tileset two branches gave other images, and returns that file.
func openMergedTileset(t *testing.T) (*harness, string) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	branch := func(name string) string {
		file := filepath.Join(folder, name+".fiotiles")
		must(levelfile.SaveTileset("cave", &document.Tileset{
			Image: document.PathOf(folder).Resolve(name + ".png"), TileSize: image.Pt(8, 8),
		}, file))
		return file
	}
	file := branch("ours")
	_, err := merge.Files(branch("base"), file, branch("theirs"))
	must(err)
	tx := undo.New(document.NewLevel(document.NewSettings(document.NewID()))).Begin("Link")
	edit.LinkSheet(tx, "cave", document.PathOf(file))
	must(tx.Commit())
	must(levelfile.Save(tx.Level(), filepath.Join(folder, "a.fio")))
	h := &harness{newTestShell(t), t}
	h.Window.Resize(fyne.NewSize(1600, 1000))
	h.drop([]string{filepath.Join(folder, "a.fio")})
	h.settle()
	return h, file
}

func TestAConflictInATilesetFileIsSettledInProblemsAndSavedWithTheLevel(t *testing.T) {
	for button, want := range map[string]string{"Take theirs": "theirs.png", "Keep ours": "ours.png"} {
		h, file := openMergedTileset(t)
		h.click(button)
		h.run("file.save")
		_, set, _, err := levelfile.OpenTileset(file)
		if err != nil || set.Image != document.PathOf(file).Dir().Resolve(want) || len(set.Extra) > 0 {
			t.Errorf("%s left %+v, %v", button, set, err)
		}
	}
}

func TestSavingAsksBeforeItWritesOverASharedFileThatHasChanged(t *testing.T) {
	h, file := openMergedTileset(t)
	h.click("Keep ours")
	theirs := leveltest.ReadFile(t, file) + "\n"
	leveltest.WriteFile(t, filepath.Dir(file), filepath.Base(file), theirs)
	h.run("file.save")
	h.click("Cancel")
	leveltest.Same(t, "after Cancel", leveltest.ReadFile(t, file), theirs)
	h.run("file.save")
	h.click("Save Over It")
	leveltest.Same(t, "unsaved", h.Work.Unsaved(h.Doc()), nil)
}

func TestProjectSettingsAskBeforeTheyWriteOverAChangedFile(t *testing.T) {
	h, tileset := openMergedTileset(t)
	h.run("file.project")
	file := leveltest.WriteFile(t, filepath.Dir(tileset), "project.fioproj", "theirs")
	h.click("Save")
	leveltest.Same(t, "before the answer", leveltest.ReadFile(t, file), "theirs")
	h.click("Save Over It")
	if _, err := levelfile.FindProject(file); err != nil {
		t.Error(err)
	}
}
