package document

import "image"

// Settings holds the properties of the level itself. Every level has exactly
// one, and its ID is the level's.
type Settings struct {
	Node
	Class string
	// Plane is the one that the level is played on, and that new layers get.
	Plane Plane
	// Grid and Bounds are what new tile layers get. Empty bounds mean infinite.
	Grid   Grid
	Bounds image.Rectangle
	// Background is drawn behind the level; with zero alpha the theme's is used.
	Background Color
	// Screen is the size of the game's screen in units, for the screen guide.
	Screen Vec2
	// Libraries are the WAD files and folders in which named materials are
	// looked up, earlier ones first.
	Libraries []Path
	// DrawDistance, if above zero, is how far from the eye a view with perspective draws entities and scattered things.
	DrawDistance float64
	Lighting     Lighting
	Play         Play
	// Trims are the named strips of the materials that are trim sheets.
	Trims []TrimStrip
}

// NewSettings returns the settings of an empty level.
func NewSettings(id ID) *Settings {
	return &Settings{Node: Node{ID: id}, Grid: Grid{Cell: image.Pt(16, 16)}, Screen: Vec2{320, 180}}
}

// Clone implements [Object].
func (s *Settings) Clone() Object { return shallow(s) }
