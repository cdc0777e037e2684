package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"

	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
)

func words(list ...int) (out []byte) {
	for _, n := range list {
		out = binary.LittleEndian.AppendUint16(out, uint16(n))
	}
	return out
}

func sized(parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return append(binary.LittleEndian.AppendUint32(nil, uint32(4+len(body))), body...)
}

func frame(chunks ...[]byte) []byte {
	return sized(words(frameMagic, len(chunks), 0, 0, 0, 0), slices.Concat(chunks...))
}

// file returns a sprite of one row.
func file(width, mode, flags int, frames ...[]byte) []byte {
	header := append(words(fileMagic, len(frames), width, 1, 8*mode, flags), make([]byte, headerSize-16)...)
	return sized(header, slices.Concat(frames...))
}

func layerOf(flags, kind, depth, blend, opacity int) []byte {
	return sized(words(layerChunk, flags, kind, depth, 0, 0, blend, opacity, 0, 1), []byte("L"), words(7, 0))
}

func celOf(layer, x int, opacity byte, kind, z int, body ...[]byte) []byte {
	return sized(words(celChunk, layer, x, 0), []byte{opacity}, words(kind, z), make([]byte, 5), slices.Concat(body...))
}

func dot(layer, x int, pixel ...byte) []byte {
	return celOf(layer, x, 255, rawCel, 0, words(1, 1), pixel)
}

func packed(data ...byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data) // a buffer takes all
	_ = w.Close()
	return out.Bytes()
}

func entry(index int, c []byte) []byte {
	return sized(words(paletteChunk, 256, 0, index, 0, index, 0, 0, 0, 0, 0, 0), c)
}

// oldEntry gives index 1 a shade of red.
func oldEntry(kind int, rgb byte) []byte { return sized(words(kind, 1), []byte{1, 1, rgb, 0, 0}) }

var (
	linked    = celOf(0, 0, 255, linkedCel, 0, words(0))
	plain     = layerOf(1, 0, 0, 0, 255)
	member    = layerOf(1, 0, 1, 0, 255)
	red, blue = []byte{255, 0, 0, 255}, []byte{0, 0, 255, 255}
	nothing   = []byte{0, 0, 0, 0}
	twoColors = sized(words(paletteChunk, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0), words(1), red, words(1), []byte("r"), words(0), blue)
	overlap   = frame(layerOf(1, groupLayer, 0, 0, 51), member, member, dot(1, 0, red...), dot(2, 0, blue...))
)

var pictures = map[string]struct {
	data []byte
	want [][]byte
}{
	"grey": {file(1, grey, 1, frame(plain, dot(0, 0, 9, 100))), [][]byte{{9, 9, 9, 100}}},
	"packed, partly outside": {
		file(2, rgba, 1, frame(plain, celOf(0, -1, 255, packedCel, 0, words(2, 1), packed(slices.Concat(red, blue)...)))),
		[][]byte{blue, nothing},
	},
	"linked, side by side": {
		file(2, rgba, 1, frame(plain, dot(0, 1, red...)), frame(celOf(0, 1, 255, linkedCel, 0, words(0)))),
		[][]byte{nothing, red, nothing, red},
	},
	"a layer's opacity": {
		file(1, rgba, 1, frame(plain, layerOf(1, 0, 0, 0, 51), dot(0, 0, red...), dot(1, 0, blue...))), [][]byte{{204, 0, 51, 255}},
	},
	"a cel's opacity":       {file(1, rgba, 1, frame(plain, celOf(0, 0, 51, rawCel, 0, words(1, 1), red))), [][]byte{{255, 0, 0, 51}}},
	"a hidden group":        {file(1, rgba, 1, frame(layerOf(0, groupLayer, 0, 0, 0), member, dot(1, 0, red...))), [][]byte{nothing}},
	"a reference layer":     {file(1, rgba, 1, frame(layerOf(65, 0, 0, 0, 255), dot(0, 0, red...))), [][]byte{nothing}},
	"a group fades as one":  {file(1, rgba, 3, overlap), [][]byte{{0, 0, 255, 51}}},
	"an old group has none": {file(1, rgba, 1, overlap), [][]byte{blue}},
	"a cel moved forward": {
		file(1, rgba, 1, frame(plain, plain, celOf(0, 0, 255, rawCel, 1, words(1, 1), red), dot(1, 0, blue...))), [][]byte{red},
	},
	"multiply": {
		file(1, rgba, 1, frame(plain, layerOf(1, 0, 0, 1, 255), dot(0, 0, 255, 51, 0, 255), dot(1, 0, 100, 100, 100, 255))),
		[][]byte{{100, 20, 0, 255}},
	},
	"the colour of a grey": {
		file(1, rgba, 1, frame(plain, layerOf(1, 0, 0, 14, 255), dot(0, 0, 0, 255, 0, 255), dot(1, 0, 9, 9, 9, 255))),
		[][]byte{{150, 150, 150, 255}},
	},
	"indexed":                 {file(2, indexed, 1, frame(twoColors, plain, plain, dot(0, 0, 1), dot(1, 0, 0))), [][]byte{blue, nothing}},
	"indexed on a background": {file(1, indexed, 1, frame(twoColors, layerOf(9, 0, 0, 0, 255), dot(0, 0, 0))), [][]byte{red}},
	"indexed and faded":       {file(1, indexed, 1, frame(twoColors, layerOf(1, 0, 0, 0, 51), dot(0, 0, 1))), [][]byte{{0, 0, 255, 51}}},
	"a link's own place": {file(2, rgba, 1, frame(plain, dot(0, 1, red...)), frame(celOf(0, 0, 51, linkedCel, 0, words(0)))),
		[][]byte{nothing, red, {255, 0, 0, 51}, nothing}},
	"a cel of no size": {file(1, rgba, 1, frame(plain, celOf(0, 0, 255, packedCel, 0, words(0, 0)))), [][]byte{nothing}},
	"the background stays behind": {
		file(1, rgba, 1, frame(layerOf(9, 0, 0, 0, 255), plain, dot(0, 0, red...), celOf(1, 0, 255, rawCel, -2, words(1, 1), blue))),
		[][]byte{blue}},
	"multiply over a translucent colour": {
		file(1, rgba, 1, frame(plain, layerOf(1, 0, 0, 1, 255), dot(0, 0, 0, 0, 0, 51), dot(1, 0, 200, 200, 200, 255))),
		[][]byte{{128, 128, 128, 255}}},
	"grey has no hue": {file(1, grey, 1, frame(plain, layerOf(1, 0, 0, hueBlend, 255), dot(0, 0, 9, 255), dot(1, 0, 80, 255))),
		[][]byte{{80, 80, 80, 255}}},
	"a palette lasts until the next": {
		file(1, indexed, 1, frame(twoColors, plain, dot(0, 0, 1)), frame(entry(1, red), linked), frame(linked)),
		[][]byte{blue, red, red}},
	"a background's palette": {file(1, indexed, 1, frame(twoColors, layerOf(9, 0, 0, 0, 255), dot(0, 0, 0)), frame(entry(0, blue), linked)),
		[][]byte{red, blue}},
	"an old palette a frame": {
		file(1, indexed, 1, frame(oldEntry(oldPaletteChunk, 9), plain, dot(0, 0, 1)), frame(oldEntry(olderPaletteChunk, 15), linked)),
		[][]byte{{9, 0, 0, 255}, {60, 0, 0, 255}}},
	"a new palette overrides the old": {file(1, indexed, 1, frame(twoColors, oldEntry(oldPaletteChunk, 9), plain, dot(0, 0, 1))),
		[][]byte{blue}},
	"a translucent entry": {
		file(1, indexed, 1, frame(entry(1, red), entry(2, []byte{0, 0, 255, 51}), plain, plain, dot(0, 0, 1), dot(1, 0, 2))),
		[][]byte{{204, 0, 51, 255}}},
	"tiles, empty and unknown": {
		file(4, rgba, 1, frame(dots, tiled, tilesOf(-1, 5, 1, 2, 0, 9, 1))), [][]byte{blue, nothing, nothing, red},
	},
	"linked tiles": {file(1, rgba, 1, frame(dots, tiled, tilesOf(0, 1, 2)), frame(linked)), [][]byte{blue, blue}},
	"an old tileset starts at 0": {file(2, rgba, 1, frame(tilesetOf(embeddedTiles, 1, 1, 1, red), tiled, tilesOf(0, 2, 0, 0xffffffff))),
		[][]byte{red, nothing}},
	"indexed tiles": {
		file(2, indexed, 1, frame(twoColors, tilesetOf(usualTiles|externalTiles, 2, 2, 1, []byte{0, 0, 1, 0}), tiled, tilesOf(0, 1, 1))),
		[][]byte{blue, nothing}},
	"an old palette": {file(1, indexed, 1, frame(oldEntry(olderPaletteChunk, 63), plain, dot(0, 0, 1))), [][]byte{red}},
}

func TestSpritesFlattenToTheirPixels(t *testing.T) {
	for name, c := range pictures {
		m, err := Decode(c.data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var got [][]byte
		for x := range m.Bounds().Dx() {
			p := color.NRGBAModel.Convert(m.At(x, 0)).(color.NRGBA)
			got = append(got, []byte{p.R, p.G, p.B, p.A})
		}
		leveltest.Same(t, name, got, c.want)
		if _, kept := m.(*image.Paletted); (name == "indexed" || name == "indexed tiles") && !kept {
			t.Errorf("%s: the indices are lost, so that no palette can recolour them", name)
		}
		for n := range len(c.data) {
			if _, err := Decode(c.data[:n]); err == nil {
				t.Errorf("%s: its first %d bytes pass for the whole", name, n)
			}
		}
	}
}

func TestWhatCannotBeReadIsRefusedWithTheCause(t *testing.T) {
	for cause, data := range map[string][]byte{
		"too large side by side": file(20000, rgba, 1, frame(), frame()),
		"million pixels":         file(1, rgba, 1, frame(plain, celOf(0, 0, 255, packedCel, 0, words(65535, 65535)))),
		"lacks pixels":           file(2, rgba, 1, frame(plain, celOf(0, 0, 255, packedCel, 0, words(2, 1), packed(red...)))),
		"linked to none":         file(1, rgba, 1, frame(plain, celOf(0, 0, 255, linkedCel, 0, words(0)))),
		"on no layer":            file(1, rgba, 1, frame(dot(0, 0, red...))),
		"unknown type 3":         file(1, rgba, 1, frame(layerOf(1, 3, 0, 0, 255))),
		"no tileset":             file(1, rgba, 1, frame(tiled, tilesOf(0, 1, 1))),
		"in another file":        file(1, rgba, 1, frame(tilesetOf(externalTiles, 2, 1, 1), tiled, tilesOf(0, 1, 1))),
		"tilesets hold more":     file(1, rgba, 1, frame(tilesetOf(embeddedTiles, 2, 65535, 65535), tiled, tilesOf(0, 1, 1))),
		`"T" lacks pixels`:       file(1, rgba, 1, frame(tilesetOf(embeddedTiles, 2, 1, 1, red), tiled, tilesOf(0, 1, 1))),
		"lacks tiles":            file(1, rgba, 1, frame(dots, tiled, tilesOf(0, 2, 1))),
		"24 bits":                file(1, 3, 1, frame()),
	} {
		_, err := Decode(data)
		leveltest.WantError(t, err, cause)
	}
}

func TestRealSpritesHaveArtAndHoles(t *testing.T) {
	for _, file := range corpus.Glob(t, "ldtk/atlas", ".aseprite") {
		m, err := Decode([]byte(leveltest.ReadFile(t, file)))
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		colors, w := map[color.Color]bool{}, m.Bounds().Dx()
		for i := range w * m.Bounds().Dy() {
			colors[m.At(i%w, i/w)] = true
		}
		if len(colors) < 4 || !colors[color.NRGBA{}] {
			t.Errorf("%s has %d colours", file, len(colors))
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range pictures {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode(data); err == nil && (m.Bounds().Empty() || m.Bounds().Dx()*m.Bounds().Dy() > maxPixels) {
			t.Errorf("a picture of %v", m.Bounds())
		}
	})
}
