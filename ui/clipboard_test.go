package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/internal/testkit/leveltest"
)

func TestCopyAndPasteGoThroughTheSystemClipboard(t *testing.T) {
	h, _ := openText(t, "a.map", `{ "classname" "worldspawn" }
{ "classname" "light" "targetname" "lamp" "origin" "0 0 0" }`)
	system := fyne.CurrentApp().Clipboard()
	h.selectNamed("lamp")
	h.run("edit.copy")
	if !strings.Contains(system.Content(), `"targetname" "lamp"`) {
		t.Fatalf("the clipboard holds %q", system.Content())
	}
	system.SetContent("a shopping list")
	h.run("edit.paste")
	if said := h.Work.Log.Status().Text; h.Doc().History.Len() != 0 || !strings.Contains(said, `"a shopping list"`) {
		t.Errorf("after %d steps it says %q", h.Doc().History.Len(), said)
	}
	system.SetContent(`{ "classname" "monster_dog" "targetname" "rex" "origin" "8 16 24" }`)
	h.run("edit.paste-in-place")
	leveltest.Same(t, "the pasted dog", h.entityNamed("rex").Pos[2], 24)
}
