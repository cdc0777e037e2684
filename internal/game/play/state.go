package play

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/foreign"
)

// Player is the state of one player, for a camera and a HUD.
type Player struct {
	// Avatar is the entity that shows it. Leave it out of its own first-person view.
	Avatar document.ID
	// Pos is where its feet are.
	Pos, Velocity document.Vec3
	// Eye is where its camera is, or what a 2D camera follows, smoothed over
	// stairs. Between ticks, go from EyeBefore to Eye; after a teleport they are equal.
	Eye, EyeBefore document.Vec3
	// Rise is how far Pos is shifted up the picture by the height of isometric ground.
	Rise float64
	// Yaw is in degrees counter-clockwise from east, and Pitch in degrees up.
	Yaw, Pitch float64
	// Inventory.Keys must not be written to.
	Inventory
	Message string
	Deaths  int
	// Attacking and Hurt are set for a moment after an attack is made or suffered.
	Attacking, Hurt bool

	OnGround, Crouched, Swimming, Climbing, Noclip, God, Finished bool
}

// Players returns how many play.
func (g *Game) Players() int { return len(g.players) }

// Player returns the state of a player, counted from 0.
func (g *Game) Player(index int) Player {
	p := g.players[index]
	out := Player{
		Avatar: p.avatar.ID, Pos: g.space.Frame.ToWorld(p.Pos), Velocity: g.space.Frame.ToWorld(p.Vel),
		Eye: p.shown.eye, EyeBefore: p.shownBefore.eye, Yaw: p.Yaw, Pitch: p.Pitch,
		Inventory: Inventory{p.Health, p.Coins, p.Keys}, Deaths: p.deaths,
		Attacking: g.now-p.attackedAt < attackTicks/2, Hurt: g.now-p.hurtAt < hazardTicks,
		OnGround: p.OnGround, Crouched: p.Crouched, Swimming: p.Swimming, Climbing: p.Climbing,
		Noclip: p.Noclip, God: p.god, Finished: g.finished,
	}
	if g.space.Frame.Angled {
		out.Rise = p.Pos[2]
	}
	if g.now < p.MessageUntil {
		out.Message = p.Message
	}
	return out
}

// view is where a player is drawn.
type view struct{ feet, eye document.Vec3 }

// Trail is where a player has been.
type Trail struct {
	// Paths are lines through its feet; a teleport or a respawn starts a new one.
	Paths  [][]document.Vec3
	Deaths []document.Vec3
}

// Trail returns the trail of a player so far. The caller must not write to it.
func (g *Game) Trail(index int) Trail { return g.players[index].trail }

// show notes where a player is, for drawing and for its trail.
func (g *Game) show(p *player) {
	frame := g.space.Frame
	p.shown = view{frame.ToWorld(p.Pos.Add(document.Vec3{0, 0, p.Lag})), frame.ToWorld(p.Eye())}
	at := frame.ToWorld(p.Pos)
	if g.tuning.Controller == document.FirstPerson {
		p.shown.feet = at
	}
	if p.Teleported {
		p.Teleported, p.shownBefore = false, p.shown
		p.trail.Paths = append(p.trail.Paths, []document.Vec3{at})
		return
	}
	path := &p.trail.Paths[len(p.trail.Paths)-1]
	n := len(*path)
	switch step := at.Sub((*path)[n-1]); {
	case !p.Alive() || step.LenSqr() < 1e-4:
	case n > 1 && step.Normalize().Dot((*path)[n-1].Sub((*path)[n-2]).Normalize()) > 1-1e-9: // straight on
		(*path)[n-1] = at
	default:
		*path = append(*path, at)
	}
}

// Live returns the running values of an entity's fields, followed by its state,
// such as how far a door is open. It is nil for an entity that is not in the game.
func (g *Game) Live(id document.ID) (fields document.Fields) {
	if t := g.byID[id]; t != nil {
		g.describe(t, func(name string, v document.Value) { fields = append(fields, document.Field{Name: name, Value: v}) })
	}
	return fields
}

func (g *Game) describe(t *actor, show func(string, document.Value)) {
	t.Behavior.Bind(&t.Actor, &behavior.Binder{Show: show})
	show("position", document.Value{Kind: document.VectorValue, Vector: g.worldPos(&t.Actor)})
	show("enabled", document.Value{Kind: document.BoolValue, Bool: !t.Disabled})
	show("hidden", document.Value{Kind: document.BoolValue, Bool: t.Look.Hidden})
	show("parked", document.Value{Kind: document.BoolValue, Bool: t.parked})
}

// Reached reports whether a player has touched an entity, or it has fired an
// output, and whether the level has such an entity at all. It takes a name or a UUID.
func (g *Game) Reached(name string) (reached, exists bool) {
	id, _ := document.ParseID(name)
	is := func(t *actor) bool { return t.Entity.Name == name || t.Entity.ID == id }
	return slices.ContainsFunc(g.actors, func(t *actor) bool { return t.reached && is(t) }), slices.ContainsFunc(g.actors, is)
}

func (t *actor) behaviorName() string {
	if t.entry == nil {
		return ""
	}
	return t.entry.Name
}

// hashedYaw leaves out a yaw that a map's angles or mangle key gives, until the actor
// turns. So such a key changes a run's hash only by what it does to the run.
func (t *actor) hashedYaw() float64 {
	if t.Yaw != t.Entity.Yaw {
		return t.Yaw
	}
	yaw, _ := foreign.YawByAngleKey(t.Entity)
	return yaw
}

// Hash returns a digest of the state of the game. It leaves out IDs and files,
// so it does not depend on where the level is kept.
func (g *Game) Hash() string {
	h := fnv.New64a()
	var data []byte
	put := func(text string, numbers ...float64) {
		data = append(append(data[:0], text...), 0)
		for _, n := range numbers {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(n+0)) // adding clears a negative zero, which files do not keep
		}
		h.Write(data)
	}
	put(fmt.Sprint(g.now, g.finished))
	for _, p := range g.players {
		put(fmt.Sprint(p.Health, p.Coins, p.Keys, p.deaths, p.OnGround, p.Crouched, p.Climbing, p.Noclip, p.god), p.Yaw, p.Pitch)
		put("", slices.Concat(p.Pos[:], p.Vel[:])...)
	}
	for _, t := range g.actors {
		put(t.behaviorName(), t.hashedYaw())
		if !t.gone {
			g.describe(t, func(_ string, v document.Value) {
				on := 0.0
				if v.Bool {
					on = 1
				}
				put(v.Text, on, float64(v.Int), v.Float, v.Vector[0], v.Vector[1], v.Vector[2], float64(v.Color.R), float64(v.Color.G),
					float64(v.Color.B))
			})
		}
	}
	for _, s := range g.signals.Waiting() {
		put(s.Input+" "+s.Parameter, float64(s.Due))
	}
	return fmt.Sprintf("%016x", h.Sum64())
}
