package game

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play"
	"fio-editor/projection"
)

// followRooms keeps a scene for the players' room and for each neighbour. Those of the
// neighbours are built on other goroutines, so that walking into one holds up no frame.
func (r *Run) followRooms() {
	wanted := append(r.Game.Neighbors(), r.Game.Here())
	for room := range r.scenes {
		if !slices.Contains(wanted, room) {
			r.retire(room)
		}
	}
	for _, room := range wanted {
		if r.scenes[room] == nil {
			r.scenes[room] = r.buildScene(room)
		}
	}
	r.scene = r.sceneOf(r.Game.Here())
	r.Tables = r.scene.tables
}

func (r *Run) buildScene(room *play.Room) *scene {
	room.Recount()
	s := newScene(projection.New(r.options.Assets), room.Level().Snapshot())
	if room == r.Game.Here() {
		s.build()
		return s
	}
	s.built = make(chan struct{})
	go func() {
		defer close(s.built)
		defer panics.Log()
		s.build()
	}()
	return s
}

// sceneOf waits for the scene of a room. It is nil if the room has none.
func (r *Run) sceneOf(room *play.Room) *scene {
	s := r.scenes[room]
	if s != nil && s.built != nil {
		<-s.built
	}
	return s
}

func (r *Run) retire(room *play.Room) {
	if r.OnRetire != nil {
		r.OnRetire(r.sceneOf(room).tables)
	}
	delete(r.scenes, room)
}

// TablesOf returns the tables of a room that is in sight, and otherwise nil. It takes nil.
func (r *Run) TablesOf(room *play.Room) *projection.Tables {
	if slices.Contains(r.Game.InSight(), room) && r.scenes[room] != nil {
		return r.sceneOf(room).tables
	}
	return nil
}

// Neighbor is a room that is seen beside the players' own.
type Neighbor struct {
	Tables *projection.Tables
	// Shift leads from a position in it to the same place in the players' room.
	Shift document.Vec3
	// Area is the part of its own picture that it covers.
	Area image.Rectangle
}

// Neighbors lists the rooms to draw around [Run.Tables].
func (r *Run) Neighbors() (neighbors []Neighbor) {
	for _, room := range r.othersInSight() {
		if s, place := r.sceneOf(room), room.Place(); s != nil {
			neighbors = append(neighbors, Neighbor{s.tables, room.Shift(), place.Rect.Sub(place.Offset())})
		}
	}
	return neighbors
}

// Preview shows an edit of a room that is under way. The game does not feel it until [Run.Commit].
func (r *Run) Preview(room world.Room, changes document.ChangeSet, level *document.Level) {
	if r.timeline != nil {
		r.timeline.Preview(room, changes)
	}
	if s := r.sceneOf(r.Game.Room(room.ID)); s != nil {
		s.edit(changes, level)
		s.showCells(r.Game.Room(room.ID), true)
	}
}

// Commit gives the game an edit that has been previewed; level is as it is after
// it. This ends a recording, which could no longer be replayed.
func (r *Run) Commit(room world.Room, changes document.ChangeSet, level *document.Level) {
	r.EndRecording()
	if r.timeline != nil {
		r.timeline.Edit(room, changes, level.Snapshot())
	} else {
		r.Game.ApplyTo(room, level.Snapshot(), changes)
	}
	r.present()
}

// SetSource is [play.Game.SetSource]. It ends a recording too.
func (r *Run) SetSource(s play.Source) {
	r.EndRecording()
	r.driver.SetSource(s)
	r.present()
}

// Select marks objects in a running room.
func (r *Run) Select(room document.ID, ids []document.ID) {
	if s := r.sceneOf(r.Game.Room(room)); s != nil {
		s.tables.Select(s.level, ids)
	}
}
