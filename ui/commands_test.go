package ui

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/messages"
)

// openProject opens an empty level in a project with commands, and returns its folder.
func openProject(t *testing.T, commands string) (*harness, string) {
	for _, program := range []string{"cp", "echo", "sleep"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	h, dir := &harness{newTestShell(t), t}, t.TempDir()
	leveltest.WriteFile(t, dir, "project.fioproj", `{"format": "fio-project", "version": 1, "commands": [`+commands+`]}`)
	h.Window.Resize(fyne.NewSize(1600, 1000))
	h.drop([]string{leveltest.WriteFile(t, dir, "a b; c.map", "{\n\"classname\" \"worldspawn\"\n\"wad\" \"gfx/base.wad\"\n}\n")})
	h.settle()
	h.click("Not Now") // the WAD is missing
	t.Cleanup(h.RunExitHooks)
	return h, dir
}

func (h *harness) commandRuns() bool { return h.Actions.Get("command.stop").Available() }

// logged waits for a line of the console.
func (h *harness) logged(text string) {
	h.t.Helper()
	for !slices.ContainsFunc(h.Work.Log.Lines(), func(m messages.Message) bool { return strings.Contains(m.Text, text) }) {
		if !h.commandRuns() {
			h.t.Fatalf("%q is not in %v", text, h.Work.Log.Lines())
		}
		(<-h.posted)()
		h.settle()
	}
}

func TestCommandsAreConfirmedBeforeTheyRunAndWhenTheyChange(t *testing.T) {
	h, dir := openProject(t,
		`{"name": "Copy", "steps": [["cp", "${export.map}", "copy.map"], ["cp", "${export.glb}", "."], ["echo", "copied", "${name}"]]}`)
	project := leveltest.ReadFile(t, filepath.Join(dir, "project.fioproj"))
	h.run("command.again")
	h.find("> cp ${export.map} copy.map")
	h.Kit.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	h.click("Cancel")
	if _, err := os.Stat(filepath.Join(dir, "build")); err == nil || h.commandRuns() {
		t.Fatal("it ran without being allowed")
	}
	h.run("command.again")
	h.click("Allow, and Run Copy")
	h.logged("Copy finished")
	h.find("copied a b; c")
	if copied := leveltest.ReadFile(t, filepath.Join(dir, "copy.map")); !strings.Contains(copied, `"wad" "../gfx/base.wad"`) {
		t.Errorf("a compiler would not find the WAD of %s", copied)
	}
	leveltest.Same(t, "model", leveltest.ReadFile(t, filepath.Join(dir, "a b; c.glb"))[:4], "glTF")
	leveltest.Same(t, "project", leveltest.ReadFile(t, filepath.Join(dir, "project.fioproj")), project)

	h.Work.Log.Clear()
	h.run("command.again")
	h.logged("Copy finished")

	h.run("command.edit")
	h.click("Copy")
	h.fill("Working folder", "${biuld}")
	h.find("There is no variable ${biuld}")
	h.fill("Working folder", "${build}")
	h.click("Save")
	saved, err := levelfile.FindProject(h.Doc().Source)
	if err != nil || saved.Commands[0].Folder != "${build}" || len(saved.Commands[0].Steps) != 3 {
		t.Fatalf("saved as %v, %v", saved, err)
	}
	h.Doc().Project.Commands[0].Folder = "elsewhere" // as a pull would
	h.run("command.again")
	h.find("This project's commands have changed")
}

func TestACommandSeesTheSavedLevelAndCanBeStopped(t *testing.T) {
	h, dir := openProject(t, `{"name": "Wait", "steps": [["cp", "${level}", "seen.map"], ["sleep", "20"], ["echo", "late"]]}`)
	h.run("layer.duplicate")
	h.run("command.run")
	h.enter("Wait")
	h.click("Allow, and Run Wait")
	h.logged("> sleep 20")
	if seen := leveltest.ReadFile(t, filepath.Join(dir, "seen.map")); !strings.Contains(seen, "_tb_layer") {
		t.Errorf("the new layer is not in %s", seen)
	}
	h.find("Stop")
	h.run("command.stop")
	h.logged("Wait was stopped")
	leveltest.Same(t, "last line", h.Work.Log.Lines()[len(h.Work.Log.Lines())-2].Text, "> sleep 20")
}

func TestACommandGetsTheGameBundle(t *testing.T) {
	h, dir := openProject(t, `{"name": "Game", "steps": [["cp", "${export.fiogame}", "got.fiogame"]]}`)
	h.drop([]string{leveltest.WriteFile(t, dir, "bare.map", "{\n\"classname\" \"worldspawn\"\n}\n")})
	h.settle()
	h.run("command.again")
	h.click("Allow, and Run Game")
	h.logged("Game finished")
	leveltest.Same(t, "bundle", leveltest.ReadFile(t, filepath.Join(dir, "got.fiogame"))[:2], "PK")
}

func TestACommandThatWasJustTypedNeedsNoApproval(t *testing.T) {
	h, _ := openProject(t, `{"name": "Hello", "steps": [["echo", "hello"]]}, {"name": "Other", "steps": [["echo", "other"]]}`)
	retype := func(name string) {
		h.run("command.edit")
		h.click(name)
		h.click("OK")
	}
	retype("Hello")
	h.click("Save")
	h.run("command.again")
	h.click("Cancel") // the other one is still somebody else's
	retype("Hello")
	h.click("Other")
	h.click("OK")
	h.click("Save")
	h.run("command.again")
	h.logged("Hello finished")
}
