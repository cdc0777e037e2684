// Package play runs a level as a game, in fixed ticks of 1/60 s. The same level
// and inputs give the same run: nothing in it depends on the clock or on the
// order of a map. It draws nothing and plays no sound; [Game.Changes] tells the
// caller what to draw and to play. All positions that it takes and gives are in
// the world.
//
// Its parts are collide (sweeps), move (the controllers), wire (signals) and
// replay (recorded runs). What entities do is up to their behaviours, which come
// from the level: see package behavior.
package play

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/instance"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/play/wire"
	"fio-editor/internal/terrain"
)

// MaxPlayers is how many can play at once.
const MaxPlayers = behavior.MaxPlayers

// Input is what a player holds during one tick. Use acts when it goes down.
type Input = move.Input

// Options says how to start. The zero Options is one player at the player start.
type Options struct {
	Players int `json:"players,omitempty"`
	// Start, if set, takes the place of the level's player start.
	Start *Start `json:"start,omitempty"`
	// Carried is what each player brings from an earlier level.
	Carried []Inventory `json:"carried,omitempty"`
	// ParkDistance is how near a player must come to wake an entity. Zero is four
	// screens in 2D, and 80 times the player's height in first person.
	ParkDistance float64 `json:"parkDistance,omitempty"`
	// Version1Rules plays as replays of version 1 were recorded: entities inherit nothing
	// from their tiles, and the keys angles and mangle of a Quake map turn nothing.
	Version1Rules bool `json:"-"`
	// Terrain is the way to the tiles of terrain layers, which without it have no ground.
	Terrain *terrain.Sources `json:"-"`
}

// Start is a place to start from.
type Start struct {
	// Pos is where the feet are, or the eye if Eye is set, as for a camera.
	Pos   document.Vec3 `json:"pos"`
	Eye   bool          `json:"eye,omitempty"`
	Yaw   float64       `json:"yaw,omitempty"`
	Pitch float64       `json:"pitch,omitempty"`
}

// Inventory is what a player has.
type Inventory struct {
	Health int64    `json:"health"`
	Coins  int64    `json:"coins,omitempty"`
	Keys   []string `json:"keys,omitempty"`
}

// Game is a running level. It belongs to one goroutine.
type Game struct {
	level   *document.Level
	options Options
	tuning  document.Play
	space   *collide.World
	signals wire.Dispatcher
	now     int64

	actorIndex
	scenery      map[document.ID]*collide.Body // brushes and patches that no entity owns
	terrains     []*terrainLayer
	players      []*player
	playerStates []*behavior.Player // the same players, for the behaviours

	finished      bool
	nextLevel     document.Path
	spawns        int
	needsVersion2 bool
	pending       changeLog
}

// New starts a game. It keeps the level, which must be a snapshot that nobody
// else uses, and never changes it.
func New(level *document.Level, o Options) (*Game, error) {
	if o.Players < 0 || o.Players > MaxPlayers {
		return nil, fmt.Errorf("%d players: there can be 1 to %d", o.Players, MaxPlayers)
	}
	if s := o.Start; s != nil && !inWorld(s.Pos, s.Yaw, s.Pitch) {
		return nil, fmt.Errorf("the start %v is past the edge of the world", s.Pos)
	}
	g := &Game{level: level, options: o, actorIndex: newActorIndex()}
	g.signals = wire.Dispatcher{Deliver: g.deliver, Loop: g.reportLoop, Flood: g.reportFlood}
	g.build()
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && !instance.IsOutline(level, e) {
			g.add(e)
		}
	}
	for i := range max(o.Players, 1) {
		g.join(i)
	}
	g.park()
	for _, t := range g.actors {
		if !t.gone {
			t.Behavior.Start(&t.Actor)
		}
	}
	for _, p := range g.players {
		g.fireFromStart(p, "OnPlayerSpawn")
	}
	g.endTick()
	return g, nil
}

func inWorld(p document.Vec3, others ...float64) bool {
	for _, v := range append(others, p[:]...) {
		if !(v >= -1e9 && v <= 1e9) {
			return false
		}
	}
	return true
}

// build makes the space, with the level's cells and scenery.
func (g *Game) build() {
	g.tuning = move.Tuning(g.level)
	frame := collide.NewFrame(g.tuning.Controller, g.level.Settings())
	g.space = collide.NewWorld(frame, g.tuning.Width, g.tuning.Height)
	g.scenery = map[document.ID]*collide.Body{}
	g.touchable, g.parkable = collide.NewIndex[*actor](frame, 4*g.tuning.Width), collide.NewIndex[*actor](frame, g.parkDistance()/2)
	for o := range g.level.Walk(document.ID{}) {
		g.putScenery(o.Head().ID, o)
	}
	g.readCells()
}

func (g *Game) readCells() {
	g.readTerrain()
	g.space.SetCells(g.level, g.tuning.Controller == document.TopDown && len(g.scenery)+len(g.terrains) == 0)
}

// putScenery replaces the body of an object, which is nil once deleted.
func (g *Game) putScenery(id document.ID, o document.Object) {
	if old := g.scenery[id]; old != nil {
		g.space.Remove(old)
		delete(g.scenery, id)
	}
	if !isGeometry(o) || owner(g.level, o) != nil {
		return
	}
	if parts := g.space.Frame.PartsOf(o); len(parts) > 0 {
		g.scenery[id] = collide.NewBody(parts)
		g.space.Put(g.scenery[id])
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

// Step runs one tick, with an input for each player; one that is left out is
// idle. Once the game has finished, all stands still. It waits for the terrain
// that it needs, unless [Game.Ready] has said that all is there.
func (g *Game) Step(inputs ...Input) {
	g.beginTick()
	if g.finished {
		return
	}
	g.prepareTerrain()
	g.now++
	g.signals.Advance(g.now)
	for i, p := range g.players {
		var in Input
		if i < len(inputs) {
			in = inputs[i].Clean()
		}
		g.control(p, in)
	}
	g.park()
	for _, t := range g.ticking() {
		if !t.gone && !t.Disabled && !g.actorAwaitsTerrain(t) {
			t.ticker.Tick(&t.Actor)
		}
	}
	for _, p := range g.players {
		g.handleContacts(p)
	}
	g.endTick()
}

// Tick returns how many ticks have run.
func (g *Game) Tick() int64 { return g.now }

// Tuning returns the controller and its numbers, with the defaults filled in.
func (g *Game) Tuning() document.Play { return g.tuning }

// Finished reports whether a level changer has ended the level, and which level
// comes next: none if the game is over. A relative path is from the level's folder.
func (g *Game) Finished() (next document.Path, finished bool) { return g.nextLevel, g.finished }
