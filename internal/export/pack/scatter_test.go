package pack_test

import (
	"io/fs"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

const grove = "../../../testdata/v2/grove.fio"

func TestABundleHasScatteredThingsWithTheirHeights(t *testing.T) {
	game := export(t, build(t, document.PathOf(grove)))
	level := must(game.Level(game.Levels[0].File))
	leveltest.Same(t, "version and draw distance", [2]float64{float64(level.Version), level.DrawDistance}, [2]float64{2, 6000})
	pines, slimes := level.Layers[1].Scatter[0], level.Layers[1].Scatter[1]
	leveltest.Same(t, "two pines", pines.Things[:2], []bundle.Thing{{-1024, 256, 0, 90, 0.75}, {-798, 500, 64.5, 0, 1.5}})
	leveltest.Same(t, "a trunk", pines.Solid, bundle.Vec2{14, 300})
	if sprite := slimes.Sprite; len(sprite.Frames) < 2 || sprite.Rect[2] != 16 || sprite.Corners[0] != (bundle.Vec2{-8, -16}) {
		t.Errorf("a slime is %+v, and not one frame at a time", sprite)
	}
	for _, file := range []string{pines.Model, slimes.Sprite.Image} {
		must(fs.Stat(game, file))
	}
}
