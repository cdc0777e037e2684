package collide

import (
	"cmp"

	"fio-editor/document"
)

// Figure is a part of a cell that acts on a player.
type Figure struct {
	// Points are in the layer's picture, measured from the cell's corner.
	Points []document.Vec2
	// Whole is set when they outline the cell; otherwise they are one of its tile's shapes.
	Whole, Closed bool
	Contents      Contents
}

// FiguresOf returns what a cell of a layer is to a controller, seen face-on.
func FiguresOf(level *document.Level, on *document.Layer, cell document.Cell, controller document.Controller) (figures []Figure) {
	c, l := cells{frame: Frame{Controller: controller}, level: level}, &layer{Layer: on}
	contents := c.contents(l, cell)
	if set := level.Tileset(cell.Sheet()); set != nil && set.Tile(cell.Tile()).Collision == document.ShapedSolid {
		for _, s := range set.Tile(cell.Tile()).Shapes {
			figures = append(figures, Figure{
				Points: l.shapeOutline(set, cell, s), Closed: s.Shape.Closed(), Contents: cmp.Or(NamedContents(s.Class), contents, Solid),
			})
		}
		return figures
	}
	if contents == 0 {
		return nil
	}
	return []Figure{{Points: l.outline(1), Whole: true, Closed: true, Contents: contents}}
}
