package projection

// ClassBits holds the inputs of the decision how to draw an entity: see [ClassBits.Parts].
type ClassBits uint16

// The class bits.
const (
	HasSprite     ClassBits = 1 << iota // Look is part of the level's picture
	HasIcon                             // Look is its class's entity sprite: an editor mark of a readable size
	HasShape                            // Figure has an outline
	HasText                             // Figure has a text
	HasModel                            // Model names one
	IsLight                             // Light counts
	IsPortal                            // Portal is set
	OwnsBrushes                         // its brushes stand for it
	Skip                                // the game never shows it, as a path node or a relay
	AlwaysSprite                        // its own sprite beats the model of its class
	ModelMode                           // its render_mode is "model"
	BillboardMode                       // its render_mode is "billboard"
	IsPickup                            // it behaves as a pickup
	IsProp                              // it behaves as a prop, or is nothing but a model
	IsMonster                           // it behaves as a monster
	SpriteWarm                          // [Tables.SetSprite] may change its sprite
)

// ViewFlags is what a view adds to that decision.
type ViewFlags uint8

// The view flags.
const (
	ShowMarks ViewFlags = 1 << iota // icons and shapes
	InGame                          // it is the player's view
)

// Parts returns which of HasSprite, HasIcon, HasShape, HasText, HasModel, IsLight
// and IsPortal a view shows of an entity. In a game, a pickup or monster that has
// no other look keeps its icon, so that a level can be played before it has art.
func (c ClassBits) Parts(s State, view ViewFlags) ClassBits {
	if s&Unseen == Filtered {
		return c & IsLight // it is out of the way, but not switched off
	}
	if s&Unseen != 0 || c&Skip != 0 && view&InGame != 0 {
		return 0
	}
	parts := c & (HasSprite | HasText | IsLight | IsPortal)
	if view&ShowMarks != 0 {
		parts |= c & (HasIcon | HasShape)
	} else if view&InGame != 0 && c&(IsPickup|IsMonster) != 0 {
		parts |= c & HasIcon
	}
	spriteWins := c&HasSprite != 0 && c&ModelMode == 0 && c&(AlwaysSprite|BillboardMode) != 0
	if c&HasModel != 0 && !spriteWins {
		parts = parts&^(HasSprite|HasIcon) | HasModel
	}
	return parts
}
