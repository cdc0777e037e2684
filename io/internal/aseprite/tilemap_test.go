package aseprite

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

const (
	usualTiles          = embeddedTiles | zeroIsEmpty
	flipX, flipY, flipD = 1 << 31, 1 << 30, 1 << 29
)

var (
	tiled = layerOf(1, tilemapLayer, 0, 0, 255)
	// dots has tiles of one pixel. The first is never drawn.
	dots = tilesetOf(usualTiles, 3, 1, 1, red, red, blue)
)

func longs(list ...uint32) (out []byte) {
	for _, n := range list {
		out = binary.LittleEndian.AppendUint32(out, n)
	}
	return out
}

// tilesetOf returns the tileset that [layerOf] names.
func tilesetOf(flags, count, width, height int, pixels ...[]byte) []byte {
	var link []byte
	if flags&externalTiles != 0 {
		link = longs(1, 0)
	}
	data := packed(slices.Concat(pixels...)...)
	head := words(tilesetChunk, 7, 0, flags, 0, count, 0, width, height, 1)
	return sized(head, make([]byte, 14), words(1), []byte("T"), link, longs(uint32(len(data))), data)
}

// tilesOf returns a cel of one row on the first layer.
func tilesOf(x, columns int, numbers ...uint32) []byte {
	masks := longs(flipD-1, flipX, flipY, flipD)
	return celOf(0, x, 255, tilemapCel, 0, words(columns, 1, 32), masks, make([]byte, 10), packed(longs(numbers...)...))
}

func TestTilesAreFlippedDiagonallyFirst(t *testing.T) {
	for flips, want := range map[uint32]string{
		0: "abcd", flipX: "badc", flipY: "cdab", flipX | flipY: "dcba",
		flipD: "acbd", flipD | flipX: "cadb", flipD | flipY: "bdac", flipD | flipX | flipY: "dbca",
	} {
		data := file(2, indexed, 1, frame(tilesetOf(usualTiles, 2, 2, 2, []byte("....abcd")), tiled, tilesOf(0, 1, 1|flips)))
		data[10] = 2 // the height
		m, err := Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		leveltest.Same(t, "pixels", string(m.(*image.Paletted).Pix), want)
	}
}

func TestWholeFiles(t *testing.T) {
	for name, frames := range map[string][]color.NRGBA{
		"tilemap":  {{G: 200, A: 255}},
		"palettes": {{R: 255, A: 255}, {G: 255, A: 255}},
	} {
		m, err := Decode([]byte(leveltest.ReadFile(t, "testdata/"+name+".aseprite")))
		if err != nil {
			t.Fatal(name, err)
		}
		size := m.Bounds().Size()
		for i := range size.X * size.Y {
			x, y := i%size.X, i/size.X
			if got, want := m.At(x, y), frames[x*len(frames)/size.X]; got != want {
				t.Fatalf("%s has %v at (%d, %d), not %v", name, got, x, y, want)
			}
		}
	}
}
