package pack_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/testkit/leveltest"
)

func TestAReplayWithScriptsGivesTheSameHashFromTheLevelAndFromItsBundle(t *testing.T) {
	run, file := must(replay.Read("../../../examples/orchard.fioreplay")), document.PathOf("../../../examples/orchard.fio")
	game := export(t, build(t, file))
	leveltest.Same(t, "hash", hashAfter(t, run, game.Source(game.First())), hashAfter(t, run, disk.LevelSource(file)))
}

func TestAScriptThatDoesNotLoadIsPackedWithAWarning(t *testing.T) {
	folder := t.TempDir()
	err := os.CopyFS(folder, os.DirFS("../../../examples"))
	if err := errors.Join(err, os.WriteFile(filepath.Join(folder, "scripts", "chest.lua"), []byte("\nx = = 1"), 0o666)); err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "warnings", build(t, document.PathOf(filepath.Join(folder, "orchard.fio"))).Warnings,
		[]string{"chest.lua:2: syntax error near '='; the game cannot run this script"})
}

func TestTheFrozenBundleWithScriptsStillPlays(t *testing.T) {
	game := must(unpack.Open("../../../testdata/v2/orchard.fiogame"))
	defer func() { _ = game.Close() }()
	hashAfter(t, must(replay.Read("../../../testdata/v2/orchard.fioreplay")), game.Source(game.First()))
}

func TestAnEntityNamesItsScriptAndHasTheFieldsThatItReads(t *testing.T) {
	game := export(t, build(t, document.PathOf("../../../examples/orchard.fio")))
	scripts := map[string]string{}
	for e := range must(game.Level(game.Levels[0].File)).Entities() {
		if e.Script != "" {
			scripts[e.Class] = e.Script
		}
		if e.Class == "walker" {
			leveltest.Same(t, "its class's damage", e.Fields["damage"].Int, 20)
			leveltest.Same(t, "its own path", len(e.Fields["path"].List), 2)
		}
	}
	leveltest.Same(t, "scripts", scripts, map[string]string{
		"boots": "assets/scripts/boots.lua", "chest": "assets/scripts/chest.lua",
		"villager": "assets/scripts/villager.lua", "walker": "assets/scripts/walker.lua",
	})
}
