package play

import (
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play/move"
)

// The limits of a state. They keep the cost of a tick within bounds, whatever a file says.
const (
	maxSavedTick  = 1 << 40
	maxSavedSpeed = 1e7
)

// Restore goes on with a game from a state. The options must have the source that it was
// played from, and then the same inputs give the same run as the game that gave the state.
func Restore(s *State, o Options) (*Game, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	game, err := newGame(o)
	if err != nil {
		return nil, err
	}
	g := restorer{game}
	g.now = s.Tick
	g.progress = s.Progress
	g.restoring = true
	for _, state := range s.Rooms {
		if err := g.restoreRoom(state, len(s.Players)); err != nil {
			g.Close()
			return nil, err
		}
	}
	g.here = g.rooms[s.Here]
	g.checkpoint = g.actorAt(s.Checkpoint)
	for _, state := range s.Players {
		g.restorePlayer(state)
	}
	for _, r := range g.rooms {
		r.avatars.spawn()
	}
	g.restoring = false
	g.findNeighbors()
	for _, p := range g.players {
		g.here.show(p)
		p.shownBefore = p.shown
	}
	return game, nil
}

// restorer fills a new game from a [State].
type restorer struct{ *Game }

func (s *State) check() error {
	switch {
	case s.Tick < 0 || s.Tick > maxSavedTick:
		return fmt.Errorf("its time of %d ticks is out of range", s.Tick)
	case len(s.Players) < 1 || len(s.Players) > MaxPlayers:
		return fmt.Errorf("it has %d players, and there can be 1 to %d", len(s.Players), MaxPlayers)
	case s.Here < 0 || s.Here >= len(s.Rooms):
		return errors.New("it lacks the room that the players are in")
	}
	valid := !slices.ContainsFunc(s.Players, func(p playerState) bool { return !p.Body.valid() })
	for _, room := range s.Rooms {
		valid = valid && !slices.ContainsFunc(room.Actors, func(a actorState) bool { return !a.valid() })
	}
	if !valid {
		return errors.New("it has a position or a speed that is past the edge of the world")
	}
	return nil
}

func (b *bodyState) valid() bool {
	return inWorld(b.Pos, b.Yaw, b.Pitch, b.Lag) && max(b.Vel.Len(), b.Thrust.Len()) <= maxSavedSpeed
}

func (a actorState) valid() bool {
	if !inWorld(a.Route.Goal) || slices.ContainsFunc(a.Route.Corners, func(p document.Vec3) bool { return !inWorld(p) }) {
		return false
	}
	return inWorld(a.Pos, a.Yaw) && (a.Body == nil || a.Body.valid()) && (a.Spawn == nil || inWorld(a.Spawn.Pos, a.Spawn.Yaw))
}

func (g restorer) savedPlace(s roomState) (world.Room, error) {
	place, found := LoneRoom(g.library.File.Dir().Resolve(s.File)), s.ID == uuid.UUID{}
	if w := g.library.World; w != nil && !found {
		place, found = w.Room(document.ID(s.ID))
	}
	switch {
	case !found:
		return place, fmt.Errorf("the game has no room %s", s.ID)
	case g.byID[place.ID] != nil:
		return place, fmt.Errorf("it has the room %q twice", place.Name)
	}
	return place, nil
}

func (g restorer) restoreRoom(s roomState, players int) error {
	place, err := g.savedPlace(s)
	if err != nil {
		return err
	}
	level, err := g.library.read(place)
	if err != nil {
		return err
	}
	r := g.newRoom(place, level)
	r.spawns = s.Spawns
	r.signals.SetState(s.Signals, players)
	r.restoreCells(s.Cells)
	r.restoreActors(s.Actors)
	return nil
}

// restoreActors leaves out those whose entities the level lacks. An entity that was replaced
// while the game ran has two states, of which the first is gone.
func (r *Room) restoreActors(states []actorState) {
	actors := make([]*actor, len(states))
	for i, a := range states {
		id := document.ID(a.ID)
		actors[i] = r.byID[id]
		if a.Spawn != nil && actors[i] == nil {
			e := &document.Entity{Node: document.Node{ID: id}, Class: a.Spawn.Class, Pos: a.Spawn.Pos, Yaw: a.Spawn.Yaw}
			var maker *document.Entity
			if t := r.byID[document.ID(a.Spawn.MadeBy)]; t != nil {
				maker = t.Entity
			}
			actors[i] = r.addSpawned(e, maker)
		}
	}
	alive := map[*actor]bool{}
	for i, t := range actors {
		if t != nil && !states[i].Gone {
			alive[t] = true
			t.restore(states[i])
		}
	}
	for i, t := range actors {
		if t != nil && !alive[t] {
			t.Yaw, t.reached = states[i].Yaw, states[i].Reached
			r.remove(t)
		}
	}
	r.pending.settleMoved()
	r.Recount()
}

func (t *actor) restore(s actorState) {
	r := t.room
	t.Behavior.Bind(&t.Actor, &behavior.Binder{Keep: func(name string, v document.Value) document.Value {
		saved := s.Values[name]
		return document.Value{
			Kind: v.Kind, File: v.File, Bool: saved.Bool, Int: saved.Int, Float: saved.Float, Text: saved.Text, Vector: saved.Vector,
			Color: document.Color{R: saved.Color[0], G: saved.Color[1], B: saved.Color[2], A: saved.Color[3]}, Ref: document.ID(saved.Ref),
		}
	}})
	t.Yaw = s.Yaw
	t.Disabled = s.Disabled
	t.Look.Hidden = s.Hidden
	t.Dead = s.Dead
	t.reached = s.Reached
	r.relocate(t, s.Pos)
	r.refresh(t)
	t.Look.Name, t.Look.Since = s.Look, 0 // an animation that plays once has ended
	t.Placed = s.Placed
	t.route = s.Route
	if t.walker != nil && s.Body != nil {
		r.restoreBody(t.walker, *s.Body)
	}
	if s.Awake && t.parked {
		r.setParked(t, false)
		r.awake = append(r.awake, t)
	}
}

func (r *Room) restoreBody(w *move.Walker, s bodyState) {
	w.SetState(s.State)
	if t := r.byID[document.ID(s.Ground)]; t != nil {
		w.Ground = t.volume
	}
}

// actorAt returns nil for a reference that is nil or leads nowhere. The actor may be gone.
func (g restorer) actorAt(ref *actorRef) *actor {
	if ref != nil && ref.Room >= 0 && ref.Room < len(g.rooms) {
		for _, t := range slices.Backward(g.rooms[ref.Room].actors) {
			if t.Entity.ID == document.ID(ref.ID) {
				return t
			}
		}
	}
	return nil
}

func (g restorer) restorePlayer(s playerState) {
	p := g.newPlayer()
	g.here.restoreBody(&p.Walker, s.Body)
	p.Health = min(s.Health, behavior.MaxHealth)
	p.Coins = s.Coins
	p.Keys = slices.Clone(s.Keys)
	p.Abilities = s.Abilities.Bounded()
	p.dialogues = g.restoreDialogues(s.Dialogues)
	p.camera = s.Camera
	p.ArrivalTick = s.ArrivalTick
	p.start = g.actorAt(s.Start)
	p.held = s.Held
	p.god = s.God
	p.landed = s.Landed
	p.deaths = s.Deaths
	p.firstDeath = s.FirstDeath
	p.startHeight = s.StartHeight
	p.attackedAt = s.AttackedAt
	p.hurtAt = s.HurtAt
	p.respawnAt = s.RespawnAt
	p.hazardAt = s.HazardAt
	for _, id := range s.Touching {
		if t := g.here.byID[document.ID(id)]; t != nil {
			p.touching = append(p.touching, t)
		}
	}
}
