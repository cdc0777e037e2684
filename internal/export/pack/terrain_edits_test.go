package pack_test

import (
	"errors"
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

// knoll is generated terrain that has been sculpted, painted and cut.
const knoll = "../../../testdata/v2/knoll.fio"

func TestABundleHasTheEditsOfGeneratedTerrain(t *testing.T) {
	game := export(t, build(t, document.PathOf(knoll)))
	level := must(game.Level(game.Levels[0].File))
	leveltest.Same(t, "version", level.Version, 2)
	loaded := game.Ground(level.Layers[0].Terrain)

	native := must(game.Load(game.First())).Level
	land := native.Layers()[0]
	source := terrain.NewHeightfield(must(terrain.Open(land.Land.Site, terrain.Sources{Read: game.Read})))
	played := edits.SurfaceOf(native, land, source)
	leveltest.Same(t, "the native level's offset", played.Offset(document.Vec2{-1.75, 1}), 1.5)
	for i := range 900 {
		at := document.Vec3{float64(i%30)*8.3 - 130, float64(i/30)*5.1 - 70, 0}
		// The loader blends four pixels, as [terrain.Heightfield.Height] does. Play's triangles are chords of that curved surface.
		place := played.Place(at)
		blended, _ := source.Height(place)
		want := played.ToWorld(place, blended+played.Offset(place))
		_, solid := played.Under(at)
		z, err := loaded.Height(at.Vec2())
		if solid && math.Abs(z-want[2]) > 0.001 || solid == errors.Is(err, bundle.ErrNoGround) {
			t.Fatalf("the loader's height at %.3f is %v, %v", want, z, err)
		}
	}
	chunk := level.Layers[0].Terrain.Edits.Chunks[1]
	leveltest.Same(t, "holes", chunk.Holes, []int{1, 2})
	leveltest.Same(t, "paint", [2]int{chunk.Paint[2].Slot, int(chunk.Paint[2].Weights[3])}, [2]int{7, 55})
}
