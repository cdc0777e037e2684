package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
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
	// FirstDeath is where it first died, in the room where that was.
	FirstDeath document.Vec3
	// Attacking and Hurt are set for a moment after an attack is made or suffered.
	Attacking, Hurt bool

	OnGround, Crouched, Swimming, Climbing, Noclip, God, Finished bool
}

// Players returns how many play.
func (g *Game) Players() int { return len(g.players) }

// Player returns the state of a player, counted from 0.
func (g *Game) Player(index int) Player {
	p, frame := g.players[index], g.here.space.Frame
	out := Player{
		Avatar: g.here.avatars.list[index].ID, Pos: frame.ToWorld(p.Pos), Velocity: frame.ToWorld(p.Vel),
		Eye: p.shown.eye, EyeBefore: p.shownBefore.eye, Yaw: p.Yaw, Pitch: p.Pitch,
		Inventory: Inventory{p.Health, p.Coins, p.Keys, p.Abilities}, Deaths: p.deaths, FirstDeath: p.firstDeath,
		Attacking: g.now-p.attackedAt < attackTicks/2, Hurt: g.now-p.hurtAt < hazardTicks,
		OnGround: p.OnGround, Crouched: p.Crouched, Swimming: p.Swimming, Climbing: p.Climbing,
		Noclip: p.Noclip, God: p.god, Finished: g.finished,
	}
	if frame.Angled {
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

// Trail is [Room.Trail] for the players' room.
func (g *Game) Trail(index int) Trail { return g.here.Trail(index) }

// Trail returns the trail of a player in the room so far. The caller must not write to it.
func (r *Room) Trail(index int) Trail { return r.trails[index] }

// show notes where a player is, for drawing and for its trail.
func (r *Room) show(p *player) {
	frame, trail := r.space.Frame, &r.trails[p.Index]
	p.shown = view{frame.ToWorld(p.Pos.Add(document.Vec3{0, 0, p.Lag})), frame.ToWorld(p.Eye())}
	at := frame.ToWorld(p.Pos)
	if r.tuning.Controller == document.FirstPerson {
		p.shown.feet = at
	}
	if p.Teleported {
		p.Teleported, p.shownBefore = false, p.shown
		trail.Paths = append(trail.Paths, []document.Vec3{at})
		return
	}
	if len(trail.Paths) == 0 { // it has just walked in
		trail.Paths = append(trail.Paths, []document.Vec3{at})
	}
	path := &trail.Paths[len(trail.Paths)-1]
	n := len(*path)
	switch step := at.Sub((*path)[n-1]); {
	case !p.Alive() || step.LenSqr() < 1e-4:
	case n > 1 && step.Normalize().Dot((*path)[n-1].Sub((*path)[n-2]).Normalize()) > 1-1e-9: // straight on
		(*path)[n-1] = at
	default:
		*path = append(*path, at)
	}
}

// Live is [Room.Live] for the players' room.
func (g *Game) Live(id document.ID) document.Fields { return g.here.Live(id) }

// Live returns the running values of an entity's fields, followed by its state,
// such as how far a door is open. It is nil for an entity that is not in the game.
func (r *Room) Live(id document.ID) (fields document.Fields) {
	if t := r.byID[id]; t != nil {
		t.describe(&behavior.Binder{Show: func(name string, v document.Value) {
			fields = append(fields, document.Field{Name: name, Value: v})
		}})
	}
	return fields
}

func (t *actor) describe(b *behavior.Binder) {
	t.Behavior.Bind(&t.Actor, b)
	show := b.Show
	show("position", document.Value{Kind: document.VectorValue, Vector: t.room.worldPos(&t.Actor)})
	show("enabled", document.Value{Kind: document.BoolValue, Bool: !t.Disabled})
	show("hidden", document.Value{Kind: document.BoolValue, Bool: t.Look.Hidden})
	show("parked", document.Value{Kind: document.BoolValue, Bool: t.parked})
}

// Reached reports whether a player has touched an entity, or it has fired an output,
// and whether any room that the game has started has such an entity. It takes a name or a UUID.
func (g *Game) Reached(name string) (reached, exists bool) {
	id, _ := document.ParseID(name)
	is := func(t *actor) bool { return t.Entity.Name == name || t.Entity.ID == id }
	for _, r := range g.rooms {
		reached = reached || slices.ContainsFunc(r.actors, func(t *actor) bool { return t.reached && is(t) })
		exists = exists || slices.ContainsFunc(r.actors, is)
	}
	return reached, exists
}

// Goals lists the names of the triggers and other entities of the levels that have been reached, each once.
func (g *Game) Goals() (names []string) {
	seen := map[string]bool{"": true}
	for _, r := range g.rooms {
		for _, t := range r.actors {
			if name := t.Entity.Name; t.reached && !seen[name] && !t.traits.Has(behavior.NoGoal) {
				seen[name] = true
				names = append(names, name)
			}
		}
	}
	return names
}
