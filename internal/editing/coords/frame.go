// Package coords converts between the world's positions and angles and those that a user reads and types.
//
// In a 2D level these are the numbers of Tiled and LDtk: X runs right and Y down from the corner of the
// layer, whichever plane the level stands on, and there is one clockwise rotation. On an isometric grid
// X and Y run along the grid's axes, a cell's height to a cell. In a 3D level they are the world's own.
package coords

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// Frame is the axes in which the positions on one layer are read. The zero Frame is the world's X, Y and Z.
type Frame struct {
	flat  bool
	place document.Placement
	grid  document.Grid
}

// Flat returns the 2D frame of a layer, or of the layer that holds an object. Any other ID gives that of the level.
func Flat(level *document.Level, id document.ID) Frame {
	if l := level.LayerOf(id); l != nil {
		return Frame{flat: true, place: level.Placement(l), grid: l.Grid}
	}
	s := level.Settings()
	return Frame{flat: true, place: document.Placement{Plane: s.Plane}, grid: s.Grid}
}

// OfLevel returns the frame of a level that no window shows: its 2D frame, unless
// it is played in first person. It may look at every object.
func OfLevel(level *document.Level) Frame {
	if classes.Controller(level) == document.FirstPerson {
		return Frame{}
	}
	return Flat(level, document.ID{})
}

// IsFlat reports whether the frame has only X and Y.
func (f Frame) IsFlat() bool { return f.flat }

// Axes returns how many of the numbers of a position a user sees: 2 or 3.
func (f Frame) Axes() int {
	if f.flat {
		return 2
	}
	return 3
}

// Position returns a point of the world as it is read. In a 2D frame the third number, which
// is not shown, is the distance from the plane, so that [Frame.WorldPosition] loses nothing.
func (f Frame) Position(world document.Vec3) document.Vec3 {
	return f.Offset(world.Sub(f.place.Origin))
}

// WorldPosition is the inverse of [Frame.Position].
func (f Frame) WorldPosition(p document.Vec3) document.Vec3 {
	return f.WorldOffset(p).Add(f.place.Origin)
}

// Offset returns a displacement in the world, such as a mover's travel, as it is read.
func (f Frame) Offset(world document.Vec3) document.Vec3 {
	if !f.flat {
		return world
	}
	p := f.place.Plane.ToPicture(world)
	if f.grid.Kind == document.Isometric {
		across := p[0] / f.aspect()
		p = document.Vec2{p[1] + across, p[1] - across}
	} else if f.grid.Oblique() {
		p = f.grid.Shear().Inv().Mul2x1(p)
	}
	return document.Vec3{tidy(p[0]), tidy(p[1]), tidy(world.Dot(f.place.Plane.Normal()))}
}

// WorldOffset is the inverse of [Frame.Offset].
func (f Frame) WorldOffset(d document.Vec3) document.Vec3 {
	if !f.flat {
		return d
	}
	p := d.Vec2()
	if f.grid.Kind == document.Isometric {
		p = document.Vec2{(p[0] - p[1]) * f.aspect() / 2, (p[0] + p[1]) / 2}
	} else if f.grid.Oblique() {
		p = f.grid.Shear().Mul2x1(p)
	}
	return f.place.Plane.ToWorld(p).Add(f.place.Plane.Normal().Mul(d[2]))
}

// Upright returns the frame with the screen's right and down for axes, on an isometric grid too.
// Sizes of boxes and offsets of layers are read in it.
func (f Frame) Upright() Frame {
	f.grid.Kind = document.Orthogonal
	f.grid.Skew = image.Point{}
	return f
}

// Box returns the corner of a box that stands for its position, and its size along the upright axes. The
// corner is the top left in a 2D frame and the lowest in the world's; it is returned as a point of the world.
func (f Frame) Box(b document.Box) (corner, size document.Vec3) {
	if !f.flat {
		return b.Min, b.Size()
	}
	upright := f.Upright()
	a, z := upright.Position(b.Min), upright.Position(b.Max)
	for axis := range 3 {
		corner[axis], size[axis] = min(a[axis], z[axis]), math.Abs(z[axis]-a[axis])
	}
	return upright.WorldPosition(corner), size
}

// Cell returns the cell that holds a point of the world. It is for 2D frames.
func (f Frame) Cell(world document.Vec3) image.Point { return f.grid.CellAt(f.place.ToPicture(world)) }

// CellOf returns the cell that an entity is in. One whose position is its bottom or right
// edge, and lies on a line of the grid, is in the cell that it covers, as in LDtk.
func (f Frame) CellOf(level *document.Level, e *document.Entity) image.Point {
	const nudge = 1.0 / 1024
	var ends [2]bool
	if own := level.SpriteOf(e); !own.IsZero() {
		ends = [2]bool{own.Anchor[0] == 1, own.Anchor[1] == 1}
	} else if c := level.Class(e.Class); c != nil && c.Box != (document.Box{}) {
		a, b := f.place.Plane.ToPicture(c.Box.Min), f.place.Plane.ToPicture(c.Box.Max)
		ends = [2]bool{max(a[0], b[0]) == 0, max(a[1], b[1]) == 0}
	}
	p := f.place.ToPicture(e.Pos)
	for axis, atEnd := range ends {
		if atEnd {
			p[axis] -= nudge
		}
	}
	return f.grid.CellAt(p)
}

// CellStep returns the displacement in the world that takes what is in one cell to the same place in another.
func (f Frame) CellStep(from, to image.Point) document.Vec3 {
	return f.place.Plane.ToWorld(f.grid.Corner(to).Sub(f.grid.Corner(from)))
}

// Format spells the numbers that a user sees of a position or an offset that is already in the frame, such as "208, 96.5".
func (f Frame) Format(p document.Vec3) string {
	parts := make([]string, f.Axes())
	for axis := range parts {
		parts[axis] = strconv.FormatFloat(math.Round(p[axis]*10)/10+0, 'f', -1, 64)
	}
	return strings.Join(parts, ", ")
}

// Describe spells a point of the world for a message: "208, 96 (cell 13, 6)" in 2D, and "208, -96, 0" in 3D.
func (f Frame) Describe(world document.Vec3) string {
	text := f.Format(f.Position(world))
	if !f.flat {
		return text
	}
	cell := f.Cell(world)
	return fmt.Sprintf("%s (cell %d, %d)", text, cell.X, cell.Y)
}

func (f Frame) aspect() float64 {
	return float64(max(f.grid.Cell.X, 1)) / float64(max(f.grid.Cell.Y, 1))
}

// tidy takes off the error that converting makes, and the sign of a zero.
func tidy(v float64) float64 { return math.Round(v*1e6)/1e6 + 0 }
