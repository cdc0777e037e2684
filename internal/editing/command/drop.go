package command

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// Cluster is objects that drop as one, and the box whose floor is to rest on the ground.
type Cluster struct {
	IDs []document.ID
	Box document.Box
}

// Clusters divides objects. What stands on or against a brush goes with it, so
// that a building stays whole.
func Clusters(s *session.Session, ids []document.ID) (clusters []Cluster) {
	var parts []Cluster
	for _, id := range edit.Roots(s.Level(), ids) {
		part := Cluster{[]document.ID{id}, s.Tables.BoundsOf(s.Level(), []document.ID{id})}
		if e := s.Level().Entity(id); e != nil && !s.Level().HasChildren(id) {
			foot := e.Pos.Sub(document.Vec3{0, 0, session.Clearance(s.Level(), e, document.Vec3{0, 0, 1})})
			part.Box = document.Box{Min: foot, Max: foot}
		}
		if !part.Box.Empty() {
			parts = append(parts, part)
		}
	}
	slices.SortStableFunc(parts, func(a, b Cluster) int { return cmp.Compare(a.Box.Min[0], b.Box.Min[0]) })
	var open []Cluster // those that the sweep to the east has not yet left behind
	for _, part := range parts {
		west := part.Box.Min[0]
		open = slices.DeleteFunc(open, func(l Cluster) bool {
			switch {
			case l.Box.Max[0] < west:
				clusters = append(clusters, l)
			case l.Box.Min[1] <= part.Box.Max[1] && part.Box.Min[1] <= l.Box.Max[1]:
				part = Cluster{append(l.IDs, part.IDs...), l.Box.Union(part.Box)}
			default:
				return false
			}
			return true
		})
		open = append(open, part)
	}
	return append(clusters, open...)
}

// Drop moves each of the [Clusters] of some objects up or down by its own distance.
func Drop(s *session.Session, ids []document.ID, clusters []Cluster, rises []float64) error {
	return editObjects(s, "Drop", ids, func(tx *undo.Tx) {
		for i, c := range clusters {
			if rises[i] != 0 {
				edit.Move(tx, c.IDs, document.Vec3{0, 0, rises[i]})
			}
		}
	})
}
