package marking_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/ui/internal/tileedit/internal/marking"
)

// tallDiamond is the face of a 32×32 tile on 32×16 isometric cells: its lower half.
func tallDiamond() marking.Face {
	return marking.FaceOf(document.Grid{Kind: document.Isometric, Cell: image.Pt(32, 16)}, &document.Tileset{}, image.Pt(32, 32))
}

func TestAClickMarksTheNearestPosition(t *testing.T) {
	for name, c := range map[string]struct {
		face marking.Face
		kind document.AutotileSetKind
		at   document.Vec2
		want int
	}{
		"top right corner":           {marking.Face{}, document.CornerAutotile, document.Vec2{0.6, 0.4}, 1},
		"left edge":                  {marking.Face{}, document.EdgeAutotile, document.Vec2{0.1, 0.3}, 6},
		"mixed corner":               {marking.Face{}, document.MixedAutotile, document.Vec2{0.3, 0.7}, 5},
		"mixed edge":                 {marking.Face{}, document.MixedAutotile, document.Vec2{0.4, 0.9}, 4},
		"tip of a diamond":           {tallDiamond(), document.CornerAutotile, document.Vec2{0.5, 0.55}, 7},
		"top right of a diamond":     {tallDiamond(), document.EdgeAutotile, document.Vec2{0.7, 0.65}, 0},
		"right corner of a diamond ": {tallDiamond(), document.MixedAutotile, document.Vec2{0.95, 0.75}, 1},
	} {
		if got := c.face.Position(c.kind, c.at); got != c.want {
			t.Errorf("%s: position %d, want %d", name, got, c.want)
		}
	}
}

func TestWhatAStrokeMarksIsDrawnUnderIt(t *testing.T) {
	size := image.Pt(48, 48)
	for _, face := range []marking.Face{{}, tallDiamond()} {
		for _, kind := range []document.AutotileSetKind{document.EdgeAutotile, document.MixedAutotile} {
			for position := range 8 {
				var wang document.Wang
				wang[position] = 1
				picture := face.Picture(kind, wang, size, func(uint8) document.Color { return document.Color{R: 255} })
				for i := range size.X * size.Y {
					x, y := i%size.X, i/size.X
					got, touched := face.Touched(kind, document.Vec2{(float64(x) + 0.5) / 48, (float64(y) + 0.5) / 48})
					if drawn := picture.NRGBAAt(x, y).A > 0; drawn != (touched && got == position) {
						t.Fatalf("%+v, kind %d, position %d: pixel %d,%d drawn is %v", face, kind, position, x, y, drawn)
					}
				}
			}
		}
	}
}
