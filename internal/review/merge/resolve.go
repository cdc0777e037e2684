package merge

import (
	"errors"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

var errOutdated = errors.New("their value no longer fits: settle the object's other conflicts, or undo what changed it since the merge")

// KeepOurs settles the conflict as we had it.
func (c Conflict) KeepOurs(tx *undo.Tx) {
	if c.forget(tx) {
		c.deleteIfBy(tx, ours)
	}
}

// TakeTheirs settles the conflict as they had it. Folder is the one that holds the level.
func (c Conflict) TakeTheirs(tx *undo.Tx, folder document.Path) {
	if !c.forget(tx) {
		return
	}
	switch c.record.Kind {
	case valueConflict, cellConflict:
		their, err := c.record.carried(folder)
		tx.Fail(err)
		if err != nil {
			return
		}
		if c.record.Kind == valueConflict {
			c.takeValue(tx, their.Object(carriedID))
		}
		for at, chunk := range copyCells(c.record.Cells, tx.Level(), c.Object, their, carriedID) {
			tx.SetChunk(c.Object, at, chunk)
		}
	case moveConflict:
		c.takePlace(tx)
	case orderConflict:
		c.takeOrder(tx)
	case deleteConflict:
		c.deleteIfBy(tx, theirs)
	default:
		tx.Fail(errors.New("the record of the conflict is damaged; only ours can be kept"))
	}
}

// forget removes the record, and reports whether it was still there.
func (c Conflict) forget(tx *undo.Tx) bool {
	o := tx.Level().Object(c.Object)
	if o == nil || !slices.Contains(o.Head().Extra, c.stored) {
		return false
	}
	edit.Change(tx, c.Object, func(o document.Object) {
		o.Head().Extra = filter(o.Head().Extra, func(x document.Extra) bool { return x != c.stored })
	})
	return true
}

func (c Conflict) takeValue(tx *undo.Tx, their document.Object) {
	our := tx.Level().Object(c.Object)
	grafted, ok := withPart(reflect.ValueOf(our), reflect.ValueOf(their), c.record.Path)
	if !ok {
		tx.Fail(errOutdated)
		return
	}
	o := grafted.Interface().(document.Object)
	n, old := o.Head(), our.Head()
	n.ID = old.ID
	n.Parent = old.Parent
	n.Order = old.Order
	if len(c.record.Path) == 0 { // the other conflicts stay
		n.Extra = append(slices.DeleteFunc(n.Extra, isRecord), filter(old.Extra, isRecord)...)
	}
	tx.Put(o)
}

// takePlace moves the object; if it would lie inside itself, its new parents go where they had them too.
func (c Conflict) takePlace(tx *undo.Tx) {
	moves := slices.Clone(c.record.Moves)
	if len(moves) == 0 {
		tx.Fail(errOutdated)
		return
	}
	last := len(moves) - 1
	moves[last].Object = textID(c.Object)
	if !tx.Level().Within(document.ID(moves[last].Parent), c.Object) {
		moves = moves[last:]
	}
	apply(tx, moves, document.ID{})
}

// apply makes moves. The object that is leaving does not count as a sibling.
func apply(tx *undo.Tx, moves []move, leaving document.ID) {
	level := tx.Level()
	for _, m := range moves {
		o, parent := level.Object(document.ID(m.Object)), document.ID(m.Parent)
		if o == nil || o.Head().Parent == parent {
			continue
		}
		order, siblings := level.NextOrder(parent), filter(level.Children(parent), func(id document.ID) bool { return id != leaving })
		if m.Index >= 0 && m.Index < len(siblings) {
			next := level.Object(siblings[m.Index]).Head().Order
			order = next - 1
			if m.Index > 0 {
				order = (level.Object(siblings[m.Index-1]).Head().Order + next) / 2
			}
		}
		o = o.Clone()
		o.Head().Parent, o.Head().Order = parent, order
		tx.Put(o)
	}
}

// takeOrder deals the places of the listed children out anew; the others keep theirs.
func (c Conflict) takeOrder(tx *undo.Tx) {
	level, parent := tx.Level(), c.Object
	if parent == level.Settings().ID {
		parent = document.ID{}
	}
	var ids []document.ID
	var places []float64
	for _, id := range c.record.Order {
		if o := level.Object(document.ID(id)); o != nil && o.Head().Parent == parent {
			ids, places = append(ids, o.Head().ID), append(places, o.Head().Order)
		}
	}
	slices.Sort(places)
	for i, id := range ids {
		edit.Change(tx, id, func(o document.Object) { o.Head().Order = places[i] })
	}
}

// deleteIfBy carries out a side's deletion. What that side kept elsewhere goes back there first.
func (c Conflict) deleteIfBy(tx *undo.Tx, side int) {
	if c.record.DeletedBy == sideNames[side] {
		apply(tx, filter(c.record.Moves, func(m move) bool { return tx.Level().Within(document.ID(m.Object), c.Object) }), c.Object)
		tx.Delete(c.Object)
	}
}
