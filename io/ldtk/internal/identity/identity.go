// Package identity ties the numbers and iids of an LDtk project to the IDs of the objects that stand for them.
package identity

import (
	"fmt"

	"fio-editor/document"
)

// Kind is a kind of definition. LDtk numbers them all with one counter.
type Kind string

// The kinds. One of LDtk's layers can stand for three objects, which share its uid.
const (
	Tileset Kind = "tileset"
	Enum    Kind = "enum"
	Entity  Kind = "entity"
	Layer   Kind = "layer"
	Tiles   Kind = "tiles" // the tile layer over an IntGrid that has rules
	Rules   Kind = "rules"
)

// Key names a definition in a project.
type Key struct {
	Kind Kind
	UID  int
}

// The names that reading and writing agree on.
const (
	// LevelClass is the record that declares the fields of levels.
	LevelClass = "Level"
	// UIDExtra holds the uid of a field's declaration.
	UIDExtra = "ldtk:uid"
	// OverrideExtra marks a room's copy of a rule set that draws from another tileset than the project's.
	OverrideExtra = "ldtk:override"
	// BehaviorTag starts the tag that holds a class's BehavesAs.
	BehaviorTag = "behaves_as_"
	// ScriptTag starts the tag that holds the path of a class's script.
	ScriptTag = "fio_script:"
)

// Table has the IDs of one project.
type Table struct {
	Root document.ID
	// Saved has the definitions as they were last saved, so that those that were made in the editor keep their IDs.
	Saved map[Key]document.ID
}

// Of returns the ID of a definition, which is the same in every room.
func (t Table) Of(k Key) document.ID {
	if id, ok := t.Saved[k]; ok {
		return id
	}
	return t.Root.Derive(fmt.Sprint(k.Kind, " ", k.UID))
}
