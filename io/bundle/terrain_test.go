package bundle_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"fio-editor/io/bundle"
)

const valley = "../../testdata/v1/valley.fiogame"

func TestVersion1TerrainStillGivesItsHeights(t *testing.T) {
	b := must(bundle.Open(valley, bundle.Options{}))
	defer func() { _ = b.Close() }()
	layer := must(b.Level(b.Levels[0].File)).Layers[0]
	ground := b.Ground(layer.Terrain)
	for i := range 100 {
		east, north := float64(i%10*10-45), float64(i/10*10-45) // metres
		want := layer.Origin[2] + (20+20*math.Sin(east/90)*math.Cos(north/70))*1.5*32
		if z := must(ground.Height(bundle.Vec2{layer.Origin[0] + 32*east, layer.Origin[1] + 32*north})); math.Abs(z-want) > 3 {
			t.Errorf("the ground at %v, %v is at %v, not %v", east, north, z, want)
		}
	}
	for _, x := range []float64{1e7, math.NaN()} {
		if _, err := ground.Height(bundle.Vec2{x, 0}); !errors.Is(err, bundle.ErrNoGround) {
			t.Errorf("at %v the error is %v", x, err)
		}
	}
}

// heightIn asks a bundle with one tile, which has some keys and a picture, for a height.
func heightIn(encoding, keys string, picture []byte, at bundle.Vec2) error {
	level := levelWith(`"layers": [{"terrain": {"encoding": "` + encoding + `", "tiles": [{` + keys + `}]}}]`)
	b := must(read(archive(manifest, level, func(w *zip.Writer) { must(must(w.Create("h.png")).Write(picture)) }), bundle.Options{}))
	l, err := b.Level("a.json")
	if err == nil {
		_, err = b.Ground(l.Layers[0].Terrain).Height(at)
	}
	return err
}

func TestBrokenTerrainIsAnError(t *testing.T) {
	for want, err := range map[string]error{
		"unknown encoding":       heightIn("other", `"max": [1, 1]`, nil, bundle.Vec2{}),
		"covers nothing":         heightIn("grey", `"max": [0, 1]`, nil, bundle.Vec2{}),
		"is not in the bundle":   heightIn("grey", `"max": [1, 1], "imagery": "gone.png"`, nil, bundle.Vec2{}),
		"x.fiogame: h.png: png:": heightIn("grey", `"max": [1, 1], "heights": "h.png"`, []byte("no picture"), bundle.Vec2{}),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, without %q", err, want)
		}
	}
}

func FuzzGround(f *testing.F) {
	b := must(bundle.Open(valley, bundle.Options{}))
	defer func() { _ = b.Close() }()
	tile := must(b.ReadFile(must(b.Level(b.Levels[0].File)).Layers[0].Terrain.Tiles[0].Heights))
	f.Add(tile, 0.5, 1.0, false)
	f.Add(tile, 1e308, 1.7e308, true)
	f.Fuzz(func(_ *testing.T, picture []byte, at, reach float64, grey bool) {
		keys := fmt.Sprintf(`"heights": "h.png", "min": [%v, %[1]v], "max": [%v, %[2]v]`, -reach, reach)
		_ = heightIn(map[bool]string{true: "grey", false: "terrarium"}[grey], keys, picture, bundle.Vec2{at, -at}) // it must only not panic
	})
}
