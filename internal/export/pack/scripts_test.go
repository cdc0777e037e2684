package pack_test

import (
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

func TestTheFrozenBundleWithScriptsStillPlays(t *testing.T) {
	game := must(unpack.Open("../../../testdata/v2/orchard.fiogame"))
	defer func() { _ = game.Close() }()
	hashAfter(t, must(replay.Read("../../../testdata/v2/orchard.fioreplay")), game.Source(game.First()))
}
