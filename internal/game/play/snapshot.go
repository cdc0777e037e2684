package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
)

// Snapshot is the whole state of a game between two ticks. It never changes, so any goroutine
// may load it. It shares the levels, and all that has not changed, with the snapshots before it.
type Snapshot struct {
	setup      *setup
	now        int64
	players    []savedPlayer
	rooms      []*savedRoom
	here       int
	checkpoint actorNumber
	progress   behavior.Progress

	finished, needsVersion2 bool
	nextLevel               document.Path
}

// setup is how a game was started, and where it finds its levels.
type setup struct {
	options Options
	source  Source
	links   *linkIndex
}

// actorNumber names an actor in any copy of a game. Its room is counted from 1, so that the zero value is no actor.
type actorNumber struct{ room, index int32 }

type savedPlayer struct {
	// player has no pointers into a game.
	player        player
	start, ground actorNumber
	touching      []actorNumber
}

// Snapshot returns the state of the game, for [Game.Load].
func (g *Game) Snapshot() *Snapshot {
	if g.library.saved == nil {
		g.library.saved = &setup{g.options, g.library.Source, g.library.links}
	}
	s := &Snapshot{
		setup: g.library.saved, now: g.now, here: slices.Index(g.rooms, g.here), checkpoint: g.numberOf(g.checkpoint),
		players: make([]savedPlayer, len(g.players)), rooms: make([]*savedRoom, len(g.rooms)),
		finished: g.finished, needsVersion2: g.needsVersion2, nextLevel: g.nextLevel, progress: g.progress,
	}
	for i, p := range g.players {
		s.players[i].save(g, p)
	}
	for i, r := range g.rooms {
		s.rooms[i] = r.save()
	}
	return s
}

// Tick returns how many ticks had run.
func (s *Snapshot) Tick() int64 { return s.now }

// Game returns a new game in the state of s. To do that often, keep one game and call [Game.Load].
func (s *Snapshot) Game() *Game {
	g := &Game{byID: map[document.ID]*Room{}}
	g.Load(s)
	return g
}

// Copy returns a game that goes on exactly as g would, and that may run on another goroutine.
func (g *Game) Copy() *Game { return g.Snapshot().Game() }

// Load puts the game in the state of a snapshot of any game, with that game's levels and options.
// The same inputs then give the same run. It costs least when the two differ little. Trails and
// [Changes] are dropped: to draw the game, ask for its rooms again and call [Room.Recount].
func (g *Game) Load(s *Snapshot) {
	rearranged := g.library.saved != s.setup
	if rearranged {
		g.options = s.setup.options
		g.library = library{Source: s.setup.source, reads: map[document.ID]*levelRead{}, links: s.setup.links, saved: s.setup}
	}
	g.now = s.now
	g.finished = s.finished
	g.needsVersion2 = s.needsVersion2
	g.nextLevel = s.nextLevel
	g.progress = s.progress
	g.events = g.events[:0]
	rearranged = g.arrangeRooms(s.rooms) || rearranged
	for i, r := range g.rooms {
		r.load(s.rooms[i])
	}
	g.checkpoint = g.numbered(s.checkpoint)
	if rearranged || g.here != g.rooms[s.here] {
		g.here = g.rooms[s.here]
		g.rejoinNeighbors()
	}
	if len(g.players) != len(s.players) {
		g.players, g.playerStates = nil, nil
		for range s.players {
			g.newPlayer()
		}
	}
	for i, p := range g.players {
		s.players[i].load(g, p)
	}
}

// arrangeRooms gives the game a room for each that was saved, and reports whether those are other than it had.
func (g *Game) arrangeRooms(saved []*savedRoom) bool {
	if slices.EqualFunc(g.rooms, saved, (*Room).canLoad) {
		return false
	}
	if g.spare == nil {
		g.spare = map[document.ID]*Room{}
	}
	for _, r := range g.rooms {
		g.spare[r.place.ID] = r
	}
	g.rooms = make([]*Room, len(saved))
	clear(g.byID)
	for i, s := range saved {
		r := g.spare[s.static.place.ID]
		delete(g.spare, s.static.place.ID)
		if r == nil || !r.canLoad(s) {
			r = s.static.room(g)
		}
		g.rooms[i] = r
		g.byID[r.place.ID] = r
	}
	return true
}

// rejoinNeighbors is findNeighbors for rooms that have been loaded, and so starts and resets nothing.
func (g *Game) rejoinNeighbors() {
	g.neighbors = nil
	for _, place := range g.placesBeside(g.here.place) {
		g.neighbors = append(g.neighbors, neighbor{place: place, room: g.byID[place.ID]})
	}
	g.joinSpaces()
	g.live = []*Room{g.here}
	if g.SeesNeighbors() {
		g.live = append(g.live, g.Neighbors()...)
	}
}

// numberOf takes nil.
func (g *Game) numberOf(t *actor) actorNumber {
	if t == nil {
		return actorNumber{}
	}
	return actorNumber{int32(slices.Index(g.rooms, t.room) + 1), int32(t.Index)}
}

func (g *Game) numbered(n actorNumber) *actor {
	if n.room == 0 {
		return nil
	}
	return g.rooms[n.room-1].actors[n.index]
}

// actorWith returns the actor whose volume a body is, or nil. The body may be nil.
func (r *Room) actorWith(body *collide.Body) *actor {
	if body != nil && body.Owner < len(r.actors) && r.actors[body.Owner].volume == body {
		return r.actors[body.Owner]
	}
	return nil
}

func (s *savedPlayer) save(g *Game, p *player) {
	s.player = *p
	own := &s.player
	own.Player.Body = behavior.Body{}
	own.World, own.Tuning = nil, nil
	own.Ground = nil
	own.start = nil
	own.touching, own.touched = nil, nil
	own.Keys = slices.Clone(p.Keys)
	s.start = g.numberOf(p.start)
	for _, r := range g.rooms {
		if t := r.actorWith(p.Ground); t != nil {
			s.ground = g.numberOf(t)
		}
	}
	for _, t := range p.touching {
		if !t.gone {
			s.touching = append(s.touching, g.numberOf(t))
		}
	}
}

func (s *savedPlayer) load(g *Game, p *player) {
	touching, touched := p.touching[:0], p.touched[:0]
	*p = s.player
	p.Player.Body = p.Walker.Body()
	p.World, p.Tuning = g.playerSpace, &g.here.tuning
	p.Keys = slices.Clone(p.Keys)
	p.start = g.numbered(s.start)
	if t := g.numbered(s.ground); t != nil {
		p.Ground = t.volume
	}
	for _, n := range s.touching {
		touching = append(touching, g.numbered(n))
	}
	p.touching, p.touched = touching, touched
}
