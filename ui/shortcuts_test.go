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
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/shortcuts"
	"fio-editor/ui/internal/views"
)

// press presses a key, with Ctrl or Alt or alone.
func (h *harness) press(key action.Key) {
	if shortcut := key.Shortcut(); shortcut != nil {
		h.Kit.TypedShortcut(shortcut)
	} else {
		h.keys.TypedKey(&fyne.KeyEvent{Name: fyne.KeyName(key)})
	}
	h.settle()
}

func (h *harness) findShortcut(words string) {
	h.run("help.rebind")
	test.Type(h.Window.Canvas().Focused(), words)
	h.settle()
}

func TestAChangedShortcutWorksShowsAndIsKept(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.json")
	settings, _ := prefs.Load(file)
	h := &harness{newTestShellWith(t, settings), t}
	h.start(t, starter.Templates()[0])
	h.findShortcut("flip stamp hor")
	h.click("X")
	h.press("LeftControl")
	h.press("Ctrl+Alt+U")
	h.click("Done")
	tool.PaintWith(h.Doc().Controller, edit.Single(document.TileCell(h.Doc().Level().Sheets()[0].Key, 0)))
	h.settle()
	leveltest.Same(t, "menu", h.Actions.Items("stamp.flip-x")[0].Detail, "Ctrl+Alt+U")
	leveltest.Same(t, "tooltip", h.Kit.Expand(h.Actions.Button("stamp.flip-x").Tip), "Flip Stamp Horizontally (Ctrl+Alt+U)")
	if hint := h.status.shown.hint; !strings.Contains(hint, "Ctrl+Alt+U, Y: flip") {
		t.Errorf("the hint is %q", hint)
	}
	before := h.Doc().Stamp.Pattern().Cells[0].Cell
	h.press("X")
	leveltest.Same(t, "after the old key", h.Doc().Stamp.Pattern().Cells[0].Cell, before)
	h.press("Ctrl+Alt+U")
	if h.Doc().Stamp.Pattern().Cells[0].Cell == before {
		t.Error("the new key does nothing")
	}
	h.run("help.shortcuts")
	test.Type(h.Window.Canvas().Focused(), "flip stamp")
	h.find("Ctrl+Alt+U")

	kept, err := prefs.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	next := newShell(test.NewTempApp(t), kept, builtinExtensions(), func(func()) {})
	leveltest.Same(t, "at the next start", next.Actions.Get("stamp.flip-x").Keys, action.Keys("Ctrl+Alt+U"))
}

func TestAKeyInUseIsSharedOrTakenOverAndCanBeReset(t *testing.T) {
	h := &harness{newTestShell(t), t}
	h.start(t, starter.Templates()[0])
	h.findShortcut("magic wand")
	h.click("W")
	h.press("P")
	h.find("• Tools: Rectangle")
	h.click("Share It")
	h.find("P clashes with Rectangle")
	h.click("Done")
	h.press("P")
	leveltest.Same(t, "tool", h.Doc().Active().ID, tiletool.Wand.ID)

	h.findShortcut("magic wand")
	h.click("P")
	h.press("P")
	h.click("Take It Over")
	leveltest.Same(t, "bindings", fmt.Sprint(h.Prefs.Shortcuts), "map[tool.rectangle:[] tool.wand:[P]]")
	leveltest.Same(t, "tooltip", h.Kit.Expand(h.Actions.Button("tool.rectangle").Tip), "Rectangle")
	h.click("P", "Reset")
	leveltest.Same(t, "after one reset", fmt.Sprint(h.Prefs.Shortcuts), "map[tool.rectangle:[]]")
	h.click("Reset All…", "Reset", "Done")
	h.press("P")
	leveltest.Same(t, "tool", h.Doc().Active().ID, tiletool.Rectangle.ID)
}

func TestKeysWrittenByHandAreReadOrNamed(t *testing.T) {
	s := newTestShell(t)
	s.Prefs.Shortcuts = map[string][]string{"file.save": {"shift + ctrl + f12", "Hyper+S", "Ctrl++"}, "of.another-version": {"A"}}
	shortcuts.Bind(s.Env)
	leveltest.Same(t, "keys", s.Actions.Get("file.save").Keys, action.Keys("Ctrl+Shift+F12", "Ctrl++"))
	leveltest.Same(t, "warning", s.Work.Log.Status().Text, `In the settings file, the shortcut of file.save, "Hyper+S", is not a key`)
	for _, a := range s.Actions.All() {
		for _, key := range a.Defaults() {
			if read, _ := action.ParseKey(string(key)); read != key {
				t.Errorf("the key %s of %s cannot be bound", key, a.ID)
			}
		}
	}
}

func TestHintsNameOnlyActionsThatExist(t *testing.T) {
	s, mentions := newTestShell(t), 0
	for _, pattern := range []string{"*.go", "internal/*/*.go", "../internal/tool/*.go"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, found := range regexp.MustCompile(`[ "(]\{([a-z]+\.[a-z-]+)\}`).FindAllSubmatch(source, -1) {
				mentions++
				if s.Actions.Get(string(found[1])) == nil {
					t.Errorf("%s names the action %s", file, found[1])
				}
			}
		}
	}
	if mentions == 0 {
		t.Error("no hint was found")
	}
}

func TestTheKeysOfFlyingAndOfGamesCanBeChanged(t *testing.T) {
	h := openExample(t, "cliffs.fio")
	for words, key := range map[string]action.Key{"Flying: Up": "E", "Player 1: Jump": "K"} {
		h.findShortcut(words)
		h.click(words)
		h.press(key)
		h.click("Done")
	}
	if !views.Flies(h.Prefs.Keys, fyne.KeyE) || views.Flies(h.Prefs.Keys, fyne.KeyQ) {
		t.Error("E does not fly in the place of Q")
	}
	h.run("play.toggle")
	if !h.shows("K: jump") {
		t.Errorf("the hint is among %q", h.texts())
	}
}

func TestTheToolsMenuShowsOneMeaningForAKey(t *testing.T) {
	for _, example := range []string{"village.fio", "keep.fio"} {
		h, titles := openExample(t, example), map[string]string{}
		for _, item := range h.Actions.Menu("Tools") {
			if other := titles[item.Detail]; other != "" && item.Detail != "" {
				t.Errorf("in %s, %s is both %s and %s", example, item.Detail, other, item.Title)
			}
			titles[item.Detail] = item.Title
		}
	}
}
