// Package overlay describes the marks that tools lay over a view: plain data,
// free of GL, in world coordinates.
package overlay

import (
	"image"
	"slices"

	"fio-editor/document"
)

// Role says what a mark means; the theme gives it a colour.
type Role uint8

// The roles.
const (
	Hover     Role = iota // what a click would act on
	Selection             // what is selected
	Guide                 // measures and frames that are only for reference
	Danger                // what a click would remove, or an edit that is refused
	AxisX
	AxisY
	AxisZ
	RoleCount // not a role: how many there are
)

// Line is a segment, drawn over everything.
type Line struct {
	From, To document.Vec3
	Role     Role
	// Width is in points of the interface; zero means one.
	Width float32
}

// Triangle is an area, drawn translucent over everything.
type Triangle struct {
	Corners [3]document.Vec3
	Role    Role
}

// Ghost previews cells, translucent, where they would be painted.
type Ghost struct {
	Layer document.ID
	Cells []document.PlacedCell
}

// Label is a short text on a backing, centred on a point.
type Label struct {
	At   document.Vec3
	Text string
}

// Picture is an image that lies over a level's layers and under its marks, such as another room of a world.
type Picture struct {
	// Corner is its top left, and U and V are its top and left edges.
	Corner, U, V document.Vec3
	// Nobody writes to Image once it has been drawn.
	Image *image.RGBA
	// Part is the left, top, right and bottom of what shows of the image, from 0 to 1.
	Part    [4]float32
	Opacity float32
}

// List is all the marks of one view. The zero List is empty.
type List struct {
	Pictures []Picture
	// Hairlines are faint segments, which lie under all other lines.
	Hairlines [][2]document.Vec3
	Lines     []Line
	Triangles []Triangle
	Ghost     Ghost
	Labels    []Label
	// Notes are lines of text in the view's bottom left corner.
	Notes []string
}

// Reset empties l and keeps its memory.
func (l *List) Reset() {
	*l = List{
		Lines: l.Lines[:0], Triangles: l.Triangles[:0], Ghost: Ghost{Cells: l.Ghost.Cells[:0]}, Labels: l.Labels[:0], Notes: l.Notes[:0],
		Pictures: l.Pictures[:0], Hairlines: l.Hairlines[:0],
	}
}

// Equal reports whether two lists draw the same.
func (l *List) Equal(o *List) bool {
	return slices.Equal(l.Lines, o.Lines) && slices.Equal(l.Triangles, o.Triangles) && slices.Equal(l.Labels, o.Labels) &&
		l.Ghost.Layer == o.Ghost.Layer && slices.Equal(l.Ghost.Cells, o.Ghost.Cells) && slices.Equal(l.Notes, o.Notes) &&
		slices.Equal(l.Pictures, o.Pictures) && slices.Equal(l.Hairlines, o.Hairlines)
}

// Line adds a segment.
func (l *List) Line(role Role, from, to document.Vec3) {
	l.Lines = append(l.Lines, Line{From: from, To: to, Role: role})
}

// Outline adds the edges of a polygon.
func (l *List) Outline(role Role, corners ...document.Vec3) {
	for i, p := range corners {
		l.Line(role, p, corners[(i+1)%len(corners)])
	}
}

// Fill adds the inside of a convex polygon.
func (l *List) Fill(role Role, corners ...document.Vec3) {
	for i := 2; i < len(corners); i++ {
		l.Triangles = append(l.Triangles, Triangle{[3]document.Vec3{corners[0], corners[i-1], corners[i]}, role})
	}
}

// Box adds the edges of a box.
func (l *List) Box(role Role, b document.Box) {
	for i := range 8 {
		for axis := range 3 {
			if j := i | 1<<axis; j != i {
				l.Line(role, b.Corner(i), b.Corner(j))
			}
		}
	}
}
