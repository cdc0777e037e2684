package play

import (
	"reflect"
	"slices"

	"fio-editor/document"
)

// effective returns an entity as this game sees it.
func (g *Game) effective(own *document.Entity) *document.Entity {
	if g.options.IgnoreTiles {
		return own
	}
	e := g.level.Effective(own)
	g.inherited = g.inherited || e != own
	return e
}

// UsesTiles reports whether any entity has inherited a class or field from its tile.
func (g *Game) UsesTiles() bool { return g.inherited }

func changesTiles(changes document.ChangeSet) bool {
	return len(changes.SharedTilesets) > 0 || slices.ContainsFunc(changes.Objects, func(c document.ObjectChange) bool {
		_, was := c.Old.(*document.Sheet)
		_, is := c.New.(*document.Sheet)
		return was || is
	})
}

// withOtherTiles lists the things whose tiles now give them another class or other fields.
func (g *Game) withOtherTiles() (list []*thing) {
	for _, t := range g.things {
		e := g.effective(g.level.Entity(t.Entity.ID))
		if e != nil && e != t.Entity && (e.Class != t.Entity.Class || !reflect.DeepEqual(e.Fields, t.Entity.Fields)) {
			list = append(list, t)
		}
	}
	return list
}
