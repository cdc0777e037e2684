package badges

import (
	"image"

	"fio-editor/internal/base/matchtiles"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

// matchGlyphs are 10×10, each in an ink of its own.
var matchGlyphs = map[matchtiles.Type]string{
	matchtiles.Negate:   "....rr.... ...rrrr... ...rrrr... ...rrrr... ....rr.... ....rr.... .......... ....rr.... ...rrrr... ....rr....",
	matchtiles.Ignore:   ".......... .......... .......... .......... gg..gg..gg gg..gg..gg .......... .......... .......... ..........",
	matchtiles.NonEmpty: ".......... .nnnnnnnn. .nnnnnnnn. .nnnnnnnn. .nnnnnnnn. .nnnnnnnn. .nnnnnnnn. .nnnnnnnn. .nnnnnnnn. ..........",
	matchtiles.Empty:    ".......... .ee.ee.ee. .e......e. .......... .e......e. .e......e. .......... .e......e. .ee.ee.ee. ..........",
	matchtiles.Other:    "......oo.. .....oo... oooooooooo oooooooooo ....oo.... ....oo.... oooooooooo oooooooooo ...oo..... ..oo......",
}

// MatchTiles draws the special tiles of automapping rules. They are partly clear, since they lie over other tiles.
func MatchTiles() image.Image {
	const side = matchtiles.Side
	sheet := pix.New(side*len(matchtiles.Types()), side)
	for i, t := range matchtiles.Types() {
		glyph := pix.Parse(matchGlyphs[t])
		sheet.Draw(pix.Shaded(side, side, func(x, y int) byte {
			switch edge := min(x, y, side-1-x, side-1-y); {
			case edge == 0:
				return pix.Clear
			case edge == 1:
				return 'f'
			case glyph.At(x/2-3, y/2-3) != pix.Clear:
				return glyph.At(x/2-3, y/2-3)
			}
			return 'p'
		}), i*side, 0)
	}
	inks := kit.ColorTable{}.With("pfrgneo", 0x1d2129, 0x9aa5b1, 0xff6b60, 0xc9d1d9, 0x6bd470, 0x7db8ff, 0xffd35c)
	plate := inks['p']
	plate.A = 170
	inks['p'] = plate
	return sheet.Image(inks)
}
