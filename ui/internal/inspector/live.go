package inspector

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/ui/internal/kit"
)

// live returns what the game has made of the page's one entity: its state, and
// the fields that no longer have their own values. It is nil outside play.
func (g *page) live() document.Fields {
	if g.doc.Live == nil || len(g.ids) != 1 || g.level().Entity(g.ids[0]) == nil {
		return nil
	}
	reader := classes.Read(g.level(), g.level().Entity(g.ids[0]))
	usual := map[string]bool{"enabled": true, "hidden": false, "parked": false}
	return slices.DeleteFunc(g.doc.Live(g.ids[0]), func(f document.Field) bool {
		if _, declared := reader.Builtin().Def(f.Name); declared {
			return f.Name != "health" && f.Value.Equal(reader.Value(f.Name))
		}
		v, known := usual[f.Name]
		return known && f.Value.Bool == v || f.Value.Kind == document.RefValue
	})
}

func running(g *page) {
	fields := g.live()
	if len(fields) > 0 {
		g.Heading("Running now")
	}
	for _, f := range fields {
		g.Row(Label(document.FieldDef{Name: f.Name}), kit.NewLabel(func() string {
			v, _ := g.live().Get(f.Name)
			switch frame := g.frame(); {
			case v.Kind != document.VectorValue:
				return liveText(v)
			case f.Name == "position":
				return frame.Format(frame.Position(v.Vector))
			default:
				return frame.Format(frame.Offset(v.Vector))
			}
		}, kit.Style{Color: kit.Accent})).Help(f.Name)
		if f.Name == "position" && g.doc.Flat() {
			g.Row("Cell", kit.NewLabel(func() string { return liveCell(g) }, kit.Style{Color: kit.Accent}))
		}
	}
}

// liveCell spells the cell that the page's entity is in by now.
func liveCell(g *page) string {
	at, running := g.live().Get("position")
	if !running {
		return ""
	}
	moved := document.Copy(g.level().Entity(g.ids[0]))
	moved.Pos = at.Vector
	cell := g.frame().CellOf(g.level(), moved)
	return fmt.Sprintf("%d, %d", cell.X, cell.Y)
}

func liveText(v document.Value) string {
	switch v.Kind {
	case document.FloatValue:
		return fmt.Sprintf("%.4g", v.Float)
	case document.VectorValue:
		return fmt.Sprintf("%.1f, %.1f, %.1f", v.Vector[0], v.Vector[1], v.Vector[2])
	case document.BoolValue:
		return map[bool]string{true: "yes", false: "no"}[v.Bool]
	case document.ColorValue:
		return kit.FormatColor(v.Color)
	case document.TextValue, document.IntValue, document.FileValue, document.RefValue, document.ListValue, document.RecordValue,
		document.PointValue, document.TileValue:
		// These show as their plain text, if they have any.
	}
	text, _ := classes.Convert(v, document.TextValue)
	return text.Text
}
