package command

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

var errNoBrushes = errors.New("select one brush or more")

// brushesOf returns the unlocked brushes among and under objects, of which there must be some.
func brushesOf(s *session.Session, ids []document.ID) (*session.Extent, error) {
	if err := begin(s, ids); err != nil && len(ids) > 0 {
		return nil, err
	}
	e := session.Measure(s.Level(), ids)
	if len(e.Brushes) == 0 {
		return nil, errNoBrushes
	}
	return e, nil
}

// editBrushes runs an edit of the brushes among and under objects, and selects those that it returns.
func editBrushes(s *session.Session, verb string, ids []document.ID, change func(*undo.Tx, []*document.Brush) []document.ID) error {
	e, err := brushesOf(s, ids)
	if err != nil {
		return err
	}
	return replaceObjects(s, verb, ids, func(tx *undo.Tx) []document.ID { return s.Scope.OutermostOf(change(tx, e.Brushes)) })
}

// neighbors lists the other reachable objects whose bounds meet those of some objects.
func neighbors(s *session.Session, ids []document.ID) (found []document.Object) {
	box, own := session.Measure(s.Level(), ids).Box, map[document.ID]bool{}
	for _, o := range edit.Subtrees(s.Level(), ids) {
		own[o.Head().ID] = true
	}
	for o := range s.Level().Walk(s.Scope.ID()) {
		b, id := session.Body(s.Level(), o), o.Head().ID
		apart := b.Empty() || own[id]
		for axis := range 3 {
			apart = apart || b.Min[axis] > box.Max[axis]+0.01 || b.Max[axis] < box.Min[axis]-0.01
		}
		if !apart && s.Scope.Reachable(id) {
			found = append(found, o)
		}
	}
	return found
}

// Subtract carves brushes out of all that they reach into, and removes them.
func Subtract(s *session.Session, ids []document.ID) error {
	return editBrushes(s, "Subtract", ids, func(tx *undo.Tx, cutters []*document.Brush) []document.ID {
		var targets []*document.Brush
		for _, o := range neighbors(s, ids) {
			if b, ok := o.(*document.Brush); ok {
				targets = append(targets, b)
			}
		}
		return edit.Carve(tx, cutters, targets)
	})
}

// Intersect replaces brushes by the space that they share.
func Intersect(s *session.Session, ids []document.ID) error {
	return editBrushes(s, "Intersect", ids, edit.Common)
}

// Merge replaces brushes by the smallest one that holds them.
func Merge(s *session.Session, ids []document.ID) error {
	return editBrushes(s, "Merge", ids, edit.Merge)
}

// Hollow turns brushes into walls of a thickness.
func Hollow(s *session.Session, ids []document.ID, thickness float64) error {
	return editBrushes(s, "Hollow", ids, func(tx *undo.Tx, brushes []*document.Brush) []document.ID {
		return edit.Hollow(tx, brushes, thickness)
	})
}

// SnapVertices moves every corner of brushes onto a grid.
func SnapVertices(s *session.Session, ids []document.ID, grid float64) error {
	return editBrushes(s, "Snap vertices of", ids, func(tx *undo.Tx, brushes []*document.Brush) []document.ID {
		for _, b := range brushes {
			edit.Reshape(tx, b.ID, func(was document.Solid) (document.Solid, error) { return solid.SnapVertices(was, grid) })
		}
		return ids
	})
}

// Keep says which parts of a clipped brush stay.
type Keep uint8

// The choices.
const (
	KeepFront Keep = iota
	KeepBack
	KeepBoth
)

// Cut is a brush and its parts on either side of a plane. One that the plane misses has one part only.
type Cut struct {
	Brush       *document.Brush
	Front, Back *document.Solid
}

func (c Cut) kept(keep Keep) (parts []document.Solid) {
	if c.Front != nil && keep != KeepBack {
		parts = append(parts, *c.Front)
	}
	if c.Back != nil && keep != KeepFront {
		parts = append(parts, *c.Back)
	}
	return parts
}

// Cuts divides brushes by the plane through three points, and edits nothing.
func Cuts(brushes []*document.Brush, plane [3]document.Vec3) ([]Cut, error) {
	cuts := make([]Cut, len(brushes))
	for i, b := range brushes {
		front, back, err := solid.Clip(b.Solid, plane)
		if err != nil {
			return nil, err
		}
		cuts[i] = Cut{b, front, back}
	}
	return cuts, nil
}

// Clip cuts brushes by the plane through three points.
func Clip(s *session.Session, ids []document.ID, plane [3]document.Vec3, keep Keep) error {
	return editBrushes(s, "Clip", ids, func(tx *undo.Tx, brushes []*document.Brush) (parts []document.ID) {
		cuts, err := Cuts(brushes, plane)
		tx.Fail(err)
		if !slices.ContainsFunc(cuts, func(c Cut) bool { return c.Front != nil && c.Back != nil }) {
			tx.Fail(errors.New("the plane passes through none of the selected brushes"))
			return nil
		}
		for _, c := range cuts {
			parts = append(parts, edit.Split(tx, c.Brush, c.kept(keep)...)...)
		}
		return parts
	})
}
