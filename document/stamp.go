package document

import "image"

// PlacedCell is a cell and where it goes.
type PlacedCell struct {
	At   image.Point
	Cell Cell
}

// Stamp is a pattern of cells kept under one of the keys 1 to 9.
type Stamp struct {
	Node
	Slot int
	// Cells are placed by lattice displacement from the pointer: see [Grid.Step].
	Cells []PlacedCell
	// CellFields lists those of Cells that have fields of their own, row by row.
	CellFields []CellFields
}

// Clone implements [Object].
func (s *Stamp) Clone() Object { return shallow(s) }

// Stamps lists the level's saved stamps. The caller must not write to the list.
func (l *Level) Stamps() []*Stamp { return l.resources().stamps }
