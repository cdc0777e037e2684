package assets

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/io/internal/input"
)

const (
	walHeaderSize = 100
	// paletteReach is how many folders above a WAL image are searched for its colours.
	paletteReach = 4
	paletteSize  = 256 * 3
	// pcxPaletteMark comes before the colours at the end of a PCX file.
	pcxPaletteMark = 12
)

// decodeWAL reads a Quake 2 texture, with the colours that lie near it or in its game.
func (l *Library) decodeWAL(data []byte, texture document.Path, need need) (*asset.Image, error) {
	if len(data) < walHeaderSize {
		return nil, errCutShort
	}
	number := func(at int) int { return int(min(binary.LittleEndian.Uint32(data[at:]), math.MaxInt32)) }
	w := number(32)
	h := number(36)
	start := number(40)
	if err := checkSize(w, h); err != nil {
		return nil, err
	}
	if start > len(data)-w*h {
		return nil, errCutShort
	}
	file, ok := new(input.Finder).Above(texture.Dir(), paletteReach, "pics/colormap.pcx", "colormap.pcx", "baseq2/pics/colormap.pcx")
	if !ok {
		file, ok = l.gameAround(texture, need).Find("pics/colormap.pcx")
	}
	if !ok {
		return nil, errors.New("a WAL image has no colours of its own; put the game's pics/colormap.pcx beside its textures folder")
	}
	need(file)
	palette, err := l.palettes.get(file)
	if err != nil {
		return nil, err
	}
	m := image.NewPaletted(image.Rect(0, 0, w, h), palette)
	copy(m.Pix, data[start:])
	return asset.NewImage(m), nil
}

func walPalette(file document.Path, need need) (palette color.Palette, err error) {
	need(file)
	data, err := ReadFile(file)
	if err != nil {
		return nil, err
	}
	start := len(data) - paletteSize
	if start < 1 || data[start-1] != pcxPaletteMark {
		return nil, fmt.Errorf("%s does not end with a palette of 256 colours", file.File())
	}
	palette = colorsOf(data[start:])
	palette[255] = color.NRGBA{} // the game draws nothing for the last index
	return palette, nil
}
