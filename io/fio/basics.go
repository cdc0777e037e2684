package fio

import (
	"encoding/hex"
	"fmt"
	"image"
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

var (
	integer = codec.Between[int](math.MinInt32, math.MaxInt32)
	// extent is wide enough for any layer or image, and safe to multiply.
	extent = codec.Between[int](-2*document.MaxCoordinate-1, 2*document.MaxCoordinate+1)

	white = document.Color{R: 255, G: 255, B: 255, A: 255}
)

func vec2(c *codec.Coder, v *document.Vec2) { codec.Tuple(c, v[:], codec.Float) }
func vec3(c *codec.Coder, v *document.Vec3) { codec.Tuple(c, v[:], codec.Float) }

func point(c *codec.Coder, p *image.Point) {
	n := [...]int{p.X, p.Y}
	codec.Tuple(c, n[:], extent)
	if c.Reading() {
		*p = image.Pt(n[0], n[1])
	}
}

// rect maps left, top, width and height.
func rect(c *codec.Coder, r *image.Rectangle) {
	n := [...]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()}
	codec.Tuple(c, n[:], extent)
	if c.Reading() {
		*r = image.Rectangle{Min: image.Pt(n[0], n[1]), Max: image.Pt(n[0]+n[2], n[1]+n[3])}
	}
}

func color(c *codec.Coder, v *document.Color) { codec.Spelled(c, v, formatColor, parseColor) }

func formatColor(v document.Color) string {
	channels := []byte{v.R, v.G, v.B, v.A}
	if v.A == 255 {
		channels = channels[:3]
	}
	return "#" + hex.EncodeToString(channels)
}

func parseColor(text string) (document.Color, error) {
	b, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(b) != 3 && len(b) != 4 {
		return document.Color{}, fmt.Errorf("%.40q is not a colour like #rrggbb or #rrggbbaa", text)
	}
	b = append(b, 255)
	return document.Color{R: b[0], G: b[1], B: b[2], A: b[3]}, nil
}

func id(c *codec.Coder, v *document.ID) { codec.Spelled(c, v, formatID, parseID) }

func formatID(v document.ID) string {
	if v.IsZero() {
		return ""
	}
	return v.String()
}

func parseID(text string) (document.ID, error) {
	v, err := document.ParseID(text)
	if err != nil && text != "" {
		return v, fmt.Errorf("%.40q is not a UUID", text)
	}
	return v, nil
}

func (s *schema) path(c *codec.Coder, v *document.Path) {
	codec.Spelled(c, v,
		func(p document.Path) string { return p.RelativeTo(s.dir) },
		func(ref string) (document.Path, error) { return s.dir.Resolve(ref), nil })
}
