package keep

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
)

func TestTheCommittedOutpostIsCurrentAndNeedsItsKey(t *testing.T) {
	dir := document.PathOf(examples)
	level, err := composeOutpost(dir)
	if err != nil {
		t.Fatal(err)
	}
	var fresh strings.Builder
	if err := fio.Encode(&fresh, level, dir); err != nil ||
		fresh.String() != leveltest.ReadFile(t, filepath.Join(examples, "outpost.fio")) {
		t.Errorf("outpost.fio is not what the generator makes (%v); run: go run ./internal/dev/artgen", err)
	}

	run, err := replay.Read(filepath.Join(examples, "outpost"+replay.Extension))
	if err != nil {
		t.Fatal(err)
	}
	run.Steps = slices.Insert(run.Steps, 0, replay.Step{Command: "fire Key Kill"})
	game, err := play.New(level, run.Options.WithAssets(assets.New()))
	if err != nil {
		t.Fatal(err)
	}
	for playback := run.Play(game); playback.Step(); {
		if p := game.Player(0); p.Pos.Vec2().Len() < palisade-16 || p.Deaths > 0 {
			t.Fatalf("without the key, the player gets to %.0f with %d deaths", p.Pos, p.Deaths)
		}
	}
}
