package play

import (
	"fmt"
	"iter"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// These are the methods of [scripting.Directory].

// maxSpawns is how many entities a room can have made when a script asks for another. Each keeps its place once it is gone.
const maxSpawns = 100_000

func (s scriptRoom) Number(a *behavior.Actor) int64 {
	return int64(slices.Index(s.room.game.rooms, s.room))<<32 | int64(a.Index)
}

func (s scriptRoom) Numbered(n int64) *behavior.Actor {
	return &s.room.game.rooms[n>>32].actors[n&(1<<32-1)].Actor
}

func (s scriptRoom) WithID(id document.ID) *behavior.Actor {
	if t := s.room.byID[id]; t != nil {
		return &t.Actor
	}
	for _, r := range s.room.game.rooms {
		if t := r.byID[id]; t != nil {
			return &t.Actor
		}
	}
	return nil
}

func (s scriptRoom) Actors() iter.Seq[*behavior.Actor]    { return actorsOf([]*Room{s.room}) }
func (s scriptRoom) AllActors() iter.Seq[*behavior.Actor] { return actorsOf(s.room.game.rooms) }

func actorsOf(rooms []*Room) iter.Seq[*behavior.Actor] {
	return func(yield func(*behavior.Actor) bool) {
		for _, r := range rooms {
			for _, t := range r.actors {
				if !yield(&t.Actor) {
					return
				}
			}
		}
	}
}

func (s scriptRoom) Near(box document.Box) (found []*behavior.Actor) {
	for _, t := range s.room.touchable.Near(nil, box) {
		found = append(found, &t.Actor)
	}
	return found
}

func (s scriptRoom) SpawnAt(class string, by *behavior.Actor, pos document.Vec3) (*behavior.Actor, error) {
	r := s.room
	if r.alive >= maxSpawned || r.spawns >= maxSpawns {
		return nil, fmt.Errorf("a room can have %d spawned entities at once, and %d in all", maxSpawned, maxSpawns)
	}
	r.spawns++
	e := &document.Entity{Class: class, Pos: pos}
	e.ID = by.Entity.ID.Derive(fmt.Sprint("spawn ", r.spawns))
	t := r.addSpawned(e, nil)
	r.wake(t)
	t.Behavior.Start(&t.Actor)
	return &t.Actor, nil
}

func (s scriptRoom) Send(to *behavior.Actor, c behavior.Call) error {
	if t := actorOf(to); !t.gone {
		return t.call(c)
	}
	return nil
}

func (s scriptRoom) FireOwn(a *behavior.Actor, output, value string, by *behavior.Player) {
	host{s.room}.fire(a, output, value, by)
}

func (s scriptRoom) Refresh(a *behavior.Actor) {
	t := actorOf(a)
	s.room.refresh(t)
	if t.blocking {
		s.room.unstickPlayers()
	}
}
