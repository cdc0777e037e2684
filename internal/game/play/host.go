package play

import (
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/scripting"
)

// maxSpawned is how many spawned entities can be in the game at once.
const maxSpawned = 10000

// host is the side of a room that behaviours see.
type host struct{ *Room }

// actorOf returns the actor that a behaviour has been handed, in whichever room.
func actorOf(a *behavior.Actor) *actor {
	h, _ := a.Host.(host) // no actor has another
	return h.actors[a.Index]
}

func (h host) Now() int64               { return h.game.now }
func (h host) Tuning() *document.Play   { return &h.tuning }
func (h host) Cancel(t *behavior.Actor) { h.signals.Cancel(t.Entity.ID) }

func (h host) Players() []*behavior.Player { return h.game.playerStates[:len(h.occupants())] }

func (h host) Player(index int) *behavior.Player {
	if index < 0 || index >= len(h.game.playerStates) {
		return nil
	}
	return h.game.playerStates[index]
}

func (h host) FindInWorld(l behavior.Link) *behavior.Actor {
	return h.roomOf(l).find(l)
}

func (h host) Find(l behavior.Link) *behavior.Actor { return h.find(l) }

func (h host) UseVersion2() bool {
	allowed := !h.game.options.Version1Rules
	h.game.needsVersion2 = h.game.needsVersion2 || allowed
	return allowed
}

func (h host) Walkers(box document.Box) (list []*behavior.Actor) {
	for _, t := range h.within(box) {
		if t.walks() && t.Placed && !t.parked && !t.Disabled && !t.Look.Hidden {
			list = append(list, &t.Actor)
		}
	}
	return list
}

func (h host) Senders(t *behavior.Actor, inputs ...string) int {
	return h.senders.count(t.Entity, inputs) + h.game.library.senders(h.place, t.Entity.ID, inputs)
}

// spelling returns the one of names that is name in any letter case, or "".
func spelling(names []string, name string) string {
	if i := slices.IndexFunc(names, func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 {
		return names[i]
	}
	return ""
}

func (h host) Fire(b *behavior.Actor, output, value string, by *behavior.Player) {
	if h.fire(b, output, value, by) {
		scripting.Hear(b, output, value, by)
	}
}

// fire reports whether the actor is there to fire.
func (h host) fire(b *behavior.Actor, output, value string, by *behavior.Player) bool {
	t, index := h.byID[b.Entity.ID], -1
	if t == nil || h.game.restoring {
		return false
	}
	if by != nil {
		index = by.Index
	}
	t.reached = t.reached || output != "OnLockedUse"
	h.signals.Fire(&t.outputs, output, value, index)
	return true
}

func (h host) Changed(t *behavior.Actor) { h.Move(t, t.Pos) }

func (h host) Move(b *behavior.Actor, to document.Vec3) {
	if t := h.byID[b.Entity.ID]; t != nil {
		h.relocate(t, to)
	}
}

// rider is a walker that a moving solid takes along.
type rider struct {
	*move.Walker
	character *actor // nil for a player
	from      document.Vec3
}

func (h host) Push(b *behavior.Actor, to document.Vec3) bool {
	t, from := h.byID[b.Entity.ID], b.Pos
	if t == nil {
		return false
	}
	h.relocate(t, to)
	if !t.blocking || to == from {
		return true
	}
	riders, crushed := t.riders(make([]rider, 0, 4)), false
	if len(riders) == 0 {
		return true
	}
	h.space.Remove(t.volume)
	for _, on := range riders {
		on.Carry(to.Sub(from))
		crushed = crushed || t.volume.Overlaps(on.Box())
	}
	for _, on := range riders {
		if crushed {
			on.Pos = on.from
		} else if on.character != nil {
			on.character.FollowBody()
		}
	}
	if crushed {
		to = from
	}
	h.relocate(t, to)
	return !crushed
}

// riders appends those who stand on a solid, or whom it has run into.
func (t *actor) riders(to []rider) []rider {
	r := t.room
	add := func(w *move.Walker, character *actor) {
		if !w.Noclip && (w.Ground == t.volume || t.volume.Overlaps(w.Box())) {
			to = append(to, rider{w, character, w.Pos})
		}
	}
	for _, p := range r.occupants() {
		add(&p.Walker, nil)
	}
	r.near = r.touchable.Near(r.near[:0], boxes.Grown(t.volume.Bounds(), r.tuning.Height))
	for _, other := range r.near {
		if other.walks() && other.Placed {
			add(other.walker, other)
		}
	}
	return to
}

func (h host) Sound(t *behavior.Actor, s behavior.Sound, playing bool) {
	s.Pos = h.worldPos(t)
	kind := SoundStopped
	if playing {
		kind = SoundStarted
	}
	h.addEvent(Event{Kind: kind, Tick: h.game.now, Source: t.Entity.ID, Sound: s})
}

func (h host) Spawn(class string, by, at *behavior.Actor) bool {
	r := actorOf(at).room
	if r.alive >= maxSpawned {
		h.warn(by.Entity.ID, fmt.Sprintf("%s made nothing: there are %d spawned entities already",
			document.Describe(by.Entity), maxSpawned))
		return false
	}
	h.spawns++
	e := &document.Entity{Class: class, Pos: r.worldPos(at), Yaw: at.Yaw}
	e.ID = by.Entity.ID.Derive(fmt.Sprint("spawn ", h.spawns))
	var maker *document.Entity
	if r == h.Room {
		maker = by.Entity
	}
	t := r.addSpawned(e, maker)
	r.wake(t)
	t.Behavior.Start(&t.Actor)
	return true
}

// addSpawned adds an entity that the level lacks, with the layer and the look of its maker, which may be nil.
func (r *Room) addSpawned(e, maker *document.Entity) *actor {
	if maker != nil {
		e.Sprite = maker.Sprite
		e.Parent = maker.Parent
		e.Order = maker.Order
	}
	t := r.add(e)
	if maker != nil {
		t.madeBy = maker.ID
	}
	t.spawned = true
	r.alive++
	r.pending.Spawned = append(r.pending.Spawned, e)
	return t
}

func (h host) Hurt(p *behavior.Player, damage int64) {
	h.game.players[p.Index].hurt(h.game.here, damage)
}

func (h host) Teleport(p *behavior.Player, to *behavior.Actor) {
	if t := actorOf(to); t.room != h.game.here {
		h.game.journey = &journey{to: t.room, arrival: t}
		return
	}
	h.game.here.standAt(h.game.players[p.Index], to)
}

func (h host) SetCheckpoint(a *behavior.Actor) {
	h.game.checkpoint = actorOf(a)
	h.addEvent(Event{Kind: CheckpointReached, Tick: h.game.now, Source: a.Entity.ID, Text: "Reached " + h.label(a.Entity.ID)})
}
