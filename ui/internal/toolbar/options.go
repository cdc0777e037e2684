// Package toolbar makes the two bars of the tools: the rail at the left, and the options above the views.
package toolbar

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// optionsBar is the row with the options of the active tool, and those of the views.
type optionsBar struct {
	kit     *kit.Kit
	work    *workspace.Workspace
	actions *action.Registry

	options *fyne.Container
	// widgets has those of each tool that has been active, one for each of its options.
	widgets map[*tool.Descriptor][]fyne.CanvasObject
	// rows has the rows of buttons, which follow the level.
	rows []*buttonRow
}

// NewOptions returns the bar above the views.
func NewOptions(e *app.Env) fyne.CanvasObject {
	k := e.Kit
	w := e.Work
	actions := e.Actions
	b := &optionsBar{kit: k, work: w, actions: actions, widgets: map[*tool.Descriptor][]fyne.CanvasObject{}}
	b.options = kit.Row(12, kit.NewLabel(b.toolName, kit.Style{Bold: true}))
	row := kit.Row(1,
		b.buttons("edit.undo", "edit.redo"), kit.Divider(),
		kit.Grow(kit.Sized(0, kit.RowHeight, container.NewHScroll(kit.Pad(4, 0, b.options)))),
		b.gridMenu(),
		b.buttons("view.grid", "view.snap", "", "view.dim", "view.screen", "view.parallax", "view.animate", "",
			"view.count-1", "view.count-2", "view.count-3", "view.count-4"),
		b.switchTo3D(),
		playButtons(e))
	w.Listen(session.Tooling|session.Steps|session.Selected, func(session.Aspect) {
		b.followTool()
		for _, buttons := range b.rows {
			buttons.follow(actions)
		}
		row.Refresh()
	})
	return kit.Sized(1, 27, kit.Column(0, kit.Pad(4, 2, row), kit.On(kit.Bar, kit.Sized(0, 1, kit.Spacer()))))
}

func (b *optionsBar) toolName() string {
	if !b.work.HasDoc() {
		return ""
	}
	if b.inOverview() {
		return "World"
	}
	return b.work.Doc().Active().Name
}

// inOverview reports whether the views show a world's rooms to arrange, where tools have no use.
func (b *optionsBar) inOverview() bool { return b.work.World() != nil && b.work.World().Overview() }

// followTool shows the options of the active tool that apply now, and hides all others.
func (b *optionsBar) followTool() {
	doc := b.work.Doc()
	if doc != nil && b.widgets[doc.Active()] == nil {
		for _, option := range doc.Active().Options {
			widget := b.widget(option)
			b.widgets[doc.Active()] = append(b.widgets[doc.Active()], widget)
			b.options.Add(widget)
		}
	}
	for d, widgets := range b.widgets {
		for i, widget := range widgets {
			applies := d.Options[i].Shown
			kit.Show(widget, doc != nil && doc.Active() == d && !b.inOverview() && (applies == nil || applies(doc.Controller)))
		}
	}
}

func (b *optionsBar) widget(o *tool.Option) fyne.CanvasObject {
	k, w := b.kit, b.work
	switch c := o.Control.(type) {
	case tool.Check:
		return k.Check(o.Label, bindOption(w, c.Value))
	case tool.Number:
		field := k.Number(bindOption(w, c.Value), kit.Range{Min: c.Min, Max: c.Max, Whole: c.Whole})
		field.Live = c.Live
		return labelled(o.Label, kit.Sized(44, 0, field))
	case tool.Slider:
		title := func(v float64) string { return fmt.Sprintf("%s %.0f", o.Label, v) }
		return kit.Sized(120, 0, k.Slider(bindOption(w, c.Value), kit.Range{Min: c.Min, Max: c.Max, Step: 1, Whole: true}, title))
	case tool.Choice:
		return labelled(o.Label, b.choice(c))
	case tool.NameMenu:
		return b.nameMenu(o.Label, c)
	case tool.Buttons:
		return labelled(o.Label, b.buttons(c...))
	case tool.TextButton:
		spec := b.actions.Explained(c.Action)
		spec.Text, spec.Look = o.Label, kit.Raised
		return k.Button(spec)
	case tool.StampSlots:
		return labelled(o.Label, b.stampSlots())
	}
	return kit.Text(o.Label, kit.Style{Color: kit.Muted})
}

func (b *optionsBar) choice(c tool.Choice) fyne.CanvasObject {
	chosen := bindOption(b.work, c.Value)
	if !c.AsButtons && c.Width > 0 {
		return kit.Sized(c.Width, 0, b.kit.Choice(chosen, c.Titles...))
	} else if !c.AsButtons {
		return b.kit.Choice(chosen, c.Titles...)
	}
	row := kit.Row(2)
	for i, title := range c.Titles {
		isChosen := func() bool {
			now, _ := chosen.Get()
			return now == i
		}
		row.Add(b.kit.Button(kit.ButtonSpec{Text: title, On: isChosen, Run: func() { chosen.Set(i) }}))
	}
	return row
}

func (b *optionsBar) nameMenu(tip string, c tool.NameMenu) fyne.CanvasObject {
	chosen := bindOption(b.work, c.Value)
	return b.kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Tip: tip,
		Title: func() string {
			name, _ := chosen.Get()
			return name
		},
		Menu: func() (items []kit.Item) {
			for _, name := range c.Names(b.work.Doc().Controller) {
				items = append(items, kit.Item{Title: name, Run: func() { chosen.Set(name) }})
			}
			return items
		},
	})
}

// stampSlots returns the buttons of the saved stamps. An empty one saves the present stamp.
func (b *optionsBar) stampSlots() fyne.CanvasObject {
	row := kit.Row(1)
	for slot := 1; slot <= 9; slot++ {
		saved := func() bool { return b.work.HasDoc() && edit.StampIn(b.work.Doc().Level(), slot) != nil }
		button := b.kit.Button(kit.ButtonSpec{Text: fmt.Sprint(slot), On: saved, Run: func() {
			if saved() {
				b.actions.Run(fmt.Sprint("stamp.recall-", slot))
			} else {
				b.actions.Run(fmt.Sprint("stamp.save-", slot))
			}
		}})
		button.TipAt = func(fyne.Position) string {
			if saved() {
				return fmt.Sprintf("Use saved stamp %d ({stamp.recall-%[1]d}). {stamp.save-%[1]d} saves over it", slot)
			}
			return fmt.Sprintf("Save the present stamp as %d ({stamp.save-%[1]d})", slot)
		}
		row.Add(button)
	}
	return row
}

func (b *optionsBar) gridMenu() fyne.CanvasObject {
	step := bindOption(b.work, tool.Bind(
		func(ctl *tool.Controller) float64 { return ctl.Options().Grid },
		func(ctl *tool.Controller, v float64) { ctl.SetOptions(func(o *session.Options) { o.Grid = v }) },
	))
	return b.kit.Button(kit.ButtonSpec{
		Tip: "The step that objects snap to ({view.grid-finer} and {view.grid-coarser})",
		Title: func() string {
			v, _ := step.Get()
			return "Grid " + kit.FormatNumber(v)
		},
		Menu: func() (items []kit.Item) {
			now, _ := step.Get()
			for v := 0.125; v <= 256; v *= 2 {
				items = append(items, kit.Item{Title: kit.FormatNumber(v), Checked: v == now, Run: func() { step.Set(v) }})
			}
			return items
		},
	})
}

// bindOption binds a control to a tool's value in whichever level is in front.
func bindOption[T any](w *workspace.Workspace, value tool.Binding[T]) kit.Binding[T] {
	get := func() (v T) {
		if w.HasDoc() {
			v = value.Get(w.Doc().Controller)
		}
		return v
	}
	return kit.Accessors(get, func(v T) { w.Log.Report(value.Set(w.Doc().Controller, v)) })
}

func labelled(label string, control fyne.CanvasObject) fyne.CanvasObject {
	if label == "" {
		return control
	}
	return kit.Row(4, kit.Text(label, kit.Style{Color: kit.Muted}), control)
}
