package projection

import (
	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
)

// PointMarks is the points in an entity's fields and the lines between them, measured from its position.
type PointMarks struct {
	Dots  []document.Vec3
	Lines [][2]document.Vec3
}

// newPointMarks returns nil for an entity that has no points.
func newPointMarks(level *document.Level, o *document.Entity) *PointMarks {
	var marks PointMarks
	for _, points := range fieldtype.PointsOf(level, o) {
		marks.Dots, marks.Lines = append(marks.Dots, points.At...), append(marks.Lines, points.Segments()...)
	}
	if len(marks.Dots) == 0 {
		return nil
	}
	return new(marks)
}
