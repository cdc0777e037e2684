package behavior

import "fio-editor/document"

// Actor is an entity in a running game.
type Actor struct {
	Host     Host
	Entity   *document.Entity
	Behavior Behavior
	// Index is its place among the game's actors, which tick in that order: the document's, then that of arrival.
	Index int

	// Home is where it was placed, and FootOffset leads from Pos to where its feet are.
	Home, Pos, FootOffset document.Vec3
	Yaw                   float64
	// HasShape is set when brushes or a shape give the room that it takes.
	HasShape bool
	Look     Look

	Solid, Disabled bool

	// The rest is for actors with the trait [Character].
	Body Body
	// Placed is set while its body stands where it does, so that movers can carry it.
	Placed bool
	Dead   bool
	// Sight is how far it sees. The game reads terrain that far around it.
	Sight float64
}

// Feet returns where it stands.
func (a *Actor) Feet() document.Vec3 { return a.Pos.Add(a.FootOffset) }

// Fire fires an output that has no value.
func (a *Actor) Fire(output string, by *Player) { a.Host.Fire(a, output, "", by) }

// SetHidden hides or shows it.
func (a *Actor) SetHidden(hidden bool) {
	a.Look.Hidden = hidden
	a.Host.Changed(a)
}

// FollowBody brings it to where its body has walked.
func (a *Actor) FollowBody() {
	to := a.Body.Pos.Sub(a.FootOffset)
	if to != a.Pos || a.Body.Yaw != a.Yaw {
		a.Yaw = a.Body.Yaw
		a.Host.Move(a, to)
	}
}

// Link is a reference: to an ID, or else to all entities of a name.
type Link struct {
	ID   document.ID
	Name string
}

// MaxPlayers is how many can play at once.
const MaxPlayers = 2

// MaxHealth is the health with which a player starts.
const MaxHealth = 100

// Player is one who plays.
type Player struct {
	Body  Body
	Index int
	// Before is where the tick began.
	Before        document.Vec3
	Health, Coins int64
	Keys          []string
	// Teleported is set in a tick in which it was put somewhere else at once.
	Teleported bool
	// ArrivalTick is the first tick after a level changer last brought it somewhere, or 0.
	ArrivalTick int64

	Message      string
	MessageUntil int64
}

// Alive reports whether p has any health.
func (p *Player) Alive() bool { return p.Health > 0 }

// Say shows words for a few seconds from now. It takes a nil player.
func (p *Player) Say(now int64, words string) {
	if p != nil && words != "" {
		p.Message, p.MessageUntil = words, now+3*document.TicksPerSecond
	}
}
