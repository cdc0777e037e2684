package rules

import (
	"image"
	"maps"
	"reflect"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/rules/placed"
	"fio-editor/undo"
)

// placements returns the matches that place an object on some of the cells. A rule places one to a cell.
func placements(e *Engine, cells cellSet) map[placed.Placement]Match {
	found := map[placed.Placement]Match{}
	var matches []Match
	for at := range cells {
		matches = e.appendMatches(matches[:0], e.program, cells.extent(at))
		for _, m := range slices.Backward(matches) {
			if !m.Rule.Object.IsZero() && cells.has(m.At) && !pinnedObjects(e.layer, m.At) {
				found[placed.Placement{Rule: m.Rule.ID, At: m.At}] = m
			}
		}
	}
	return found
}

// placedOn lists what rules have placed on a layer's unpinned cells.
func placedOn(level *document.Level, layer *document.Layer) (list []placed.Placement) {
	for _, id := range level.Children(layer.ID) {
		if p, ok := placed.Of(level.Object(id)); ok && !pinnedObjects(layer, p.At) {
			list = append(list, p)
		}
	}
	return list
}

// dropCopies removes from the copy of a layer the copies of placed objects, which the rules are about to place again.
func dropCopies(tx *undo.Tx, layer *document.Layer) {
	var copies []document.ID
	for _, id := range tx.Level().Children(layer.ID) {
		if p, ok := placed.Noted(tx.Level().Object(id)); ok && p.ID(layer.ID) != id && !pinnedObjects(layer, p.At) {
			copies = append(copies, id)
		}
	}
	remove(tx, copies)
}

// placeObjects removes the objects that were placed and are not wanted, and puts in the wanted ones.
func (d *Deriver) placeObjects(tx *undo.Tx, e *Engine, wanted map[placed.Placement]Match, had []placed.Placement) {
	level := tx.Level()
	var unwanted []document.ID
	for _, p := range had {
		if _, stays := wanted[p]; !stays && level.Object(p.ID(e.layer.ID)) != nil {
			unwanted = append(unwanted, p.ID(e.layer.ID))
		}
	}
	remove(tx, unwanted)
	if len(wanted) > 0 {
		restoreOrder(tx, e.layer)
	}
	byCell := func(a, b placed.Placement) int {
		return rowOrder(a.At, b.At)*document.MaxRules + wanted[a].rule.rank - wanted[b].rule.rank
	}
	for _, p := range slices.SortedFunc(maps.Keys(wanted), byCell) {
		d.put(tx, e.object(p, wanted[p]))
	}
}

// remove deletes placed objects with the tiles of their prefabs, even on a locked layer.
func remove(tx *undo.Tx, ids []document.ID) {
	edit.TakeUpTiles(tx, edit.Subtrees(tx.Level(), ids))
	for _, id := range ids {
		tx.Delete(id)
	}
}

// restoreOrder gives placed objects back the Order that reading a file has replaced.
func restoreOrder(tx *undo.Tx, layer *document.Layer) {
	level := tx.Level()
	children := level.Children(layer.ID)
	read := sort.Search(len(children), func(i int) bool { return level.Object(children[i]).Head().Order > 0 })
	for _, id := range slices.Clone(children[read:]) {
		p, ok := placed.Of(level.Object(id))
		if !ok {
			return
		}
		edit.Change(tx, id, func(o document.Object) { o.Head().Order = p.Order() })
	}
}

// object returns the entity or the empty instance that a match places in the middle of its cell.
func (e *Engine) object(p placed.Placement, m Match) document.Object {
	grid, what := e.source.Grid, m.Rule.Object
	offset := orientedOffset(m.offset(), m.Orient, grid.Kind == document.Hexagonal)
	middle := grid.Center(m.At).Add(document.Vec2{float64(offset.X), float64(offset.Y)})
	pos := e.origin.Add(e.source.Plane.ToWorld(middle)).Add(e.source.Lift(m.height))
	node := document.Node{ID: p.ID(e.layer.ID), Parent: e.layer.ID, Order: p.Order()}
	node.Extra = p.Note(nil)
	if what.Prefab == "" {
		node.Fields = what.Fields
		return &document.Entity{Node: node, Class: what.Class, Pos: pos}
	}
	// A prefab's origin goes on the corner of the cell, so that its tiles lie on the grid.
	pos = pos.Sub(e.source.Plane.ToWorld(grid.Center(image.Point{})))
	node.Name = prefab.Title(what.Prefab)
	instance := &document.Instance{Prefab: what.Prefab, Transform: mgl64.Translate3D(pos[0], pos[1], pos[2])}
	return &document.Group{Node: node, Instance: instance}
}

// put adds a placed object, unless the level has it already.
func (d *Deriver) put(tx *undo.Tx, o document.Object) {
	id := o.Head().ID
	if old := tx.Level().Object(id); old != nil {
		if sameObject(old, o) {
			return
		}
		remove(tx, []document.ID{id})
	}
	tx.Put(o)
	if g, ok := o.(*document.Group); ok && d.Prefabs != nil {
		// Problems tells of an instance whose prefab cannot be read.
		if p, err := d.Prefabs(g.Instance.Prefab); err == nil {
			prefab.Update(tx, id, p)
		}
	}
}

// sameObject compares two placed objects but for their Order, and for what a prefab has put in them.
func sameObject(a, b document.Object) bool {
	bare := func(o document.Object) document.Object {
		o = o.Clone()
		o.Head().Order = 0
		if g, ok := o.(*document.Group); ok && g.Instance != nil {
			g.Instance = &document.Instance{Prefab: g.Instance.Prefab, Transform: g.Instance.Transform}
		}
		return o
	}
	return reflect.DeepEqual(bare(a), bare(b))
}

// pinEditedObjects pins the cells of placed objects that somebody has changed or deleted. A copy of one becomes an ordinary object.
func pinEditedObjects(tx *undo.Tx, layer *document.Layer, changes []document.ObjectChange) {
	var cells []image.Point
	for _, c := range changes {
		if c.Old != nil {
			if p, ok := placed.Of(c.Old); ok && !pinnedObjects(layer, p.At) && (c.New == nil || !sameObject(c.Old, c.New)) {
				cells = append(cells, p.At)
			}
		} else if p, ok := placed.Noted(c.New); ok && p.ID(layer.ID) != c.ID {
			edit.Change(tx, c.ID, func(o document.Object) { o.Head().Extra = placed.WithoutNote(o.Head().Extra) })
		}
	}
	if len(cells) > 0 {
		setPinnedObjects(tx, layer.ID, cells, true)
	}
}
