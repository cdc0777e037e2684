package toolbar

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// NewRail returns the column of tool buttons.
func NewRail(e *app.Env) fyne.CanvasObject {
	k := e.Kit
	w := e.Work
	actions := e.Actions
	// A button shows with its tool, and a divider with any tool of the section below it.
	type item struct {
		object fyne.CanvasObject
		tools  []*tool.Descriptor
	}
	var items []item
	for i, section := range w.Tools.Sections() {
		if i > 0 {
			items = append(items, item{kit.Divider(), section})
		}
		for _, d := range section {
			spec := actions.Explained(d.ActionID())
			spec.Side = 26
			if d.Tip != "" {
				spec.Tip += ". " + d.Tip
			}
			items = append(items, item{k.Button(spec), []*tool.Descriptor{d}})
		}
	}
	rail := kit.Column(1)
	for _, it := range items {
		rail.Add(it.object)
	}
	w.Listen(session.Tooling|session.Resources|session.Steps, func(session.Aspect) {
		shown := func(d *tool.Descriptor) bool { return w.HasDoc() && inRail(w.Doc().Controller, d) }
		for _, it := range items {
			kit.Show(it.object, slices.ContainsFunc(it.tools, shown))
		}
		rail.Refresh()
	})
	return kit.On(kit.Bar, kit.Sized(30, 1, container.NewVScroll(kit.Pad(2, 3, rail))))
}

// inRail reports whether the rail shows a tool. It has the tools of the active one's
// family, those for objects or those for cells, and the default of the other family.
func inRail(ctl *tool.Controller, d *tool.Descriptor) bool {
	isDefault := d == ctl.Registry.Default(document.ObjectLayer) || d == ctl.Registry.Default(document.TileLayer)
	return (isDefault || d.OnCells() == ctl.OnCells()) && d.Suits(ctl.Session)
}
