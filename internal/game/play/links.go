package play

import (
	"slices"
	"sync/atomic"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/world"
)

// linkIndex knows which room of a world has an entity, and which wires leave their rooms.
// It is filled in the background, and a question that needs it waits.
type linkIndex struct {
	// rooms follows the world's list. Each entry may be used once its channel is closed.
	rooms   []roomLinks
	stopped atomic.Bool
}

type roomLinks struct {
	scanned  chan struct{}
	entities map[document.ID]bool
	outgoing []outgoingWire
}

type outgoingWire struct {
	source, target document.ID
	input          string
}

func scanLinks(s Source) *linkIndex {
	x := &linkIndex{rooms: make([]roomLinks, len(s.World.Rooms))}
	for i := range x.rooms {
		x.rooms[i].scanned = make(chan struct{})
	}
	go func() {
		for i, room := range s.World.Rooms {
			if !x.stopped.Load() {
				if level, err := s.read(room); err == nil { // the game warns when it needs the room
					x.rooms[i].scan(level)
				}
			}
			close(x.rooms[i].scanned)
		}
	}()
	return x
}

// stop takes a nil index.
func (x *linkIndex) stop() {
	if x != nil {
		x.stopped.Store(true)
	}
}

// at waits for the entry of a room.
func (x *linkIndex) at(index int) *roomLinks {
	<-x.rooms[index].scanned
	return &x.rooms[index]
}

func (l *roomLinks) scan(level *document.Level) {
	l.entities = map[document.ID]bool{}
	l.outgoing = nil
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
}

// edited follows an edit of a room.
func (l *library) edited(room world.Room, level *document.Level) {
	if l.World != nil && l.World.Index(room.ID) >= 0 {
		l.links.at(l.World.Index(room.ID)).scan(level)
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
