package collide

import (
	"cmp"

	"fio-editor/document"
)

// Area is a flat figure in a layer's picture, and what it is filled with.
type Area struct {
	Outline  []document.Vec2
	Closed   bool
	Contents Contents
}

// AreasOf returns what stands on a cell, measured from its corner, for a game
// that makes its own volumes. A layer with parallax has nothing.
func AreasOf(level *document.Level, of *document.Layer, cell document.Cell, controller document.Controller) (out []Area) {
	if level.Placement(of).Parallax != (document.Vec2{1, 1}) {
		return nil
	}
	c, l := &cells{frame: Frame{Controller: controller}, level: level}, &layer{Layer: of}
	contents := c.contents(l, cell)
	if set := level.Tileset(cell.Sheet()); set != nil && set.Tile(cell.Tile()).Collision == document.ShapedSolid {
		for _, s := range set.Tile(cell.Tile()).Shapes {
			if outline := l.shapeOutline(set, cell, s); len(outline) > 1 {
				out = append(out, Area{outline, s.Shape.Closed(), cmp.Or(NamedContents(s.Class), contents, Solid)})
			}
		}
	} else if contents != 0 {
		out = append(out, Area{l.outline(1), true, contents})
	}
	return out
}
