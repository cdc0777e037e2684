package highland

import (
	"bytes"
	"image"
	"math"
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

const (
	committed = "../../../../examples/terrain"
	stale     = "is not what the generator makes; run: go run ./internal/dev/artgen -terrain"
)

// Making every tile takes too long for a test, so it samples them all and makes one.
func TestTheCommittedTilesAreCurrent(t *testing.T) {
	l := Terrain(document.PathOf(committed))
	files, _ := filepath.Glob(committed + "/*/*/*/*")
	leveltest.Same(t, "files", len(files), 2*len(Squares()))
	pyramid, err := terrain.Open(l.Site, terrain.Sources{Read: assets.ReadFile})
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range Squares() {
		tile, _, err := pyramid.Read(t.Context(), terrain.ID{Key: key})
		if err != nil {
			t.Fatal(err)
		}
		area, pixel := pyramid.Area(key), pyramid.Width(key.Zoom)/float64(tile.Side)
		for i := 0.5; i < float64(tile.Side); i += 3 {
			want := Height(vec{area.Min[0] + i*pixel, area.Max[1] - i*pixel}, pixel)
			if share := i / float64(tile.Side); math.Abs(tile.Height(share, share)-want) > pixel/40 {
				t.Fatal("the tile", key, stale)
			}
		}
	}
	key := terrain.Key{Zoom: 14, X: 1<<13 - 1, Y: 1<<13 - 1} // the lake, woods, rock and snow
	_, fresh, err := Tiles(key)
	if err != nil {
		t.Fatal(err)
	}
	if difference(t, fresh, []byte(leveltest.ReadFile(t, terrain.Fill(l.Imagery, key)))) > 0.5 {
		t.Error("the imagery", stale)
	}
}

// difference returns that between the greens of two pictures, on average, out of 255.
func difference(t *testing.T, a, b []byte) (mean float64) {
	var pictures [2]image.Image
	for i, data := range [][]byte{a, b} {
		var err error
		pictures[i], _, err = image.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
	}
	size := pictures[0].Bounds().Size()
	for i := range size.X * size.Y {
		_, first, _, _ := pictures[0].At(i%size.X, i/size.X).RGBA()
		_, second, _, _ := pictures[1].At(i%size.X, i/size.X).RGBA()
		mean += math.Abs(float64(first)-float64(second)) / 257 / float64(size.X*size.Y)
	}
	return mean
}
