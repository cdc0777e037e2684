package play

import (
	"fio-editor/document"
	"fio-editor/internal/base/instance"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/play/nav"
	"fio-editor/internal/game/play/wire"
)

// Room is one level of a running game, in the level's own coordinates. It keeps its
// state until the game ends, but its actors tick only while it is in sight.
type Room struct {
	game    *Game
	place   world.Room
	level   *document.Level
	tuning  document.Play
	space   *collide.World
	planner nav.Planner
	signals wire.Dispatcher

	actorIndex
	scenery  map[document.ID]*collide.Body // brushes and patches that no entity owns
	terrains []*terrainLayer
	spawns   int

	cellEdits collide.CellEdits

	avatars avatars
	trails  [MaxPlayers]Trail
	pending changeLog
	// saved is what it was at the last snapshot, or nil.
	saved *savedRoom
}

// newRoom adds a room to the game. Its actors are not started.
func (g *Game) newRoom(place world.Room, level *document.Level) *Room {
	level = g.effectiveLevel(level)
	r := g.emptyRoom(place, level)
	g.rooms = append(g.rooms, r)
	g.byID[place.ID] = r
	r.build()
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && !instance.IsOutline(level, e) {
			r.add(e)
		}
	}
	return r
}

// emptyRoom returns a room without a space or actors, which the game does not list.
func (g *Game) emptyRoom(place world.Room, level *document.Level) *Room {
	r := &Room{game: g, place: place, level: level, actorIndex: newActorIndex()}
	r.signals = wire.Dispatcher{Deliver: r.deliver, Loop: r.reportLoop, Flood: r.reportFlood}
	r.signals.Begin(g.now)
	r.avatars.room = r
	return r
}

func (r *Room) startActors() {
	for _, t := range r.actors {
		if !t.gone {
			t.Behavior.Start(&t.Actor)
		}
	}
}

func (r *Room) tickActors() {
	r.planner.BeginTick(r.game.now)
	defer r.planner.EndTick()
	for _, t := range r.ticking() {
		if !t.gone && !t.Disabled && !t.awaitsTerrain() {
			t.ticker.Tick(&t.Actor)
		}
	}
}

// Place says which level it is, and where it lies. A level outside any world has an empty Rect.
func (r *Room) Place() world.Room { return r.place }

// Level returns its level, which the caller must not change.
func (r *Room) Level() *document.Level { return r.level }

// Shift returns what to add to a position in it to get the same place in the players' room.
func (r *Room) Shift() document.Vec3 {
	plane := r.level.Settings().Plane
	return r.place.Shift(plane).Sub(r.game.here.place.Shift(plane))
}

// occupants returns the players if they are in it. They are always in one room together.
func (r *Room) occupants() []*player {
	if r != r.game.here {
		return nil
	}
	return r.game.players
}

// build makes the space, with the level's cells and scenery.
func (r *Room) build() {
	r.tuning = move.Tuning(r.level)
	frame := collide.NewFrame(r.tuning.Controller, r.level.Settings())
	r.space = collide.NewWorld(frame, r.tuning.Width, r.tuning.Height)
	r.scenery = map[document.ID]*collide.Body{}
	r.makeIndexes()
	for o := range r.level.Walk(document.ID{}) {
		r.putScenery(o.Head().ID, o)
	}
	r.readCells()
}

func (r *Room) makeIndexes() {
	r.touchable = collide.NewIndex[*actor](r.space.Frame, 4*r.tuning.Width)
	r.parkable = collide.NewIndex[*actor](r.space.Frame, r.parkDistance()/2)
}

func (r *Room) readCells() {
	r.readTerrain()
	r.planner.Graph = nav.NewGraph(r.level, r.space.Frame, r.tuning)
	r.space.SetEdits(r.cellEdits)
	r.space.SetCells(r.level, r.tuning.Controller == document.TopDown && len(r.scenery)+len(r.terrains) == 0)
}

// putScenery replaces the body of an object, which is nil once deleted.
func (r *Room) putScenery(id document.ID, o document.Object) {
	if old := r.scenery[id]; old != nil {
		r.space.Remove(old)
		delete(r.scenery, id)
		r.planner.Forget()
	}
	if !isGeometry(o) || owner(r.level, o) != nil {
		return
	}
	if parts := r.space.Frame.PartsOf(o); len(parts) > 0 {
		r.scenery[id] = collide.NewBody(parts)
		r.space.Put(r.scenery[id])
		r.planner.Forget()
	}
}

func isGeometry(o document.Object) bool {
	switch o.(type) {
	case *document.Brush, *document.Patch:
		return true
	}
	return false
}

// owner returns the entity that a brush or patch belongs to, or nil.
func owner(level *document.Level, o document.Object) *document.Entity {
	return level.Entity(o.Head().Parent)
}
