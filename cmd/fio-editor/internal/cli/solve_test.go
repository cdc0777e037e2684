package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

// mapBox spells a brush of a Quake map.
func mapBox(x0, y0, z0, x1, y1, z1 int) string {
	return fmt.Sprintf(strings.ReplaceAll(`{
( %[1]d 0 0 ) ( %[1]d 1 0 ) ( %[1]d 0 1 );( %[4]d 0 0 ) ( %[4]d 0 1 ) ( %[4]d 1 0 );( 0 %[2]d 0 ) ( 0 %[2]d 1 ) ( 1 %[2]d 0 );`+
		`( 0 %[5]d 0 ) ( 1 %[5]d 0 ) ( 0 %[5]d 1 );( 0 0 %[3]d ) ( 1 0 %[3]d ) ( 0 1 %[3]d );( 0 0 %[6]d ) ( 0 1 %[6]d ) ( 1 0 %[6]d );}
`, ";", " clip 0 0 0 1 1\n"), x0, y0, z0, x1, y1, z1)
}

// inCell moves into a folder with cell.map: a closed room with a start, and an exit that stands at an x.
func inCell(t *testing.T, exitX string) {
	t.Chdir(t.TempDir())
	leveltest.WriteFile(t, ".", "cell.map", `{
"classname" "worldspawn"
`+mapBox(-32, -32, -16, 160, 32, 0)+mapBox(-48, -32, 0, -32, 32, 200)+mapBox(160, -32, 0, 176, 32, 200)+
		mapBox(-32, -48, 0, 160, -32, 200)+mapBox(-32, 32, 0, 160, 48, 200)+`}
{
"classname" "info_player_start"
"origin" "0 0 24"
}
{
"classname" "level_changer"
"targetname" "out"
"origin" "`+exitX+` 0 24"
}
`)
}

func TestSolveWritesARunThatPlayPasses(t *testing.T) {
	inCell(t, "140")
	contains(t, succeed(t, "solve cell.map -o run.fioreplay").stdout, "is in run.fioreplay")
	contains(t, succeed(t, "play cell.map --headless --replay run.fioreplay").stdout, "finished    true")
	contains(t, succeed(t, "check cell.map --reach").stdout, "0 errors")
}

func TestSolveAndCheckSayThatAnExitIsOutOfReach(t *testing.T) {
	inCell(t, "400")
	r := run("solve cell.map -o run.fioreplay --json")
	var told solution
	leveltest.Same(t, "the JSON", json.Unmarshal([]byte(r.stdout), &told), nil)
	leveltest.Same(t, "the outcome", []any{r.code, told.Solved, told.Ending}, []any{exitFault, false, "exhausted"})
	contains(t, r.stderr, "cell.map: no way was found: the search was exhausted", "got as far as")
	_, err := os.Stat("run.fioreplay")
	leveltest.Same(t, "no replay", os.IsNotExist(err), true)

	r = run("check cell.map --reach")
	leveltest.Same(t, "the exit code of check", r.code, exitFault)
	contains(t, r.stdout, `error: the exit "out" cannot be reached from the start (at 400, 0, 24)`)
}

func TestSolveSetsTheExitCode(t *testing.T) {
	inCell(t, "140")
	for flags, want := range map[string]struct {
		code int
		text string
	}{
		"":                                   {exitUsage, "-o must name a .fioreplay file"},
		"-o cell.map":                        {exitUsage, "-o must name a .fioreplay file"},
		"-o a.fioreplay --seconds 0":         {exitUsage, "more than 0"},
		"-o a.fioreplay --seconds 0.0000001": {exitFault, "ran out of time"},
		"-o a.fioreplay --goal nobody":       {exitFault, `cell.map: it has no entity "nobody"`},
	} {
		r := run("solve cell.map " + flags)
		leveltest.Same(t, flags, r.code, want.code)
		contains(t, r.stderr, want.text)
	}
}
