package session

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// ErrNothingSelected is the answer of a command that was given nothing to work on.
var ErrNothingSelected = errors.New("nothing is selected")

// Selection is the selected objects or faces, and the selected cells. Faces and
// objects are never selected together, and whatever is selected exists.
type Selection struct {
	session *Session
	ids     []document.ID
	faces   []FaceRef
	region  *edit.Region

	extent         *Extent
	extentRevision int
	reference      document.Box
	// shift is that of [Selection.Shift], and shiftRevision when the tables were told which rows follow it.
	shift         *document.Vec3
	shiftRevision int
}

// IDs lists the selected entities, brushes and groups. The caller must not write to the list.
func (sel *Selection) IDs() []document.ID { return sel.ids }

// Faces lists the selected faces in the order in which they were selected. The
// caller must not write to the list.
func (sel *Selection) Faces() []FaceRef { return sel.faces }

// Region returns the selected cells. The caller must not add to it.
func (sel *Selection) Region() *edit.Region { return sel.region }

// Set replaces the selected objects, and makes the layer of the last one active.
func (sel *Selection) Set(ids ...document.ID) { sel.set(ids, false) }

// SetEdited is Set for the objects that an edit has made of the selected ones, such as their copies.
func (sel *Selection) SetEdited(ids ...document.ID) { sel.set(ids, true) }

func (sel *Selection) set(ids []document.ID, edited bool) {
	s := sel.session
	gone := func(id document.ID) bool { return s.Level().Object(id) == nil }
	if slices.ContainsFunc(ids, gone) { // a derived edit may remove what a command has made
		ids = slices.DeleteFunc(slices.Clone(ids), gone)
	}
	if !edited && !slices.Equal(ids, sel.ids) {
		s.Repeats.restarts = true
	}
	s.Scope.widenTo(ids)
	sel.replace(ids)
	if len(ids) > 0 {
		if l := s.Level().LayerOf(ids[len(ids)-1]); l != nil {
			s.activate(l)
		}
	}
	s.hooks.SelectionChanged(edited)
	s.Notify(Selected | Tooling | Picture)
}

func (sel *Selection) replace(ids []document.ID) {
	s := sel.session
	sel.UpdateReference()
	sel.ids = slices.Clone(ids)
	sel.faces = nil
	s.revision++
	s.Tables.Select(s.Level(), sel.ids)
	sel.UpdateReference()
}

// SetFaces replaces the selection with those of the faces that exist.
func (sel *Selection) SetFaces(faces ...FaceRef) {
	s := sel.session
	sel.replace(nil)
	seen := make(map[FaceRef]bool, len(faces))
	for _, f := range faces {
		if f.Exists(s.Level()) && !seen[f] {
			seen[f] = true
			sel.faces = append(sel.faces, f)
		}
	}
	s.hooks.SelectionChanged(false)
	s.Notify(Selected | Tooling | Picture)
}

// SetRegion replaces the selected cells.
func (sel *Selection) SetRegion(r *edit.Region) {
	sel.region = r
	sel.session.Invalidate()
}

// Clear deselects objects, faces and cells.
func (sel *Selection) Clear() {
	sel.Set()
	sel.SetRegion(nil)
}

// Any reports whether there are objects or cells to copy or delete.
func (sel *Selection) Any() bool { return len(sel.ids) > 0 || sel.IsCells() }

// IsCells reports whether commands apply to the selected cells of the active layer, and not to objects.
func (sel *Selection) IsCells() bool {
	l := sel.session.Layer()
	return l != nil && l.Kind.HasCells() && len(sel.ids) == 0 && !sel.region.Empty()
}

// Extent measures the selected objects, once for each revision. The caller must not write to it.
func (sel *Selection) Extent() *Extent {
	if s := sel.session; sel.extent == nil || sel.extentRevision != s.revision {
		sel.extent = Measure(s.Level(), sel.ids)
		sel.extentRevision = s.revision
	}
	return sel.extent
}

// Shift shows the unlocked selected objects so far from where they are, until [Selection.EndShift]. It is no edit.
func (sel *Selection) Shift(d document.Vec3) {
	s := sel.session
	if sel.shift == nil || sel.shiftRevision != s.revision {
		s.Tables.BeginShift(s.Level(), sel.Extent().IDs)
		sel.shiftRevision = s.revision
	}
	sel.shift = &d
	s.Tables.SetShift(d)
	s.Notify(Picture)
}

// Shifted returns how far [Selection.Shift] shows the objects from their place, and whether it is in force.
func (sel *Selection) Shifted() (document.Vec3, bool) {
	if sel.shift == nil {
		return document.Vec3{}, false
	}
	return *sel.shift, true
}

// EndShift shows the objects where they are again.
func (sel *Selection) EndShift() {
	if sel.shift != nil {
		sel.shift = nil
		sel.session.Tables.EndShift()
		sel.session.Notify(Picture)
	}
}

// BrushCount returns how many unlocked brushes are among and under the selected objects.
func (sel *Selection) BrushCount() int { return len(sel.Extent().Brushes) }

// Reference returns the bounds of the last brushes selected or drawn. Flat views
// take the depth of new things from it.
func (sel *Selection) Reference() document.Box { return sel.reference }

// UpdateReference makes the selected brushes, if there are any, the [Selection.Reference].
func (sel *Selection) UpdateReference() {
	if e := sel.Extent(); len(e.Brushes) > 0 {
		sel.reference = e.Box
	}
}

// Bounds returns the box around the selected objects, faces or cells; it is empty if there are none.
func (sel *Selection) Bounds() document.Box {
	s := sel.session
	if len(sel.faces) > 0 {
		box := document.EmptyBox()
		for _, f := range sel.faces {
			for _, corner := range f.Polygon(s.Level()) {
				box = box.Add(corner)
			}
		}
		return box
	}
	if !sel.IsCells() {
		return s.Tables.BoundsOf(s.Level(), sel.ids)
	}
	lo, hi := s.Layer().Grid.Extent(sel.region.Bounds())
	place := s.Level().Placement(s.Layer())
	return document.EmptyBox().Add(place.ToWorld(lo)).Add(place.ToWorld(hi))
}

// TargetFaces lists the faces that a change of material goes to: the selected
// ones, or else all those of the selected brushes.
func (sel *Selection) TargetFaces() []FaceRef {
	objects, count := edit.Subtrees(sel.session.Level(), sel.ids), 0
	for _, o := range objects {
		if b, ok := o.(*document.Brush); ok {
			count += len(b.Solid.Faces())
		}
	}
	faces := slices.Grow(sel.faces, count) // growing by steps is a third of selecting 100,000 brushes
	for _, o := range objects {
		if b, ok := o.(*document.Brush); ok {
			for i := range b.Solid.Faces() {
				faces = append(faces, FaceRef{Brush: b.ID, Face: i})
			}
		}
	}
	return faces
}

// followFaces keeps the selected faces on the same sides of their brushes, and
// reports whether that changed the list.
func (sel *Selection) followFaces(changes []document.ObjectChange) bool {
	if len(sel.faces) == 0 {
		return false
	}
	before := map[document.ID]document.Solid{}
	for _, c := range changes {
		if b, ok := c.Old.(*document.Brush); ok {
			before[b.ID] = b.Solid
		}
	}
	kept := make([]FaceRef, 0, len(sel.faces))
	for _, f := range sel.faces {
		b := sel.session.Level().Brush(f.Brush)
		if b == nil {
			continue
		}
		if old, changed := before[f.Brush]; changed && f.Face < len(old.Faces()) {
			f.Face = sameFace(old, f.Face, b.Solid)
		}
		if f.Face >= 0 && f.Face < len(b.Solid.Faces()) {
			kept = append(kept, f)
		}
	}
	changed := !slices.Equal(kept, sel.faces)
	sel.faces = kept
	return changed
}

func (sel *Selection) forgetDeleted() {
	level := sel.session.Level()
	gone := func(id document.ID) bool { return level.Object(id) == nil }
	if slices.ContainsFunc(sel.ids, gone) {
		sel.ids = slices.DeleteFunc(slices.Clone(sel.ids), gone)
		sel.session.Tables.Select(level, sel.ids)
	}
}
