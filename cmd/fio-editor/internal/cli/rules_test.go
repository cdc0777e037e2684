package cli

import (
	"os"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

// inGrotto moves into a folder with a level whose rules have a file of their own, and returns the level's text.
func inGrotto(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../../testdata/v2")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	return strings.ReplaceAll(leveltest.ReadFile(t, "grotto.fio"), "\r\n", "\n")
}

func TestRulesComputesLayersAfreshAndKeepsPins(t *testing.T) {
	whole := inGrotto(t)
	stale := strings.Replace(whole, `"1 0: . aa1`, `"1 0: aa7 aa7`, 1)
	if stale == whole {
		t.Fatal("the level was not changed")
	}
	leveltest.WriteFile(t, ".", "stale.fio", stale)
	leveltest.Same(t, "warnings", succeed(t, "rules stale.fio -o stale.fio").stderr, "")
	leveltest.Same(t, "level", leveltest.ReadFile(t, "stale.fio"), whole)
	contains(t, succeed(t, "rules grotto.fio -o grotto.tmx").stderr, "rules and pins are left out", "the opacity of single tiles")
}

func TestRulesGuardsItsInputsAndNeedsAnOutput(t *testing.T) {
	inGrotto(t)
	leveltest.Same(t, "exit without -o", run("rules grotto.fio").code, exitUsage)
	leveltest.WriteFile(t, ".", "linked.fio", strings.Replace(leveltest.ReadFile(t, "grotto.fio"), "grotto.fiorules", "out.fio", 1))
	before := leveltest.ReadFile(t, leveltest.WriteFile(t, ".", "out.fio", leveltest.ReadFile(t, "grotto.fiorules")))
	leveltest.Same(t, "exit", run("rules linked.fio -o out.fio").code, exitFault)
	leveltest.Same(t, "the input", leveltest.ReadFile(t, "out.fio"), before)
}

func TestWhatRulesLackIsNamedAndNothingIsLost(t *testing.T) {
	whole := inGrotto(t)
	rules := leveltest.ReadFile(t, "grotto.fiorules")
	for want, change := range map[string][2]string{
		`rule "Edge" of "Rock": tileset "materials" has no tile 90,0`: {`"1 *3"`, `"90 *3"`},
		`layer "Rock" has no value 8`:                                 {`". 2 ."`, `". 8 ."`},
		`the set has no group of values with the id 5`:                {`g1 .`, `g5 .`},
		`the level has no palette "dusk"`:                             {`"flipX"`, `"palette": "dusk", "flipX"`},
		`keeps the rules that it last had`:                            {`"groups"`, `groups`},
	} {
		leveltest.WriteFile(t, ".", "grotto.fiorules", strings.Replace(rules, change[0], change[1], 1))
		contains(t, succeed(t, "rules grotto.fio -o out.fio").stderr, want)
	}
	leveltest.WriteFile(t, ".", "grotto.fiorules", rules)
	lost := strings.ReplaceAll(whole, `"source": "0`, `"source": "f`)
	leveltest.WriteFile(t, ".", "lost.fio", lost)
	contains(t, succeed(t, "rules lost.fio -o lost.fio").stderr, `layer "Rock tiles": the value layer that it follows is missing`)
	leveltest.Same(t, "level", leveltest.ReadFile(t, "lost.fio"), lost)
}
