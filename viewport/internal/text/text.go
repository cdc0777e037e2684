// Package text draws labels and text shapes into images, in the Go fonts.
package text

import (
	"image"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"fio-editor/document"
)

const (
	// maxSide bounds the images, and maxTexels all that a cache keeps.
	maxSide   = 2048
	maxTexels = 16 << 20
	// labelSize is the height of a label's letters, in points.
	labelSize = 12
)

// Cache returns the same image for the same request while it has room. The zero
// Cache is ready for use. Nobody writes to the images.
type Cache struct {
	images map[request]*image.RGBA
	texels int
	fonts  [4]*opentype.Font
}

type request struct {
	text    document.Text
	box     document.Vec2
	scale   float64
	backing document.Color
}

func (c *Cache) keep(r request, m *image.RGBA) *image.RGBA {
	if c.images == nil || c.texels > maxTexels {
		c.images, c.texels = map[request]*image.RGBA{}, 0
	}
	c.images[r], c.texels = m, c.texels+len(m.Pix)/4
	return m
}

func (c *Cache) face(t *document.Text, size float64) font.Face {
	style := 0
	if t.Bold {
		style++
	}
	if t.Italic {
		style += 2
	}
	// The fonts are part of the program, and NewFace refuses nothing.
	if c.fonts[style] == nil {
		c.fonts[style], _ = opentype.Parse([4][]byte{goregular.TTF, gobold.TTF, goitalic.TTF, gobolditalic.TTF}[style])
	}
	face, _ := opentype.NewFace(c.fonts[style], &opentype.FaceOptions{
		Size: min(max(size, 0.1), maxSide), DPI: 72, Hinting: font.HintingVertical,
	})
	return face
}

// Label returns one line of text on a rounded backing, for a display scale.
func (c *Cache) Label(s string, scale float64, ink, backing document.Color) *image.RGBA {
	r := request{text: document.Text{Content: s, Color: ink}, scale: scale, backing: backing}
	if m := c.images[r]; m != nil {
		return m
	}
	face, pad := c.face(&r.text, labelSize*scale), int(math.Round(2*scale))
	metrics := face.Metrics()
	m := image.NewRGBA(image.Rect(0, 0, min(font.MeasureString(face, s).Ceil()+6*pad, maxSide), metrics.Height.Ceil()+2*pad))
	fillRounded(m, 2*float64(pad), backing)
	d := font.Drawer{Dst: m, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(3*pad, pad+metrics.Ascent.Round())}
	d.DrawString(s)
	return c.keep(r, m)
}

func fillRounded(m *image.RGBA, radius float64, fill document.Color) {
	beyond := func(at, extent int) float64 {
		return max(math.Abs(float64(at)+0.5-float64(extent)/2)-(float64(extent)/2-radius), 0)
	}
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			cover := min(max(radius+0.5-math.Hypot(beyond(x, m.Rect.Dx()), beyond(y, m.Rect.Dy())), 0), 1)
			m.Set(x, y, color.NRGBA{R: fill.R, G: fill.G, B: fill.B, A: uint8(float64(fill.A) * cover)})
		}
	}
}

// Block returns a text laid out in a box, fine enough for so many pixels a unit.
func (c *Cache) Block(t *document.Text, box document.Vec2, zoom float64) *image.RGBA {
	scale := min(math.Exp2(math.Ceil(math.Log2(zoom))), maxSide/max(box[0], box[1], 1))
	r := request{text: *t, box: box, scale: scale}
	if m := c.images[r]; m != nil {
		return m
	}
	m := image.NewRGBA(image.Rect(0, 0, max(int(math.Round(box[0]*scale)), 1), max(int(math.Round(box[1]*scale)), 1)))
	d := font.Drawer{Dst: m, Src: image.NewUniform(t.Color), Face: c.face(t, t.Size*scale)}
	metrics, lines := d.Face.Metrics(), breakLines(d.Face, t, fixed.I(m.Rect.Dx()))
	y := metrics.Ascent + align(t.AlignY, fixed.I(m.Rect.Dy())-metrics.Height*fixed.Int26_6(len(lines)))
	for _, l := range lines {
		if y.Floor()-metrics.Ascent.Ceil() > m.Rect.Dy() {
			break
		}
		l.write(&d, t, y.Round())
		y += metrics.Height
	}
	return c.keep(r, m)
}

// align returns where something starts that leaves so much room.
func align(a document.Align, room fixed.Int26_6) fixed.Int26_6 {
	switch a {
	case document.AlignCenter:
		return room / 2
	case document.AlignEnd:
		return room
	}
	return 0
}

// line is a line of a block. It is wrapped when its paragraph goes on.
type line struct {
	text    string
	wrapped bool
}

func breakLines(face font.Face, t *document.Text, width fixed.Int26_6) []line {
	var lines []line
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(t.Content, "\r", ""), "\n") {
		current := ""
		for word := range strings.SplitAfterSeq(paragraph, " ") {
			if t.Wrap && current != "" && font.MeasureString(face, strings.TrimRight(current+word, " ")) > width {
				lines, current = append(lines, line{strings.TrimRight(current, " "), true}), ""
			}
			current += word
		}
		lines = append(lines, line{current, false})
	}
	return lines
}
