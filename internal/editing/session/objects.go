package session

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/snap"
)

// Title returns what lists call an object: its name, or else its class or kind.
func Title(o document.Object) string {
	e, isEntity := o.(*document.Entity)
	switch {
	case o.Head().Name != "":
		return o.Head().Name
	case isEntity && e.Class != "":
		return e.Class
	}
	return document.Noun(o)
}

// Extent is what tools and commands need to know of some objects.
type Extent struct {
	// IDs are those of the objects that are not locked.
	IDs []document.ID
	// Brushes and Patches are the unlocked ones among and under them.
	Brushes []*document.Brush
	Patches []*document.Patch
	// Count is the number of objects among and under them.
	Count int
	// Box holds the [Body] of each.
	Box document.Box
	// HasGeometry is set if some are brushes, patches or shapes.
	HasGeometry bool
	// Anchor is the one that a gizmo keeps to the grid.
	Anchor document.ID
}

// Measure returns the extent of objects.
func Measure(level *document.Level, ids []document.ID) *Extent {
	e := &Extent{IDs: Unlocked(level, ids), Box: document.EmptyBox()}
	objects, locked := edit.Subtrees(level, e.IDs), lockTest(level)
	e.Count = len(objects)
	for _, o := range objects {
		body := Body(level, o)
		e.Box = e.Box.Union(body)
		e.HasGeometry = e.HasGeometry || !body.Empty() && body.Min != body.Max
		if b, ok := o.(*document.Brush); ok && !locked(b) {
			e.Brushes = append(e.Brushes, b)
		}
		if p, ok := o.(*document.Patch); ok && !locked(p) {
			e.Patches = append(e.Patches, p)
		}
		if e.Anchor.IsZero() && !body.Empty() {
			e.Anchor = o.Head().ID
		}
	}
	return e
}

// Unlocked returns those of ids that are not locked.
func Unlocked(level *document.Level, ids []document.ID) []document.ID {
	locked := lockTest(level)
	return slices.DeleteFunc(slices.Clone(ids), func(id document.ID) bool {
		o := level.Object(id)
		return o != nil && locked(o)
	})
}

// lockTest returns [document.Level.Locked] for many objects. It climbs once for a run of siblings.
func lockTest(level *document.Level) func(document.Object) bool {
	var parent document.ID
	parentLocked := false
	return func(o document.Object) bool {
		n := o.Head()
		if n.Parent != parent {
			parent, parentLocked = n.Parent, level.Locked(n.Parent)
		}
		return n.Locked || parentLocked
	}
}

// CostOf estimates an edit of objects and of all that is under them.
func CostOf(level *document.Level, ids []document.ID) Cost {
	if cost := ObjectCost * Cost(len(ids)); cost >= LongCost {
		return cost
	}
	return ObjectCost * Cost(len(edit.Subtrees(level, ids)))
}

// Body returns the box around a brush, a patch or an entity's shape, or the
// position of any other entity that owns nothing. It is empty for all else.
func Body(level *document.Level, o document.Object) document.Box {
	switch o := o.(type) {
	case *document.Brush:
		return o.Solid.Bounds()
	case *document.Patch:
		return o.Bounds()
	case *document.Entity:
		if level.HasChildren(o.ID) {
			break
		}
		if l := level.LayerOf(o.ID); o.Shape.Kind > document.PointShape && l.Grid.Kind == document.Orthogonal {
			box := document.EmptyBox()
			for _, p := range o.Outline(l.Grid) {
				box = box.Add(snap.Key(o.Pos.Add(l.Plane.ToWorld(p))))
			}
			return box
		}
		return document.Box{Min: o.Pos, Max: o.Pos}
	}
	return document.EmptyBox()
}

// Clearance returns how far from a surface an entity's position must be for it to rest against it.
func Clearance(level *document.Level, e *document.Entity, normal document.Vec3) (far float64) {
	if class := level.Class(e.Class); class != nil && class.Box != (document.Box{}) {
		for i := range 8 {
			far = max(far, -class.Box.Corner(i).Dot(normal))
		}
		return far
	}
	switch reader, floor := classes.Read(level, e), normal[2] > 0.7; {
	case reader.Has(behavior.Portal) && e.Turn().Col(0).Dot(normal) > 0.7 && e.Pitch != 0:
		return 0 // it lies in the surface
	case floor && reader.Has(behavior.Portal):
		return reader.Float("height") / 2
	case floor && reader.Has(behavior.Stands):
		return 0 // models stand on their position
	}
	return 16 * (1 - Anchor(level, e)[1]) // the part of an icon that hangs below its anchor
}
