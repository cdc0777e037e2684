package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/edit"
	"fio-editor/internal/leveltest"
	"fio-editor/undo"
)

func TestSavingAMapChangesOnlyWhatWasEdited(t *testing.T) {
	text := leveltest.ReadFile(t, filepath.Join("..", "io", "quake", "testdata", "radiant.map"))
	text = "\ufeff" + strings.ReplaceAll(strings.Replace(text, "\"worldspawn\"\n", "\"worldspawn\"\n\"wind\" \"calm\" // today\n", 1), "\n", "\r\n")
	file := leveltest.WriteFile(t, t.TempDir(), "a.map", text)
	h := &hand{newStage(t), t}
	h.window.Resize(fyne.NewSize(1600, 1000))
	h.drop([]string{file})
	h.settle()
	for _, wind := range []string{"gale", "calm"} {
		err := h.doc().Do("Edit", func(tx *undo.Tx) {
			edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) { s.Fields = s.Fields.With("wind", document.Value{Text: wind}) })
		})
		if err != nil {
			t.Fatal(err)
		}
		h.run("file.save")
		h.settle()
		leveltest.Same(t, wind, leveltest.ReadFile(t, file), strings.Replace(text, "calm", wind, 1))
	}
}
