package command

import (
	"cmp"
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/undo"
)

// interval is an object and its extent along one direction.
type interval struct {
	id        document.ID
	low, high float64
}

func (p interval) at(part float64) float64 { return p.low + (p.high-p.low)*part }

func intervals(s *session.Session, ids []document.ID, direction document.Vec3) (list []interval) {
	for _, id := range edit.Roots(s.Level(), ids) {
		if b := s.Tables.BoundsOf(s.Level(), []document.ID{id}); !b.Empty() && !s.Level().Locked(id) {
			low, high := b.Min.Dot(direction), b.Max.Dot(direction)
			list = append(list, interval{id, min(low, high), max(low, high)})
		}
	}
	return list
}

// Align lines objects up along a direction, which is an axis or its opposite.
// Part is 0 for their near sides, 0.5 for their middles, and 1 for the far sides.
func Align(s *session.Session, ids []document.ID, direction document.Vec3, part float64) error {
	s.Cancel()
	list := intervals(s, ids, direction)
	if len(list) < 2 {
		return errors.New("select two or more objects to align")
	}
	whole := list[0]
	for _, p := range list {
		whole.low, whole.high = min(whole.low, p.low), max(whole.high, p.high)
	}
	return editObjects(s, "Align", ids, func(tx *undo.Tx) {
		for _, p := range list {
			edit.Move(tx, []document.ID{p.id}, direction.Mul(whole.at(part)-p.at(part)))
		}
	})
}

// Distribute spaces the middles of objects evenly along a direction between the outermost two.
func Distribute(s *session.Session, ids []document.ID, direction document.Vec3) error {
	s.Cancel()
	list := intervals(s, ids, direction)
	if len(list) < 3 {
		return errors.New("select three or more objects to distribute")
	}
	slices.SortStableFunc(list, func(a, b interval) int { return cmp.Compare(a.at(0.5), b.at(0.5)) })
	span := interval{low: list[0].at(0.5), high: list[len(list)-1].at(0.5)}
	return editObjects(s, "Distribute", ids, func(tx *undo.Tx) {
		for i, p := range list {
			edit.Move(tx, []document.ID{p.id}, snap.To(direction.Mul(span.at(float64(i)/float64(len(list)-1))-p.at(0.5)), 1.0/1024))
		}
	})
}
