package gamemodel

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/gamefs"
)

// The limits of a model.
const (
	maxTriangles = 250_000
	maxVertices  = 3 * maxTriangles
	maxParts     = 1024
	maxSide      = 8192
	maxPixels    = 1 << 24 // of all its pictures
	maxNumber    = 1e9
)

// clearIndex is the colour of a palette that is not drawn, where anything is clear.
const clearIndex = 255

// reader keeps the first fault. After it, lists are empty and numbers are zero.
type reader struct {
	data   []byte
	chosen gamefs.Model
	game   Game
	err    error

	parts                       []asset.Part
	warnings                    []string
	triangles, vertices, pixels int
	colors                      color.Palette
}

func (r *reader) failf(format string, a ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, a...)
	}
}

func (r *reader) warnf(format string, a ...any) {
	if warning := r.chosen.File.File() + ": " + fmt.Sprintf(format, a...); !slices.Contains(r.warnings, warning) {
		r.warnings = append(r.warnings, warning)
	}
}

// span returns count records of size bytes each.
func (r *reader) span(at, count, size int) []byte {
	if at < 0 || count < 0 || size < 0 || at > len(r.data) || size > 0 && count > (len(r.data)-at)/size {
		r.failf("damaged model: it is cut short, or points past its end")
	}
	if r.err != nil {
		return nil
	}
	return r.data[at : at+count*size]
}

func (r *reader) int32(at int) int {
	if b := r.span(at, 1, 4); b != nil {
		return int(int32(binary.LittleEndian.Uint32(b)))
	}
	return 0
}

func (r *reader) uint16(at int) int {
	if b := r.span(at, 1, 2); b != nil {
		return int(binary.LittleEndian.Uint16(b))
	}
	return 0
}

func (r *reader) int16(at int) float64 { return float64(int16(r.uint16(at))) }

func (r *reader) float(at int) float64 { return float64(math.Float32frombits(uint32(r.int32(at)))) }

func (r *reader) vector(at int) document.Vec3 {
	return document.Vec3{r.float(at), r.float(at + 4), r.float(at + 8)}
}

func (r *reader) name(at, size int) string {
	name, _, _ := bytes.Cut(r.span(at, 1, size), []byte{0})
	return string(name)
}

// list is where some records of one size lie. All of them are inside the file.
type list struct{ start, count, size int }

func (r *reader) list(start, count, size int) list {
	r.span(start, count, size)
	if r.err != nil {
		return list{}
	}
	return list{start, count, size}
}

func (l list) end() int { return l.start + l.count*l.size }

// item returns where one record of a list starts.
func (r *reader) item(l list, index int) int {
	if index < 0 || index >= l.count {
		r.failf("damaged model: it refers to item %d of a list of %d", index, l.count)
		return 0
	}
	return l.start + index*l.size
}

// orFirst returns a chosen index, or 0 if there are not so many.
func orFirst(index, count int) int {
	if index < 0 || index >= count {
		return 0
	}
	return index
}

func (r *reader) version(known ...int) int {
	v := r.int32(4)
	if !slices.Contains(known, v) {
		r.failf("version %d of this format cannot be read", v)
	}
	return v
}

func (r *reader) checkSize(w, h int) {
	if min(w, h) < 1 || max(w, h) > maxSide {
		r.failf("damaged model: a picture of %d×%d is not between 1 and %d a side", w, h, maxSide)
	}
}

// gamePalette returns Quake's colours, or else shades of grey.
func (r *reader) gamePalette() color.Palette {
	if r.colors == nil {
		r.colors = r.game.Palette()
	}
	if r.colors == nil {
		r.warnf("it is shown in grey, because the game has no gfx/palette.lmp")
		for i := range 256 {
			r.colors = append(r.colors, color.Gray{Y: uint8(i)})
		}
	}
	return r.colors
}

// ownPalette reads a count of colours and the colours, and returns where they end.
func (r *reader) ownPalette(at int) (palette color.Palette, end int) {
	count := r.uint16(at)
	palette = slices.Repeat(color.Palette{color.Black}, 256)
	for i, c := range slices.Collect(slices.Chunk(r.span(at+2, min(count, len(palette)), 3), 3)) {
		palette[i] = color.NRGBA{R: c[0], G: c[1], B: c[2], A: 255}
	}
	return palette, at + 2 + 3*count
}

// picture returns a part that shows the indexed picture at a place in the file.
func (r *reader) picture(at, w, h int, palette color.Palette, cutOut bool) asset.Part {
	r.checkSize(w, h)
	pixels := r.span(at, w, h)
	r.pixels += len(pixels)
	if r.pixels > maxPixels {
		r.failf("the model's pictures have more than %d million pixels", maxPixels/1_000_000)
	}
	if r.err != nil {
		return asset.Part{}
	}
	m := image.NewPaletted(image.Rect(0, 0, w, h), slices.Clone(palette))
	copy(m.Pix, pixels)
	part := asset.Part{Color: white}
	if cutOut {
		m.Palette[clearIndex], part.Alpha = color.NRGBA{}, asset.CutOut
	}
	part.Image = &asset.Image{RGBA: asset.NewImage(m).RGBA}
	return part
}

// skinned returns a part that shows one of the game's images, or is grey if that is missing.
func (r *reader) skinned(name string) asset.Part {
	if r.err != nil || name == "" {
		return asset.Part{Color: grey}
	}
	if file := r.game.Skin(name); file != "" {
		return asset.Part{Color: white, Texture: file}
	}
	r.warnf("its skin %q is not among the game's files, so it is shown in grey", name)
	return asset.Part{Color: grey}
}
