package assist

import (
	"image"

	"fio-editor/document"
)

// Part is a kind of place in a painted shape. The first sixteen are sets of the sides that are open.
type Part uint8

// The parts. Sides combine, so Top|Left is a corner and Top|Bottom a thin bar.
const (
	Fill Part = 0

	Top    Part = 1
	Right  Part = 2
	Bottom Part = 4
	Left   Part = 8

	// An inner corner has only one open neighbour, on a diagonal.
	InnerTopLeft     Part = 16
	InnerTopRight    Part = 17
	InnerBottomRight Part = 18
	InnerBottomLeft  Part = 19

	// Above and Below lie outside the shape, where grass stands and roots hang.
	Above Part = 20
	Below Part = 21

	// PartCount is how many parts there are.
	PartCount = 22
)

var (
	sides     = [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
	diagonals = [4]image.Point{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
)

// InOrder lists the parts as their rules must stand: the more particular before the more general.
func InOrder() []Part {
	return []Part{
		Above, Below,
		Top | Right | Bottom | Left,
		Top | Left | Right, Top | Bottom | Left, Top | Bottom | Right, Bottom | Left | Right,
		Top | Left, Top | Right, Bottom | Left, Bottom | Right, Top | Bottom, Left | Right,
		Top, Bottom, Left, Right,
		InnerTopLeft, InnerTopRight, InnerBottomLeft, InnerBottomRight,
		Fill,
	}
}

// String returns what the user calls the part.
func (p Part) String() string {
	return [PartCount]string{
		Fill: "Fill", Top: "Top edge", Right: "Right edge", Bottom: "Bottom edge", Left: "Left edge",
		Top | Left: "Top left corner", Top | Right: "Top right corner",
		Bottom | Left: "Bottom left corner", Bottom | Right: "Bottom right corner",
		Top | Bottom: "Thin bar", Top | Bottom | Left: "Left end of a bar", Top | Bottom | Right: "Right end of a bar",
		Left | Right: "Thin pillar", Top | Left | Right: "Top of a pillar", Bottom | Left | Right: "Foot of a pillar",
		Top | Right | Bottom | Left: "Single cell",
		InnerTopLeft:                "Inner top left", InnerTopRight: "Inner top right",
		InnerBottomLeft: "Inner bottom left", InnerBottomRight: "Inner bottom right",
		Above: "Standing on top", Below: "Hanging below",
	}[p]
}

// Open lists the cells around the part, and for Above and Below its own, that must lie outside the shape.
func (p Part) Open() (cells []image.Point) {
	switch {
	case p >= Above:
		return []image.Point{{}}
	case p >= InnerTopLeft:
		return []image.Point{diagonals[p-InnerTopLeft]}
	}
	for i, side := range sides {
		if p&(1<<i) != 0 {
			cells = append(cells, side)
		}
	}
	return cells
}

// anchor returns the one cell that must lie inside the shape.
func (p Part) anchor() image.Point {
	switch p {
	case Above:
		return image.Pt(0, 1)
	case Below:
		return image.Pt(0, -1)
	default:
		return image.Point{}
	}
}

// PartsAt returns the parts that a cell of a shape is. Only inner corners come several at once.
func PartsAt(inside func(offset image.Point) bool) (parts []Part) {
	var open Part
	for i, side := range sides {
		if !inside(side) {
			open |= 1 << i
		}
	}
	for i, diagonal := range diagonals {
		if open == Fill && !inside(diagonal) {
			parts = append(parts, InnerTopLeft+Part(i))
		}
	}
	if parts == nil {
		return []Part{open}
	}
	return parts
}

// Oriented returns what the part becomes when it is mirrored or turned as a tile would be.
func (p Part) Oriented(o document.Orient) Part {
	if p >= Above {
		return p
	}
	open := map[image.Point]bool{}
	for _, cell := range p.Open() {
		open[Orient(cell, o)] = true
	}
	return PartsAt(func(offset image.Point) bool { return !open[offset] })[0]
}

// Orient returns where an offset on a square grid goes when its picture is mirrored or turned.
func Orient(offset image.Point, o document.Orient) image.Point {
	if o&document.FlipDiagonal != 0 {
		offset.X, offset.Y = offset.Y, offset.X
	}
	if o&document.FlipX != 0 {
		offset.X = -offset.X
	}
	if o&document.FlipY != 0 {
		offset.Y = -offset.Y
	}
	return offset
}

// The quarter turns, as orientations.
const (
	Clockwise        = document.FlipDiagonal | document.FlipX
	HalfTurn         = document.FlipX | document.FlipY
	Counterclockwise = document.FlipDiagonal | document.FlipY
)

// OrientTile returns a tile of a square grid after a further mirror or turn.
func OrientTile(t document.RuleTile, o document.Orient) document.RuleTile {
	if o&document.FlipDiagonal != 0 { // swapping the axes also swaps the mirrors that came before
		x, y := t.Orient&document.FlipX, t.Orient&document.FlipY
		t.Orient = t.Orient&document.FlipDiagonal | x<<1 | y>>1
	}
	t.Orient ^= o
	return t
}
