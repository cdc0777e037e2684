package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
)

func TestANewGameScriptIsGivenToTheSelectionAndReportsItsFaults(t *testing.T) {
	h, dir := &harness{newTestShell(t), t}, t.TempDir()
	h.Prefs.TextEditor = "go version" // any program that opens no window
	h.drop([]string{leveltest.WriteFile(t, dir, "a.fio", `{"format": "fio-level", "version": 1, "layers": [{"type": "objectLayer",
		"children": [{"type": "entity", "class": "player_start"}, {"type": "entity", "class": "pickup", "pos": [200, 0, 0]}]}]}`)})
	h.settle()
	d := h.Doc()
	coin := d.Level().Children(d.Level().Layers()[0].ID)[1]
	d.Selection.Set(coin)
	h.run("level.new-script")
	h.enter("spring")
	h.click("Done")
	class := d.Level().Class(d.Level().Entity(coin).Class)
	file := filepath.Join(dir, "scripts", "spring.lua")
	leveltest.Same(t, "the class", []string{class.Name, class.BehavesAs, class.Script.File()}, []string{"spring", "pickup", file})

	wantProblem := func(text string) {
		t.Helper()
		if !slices.ContainsFunc(d.Problems(), func(p check.Problem) bool {
			return p.Rule == check.GameScript && strings.HasPrefix(p.Message, text)
		}) {
			t.Errorf("no problem starts with %q: %v", text, d.Problems())
		}
	}
	leveltest.Same(t, "error", os.WriteFile(file, []byte("\nfunction on_start(self"), 0o666), nil)
	d.CheckFiles()
	wantProblem("spring.lua:2: syntax error")
	leveltest.Same(t, "error", os.WriteFile(file, []byte("function on_start(self)\nself.lives = 3\nerror('oh')\nend"), 0o666), nil)
	h.run("play.toggle")
	h.settle()
	wantProblem("spring.lua:3: oh")
	lives, _ := d.Live(coin).Get("self.lives")
	leveltest.Same(t, "its live state", lives.Text, "3")
}
