package behavior

import "fio-editor/document"

// Host is the room of a game in which actors live.
type Host interface {
	Space
	Actors
	Wiring
	Roster
	Presenter

	Now() int64
	Tuning() *document.Play
	// UseVersion2 reports whether a rule that replays of version 1 lack may apply. If so, the run counts as using one.
	UseVersion2() bool
	// Progress returns the game's variables and items, to read or to change.
	Progress() *Progress
	Sound(a *Actor, s Sound, playing bool)
}

// Actors finds, moves and makes actors.
type Actors interface {
	// Find returns the first actor of the room that a link leads to, or nil.
	Find(Link) *Actor
	// FindInWorld is Find in all rooms. The positions of what it returns are in that actor's own room.
	FindInWorld(Link) *Actor
	// Walkers lists the living actors that walk in a body and reach into a box, in the order in which they tick.
	Walkers(box document.Box) []*Actor
	// Changed notes a change to the look of a.
	Changed(a *Actor)
	// Move puts a at a position, whatever is there.
	Move(a *Actor, to document.Vec3)
	// Push moves a with all that stands on it or in its way, unless one of them would be crushed.
	Push(a *Actor, to document.Vec3) bool
	// Spawn makes an entity of a class where another actor is, and reports whether there was room for more.
	Spawn(class string, by, at *Actor) bool
}

// Wiring carries signals.
type Wiring interface {
	// Fire sends a value down the wires of an output. The player is nil where none is the cause.
	Fire(a *Actor, output, value string, by *Player)
	// Cancel drops the delayed signals that a has fired.
	Cancel(a *Actor)
	// Senders counts the actors that have a wire to one of some inputs of a.
	Senders(a *Actor, inputs ...string) int
}

// Roster lists the players, and acts on them.
type Roster interface {
	// Players lists those who are in the actor's room: all, or none. Player returns one wherever it is, or nil.
	Players() []*Player
	Player(index int) *Player
	Hurt(p *Player, damage int64)
	// Teleport stands a player where an actor is, facing as it does.
	Teleport(p *Player, to *Actor)
	// ChangeLevel takes the players to an arrival in a level, either of which may be empty, or ends the game.
	ChangeLevel(file document.Path, arrival Link)
	// SetCheckpoint makes an actor the place where players come back after dying.
	SetCheckpoint(a *Actor)
}

// Space answers questions about collision.
type Space interface {
	// FromWorld turns a displacement in the level into one in the simulation's space.
	FromWorld(v document.Vec3) document.Vec3
	// Bounds returns the box around the room that an actor takes now.
	Bounds(a *Actor) document.Box
	StandsOn(p *Player, a *Actor) bool
	// InSolid, InHazard and InFloor report what a box reaches into. A floor is anything that can be stood on.
	InSolid(box document.Box) bool
	InHazard(box document.Box) bool
	InFloor(box document.Box) bool
	// LineOfSight reports whether nothing solid lies between two points.
	LineOfSight(from, to document.Vec3) bool
	// Steer returns the point that a character must walk straight at in this tick, to get to a goal.
	// That is the goal itself, unless the way there is a detour.
	Steer(a *Actor, goal document.Vec3) (next document.Vec3, detour bool)
	// OutOfWorld reports whether a point has fallen below all that there is.
	OutOfWorld(p document.Vec3) bool
}

// Sound is what a speaker plays.
type Sound struct {
	File           document.Path
	Pos            document.Vec3 // in the world, once it has left the simulation
	Radius, Volume float64
	Global, Loop   bool
}

// Gain returns how loud the sound is for a listener, from 0 to 1.
func (s Sound) Gain(listener document.Vec3) float64 {
	volume := min(max(s.Volume, 0), 1)
	if s.Global {
		return volume
	}
	if distance := listener.Sub(s.Pos).Len(); distance < s.Radius {
		return volume * (1 - distance/s.Radius)
	}
	return 0
}
