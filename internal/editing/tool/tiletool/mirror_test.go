package tiletool_test

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
)

func TestEachPaintingToolWorksInTheMirror(t *testing.T) {
	ed := tooltest.New(t, func(s *document.Settings) { s.Bounds = image.Rect(0, 0, 7, 4) })
	tiletool.MirrorAxes.Set(ed.Controller, document.FlipX)
	ed.OneStep("Paint", func() { ed.Drag(ed.Cell(0, 0), ed.Cell(1, 0)) })
	ed.Expect("aa...aa ....... ....... .......", tooltest.TileLetters)
	leveltest.Same(t, "the far tile", ed.Level().Cell(ed.Ground, image.Pt(6, 0)).Orient(), document.FlipX)
	ed.Drag(ed.Cell(3, 1))
	leveltest.Same(t, "the tile on the axis", ed.Level().Cell(ed.Ground, image.Pt(3, 1)).Orient(), 0)

	tiletool.MirrorAxes.Set(ed.Controller, document.FlipX|document.FlipY)
	ed.Stamp.Set(edit.Single(tooltest.Tile('b')))
	ed.Use(tiletool.Rectangle)
	ed.OneStep("Rectangle", func() { ed.Drag(ed.Cell(1, 0), ed.Cell(2, 0)) })
	ed.Expect("abb.bba ...a... ....... .bb.bb.", tooltest.TileLetters)
	ed.Use(tiletool.Eraser)
	ed.Drag(ed.Cell(5, 3))
	ed.Expect("a.b.b.a ...a... ....... ..b.b..", tooltest.TileLetters)
}

func TestAMirrorReflectsCellsAsItDoesThePicture(t *testing.T) {
	grids := []document.Grid{
		{}, {Skew: image.Pt(5, -3)}, {Kind: document.Isometric}, {Kind: document.Staggered},
		{Kind: document.Hexagonal, HexSide: 8}, {Kind: document.Hexagonal, HexSide: 8, StaggerX: true, StaggerEven: true},
	}
	rapid.Check(t, func(t *rapid.T) {
		point := func() image.Point {
			return image.Pt(rapid.IntRange(-9, 9).Draw(t, "x"), rapid.IntRange(-9, 9).Draw(t, "y"))
		}
		m := edit.Mirror{Grid: rapid.SampledFrom(grids).Draw(t, "grid"), Axes: document.FlipX | document.FlipY, Halves: point()}
		m.Grid.Cell = image.Pt(32, 16)
		cell := point()
		for _, flip := range m.Flips() {
			if got, want := m.Cell(cell, flip), m.Grid.CellAt(m.Point(m.Grid.Center(cell), flip)); got != want {
				t.Fatalf("flip %v takes %v to %v, and its middle to %v", flip, cell, got, want)
			}
		}
	})
}
