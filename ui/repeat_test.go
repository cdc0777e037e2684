package ui

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/testkit/leveltest"
)

func TestTheKeysRepeatAndMakeAnArrayWhoseCountFollowsTheTyping(t *testing.T) {
	h := openTemplate(t, 0)
	h.selectNew(document.Entity{Class: "pickup"})
	h.press("Ctrl+D")
	h.press("Ctrl+R")
	history := h.Doc().History
	leveltest.Same(t, "step", history.Name(history.Position()-1), "Repeat Duplicate")

	h.press("Ctrl+Alt+A")
	h.clickBeside("Count")
	h.Window.Canvas().Focused().TypedRune('5')
	leveltest.Same(t, "count", objecttool.ArrayOptions.Get(h.Doc().Controller).Count, 5)
	h.click("Make")
	leveltest.Same(t, "selected", len(h.Doc().Selection.IDs()), 5)
}
