package edit

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/snap"
	"fio-editor/undo"
)

// MovePatchPoints moves those control points of the patches that lie at the points, so
// that seams and patches that meet there stay joined.
func MovePatchPoints(tx *undo.Tx, patches []*document.Patch, points []document.Vec3, d document.Vec3) {
	moving := make(map[document.Vec3]bool, len(points))
	for _, p := range points {
		moving[snap.Key(p)] = true
	}
	PlacePatchPoints(tx, patches, func(at document.Vec3) document.Vec3 {
		if moving[snap.Key(at)] {
			return at.Add(d)
		}
		return at
	})
}

// PlacePatchPoints puts each control point of the patches where place says. A patch whose points all stay is not changed.
func PlacePatchPoints(tx *undo.Tx, patches []*document.Patch, place func(document.Vec3) document.Vec3) {
	for _, was := range patches {
		points := slices.Clone(was.Points)
		for i := range points {
			points[i].Pos = place(points[i].Pos)
		}
		if !slices.Equal(points, was.Points) {
			Change(tx, was.ID, func(p *document.Patch) { p.Points = points })
		}
	}
}
