package play

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/foreign"
)

// effectiveLevel returns a level as this game sees it: under the rules of version 1, without a
// Tiled project's classes and Quake's speed.
func (g *Game) effectiveLevel(level *document.Level) *document.Level {
	level = g.options.Controller.Applied(level)
	g.needsVersion2 = g.needsVersion2 || g.options.Controller != 0
	if hasQuakeSpeed(level) && g.options.Version1Rules {
		level = atWalkingSpeed(level)
	}
	g.needsVersion2 = g.needsVersion2 || hasQuakeSpeed(level)
	all := level.Classes()
	if !slices.ContainsFunc(all, foreign.IsTiledType) {
		return level
	}
	if !g.options.Version1Rules {
		g.needsVersion2 = true
		return level
	}
	old := level.Snapshot()
	old.ShareClasses(slices.Concat(slices.DeleteFunc(slices.Clone(all), foreign.IsTiledType), classes.Builtin()))
	return old
}

// hasQuakeSpeed reports whether a level's player is faster for being in a Quake map.
func hasQuakeSpeed(level *document.Level) bool {
	s := level.Settings()
	return s.Play.Speed == 0 && foreign.FirstPersonDefaults(s).Speed == foreign.QuakeSpeed &&
		classes.Controller(level) == document.FirstPerson
}

func atWalkingSpeed(level *document.Level) *document.Level {
	old, slower := level.Snapshot(), document.Copy(level.Settings())
	slower.Play.Speed = foreign.WalkingSpeed
	old.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: slower.ID, New: slower}}})
	return old
}

// effective returns an entity as this game sees it. It takes nil.
func (r *Room) effective(own *document.Entity) *document.Entity {
	if own == nil {
		return nil
	}
	old := classes.WithoutAngles(own)
	if r.game.options.Version1Rules {
		return old
	}
	e := foreign.WithBodyClass(r.level.Effective(own))
	r.game.needsVersion2 = r.game.needsVersion2 || e != own || old != own
	return e
}

func changesTiles(changes document.ChangeSet) bool {
	return len(changes.SharedTilesets) > 0 || slices.ContainsFunc(changes.Objects, func(c document.ObjectChange) bool {
		_, was := c.Old.(*document.Sheet)
		_, is := c.New.(*document.Sheet)
		return was || is
	})
}

// withOtherTiles lists the actors whose tiles now give them another class or other fields.
func (r *Room) withOtherTiles() (list []*actor) {
	for _, t := range r.actors {
		e := r.effective(r.level.Entity(t.Entity.ID))
		if e != nil && e != t.Entity && (e.Class != t.Entity.Class || !reflect.DeepEqual(e.Fields, t.Entity.Fields)) {
			list = append(list, t)
		}
	}
	return list
}
