// Package template places, detaches and updates the instances of Tiled's templates. An instance is an
// ordinary entity that has all its values, and names its template's file among its extras. What it
// inherits is what it has in common with the template.
package template

import (
	"cmp"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// Template is the content of a template's file.
type Template struct {
	File document.Path
	// Entity stands at the origin of Level, which has its tileset.
	Level  *document.Level
	Entity *document.Entity
}

// Of returns the template that a level was read from, or nil if the level has no entity.
func Of(level *document.Level, file document.Path) *Template {
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			return &Template{File: file, Level: level, Entity: e}
		}
	}
	return nil
}

// FileOf returns the file of the template that an entity is an instance of, or "". It takes nil.
func FileOf(e *document.Entity) document.Path {
	if e == nil {
		return ""
	}
	return foreign.TemplateOf(e.Extra)
}

// Place adds an instance under parent, and its tileset if the level lacks it.
func (t *Template) Place(tx *undo.Tx, parent document.ID, at document.Vec3) document.ID {
	e := document.Copy(t.Entity)
	e.ID, e.Parent = document.NewID(), parent
	e.Pos = at
	e.Extra = foreign.WithTemplate(nil, t.File)
	e.Sprite.Tile = edit.NewImporter(tx, t.Level).Cell(e.Sprite.Tile)
	tx.Add(e)
	return e.ID
}

// Link makes an entity an instance of the template in a file.
func Link(tx *undo.Tx, id document.ID, file document.Path) {
	edit.Change(tx, id, func(e *document.Entity) { e.Extra = foreign.WithTemplate(e.Extra, file) })
}

// Detach makes an instance an entity of its own, with the values that it has.
func Detach(tx *undo.Tx, id document.ID) {
	if FileOf(tx.Level().Entity(id)) != "" {
		edit.Change(tx, id, func(e *document.Entity) { e.Extra = foreign.WithoutTemplate(e.Extra) })
	}
}

// Part is one of the things that an instance either inherits or overrides.
type Part struct {
	// Label is what the inspector calls it.
	Label string
	// IsField is set if Label is the name of a field.
	IsField bool

	// stated has the words by which a map's reader notes that an instance restates it.
	stated []string
	// value returns what is compared, and take copies that from one entity to another.
	value func(*document.Level, *document.Entity) any
	take  func(to, from *document.Entity)
}

func member[T any](label string, at func(*document.Entity) *T, stated ...string) Part {
	return Part{
		Label: label, stated: stated,
		value: func(_ *document.Level, e *document.Entity) any { return *at(e) },
		take:  func(to, from *document.Entity) { *at(to) = *at(from) },
	}
}

// tileIdentity names a tile in a way that holds in any level.
type tileIdentity struct {
	tileset document.Path
	tile    document.Cell
	image   document.Path
}

var attributes = []Part{
	member("Name", func(e *document.Entity) *string { return &e.Name }, "name"),
	member("Class", func(e *document.Entity) *string { return &e.Class }, "type"),
	member("Rotation", func(e *document.Entity) *float64 { return &e.Roll }, "rotation"),
	member("Opacity", func(e *document.Entity) *float64 { return &e.Fade }, "opacity"),
	member("Visibility", func(e *document.Entity) *bool { return &e.Hidden }, "visible"),
	{
		Label: "Tile", stated: []string{"gid"},
		value: func(level *document.Level, e *document.Entity) any {
			tile := tileIdentity{tile: e.Sprite.Tile.WithTile(0, e.Sprite.Tile.Tile()), image: e.Sprite.Image}
			if sheet := level.Sheet(e.Sprite.Tile.Sheet()); sheet != nil {
				tile.tileset = sheet.File
			}
			return tile
		},
		take: func(to, from *document.Entity) {
			if to.Sprite.IsZero() {
				to.Sprite.Anchor = from.Sprite.Anchor
			}
			to.Sprite.Tile, to.Sprite.Image = from.Sprite.Tile, from.Sprite.Image
		},
	},
	{
		Label: "Size", stated: []string{"width", "height"},
		value: func(_ *document.Level, e *document.Entity) any { return cmp.Or(e.Sprite.Size, e.Shape.Size) },
		take:  func(to, from *document.Entity) { to.Sprite.Size, to.Shape.Size = from.Sprite.Size, from.Shape.Size },
	},
	{
		Label: "Shape", stated: []string{"shape"},
		value: func(_ *document.Level, e *document.Entity) any {
			return document.Shape{Kind: e.Shape.Kind, Points: e.Shape.Points, Text: e.Shape.Text}
		},
		take: func(to, from *document.Entity) {
			size := to.Shape.Size
			to.Shape = from.Shape
			to.Shape.Size = size
		},
	},
}

// Field returns the part that is one field.
func Field(name string) Part {
	return Part{
		Label: name, IsField: true, stated: []string{"property " + name},
		value: func(_ *document.Level, e *document.Entity) any {
			if v, ok := e.Fields.Get(name); ok {
				return v
			}
			return nil
		},
		take: func(to, from *document.Entity) {
			if v, ok := from.Fields.Get(name); ok {
				to.Fields = to.Fields.With(name, v)
			} else {
				to.Fields = to.Fields.Without(name)
			}
		},
	}
}

// partsOf lists the attributes, and the fields that any of some entities has.
func partsOf(entities ...*document.Entity) []Part {
	parts, seen := slices.Clone(attributes), map[string]bool{}
	for _, e := range entities {
		for _, f := range e.Fields {
			if !seen[f.Name] {
				seen[f.Name], parts = true, append(parts, Field(f.Name))
			}
		}
	}
	return parts
}

// Inherits reports whether an instance in a level has a part from t.
func (t *Template) Inherits(level *document.Level, e *document.Entity, p Part) bool {
	return !foreign.Restates(e.Extra, p.stated...) && reflect.DeepEqual(p.value(level, e), p.value(t.Level, t.Entity))
}

// Overrides lists the parts that an instance does not inherit.
func (t *Template) Overrides(level *document.Level, e *document.Entity) []Part {
	return slices.DeleteFunc(partsOf(t.Entity, e), func(p Part) bool { return t.Inherits(level, e, p) })
}

// Inherited lists the parts that t gives an instance, but for those that any entity has without a template.
func (t *Template) Inherited(level *document.Level, e *document.Entity) []Part {
	return slices.DeleteFunc(partsOf(t.Entity), func(p Part) bool {
		return !t.Inherits(level, e, p) || reflect.DeepEqual(p.value(level, e), p.value(level, &document.Entity{}))
	})
}

// Reset makes an instance inherit some parts again.
func (t *Template) Reset(tx *undo.Tx, id document.ID, parts ...Part) {
	if len(parts) == 0 {
		return
	}
	from := document.Copy(t.Entity)
	from.Sprite.Tile = edit.NewImporter(tx, t.Level).Cell(from.Sprite.Tile)
	edit.Change(tx, id, func(e *document.Entity) {
		for _, p := range parts {
			p.take(e, from)
			e.Extra = foreign.WithoutRestating(e.Extra, p.stated...)
		}
	})
}

// Follow gives a level's instances what has changed in their template, wherever they inherit it.
func Follow(tx *undo.Tx, old, now *Template) {
	level := tx.Level()
	for _, o := range slices.Collect(level.Walk(document.ID{})) {
		e, _ := o.(*document.Entity)
		if FileOf(e) != now.File {
			continue
		}
		now.Reset(tx, e.ID, slices.DeleteFunc(partsOf(old.Entity, now.Entity), func(p Part) bool {
			return !old.Inherits(level, e, p) || now.Inherits(level, e, p)
		})...)
	}
}
