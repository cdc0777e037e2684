package document

import (
	"cmp"
	"slices"
)

// Class defines a kind of entity, by the Name in its node. An entity whose
// class is unknown is kept and stays editable.
type Class struct {
	Node
	Description string
	Color       Color
	// Sprite is the look of entities that have none of their own. Only a level's
	// own class may have a tile: the others are shared by levels.
	Sprite Sprite
	// Marker is set when the sprite is an editor's icon that the game does not show.
	Marker bool
	// Solid is set for classes whose entities are made of brushes.
	Solid           bool
	Defs            []FieldDef
	Inputs, Outputs []string
	// Box is the room that an entity takes, measured from its position; zero if not given.
	Box Box
	// Model is the 3D look of its entities.
	Model Path
	// BehavesAs names the built-in class whose part its entities take in play.
	BehavesAs string
}

// Clone implements [Object].
func (c *Class) Clone() Object { return shallow(c) }

// FieldDef declares one field of a class. Its type is that of Default.
type FieldDef struct {
	Name    string
	Label   string // shown in place of Name, if set
	Help    string
	Default Value
	// Min and Max limit a number when Min < Max.
	Min, Max float64
	// Choices limits a text to these.
	Choices []string
	// ChoiceLabels is empty, or has what to show for each of Choices.
	ChoiceLabels []string
	// Flags makes an integer a set of switches.
	Flags []Flag
	// Extensions limits a file to these, in small letters with their dots.
	Extensions []string
}

// Flag is one switch of an integer field.
type Flag struct {
	Bit   int64 // its value when on: 1, 2, 4 and so on
	Label string
}

// Def returns the declaration of a field. A nil class declares none.
func (c *Class) Def(name string) (FieldDef, bool) {
	if c != nil {
		if i := slices.IndexFunc(c.Defs, func(d FieldDef) bool { return d.Name == name }); i >= 0 {
			return c.Defs[i], true
		}
	}
	return FieldDef{}, false
}

// Class finds a class by name: the level's own first, then the shared ones. It
// returns nil for an unknown class.
func (l *Level) Class(name string) *Class {
	return cmp.Or(l.resources().classByName[name], l.sharedByName[name])
}

// byName indexes classes. Of two with one name, the earlier counts.
func byName(classes []*Class) map[string]*Class {
	index := make(map[string]*Class, len(classes))
	for _, c := range slices.Backward(classes) {
		index[c.Name] = c
	}
	return index
}

// Classes lists every class that [Level.Class] finds.
func (l *Level) Classes() []*Class {
	all := slices.Concat(l.resources().classes, l.sharedClasses)
	return slices.DeleteFunc(all, func(c *Class) bool { return l.Class(c.Name) != c })
}

// ShareClasses sets the classes that come from outside the level: the project's
// and the built-in ones, earlier ones first. It is not an edit.
func (l *Level) ShareClasses(classes []*Class) ChangeSet {
	l.sharedClasses, l.sharedByName = classes, byName(classes)
	return ChangeSet{SharedClasses: true}
}

// FieldOf returns the value that an entity has for a field, or else its tile's, or its class's default.
func (l *Level) FieldOf(e *Entity, name string) (Value, bool) {
	e = l.Effective(e)
	if v, ok := e.Fields.Get(name); ok {
		return v, true
	}
	def, ok := l.Class(e.Class).Def(name)
	return def.Default, ok
}

// SpriteOf returns an entity's own sprite, or else its class's.
func (l *Level) SpriteOf(e *Entity) Sprite {
	if c := l.Class(e.Class); c != nil && e.Sprite.IsZero() {
		return c.Sprite
	}
	return e.Sprite
}
