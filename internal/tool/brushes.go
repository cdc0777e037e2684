package tool

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

var errNoBrushes = errors.New("select one brush or more")

// BrushCount returns how many unlocked brushes are among and under the selected objects.
func (s *Session) BrushCount() int { return len(s.extent().brushes) }

// rework runs an edit of the selected brushes, and selects those that it returns.
func (s *Session) rework(verb string, change func(*undo.Tx, []*document.Brush) []document.ID) error {
	if s.Cancel(); s.BrushCount() == 0 {
		return errNoBrushes
	}
	brushes := s.extent().brushes
	return s.restructure(verb, func(tx *undo.Tx) []document.ID { return s.wholes(change(tx, brushes)) })
}

// wholes returns what clicks on those of the objects that exist would select, each once.
func (s *Session) wholes(ids []document.ID) (out []document.ID) {
	seen := make(map[document.ID]bool, len(ids))
	for _, id := range ids {
		if id = s.whole(id); !seen[id] && s.Level().Object(id) != nil {
			seen[id], out = true, append(out, id)
		}
	}
	return out
}

// reachable reports whether an object shows and can be changed now.
func (s *Session) reachable(id document.ID) bool {
	level, t := s.Level(), s.Tables
	if level.Locked(id) || level.Hidden(id) || !s.open.IsZero() && !level.Within(id, s.open) {
		return false
	}
	if slot, ok := t.Brushes.Slot(id); ok {
		return t.Visible(&t.Brushes.Rows, slot)
	}
	if slot, ok := t.Entities.Slot(id); ok {
		return t.Visible(&t.Entities.Rows, slot)
	}
	return !s.isolating || slices.ContainsFunc(level.Children(id), s.reachable)
}

// near lists the reachable objects, apart from the selection, whose bounds meet the selection's.
func (s *Session) near() (found []document.Object) {
	box, own := s.extent().box, map[document.ID]bool{}
	for _, o := range edit.Subtrees(s.Level(), s.selection) {
		own[o.Head().ID] = true
	}
	for o := range s.Level().Walk(s.open) {
		b, id := s.body(o), o.Head().ID
		apart := b.Empty() || own[id]
		for axis := range 3 {
			apart = apart || b.Min[axis] > box.Max[axis]+0.01 || b.Max[axis] < box.Min[axis]-0.01
		}
		if !apart && s.reachable(id) {
			found = append(found, o)
		}
	}
	return found
}

// Subtract carves the selected brushes out of all that they reach into, and removes them.
func (s *Session) Subtract() error {
	return s.rework("Subtract", func(tx *undo.Tx, cutters []*document.Brush) []document.ID {
		var targets []*document.Brush
		for _, o := range s.near() {
			if b, ok := o.(*document.Brush); ok {
				targets = append(targets, b)
			}
		}
		return edit.Carve(tx, cutters, targets)
	})
}

// Intersect replaces the selected brushes by the space that they share.
func (s *Session) Intersect() error { return s.rework("Intersect", edit.Common) }

// Merge replaces the selected brushes by the smallest one that holds them.
func (s *Session) Merge() error { return s.rework("Merge", edit.Merge) }

// Hollow turns the selected brushes into walls one grid step thick.
func (s *Session) Hollow() error {
	return s.rework("Hollow", func(tx *undo.Tx, brushes []*document.Brush) []document.ID {
		return edit.Hollow(tx, brushes, s.options.Grid)
	})
}

// SnapVertices moves every corner of the selected brushes onto the grid.
func (s *Session) SnapVertices() error {
	return s.rework("Snap vertices of", func(tx *undo.Tx, brushes []*document.Brush) []document.ID {
		for _, b := range brushes {
			edit.Reshape(tx, b.ID, func(was document.Solid) (document.Solid, error) { return solid.SnapVertices(was, s.options.Grid) })
		}
		return s.selection
	})
}

// SelectTouching selects, in place of the selected brushes, what they touch.
func (s *Session) SelectTouching() error {
	return s.selectBy(solid.Touches, "nothing touches the selected brushes")
}

// SelectInside selects, in place of the selected brushes, what lies wholly inside one of them.
func (s *Session) SelectInside() error {
	return s.selectBy(solid.Inside, "nothing lies inside the selected brushes")
}

// selectBy uses up the selected brushes, as TrenchBroom does: they were drawn to select with.
func (s *Session) selectBy(test func(other, selected document.Solid) bool, none string) error {
	if s.Cancel(); s.BrushCount() == 0 {
		return errNoBrushes
	}
	var ids []document.ID
	for _, o := range s.near() {
		if slices.ContainsFunc(s.extent().brushes, func(selected *document.Brush) bool {
			if b, ok := o.(*document.Brush); ok {
				return test(b.Solid, selected.Solid)
			}
			return solid.Contains(selected.Solid, s.body(o).Center())
		}) {
			ids = append(ids, o.Head().ID)
		}
	}
	if len(ids) == 0 {
		return errors.New(none)
	}
	ids = s.wholes(ids)
	if err := s.Do("Select with "+s.Describe(s.selection), func(tx *undo.Tx) { edit.Delete(tx, s.selection) }); err != nil {
		return err
	}
	s.Select(ids...)
	return nil
}

// SelectSameMaterial selects the brushes that share a material with the selected
// ones; or else the faces with the material of a selected face, or the current one.
func (s *Session) SelectSameMaterial() error {
	s.Cancel()
	wanted, byBrush := map[document.Path]bool{}, s.BrushCount() > 0
	for _, b := range s.extent().brushes {
		for _, f := range b.Solid.Faces() {
			wanted[f.Material] = true
		}
	}
	for _, f := range s.faces {
		wanted[s.face(f).Material] = true
	}
	if len(wanted) == 0 {
		wanted[s.options.Material] = true
	}
	var faces []FaceRef
	var ids []document.ID
	for o := range s.Level().Walk(s.open) {
		if b, ok := o.(*document.Brush); ok && s.reachable(b.ID) {
			for i, f := range b.Solid.Faces() {
				if wanted[f.Material] {
					faces, ids = append(faces, FaceRef{b.ID, i}), append(ids, b.ID)
				}
			}
		}
	}
	switch {
	case len(faces) == 0:
		return errors.New("no face has the current material")
	case byBrush:
		s.Select(slices.Compact(ids)...)
	default:
		s.SelectFaces(faces...)
	}
	return nil
}

// CopyLook gives all the selected faces the material and mapping of the first.
func (s *Session) CopyLook() error {
	if len(s.faces) < 2 {
		return errors.New("select the face to copy from, and then those to copy to")
	}
	return s.copyLook(s.faces[0], s.faces[1:]...)
}

func (s *Session) copyLook(from FaceRef, to ...FaceRef) error {
	source := s.face(from)
	return s.Do("Copy material", func(tx *undo.Tx) {
		for _, f := range to {
			edit.Reshape(tx, f.Brush, func(was document.Solid) (document.Solid, error) {
				return solid.WithFace(was, f.Face, func(face *document.Face) {
					face.Material, face.Mapping = source.Material, solid.CopyMapping(source, *face)
				})
			})
		}
	})
}

// TilesToBrushes builds a group of brushes in the shape of the selected cells of
// the active layer, or of all its cells, and selects it.
func (s *Session) TilesToBrushes() error {
	l, err := s.cellLayer()
	if err != nil {
		return err
	}
	group := document.NewID()
	err = s.Do("Tiles to brushes", func(tx *undo.Tx) {
		tx.Add(&document.Group{Node: document.Node{ID: group, Parent: s.home(tx), Name: l.Name}})
		edit.Extrude(tx, l, s.region, group, s.options.Material)
		tx.Fail(s.editable(l))
		for p := range s.Level().Cells(l.ID) {
			if s.region.Allows(p) {
				tx.SetCell(l.ID, p, 0)
			}
		}
	})
	if err == nil {
		s.SetRegion(nil)
		s.Select(group)
	}
	return err
}

// Isolating reports whether all but some objects are put out of sight.
func (s *Session) Isolating() bool { return s.isolating }

// ToggleIsolation shows only the selection, or everything again. It is not an edit.
func (s *Session) ToggleIsolation() error {
	ids := s.selection
	if s.isolating {
		ids = nil
	} else if len(ids) == 0 {
		return errNothingSelected
	}
	s.isolating = !s.isolating
	s.Tables.Isolate(s.Level(), ids)
	s.retool()
	return nil
}

// Opened returns the group or brush entity that is open for editing, or nil.
func (s *Session) Opened() document.Object { return s.Level().Object(s.open) }

// OpenGroup lets the members of a group or brush entity be edited one by one,
// and sets all else aside. The zero ID closes all.
func (s *Session) OpenGroup(id document.ID) {
	s.Cancel()
	s.setOpen(id)
	s.Select()
}

func (s *Session) setOpen(id document.ID) {
	if s.Level().Layer(id) != nil {
		id = document.ID{}
	}
	s.open = id
	s.Tables.OpenGroup(s.Level(), id)
}

// CloseGroup goes back out to what holds the open group, and selects the group.
func (s *Session) CloseGroup() {
	if o := s.Opened(); o != nil {
		s.OpenGroup(o.Head().Parent)
		s.Select(o.Head().ID)
	}
}
