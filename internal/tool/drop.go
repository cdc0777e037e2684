package tool

import (
	"cmp"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

// Load is selected objects that drop as one, and the box whose floor is to rest on the ground.
type Load struct {
	IDs []document.ID
	Box document.Box
}

// Loads divides the selection. What stands on or against a brush goes with it, so
// that a building stays whole.
func (s *Session) Loads() (loads []Load) {
	var parts []Load
	for _, id := range edit.Roots(s.Level(), s.selection) {
		part := Load{[]document.ID{id}, s.Tables.BoundsOf(s.Level(), []document.ID{id})}
		if e := s.Level().Entity(id); e != nil && !s.Level().HasChildren(id) {
			foot := e.Pos.Sub(document.Vec3{0, 0, s.clearance(e, document.Vec3{0, 0, 1})})
			part.Box = document.Box{Min: foot, Max: foot}
		}
		if !part.Box.Empty() {
			parts = append(parts, part)
		}
	}
	slices.SortStableFunc(parts, func(a, b Load) int { return cmp.Compare(a.Box.Min[0], b.Box.Min[0]) })
	var open []Load // those that the sweep to the east has not yet left behind
	for _, part := range parts {
		west := part.Box.Min[0]
		open = slices.DeleteFunc(open, func(l Load) bool {
			switch {
			case l.Box.Max[0] < west:
				loads = append(loads, l)
			case l.Box.Min[1] <= part.Box.Max[1] && part.Box.Min[1] <= l.Box.Max[1]:
				part = Load{append(l.IDs, part.IDs...), l.Box.Union(part.Box)}
			default:
				return false
			}
			return true
		})
		open = append(open, part)
	}
	return append(loads, open...)
}

// Drop moves each load up or down by its own distance.
func (s *Session) Drop(loads []Load, rises []float64) error {
	return s.Do("Drop "+s.Describe(s.selection), func(tx *undo.Tx) {
		for i, l := range loads {
			if rises[i] != 0 {
				edit.Move(tx, l.IDs, document.Vec3{0, 0, rises[i]})
			}
		}
	})
}

// groundedReference returns the box that a brush drawn at a point takes its depth
// from. In a Top view of terrain, that stands on the ground unless the last brush is near and above it.
func (s *Session) groundedReference(p Pointer, at document.Vec3) document.Box {
	const near = 1024
	box := s.reference
	ground, ok := s.Tables.GroundUnder(at)
	apart := max(box.Min[0]-at[0], at[0]-box.Max[0], box.Min[1]-at[1], at[1]-box.Max[1])
	if ok && p.View.Camera.Kind == camera.Top && (apart > near || box.Max[2] <= ground[2]) {
		rise := math.Floor(ground[2]/s.step())*s.step() - box.Min[2]
		box.Min[2], box.Max[2] = box.Min[2]+rise, box.Max[2]+rise
	}
	return box
}
