package world

import "image"

// Side says where one room lies as seen from another.
type Side uint8

// The sides. The first four are edges.
const (
	North Side = iota
	East
	South
	West
	NorthEast // the rooms meet only at a corner
	SouthEast
	SouthWest
	NorthWest
	Overlapping // at the same depth
	Above       // overlapping, at the next depth up
	Below
)

// IsEdge reports whether rooms on this side share a stretch of an edge, which a player can cross.
func (s Side) IsEdge() bool { return s <= West }

// Neighbor is a room that touches another.
type Neighbor struct {
	Room
	Side Side
}

// Neighbors lists the rooms that touch a room, in the order of the list.
func (w *World) Neighbors(of Room) (neighbors []Neighbor) {
	for _, r := range w.Rooms {
		if side, touches := of.SideOf(r); touches && r.ID != of.ID {
			neighbors = append(neighbors, Neighbor{r, side})
		}
	}
	return neighbors
}

// SideOf says on which side of r another room touches it, if it does.
func (r Room) SideOf(other Room) (side Side, touches bool) {
	a, b := r.Rect, other.Rect
	switch rise := other.Depth - r.Depth; {
	case rise == 1:
		return Above, a.Overlaps(b)
	case rise == -1:
		return Below, a.Overlaps(b)
	case rise != 0 || !a.Inset(-1).Overlaps(b):
		return 0, false
	}
	sides := [3][3]Side{{NorthWest, North, NorthEast}, {West, Overlapping, East}, {SouthWest, South, SouthEast}}
	return sides[third(a.Min.Y, a.Max.Y, b.Min.Y, b.Max.Y)][third(a.Min.X, a.Max.X, b.Min.X, b.Max.X)], true
}

// third returns 0 if the second range lies before the first, 2 if it lies after it, and otherwise 1.
func third(lo, hi, otherLo, otherHi int) int {
	switch {
	case otherHi <= lo:
		return 0
	case otherLo >= hi:
		return 2
	}
	return 1
}

// Beside returns a rectangle of a size that lies against one edge of r, flush with its top or left.
func Beside(r image.Rectangle, edge Side, size image.Point) image.Rectangle {
	at := r.Min
	switch edge {
	case North:
		at.Y -= size.Y
	case South:
		at.Y = r.Max.Y
	case West:
		at.X -= size.X
	default:
		at.X = r.Max.X
	}
	return image.Rectangle{Min: at, Max: at.Add(size)}
}
