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

// Paint draws the picture of a face-on camera a piece at a time.
func Paint(c camera.Camera, drawPiece func(camera.Camera) (*image.RGBA, error)) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rectangle{Max: c.Size})
	right, up, _ := c.Basis()
	for y := 0; y < c.Size.Y; y += pieceSide {
		for x := 0; x < c.Size.X; x += pieceSide {
			piece := image.Rect(x, y, x+pieceSide, y+pieceSide).Intersect(picture.Rect)
			twice := piece.Min.Add(piece.Max).Sub(c.Size) // from the middle of the picture to that of the piece
			shift := document.Vec2{float64(twice.X), float64(twice.Y)}.Mul(0.5 / c.Zoom)
			part := c
			part.Size, part.Target = piece.Size(), c.Target.Add(right.Mul(shift[0])).Sub(up.Mul(shift[1]))
			drawn, err := drawPiece(part)
			if err != nil {
				return nil, err
			}
			draw.Draw(picture, piece, drawn, image.Point{}, draw.Src)
		}
	}
	return picture, nil
}
