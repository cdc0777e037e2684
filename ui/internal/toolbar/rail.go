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

// railItem is a button, which shows with its tool, or a divider, which shows with any tool of the section below it.
type railItem struct {
	object fyne.CanvasObject
	tools  []*tool.Descriptor
}

// NewRail returns the column of tool buttons. It follows the registry, to which scripts add tools.
func NewRail(e *app.Env) fyne.CanvasObject {
	w, rail := e.Work, kit.Column(1)
	var listed []*tool.Descriptor
	var items []railItem
	w.Listen(session.Tooling|session.Resources|session.Steps, func(session.Aspect) {
		if !slices.Equal(listed, w.Tools.All()) {
			listed, items = w.Tools.All(), railItems(e)
			rail.Objects = nil
			for _, it := range items {
				rail.Add(it.object)
			}
		}
		shown := func(d *tool.Descriptor) bool { return w.HasDoc() && inRail(w.Doc().Controller, d) }
		for _, it := range items {
			kit.Show(it.object, slices.ContainsFunc(it.tools, shown))
		}
		rail.Refresh()
	})
	return kit.On(kit.Bar, kit.Sized(30, 1, container.NewVScroll(kit.Pad(2, 3, rail))))
}

func railItems(e *app.Env) (items []railItem) {
	for i, section := range e.Work.Tools.Sections() {
		if i > 0 {
			items = append(items, railItem{kit.Divider(), section})
		}
		for _, d := range section {
			spec := e.Actions.Explained(d.ActionID())
			spec.Side = 26
			if d.Tip != "" {
				spec.Tip += ". " + d.Tip
			}
			items = append(items, railItem{e.Kit.Button(spec), []*tool.Descriptor{d}})
		}
	}
	return items
}

// inRail reports whether the rail shows a tool. It has the tools of the active one's
// family, those for objects or those for cells, and the default of the other family.
func inRail(ctl *tool.Controller, d *tool.Descriptor) bool {
	isDefault := d == ctl.Registry.Default(document.ObjectLayer) || d == ctl.Registry.Default(document.TileLayer)
	return (isDefault || d.OnCells() == ctl.OnCells()) && d.Suits(ctl.Session)
}
