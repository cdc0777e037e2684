package automap

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/undo"
)

func entitiesOn(level *document.Level, l *document.Layer) (list []*document.Entity) {
	for _, id := range level.Children(l.ID) {
		if e := level.Entity(id); e != nil {
			list = append(list, e)
		}
	}
	return list
}

// cellsUnder returns the range of cells that an object overlaps. One that only touches a cell's edge is not in it.
func cellsUnder(level *document.Level, l *document.Layer, e *document.Entity) (cells image.Rectangle) {
	corners := e.Outline(l.Grid)
	if size := e.Sprite.Size; len(corners) == 0 && !e.Sprite.IsZero() {
		turn := mgl64.Rotate2D(mgl64.DegToRad(e.Roll))
		for _, part := range []document.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			part = part.Sub(e.Sprite.Anchor)
			corners = append(corners, turn.Mul2x1(document.Vec2{part[0] * size[0], part[1] * size[1]}))
		}
	}
	if len(corners) == 0 {
		corners = []document.Vec2{{}}
	}
	var middle document.Vec2
	for _, corner := range corners {
		middle = middle.Add(corner.Mul(1 / float64(len(corners))))
	}
	pos := level.Placement(l).ToPicture(e.Pos)
	for _, corner := range corners {
		const inward = 1e-6
		cells = cells.Union(document.CellRect(l.Grid.CellAt(pos.Add(corner).Add(middle.Sub(corner).Mul(inward)))))
	}
	return cells
}

// objectChanges is what a run does to one object layer.
type objectChanges struct {
	added []*document.Entity
	// removed marks objects of the level and added ones alike.
	removed map[document.ID]bool
	// placed finds both kinds by their looks. It is nil until an object is placed.
	placed map[objectKey]document.ID
}

// objectKey is equal for an object and its copy from an earlier run, even after a save has rounded its position.
type objectKey struct {
	pos         [3]int64
	name, class string
	shape       document.ShapeKind
	tile        document.Cell
}

func keyOf(e *document.Entity) objectKey {
	key := objectKey{name: e.Name, class: e.Class, shape: e.Shape.Kind, tile: e.Sprite.Tile}
	for i, v := range e.Pos {
		key.pos[i] = int64(mgl64.Round(v*16, 0))
	}
	return key
}

func (o *objectChanges) setRemoved(id document.ID, removed bool) {
	if o.removed == nil {
		o.removed = map[document.ID]bool{}
	}
	o.removed[id] = removed
}

// removeObjects removes those that overlap a cell for which where is true, all of which are within a range.
func (t *target) removeObjects(within image.Rectangle, where func(image.Point) bool) {
	for _, e := range slices.Concat(entitiesOn(t.level, t.layer), t.objects.added) {
		for p := range cellsIn(cellsUnder(t.level, t.layer, e).Intersect(within)) {
			if where(p) {
				t.objects.setRemoved(e.ID, true)
				break
			}
		}
	}
}

// placeObjects copies the objects of an output, so that its cell from lands on the
// cell to. An object that is there already stays, and gets no second copy.
func (t *target) placeObjects(o *output, sheets *sheetTable, from, to image.Point) {
	changes := &t.objects
	if changes.placed == nil {
		changes.placed = map[objectKey]document.ID{}
		for _, e := range entitiesOn(t.level, t.layer) {
			changes.placed[keyOf(e)] = e.ID
		}
	}
	source, destination := sheets.rules.Placement(o.Layer), t.level.Placement(t.layer)
	shift := t.layer.Grid.Corner(to).Sub(o.Grid.Corner(from))
	first, copies := len(changes.added), map[document.ID]document.ID{}
	for _, original := range o.objects {
		e := document.Copy(original)
		e.Pos = destination.ToWorld(source.ToPicture(e.Pos).Add(shift))
		e.Sprite.Tile = sheets.write(e.Sprite.Tile)
		key := keyOf(e)
		if id, there := changes.placed[key]; there {
			changes.setRemoved(id, false)
		} else {
			e.ID = freeID(t.level, fmt.Sprint(t.layer.ID, key))
			e.Parent = t.layer.ID
			e.Extra = foreign.WithoutIDs(e.Extra)
			changes.placed[key] = e.ID
			changes.added = append(changes.added, e)
		}
		copies[original.ID] = changes.placed[key]
	}
	for _, e := range changes.added[first:] {
		relink(e, copies)
	}
}

// relink makes the references of a fresh copy lead to the other copies. Those that lead elsewhere in the rule map are cleared.
func relink(e *document.Entity, copies map[document.ID]document.ID) {
	e.Fields = e.Fields.Map(func(v document.Value) document.Value {
		v.Ref = copies[v.Ref]
		return v
	})
	e.Wires = slices.Clone(e.Wires)
	for i := range e.Wires {
		e.Wires[i].ID = e.ID.Derive(fmt.Sprint("wire ", i))
		e.Wires[i].Target = copies[e.Wires[i].Target]
	}
}

func (o *objectChanges) commit(tx *undo.Tx) {
	for id, removed := range o.removed {
		if removed {
			tx.Delete(id)
		}
	}
	for _, e := range o.added {
		if !o.removed[e.ID] {
			tx.Add(e)
		}
	}
}
