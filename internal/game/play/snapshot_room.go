package play

import (
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/nav"
	"fio-editor/internal/game/play/wire"
)

// savedRoom is a room in a [Snapshot].
type savedRoom struct {
	static  *staticRoom
	actors  []*savedActor
	avatars []savedAvatar
	signals *wire.Snapshot
	counts  roomCounts
	cells   collide.CellEdits
}

type roomCounts struct {
	spawns, alive int
	lowest        float64
}

type savedAvatar struct {
	avatar     // without its start
	start  int // the index of that, or -1
}

// staticRoom is the part of a room that only an edit changes.
type staticRoom struct {
	place  world.Room
	level  *document.Level
	tuning document.Play
	// space has the cells and the scenery. It is only ever copied.
	space   *collide.World
	scenery map[document.ID]*collide.Body
	graph   *nav.Graph
}

func (r *Room) canLoad(s *savedRoom) bool {
	place := &s.static.place
	return r.level == s.static.level && r.place.ID == place.ID && r.place.Rect == place.Rect && r.place.Depth == place.Depth
}

func (r *Room) static() *staticRoom {
	if r.saved != nil && r.canLoad(r.saved) {
		return r.saved.static
	}
	s := &staticRoom{place: r.place, level: r.level, tuning: r.tuning, space: r.space.Copy(), scenery: maps.Clone(r.scenery)}
	s.graph = r.planner.Graph
	for _, t := range r.actors {
		s.space.Remove(t.volume)
	}
	return s
}

// room returns a room of a game, without actors.
func (s *staticRoom) room(g *Game) *Room {
	r := g.emptyRoom(s.place, s.level)
	r.tuning = s.tuning
	r.space = s.space.Copy()
	r.scenery = maps.Clone(s.scenery)
	r.planner.Graph = s.graph
	r.makeIndexes()
	r.readTerrain()
	return r
}

// save returns the same pointer as the last time, if nothing has changed.
func (r *Room) save() *savedRoom {
	s := savedRoom{static: r.static(), signals: r.signals.Snapshot(), counts: roomCounts{r.spawns, r.alive, r.space.Lowest()}}
	s.cells = r.cellEdits
	last := r.saved
	if last == nil {
		last = &savedRoom{avatars: r.avatars.save()}
	}
	s.avatars = last.avatars
	same := len(last.actors) == len(r.actors)
	for i, t := range r.actors {
		if !t.isAsSaved() {
			t.save()
		}
		same = same && last.actors[i] == t.saved
	}
	if same && s.static == last.static && s.signals == last.signals && s.counts == last.counts && behavior.SameBits(&s.cells, &last.cells) {
		return last
	}
	s.actors = make([]*savedActor, len(r.actors))
	for i, t := range r.actors {
		s.actors[i] = t.saved
	}
	r.saved = new(s)
	return r.saved
}

func (r *Room) load(s *savedRoom) {
	r.saved = s
	r.spawns = s.counts.spawns
	r.alive = s.counts.alive
	r.space.SetLowest(s.counts.lowest)
	r.setCellEdits(s.cells)
	r.signals.Load(s.signals, r.game.now)
	r.trails = [MaxPlayers]Trail{}
	r.pending.settleMoved()
	r.pending.Changes = Changes{Poses: r.pending.Poses}
	relist := r.resizeActors(len(s.actors))
	for i, saved := range s.actors {
		if t := r.actors[i]; t.saved != saved || !t.isAsSaved() {
			relist = !t.isListedLike(&saved.actor) || relist
			t.load(saved)
		}
	}
	if relist {
		r.relistActors()
	}
	r.avatars.load(s.avatars)
}

// resizeActors drops the last actors, or adds blank ones, and reports whether it has.
func (r *Room) resizeActors(count int) bool {
	if count == len(r.actors) {
		return false
	}
	for _, t := range r.actors[min(count, len(r.actors)):] {
		t.setSlots(slots{})
	}
	r.pending.stale = slices.DeleteFunc(r.pending.stale, func(t *actor) bool { return t.Index >= count })
	r.actors = r.actors[:min(count, len(r.actors))]
	for len(r.actors) < count {
		r.actors = append(r.actors, &actor{room: r, volume: &collide.Body{}})
	}
	return true
}

// relistActors makes anew the lists that lead to the actors, other than those by place.
func (x *actorIndex) relistActors() {
	clear(x.byID)
	clear(x.byName)
	x.senders = newSenderIndex()
	x.awake, x.neverParked = x.awake[:0], x.neverParked[:0]
	x.tickersStale = true
	for _, t := range x.actors {
		if t.gone {
			continue
		}
		x.byID[t.Entity.ID] = t
		x.indexName(t)
		x.senders.add(t)
		if t.parks && !t.parked {
			x.awake = append(x.awake, t)
		} else if t.ticker != nil && !t.parks {
			x.neverParked = append(x.neverParked, t)
		}
	}
}

func (v *avatars) save() (list []savedAvatar) {
	for _, a := range v.list {
		s := savedAvatar{a, -1}
		if a.start != nil {
			s.avatar.start, s.start = nil, a.start.Index
		}
		list = append(list, s)
	}
	return list
}

func (v *avatars) load(list []savedAvatar) {
	v.list = v.list[:0]
	for _, s := range list {
		if s.start >= 0 {
			s.avatar.start = v.room.actors[s.start]
		}
		v.list = append(v.list, s.avatar)
	}
}
