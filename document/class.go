package document

import (
	"cmp"
	"image"
	"slices"
)

// Class defines a kind of entity, a record or an enum, by the Name in its node. An
// entity whose class is unknown is kept and stays editable, and so is a value whose type is.
type Class struct {
	Node
	Kind        ClassKind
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
	// Script is the Lua file that its entities run in play, by itself or on top of BehavesAs.
	Script Path
	// LookField names a field whose tile, or the icon of whose enum value, takes the place of
	// the picture in Sprite. Of a list, the first item counts.
	LookField string
	Limit     Limit
	// Enum is the values of an [EnumClass].
	Enum Enum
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
	// Item is the type of a list's items, and the value of a new one. The limits above then
	// apply to each item. Without it, a list takes items of any type.
	Item *Value
	// MinItems and MaxItems limit the length of a list. Zero is no limit.
	MinItems, MaxItems int
	// Lines joins a point, or a list of points, on the map.
	Lines PointLines
	Extra Extras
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

// Class finds a class of entities by name: the level's own first, then the shared ones. It
// returns nil for an unknown class.
func (l *Level) Class(name string) *Class {
	return cmp.Or(l.resources().classByName[name], l.sharedByName[name])
}

// byName indexes the classes of entities, and the types. Of two with one name, the earlier counts.
func byName(classes []*Class) (entities, types map[string]*Class) {
	entities, types = make(map[string]*Class, len(classes)), map[string]*Class{}
	for _, c := range slices.Backward(classes) {
		if c.Kind == EntityClass {
			entities[c.Name] = c
		} else {
			types[c.Name] = c
		}
	}
	return entities, types
}

// Classes lists every class that [Level.Class] finds.
func (l *Level) Classes() []*Class {
	all := slices.Concat(l.resources().classes, l.sharedClasses)
	return slices.DeleteFunc(all, func(c *Class) bool { return l.Class(c.Name) != c })
}

// ShareClasses sets the classes and types that come from outside the level: the project's
// and the built-in ones, earlier ones first. It is not an edit.
func (l *Level) ShareClasses(classes []*Class) ChangeSet {
	l.sharedClasses = classes
	l.sharedByName, l.sharedTypes = byName(classes)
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

// SpriteOf returns an entity's own sprite, or else its class's, with the picture that the
// class's LookField chooses. If the class's look is more than a plain picture, an entity's
// sprite that has only a Size resizes it. A look that repeats fills an entity's rectangle.
func (l *Level) SpriteOf(e *Entity) Sprite {
	c := l.Class(e.Class)
	if c == nil || !e.Sprite.IsZero() {
		return e.Sprite
	}
	s := c.Sprite
	if c.LookField != "" {
		v, _ := l.FieldOf(e, c.LookField)
		def, _ := c.Def(c.LookField)
		if picture, part := l.PictureOf(def, v); picture != "" {
			s.Tile = 0
			s.Image, s.Rect = picture, part
			if clip := v.Clip; clip != (Clip{}) {
				s.Frames, s.FrameMillis, s.FrameStep, s.Tag = clip.Frames, clip.FrameMillis, clip.FrameStep, clip.Tag
			}
		}
	}
	if e.Sprite.Size != (Vec2{}) && (c.LookField != "" || !s.IsPlain()) {
		s.Size = e.Sprite.Size
	}
	if s.Repeat && e.Shape.Kind == RectShape && e.Shape.Size != (Vec2{}) {
		s.Size, s.Anchor = e.Shape.Size, Vec2{}
	}
	return s
}

// PictureOf returns the image, and the part of it, that stands for the value of a field: a
// tile, or the icon of an enum's value, or that of a list's first item. The path is empty if there is none.
func (l *Level) PictureOf(def FieldDef, v Value) (Path, image.Rectangle) {
	declared := def.Default
	if v.Kind == ListValue && len(v.List) > 0 {
		declared, v = *cmp.Or(def.Item, &Value{}), v.List[0]
	}
	if v.Kind == TileValue {
		return v.File, v.Rect
	}
	if enum := cmp.Or(l.EnumOf(v), l.EnumOf(declared)); enum != nil {
		if chosen, _ := enum.Enum.Chosen(v); len(chosen) > 0 {
			return enum.Enum.Values[chosen[0]].Icon, enum.Enum.Values[chosen[0]].IconRect
		}
	}
	return "", image.Rectangle{}
}
