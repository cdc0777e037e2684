package behavior

import (
	"cmp"
	"slices"

	"fio-editor/document"
)

// Definition is all that the program knows of one behaviour.
type Definition struct {
	// Name is that of its class. Levels store it, so it never changes.
	Name        string
	Description string
	// Color is its class's, spelled 0xrrggbb.
	Color uint32
	// Icon names the built-in class whose icon it borrows. Without one, it has an icon of its own name.
	Icon string
	// Art names the built-in picture that stands for its entities while they have none. If
	// ArtField names a choice, each of its values has a picture of that name instead.
	Art, ArtField string
	// Brushes is set if its entities are made of brushes.
	Brushes bool
	Fields  []document.FieldDef
	// Inputs are those beside the [CommonInputs].
	Inputs, Outputs []string
	Traits          Traits
	// New returns the state of one actor, before its fields are loaded. Without it, actors do nothing.
	New func() Behavior
}

// CommonInputs lists the inputs that the game carries out for every entity.
func CommonInputs() []string { return []string{"Enable", "Disable", "Show", "Hide", "Kill"} }

// Class returns the behaviour's class, which the caller may change.
func (d *Definition) Class() *document.Class {
	c := &document.Class{
		Node:        document.Node{ID: document.ID{}.Derive("class " + d.Name), Name: d.Name},
		Description: d.Description, Color: RGB(d.Color), Marker: true, Solid: d.Brushes, Defs: slices.Clone(d.Fields),
		Sprite: document.Sprite{
			Image: document.Path(document.BuiltinPrefix + "icons/" + cmp.Or(d.Icon, d.Name) + ".png"),
			Size:  document.Vec2{16, 16}, Anchor: document.Vec2{0.5, 0.5},
		},
		Inputs: slices.Concat(d.Inputs, CommonInputs()), Outputs: slices.Clone(d.Outputs),
	}
	if d.Traits.Has(Stands) {
		c.Sprite.Anchor[1] = 1
	}
	return c
}
