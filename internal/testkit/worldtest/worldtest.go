// Package worldtest gives tests a world to edit that needs no disk, and writes worlds of many rooms.
package worldtest

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/editing/session"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// Dirt is the tile that [World.Paint] paints.
var Dirt = document.TileCell(1, 1)

// World is an editor of a world whose one room, hall, has 10 × 5 cells of 16 units. All its rooms are loaded.
type World struct {
	*rooms.Editor
	T testing.TB
	// Ground is the tile layer of every room, and Objects the object layer.
	Ground, Objects document.ID
}

// New returns the world, with its room in hand.
func New(t testing.TB) *World {
	w := &World{T: t}
	settings := document.NewSettings(document.NewID())
	settings.Bounds = image.Rect(0, 0, 10, 5)
	level := document.NewLevel(settings)
	w.Must(undo.New(level).Do("", func(tx *undo.Tx) error {
		set := &document.Tileset{Image: "builtin:none.png", TileSize: image.Pt(16, 16)}
		tx.Add(&document.Sheet{Node: document.Node{ID: document.NewID(), Name: "tiles"}, Key: Dirt.Sheet(), Tileset: set})
		w.Ground = edit.AddLayer(tx, document.TileLayer, document.ID{})
		w.Objects = edit.AddLayer(tx, document.ObjectLayer, document.ID{})
		return nil
	}))
	hall := rooms.RoomOf("/nowhere/hall.fio", level)
	opened := levelfile.NewWorld(&world.World{ID: document.NewID(), Rooms: []world.Room{hall}}, "/nowhere/a.fioworld", levelfile.OpenOptions{})
	w.Editor = rooms.NewEditor(opened.World, opened.Store, host{w})
	host{w}.Create(hall, level)
	w.InHand = hall.ID
	return w
}

type host struct{ w *World }

func (host) Load(document.ID) bool   { return false }
func (host) Stored(document.ID) bool { return false }
func (host) Changed()                {}

func (h host) Enter(room document.ID) { h.w.InHand = room }

func (h host) Create(room world.Room, level *document.Level) {
	h.w.Attach(room.ID, session.New(level, assets.New()))
}

// Must fails the test on an error.
func (w *World) Must(err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatal(err)
	}
}

// Level returns that of a room.
func (w *World) Level(room document.ID) *document.Level { return w.Session(room).Level() }

// Paint puts [Dirt] in a cell of the room in hand.
func (w *World) Paint(at image.Point) {
	w.Must(w.Session(w.InHand).Do("Paint", func(tx *undo.Tx) { tx.SetCell(w.Ground, at, Dirt) }))
}

// Place adds an entity to the room in hand.
func (w *World) Place(name string, at document.Vec3) document.ID {
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: w.Objects, Name: name}, Pos: at}
	w.Must(w.Session(w.InHand).Do("Place", func(tx *undo.Tx) { tx.Add(e) }))
	return e.ID
}

// Layout lists the rooms with their places.
func (w *World) Layout() string { return Layout(w.World()) }

// Layout lists the rooms of a world with their places.
func Layout(w *world.World) string {
	var rooms []string
	for _, r := range w.Rooms {
		rooms = append(rooms, fmt.Sprint(r.Name, " ", r.Rect))
	}
	return strings.Join(rooms, ", ")
}

// Write saves a world of copies of a level, in rows of so many, and returns its file. Its rooms are r0.fio, r1.fio and so on.
func Write(t testing.TB, dir string, level *document.Level, count, perRow int) string {
	t.Helper()
	changes := world.Changes{World: &world.World{ID: document.NewID()}, Levels: map[document.ID]*document.Level{}}
	for i := range count {
		room := rooms.RoomOf(format.FreeRoomFile(&world.World{}, document.PathOf(dir), fmt.Sprint("r", i), ".fio"), level)
		room.Rect = room.Rect.Add(image.Pt(i%perRow*room.Rect.Dx(), i/perRow*room.Rect.Dy()))
		copied, err := rooms.CopyOf(level, room.ID)
		if err != nil {
			t.Fatal(err)
		}
		changes.World.Rooms = append(changes.World.Rooms, room)
		changes.Levels[room.ID] = copied
	}
	file := document.PathOf(dir).Resolve("game" + world.Extension).File()
	if _, err := levelfile.NewWorld(changes.World, file, levelfile.OpenOptions{}).Store.Save(changes); err != nil {
		t.Fatal(err)
	}
	return file
}
