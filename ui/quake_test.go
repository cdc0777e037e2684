package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestSavingAMapChangesOnlyWhatWasEdited(t *testing.T) {
	text := leveltest.ReadFile(t, filepath.Join("..", "io", "quake", "testdata", "radiant.map"))
	text = strings.Replace(text, "\"worldspawn\"\n", "\"worldspawn\"\n\"wind\" \"calm\" // today\n", 1)
	text = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	h, folder := openAmong(t, "a.map", map[string]string{"a.map": text})
	file := filepath.Join(folder, "a.map")
	for _, wind := range []string{"gale", "calm"} {
		err := h.Doc().Do("Edit", func(tx *undo.Tx) {
			edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) {
				s.Fields = s.Fields.With("wind", document.Value{Text: wind})
			})
		})
		if err != nil {
			t.Fatal(err)
		}
		h.run("file.save")
		h.settle()
		leveltest.Same(t, wind, leveltest.ReadFile(t, file), strings.Replace(text, "calm", wind, 1))
	}
}

func TestAMapNamesAnAddedWADOnlyIfAsked(t *testing.T) {
	const text = "{\n\"classname\" \"worldspawn\"\n\"wad\" \"team.wad\"\n}\n"
	const emptyWAD = "WAD3\x00\x00\x00\x00\x0c\x00\x00\x00"
	for answer, want := range map[string]string{"Leave the Map as It Is": "team.wad", "Name It": "mine.wad;team.wad"} {
		h, folder := openAmong(t, "a.map", map[string]string{"a.map": text, "team.wad": emptyWAD, "mine.wad": emptyWAD})
		h.Panels.Show("materials")
		h.settle()
		h.clickBeside("Used")
		h.click("Add a WAD File…")
		h.enter(filepath.Join(folder, "mine.wad"))
		h.click(answer)
		h.run("file.save")
		leveltest.Same(t, answer, leveltest.ReadFile(t, filepath.Join(folder, "a.map")), strings.Replace(text, "team.wad", want, 1))
	}
}

func TestAQuakeMapOpensLookingOutFromJustAheadOfItsStart(t *testing.T) {
	h, dir := openProject(t, "")
	text := strings.Replace(floorMap, "\"worldspawn\"\n", "\"worldspawn\"\n\"wad\" \"gone.wad\"\n", 1) +
		"{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 24\"\n\"angle\" \"90\"\n}\n"
	h.drop([]string{leveltest.WriteFile(t, dir, "start.map", text)})
	h.settle()
	// The start's box reaches 16 units each way.
	if eye := h.Views.Cameras().Eye(); eye[1] <= 16 || eye.Sub(document.Vec3{0, 0, 56}).Len() > 32 {
		t.Errorf("the eye is at %.0f", eye)
	}
}
