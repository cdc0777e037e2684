package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/move"
)

// maxSpawned is how many spawned entities can be in the game at once.
const maxSpawned = 10000

// host is the side of a game that behaviours see.
type host struct{ *Game }

func (h host) Now() int64                  { return h.now }
func (h host) Tuning() *document.Play      { return &h.tuning }
func (h host) Players() []*behavior.Player { return h.playerStates }
func (h host) Cancel(t *behavior.Actor)    { h.signals.Cancel(t.Entity.ID) }

func (h host) Find(l behavior.Link) *behavior.Actor {
	if t := h.byID[l.ID]; t != nil {
		return &t.Actor
	}
	if named := h.byName[l.Name]; len(named) > 0 {
		return &named[0].Actor
	}
	return nil
}

func (h host) Senders(t *behavior.Actor, inputs ...string) int {
	return h.senders.count(t.Entity, inputs)
}

// spelling returns the one of names that is name in any letter case, or "".
func spelling(names []string, name string) string {
	if i := slices.IndexFunc(names, func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 {
		return names[i]
	}
	return ""
}

func (h host) Fire(b *behavior.Actor, output, value string, by *behavior.Player) {
	t, index := h.byID[b.Entity.ID], -1
	if t == nil {
		return
	}
	if by != nil {
		index = by.Index
	}
	t.reached = t.reached || output != "OnLockedUse"
	h.signals.Fire(&t.outputs, output, value, index)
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
	riders, crushed := h.riders(t, make([]rider, 0, 4)), false
	if len(riders) == 0 {
		return true
	}
	h.space.Remove(t.volume)
	for _, r := range riders {
		r.Carry(to.Sub(from))
		crushed = crushed || t.volume.Overlaps(r.Box())
	}
	for _, r := range riders {
		if crushed {
			r.Pos = r.from
		} else if r.character != nil {
			r.character.FollowBody()
		}
	}
	if crushed {
		to = from
	}
	h.relocate(t, to)
	return !crushed
}

// riders appends those who stand on a solid, or whom it has run into.
func (g *Game) riders(t *actor, to []rider) []rider {
	add := func(w *move.Walker, character *actor) {
		if !w.Noclip && (w.Ground == t.volume || t.volume.Overlaps(w.Box())) {
			to = append(to, rider{w, character, w.Pos})
		}
	}
	for _, p := range g.players {
		add(&p.Walker, nil)
	}
	g.near = g.touchable.Near(g.near[:0], boxes.Grown(t.volume.Bounds(), g.tuning.Height))
	for _, other := range g.near {
		if other.walks() && other.Placed {
			add(other.walker, other)
		}
	}
	return to
}

func (h host) Spawn(class string, by, at *behavior.Actor) bool {
	if h.alive >= maxSpawned {
		h.warn(by.Entity.ID, fmt.Sprintf("%s made nothing: there are %d spawned entities already",
			document.Describe(by.Entity), maxSpawned))
		return false
	}
	h.spawns++
	e := &document.Entity{Class: class, Pos: h.worldPos(at), Yaw: at.Yaw, Sprite: by.Entity.Sprite}
	e.ID = by.Entity.ID.Derive(fmt.Sprint("spawn ", h.spawns))
	e.Parent = by.Entity.Parent
	e.Order = by.Entity.Order
	t := h.add(e)
	t.spawned, h.alive = true, h.alive+1
	h.pending.Spawned = append(h.pending.Spawned, e)
	h.wake(t)
	t.Behavior.Start(&t.Actor)
	return true
}

func (h host) Hurt(p *behavior.Player, damage int64) { h.hurt(h.players[p.Index], damage) }

func (h host) Teleport(p *behavior.Player, to *behavior.Actor) {
	walker := &h.players[p.Index].Walker
	walker.Yaw = to.Yaw
	walker.Vel = walker.Facing().Mul(document.Vec2{walker.Vel[0], walker.Vel[1]}.Len())
	h.place(h.players[p.Index], to.Feet())
}

func (h host) Sound(t *behavior.Actor, s behavior.Sound, playing bool) {
	s.Pos = h.worldPos(t)
	kind := SoundStopped
	if playing {
		kind = SoundStarted
	}
	h.pending.addEvent(Event{Kind: kind, Tick: h.now, Source: t.Entity.ID, Sound: s})
}

func (h host) ChangeLevel(file document.Path) {
	if !h.finished {
		h.finished, h.nextLevel = true, file
		h.pending.addEvent(Event{Kind: LevelEnded, Tick: h.now, Level: file, Text: "Finished; next: " + cmp.Or(string(file), "the end")})
	}
}
