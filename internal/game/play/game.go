// Package play runs a level or a world as a game, in fixed ticks of 1/60 s. The same
// levels and inputs give the same run: nothing in it depends on the clock or on the
// order of a map. It draws nothing and plays no sound; [Game.Changes] tells the
// caller what to draw and to play. All positions that it takes and gives are in
// the coordinates of a level, which for a player is that of [Game.Here].
//
// Its parts are collide (sweeps), move (the controllers), nav (paths), wire (signals)
// and replay (recorded runs). What entities do is up to their behaviours, which come
// from the level: see package behavior.
package play

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/scripting"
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
	// Progress is the variables and items that they bring.
	Progress behavior.Progress `json:"progress,omitzero"`
	// ParkDistance is how near a player must come to wake an entity. Zero is four
	// screens in 2D, and 80 times the player's height in first person.
	ParkDistance float64 `json:"parkDistance,omitempty"`
	// Controller, if set, takes the place of that of every level.
	Controller move.Choice `json:"controller,omitempty"`
	// Version1Rules plays as replays of version 1 were recorded: entities inherit nothing
	// from their tiles or a Tiled project, and the keys angles and mangle of a Quake map turn nothing.
	// Monsters take no detours, and props block the way as boxes.
	Version1Rules bool `json:"-"`
	// Terrain is the way to the tiles of terrain layers, which without it have no ground.
	Terrain *terrain.Sources `json:"-"`
	// Source has the game's other levels. Without it, every level changer ends the game.
	Source Source `json:"-"`

	// scripts is made for each new game, and shared by its copies.
	scripts *scripting.Library
}

// Start is a place to start from.
type Start struct {
	// Pos is where the feet are, or the eye if Eye is set, as for a camera.
	Pos   document.Vec3 `json:"pos"`
	Eye   bool          `json:"eye,omitempty"`
	Yaw   float64       `json:"yaw,omitempty"`
	Pitch float64       `json:"pitch,omitempty"`
	// Room is the UUID of the room of a world that Pos is in. Without it, that is the start room.
	Room string `json:"room,omitempty"`
}

// Inventory is what a player has.
type Inventory struct {
	Health int64    `json:"health"`
	Coins  int64    `json:"coins,omitempty"`
	Keys   []string `json:"keys,omitempty"`

	Abilities behavior.Abilities `json:"abilities,omitzero"`
}

// Game is a running level, with the rooms that the players have come near. It belongs to one goroutine.
type Game struct {
	options Options
	library library
	now     int64

	players      []*player
	playerStates []*behavior.Player // the same players, for the behaviours

	// rooms are in the order in which they were started, so the game began in the first.
	rooms []*Room
	byID  map[document.ID]*Room
	// spare has the rooms that a snapshot lacked, for the next that has them.
	spare map[document.ID]*Room
	here  *Room
	surroundings
	// journey is the move to another room that ends this tick, if any.
	journey *journey
	// checkpoint is the last one that was reached, or nil.
	checkpoint *actor
	progress   behavior.Progress
	// scripts is nil until one runs.
	scripts *scripting.Runtime

	finished      bool
	nextLevel     document.Path
	needsVersion2 bool
	// restoring is set while a saved game is loaded, when no output fires.
	restoring bool
	events    []Event
}

// New starts a game in a level, which is that of [Options.FirstRoom]. It keeps the
// level, which must be a snapshot that nobody else uses, and never changes it.
func New(level *document.Level, o Options) (*Game, error) {
	g, err := newGame(o)
	if err != nil {
		return nil, err
	}
	first, err := o.FirstRoom()
	if err != nil {
		return nil, err
	}
	g.progress = o.Progress
	r := g.newRoom(first, level)
	g.here = r
	g.playerSpace = r.space
	g.live = []*Room{r}
	for i := range max(o.Players, 1) {
		g.join(i)
	}
	r.park()
	r.startActors()
	r.avatars.spawn()
	g.findNeighbors()
	for _, p := range g.players {
		p.fireFromStart("OnPlayerSpawn")
	}
	g.endTick()
	return g, nil
}

// Open is [New] with the first level read from [Options.Source].
func Open(o Options) (*Game, error) {
	first, err := o.FirstRoom()
	if err != nil {
		return nil, err
	}
	level, err := o.Source.Read(first)
	if err != nil {
		return nil, err
	}
	return New(level, o)
}

// newGame returns a game with no rooms and no players.
func newGame(o Options) (*Game, error) {
	if o.Players < 0 || o.Players > MaxPlayers {
		return nil, fmt.Errorf("%d players: there can be 1 to %d", o.Players, MaxPlayers)
	}
	if s := o.Start; s != nil && !inWorld(s.Pos, s.Yaw, s.Pitch) {
		return nil, fmt.Errorf("the start %v is past the edge of the world", s.Pos)
	}
	o.scripts = &scripting.Library{}
	return &Game{options: o, library: newLibrary(o.Source), byID: map[document.ID]*Room{}, needsVersion2: o.Source.World != nil}, nil
}

func inWorld(p document.Vec3, others ...float64) bool {
	for _, v := range append(others, p[:]...) {
		if !(v >= -1e9 && v <= 1e9) {
			return false
		}
	}
	return true
}

// Step runs one tick, with an input for each player; one that is left out is
// idle. Once the game has finished, all stands still. It waits for the terrain
// that it needs, unless [Game.Ready] has said that all is there.
func (g *Game) Step(inputs ...Input) {
	g.beginTick()
	if g.finished {
		return
	}
	for _, r := range g.live {
		r.prepareTerrain()
	}
	g.now++
	for _, r := range g.rooms {
		r.signals.Begin(g.now)
	}
	for _, r := range g.rooms {
		r.signals.DeliverDue()
	}
	for i, p := range g.players {
		var in Input
		if i < len(inputs) {
			in = inputs[i].Clean()
		}
		g.control(p, in)
	}
	g.crossEdge()
	for _, r := range g.live {
		r.park()
		r.tickActors()
	}
	for _, p := range g.players {
		g.here.handleContacts(p)
	}
	g.endTick()
}

func (g *Game) beginTick() {
	g.scripts.BeginTick()
	for _, r := range g.rooms {
		r.pending.settleMoved()
	}
	for _, p := range g.players {
		p.Before, p.shownBefore = p.Pos, p.shown
	}
}

func (g *Game) endTick() {
	g.makeJourney()
	for _, p := range g.players {
		if p.Teleported {
			g.here.park()
		}
		g.here.show(p)
	}
}

// Here returns the room that the players are in.
func (g *Game) Here() *Room { return g.here }

// Room returns the room with an ID if the game has started it, and otherwise nil.
func (g *Game) Room(id document.ID) *Room { return g.byID[id] }

// Rooms lists the rooms that the game has started, in that order. The caller must not write to the list.
func (g *Game) Rooms() []*Room { return g.rooms }

// Tuning returns the controller of the players' room and its numbers, with the defaults filled in.
func (g *Game) Tuning() document.Play { return g.here.tuning }

// NeedsVersion2 reports whether the run would be different under [Options.Version1Rules], or has used more than one level.
func (g *Game) NeedsVersion2() bool {
	return g.needsVersion2 || len(g.rooms) > 1 || g.checkpoint != nil || !g.progress.IsZero()
}

// Tick returns how many ticks have run.
func (g *Game) Tick() int64 { return g.now }

// Finished reports whether a level changer has ended the game, and which level follows
// as a game of its own, if any. A relative path is from the folder of [Game.Here].
func (g *Game) Finished() (next document.Path, finished bool) { return g.nextLevel, g.finished }
