package command

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/geom/solid"
)

// SelectAll selects every cell of the active layer, or every object that can be clicked.
func SelectAll(s *session.Session) error { return selectFrom(s, edit.Replace) }

// InvertSelection selects what is not selected.
func InvertSelection(s *session.Session) error { return selectFrom(s, edit.Subtract) }

// selectFrom selects all there is, less what is selected if how is Subtract.
func selectFrom(s *session.Session, how edit.Combination) error {
	level := s.Level()
	if l, err := s.CellLayer(s.LayerID()); err == nil {
		bounds := l.Bounds
		if bounds.Empty() {
			bounds = level.UsedBounds(l.ID)
		}
		if err := CheckArea(bounds); err != nil {
			return err
		}
		all := edit.RegionIn(bounds)
		if how == edit.Subtract {
			all = all.Combined(how, s.Selection.Region())
		}
		s.Selection.SetRegion(all)
		return nil
	}
	skip := map[document.ID]bool{}
	if how == edit.Subtract {
		for _, id := range s.Selection.IDs() {
			skip[id] = true
		}
	}
	var ids []document.ID
	holders := []document.ID{s.Scope.ID()}
	if s.Scope.ID().IsZero() {
		holders = nil
		for _, l := range level.Layers() {
			if l.Kind == document.ObjectLayer {
				holders = append(holders, l.ID)
			}
		}
	}
	for _, holder := range holders {
		for _, id := range level.Children(holder) {
			if !skip[id] && s.Scope.Reachable(id) {
				ids = append(ids, id)
			}
		}
	}
	s.Selection.Set(ids...)
	return nil
}

// SelectTouching deletes brushes, and selects what they touched.
func SelectTouching(s *session.Session, ids []document.ID) error {
	return selectBy(s, ids, solid.Touches, "nothing touches the selected brushes")
}

// SelectInside deletes brushes, and selects what lay wholly inside one of them.
func SelectInside(s *session.Session, ids []document.ID) error {
	return selectBy(s, ids, solid.Inside, "nothing lies inside the selected brushes")
}

// selectBy uses up the brushes, as TrenchBroom does: they were drawn to select with.
func selectBy(s *session.Session, ids []document.ID, test func(other, selector document.Solid) bool, none string) error {
	e, err := brushesOf(s, ids)
	if err != nil {
		return err
	}
	var found []document.ID
	for _, o := range neighbors(s, ids) {
		matches := func(selector *document.Brush) bool {
			if b, ok := o.(*document.Brush); ok {
				return test(b.Solid, selector.Solid)
			}
			return solid.Contains(selector.Solid, session.Body(s.Level(), o).Center())
		}
		if slices.ContainsFunc(e.Brushes, matches) {
			found = append(found, o.Head().ID)
		}
	}
	if len(found) == 0 {
		return errors.New(none)
	}
	found = s.Scope.OutermostOf(found)
	if err := Delete(s, ids, "Select with"); err != nil {
		return err
	}
	s.Selection.Set(found...)
	return nil
}

// SelectSameMaterial selects the brushes that share a material with the selected
// ones; or else the faces with the material of a selected face, or the current one.
func SelectSameMaterial(s *session.Session) error {
	s.Cancel()
	wanted, byBrush := map[document.Path]bool{}, s.Selection.BrushCount() > 0
	for _, b := range s.Selection.Extent().Brushes {
		for _, f := range b.Solid.Faces() {
			wanted[f.Material] = true
		}
	}
	for _, f := range s.Selection.Faces() {
		wanted[f.In(s.Level()).Material] = true
	}
	if len(wanted) == 0 {
		wanted[s.Options().Material] = true
	}
	var faces []session.FaceRef
	var ids []document.ID
	for o := range s.Level().Walk(s.Scope.ID()) {
		if b, ok := o.(*document.Brush); ok && s.Scope.Reachable(b.ID) {
			for i, f := range b.Solid.Faces() {
				if wanted[f.Material] {
					faces = append(faces, session.FaceRef{Brush: b.ID, Face: i})
					ids = append(ids, b.ID)
				}
			}
		}
	}
	switch {
	case len(faces) == 0:
		return errors.New("no face has the current material")
	case byBrush:
		s.Selection.Set(slices.Compact(ids)...)
	default:
		s.Selection.SetFaces(faces...)
	}
	return nil
}
