package ui

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/console"
)

const everything = `
editor.command{title = "Add Gems", key = "Ctrl+Alt+Y", params = {{name = "count", label = "How many", default = 1}}, run = function(args)
	for i = 1, args.count do level.add_entity{class = "pickup", name = "gem", x = 16 * i} end
	assert(args.count < 4, "too many")
	return "Gems added"
end}
editor.tool{title = "Sprinkle", on = "cells", run = print}
editor.check{title = "Gems", run = function() editor.problem{message = "gems: " .. #level.entities("pickup")} end}
editor.format{title = "Gem list", extension = ".json", run = function() editor.write(#level.entities("pickup")) end}
`

// openWithScript opens a level whose folder has an editor script, and returns the script's file.
func openWithScript(t *testing.T, source string) (*harness, string) {
	folder := t.TempDir()
	file, town := filepath.Join(folder, "scripts", "editor", "gems.lua"), filepath.Join(folder, "town.fio")
	level, err := starter.Templates()[0].New()
	err = errors.Join(err, levelfile.Save(level, town), os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(source), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	h := &harness{newTestShell(t), t}
	t.Cleanup(h.Work.Reloader.Start(func(map[document.Path]*audio.Clip) {}))
	h.Prefs.TextEditor = "go version" // any program that opens no window
	h.Window.Resize(fyne.NewSize(1600, 1000))
	h.drop([]string{town})
	h.settle()
	h.Panels.Show("problems")
	h.settle()
	return h, file
}

// rewriteScript saves a script as a text editor would, and waits until the window says something.
func (h *harness) rewriteScript(file, source, awaited string) {
	h.t.Helper()
	if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
		h.t.Fatal(err)
	}
	for timeout := time.After(time.Minute); !h.shows(awaited); h.settle() {
		select {
		case f := <-h.posted:
			f()
		case <-timeout:
			h.t.Fatalf("%q is not among %q", awaited, h.texts())
		}
	}
}

func TestAnEditorScriptAddsToTheWindowOnceItIsAllowed(t *testing.T) {
	h, file := openWithScript(t, everything)
	added := func() []bool {
		has := func(id string) bool { return h.Actions.Get(id) != nil }
		return []bool{has("command.script-add-gems"), has("tool.script-sprinkle"), has("export.script-gem-list"), h.shows("gems: ")}
	}
	leveltest.Same(t, "before it is allowed", slices.Contains(added(), true), false)
	h.click("Review…", "Allow")
	h.find("gems: 0")

	h.press("Ctrl+Alt+Y")
	h.find("How many")
	h.enter("2")
	h.find("gems: 2")
	leveltest.Same(t, "the step", []any{h.Doc().History.Len(), h.Doc().History.Name(0)}, []any{1, "Add Gems"})
	h.click("Scripts", "Add Gems…")
	h.find("How many")
	h.enter("5")
	h.find("scripts/editor/gems.lua:4: too many")
	leveltest.Same(t, "steps after a failure", h.Doc().History.Len(), 1)

	h.click("File", "Export", "Gem list…", "Export")
	exported, _ := os.ReadFile(filepath.Join(h.Doc().Folder().File(), "town.json"))
	leveltest.Same(t, "the export", string(exported), "2")

	h.click("Scripts", "Sprinkle")
	h.rewriteScript(file, everything+"-- from somebody else", "is off until you allow it again")
	leveltest.Same(t, "after a stranger's change", slices.Contains(added(), true), false)
	leveltest.Same(t, "the tool", h.Doc().Active().ID, h.Work.Tools.Default(document.TileLayer).ID)

	h.click("Review…", "Allow", "Scripts", "Edit an Editor Script", "gems.lua")
	h.rewriteScript(file, everything+"if", "the last good version stays in use")
	leveltest.Same(t, "after a slip", added()[:3], []bool{true, true, true})
	h.rewriteScript(file, `editor.command{title = "Other", run = print}`, "Reloaded scripts/editor/gems.lua")
	h.click("Scripts", "Other")
}

func TestTheConsoleEvaluatesLuaAndALongLineCanBeCancelled(t *testing.T) {
	h, _ := openWithScript(t, "")
	line := func(text string) {
		app.FindPanel[*console.Panel](h.Env).AskCommand()
		h.enter(text)
	}
	line(`gem = level.add_entity{class = "pickup", name = "gem"}`)
	line(`gem, 6 * 7`)
	h.find(`Entity "gem", 42`)

	field := h.Window.Canvas().Focused()
	for _, r := range `gem:delete() while true do end` {
		field.TypedRune(r)
	}
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	h.Work.Jobs.Current().Cancel()
	line(`gem.name`)
	leveltest.Same(t, "steps", h.Doc().History.Len(), 1)
	h.find("gem")
}
