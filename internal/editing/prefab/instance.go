package prefab

import (
	"errors"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/instance"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// Place adds an instance under parent, displaced by d from where the prefab has
// its content, and returns it.
func Place(tx *undo.Tx, p *Prefab, parent document.ID, d document.Vec3) document.ID {
	g := &document.Group{
		Node:     document.Node{ID: document.NewID(), Parent: parent, Name: Title(p.File)},
		Instance: &document.Instance{Prefab: p.File, Transform: mgl64.Translate3D(d[0], d[1], d[2])},
	}
	tx.Add(g)
	Update(tx, g.ID, p)
	if tx.Err() == nil && !tx.Level().HasChildren(g.ID) {
		tx.Fail(errors.New("the prefab " + Title(p.File) + " is empty"))
	}
	return g.ID
}

// Unlink makes an instance an ordinary group, and its tiles ordinary tiles.
func Unlink(tx *undo.Tx, id document.ID) {
	g := document.Find[*document.Group](tx.Level(), id)
	if g == nil || g.Instance == nil {
		return
	}
	edit.Change(tx, id, func(g *document.Group) { g.Instance = nil })
	tx.Delete(g.MemberID(instance.OutlineSource))
	if !tx.Level().HasChildren(id) {
		tx.Delete(id)
	}
}

// Revert takes back all overrides of an instance, and brings back the members
// that were deleted. Objects that were added to it stay.
func Revert(tx *undo.Tx, id document.ID, p *Prefab) {
	g := document.Find[*document.Group](tx.Level(), id)
	if g == nil || g.Instance == nil {
		return
	}
	edit.TakeUpTiles(tx, []document.Object{g})
	edit.ChangeInstance(tx, id, func(in *document.Instance) { in.Tiles = nil })
	update(tx, id, p, false)
}

// Update makes an instance from the present content of its prefab. It keeps the
// names, fields, wires and places that the instance overrides, and what has been added
// to it or deleted from it.
func Update(tx *undo.Tx, id document.ID, p *Prefab) { update(tx, id, p, true) }

func update(tx *undo.Tx, id document.ID, p *Prefab, keepOverrides bool) {
	level := tx.Level()
	g := document.Find[*document.Group](level, id)
	if g == nil || g.Instance == nil {
		return
	}
	was := newLink(g, g.Instance.Members)
	var places map[document.ID]document.Member
	if keepOverrides {
		places = was.members
	}
	content, sources, err := p.under(g.Instance.Transform, classesOf(level, p), places)
	tx.Fail(err)
	if err != nil {
		return
	}
	members := make([]document.Member, len(sources))
	for i, o := range sources {
		members[i] = memberOf(o)
		members[i].Moved = places[o.Head().ID].Moved
		members[i].Turned = places[o.Head().ID].Turned
	}
	now := newLink(g, members)
	art := edit.NewImporter(tx, content)
	placed := map[document.ID]bool{id: true}
	for _, source := range sources {
		o, n := source.Clone(), source.Head()
		head := o.Head()
		head.ID, head.Parent = g.MemberID(n.ID), now.follow(n.Parent)
		head.Extra = foreign.WithoutIDs(n.Extra)
		quakemap.DropSource(o)
		if content.Layer(n.Parent) != nil {
			head.Parent = id
		}
		old := level.Object(head.ID)
		before, given := was.given(n.ID)
		if !placed[head.Parent] || old != nil && !level.Within(head.ID, id) || old == nil && given && keepOverrides {
			continue
		}
		after, _ := now.given(n.ID)
		if old != nil {
			head.Hidden, head.Locked = old.Head().Hidden, old.Head().Locked
			if keepOverrides {
				after = merged(before, memberOf(old), after)
			}
		}
		head.Name, head.Fields = after.Name, after.Fields
		switch o := o.(type) {
		case *document.Entity:
			o.Wires = after.Wires
			art.Entity(o)
			importClass(tx, content, o.Class)
		case *document.Group:
			o.Instance = nil // the outer prefab answers for it
		}
		tx.Put(o)
		placed[head.ID] = true
	}
	for _, m := range slices.Backward(g.Instance.Members) {
		if gone := g.MemberID(m.Source); !placed[gone] && level.Within(gone, id) {
			if added := level.Children(gone); len(added) > 0 {
				edit.Append(tx, added, id)
			}
			tx.Delete(gone)
		}
	}
	edit.SetInstanceTiles(tx, id, p.tiles(tx, art, now))
	edit.ChangeInstance(tx, id, func(in *document.Instance) { in.Revision, in.Members = p.Revision, members })
}

// importClass copies a class that another level has for itself, unless its name is known.
func importClass(tx *undo.Tx, from *document.Level, name string) {
	if c := from.Class(name); c != nil && from.Object(c.ID) != nil && tx.Level().Class(name) == nil && tx.Level().Object(c.ID) == nil {
		tx.Add(c.Clone())
	}
}

// classesOf returns a level's classes of the prefab's entities, which say how those turn.
func classesOf(level *document.Level, p *Prefab) (list []*document.Class) {
	for o := range p.Level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			if c := level.Class(e.Class); c != nil && !slices.Contains(list, c) {
				list = append(list, c)
			}
		}
	}
	return list
}

// under returns the prefab as a transform leaves it, and the objects that become
// members, each before its children. Places says which of them are moved or turned first.
func (p *Prefab) under(
	m mgl64.Mat4, classes []*document.Class, places map[document.ID]document.Member,
) (content *document.Level, sources []document.Object, err error) {
	content = p.Level.Snapshot()
	content.ShareClasses(classes)
	var roots []document.ID
	err = undo.New(content).Do("", func(tx *undo.Tx) error {
		for _, g := range content.Instances() {
			edit.Change(tx, g.ID, func(g *document.Group) { g.Instance = nil })
			tx.Delete(g.MemberID(instance.OutlineSource))
		}
		if outline := p.outline(); outline != nil {
			outline.Parent = edit.AddLayer(tx, document.ObjectLayer, document.ID{})
			tx.Put(outline)
		}
		order := 0.0
		for _, l := range content.Layers() {
			if l.Kind != document.ObjectLayer {
				continue
			}
			for _, id := range slices.Clone(content.Children(l.ID)) {
				order, roots = order+1, append(roots, id)
				edit.Change(tx, id, func(o document.Object) { o.Head().Order = order })
			}
		}
		for source, member := range places {
			displace(tx, source, member.Moved, member.Turned)
		}
		edit.Transform(tx, roots, m, true)
		return nil
	})
	return content, edit.Subtrees(content, roots), err
}

// CellLayers lists the layers that have cells to paint.
func (p *Prefab) CellLayers() []*document.Layer {
	return slices.DeleteFunc(p.Level.Layers(), func(l *document.Layer) bool {
		return !l.Kind.HasCells() || len(p.Level.ChunkPositions(l.ID)) == 0
	})
}

// Cells returns the range around the prefab's tiles, and the first layer that has any, or nil.
func (p *Prefab) Cells() (cells image.Rectangle, first *document.Layer) {
	for _, l := range slices.Backward(p.CellLayers()) {
		cells, first = cells.Union(p.Level.UsedBounds(l.ID)), l
	}
	return cells, first
}

func (p *Prefab) bounds() document.Box {
	box := boundsOf(slices.Collect(p.Level.Walk(document.ID{})))
	if cells, l := p.Cells(); l != nil {
		lo, hi := l.Grid.Extent(cells)
		box = box.Add(p.Level.Placement(l).ToWorld(lo)).Add(p.Level.Placement(l).ToWorld(hi))
	}
	return box
}

func (p *Prefab) outline() *document.Entity {
	cells, l := p.Cells()
	if l == nil {
		return nil
	}
	corner, far := l.Grid.Extent(cells)
	size := far.Sub(corner)
	if cell := l.Grid.Size(); l.Grid.Kind == document.Isometric { // there a shape's axes are the grid's
		corner, size = l.Grid.Corner(cells.Min).Add(document.Vec2{cell[0] / 2, 0}), document.Vec2{
			float64(cells.Dx()), float64(cells.Dy()),
		}.Mul(cell[1])
	}
	return &document.Entity{
		Node: document.Node{ID: instance.OutlineSource}, Class: "prefab_outline",
		Pos: p.Level.Placement(l).ToWorld(corner), Shape: document.Shape{Kind: document.RectShape, Size: size},
	}
}

// tiles returns what an instance paints, on the layers that it has used so far.
func (p *Prefab) tiles(tx *undo.Tx, art *edit.Importer, to link) (list []document.InstanceTiles) {
	used := to.group.Instance.Tiles
	for _, l := range p.CellLayers() {
		t := document.InstanceTiles{Source: l.ID, Anchor: p.Level.Placement(l).ToWorld(l.Grid.Center(image.Point{}))}
		if i := slices.IndexFunc(used, func(u document.InstanceTiles) bool {
			return u.Source == l.ID && tx.Level().Layer(u.Layer) != nil
		}); i >= 0 {
			t.Layer = used[i].Layer
		} else {
			t.Layer = edit.LayerLike(tx, p.Level, l)
		}
		for at, c := range p.Level.Cells(l.ID) {
			t.Pattern = append(t.Pattern, document.InstanceCell{At: l.Grid.ToLattice(at), Cell: art.Cell(c)})
		}
		for _, at := range p.Level.ChunkPositions(l.ID) {
			for _, loose := range p.Level.Chunk(l.ID, at).Loose {
				t.Pattern = append(t.Pattern, document.InstanceCell{
					At: l.Grid.ToLattice(at.Cell(loose.Index)), Cell: art.Cell(loose.Cell), Stacked: true, Offset: loose.Offset,
				})
			}
		}
		t.CellFields = redirectedCells(l.CellFields, to.follow)
		for i, c := range t.CellFields {
			t.CellFields[i].At = l.Grid.ToLattice(c.At)
		}
		slices.SortFunc(t.CellFields, document.CellFields.Compare)
		list = append(list, t)
	}
	return list
}
