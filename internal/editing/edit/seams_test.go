package edit_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"fio-editor/internal/editing/edit"
)

func TestSeamsTellTheSizeOfTiles(t *testing.T) {
	// Tiles of one texel are noise, and one of 192 is the whole sheet.
	for side, want := range map[int]int{8: 8, 16: 16, 24: 24, 32: 32, 1: 0, 192: 0} {
		sheet, grain := image.NewNRGBA(image.Rect(0, 0, 192, 192)), rand.New(rand.NewPCG(1, 2))
		for p := range edit.Rectangle(sheet.Rect) {
			shade := rand.New(rand.NewPCG(uint64(p.X/side), uint64(p.Y/side))).IntN(200)
			sheet.SetNRGBA(p.X, p.Y, color.NRGBA{R: uint8(shade + grain.IntN(40)), A: 255})
		}
		size, _ := edit.SeamSize(sheet)
		wantSame(t, fmt.Sprint("tiles of ", side), size, image.Pt(want, want))
	}
}
