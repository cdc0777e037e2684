package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
	"fio-editor/ui/internal/exports"
	"fio-editor/undo"
)

func TestAGameIsExportedAsItIsInItsTab(t *testing.T) {
	h, file := openExample(t, "hills.fio"), filepath.Join(t.TempDir(), "dales")
	h.Work.Log.Report(h.Doc().Do("Rename", func(tx *undo.Tx) {
		edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) { s.Name = "Dales" })
	}))
	h.click("File", "Export", "Game bundle…")
	h.enter(file)
	game, err := bundle.Open(file+bundle.Extension, bundle.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = game.Close() }()
	leveltest.Same(t, "the unsaved name", game.Name, "Dales")
}

func TestAnExportListsWhatIsMissingAndWritesNothing(t *testing.T) {
	h, dir := openExample(t, "hills.fio"), t.TempDir()
	var layers []string
	for i := range 10 {
		layers = append(layers, fmt.Sprintf(`{"type": "imageLayer", "name": "L%d", "image": "%[1]d.png"}`, i))
	}
	h.drop([]string{
		leveltest.WriteFile(t, dir, "bare.fio", `{"format": "fio-level", "version": 1, "layers": [`+strings.Join(layers, ",")+`]}`),
	})
	h.settle()
	exports.AskPlayable(h.Env, os.Args[0])
	h.click("Export")
	h.find("10 assets are missing or cannot be read:")
	h.find("and 2 more, which the console lists.")
	entries, _ := os.ReadDir(dir)
	leveltest.Same(t, "files in the folder", len(entries), 1)
}

func TestAPlayableFolderSaysWhenThereIsNoPlayer(t *testing.T) {
	h := openExample(t, "hills.fio")
	h.click("File", "Export", "Playable folder…")
	h.find("Cannot export a playable folder")
}

func TestAPlayableFolderNamesTheProgramToStart(t *testing.T) {
	h, dir := openExample(t, "hills.fio"), t.TempDir()
	exports.AskPlayable(h.Env, leveltest.WriteFile(t, t.TempDir(), "fio-player", "a program"))
	h.enter(dir)
	program := pack.PlayableIn(filepath.Join(dir, "hills-"+runtime.GOOS), "hills").Program
	leveltest.Same(t, "the program", leveltest.ReadFile(t, program), "a program")
	said := h.Work.Log.Status().Text
	if !strings.Contains(said, "start "+filepath.Base(program)+" in "+filepath.Dir(program)) {
		t.Errorf("it says %q", said)
	}
}
