package menus

import (
	"slices"

	"cmp"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/groundtool"
	"fio-editor/internal/editing/tool/scattertool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/workspace"
)

// Tools adds an action that chooses each tool, and the tools' own actions.
func Tools(e *app.Env) {
	for _, section := range e.Work.Tools.Sections() {
		var actions []action.Action
		for _, d := range section {
			actions = append(actions, choosingTool(e.Work, d))
		}
		e.Actions.Add("Tools", e.Work.HasDoc, actions...)
	}
	grow := func(by int) func() error {
		return action.NoError(func() {
			switch ctl := e.Doc().Controller; {
			case ctl.Active().Offers(groundtool.SizeOption):
				groundtool.Grow(ctl, groundtool.Size, by)
			case ctl.Active().Offers(scattertool.SizeOption):
				groundtool.Grow(ctl, scattertool.Size, by)
			default:
				tiletool.Size.Set(ctl, tiletool.Size.Get(ctl)+by)
			}
		})
	}
	e.Work.Listen(session.Resources|session.Steps, func(session.Aspect) {
		if e.Work.HasDoc() {
			e.Doc().DropUnsuitedTool()
		}
	})
	e.Actions.Add("Tools", func() bool { return toolHasSize(e.Work) },
		action.Action{ID: "tool.smaller", Title: "Smaller Brush", Keys: action.Keys("["), Run: grow(-1)},
		action.Action{ID: "tool.larger", Title: "Larger Brush", Keys: action.Keys("]"), Run: grow(1)},
	).Needs("Choose a tool that has a size, such as the Eraser").ShownIf(func() bool { return e.UsesTiles() || toolHasSize(e.Work) })
	for _, d := range e.Work.Tools.All() {
		addOwnActions(e.Actions, e.Work, d)
	}
}

// choosingTool returns the action that makes a tool the active one.
func choosingTool(w *workspace.Workspace, d *tool.Descriptor) action.Action {
	a := action.Action{
		ID: d.ActionID(), Title: d.Name, Icon: themes.Icon(d.Icon), Keys: keysNamed(d.Keys), Yields: action.Key(d.Yields),
		Enabled: func() bool { return d.Usable(w.Doc().Session) },
		Needs:   toolNeeds(d), Shown: suits(w, d),
		Checked: func() bool { return w.Doc().Active() == d },
		Run:     action.NoError(func() { w.Doc().Use(d) }),
	}
	if d.YieldWhen != nil {
		a.YieldWhen = func() bool { return w.HasDoc() && d.YieldWhen(w.Doc().Controller) }
	}
	return a
}

func suits(w *workspace.Workspace, d *tool.Descriptor) func() bool {
	return func() bool { return !w.HasDoc() || d.Suits(w.Doc().Session) }
}

func toolNeeds(d *tool.Descriptor) string {
	if d.OnCells() {
		return cmp.Or(d.Requires.Needs, needsCellLayer)
	}
	if d.Levels == tool.Levels3D {
		return cmp.Or(d.Requires.Needs, app.Needs3D)
	}
	return d.Requires.Needs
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
			ID: own.ID, Title: own.Title, Icon: themes.Icon(own.Icon), Keys: keysNamed(own.Keys), Needs: own.Needs,
			Enabled: func() bool { return own.Enabled == nil || own.Enabled(w.Doc().Controller) },
			Run:     func() error { return own.Run(w.Doc().Controller) },
		})
	}
	for _, menu := range menus {
		r.Add(menu, func() bool { return w.HasDoc() && w.Doc().Active() == d }, byMenu[menu]...).
			Needs("Choose the " + d.Name + " tool").ShownIf(suits(w, d))
	}
}

func keysNamed(names []string) (list []action.Key) {
	for _, name := range names {
		list = append(list, action.Key(name))
	}
	return list
}

func toolHasSize(w *workspace.Workspace) bool {
	sizes := []*tool.Option{tiletool.SizeOption, groundtool.SizeOption, scattertool.SizeOption}
	return w.HasDoc() && slices.ContainsFunc(sizes, w.Doc().Active().Offers)
}
