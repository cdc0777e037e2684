package edit

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// Elsewhere has the count of each class's entities in the other levels of a level's world.
type Elsewhere map[string]int

// HoldLimits applies the limits of their classes to entities that have just been added, with those
// under them. It returns the objects that now stand for them: an older entity may have moved in the
// place of a new one. It fails the transaction if a class takes no more.
func HoldLimits(tx *undo.Tx, added []document.ID, elsewhere Elsewhere) []document.ID {
	level, standing := tx.Level(), slices.Clone(added)
	isNew := map[document.ID]bool{}
	var limited []*document.Entity
	for _, o := range Subtrees(level, added) {
		if e, ok := o.(*document.Entity); ok && limitOf(level, e).Count > 0 {
			isNew[e.ID], limited = true, append(limited, e)
		}
	}
	if len(limited) == 0 {
		return added
	}
	for _, e := range limited {
		stands := holdLimit(tx, e, isNew, elsewhere)
		delete(isNew, e.ID)
		if i := slices.Index(standing, e.ID); i >= 0 {
			standing[i] = stands
		}
	}
	seen := map[document.ID]bool{}
	return slices.DeleteFunc(standing, func(id document.ID) bool {
		repeated := seen[id]
		seen[id] = true
		return repeated || level.Object(id) == nil
	})
}

func limitOf(level *document.Level, e *document.Entity) document.Limit {
	if class := level.Class(level.Effective(e).Class); class != nil {
		return class.Limit
	}
	return document.Limit{}
}

// holdLimit makes room for e among the entities that are not new, and returns the one that stands in its place.
func holdLimit(tx *undo.Tx, e *document.Entity, isNew map[document.ID]bool, elsewhere Elsewhere) document.ID {
	level := tx.Level()
	class, limit := level.Effective(e).Class, limitOf(level, e)
	var within document.ID
	if limit.Scope == document.PerLayer {
		within = level.LayerOf(e.ID).ID
	}
	var older []*document.Entity
	count := 0
	for o := range level.Walk(within) {
		if other, ok := o.(*document.Entity); ok && !isNew[other.ID] && level.Effective(other).Class == class {
			count++
			if !level.Locked(other.ID) {
				older = append(older, other)
			}
		}
	}
	if limit.Scope == document.PerWorld {
		count += elsewhere[class]
	}
	switch {
	case count < limit.Count:
	case limit.Action == document.RefuseMore || len(older) == 0:
		tx.Fail(fmt.Errorf("no more of %s can be added: %s", class, DescribeLimit(limit)))
	case limit.Action == document.DiscardOldest:
		Delete(tx, []document.ID{older[0].ID})
	default:
		newest := older[len(older)-1]
		d := placeOf(level, e).Sub(placeOf(level, newest))
		tx.Delete(e.ID)
		Move(tx, []document.ID{newest.ID}, d)
		return newest.ID
	}
	return e.ID
}

// placeOf returns an entity's position, or the lowest corner of its first brush.
func placeOf(level *document.Level, e *document.Entity) document.Vec3 {
	for _, id := range level.Children(e.ID) {
		if b := level.Brush(id); b != nil {
			return b.Solid.Bounds().Min
		}
	}
	return e.Pos
}

// DescribeLimit says what a limit allows, as a clause.
func DescribeLimit(limit document.Limit) string {
	scope := [...]string{document.PerLevel: "level", document.PerLayer: "layer", document.PerWorld: "world"}[limit.Scope]
	return fmt.Sprintf("its class allows %d in each %s", limit.Count, scope)
}
