package starter_test

import (
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/autotile"
)

func TestTheTerrainBrushPaintsEverySetOfTheTemplates(t *testing.T) {
	for _, template := range starter.Templates()[:2] {
		level := build(t, template)
		sheet, layers := level.Sheets()[0], level.Layers()
		lowest := layers[slices.IndexFunc(layers, func(l *document.Layer) bool { return l.Kind == document.TileLayer })]
		for i, set := range sheet.Tileset.Terrains {
			brush := autotile.Brush{Level: level, Layer: lowest, Sheet: sheet.Key, Set: i, Autotile: uint8(len(set.Terrains))}
			painted := brush.Paint([]autotile.Spot{
				{Cell: image.Pt(3, 3), Index: autotile.WholeCell}, {Cell: image.Pt(4, 3), Index: autotile.WholeCell},
			})
			showing := 0
			for _, m := range set.Marks {
				for _, p := range painted.Cells {
					if p.Cell.Tile() == m.Tile && slices.Contains(m.Wang[:], brush.Autotile) {
						showing++
					}
				}
			}
			if showing < 2 {
				t.Errorf("%s: two cells of %s gave %d tiles that show it", template.Name, set.Name, showing)
			}
		}
	}
}
