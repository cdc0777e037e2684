package ui

import (
	"os"
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestAnExportSaysWhatIsLostBeforeItWrites(t *testing.T) {
	h, file := openExample(t, "keep.fio"), filepath.Join(t.TempDir(), "keep.tmx")
	for _, answer := range []string{"Cancel", "Export as .tmx"} {
		h.run("export.tmx")
		h.enter(file)
		if !h.shows("rushes") {
			t.Fatalf("the dialog says %q", h.texts())
		}
		h.click(answer)
		if _, err := os.Stat(file); (err == nil) != (answer != "Cancel") {
			t.Errorf("after %s: %v", answer, err)
		}
	}
}

func TestAnAcceptedLossIsNotAskedAboutAgain(t *testing.T) {
	h, file := openExample(t, "village.fio"), filepath.Join(t.TempDir(), "village.tmx")
	change := func(do func(*document.Entity)) {
		d := h.Doc()
		err := d.Do("Add", func(tx *undo.Tx) {
			e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: d.ParentForNew(tx)}}
			do(e)
			tx.Add(e)
		})
		leveltest.Same(t, "adding", err, nil)
		h.run("file.save")
	}
	h.run("file.save-as")
	h.enter(file)
	h.click("Save as .tmx")
	change(func(e *document.Entity) { e.Locked = true })
	h.find("• Entities come back unlocked: the entity")
	h.press("Return")
	change(func(e *document.Entity) { e.Locked = true })
	if h.Kit.HasPopUp() || h.Work.Modified(h.Doc()) || h.Doc().Source != file {
		t.Errorf("the second locked entity was not saved at once in %s: %q", h.Doc().Source, h.texts())
	}
}
