// Package behave gives each built-in class its part in play. A behaviour knows
// the game only through [Host]. Positions are in the space of a [collide.Frame].
package behave

import (
	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
)

type vec = document.Vec3

// Host is the game in which things live. A *Player may be nil where no player is the cause.
type Host interface {
	Now() int64
	Space() *collide.World
	Tuning() *document.Play
	Players() []*Player
	// Find returns the first thing that a link leads to, or nil.
	Find(Link) *Thing
	// Senders counts the things that have a wire to one of some inputs of t.
	Senders(t *Thing, inputs ...string) int

	Fire(t *Thing, output, value string, by *Player)
	// Cancel drops the delayed signals that t has fired.
	Cancel(t *Thing)
	// Changed notes a change to the look of t.
	Changed(t *Thing)
	// Move puts t at a position, whatever is there.
	Move(t *Thing, to vec)
	// Push moves t with all that stands on it or in its way, unless one of them would be crushed.
	Push(t *Thing, to vec) bool
	// Spawn makes an entity of a class where another thing is, and reports whether there was room for more.
	Spawn(class string, by, at *Thing) bool

	Hurt(p *Player, damage int64)
	// Teleport stands a player where a thing is, facing as it does.
	Teleport(p *Player, to *Thing)
	Sound(t *Thing, s Sound, playing bool)
	ChangeLevel(file document.Path)
}

// Link is a reference: to an ID, or else to all entities of a name.
type Link struct {
	ID   document.ID
	Name string
}

// Look is what a behaviour can change of how its entity is drawn.
type Look struct {
	Hidden bool
	// Sprite replaces the entity's own, unless it is zero.
	Sprite document.Sprite
	// On is whether a light shines, or a portal is active.
	On        bool
	Intensity float64
	Color     document.Color
	// Target is the entity that a portal leads to now, or zero.
	Target document.ID
}

// Thing is an entity in a running game.
type Thing struct {
	Host   Host
	Entity *document.Entity
	Mind   Behavior

	// Home is where it was placed, and Sole leads from Pos to where its feet are.
	Home, Pos, Sole vec
	Yaw             float64
	// Volume is the room that it takes. Formed is set when brushes or a shape give that.
	Volume *collide.Body
	Formed bool
	Look   Look

	Solid, Disabled bool
}

// Feet returns where it stands.
func (t *Thing) Feet() vec { return t.Pos.Add(t.Sole) }

func (t *Thing) fire(output string, by *Player) { t.Host.Fire(t, output, "", by) }

func (t *Thing) setHidden(hidden bool) {
	t.Look.Hidden = hidden
	t.Host.Changed(t)
}

// Player is one who plays.
type Player struct {
	move.Walker
	Index int
	// Before is where the tick began.
	Before        vec
	Health, Coins int64
	Keys          []string
	// Jumped is set in a tick in which it was teleported.
	Jumped bool

	Message      string
	MessageUntil int64
}

// MaxHealth is the health with which a player starts.
const MaxHealth = 100

// Alive reports whether p has any health.
func (p *Player) Alive() bool { return p.Health > 0 }

// Say shows words for a few seconds from now.
func (p *Player) Say(now int64, words string) {
	if p != nil && words != "" {
		p.Message, p.MessageUntil = words, now+3*document.TicksPerSecond
	}
}

// Call is an input that has come in.
type Call struct {
	Input     string // spelled as the class does
	Parameter string
	Source    document.ID
	By        *Player
}

// Contact is the stage of a player's touch.
type Contact uint8

// The stages. Every tick of a touch, the first included, is a Stay.
const (
	Enter Contact = iota
	Stay
	Leave
)

// Behavior is the part that a thing takes. Only Bind, Settle and Input are
// called while it is disabled.
type Behavior interface {
	// Bind names its fields and its running state.
	Bind(b *Binder)
	// Settle follows any change to its fields or its place.
	Settle()
	// Start is called once, when all things of the level are there.
	Start()
	// Input acts on a call, and reports whether it knows the input.
	Input(c Call) bool
	Touch(p *Player, stage Contact)
	// Use and Strike report whether the thing answers to the use key, or to a blow.
	Use(p *Player) bool
	Strike(p *Player, damage int64) bool
	// Offer names what Use would do now. It is empty if Use would not answer.
	Offer() string
}

// Ticker is a behaviour that has work in every tick.
type Ticker interface{ Tick() }

// inert does nothing, and is what the behaviours build on.
type inert struct{ *Thing }

func (inert) Bind(*Binder)               {}
func (inert) Settle()                    {}
func (inert) Start()                     {}
func (inert) Input(Call) bool            { return false }
func (inert) Touch(*Player, Contact)     {}
func (inert) Offer() string              { return "" }
func (inert) Use(*Player) bool           { return false }
func (inert) Strike(*Player, int64) bool { return false }

// New returns the behaviour of a built-in class for t. Any other name gives one that does nothing.
func New(class string, t *Thing) Behavior {
	base := inert{t}
	switch class {
	case "light":
		return &light{inert: base}
	case "prop":
		return &prop{base}
	case "pickup":
		return &pickup{inert: base}
	case "monster":
		return &monster{inert: base}
	case "path_node":
		return &pathNode{inert: base}
	case "portal":
		return &portal{inert: base}
	case "speaker":
		return &speaker{inert: base}
	case "level_changer":
		return &levelChanger{inert: base}
	case "trigger":
		return &trigger{inert: base}
	case "button":
		return &button{slider: slider{inert: base}}
	case "door":
		return &door{slider: slider{inert: base}}
	case "mover":
		return &mover{slider: slider{inert: base}}
	case "logic_relay":
		return &relay{inert: base}
	case "logic_gate":
		return &gate{inert: base}
	case "logic_timer":
		return &timer{inert: base}
	case "logic_counter":
		return &counter{inert: base}
	case "logic_spawner":
		return &spawner{inert: base}
	}
	return base
}
