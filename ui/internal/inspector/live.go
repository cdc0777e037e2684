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

func (g *page) running() {
	fields := g.live()
	if len(fields) > 0 {
		g.Heading("Running now")
	}
	for _, f := range fields {
		g.Row(f.Name, kit.NewLabel(func() string {
			v, _ := g.live().Get(f.Name)
			return liveText(v)
		}, kit.Style{Color: kit.Accent}))
	}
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
