package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/game/play/behave"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
)

// maxSpawned is how many spawned entities can be in the game at once.
const maxSpawned = 10000

// host is the side of a game that behaviours see.
type host struct{ *Game }

func (h host) Now() int64                { return h.now }
func (h host) Space() *collide.World     { return h.space }
func (h host) Tuning() *document.Play    { return &h.tuning }
func (h host) Players() []*behave.Player { return h.cast }
func (h host) Cancel(t *behave.Thing)    { h.board.Cancel(t.Entity.ID) }

func (h host) Find(l behave.Link) *behave.Thing {
	if t := h.byID[l.ID]; t != nil {
		return &t.Thing
	}
	if named := h.byName[l.Name]; len(named) > 0 {
		return &named[0].Thing
	}
	return nil
}

func (h host) Senders(t *behave.Thing, inputs ...string) int {
	return h.senders.count(t.Entity, inputs)
}

// spelling returns the one of names that is name in any letter case, or "".
func spelling(names []string, name string) string {
	if i := slices.IndexFunc(names, func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 {
		return names[i]
	}
	return ""
}

func (h host) Fire(b *behave.Thing, output, value string, by *behave.Player) {
	t, index := h.byID[b.Entity.ID], -1
	if t == nil {
		return
	}
	if by != nil {
		index = by.Index
	}
	t.reached = t.reached || output != "OnLockedUse"
	h.board.Fire(&t.outputs, output, value, index)
}

func (h host) Changed(t *behave.Thing) { h.Move(t, t.Pos) }

func (h host) Move(b *behave.Thing, to document.Vec3) {
	if t := h.byID[b.Entity.ID]; t != nil {
		h.relocate(t, to)
	}
}

// rider is a walker that a moving solid takes along.
type rider struct {
	*move.Walker
	monster *thing // nil for a player
	from    document.Vec3
}

func (h host) Push(b *behave.Thing, to document.Vec3) bool {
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
	h.space.Remove(t.Volume)
	for _, r := range riders {
		r.Carry(to.Sub(from))
		crushed = crushed || t.Volume.Overlaps(r.Box())
	}
	for _, r := range riders {
		if crushed {
			r.Pos = r.from
		} else if r.monster != nil {
			r.monster.Follow(r.Walker)
		}
	}
	if crushed {
		to = from
	}
	h.relocate(t, to)
	return !crushed
}

// riders appends those who stand on a solid, or whom it has run into.
func (g *Game) riders(t *thing, to []rider) []rider {
	add := func(w *move.Walker, monster *thing) {
		if w != nil && !w.Noclip && (w.Ground == t.Volume || t.Volume.Overlaps(w.Box())) {
			to = append(to, rider{w, monster, w.Pos})
		}
	}
	for _, p := range g.players {
		add(&p.Walker, nil)
	}
	g.near = g.touchable.Near(g.near[:0], collide.Grown(t.Volume.Bounds(), g.tuning.Height))
	for _, other := range g.near {
		add(other.Walker(), other)
	}
	return to
}

func (h host) Spawn(class string, by, at *behave.Thing) bool {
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
	h.news.Spawned = append(h.news.Spawned, e)
	h.wake(t)
	t.Mind.Start()
	return true
}

func (h host) Hurt(p *behave.Player, damage int64) { h.hurt(h.players[p.Index], damage) }

func (h host) Teleport(p *behave.Player, to *behave.Thing) {
	p.Yaw = to.Yaw
	p.Vel = p.Facing().Mul(document.Vec2{p.Vel[0], p.Vel[1]}.Len())
	h.place(h.players[p.Index], to.Feet())
}

func (h host) Sound(t *behave.Thing, s behave.Sound, playing bool) {
	s.Pos = h.worldPos(t)
	kind := SoundStopped
	if playing {
		kind = SoundStarted
	}
	h.news.tell(Event{Kind: kind, Tick: h.now, Source: t.Entity.ID, Sound: s})
}

func (h host) ChangeLevel(file document.Path) {
	if !h.finished {
		h.finished, h.nextLevel = true, file
		h.news.tell(Event{Kind: LevelEnded, Tick: h.now, Level: file, Text: "Finished; next: " + cmp.Or(string(file), "the end")})
	}
}
