package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/editing/tool/toolset"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/prefs"
)

// hit presses a key, with Ctrl or Alt or alone.
func (h *hand) hit(key action.Key) {
	if shortcut := key.Shortcut(); shortcut != nil {
		h.kit.TypedShortcut(shortcut)
	} else {
		h.keys.TypedKey(&fyne.KeyEvent{Name: fyne.KeyName(key)})
	}
	h.settle()
}

func (h *hand) findShortcut(words string) {
	h.run("help.rebind")
	test.Type(h.window.Canvas().Focused(), words)
	h.settle()
}

func TestAChangedShortcutWorksShowsAndIsKept(t *testing.T) {
	h, file := &hand{newStage(t), t}, filepath.Join(t.TempDir(), "settings.json")
	h.prefs, _ = prefs.Load(file)
	h.start(t, starter.Templates()[0])
	h.findShortcut("flip stamp hor")
	h.click("X")
	h.hit("LeftControl")
	h.hit("Ctrl+Alt+U")
	h.click("Done")
	tool.PaintWith(h.doc().Controller, edit.Single(document.TileCell(h.doc().Level().Sheets()[0].Key, 0)))
	h.settle()
	leveltest.Same(t, "menu", h.actions.Items("stamp.flip-x")[0].Detail, "Ctrl+Alt+U")
	leveltest.Same(t, "tooltip", h.kit.Expand(h.actions.Button("stamp.flip-x").Tip), "Flip Stamp Horizontally (Ctrl+Alt+U)")
	if hint := h.status.shown.hint; !strings.Contains(hint, "Ctrl+Alt+U, Y: flip") {
		t.Errorf("the hint is %q", hint)
	}
	before := h.doc().Stamp.Pattern().Cells[0].Cell
	h.hit("X")
	leveltest.Same(t, "after the old key", h.doc().Stamp.Pattern().Cells[0].Cell, before)
	h.hit("Ctrl+Alt+U")
	if h.doc().Stamp.Pattern().Cells[0].Cell == before {
		t.Error("the new key does nothing")
	}
	h.run("help.shortcuts")
	test.Type(h.window.Canvas().Focused(), "flip stamp")
	h.find("Ctrl+Alt+U")

	kept, err := prefs.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	next := newShell(test.NewTempApp(t), kept, toolset.Builtin(), func(func()) {})
	leveltest.Same(t, "at the next start", next.actions.Get("stamp.flip-x").Keys, keys("Ctrl+Alt+U"))
}

func TestAKeyInUseIsSharedOrTakenOverAndCanBeReset(t *testing.T) {
	h := &hand{newStage(t), t}
	h.start(t, starter.Templates()[0])
	h.findShortcut("magic wand")
	h.click("W")
	h.hit("P")
	h.find("• Tools: Rectangle")
	h.click("Share It")
	h.find("P clashes with Rectangle")
	h.click("Done")
	h.hit("P")
	leveltest.Same(t, "tool", h.doc().Active().ID, tiletool.Wand.ID)

	h.findShortcut("magic wand")
	h.click("P")
	h.hit("P")
	h.click("Take It Over")
	leveltest.Same(t, "bindings", fmt.Sprint(h.prefs.Shortcuts), "map[tool.rectangle:[] tool.wand:[P]]")
	leveltest.Same(t, "tooltip", h.kit.Expand(h.actions.Button("tool.rectangle").Tip), "Rectangle")
	h.click("P", "Reset")
	leveltest.Same(t, "after one reset", fmt.Sprint(h.prefs.Shortcuts), "map[tool.rectangle:[]]")
	h.click("Reset All…", "Reset", "Done")
	h.hit("P")
	leveltest.Same(t, "tool", h.doc().Active().ID, tiletool.Rectangle.ID)
}

func TestKeysWrittenByHandAreReadOrNamed(t *testing.T) {
	s := newStage(t)
	s.prefs.Shortcuts = map[string][]string{"file.save": {"shift + ctrl + f12", "Hyper+S", "Ctrl++"}, "of.another-version": {"A"}}
	s.bindKeys()
	leveltest.Same(t, "keys", s.actions.Get("file.save").Keys, keys("Ctrl+Shift+F12", "Ctrl++"))
	leveltest.Same(t, "warning", s.work.Log.Status().Text, `In the settings file, the shortcut of file.save, "Hyper+S", is not a key`)
	for _, a := range s.actions.All() {
		for _, key := range a.Defaults() {
			if read, _ := action.ParseKey(string(key)); read != key {
				t.Errorf("the key %s of %s cannot be bound", key, a.ID)
			}
		}
	}
}

func TestHintsNameOnlyActionsThatExist(t *testing.T) {
	s, mentions := newStage(t), 0
	for _, pattern := range []string{"*.go", "internal/*/*.go", "../internal/tool/*.go"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, found := range regexp.MustCompile(`[ "(]\{([a-z]+\.[a-z-]+)\}`).FindAllSubmatch(source, -1) {
				mentions++
				if s.actions.Get(string(found[1])) == nil {
					t.Errorf("%s names the action %s", file, found[1])
				}
			}
		}
	}
	if mentions == 0 {
		t.Error("no hint was found")
	}
}
