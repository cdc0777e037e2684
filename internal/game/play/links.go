package play

import (
	"slices"
	"sync"
	"sync/atomic"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/world"
)

// linkIndex knows which room of a world has an entity, and which wires leave their rooms.
// It is filled in the background, and a question that needs it waits. Copies of a game share it.
type linkIndex struct {
	// rooms follows the world's list. Each reads its room once.
	rooms   []func() *roomLinks
	stopped *atomic.Bool
}

type roomLinks struct {
	entities map[document.ID]bool
	outgoing []outgoingWire
}

type outgoingWire struct {
	source, target document.ID
	input          string
}

func scanLinks(s Source) *linkIndex {
	x := &linkIndex{stopped: new(atomic.Bool)}
	for _, room := range s.World.Rooms {
		x.rooms = append(x.rooms, sync.OnceValue(func() *roomLinks {
			level, err := s.read(room)
			if err != nil { // the game warns when it needs the room
				return &roomLinks{}
			}
			return linksOf(level)
		}))
	}
	go func() {
		for i := 0; i < len(x.rooms) && !x.stopped.Load(); i++ {
			x.at(i)
		}
	}()
	return x
}

// stop ends the reading ahead, after which a room is read when it is asked about. It takes a nil index.
func (x *linkIndex) stop() {
	if x != nil {
		x.stopped.Store(true)
	}
}

// at waits for the entry of a room.
func (x *linkIndex) at(index int) *roomLinks { return x.rooms[index]() }

func linksOf(level *document.Level) *roomLinks {
	l := &roomLinks{entities: map[document.ID]bool{}}
	for o := range level.Walk(document.ID{}) {
		e, ok := o.(*document.Entity)
		if !ok {
			continue
		}
		l.entities[e.ID] = true
		for _, w := range e.Wires {
			if !w.Target.IsZero() && level.Entity(w.Target) == nil {
				l.outgoing = append(l.outgoing, outgoingWire{e.ID, w.Target, w.Input})
			}
		}
	}
	return l
}

// edited follows an edit of a room.
func (l *library) edited(room world.Room, level *document.Level) {
	if l.World != nil && l.World.Index(room.ID) >= 0 {
		links := linksOf(level)
		l.links = &linkIndex{slices.Clone(l.links.rooms), l.links.stopped}
		l.links.rooms[l.World.Index(room.ID)] = func() *roomLinks { return links }
		l.saved = nil
	}
}

// roomWith returns the first room of the world that has an entity.
func (l *library) roomWith(id document.ID) (world.Room, bool) {
	if l.World != nil && !id.IsZero() {
		for i, room := range l.World.Rooms {
			if l.links.at(i).entities[id] {
				return room, true
			}
		}
	}
	return world.Room{}, false
}

// senders counts the entities of other rooms that have a wire to one of some inputs of an entity.
func (l *library) senders(of world.Room, target document.ID, inputs []string) int {
	if l.World == nil || IsLone(of) {
		return 0
	}
	var sources []document.ID
	for i := range l.World.Rooms {
		for _, w := range l.links.at(i).outgoing {
			if w.target == target && spelling(inputs, w.input) != "" && !slices.Contains(sources, w.source) {
				sources = append(sources, w.source)
			}
		}
	}
	return len(sources)
}

// roomOf returns the room that a link from this one leads into, and starts it if need be.
// That is this room for a name, and for an ID that no room has.
func (r *Room) roomOf(l behavior.Link) *Room {
	if r.byID[l.ID] != nil || r.level.Entity(l.ID) != nil {
		return r
	}
	if place, ok := r.game.library.roomWith(l.ID); ok {
		if other := r.game.openRoom(place); other != nil {
			return other
		}
	}
	return r
}
