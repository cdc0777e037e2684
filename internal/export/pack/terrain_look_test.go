package pack_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

// meadow is generated terrain with a colour ramp, a painted material and one with a rule.
const meadow = "../../../testdata/v2/meadow.fio"

func TestABundleHasTheMaterialsAndTheColoursOfTerrain(t *testing.T) {
	game := export(t, build(t, document.PathOf(meadow)))
	land := must(game.Level(game.Levels[0].File)).Layers[0].Terrain
	path, rock := land.Materials[0], land.Materials[1]
	leveltest.Same(t, "the path", path, bundle.TerrainMaterial{
		Slot: land.Edits.Chunks[0].Paint[0].Slot, Name: "Path", Image: path.Image, Size: 96, Tint: bundle.Color{255, 224, 192, 255},
	})
	leveltest.Same(t, "its picture", string(must(game.ReadFile(path.Image))[1:4]), "PNG")
	leveltest.Same(t, "the rock's rule", *rock.Rule, bundle.TerrainRule{
		Heights: bundle.Vec2{64, 1600}, Slopes: bundle.Vec2{34, 90}, HeightBlend: 32, SlopeBlend: 8,
	})
	leveltest.Same(t, "the ramp's last stop", land.Ramp[1].Z, 160)

	native := must(game.Load(game.First())).Level.Layers()[0].Look
	leveltest.Same(t, "the picture that the player reads", string(must(game.Read(native.Materials[1].Image))[1:4]), "PNG")
}
