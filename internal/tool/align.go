package tool

import (
	"cmp"
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

// placed is a selected object and its extent along one direction.
type placed struct {
	id        document.ID
	low, high float64
}

func (p placed) at(part float64) float64 { return p.low + (p.high-p.low)*part }

// along returns the world axis nearest to a view's right, or up, and the selected objects along it.
func (s *Session) along(cam camera.Camera, upward bool) (direction document.Vec3, list []placed) {
	right, up, _ := cam.Basis()
	if direction = alongMainAxis(right).Normalize(); upward {
		direction = alongMainAxis(up.Sub(direction.Mul(up.Dot(direction)))).Normalize()
	}
	for _, id := range edit.Roots(s.Level(), s.selection) {
		if b := s.Tables.BoundsOf(s.Level(), []document.ID{id}); !b.Empty() && !s.Level().Locked(id) {
			low, high := b.Min.Dot(direction), b.Max.Dot(direction)
			list = append(list, placed{id, min(low, high), max(low, high)})
		}
	}
	return direction, list
}

// Align lines the selected objects up across a view, or up it. Part is 0 for
// their left or lower sides, 0.5 for their middles, and 1 for the other sides.
func (s *Session) Align(cam camera.Camera, upward bool, part float64) error {
	direction, list := s.along(cam, upward)
	if len(list) < 2 {
		return errors.New("select two or more objects to align")
	}
	whole := list[0]
	for _, p := range list {
		whole.low, whole.high = min(whole.low, p.low), max(whole.high, p.high)
	}
	return s.Do("Align "+s.Describe(s.selection), func(tx *undo.Tx) {
		for _, p := range list {
			edit.Move(tx, []document.ID{p.id}, direction.Mul(whole.at(part)-p.at(part)))
		}
	})
}

// Distribute spaces the middles of the selected objects evenly between the outermost two.
func (s *Session) Distribute(cam camera.Camera, upward bool) error {
	direction, list := s.along(cam, upward)
	if len(list) < 3 {
		return errors.New("select three or more objects to distribute")
	}
	slices.SortStableFunc(list, func(a, b placed) int { return cmp.Compare(a.at(0.5), b.at(0.5)) })
	span := placed{low: list[0].at(0.5), high: list[len(list)-1].at(0.5)}
	return s.Do("Distribute "+s.Describe(s.selection), func(tx *undo.Tx) {
		for i, p := range list {
			edit.Move(tx, []document.ID{p.id}, snap(direction.Mul(span.at(float64(i)/float64(len(list)-1))-p.at(0.5)), 1.0/1024))
		}
	})
}
