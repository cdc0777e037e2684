package leveltest

import (
	"fmt"
	"image"
	"slices"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/undo"
)

// Edit makes one random gesture on a level: a few valid changes with updates
// and resets between them, then mostly a commit and sometimes a rollback.
func Edit(t *rapid.T, h *undo.History) {
	level := h.Level()
	e := editor{
		generator: &generator{t: t, level: level, seed: level.Settings().ID.Derive(fmt.Sprint("edit ", h.State(), h.Len()))},
		tx:        h.Begin("Random Edit"),
	}
	defer e.tx.Rollback()
	changes := []func(){
		e.paint, e.addObject, e.move, e.erase, e.change, e.hide, e.raise, e.reparent, e.reorder, e.remove,
		e.addLayer, e.addResource, e.editTile, e.editPalette, e.stack, e.changeSettings,
	}
	for range e.between(1, 4) {
		oneOf(e.generator, changes...)()
		e.must(e.tx.Err())
		if e.flip() {
			e.tx.Update()
		}
		if e.rarely() {
			e.tx.Reset()
		}
	}
	if !e.rarely() {
		e.must(e.tx.Commit())
	}
}

type editor struct {
	*generator
	tx *undo.Tx
}

// pick returns a copy of one of the level's objects of type T that suit, and
// whether there is any.
func pick[T document.Object](e editor, suits func(T) bool) (T, bool) {
	var list []T
	for o := range e.level.Walk(document.ID{}) {
		if o, ok := o.(T); ok && (suits == nil || suits(o)) {
			list = append(list, o)
		}
	}
	if len(list) == 0 {
		var none T
		return none, false
	}
	return document.Copy(oneOf(e.generator, list...)), true
}

// alter applies change to a copy of one object of type T, if there is one.
func alter[T document.Object](e editor, change func(T)) {
	if o, ok := pick[T](e, nil); ok {
		change(o)
		e.tx.Put(o)
	}
}

func (e editor) addLayer() { e.tx.Add(e.placed(e.layer())) }

func (e editor) addObject() {
	thing := e.layerObject()
	if len(e.possibleParents(thing)) == 0 {
		e.tx.Add(e.layerOf(e.id(), document.ObjectLayer))
	}
	e.tx.Add(e.placed(thing))
}

func (e editor) addResource() {
	if e.flip() {
		e.tx.Add(e.sheet())
	} else {
		e.tx.Add(e.resource())
	}
}

func (e editor) move() {
	switch by := e.vec3(); e.between(0, 2) {
	case 0:
		alter(e, func(o *document.Entity) { o.Pos = o.Pos.Add(by) })
	case 1:
		alter(e, func(o *document.Brush) { o.Solid = o.Solid.Moved(by) })
	default:
		alter(e, func(o *document.Layer) { o.Origin = o.Origin.Add(by) })
	}
}

// change draws every field of one object anew.
func (e editor) change() {
	old, ok := pick[document.Object](e, nil)
	if !ok {
		return
	}
	var o document.Object
	switch id := old.Head().ID; old := old.(type) {
	case *document.Layer:
		layer := e.layerOf(id, old.Kind)
		layer.Bounds = old.Bounds
		layer.Land.EditGrid = old.Land.EditGrid
		o = layer
	case *document.Entity:
		o = e.entity(id)
	case *document.Brush:
		o = e.brush(id)
	case *document.Patch:
		o = e.patch(id)
	case *document.Sheet:
		o = e.sheetOf(id, old.Key)
	case *document.Palette:
		o = e.palette(id, old.Key)
	case *document.Catalog:
		o = e.catalog(id)
	case *document.Stamp:
		o = e.stamp(id)
	case *document.Class:
		o = e.class(id)
	case *document.RuleSet:
		o = e.ruleSet(id)
	case *document.Group:
		o = &document.Group{Node: e.node(id)}
	case *document.Settings:
		return // changeSettings does that
	}
	o.Head().Parent, o.Head().Order = old.Head().Parent, old.Head().Order
	e.tx.Put(o)
}

func (e editor) changeSettings() { e.tx.Put(e.settings(e.level.Settings().ID)) }

func (e editor) hide() {
	alter(e, func(o document.Object) { o.Head().Hidden = !o.Head().Hidden })
}

func (e editor) reparent() {
	if o, ok := pick[document.Object](e, nil); ok {
		e.tx.Add(e.placed(o))
	}
}

func (e editor) reorder() {
	alter(e, func(o document.Object) {
		sibling := e.level.Object(oneOf(e.generator, e.level.Children(o.Head().Parent)...))
		o.Head().Order = sibling.Head().Order + oneOf(e.generator, -0.5, 0.5)
	})
}

func (e editor) remove() {
	if o, ok := pick[document.Object](e, nil); ok {
		e.tx.Delete(o.Head().ID)
	}
}

func (e editor) editTile() {
	alter(e, func(sheet *document.Sheet) {
		if ts := sheet.Tileset; ts != nil {
			sheet.Tileset = ts.WithTile(e.tile(ts.IsCollection()))
		}
	})
}

func (e editor) editPalette() {
	alter(e, func(p *document.Palette) { p.Colors = append(some(e.generator, 3, e.color), e.color()) })
}

func (e editor) paint() {
	if layer, ok := pick(e, func(l *document.Layer) bool { return l.Kind.HasCells() }); ok {
		p, c := e.spot(layer), e.cellFor(layer)
		for i := range e.between(1, 5) {
			e.tx.SetCell(layer.ID, p.Add(image.Pt(i, i/2)), c)
		}
	}
}

// painted returns a painted cell of a layer of tiles or, with values, of either kind.
func (e editor) painted(values bool) (layer document.ID, p image.Point, found bool) {
	l, ok := pick(e, func(l *document.Layer) bool { return l.Kind == document.TileLayer || values && l.Kind.HasCells() })
	if !ok {
		return layer, p, false
	}
	var spots []image.Point
	for at := range e.level.Cells(l.ID) {
		spots = append(spots, at)
	}
	if len(spots) == 0 {
		return layer, p, false
	}
	return l.ID, oneOf(e.generator, spots...), true
}

func (e editor) erase() {
	if layer, p, ok := e.painted(true); ok {
		for i := range oneOf(e.generator, 1, 3, 20) {
			e.tx.SetCell(layer, p.Add(image.Pt(i, 0)), 0)
		}
	}
}

func (e editor) raise() {
	if layer, p, ok := e.painted(false); ok {
		c := e.level.Cell(layer, p)
		e.tx.SetCell(layer, p, c.WithHeight(c.Height()+e.between(-2, 3)))
	}
}

func (e editor) stack() {
	if layer, p, ok := e.painted(false); ok {
		at, i := document.Locate(p)
		chunk := *e.level.Chunk(layer, at)
		chunk.Loose = append(slices.Clone(chunk.Loose), document.LooseTile{Index: i, Offset: e.vec2(), Cell: e.tileCell()})
		e.tx.SetChunk(layer, at, &chunk)
	}
}
