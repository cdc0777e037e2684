package edit

import (
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/geom/solid"
)

// transformPoints takes the points in the fields of e, a transformed copy of original, along by the same map.
func transformPoints(level *document.Level, e, original *document.Entity, m mgl64.Mat4) {
	for _, points := range fieldtype.PointsOf(level, original) {
		at := make([]document.Vec3, len(points.At))
		for i, p := range points.At {
			d := solid.Apply(m, original.Pos.Add(p)).Sub(e.Pos)
			at[i] = document.Vec3{round(d[0]), round(d[1]), round(d[2])}
		}
		e.Fields = points.Set(e.Fields, at)
	}
}
