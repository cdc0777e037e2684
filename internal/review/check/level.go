package check

import (
	"errors"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

func startKey(rank classes.StartRank) key {
	return key{kind: byStartRank, name: strconv.Itoa(int(rank))}
}

// startEntities returns the player starts, or without any those that play takes in their place.
func (c *Checker) startEntities() set {
	found := c.withTrait(behavior.Start)
	for rank := classes.QuakeSpawnPoint; len(found) == 0 && rank <= classes.NamedStart; rank++ {
		found = c.holders[startKey(rank)]
	}
	return found
}

func (c *Checker) starts() (list []Problem) {
	starts := c.startEntities()
	for _, id := range starts.sorted() {
		e := c.level.Effective(c.level.Entity(id))
		if e.Shape.Kind > document.PointShape && classes.Behavior(c.level, e) == "" {
			continue // its position is only a corner of the area in which the player starts
		}
		p := Problem{
			Severity: Error, Rule: StartInSolid, Object: id, Fix: Fix{Title: "Lift it out", Apply: func(tx *undo.Tx) { c.liftOut(tx, id) }},
		}
		if c.brushAround(e.Pos) != nil {
			p.Message = title(e) + ": it is inside a brush"
		} else if l := c.tileAround(e.Pos); l != nil {
			p.Message = title(e) + ": it is inside a solid tile of " + document.Describe(l)
		} else {
			continue
		}
		list = append(list, p)
	}
	if len(starts) > 0 || c.context.Part {
		return list
	}
	p := Problem{Severity: Note, Rule: NoStart, Message: "the level has no player start", Fix: Fix{Title: "Add a start", Apply: c.addStart}}
	if c.solids.count > 0 || len(c.withTrait(behavior.Gameplay)) > 0 {
		p.Severity = Warning
	}
	return []Problem{p}
}

func (c *Checker) liftOut(tx *undo.Tx, id document.ID) {
	edit.Change(tx, id, func(e *document.Entity) {
		var ok bool
		e.Pos, ok = c.freePlaceNear(e.Pos)
		if !ok {
			tx.Fail(errors.New("there is no free place near the player start"))
		}
	})
}

// addStart puts a start in a free place near the middle of the level.
func (c *Checker) addStart(tx *undo.Tx) {
	e := &document.Entity{Node: document.Node{ID: document.NewID()}, Class: classes.PlayerStart}
	box, settings := document.EmptyBox(), c.level.Settings()
	for o := range c.level.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			box = box.Union(b.Solid.Bounds())
		}
	}
	if cells := edit.Extent(c.level); !box.Empty() {
		e.Pos = box.Center()
	} else {
		e.Pos = settings.Plane.ToWorld(settings.Grid.Center(cells.Min.Add(cells.Size().Div(2))))
	}
	if free, ok := c.freePlaceNear(e.Pos); ok {
		e.Pos = free
	}
	if settings.Class == "worldspawn" {
		e.Class = "info_player_start"
	}
	for _, l := range c.level.Layers() {
		if place := c.level.Placement(l); l.Kind == document.ObjectLayer &&
			e.Parent.IsZero() && !place.Locked && !place.Hidden && place.Parallax == (document.Vec2{1, 1}) {
			e.Parent = l.ID
		}
	}
	if e.Parent.IsZero() {
		e.Parent = edit.AddLayer(tx, document.ObjectLayer, document.ID{})
	}
	tx.Add(e)
}

// portals finds those that lead to no other portal, and that none leads to.
func (c *Checker) portals() (list []Problem) {
	all, reached := c.withTrait(behavior.Portal), set{}
	var open []*document.Entity
	for _, id := range all.sorted() {
		e := c.level.Entity(id)
		target, name := classes.Read(c.level, e).Target("target")
		if named := c.holders[key{kind: byName, name: name}].sorted(); len(named) > 0 {
			target = named[0]
		}
		switch _, isPortal := all[target]; {
		case target == id:
			list = append(list, Problem{Severity: Error, Rule: UnpairedPortal, Object: id, Message: title(e) + ": it leads to itself"})
		case isPortal:
			reached[target] = struct{}{}
		case c.level.Object(target) != nil:
			list = append(list, Problem{
				Severity: Error, Rule: UnpairedPortal, Object: id, Message: title(e) + ": it leads to something that is no portal",
			})
		case target.IsZero() && name == "": // a target that is gone is a dead end
			open = append(open, e)
		}
	}
	open = slices.DeleteFunc(open, func(e *document.Entity) bool {
		_, isExit := reached[e.ID]
		return isExit
	})
	for _, e := range open {
		p := Problem{Severity: Error, Rule: UnpairedPortal, Object: e.ID, Message: title(e) + ": it is paired with no other portal"}
		if len(open) > 1 {
			p.Fix = Fix{Title: "Pair with the nearest", Apply: func(tx *undo.Tx) { pair(tx, e, open) }}
		}
		list = append(list, p)
	}
	return list
}

func pair(tx *undo.Tx, e *document.Entity, open []*document.Entity) {
	var nearest *document.Entity
	for _, other := range open {
		if other != e && (nearest == nil || other.Pos.Sub(e.Pos).Len() < nearest.Pos.Sub(e.Pos).Len()) {
			nearest = other
		}
	}
	for _, ends := range [2][2]document.ID{{e.ID, nearest.ID}, {nearest.ID, e.ID}} {
		edit.Change(tx, ends[0], func(e *document.Entity) {
			e.Fields = e.Fields.With("target", document.Value{Kind: document.RefValue, Ref: ends[1]})
		})
	}
}
