package world

import (
	"image"
	"math"

	"fio-editor/document"
)

// Layout says where rooms may lie.
type Layout uint8

// The layouts.
const (
	Free   Layout = iota // anywhere
	Grid                 // on the squares of [World.Cell]
	Row                  // edge to edge from left to right, in the order of the list
	Column               // edge to edge from top to bottom
)

// Linear reports whether the places of rooms follow from their order.
func (l Layout) Linear() bool { return l == Row || l == Column }

// Arrange lines up the rooms of a linear layout, each depth by itself from the origin.
// Other layouts are left alone.
func (w *World) Arrange() {
	if !w.Layout.Linear() {
		return
	}
	next := map[int]image.Point{}
	for i := range w.Rooms {
		r := &w.Rooms[i]
		r.Rect = r.Rect.Sub(r.Rect.Min).Add(next[r.Depth])
		if w.Layout == Row {
			next[r.Depth] = image.Pt(r.Rect.Max.X, 0)
		} else {
			next[r.Depth] = image.Pt(0, r.Rect.Max.Y)
		}
	}
}

// Frame returns the part of a level's picture that its bounds cover. It is empty for an infinite level.
func Frame(level *document.Level) image.Rectangle {
	settings := level.Settings()
	return FrameOf(settings.Grid, settings.Bounds)
}

// FrameOf returns the part of a picture that a range of cells covers, in whole units.
func FrameOf(grid document.Grid, cells image.Rectangle) image.Rectangle {
	lo, hi := grid.Extent(cells)
	return image.Rect(int(math.Floor(lo[0])), int(math.Floor(lo[1])), int(math.Ceil(hi[0])), int(math.Ceil(hi[1])))
}

// Fitted returns the room with the size of its level's [Frame], and its top left corner
// where it was. The empty frame of an infinite level leaves it as it is.
func (r Room) Fitted(frame image.Rectangle) Room {
	if !frame.Empty() {
		r.Rect, r.Corner = frame.Sub(frame.Min).Add(r.Rect.Min), frame.Min
	}
	return r
}
