package objecttool

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/tool"
)

// pointHandles returns a handle for each point in an entity's fields, and one on each leg of a path that adds a point there.
func pointHandles(ctl *tool.Controller, e *document.Entity) (list []entityHandle) {
	for _, points := range fieldtype.PointsOf(ctl.Level(), e) {
		// dragging returns a drag that puts the pointer's place in the stead of the points from i up to end.
		dragging := func(i, end int, fallback document.Vec3) func(*document.Entity, tool.Pointer) string {
			return func(e *document.Entity, p tool.Pointer) string {
				to, ok := tool.FieldPoint(ctl, p, e)
				if !ok {
					to = fallback
				}
				e.Fields = points.Set(e.Fields, slices.Replace(slices.Clone(points.At), i, end, to))
				if points.IsList {
					return fmt.Sprint(points.Name, " ", i+1)
				}
				return points.Name
			}
		}
		for i, at := range points.At {
			list = append(list, entityHandle{
				at: e.Pos.Add(at), step: "Move point", noun: "point", drag: dragging(i, i+1, at),
				remove: func(e *document.Entity) error {
					if len(points.At) <= points.MinItems {
						return fmt.Errorf("%s needs at least %d points", points.Name, points.MinItems)
					}
					e.Fields = points.Set(e.Fields, slices.Delete(slices.Clone(points.At), i, i+1))
					return nil
				},
			})
		}
		full := points.MaxItems > 0 && len(points.At) >= points.MaxItems
		if !points.IsList || full || points.Lines == document.StarLines {
			continue
		}
		for i, leg := range points.Segments() {
			middle := leg[0].Add(leg[1]).Mul(0.5)
			list = append(list, entityHandle{at: e.Pos.Add(middle), minor: true, step: "Add point", drag: dragging(i, i, middle)})
		}
	}
	return list
}
