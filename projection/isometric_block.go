package projection

import (
	"math"

	"fio-editor/document"
)

// isometricBlock draws built-in art as a block that stands on the diamond of an entity's rectangle, with one
// copy of the art on each face of a cell. Upright art, as a door's is, gives its height. Any other makes a thin plate.
// Art that does not fill its frame, as a button's, would leave holes in a block, so it stands in the middle instead.
func isometricBlock(o *document.Entity, grid document.Grid, look Look, copySize document.Vec2, fills bool) (around Card, pieces []Piece) {
	corners := o.Outline(grid) // top, right, bottom and left
	if !fills {
		foot := corners[2].Mul(0.5).Add(document.Vec2{0, copySize[1] / 8})
		return Card{foot.Sub(document.Vec2{copySize[0] / 2, copySize[1]}), document.Vec2{copySize[0], 0}, document.Vec2{0, copySize[1]}}, nil
	}
	down := document.Vec2{0, copySize[1]}
	if copySize[1] <= copySize[0] {
		down[1] /= 4
	}
	copies := func(axis int) int { return int(min(max(math.Round(o.Shape.Size[axis]/copySize[0]), 1), maxRepeats)) }
	columns, rows := copies(0), copies(1)
	u, v := corners[1].Sub(corners[0]).Mul(1/float64(columns)), corners[3].Sub(corners[0]).Mul(1/float64(rows))
	top := func(x, y int) document.Vec2 {
		return corners[0].Add(u.Mul(float64(x))).Add(v.Mul(float64(y))).Sub(down)
	}
	for x := range columns {
		pieces = append(pieces, Piece{look, Card{top(x, rows), u, down}})
	}
	for y := range rows {
		pieces = append(pieces, Piece{look, Card{top(columns, y+1), v.Mul(-1), down}})
		for x := range columns {
			pieces = append(pieces, Piece{look, Card{top(x, y), u, v}})
		}
	}

	box := document.EmptyBox()
	for _, p := range corners {
		box = box.Add(p.Vec3(0)).Add(p.Sub(down).Vec3(0))
	}
	size := box.Size()
	return Card{box.Min.Vec2(), document.Vec2{size[0], 0}, document.Vec2{0, size[1]}}, pieces
}
