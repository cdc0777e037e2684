package projection

import (
	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
)

// PointMarks is the points in an entity's fields and the lines between them, measured from Origin.
type PointMarks struct {
	// Origin is the entity's position in the level, where its points stay while it moves in a game.
	Origin document.Vec3
	Dots   []document.Vec3
	Lines  [][2]document.Vec3
}

// newPointMarks returns nil for an entity that has no points.
func newPointMarks(level *document.Level, o *document.Entity) *PointMarks {
	marks := PointMarks{Origin: o.Pos}
	for _, points := range fieldtype.PointsOf(level, o) {
		marks.Dots, marks.Lines = append(marks.Dots, points.At...), append(marks.Lines, points.Segments()...)
	}
	if len(marks.Dots) == 0 {
		return nil
	}
	return new(marks)
}
