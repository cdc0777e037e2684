package keep

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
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

func TestTheOutpostsRunTreadsTheRoadTheYardAndTheCellar(t *testing.T) {
	level, err := composeOutpost(document.PathOf(examples))
	if err != nil {
		t.Fatal(err)
	}
	run, err := replay.Read(filepath.Join(examples, "outpost"+replay.Extension))
	if err != nil {
		t.Fatal(err)
	}
	game, err := play.New(level, run.Options.WithAssets(assets.New()))
	if err != nil {
		t.Fatal(err)
	}
	land := level.Layers()[0]
	pyramid, err := terrain.Open(land.Land.Site, terrain.Sources{Read: assets.ReadFile})
	if err != nil {
		t.Fatal(err)
	}
	ground := edits.SurfaceOf(level, land, terrain.NewHeightfield(pyramid))
	yard, _ := ground.Under(ruinAt.Mul(metre).Vec3(0))
	trodden := map[string]bool{}
	for playback := run.Play(game); playback.Step(); {
		feet := game.Player(0).Pos
		under, solid := ground.Under(feet)
		switch at := ground.Place(feet); {
		case solid && feet[2] < under[2]-100:
			trodden["cellar"] = true
		case ground.Offset(at) == 0 || game.Tick() < 10:
		case math.Abs(feet[2]-under[2]) > 0.25:
			t.Fatalf("the player is at %.2f, and the ground at %.2f", feet, under[2])
		case at.Sub(ruinAt).Len() < yardHalf:
			leveltest.Same(t, "the yard's height", math.Round(feet[2]), math.Round(yard[2]))
			trodden["yard"] = true
		default:
			trodden["road"] = true
		}
	}
	leveltest.Same(t, "places", len(trodden), 3)
}
