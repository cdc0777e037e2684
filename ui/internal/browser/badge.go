package browser

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"unicode"
	"weak"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/ui/internal/workspace"
)

const badgeSide = 32

// ClassPictures gives every class a picture. The zero value is ready for use.
type ClassPictures struct {
	face   font.Face
	badges map[badge]image.Image
	tiles  map[tilePicture]image.Image
	models map[weak.Pointer[asset.Model]]image.Image
}

type tilePicture struct {
	sheet weak.Pointer[image.NRGBA]
	art   image.Rectangle
}

// cut returns the same copy of a tile until its sheet is read again.
func (p *ClassPictures) cut(sheet *image.NRGBA, art image.Rectangle) image.Image {
	key := tilePicture{weak.Make(sheet), art}
	if p.tiles == nil {
		p.tiles = map[tilePicture]image.Image{}
	}
	if p.tiles[key] == nil {
		m := image.NewNRGBA(image.Rectangle{Max: art.Size()})
		draw.Draw(m, m.Rect, sheet, art.Min, draw.Src)
		p.tiles[key] = m
	}
	return p.tiles[key]
}

type badge struct {
	initials string
	color    document.Color
	solid    bool
}

// Of returns a class's model or sprite, or else a badge in its colour with its initials.
func (p *ClassPictures) Of(w *workspace.Workspace, c *document.Class) image.Image {
	if model := p.modelThumbnail(w, c); model != nil {
		return model
	}
	if sprite := picture(w, c.Sprite.Image); sprite != nil {
		return sprite
	}
	if tile, d := c.Sprite.Tile, w.Doc(); d != nil && d.Level().Tileset(tile.Sheet()) != nil {
		path, art := d.Level().Tileset(tile.Sheet()).Art(tile.Tile())
		if sheet, ok := picture(w, path).(*image.NRGBA); ok && art.Overlaps(sheet.Rect) {
			return p.cut(sheet, art)
		}
	}
	b := badge{initials(c.Name), c.Color, c.Solid}
	if p.badges == nil {
		typeface, _ := opentype.Parse(gobold.TTF) // it is built in, and sound
		p.face, _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 14, DPI: 72, Hinting: font.HintingFull})
		p.badges = map[badge]image.Image{}
	}
	if p.badges[b] == nil {
		p.badges[b] = b.draw(p.face)
	}
	return p.badges[b]
}

// initials returns the first letters of the first and last words of a name, or the first two of its only word.
func initials(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return "?"
	}
	first, last := []rune(words[0]), []rune(words[len(words)-1])
	if len(words) == 1 {
		return string(unicode.ToUpper(first[0])) + string(first[1:min(len(first), 2)])
	}
	return strings.ToUpper(string([]rune{first[0], last[0]}))
}

// draw makes the badge of a point class round, and that of a brush class square.
func (b badge) draw(face font.Face) image.Image {
	background, radius := b.color, badgeSide/2.0
	if background.A == 0 {
		background = document.Color{R: 0x8a, G: 0x93, B: 0xa3}
	}
	if b.solid {
		radius = 6
	}
	m := image.NewNRGBA(image.Rect(0, 0, badgeSide, badgeSide))
	past := func(v int) float64 { return max(math.Abs(float64(v)+0.5-badgeSide/2)-(badgeSide/2-radius), 0) }
	for y := range badgeSide {
		for x := range badgeSide {
			background.A = uint8(255 * min(max(radius+0.5-math.Hypot(past(x), past(y)), 0), 1))
			m.SetNRGBA(x, y, background)
		}
	}
	var foreground color.Color = color.White
	if 299*int(background.R)+587*int(background.G)+114*int(background.B) > 140_000 {
		foreground = color.Gray{Y: 0x1c}
	}
	pen := font.Drawer{Dst: m, Src: image.NewUniform(foreground), Face: face}
	pen.Dot = fixed.P((badgeSide-pen.MeasureString(b.initials).Round())/2, badgeSide/2+5)
	pen.DrawString(b.initials)
	return m
}
