package scripting

import (
	"image"
	"iter"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// Host is a [behavior.Host] in which scripts can run.
type Host interface{ ScriptRoom() Room }

// Room is what scripts need of a room beyond [behavior.Host]. Its positions are in the simulation's space.
type Room interface {
	Directory
	Physics
	Cells

	Runtime() *Runtime
	Level() *document.Level
	// Wake has [Wake] called for an actor at a later tick.
	Wake(a *behavior.Actor, tick int64)
	// Print shows a line of a script in the console, and Report says why one was stopped.
	Print(a *behavior.Actor, line string)
	Report(a *behavior.Actor, fault Fault)
}

// Directory finds actors, and passes signals to them.
type Directory interface {
	// Number returns what names an actor in any room and any copy of the game. Numbered is its inverse.
	Number(a *behavior.Actor) int64
	Numbered(number int64) *behavior.Actor
	// WithID looks in this room, and then in the others that have been started. It is nil for an actor that is gone.
	WithID(id document.ID) *behavior.Actor
	// Actors yields those of this room, and AllActors those of all rooms, with the ones that are gone.
	Actors() iter.Seq[*behavior.Actor]
	AllActors() iter.Seq[*behavior.Actor]
	// Near lists those whose bounds may meet a box.
	Near(box document.Box) []*behavior.Actor
	// SpawnAt makes and starts an entity at a position in the level.
	SpawnAt(class string, by *behavior.Actor, pos document.Vec3) (*behavior.Actor, error)
	// Send hands an input to an actor, as a wire does.
	Send(to *behavior.Actor, c behavior.Call) error
	// FireOwn is [behavior.Wiring.Fire] for an output that the actor's script is not to hear.
	FireOwn(a *behavior.Actor, output, value string, by *behavior.Player)
	// Refresh follows a change to an actor's fields.
	Refresh(a *behavior.Actor)
}

// Physics moves actors and players, and looks at what is in their way.
type Physics interface {
	// Position returns where an actor is in its level.
	Position(a *behavior.Actor) document.Vec3
	// Locate turns a position in the level into one in the simulation, and ToWorld does the opposite.
	Locate(pos document.Vec3) document.Vec3
	ToWorld(pos document.Vec3) document.Vec3
	// Feet returns where a player stands, who may be in another room.
	Feet(p *behavior.Player) document.Vec3
	PutPlayer(p *behavior.Player, feet document.Vec3)
	// Slide moves an actor along a way and along the solids that it meets, and reports whether it has met any.
	Slide(a *behavior.Actor, way document.Vec3) (blocked bool)
	// Walk moves an actor by one tick of walking at a level velocity.
	Walk(a *behavior.Actor, velocity document.Vec3)
	// Work counts the cells that collision has looked at so far, for the budget.
	Work() int64
	// Ray returns the part of a way that is free of solids, and the actor that ends it, if any.
	Ray(from, way document.Vec3) (fraction float64, hit *behavior.Actor)
}

// Cells reads and changes the cells of a running room. Its level stays as it is.
type Cells interface {
	Cell(layer document.ID, at image.Point) document.Cell
	// SetCell also returns how many cells now differ from the level's.
	SetCell(layer document.ID, at image.Point, c document.Cell) (changed int, err error)
}

func roomOf(a *behavior.Actor) Room {
	host, _ := a.Host.(Host) // a game that has no such host attaches no scripts
	return host.ScriptRoom()
}
