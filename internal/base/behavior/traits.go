package behavior

// Traits is a set of facts about a behaviour. Play, drawing, tools, checks and
// exports ask for a trait, and never for a behaviour's name. A trait that names
// fields needs the behaviour to declare them.
type Traits uint32

// What an entity is.
const (
	// Start is a place where players enter the level. They are drawn in its place.
	Start Traits = 1 << iota
	// Exit leads to the level in its field "level", which an export takes along.
	Exit
	// Checkpoint is a place where players come back after dying.
	Checkpoint
	// Spawner makes entities of the class in its field "class", which an export takes along.
	Spawner
	// Light shines, by the fields of the class light.
	Light
	// Portal is a window onto another, by the fields of the class portal.
	Portal
	// Scenery stands on its position, and blocks the way if its field "solid" is set.
	Scenery
	// Item is there to be collected.
	Item
	// Character stands on its position, and has an [Actor.Body] to walk with.
	Character

	// Trigger has brushes that only mark a volume, and that the game does not draw.
	Trigger
	// Zone is nothing but an area. In 2D it is placed as a rectangle, and it can be used while hidden.
	Zone
	// Blocks has brushes or a shape that block the way as the level starts.
	Blocks
	// BlocksInFirstPerson is Blocks for one controller alone.
	BlocksInFirstPerson
	// Platform is a slab to stand on when seen from above, and not a wall.
	Platform

	// EditorOnly is never drawn in the game.
	EditorOnly
	// ChangesSprite can be given another sprite while the game runs.
	ChangesSprite
	// NoFacing has no use for a direction, so it gets no handle to turn it by.
	NoFacing
	// Parks stands still and hidden while no player is near, unless it has brushes or a shape.
	Parks
	// Gameplay shows that a level is meant to be played, so that it ought to have a start.
	Gameplay
	// NoGoal fires whatever the player does, so a recording does not expect it to be reached.
	NoGoal
)

// ShowsIcon is the traits whose icon the game draws for an entity that has no other look.
const ShowsIcon = Item | Character

// Stands is the traits of entities whose position is at their feet.
const Stands = Scenery | Character

// Plain is the traits of an entity that has no behaviour.
const Plain = ChangesSprite | Parks

// Has reports whether t has any of some traits.
func (t Traits) Has(some Traits) bool { return t&some != 0 }
