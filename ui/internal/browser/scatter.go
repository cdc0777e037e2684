package browser

import (
	"cmp"
	"strings"

	"fio-editor/internal/editing/scatter"
	"fio-editor/internal/editing/tool/scattertool"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// brushForm returns the rows that say what the Scatter tool plants, and set its slope, scale and turn.
func brushForm(k *kit.Kit, w *workspace.Workspace) *kit.Form {
	bind := func(n scattertool.Number) kit.Binding[float64] {
		return kit.Binding[float64]{
			Get: func() (float64, bool) {
				if !w.HasDoc() {
					return 0, true
				}
				return n.Get(w.Doc().Controller), true
			},
			Set: func(v float64) { n.Set(w.Doc().Controller, v) },
		}
	}
	limits := func(n scattertool.Number, step float64) kit.Range {
		return kit.Range{Min: n.Min, Max: n.Max, Step: step}
	}
	f := k.Form()
	f.Value("Scatters", func() string { return chosenTitles(w) }).Help("Click a picture to scatter it, and Ctrl+click to mix in others")
	f.Numbers("Slope", "From To", limits(scattertool.MinSlope, 5), bind(scattertool.MinSlope), bind(scattertool.MaxSlope)).
		Help("Things are planted only on ground between these slopes, in degrees")
	f.Numbers("Scale", "From To", limits(scattertool.MinScale, 0.05), bind(scattertool.MinScale), bind(scattertool.MaxScale)).
		Help("Each thing gets a random size between these")
	f.Number("Turn", bind(scattertool.Turn), limits(scattertool.Turn, 15)).
		Help("Each thing is turned at random within so many degrees. With 0, all face east")
	return f
}

func chosenTitles(w *workspace.Workspace) string {
	var titles []string
	if w.HasDoc() {
		for _, file := range scattertool.Chosen(w.Doc().Controller) {
			titles = append(titles, scatter.Title(file))
		}
	}
	return cmp.Or(strings.Join(titles, ", "), "nothing yet")
}
