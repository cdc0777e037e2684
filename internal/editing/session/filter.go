package session

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/viewfilter"
	"fio-editor/projection"
)

// Filter returns what the views leave out. The caller must not write to its lists.
func (sc *Scope) Filter() viewfilter.Filter { return sc.filter }

// SetFilter puts objects out of sight and out of reach, and deselects them. One
// that is selected all the same, as in the outliner, shows for as long as it is.
func (sc *Scope) SetFilter(f viewfilter.Filter) {
	s := sc.session
	s.Cancel()
	sc.filter = f
	defer s.Invalidate()
	if f.Empty() {
		s.Tables.SetFilter(s.Level(), nil)
		return
	}
	matcher := viewfilter.NewMatcher(f)
	s.Tables.SetFilter(s.Level(), matcher.Hides)
	hidden := func(id document.ID) bool { return matcher.HidesWhole(s.Level(), id) }
	onHidden := func(face FaceRef) bool { return hidden(face.Brush) }
	if ids := s.Selection.IDs(); slices.ContainsFunc(ids, hidden) {
		s.Selection.Set(slices.DeleteFunc(slices.Clone(ids), hidden)...)
	}
	if faces := s.Selection.Faces(); slices.ContainsFunc(faces, onHidden) {
		s.Selection.SetFaces(slices.DeleteFunc(slices.Clone(faces), onHidden)...)
	}
}

// FilteredCount returns how many entities, brushes and patches the filter hides.
func (sc *Scope) FilteredCount() (count int) {
	t := sc.session.Tables
	for _, states := range [2][]projection.State{t.Brushes.State, t.Entities.State} {
		for _, state := range states {
			if state&projection.Filtered != 0 {
				count++
			}
		}
	}
	return count
}
