package batch

import "fio-editor/projection"

// pointMarks draws the points in the fields of entities, and the paths between them. The selected ones come last.
func (b *entityBuilder) pointMarks() {
	v, e := &b.view, &b.view.Entities
	if e.WithPoints == 0 {
		return
	}
	for _, selected := range [2]bool{false, true} {
		first := len(b.Points)
		for i, marks := range e.Points {
			if marks != nil && (e.State[i]&projection.Selected != 0) == selected && v.Visible(&e.Rows, int32(i)) {
				b.pointsOf(int32(i), marks)
			}
		}
		if selected || v.Brushes.Len() == 0 {
			b.casedLines(first, Ignore)
		} else {
			b.casedLines(first, Test)
		}
	}
}

func (b *entityBuilder) pointsOf(slot int32, marks *projection.PointMarks) {
	v := &b.view
	parallax := v.Position(slot).Sub(v.Entities.Pos[slot])
	at, color := marks.Origin.Add(parallax), b.markColor(slot)
	for _, line := range marks.Lines {
		b.line(at.Add(line[0]), at.Add(line[1]), color, 2*b.hairline)
	}
	for _, dot := range marks.Dots {
		p := at.Add(dot)
		if _, seen := v.Project(p); seen {
			arm := v.Right.Mul(0.51 / v.PixelsPerUnit(p)) // the square ends of a line one pixel long make the dot
			b.line(p.Sub(arm), p.Add(arm), color, b.points(7))
		}
	}
}
