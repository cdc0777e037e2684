// Package viewfilters is View → Filter: the menu and the dialog that choose what the views
// leave out, the user's saved sets, and the signs that a filter is on.
package viewfilters

import (
	"errors"
	"slices"
	"strings"

	"fio-editor/internal/editing/viewfilter"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

type filters struct{ *app.Env }

// Commands adds the Filter submenu to the View menu, and has each view say what it leaves out.
func Commands(e *app.Env) {
	const menu = "View/Filter"
	m := filters{e}
	var toggles []action.Action
	for _, c := range viewfilter.Categories() {
		toggles = append(toggles, action.Action{
			ID: "filter." + string(c), Title: "Hide " + title(c), Shown: func() bool { return m.offers(c) },
			Checked: func() bool { return m.current().Hides(c) },
			Run:     action.NoError(func() { m.use(m.current().With(c, !m.current().Hides(c))) }),
		})
	}
	m.Actions.Add(menu, m.Work.HasDoc, toggles...)
	m.Actions.Add(menu, m.Work.HasDoc,
		action.Action{
			ID: "filter.edit", Title: "Custom Filter…", Icon: themes.IconFilter, Keys: action.Keys("Ctrl+Alt+H"),
			Run: action.NoError(m.showDialog),
		},
		action.Action{ID: "filter.sets", Title: "Saved Filters", Sub: func() []kit.Item { return m.setItems(m.use) }},
		action.Action{
			ID: "filter.off", Title: "Turn the Filter Off", Enabled: m.isOn, Needs: "Nothing is filtered out",
			Run: action.NoError(func() { m.use(viewfilter.Filter{}) }),
		},
	)
	m.Views.AddMarks(func(marks *overlay.List, _ camera.Camera) {
		if m.isOn() && !m.Player.Running() { // a run shows everything
			marks.Notes = append(marks.Notes, "Filtered out: "+shortened(m.current().String()))
		}
	})
}

// Indicator returns the button that shows in the status bar while a filter is on.
func Indicator(e *app.Env) kit.ButtonSpec {
	m := filters{e}
	return kit.ButtonSpec{
		Icon: themes.IconFilter, Text: "Filter on", Tip: "The views leave some objects out. Click to change that",
		On: m.isOn, Menu: func() []kit.Item { return m.Actions.Menu("View/Filter") },
	}
}

func (m filters) current() viewfilter.Filter { return m.Doc().Scope.Filter() }

func (m filters) isOn() bool { return m.Work.HasDoc() && !m.current().Empty() }

func (m filters) use(f viewfilter.Filter) { m.Doc().Scope.SetFilter(f) }

// offers reports whether a category suits the level in front. A 2D level has only entities.
func (m filters) offers(c viewfilter.Category) bool {
	return m.In3D() || c == viewfilter.Triggers || c == viewfilter.Lights || c == viewfilter.PointEntities || m.current().Hides(c)
}

func title(c viewfilter.Category) string {
	if c == viewfilter.Clip {
		return "Clip and Invisible Brushes"
	}
	words := strings.Fields(c.Words())
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}

// shortened keeps a list within the width of a small view.
func shortened(text string) string {
	const most = 40
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-3]) + "..."
	}
	return text
}

func (m filters) setItems(use func(viewfilter.Filter)) []kit.Item {
	save := kit.Item{Title: "Save This Filter…", Disabled: !m.isOn(), Run: m.askSave}
	if !m.isOn() {
		save.Tip = "Hide something first"
	}
	if len(m.Prefs.Filters) == 0 {
		return []kit.Item{save}
	}
	var uses, deletes []kit.Item
	for _, set := range m.Prefs.Filters {
		uses = append(uses, kit.Item{
			Title: set.Name, Tip: "Hides " + set.String(), Checked: set.Equal(m.current()), Run: func() { use(set.Filter) },
		})
		deletes = append(deletes, kit.Item{Title: set.Name, Run: func() {
			m.forget(set.Name)
			m.Work.Log.Report(m.Prefs.Save())
		}})
	}
	return append(uses, kit.Item{}, save, kit.Item{Title: "Delete", Sub: func() []kit.Item { return deletes }})
}

func (m filters) forget(name string) {
	m.Prefs.Filters = slices.DeleteFunc(m.Prefs.Filters, func(set viewfilter.Set) bool { return set.Name == name })
}

// askSave saves the filter in use, in place of any that has the name.
func (m filters) askSave() {
	m.Kit.AskText("Name of the filter", "Save", "", func(name string) error {
		name = strings.TrimSpace(name)
		if name == "" {
			return errors.New("a saved filter needs a name")
		}
		m.forget(name)
		m.Prefs.Filters = append(m.Prefs.Filters, viewfilter.Set{Name: name, Filter: m.current()})
		return m.Prefs.Save()
	})
}
