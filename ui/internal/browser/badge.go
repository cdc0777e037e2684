package browser

import (
	"image"
	"image/color"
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
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/look"
	"fio-editor/ui/internal/tilepick"
	"fio-editor/ui/internal/workspace"
)

const badgeSide = 32

// ClassPictures gives every class a picture. The zero value is ready for use.
type ClassPictures struct {
	face   font.Face
	badges map[badge]image.Image
	parts  tilepick.Pictures
	models map[weak.Pointer[asset.Model]]image.Image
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
	if sprite := p.parts.Of(w.Assets, lookOf(w.Doc(), c)); sprite != nil {
		return sprite
	}
	b := badge{initials(c.Name), c.Color, c.Solid || c.Kind != document.EntityClass}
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

// lookOf returns the picture of a new entity of a class, or the first icon of an enum. d may be nil.
func lookOf(d *workspace.Doc, c *document.Class) (part tilepick.Part) {
	if len(c.Enum.Values) > 0 {
		return tilepick.Part{Image: c.Enum.Values[0].Icon, Rect: c.Enum.Values[0].IconRect}
	}
	sprite := c.Sprite
	if d == nil {
		return tilepick.Part{Image: sprite.Image, Rect: sprite.Rect}
	}
	if d.Level().Class(c.Name) == c {
		sprite = d.Level().SpriteOf(&document.Entity{Class: c.Name})
	}
	if art := classes.Read(d.Level(), &document.Entity{Class: c.Name}).Art(); art != "" && look.HasNoArt(c) {
		sprite = document.Sprite{Image: look.File(art, 32)}
	}
	part = tilepick.FirstFrame(d.Assets, sprite)
	if set := d.Level().Tileset(sprite.Tile.Sheet()); set != nil {
		part.Image, part.Rect = set.Art(sprite.Tile.Tile())
	}
	return part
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
