package windowtest

import (
	"image"
	"testing"

	"fio-editor/internal/editing/rules"
)

func TestTheAssistantsRulesTileAStrokeWhileItIsPainted(t *testing.T) {
	s := newFixture(t, 1)
	e := s.open("beach.tmx")
	e.command("Add Rule Layer")
	var tile image.Rectangle
	e.Await("the sheet in the assistant", func() bool {
		tile, _ = e.Find(coral, e.points(170, 80, 560, 200))
		return !tile.Empty()
	})
	e.Click(1, e.points(653, 200, 654, 201).Min) // the slot of the fill
	e.Click(1, tile.Min.Add(tile.Max).Div(2))
	e.Await("the preview", func() bool {
		_, count := e.Find(coral, e.points(580, 360, 1100, 630))
		return count > 1000
	})
	e.Keys("Return")
	view := e.points(210, 52, 736, 697) // the rule editor takes the rest
	e.Await("the map beside the rule editor", func() bool {
		ground, _ := e.Find(sand, view)
		_, swatches := e.Find(coral, e.points(740, 140, 1000, 260))
		e.ground = ground
		return swatches > 0 && ground.Dx() == ground.Dy() && ground.Min.X > view.Min.X && ground.Max.X < view.Max.X
	})
	e.Drag(1, e.cell(2, 3), e.cell(3, 3), e.cell(5, 3))
	e.park()
	e.Await("the rules' tiles", func() bool {
		tiled, _ := e.Find(coral, view)
		return tiled == image.Rectangle{Min: e.corner(2, 3), Max: e.corner(6, 4)}
	})
	e.saveAs("cave.fio")
	level := s.saved("cave.fio")
	if layers := rules.Layers(level); len(layers) != 1 || level.UsedBounds(layers[0].ID) != image.Rect(2, 3, 6, 4) {
		t.Errorf("the saved level has %d rule layers, and not one with the stroke", len(layers))
	}
}
