package ui

import (
	"path/filepath"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestAnExampleIsCopiedOnceAndOpened(t *testing.T) {
	h, dir := openExample(t, "hills.fio"), t.TempDir()
	h.click("File", "Open Example", "Cliffs…")
	h.enter(dir)
	leveltest.Same(t, "the level", h.Doc().Source, filepath.Join(dir, "fio-examples", "cliffs.fio"))
	h.click("File", "Open Example", "Village…")
	leveltest.Same(t, "the next, unasked", h.Doc().Source, filepath.Join(dir, "fio-examples", "village.fio"))
}

func TestTheWelcomePageOpensAnExample(t *testing.T) {
	h, dir := &harness{newTestShell(t), t}, t.TempDir()
	h.click("Cliffs")
	h.enter(dir)
	leveltest.Same(t, "the level", h.Doc().Source, filepath.Join(dir, "fio-examples", "cliffs.fio"))
}
