// Package projection turns a level into dense tables, which all views share.
//
// The tables are derived and disposable, and free of GL. They change at edit
// boundaries, in [Tables.Reconcile], at a cost that follows what changed. They
// belong to one goroutine, and only this package writes to them.
package projection

import (
	"image"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/look"
	"fio-editor/internal/terrain/scattered"
)

// Tables is everything that is needed to draw and pick one level.
type Tables struct {
	// Plane, Grid, MapBounds and Background are the level's own settings.
	Plane      document.Plane
	Grid       document.Grid
	MapBounds  image.Rectangle
	Background document.Color
	// Lighting has its defaults filled in.
	Lighting document.Lighting
	// DrawDistance is the level's, and is 0 for none.
	DrawDistance float64

	Art Art
	// Layers is addressed by slot, which a layer keeps while it exists. Order
	// lists the slots in use, first drawn first.
	Layers   []Layer
	Order    []int32
	Tiles    TileTable
	Entities EntityTable
	Brushes  RenderTable
	// Scatter is the things that are scattered on the object layers.
	Scatter scattered.Table

	clock      clock
	ticks      int64
	layerSlots map[document.ID]int32
	selected   map[document.ID]struct{}
	// isolated is nil unless only some objects show, and open is the open group.
	isolated map[document.ID]struct{}
	open     document.ID
	// filter is that of [Tables.SetFilter], or nil.
	filter func(*document.Level, document.Object) bool
	// removed holds what was removed during the isolation, and so is not new when it returns.
	removed map[document.ID]struct{}
	// owners holds the entities whose brushes changed in this reconcile.
	owners map[document.ID]struct{}
	// classes holds those that the rows were resolved with, by name.
	classes map[string]*document.Class
	types   []*document.Class
	// locator is what the files that entities name by text were found with.
	locator document.Locator
	// scale is what the built-in art of entities was sized by.
	scale look.Scale
}

// clock hands out stamps. A later change has a greater stamp in whichever table
// it happens, so a cache is good while the greatest stamp of its inputs stays.
type clock struct{ now uint64 }

func (c *clock) next() uint64 {
	c.now++
	return c.now
}

// State is the part of a row that may change without the row being resolved again.
type State uint8

// The bits of a State. Hidden and Locked come from the object and its groups;
// those of its layer are in the layer's row.
const (
	Hidden State = 1 << iota
	Locked
	Selected
	// Outside is set on what is not in the open group: see [Tables.OpenGroup].
	Outside
	// Parked is the live flag: see [Tables.SetHidden].
	Parked
	// Filtered is set on what the view filter hides: see [Tables.SetFilter].
	Filtered

	// Unseen is the bits that keep a row from showing.
	Unseen = Hidden | Parked | Filtered
)

// New returns empty tables that get their images from src.
func New(src asset.Source) *Tables {
	t := &Tables{
		layerSlots: map[document.ID]int32{},
		selected:   map[document.ID]struct{}{}, owners: map[document.ID]struct{}{},
	}
	t.Art.init(src, &t.clock)
	t.Tiles.init(&t.Art, &t.clock)
	t.Entities.init()
	t.Brushes.init()
	return t
}

// Reconcile brings the tables up to date with level, to which changes have been
// applied. The first call gets [document.Level.Everything].
func (t *Tables) Reconcile(level *document.Level, changes document.ChangeSet) {
	sheets, classes := len(changes.SharedTilesets) > 0, changes.SharedClasses
	var layers, palettes bool
	for _, c := range changes.Objects {
		switch either(c).(type) {
		case *document.Settings, *document.Layer:
			layers = true
		case *document.Sheet:
			sheets = true
		case *document.Palette:
			palettes = true
		case *document.Class:
			classes = true
		case *document.Brush, *document.Catalog, *document.Entity, *document.Group, *document.Patch, *document.RuleSet, *document.Stamp:
			// These have rows of their own, or none.
		}
	}
	closed := t.followScope(changes.Objects)
	all := closed || t.classes != nil && level.Locator() != t.locator
	t.locator = level.Locator()
	if t.classes == nil || slices.ContainsFunc(changes.Objects, changesScale) {
		scale := look.ScaleOf(level)
		all = all || t.classes != nil && scale != t.scale
		t.scale = scale
	}
	if libraries := level.Settings().Libraries; layers && !slices.Equal(libraries, t.Art.libraries) {
		t.Art.libraries = libraries
		sheets = true
		all = true
		t.Art.reload()
	}
	if palettes {
		t.Art.setPalettes(level)
	}
	if layers {
		t.resolveLayers(level)
	}
	if sheets {
		t.resolveSheets(level)
		t.renumberLooks()
	}
	if layers || sheets {
		t.resolveScatter(level)
	}
	for _, c := range changes.Chunks {
		t.setChunk(level, c)
	}
	var altered map[string]bool
	if classes || t.classes == nil {
		altered = t.renewClasses(level)
	}
	t.reconcileObjects(level, changes.Objects, t.outdated(level, altered, sheets), all)
	if layers || level.Settings().Class != "" { // the first light makes a Quake map dark
		t.resolveLighting(level.Settings())
	}
}

func (t *Tables) setChunk(level *document.Level, c document.ChunkChange) {
	switch layer := t.Layer(c.Layer); {
	case layer == nil:
	case layer.Kind == document.TerrainLayer:
		layer.Land.Edits.Set(c.At, level.Ground(c.Layer, c.At))
		t.groundEdited(&layer.Land, c.At)
	case layer.Kind == document.ObjectLayer:
		t.Scatter.Set(t.layerSlots[c.Layer], c.At, c.New)
	default:
		t.Tiles.set(layer, c.At, c.New)
	}
}

func (t *Tables) resolveLighting(s *document.Settings) {
	t.Lighting = classes.Lighting(s, func() bool {
		return slices.ContainsFunc(t.Entities.Class, func(c ClassBits) bool { return c&IsLight != 0 })
	})
}

// Reload asks the source for every image and model again, after files have changed.
func (t *Tables) Reload(level *document.Level) {
	t.Art.reload()
	t.resolveSheets(level)
	t.resolveScatter(level)
	t.reconcileObjects(level, nil, nil, true)
}

func either(c document.ObjectChange) document.Object {
	if c.New != nil {
		return c.New
	}
	return c.Old
}

// resolveSheets numbers the regions anew, so every entity needs its look again after it.
func (t *Tables) resolveSheets(level *document.Level) {
	t.Art.setSheets(level)
	t.Art.show(t.ticks)
	clear(t.Entities.Look)
	for _, slot := range t.Order {
		t.Tiles.recount(&t.Layers[slot])
	}
}

// renewClasses takes in the level's classes, and returns the names of those that
// have come, gone or changed. One that was read again and is as it was does not count.
func (t *Tables) renewClasses(level *document.Level) (altered map[string]bool) {
	before := t.classes
	t.classes, altered = map[string]*document.Class{}, map[string]bool{}
	for _, c := range level.Classes() {
		t.classes[c.Name] = c
		if !reflect.DeepEqual(c, before[c.Name]) {
			altered[c.Name] = true
		}
		delete(before, c.Name)
	}
	for name := range before {
		altered[name] = true
	}
	if types := level.Types(); !reflect.DeepEqual(types, t.types) { // any class's look or points may depend on them
		t.types = types
		for name := range t.classes {
			altered[name] = true
		}
	}
	return altered
}

// outdated lists the entities of some classes, and after a change of sheets those
// that inherit something else from their tiles than their rows were made with.
func (t *Tables) outdated(level *document.Level, classes map[string]bool, sheets bool) (members []*document.Entity) {
	if len(classes) == 0 && !sheets {
		return nil
	}
	for _, was := range t.Entities.sources {
		own := level.Entity(was.ID)
		if own == nil {
			continue
		}
		now := level.Effective(own)
		if classes[now.Class] || sheets && now != was && (now.Class != was.Class || !reflect.DeepEqual(now.Fields, was.Fields)) {
			members = append(members, own)
		}
	}
	return members
}

// reconcileObjects resolves what has changed and some other entities, or else all.
func (t *Tables) reconcileObjects(level *document.Level, changes []document.ObjectChange, members []*document.Entity, all bool) {
	t.Brushes.reserve(changes)
	if all {
		members = nil
	}
	for _, c := range changes {
		for _, o := range [2]document.Object{c.Old, c.New} {
			if o != nil && level.Entity(o.Head().Parent) != nil {
				t.owners[o.Head().Parent] = struct{}{}
			}
		}
		switch {
		case c.New == nil:
			t.removeEntity(c.ID)
			t.Brushes.remove(c.ID)
		case !all:
			t.resolve(level, c.New)
			if passesDown(c) {
				t.resolveUnder(level, c.ID)
			}
		}
	}
	if all {
		t.resolveUnder(level, document.ID{})
	}
	for _, e := range members {
		t.resolve(level, e)
		t.resolveUnder(level, e.ID)
	}
	for id := range t.owners {
		t.resolve(level, level.Object(id))
	}
	clear(t.owners)
	t.Entities.pairPortals()
	t.Entities.aimSpots()
}

// passesDown reports whether a change alters the rows of the object's children.
func passesDown(c document.ObjectChange) bool {
	switch old := c.Old.(type) {
	case *document.Layer:
		now, _ := c.New.(*document.Layer)
		return now.Grid != old.Grid || now.Plane != old.Plane || now.Parent != old.Parent
	case *document.Group, *document.Entity:
		return true
	}
	return false
}

func (t *Tables) resolveUnder(level *document.Level, id document.ID) {
	if level.HasChildren(id) {
		for o := range level.Walk(id) {
			t.resolve(level, o)
		}
	}
}

func (t *Tables) resolve(level *document.Level, o document.Object) {
	switch o := o.(type) {
	case *document.Entity:
		t.putEntity(level, o)
	case *document.Brush, *document.Patch:
		t.putBrush(level, o)
	}
}

// inherited is what an object takes from those above it.
type inherited struct {
	layer int32
	state State
	// order ranks it in its layer: by its outermost group, then within that.
	order uint64
}

func (t *Tables) inherit(level *document.Level, own document.Object) inherited {
	var in inherited
	var outer, inner float64
	inLayer := true
	shown := t.isolated == nil
	inside := t.open.IsZero()
	for o := own; o != nil; o = level.Object(o.Head().Parent) {
		n := o.Head()
		if _, ok := t.selected[n.ID]; ok {
			in.state |= Selected
		}
		if !shown {
			_, shown = t.isolated[n.ID]
		}
		inside = inside || n.ID == t.open
		if _, ok := o.(*document.Layer); ok && inLayer {
			in.layer, inLayer = t.layerSlots[n.ID], false
		}
		if !inLayer {
			continue
		}
		outer, inner = n.Order, outer+inner/1024
		if n.Hidden {
			in.state |= Hidden
		}
		if n.Locked {
			in.state |= Locked
		}
	}
	if !shown {
		in.state |= Hidden
	}
	if !inside {
		in.state |= Outside
	}
	in.state = t.filtered(level, own, in.state)
	in.order = uint64(Sortable(outer))<<32 | uint64(Sortable(inner))
	return in
}

// Select marks these objects and everything under them as selected, in place of
// the former selection. It holds through reconciles.
func (t *Tables) Select(level *document.Level, ids []document.ID) {
	t.selected = make(map[document.ID]struct{}, len(ids))
	for _, states := range [2][]State{t.Entities.State, t.Brushes.State} {
		for i := range states {
			states[i] = states[i].selected(false)
		}
	}
	for _, id := range ids {
		t.selected[id] = struct{}{}
	}
	t.eachRow(level, ids, func(r *Rows, slot int32) { r.State[slot] = r.State[slot].selected(true) })
}

// eachRow calls f for the rows of some objects and of everything under them.
func (t *Tables) eachRow(level *document.Level, ids []document.ID, f func(r *Rows, slot int32)) {
	for _, id := range ids {
		if slot, ok := t.Brushes.Slot(id); ok {
			f(&t.Brushes.Rows, slot)
			continue
		}
		if slot, ok := t.Entities.Slot(id); ok {
			f(&t.Entities.Rows, slot)
		}
		if !id.IsZero() {
			t.eachRow(level, level.Children(id), f)
		}
	}
}

// visit calls f for an object and for everything under it.
func visit(level *document.Level, id document.ID, f func(document.ID)) {
	if level.Object(id) == nil {
		return
	}
	f(id)
	for o := range level.Walk(id) {
		f(o.Head().ID)
	}
}
