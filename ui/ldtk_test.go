package ui

import (
	"path/filepath"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func (h *harness) hasLayer(name string) bool {
	return slices.ContainsFunc(h.Doc().Level().Layers(), func(l *document.Layer) bool { return l.Name == name })
}

func (h *harness) addValueLayer(name string) {
	h.Work.Edit("Add", func(tx *undo.Tx) {
		edit.Change(tx, edit.AddLayer(tx, document.ValueLayer, document.ID{}), func(l *document.Layer) { l.Name = name })
	})
}

func TestALevelIsSavedAsAnLDtkProjectWhoseBackupOpensAsAWorld(t *testing.T) {
	h, dir := openCopyOf(t, "../testdata/v2", "vault.fio")
	t.Cleanup(h.Work.Recovery.Start(t.TempDir()))
	h.run("file.save-as")
	h.enter(filepath.Join(dir, "game.ldtk"))
	h.click("Save as .ldtk")
	leveltest.Same(t, "tab", h.Doc().TabName(), "game.ldtk")

	h.addValueLayer("Saved")
	h.run("file.save")
	h.addValueLayer("Unsaved")
	h.run("export.ldtk")
	h.enter(filepath.Join(dir, "copy.ldtk"))
	backups := h.Files.BackupItems()
	h.Files.Open(filepath.Join(dir, "copy.ldtk"))
	h.settle()
	leveltest.Same(t, "the export's layers", []bool{h.hasLayer("Saved"), h.hasLayer("Unsaved")}, []bool{true, true})

	backups[0].Run()
	h.settle()
	h.enter(filepath.Join(dir, "old.ldtk"))
	leveltest.Same(t, "tab", h.Doc().TabName(), "old.ldtk")
	leveltest.Same(t, "the backup is a world, and has the layer", []bool{h.Doc().World != nil, h.hasLayer("Saved")}, []bool{true, false})
	hidden, _ := filepath.Glob(filepath.Join(dir, ".*"))
	leveltest.Same(t, "files left behind", hidden, nil)
}
