package wad

import (
	"image/color"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/input"
)

const (
	paletteSize  = 256 * 3
	paletteReach = 3 // folders above the archive that are searched
)

// FindPalette returns the colours in the nearest palette.lmp, or nil. It looks
// beside an archive and in three folders above it, and in their gfx and id1/gfx.
func FindPalette(wadFile string) color.Palette {
	file, ok := PaletteFile(wadFile)
	if !ok {
		return nil
	}
	data, err := textfile.Read(file.File(), 1<<20)
	if err != nil || len(data) < paletteSize {
		return nil
	}
	return paletteOf(data[:paletteSize])
}

// PaletteFile returns the file that [FindPalette] reads, if there is one.
func PaletteFile(wadFile string) (document.Path, bool) {
	return new(input.Finder).Above(document.PathOf(wadFile).Dir(), paletteReach, "palette.lmp", "gfx/palette.lmp", "id1/gfx/palette.lmp")
}

func paletteOf(data []byte) (p color.Palette) {
	for c := range slices.Chunk(data, 3) {
		p = append(p, color.NRGBA{R: c[0], G: c[1], B: c[2], A: 255})
	}
	return p
}

// filled returns a copy of p with a colour for every index: grey where p has none.
func filled(p color.Palette) color.Palette {
	out := make(color.Palette, 256)
	for i := copy(out, p); i < len(out); i++ {
		out[i] = color.NRGBA{R: uint8(i), G: uint8(i), B: uint8(i), A: 255}
	}
	return out
}
