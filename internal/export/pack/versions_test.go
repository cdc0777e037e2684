package pack_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

// grotto has a rule layer, which has made see-through stacked tiles and an entity.
const grotto = "../../../testdata/v2/grotto.fio"

func TestWhatRulesMadeIsOrdinaryContentOfVersion1(t *testing.T) {
	game := export(t, build(t, document.PathOf(grotto)))
	level := must(game.Level(game.Levels[0].File))
	leveltest.Same(t, "versions", [2]int{game.Version, level.Version}, [2]int{1, 1})
	var chunks, faded, lights int
	for _, layer := range level.Layers {
		if layer.Kind == "tiles" {
			chunks += len(layer.Chunks)
		}
		for _, stacked := range layer.Stacked {
			faded += min(int(stacked.Fade), 1)
		}
	}
	for e := range level.Entities() {
		if e.Class == "light" && e.Fields["radius"].Float == 48 {
			lights++
		}
	}
	if chunks == 0 || faded == 0 || lights == 0 {
		t.Errorf("the rules' results are %d chunks, %d faded tiles and %d lights", chunks, faded, lights)
	}
}

func TestMaterialsOrColoursOfTerrainMakeALevelOfVersion2(t *testing.T) {
	for look, version := range map[string]int{
		``: 1, `, "materials": [{"slot": 0, "name": "Rock", "size": 4}]`: 2, `, "ramp": [{"at": 0, "level": "#58863c"}]`: 2,
	} {
		game := export(t, build(t, document.PathOf(leveltest.WriteFile(t, t.TempDir(), "a.fio",
			`{"format": "fio-level", "version": 2, "layers": [{"type": "terrainLayer", "generated": {"side": 16}`+look+`}]}`))))
		leveltest.Same(t, "the version with"+look, must(game.Level(game.Levels[0].File)).Version, version)
	}
}
