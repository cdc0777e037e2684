package play

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/scripting"
)

// Changes is what has happened since it was last asked for. Apply it in the order
// of its members. Its lists last until the next call of any method that changes the game.
type Changes struct {
	// Sheets are tilesets that the level lacks, from which the avatars are drawn.
	Sheets []*document.Sheet
	// Spawned are entities that the level lacks: the players' avatars, and what
	// spawners make. Each has an object layer or group as its parent, if the level has one.
	Spawned []*document.Entity
	// Killed are entities that a wire has taken out of the game.
	Killed []document.ID
	// Poses has each entity that may look different at most once. The first
	// Changes of a game has them all.
	Poses []Pose
	// Events are those of all rooms. Only [Game.Changes] gives them.
	Events []Event
}

// Pose is how to draw an entity.
type Pose struct {
	ID document.ID
	// Pos takes the place of the entity's. Between ticks, draw it on the way from
	// Before to Pos; the two are equal in the last Pose of any motion.
	Pos, Before document.Vec3
	// Offset is Pos less the entity's own position: how far its brushes have moved.
	Offset document.Vec3
	Yaw    float64
	// Look.Hidden is also set while the entity is parked. On counts for lights and
	// portals, Intensity and Color for lights, and Target for portals.
	Look
	// Blinking is set while a player is hidden only because it has just been hurt.
	Blinking bool
}

// Look is what a behaviour can change of how its entity is drawn.
type Look = behavior.Look

// Sound is what a speaker plays. Its Gain method gives the falloff.
type Sound = behavior.Sound

// EventKind says what an [Event] tells.
type EventKind uint8

// The kinds of event, each with the members that it sets beside Tick and Room.
const (
	WireFired EventKind = iota // Source, Target, Wire, Text
	// SoundStarted sets Source and Sound. For a Source whose loop is playing, it
	// gives that loop new values.
	SoundStarted
	SoundStopped      // Source, Sound
	PlayerDied        // Source, which is the avatar, and Text
	LevelEnded        // Level, which is empty at the end of the game, and Text
	Warning           // Text, often Source, Members for a loop of wires, and Fault for a script
	RoomEntered       // Text
	CheckpointReached // Source, Text
	Printed           // Source, Text
	ScriptReloaded    // Text
)

// Event is something to log, to play or to act on.
type Event struct {
	Kind           EventKind
	Tick           int64
	Room           *Room
	Text           string // a line for the console
	Source, Target document.ID
	Wire           document.Wire
	Members        []document.ID
	Sound          Sound
	Level          document.Path
	Fault          *scripting.Fault
}

// changeLog gathers the next Changes.
type changeLog struct {
	Changes
	stale []*actor
	moved []*actor // in this tick
}

func (n *changeLog) markStale(t *actor) {
	if !t.stale {
		t.stale, n.stale = true, append(n.stale, t)
	}
}

// addEvent drops those that can come in floods when nobody has asked for a long time.
func (r *Room) addEvent(e Event) {
	e.Room = r
	floods := e.Kind == WireFired || e.Kind == Printed || e.Kind == SoundStarted && !e.Sound.Loop
	if !floods || len(r.game.events) < 10000 {
		r.game.events = append(r.game.events, e)
	}
}

// settleMoved starts a tick.
func (n *changeLog) settleMoved() {
	for _, t := range n.moved {
		t.drawn, t.moving = t.Pos, false
		n.markStale(t) // so that it is seen to stop
	}
	n.moved = n.moved[:0]
}

// Changes is [Room.Changes] for the players' room, with the events of the whole game.
func (g *Game) Changes() Changes {
	out := g.here.Changes()
	out.Events = g.events
	g.events = g.events[:0]
	return out
}

// Changes returns what has happened in the room since the last call. It allocates
// nothing once its lists have grown.
func (r *Room) Changes() Changes {
	n := &r.pending
	n.Poses = n.Poses[:0]
	for _, t := range n.stale {
		t.stale = false
		if !t.gone {
			n.Poses = append(n.Poses, t.pose())
		}
	}
	for _, p := range r.game.players {
		n.Poses = append(n.Poses, r.avatars.pose(p))
	}
	out := n.Changes
	n.Sheets = nil
	n.Spawned = n.Spawned[:0]
	n.Killed = n.Killed[:0]
	n.stale = n.stale[:0]
	return out
}

// Recount makes the next [Room.Changes] tell all that differs from the level, as for a picture that is begun anew.
func (r *Room) Recount() {
	n := &r.pending
	n.Changes = Changes{}
	for _, a := range r.avatars.list {
		n.Spawned = append(n.Spawned, a.Entity)
		if a.borrowed != nil {
			n.Sheets = append(n.Sheets, a.borrowed)
		}
	}
	for _, t := range r.actors {
		switch {
		case t.gone && !t.spawned:
			n.Killed = append(n.Killed, t.Entity.ID)
		case t.spawned && !t.gone:
			n.Spawned = append(n.Spawned, t.Entity)
		}
		n.markStale(t)
	}
}

func (r *Room) worldPos(t *behavior.Actor) document.Vec3 {
	return t.Entity.Pos.Add(r.space.Frame.ToWorld(t.Pos.Sub(t.Home)))
}

func (t *actor) pose() Pose {
	r := t.room
	p := Pose{ID: t.Entity.ID, Pos: r.worldPos(&t.Actor), Yaw: t.Yaw, Look: t.Look}
	p.Before, p.Offset = p.Pos, p.Pos.Sub(t.Entity.Pos)
	if t.moving && r.game.now > 0 {
		p.Before = p.Pos.Add(r.space.Frame.ToWorld(t.drawn.Sub(t.Pos)))
	}
	if t.parked {
		p.Name = behavior.IdleLook // no look of it lingers
	}
	// A start is the likeness of a player, who is drawn instead.
	p.Hidden = p.Hidden || t.parked || t.traits.Has(behavior.Start) || r.game.players[0].start == t || r.avatars.list[0].start == t
	return p
}
