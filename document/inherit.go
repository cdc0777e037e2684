package document

import (
	"cmp"
	"slices"
)

// Effective returns an entity as a game sees it. One whose own sprite is a tile has
// that tile's class unless it states one, and the tile's fields under its own. The
// result is e itself if it inherits nothing, and otherwise a copy that is not to be stored.
func (l *Level) Effective(e *Entity) *Entity {
	if e == nil || e.Sprite.Tile.Empty() {
		return e
	}
	set := l.Tileset(e.Sprite.Tile.Sheet())
	if set == nil {
		return e
	}
	tile := set.Tile(e.Sprite.Tile.Tile())
	class, fields := cmp.Or(e.Class, tile.Class), tile.Fields.Overridden(e.Fields)
	if class == e.Class && len(fields) == len(e.Fields) {
		return e
	}
	out := shallow(e)
	out.Class, out.Fields = class, fields
	return out
}

// Overridden returns f with each of own in the place of the field of its name,
// or else at the end. A value is replaced whole, a record too. f is not changed.
func (f Fields) Overridden(own Fields) Fields {
	if len(f) == 0 {
		return own
	}
	out := slices.Clone(f)
	place := make(map[string]int, len(f))
	for i, field := range f {
		place[field.Name] = i
	}
	for _, field := range own {
		if i, inherited := place[field.Name]; inherited {
			out[i] = field
			delete(place, field.Name)
		} else {
			out = append(out, field)
		}
	}
	return out
}
