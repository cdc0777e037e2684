package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/internal/content/editorsamples"
	"fio-editor/internal/content/samples"
)

// withScripts goes to a folder that has the examples and the sample scripts, and writes more files there.
func withScripts(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	if _, err := samples.List()[0].Unpack("."); err != nil {
		t.Fatal(err)
	}
	for _, sample := range editorsamples.List() {
		files[sample.Name+".lua"] = sample.Source
	}
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func textOf(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRunGeneratesChecksAndExportsWithTheSamples(t *testing.T) {
	withScripts(t, map[string]string{
		"bury.lua": `for _ = 1, 2 do level.add_entity{class = "pickup", name = "gem", x = 8, y = 8} end`,
		"new.lua":  editorsamples.Template("new"),
	})
	contains(t, succeed(t, "run cave.lua undercroft/hall.fio -o undercroft/a.fio -- seed=7").stdout, "Generated a cave of ")
	succeed(t, "run cave.lua undercroft/hall.fio -o undercroft/b.fio -- seed=7")
	succeed(t, "run cave.lua undercroft/hall.fio -o undercroft/c.fio -- seed=8")
	if a := textOf(t, "undercroft/a.fio"); a != textOf(t, "undercroft/b.fio") || a == textOf(t, "undercroft/c.fio") {
		t.Error("the cave does not follow its seed")
	}

	succeed(t, "run placement.lua undercroft/a.fio")
	succeed(t, "run bury.lua undercroft/a.fio --in-place")
	failed := run("run placement.lua undercroft/a.fio")
	contains(t, failed.stdout, "warning: gem lies exactly on another", "error: gem is inside a solid cell")
	if failed.code != exitFault {
		t.Errorf("a failed check exits with %d", failed.code)
	}

	succeed(t, "run simple-json.lua undercroft/a.fio -o a.json")
	var exported struct {
		Name     string
		Layers   []struct{ Rows [][]int }
		Entities []struct{ Name string }
	}
	if err := json.Unmarshal([]byte(textOf(t, "a.json")), &exported); err != nil {
		t.Fatal(err)
	}
	if exported.Name != "a" || exported.Layers[0].Rows[0][0] == 0 || exported.Entities[len(exported.Entities)-1].Name != "gem" {
		t.Errorf("got %.300v", exported)
	}
	contains(t, succeed(t, "run new.lua undercroft/a.fio").stdout, "Select some entities")
}

func TestRunWritesNothingUnlessEveryRunSucceeds(t *testing.T) {
	withScripts(t, map[string]string{
		"mark.lua": "\ufefflevel.set('mark', editor.args()[1])\r\nassert(level.name() ~= editor.args()[2], 'not here')",
		"show.lua": `print(level.name(), level.get("mark"))`,
	})
	const rooms = " undercroft/gate.fio undercroft/well.fio"
	failed := run("run mark.lua" + rooms + " --in-place -- x well")
	contains(t, failed.stderr, "mark.lua:2: not here (in undercroft/well.fio)")
	contains(t, succeed(t, "run mark.lua"+rooms+" -- x").stderr, "changes are not saved")
	contains(t, succeed(t, "run show.lua"+rooms).stdout, "gate\tnil\nwell\tnil\n")

	succeed(t, "run mark.lua undercroft.fioworld --in-place -- y")
	if shown := succeed(t, "run show.lua undercroft.fioworld").stdout; strings.Count(shown, "\ty\n") != 8 {
		t.Errorf("the rooms have\n%s", shown)
	}
	succeed(t, "run mark.lua -o fresh.fio -- z")
	contains(t, succeed(t, "run show.lua fresh.fio").stdout, "fresh\tz")

	for line, code := range map[string]int{
		"run": exitUsage, "run none.lua": exitFault, "run cave.lua undercroft/gate.fio -- size=3": exitUsage,
		"run mark.lua" + rooms + " -o one.fio": exitUsage, "run simple-json.lua undercroft/gate.fio -o simple-json.lua": exitFault,
	} {
		if r := run(line); r.code != code {
			t.Errorf("%s: exit %d, %s", line, r.code, r.stderr)
		}
	}
}

func TestCheckRunsAProjectsScriptsOnlyWhenAsked(t *testing.T) {
	withScripts(t, map[string]string{
		"undercroft/scripts/editor/broken.lua": "\nif",
		"undercroft/scripts/editor/rule.lua":   `editor.check{title = "A", run = function() editor.problem{message = "no " .. level.name()} end}`,
	})
	plain := run("check undercroft/gate.fio")
	contains(t, plain.stdout, "error: scripts/editor/broken.lua:2: ", "add --scripts")
	if strings.Contains(plain.stdout, "no gate") || plain.code != exitFault {
		t.Errorf("exit %d with\n%s", plain.code, plain.stdout)
	}
	contains(t, run("check undercroft/gate.fio --scripts").stdout, "warning: no gate")
}
