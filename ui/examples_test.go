package ui

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/internal/content/samples"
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
	h.Window.Resize(fyne.NewSize(1280, 720))
	for _, sample := range samples.List() {
		leveltest.Same(t, "the row of "+sample.Title, h.find(sample.Title).Y, h.find("Cliffs").Y)
	}
	h.click("Cliffs")
	h.enter(dir)
	leveltest.Same(t, "the level", h.Doc().Source, filepath.Join(dir, "fio-examples", "cliffs.fio"))
}
