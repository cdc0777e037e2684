package ui

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// addToolActions registers an action that chooses each tool, and the tools' own actions.
func (s *shell) addToolActions() {
	for _, section := range s.work.Tools.Sections() {
		var actions []action.Action
		for _, d := range section {
			actions = append(actions, choosingTool(s.work, d))
		}
		s.actions.Add("Tools", s.work.HasDoc, actions...)
	}
	grow := func(by int) func() error {
		return always(func() {
			ctl := s.doc().Controller
			tiletool.Size.Set(ctl, tiletool.Size.Get(ctl)+by)
		})
	}
	s.actions.Add("Tools", s.sizedTool,
		action.Action{ID: "tool.smaller", Title: "Smaller Brush", Keys: keys("["), Run: grow(-1)},
		action.Action{ID: "tool.larger", Title: "Larger Brush", Keys: keys("]"), Run: grow(1)},
	)
	for _, d := range s.work.Tools.All() {
		addOwnActions(s.actions, s.work, d)
	}
}

// choosingTool returns the action that makes a tool the active one.
func choosingTool(w *workspace.Workspace, d *tool.Descriptor) action.Action {
	a := action.Action{
		ID: d.ActionID(), Title: d.Name, Icon: themes.Icon(d.Icon), Keys: keysNamed(d.Keys), Yields: action.Key(d.Yields),
		Enabled: func() bool { return d.Suits(w.Doc().Session) },
		Checked: func() bool { return w.Doc().Active() == d },
		Run:     always(func() { w.Doc().Use(d) }),
	}
	if d.YieldWhen != nil {
		a.YieldWhen = func() bool { return w.HasDoc() && d.YieldWhen(w.Doc().Controller) }
	}
	return a
}

// addOwnActions registers the actions that belong to a tool. It leaves out those
// that a menu has already put in a place of its choice.
func addOwnActions(r *action.Registry, w *workspace.Workspace, d *tool.Descriptor) {
	var menus []string
	byMenu := map[string][]action.Action{}
	for _, own := range d.Actions {
		if r.Get(own.ID) != nil {
			continue
		}
		menu := cmp.Or(own.Menu, "Tools")
		if byMenu[menu] == nil {
			menus = append(menus, menu)
		}
		byMenu[menu] = append(byMenu[menu], action.Action{
			ID: own.ID, Title: own.Title, Icon: themes.Icon(own.Icon), Keys: keysNamed(own.Keys),
			Enabled: func() bool { return own.Enabled == nil || own.Enabled(w.Doc().Controller) },
			Run:     func() error { return own.Run(w.Doc().Controller) },
		})
	}
	for _, menu := range menus {
		r.Add(menu, func() bool { return w.HasDoc() && w.Doc().Active() == d }, byMenu[menu]...)
	}
}

func keysNamed(names []string) (list []action.Key) {
	for _, name := range names {
		list = append(list, action.Key(name))
	}
	return list
}

// newToolRail returns the column of tool buttons.
func newToolRail(k *kit.Kit, w *workspace.Workspace, actions *action.Registry) fyne.CanvasObject {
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
			spec := actions.Button(d.ActionID())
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
	w.Listen(session.Tooling|session.Resources, func(session.Aspect) {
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
	return isDefault || d.OnCells() == ctl.OnCells() && d.Suits(ctl.Session)
}
