package play

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// effective returns an entity as this game sees it. It takes nil.
func (g *Game) effective(own *document.Entity) *document.Entity {
	if own == nil {
		return nil
	}
	old := classes.WithoutAngles(own)
	if g.options.Version1Rules {
		return old
	}
	e := g.level.Effective(own)
	g.needsVersion2 = g.needsVersion2 || e != own || old != own
	return e
}

// NeedsVersion2 reports whether any entity would be different under [Options.Version1Rules].
func (g *Game) NeedsVersion2() bool { return g.needsVersion2 }

func changesTiles(changes document.ChangeSet) bool {
	return len(changes.SharedTilesets) > 0 || slices.ContainsFunc(changes.Objects, func(c document.ObjectChange) bool {
		_, was := c.Old.(*document.Sheet)
		_, is := c.New.(*document.Sheet)
		return was || is
	})
}

// withOtherTiles lists the actors whose tiles now give them another class or other fields.
func (g *Game) withOtherTiles() (list []*actor) {
	for _, t := range g.actors {
		e := g.effective(g.level.Entity(t.Entity.ID))
		if e != nil && e != t.Entity && (e.Class != t.Entity.Class || !reflect.DeepEqual(e.Fields, t.Entity.Fields)) {
			list = append(list, t)
		}
	}
	return list
}
