// Package mappicture frames the picture of a whole 2D map and writes it as a PNG.
// The drawing is left to a view, so it is free of GL.
package mappicture

import (
	"fmt"
	"image"
	"image/draw"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
)

// The limits of a picture.
const (
	maxSide   = 1 << 16
	maxPixels = 1 << 28
)

// CheckSize objects to a picture that is too large, before any memory is taken for it.
func CheckSize(size image.Point) error {
	if max(size.X, size.Y) > maxSide || size.X*size.Y > maxPixels {
		return fmt.Errorf("a picture of %d×%d is too large: the most is %d a side and %d million pixels",
			size.X, size.Y, maxSide, maxPixels/1_000_000)
	}
	return nil
}

// Warnings names the assets that are missing from any picture of a level, and with
// mapOnly what a picture of its map leaves out.
func Warnings(t *projection.Tables, mapOnly bool) (warnings []string) {
	for _, missing := range t.Missing() {
		warnings = append(warnings, fmt.Sprintf("drawn with a placeholder: %v", missing.Err))
	}
	if mapOnly && t.Brushes.Len() > 0 {
		warnings = append(warnings, "brushes are no part of the 2D map; fio-editor render --view top draws them")
	}
	return warnings
}

// pieceSide is small enough that drawing one piece does not hold up a window.
const pieceSide = 512

// Painting is the picture of a face-on camera that is drawn a piece at a time.
type Painting struct {
	Picture *image.RGBA
	camera  camera.Camera
	next    image.Point
}

// NewPainting returns a picture with nothing drawn yet.
func NewPainting(c camera.Camera) *Painting {
	return &Painting{Picture: image.NewRGBA(image.Rectangle{Max: c.Size}), camera: c}
}

// Step draws the next piece, and reports whether there are more.
func (p *Painting) Step(drawView func(camera.Camera) *image.RGBA) (more bool) {
	whole, c := p.Picture.Rect, p.camera
	piece := image.Rectangle{Min: p.next, Max: p.next.Add(image.Pt(pieceSide, pieceSide))}.Intersect(whole)
	right, up, _ := c.Basis()
	twice := piece.Min.Add(piece.Max).Sub(whole.Max) // from the middle of the picture to that of the piece
	shift := document.Vec2{float64(twice.X), float64(twice.Y)}.Mul(0.5 / c.Zoom)
	c.Size, c.Target = piece.Size(), c.Target.Add(right.Mul(shift[0])).Sub(up.Mul(shift[1]))
	draw.Draw(p.Picture, piece, drawView(c), image.Point{}, draw.Src)
	p.next.X = piece.Max.X
	if p.next.X == whole.Max.X {
		p.next = image.Pt(0, piece.Max.Y)
	}
	return p.next.Y < whole.Max.Y
}
