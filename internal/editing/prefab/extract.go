package prefab

import (
	"errors"
	"image"
	"math"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// Selection is the part of a level that becomes a prefab.
type Selection struct {
	Objects []document.ID
	// Cells are taken from each of Layers.
	Cells  *edit.Region
	Layers []document.ID
}

// Extract is the content of a new prefab, and where it came from.
type Extract struct {
	Level *document.Level

	selection Selection
	origin    document.Vec3 // of the prefab, in the level
	// sources gives the IDs that the level's objects and wires have in the prefab.
	sources map[document.ID]document.ID
}

// NewExtract copies a selection, so that its middle lies near the origin. Wires
// and references that lead out of it are left out.
func NewExtract(level *document.Level, s Selection) (*Extract, error) {
	s.Objects = edit.InDrawingOrder(level, s.Objects)
	if s.Cells.Empty() {
		s.Layers = nil
	}
	roots := s.Objects
	if len(roots) == 1 { // an instance is a group already
		if g := document.Find[*document.Group](level, roots[0]); g != nil && g.Instance == nil && len(g.Fields) == 0 {
			roots = level.Children(g.ID)
		}
	}
	originals := edit.Subtrees(level, roots)
	// The tiles of selected instances go with those, not with the selected cells.
	from := level.Snapshot()
	if err := undo.New(from).Absorb(func(tx *undo.Tx) { edit.TakeUpTiles(tx, originals) }); err != nil {
		return nil, err
	}
	layers := usedLayers(level, s, originals)
	settings := document.NewSettings(document.NewID())
	old := level.Settings()
	settings.Plane = old.Plane
	settings.Grid = old.Grid
	settings.Background = old.Background
	settings.Libraries = old.Libraries
	x := &Extract{Level: document.NewLevel(settings), selection: s, sources: map[document.ID]document.ID{}}
	var shift image.Point
	x.origin, shift = originOf(level, s, originals, layers)
	err := undo.New(x.Level).Do("", func(tx *undo.Tx) error {
		art := edit.NewImporter(tx, from)
		for _, source := range layers {
			l := document.Copy(source)
			l.Parent = document.ID{}
			l.Origin = level.Placement(source).Origin
			l.Bounds = image.Rectangle{}
			l.CellFields = nil
			l.Extra = nil
			l.Hidden = false
			l.Locked = false
			tx.Add(l)
			if slices.Contains(s.Layers, l.ID) {
				cut := edit.Cutout{Level: from, Layer: source, Region: s.Cells}
				pattern := cut.Pattern().Map(func(c document.PlacedCell) document.PlacedCell {
					c.Cell = art.Cell(c.Cell)
					return c
				})
				pointer := l.Grid.Step(cut.Center(), shift)
				pattern.Paste(tx, l, pointer)
				pattern.PasteFields(tx, l, pointer, nil)
			}
		}
		layer := edit.AddLayer(tx, document.ObjectLayer, document.ID{})
		x.pair(tx, from, originals, edit.Subtrees(x.Level, edit.CopyFrom(tx, from, roots, layer, x.origin.Mul(-1))))
		return nil
	})
	if err == nil && len(originals) == 0 && len((&Prefab{Level: x.Level}).CellLayers()) == 0 {
		err = errors.New("select some objects, or cells that are painted")
	}
	return x, err
}

// usedLayers lists the layers on which a selection has cells, in drawing order.
func usedLayers(level *document.Level, s Selection, objects []document.Object) []*document.Layer {
	used := slices.Clone(s.Layers)
	for _, o := range objects {
		if g, ok := o.(*document.Group); ok && g.Instance != nil {
			for _, t := range g.Instance.Tiles {
				used = append(used, t.Layer)
			}
		}
	}
	return slices.DeleteFunc(level.Layers(), func(l *document.Layer) bool { return !l.Kind.HasCells() || !slices.Contains(used, l.ID) })
}

// originOf chooses the point of the level that becomes the prefab's origin: whole
// cells from the level's if there are tiles, and otherwise under the middle of
// the objects. shift is the lattice displacement that takes the cells there.
func originOf(
	level *document.Level, s Selection, objects []document.Object, layers []*document.Layer,
) (origin document.Vec3, shift image.Point) {
	box := boundsOf(objects)
	if len(layers) > 0 {
		l, cells := layers[0], s.Cells.Bounds()
		middle := cells.Min.Add(cells.Size().Div(2))
		if len(s.Layers) == 0 {
			middle = l.Grid.CellAt(level.Placement(l).ToPicture(box.Center()))
		}
		return l.Plane.ToWorld(l.Grid.Corner(middle).Sub(l.Grid.Corner(image.Point{}))), l.Grid.ToLattice(middle).Mul(-1)
	}
	if box.Empty() {
		return origin, shift
	}
	step := float64(level.Settings().Grid.Cell.Y)
	for axis, v := range box.Center() {
		origin[axis] = math.Round(v/step) * step
	}
	origin[2] = box.Min[2]
	if !slices.ContainsFunc(objects, func(o document.Object) bool { return level.Brush(o.Head().ID) != nil }) {
		origin[2] = math.Floor(origin[2]/step) * step
	}
	return origin, shift
}

// boundsOf returns the box around the brushes, patches and positions of some objects.
func boundsOf(objects []document.Object) document.Box {
	box := document.EmptyBox()
	for _, o := range objects {
		switch o := o.(type) {
		case *document.Entity:
			box = box.Add(o.Pos)
		case *document.Brush:
			box = box.Union(o.Solid.Bounds())
		case *document.Patch:
			box = box.Union(o.Bounds())
		}
	}
	return box
}

// pair notes which copy is which original's, and cuts what leads out of the prefab.
func (x *Extract) pair(tx *undo.Tx, from *document.Level, originals, copies []document.Object) {
	if tx.Err() != nil {
		return
	}
	inside := func(id document.ID) document.ID {
		if x.Level.Object(id) == nil {
			return document.ID{}
		}
		return id
	}
	for i, o := range copies {
		m := memberOf(o)
		x.sources[originals[i].Head().ID] = m.Source
		cut := redirected(m, inside)
		cut.Wires = nil
		for j, w := range m.Wires {
			if w.Target == inside(w.Target) {
				x.sources[memberOf(originals[i]).Wires[j].ID], cut.Wires = w.ID, append(cut.Wires, w)
			}
		}
		setLinks(tx, m.Source, cut)
		if e, ok := o.(*document.Entity); ok {
			importClass(tx, from, e.Class)
		}
	}
	delete(x.sources, document.ID{})
	for _, l := range x.Level.Layers() {
		if len(l.CellFields) > 0 {
			cells := redirectedCells(l.CellFields, func(id document.ID) document.ID { return x.sources[id] })
			edit.Change(tx, l.ID, func(l *document.Layer) { l.CellFields = cells })
		}
	}
}

// setLinks gives an object the fields and wires of m, unless it has them.
func setLinks(tx *undo.Tx, id document.ID, m document.Member) {
	o := tx.Level().Object(id)
	if o == nil {
		return
	}
	if own := memberOf(o); !reflect.DeepEqual(own.Fields, m.Fields) || !slices.Equal(own.Wires, m.Wires) {
		edit.Change(tx, id, func(o document.Object) {
			o.Head().Fields = m.Fields
			if e, ok := o.(*document.Entity); ok {
				e.Wires = m.Wires
			}
		})
	}
}

// Replace swaps the selection for an instance of p, the prefab that the extract
// was saved as, and returns it. What led into the selection leads to its
// members, and what led out of it stays as overrides.
func (x *Extract) Replace(tx *undo.Tx, p *Prefab, parent document.ID) document.ID {
	level := tx.Level()
	originals := edit.Subtrees(level, x.selection.Objects)
	edit.Delete(tx, x.selection.Objects)
	for _, layer := range x.selection.Layers {
		edit.Erase(tx, layer, x.selection.Cells)
	}
	g := document.Find[*document.Group](level, Place(tx, p, parent, x.origin))
	if g == nil {
		return document.ID{}
	}
	follow := func(id document.ID) document.ID {
		if source, ok := x.sources[id]; ok {
			return g.MemberID(source)
		}
		return id
	}
	for _, o := range slices.AppendSeq([]document.Object{level.Settings()}, level.Walk(document.ID{})) {
		setLinks(tx, o.Head().ID, redirected(memberOf(o), follow))
	}
	for _, o := range originals {
		m := redirected(memberOf(o), follow)
		for i := range m.Wires {
			m.Wires[i].ID = follow(m.Wires[i].ID)
		}
		setLinks(tx, follow(m.Source), m)
	}
	return g.ID
}
