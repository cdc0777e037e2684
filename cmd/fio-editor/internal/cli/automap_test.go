package cli

import (
	"os"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestRulesAppliesTheAutomappingBesideALevelOrTheOneNamed(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../../internal/project/rulesfile/testdata")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	leveltest.WriteFile(t, dir, "only.txt", "walls.tmx")
	leveltest.WriteFile(t, dir, "loop.txt", "walls.tmx\nloop.txt")
	for _, c := range []struct {
		arguments   string
		code        int
		walls, moss bool
		says        string
	}{
		{"-o out.tmx", 0, true, true, ""},
		{"-o out.tmx --automap only.txt", 0, true, false, ""},
		{"-o out.tmx --automap loop.txt", 1, false, false, "loop.txt includes itself"},
		{"-o out.tmx --automap gone.txt", 1, false, false, "gone.txt: "},
		{"-o walls.tmx", 1, false, false, "walls.tmx"},
	} {
		r := run("rules cave.tmx " + c.arguments)
		written, _ := os.ReadFile("out.tmx") // it is missing after a fault
		walls, moss := strings.Contains(string(written), `name="walls"`), strings.Contains(string(written), `name="moss"`)
		if r.code != c.code || walls != c.walls || moss != c.moss || !strings.Contains(r.stderr, c.says) {
			t.Errorf("%s exits %d with %q, and writes %s", c.arguments, r.code, r.stderr, written)
		}
		_ = os.Remove("out.tmx")
	}
}
