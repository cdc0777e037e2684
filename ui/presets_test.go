package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func openPresets(t *testing.T) (h *harness, dir string) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../testdata/v2/presets")); err != nil {
		t.Fatal(err)
	}
	return &harness{newTestShell(t), t}, dir
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

func TestAPresetIsAddedInTheWindowAndRunsByAKey(t *testing.T) {
	h, dir := openPresets(t)
	if err := os.Remove(filepath.Join(dir, "project.fioproj")); err != nil {
		t.Fatal(err)
	}
	h.Files.Open(filepath.Join(dir, "levels", "yard.fio"))
	h.settle()
	h.press("F12")
	h.click("Add", "CSV for each layer", "OK")
	h.find("All levels → export/csv")
	h.click("Save and Build")
	h.settle()
	leveltest.Same(t, "the status", h.Work.Log.Status().Text, "Exports: 2 files written, 0 up to date")
	if saved := leveltest.ReadFile(t, filepath.Join(dir, "levels", "project.fioproj")); !strings.Contains(saved, `"folder": "export/csv"`) {
		t.Errorf("the project is %s", saved)
	}
	h.press("F12")
	h.settle()
	leveltest.Same(t, "the status", h.Work.Log.Status().Text, "Exports: 0 files written, 2 up to date")
}

func TestSavingRunsThePresetsThatAskForItOnThatLevel(t *testing.T) {
	h, dir := openPresets(t)
	h.Files.Open(filepath.Join(dir, "levels", "yard.fio"))
	h.settle()
	h.run("file.save")
	h.settle()
	for file, want := range map[string]bool{"tiled/levels/yard.tmj": true, "tiled/levels/cave.tmj": false, "meshes": false} {
		leveltest.Same(t, file, exists(filepath.Join(dir, "export", file)), want)
	}
}

func TestAFolderOutsideTheProjectIsAskedAboutOnce(t *testing.T) {
	h, dir := openPresets(t)
	outside := filepath.ToSlash(t.TempDir())
	leveltest.WriteFile(t, dir, "project.fioproj",
		`{"format": "fio-project", "version": 1, "exports": [{"name": "Far", "format": "csv", "onSave": true, "folder": "`+outside+`"}]}`)
	h.Files.Open(filepath.Join(dir, "levels", "yard.fio"))
	h.settle()
	h.run("file.save")
	h.settle()
	h.find("Export outside the project?")
	leveltest.Same(t, "written before the answer", exists(filepath.Join(outside, "levels")), false)
	h.click("Allow")
	h.settle()
	h.press("F12")
	h.settle()
	leveltest.Same(t, "written", exists(filepath.Join(outside, "levels", "cave.csv")), true)
}

func TestBuildingAnEditedLevelCountsWhatRunsOnSaveAsWritten(t *testing.T) {
	h, dir := openPresets(t)
	leveltest.WriteFile(t, dir, "project.fioproj",
		`{"format": "fio-project", "version": 1, "exports": [{"name": "Tiled", "format": "tmj", "onSave": true, "folder": "export"}]}`)
	h.Files.Open(filepath.Join(dir, "levels", "yard.fio"))
	h.settle()
	h.addValueLayer("Walls")
	h.press("F12")
	h.settle()
	leveltest.Same(t, "the status", h.Work.Log.Status().Text, "Exports: 2 files written, 0 up to date")

	h.addValueLayer("Water")
	h.run("file.save")
	h.settle()
	leveltest.Same(t, "the status after a save", h.Work.Log.Status().Text, "Exports: 1 file written, 0 up to date")
}

func TestATildeInAPresetsFolderIsTheHomeFolder(t *testing.T) {
	h, dir := openPresets(t)
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	leveltest.WriteFile(t, dir, "project.fioproj", `{"format": "fio-project", "version": 1}`)
	h.Files.Open(filepath.Join(dir, "levels", "yard.fio"))
	h.settle()
	h.press("F12")
	h.click("Add", "CSV for each layer")
	h.typeInto("Folder", "~/game")
	h.click("OK", "Save and Build")
	h.settle()
	leveltest.Same(t, "written", exists(filepath.Join(home, "game", "levels", "yard.csv")), true)
}
