package ui

import (
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestRecoveryAsksOnceAndKeepsWhatIsNotTicked(t *testing.T) {
	store := t.TempDir()
	for _, example := range []string{"village.fio", "cliffs.fio"} {
		h := openExample(t, example)
		crash := h.Work.Recovery.Start(store)
		h.run("layer.duplicate")
		crash()
	}
	h := &harness{newTestShell(t), t}
	t.Cleanup(h.Work.Recovery.Start(store))
	h.run("file.recover")
	h.find("Recover unsaved work?")
	h.click("village.fio", "Recover")
	leveltest.Same(t, "open levels and questions", []any{len(h.Work.Docs()), h.Doc().Name(), h.Kit.HasPopUp()}, []any{1, "cliffs.fio", false})

	h.run("file.recover")
	h.find("Recover village.fio?")
	h.click("Discard…", "Discard")
	h.run("file.recover")
	if !h.shows("no unsaved work") {
		t.Errorf("after discarding, the window has %q", h.texts())
	}
}
