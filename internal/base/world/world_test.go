package world_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/world"
)

func room(x, y, width, height, depth int) world.Room {
	return world.Room{ID: document.NewID(), Rect: image.Rect(x, y, x+width, y+height), Depth: depth}
}

func TestRoomsTouchAtEdgesCornersAndDepths(t *testing.T) {
	middle := room(0, 0, 100, 50, 0)
	for want, other := range map[world.Side]world.Room{
		world.North: room(90, -10, 40, 10, 0), world.East: room(100, 0, 10, 10, 0), world.South: room(-5, 50, 10, 10, 0),
		world.West: room(-10, 49, 10, 10, 0), world.SouthEast: room(100, 50, 10, 10, 0), world.NorthWest: room(-10, -10, 10, 10, 0),
		world.Overlapping: room(99, 49, 10, 10, 0), world.Above: room(0, 0, 10, 10, 1), world.Below: room(0, 0, 10, 10, -1),
	} {
		if got, touches := middle.SideOf(other); !touches || got != want {
			t.Errorf("%v is on side %d (%v), want %d", other.Rect, got, touches, want)
		}
	}
	apart := &world.World{Rooms: []world.Room{middle, room(101, 0, 10, 10, 0), room(100, 0, 10, 10, 1), room(0, 0, 10, 10, 2)}}
	if got := apart.Neighbors(middle); got != nil {
		t.Errorf("rooms that lie apart are neighbours: %v", got)
	}
}

func TestALinearLayoutLinesUpEachDepth(t *testing.T) {
	w := &world.World{Layout: world.Row, Rooms: []world.Room{room(7, 7, 30, 10, 0), room(0, 0, 5, 5, 1), room(-9, 3, 20, 40, 0)}}
	w.Arrange()
	for i, want := range []image.Rectangle{image.Rect(0, 0, 30, 10), image.Rect(0, 0, 5, 5), image.Rect(30, 0, 50, 40)} {
		if w.Rooms[i].Rect != want {
			t.Errorf("room %d lies at %v, want %v", i, w.Rooms[i].Rect, want)
		}
	}
}

func TestARoomTakesTheSizeOfItsLevel(t *testing.T) {
	settings := document.NewSettings(document.NewID())
	settings.Bounds = image.Rect(-2, 0, 10, 5)
	fitted := room(320, 0, 16, 16, 0).Fitted(world.Frame(document.NewLevel(settings)))
	if fitted.Rect != image.Rect(320, 0, 512, 80) || fitted.Offset() != image.Pt(352, 0) {
		t.Errorf("it lies at %v with the offset %v", fitted.Rect, fitted.Offset())
	}
}
