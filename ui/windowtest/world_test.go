package windowtest

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/io/levelfile"
)

func TestGrowALevelIntoAWorldPaintAcrossItsRoomsAndSave(t *testing.T) {
	s := newFixture(t, 1)
	e := s.open("beach.tmx")
	e.pickTile(coral)
	e.command("New World from This Level")
	e.Type(s.path("coast.fioworld"))
	e.Keys("Return")
	e.AwaitTitle("coast.fioworld")

	// In the overview, a click beside the room adds its neighbour.
	whole := e.ground.Dx()
	var room image.Rectangle
	e.Await("the view to come to rest on the world", func() bool {
		last := room
		room, _ = e.Find(sand, e.views())
		return room == last && !room.Empty() && room.Dx() < whole/2
	})
	east := image.Pt(room.Max.X+room.Dx()/2, room.Max.Y-room.Dy()/4)
	e.Click(1, east)
	e.AwaitTitle("*coast.fioworld")
	e.Keys("Return")
	e.AwaitTitle("*Room 2 - coast.fioworld")

	// The stamp has come along, and comes back with a click in the neighbour.
	middle := e.views().Min.Add(e.views().Max).Div(2)
	e.Await("the view to come to rest on the room", func() bool {
		before := e.Picture()
		_, undimmed := e.Find(sand, e.views())
		return undimmed == 0 && differences(before, e.Picture(), e.views()) == 0
	})
	painted := middle.Add(image.Pt(20, 20))
	e.Click(1, painted)
	e.park()
	e.AwaitColor("the tile in the new room", painted, coral)
	west := image.Pt(e.views().Min.X+40, middle.Y+20)
	e.Click(1, west)
	e.AwaitTitle("*beach - coast.fioworld")
	e.Click(1, west)
	e.park()
	e.AwaitColor("the tile in the first room", west, coral)
	e.Keys("ctrl+z")
	e.AwaitColor("the last edit to be undone", west, sand)
	untouched := leveltest.ReadFile(t, s.path("beach.tmx"))
	e.Keys("ctrl+s")
	e.AwaitTitle("beach - coast.fioworld")
	e.Keys("ctrl+q")
	must(t, e.AwaitEnd())

	opened, err := levelfile.OpenWorld(s.path("coast.fioworld"), levelfile.OpenOptions{})
	must(t, err)
	leveltest.Same(t, "rooms", worldtest.Layout(opened.World), "beach (0,0)-(128,128), Room 2 (128,0)-(256,128)")
	leveltest.Same(t, "the first room's file", leveltest.ReadFile(t, s.path("beach.tmx")), untouched)
	level := s.saved("room-2.fio")
	leveltest.Same(t, "the new room's tile", level.Cell(level.Layers()[0].ID, image.Pt(4, 4)).Tile(), document.TileAt(1, 0))
}
