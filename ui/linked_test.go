package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/canvas"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/themes"
	"fio-editor/undo"
)

func TestALinkedLayerIsMarkedAndTheInspectorUnlinksIt(t *testing.T) {
	h := openExample(t, "village.fio")
	marks := func() (n int) {
		for _, o := range h.visible() {
			if m, ok := o.CanvasObject.(*canvas.Image); ok &&
				m.Resource != nil && strings.HasSuffix(m.Resource.Name(), "fio-"+string(themes.IconLink)+".svg") {
				n++
			}
		}
		return n
	}
	before := marks()
	h.Work.Edit("Link", func(tx *undo.Tx) {
		edit.Change(tx, h.Doc().Layer().ID, func(l *document.Layer) {
			l.MapImage = document.PathOf(filepath.Join(t.TempDir(), "maze.png"))
		})
	})
	h.settle()
	leveltest.Same(t, "marks while linked", marks(), before+1)
	h.find("maze.png")
	h.click("Unlink")
	leveltest.Same(t, "the link", h.Doc().Layer().MapImage, "")
	leveltest.Same(t, "marks once unlinked", marks(), before)
}
