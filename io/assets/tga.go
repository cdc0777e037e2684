package assets

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"fio-editor/internal/base/asset"
)

const (
	tgaHeaderSize = 18
	// The kinds of TGA image; each may be packed in runs.
	tgaIndexed, tgaColor, tgaGrey, tgaPacked = 1, 2, 3, 8
	// The bits of its descriptor.
	tgaAlphaBits, tgaRightToLeft, tgaTopDown = 0x0f, 0x10, 0x20
	tgaLongestRun                            = 128
)

// tgaDepths lists the bits that a pixel of each kind may have.
var tgaDepths = map[byte][]int{tgaIndexed: {8}, tgaColor: {15, 16, 24, 32}, tgaGrey: {8, 16}}

func decodeTGA(data []byte) (*asset.Image, error) {
	if len(data) < tgaHeaderSize {
		return nil, errCutShort
	}
	number := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	kind := data[2] &^ tgaPacked
	w := number(12)
	h := number(14)
	depth := int(data[16])
	descriptor := data[17]
	mapDepth, mapStart := int(data[7]), tgaHeaderSize+int(data[0])
	mapEnd := mapStart + int(data[1]&1)*number(5)*((mapDepth+7)/8)
	switch {
	case !slices.Contains(tgaDepths[kind], depth):
		return nil, fmt.Errorf("a TGA image of type %d with %d bits a pixel cannot be read", data[2], depth)
	case kind == tgaIndexed && (mapEnd == mapStart || !slices.Contains(tgaDepths[tgaColor], mapDepth)):
		return nil, errors.New("damaged image: it is indexed and has no colours")
	case mapEnd > len(data):
		return nil, errCutShort
	}
	if err := checkSize(w, h); err != nil {
		return nil, err
	}
	size := (depth + 7) / 8
	pixels, err := tgaPixels(data[mapEnd:], w*h, size, data[2]&tgaPacked != 0)
	if err != nil {
		return nil, err
	}
	// stored returns the pixel that shows at place i, counted from the top left.
	stored := func(i int) []byte {
		x, y := i%w, i/w
		if descriptor&tgaRightToLeft != 0 {
			x = w - 1 - x
		}
		if descriptor&tgaTopDown == 0 {
			y = h - 1 - y
		}
		return pixels[(y*w+x)*size:][:size]
	}
	if kind == tgaIndexed {
		m := image.NewPaletted(image.Rect(0, 0, w, h), slices.Repeat(color.Palette{color.NRGBA{A: 255}}, 256))
		entries := slices.Collect(slices.Chunk(data[mapStart:mapEnd], (mapDepth+7)/8))
		for i, first := 0, number(3); i < len(entries) && first+i < len(m.Palette); i++ {
			m.Palette[first+i] = tgaPixel(entries[i], tgaColor, descriptor)
		}
		for i := range m.Pix {
			m.Pix[i] = stored(i)[0]
		}
		return asset.NewImage(m), nil
	}
	m, seen := image.NewNRGBA(image.Rect(0, 0, w, h)), false
	for i := range w * h {
		c := tgaPixel(stored(i), kind, descriptor)
		m.SetNRGBA(i%w, i/w, c)
		seen = seen || c.A != 0
	}
	// Programs disagree on declaring alpha, so it counts unless it is undeclared and all clear.
	for i := 3; !seen && descriptor&tgaAlphaBits == 0 && i < len(m.Pix); i += 4 {
		m.Pix[i] = 255
	}
	return asset.NewImage(m), nil
}

// tgaPixels returns count pixels of size bytes, with their runs unpacked.
func tgaPixels(data []byte, count, size int, packed bool) ([]byte, error) {
	switch {
	case !packed && len(data) < count*size, len(data)/(1+size) < count/tgaLongestRun:
		return nil, errCutShort
	case !packed:
		return data, nil
	}
	pixels := make([]byte, 0, (count+tgaLongestRun)*size)
	for len(pixels) < count*size {
		if len(data) == 0 {
			return nil, errCutShort
		}
		length, repeats := int(data[0]%tgaLongestRun)+1, 1
		if data[0] >= tgaLongestRun {
			length, repeats = 1, length
		}
		if len(data) < 1+length*size {
			return nil, errCutShort
		}
		for range repeats {
			pixels = append(pixels, data[1:1+length*size]...)
		}
		data = data[1+length*size:]
	}
	return pixels, nil
}

func tgaPixel(p []byte, kind, descriptor byte) color.NRGBA {
	c := color.NRGBA{A: 255}
	switch {
	case kind == tgaGrey:
		c.R, c.G, c.B = p[0], p[0], p[0]
		if len(p) == 2 {
			c.A = p[1]
		}
	case len(p) == 2:
		bits := binary.LittleEndian.Uint16(p)
		channel := func(shift int) uint8 { return uint8(bits >> shift & 31 * 255 / 31) }
		c.R, c.G, c.B = channel(10), channel(5), channel(0)
		if descriptor&tgaAlphaBits != 0 && bits>>15 == 0 {
			c.A = 0
		}
	default:
		c.R, c.G, c.B = p[2], p[1], p[0]
		if len(p) == 4 {
			c.A = p[3]
		}
	}
	return c
}
