package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/views"
)

// bindKeys puts the shortcuts of the preferences to work.
func (s *shell) bindKeys() {
	for _, fault := range s.actions.Bind(s.prefs.Shortcuts) {
		s.work.Log.Warnf("In the settings file, %v", fault)
	}
}

// shortcutEditor is the dialog in which shortcuts are changed. Each change holds at once.
type shortcutEditor struct {
	*shell
	query string
	found []*action.Action
	list  *kit.List
}

func (s *shell) askShortcuts() {
	e := &shortcutEditor{shell: s}
	e.list = s.kit.List(func() int { return len(e.found) }, e.line)
	e.list.Empty = func() string { return "No command has that name or key. Try changed, or clash." }
	e.list.OnClick = func(c kit.Click) { e.capture(e.found[c.Index], 0) }
	search := s.kit.Search("Search by command or key", kit.Bind(&e.query, e.filter))
	e.filter()
	resetAll := s.kit.Button(kit.ButtonSpec{Text: "Reset All…", Look: kit.Raised, Side: 24, Run: func() {
		s.kit.Ask("Reset all shortcuts?", "Every command gets back the keys that it came with.", kit.Cancel(), kit.Answer{
			Title: "Reset", Run: always(func() { e.use(nil) }),
		})
	}})
	hint := kit.Text("Click a key to change or remove it, or + to add one.", kit.Style{Color: kit.Muted})
	s.kit.Dialog(kit.DialogSpec{
		Title: "Change shortcuts", Size: fyne.NewSize(640, 580), Body: kit.Column(6, search, kit.Grow(e.list.Object())),
		Aside: kit.Row(10, resetAll, kit.Grow(hint)), Answers: []kit.Answer{{Title: "Done"}},
	})
	search.Edit()
}

func (e *shortcutEditor) filter() {
	e.found = slices.DeleteFunc(slices.Clone(e.actions.All()), func(a *action.Action) bool {
		return !kit.Matches(fmt.Sprint(a.Name(), a.Keys, e.remark(a)), e.query)
	})
	slices.SortStableFunc(e.found, func(a, b *action.Action) int { return menuRank(a) - menuRank(b) })
	e.list.Update()
	e.list.Reveal(0)
}

func menuRank(a *action.Action) int {
	menu, _, _ := strings.Cut(a.Name(), ":")
	return slices.Index(menus, menu)
}

func (e *shortcutEditor) remark(a *action.Action) string {
	for _, key := range a.Keys {
		if rivals := e.actions.Rivals(a, key); len(rivals) > 0 {
			return key.Label() + " clashes with " + strings.TrimSuffix(rivals[0].Title, "…")
		}
	}
	if a.Changed() {
		return "changed"
	}
	return ""
}

func (e *shortcutEditor) line(i int) kit.Line {
	a := e.found[i]
	line := kit.Line{Text: a.Name(), Detail: e.remark(a), Active: a.Changed()}
	if strings.Contains(line.Detail, " clashes ") {
		line.Color, line.Tip = kit.Caution, line.Detail
	}
	if a.Changed() {
		line.Toggles = append(line.Toggles, kit.Toggle{Icon: themes.IconReset, Tip: "Reset", Run: func() { e.set(a, a.Defaults()) }})
	}
	for n, key := range a.Keys {
		line.Toggles = append(line.Toggles, kit.Toggle{
			Text: key.Label(), Tip: "Change or remove this key",
			Run: func() { e.capture(a, n) },
		})
	}
	line.Toggles = append(line.Toggles, kit.Toggle{
		Icon: themes.IconAdd, Tip: "Add a key", Quiet: true,
		Run: func() { e.capture(a, len(a.Keys)) },
	})
	return line
}

func (e *shortcutEditor) set(a *action.Action, keys []action.Key) {
	e.use(action.Bindings(e.prefs.Shortcuts).With(a, keys))
}

func (e *shortcutEditor) use(bindings action.Bindings) {
	e.prefs.Shortcuts = bindings
	e.bindKeys()
	e.work.Log.Report(e.prefs.Save())
	e.work.Touch(session.Tooling)
	e.list.Update()
}

// capture waits for the key that replaces the action's nth, or that follows its last.
func (e *shortcutEditor) capture(a *action.Action, n int) {
	// with returns the action's keys with others in that place.
	with := func(keys ...action.Key) []action.Key {
		other := func(k action.Key) bool { return slices.Contains(keys, k) }
		return slices.Concat(slices.DeleteFunc(slices.Clone(a.Keys[:n]), other), keys,
			slices.DeleteFunc(slices.Clone(a.Keys[min(n+1, len(a.Keys)):]), other))
	}
	var dialog *kit.Dialog
	pressed := func(key action.Key) {
		if _, ok := action.ParseKey(string(key)); !ok {
			return // a modifier by itself
		}
		if key == "Space" {
			dialog.Report(fmt.Errorf("%s is held to pan, and cannot run a command", key))
			return
		}
		dialog.Close()
		e.assign(a, key, with(key))
	}
	message, aside := "Press the keys for "+a.Name()+".", kit.Row(6)
	button := func(text string, run func()) {
		aside.Add(e.kit.Button(kit.ButtonSpec{Text: text, Look: kit.Raised, Side: 24, Run: func() {
			dialog.Close()
			run()
		}}))
	}
	if n < len(a.Keys) {
		message += " They replace " + a.Keys[n].Label() + "."
		button("Remove "+a.Keys[n].Label(), func() { e.set(a, with()) })
	}
	if a.Changed() {
		button("Reset", func() { e.set(a, a.Defaults()) })
	}
	dialog = e.kit.Dialog(kit.DialogSpec{
		Title: "Press a key", Size: fyne.NewSize(420, 0), Body: kit.Pad(0, 4, kit.Note(func() string { return message }, kit.Style{})),
		Aside: aside, Answers: []kit.Answer{kit.Cancel()},
		OnShortcut: func(s fyne.Shortcut) { pressed(action.KeyOfShortcut(s)) },
		OnKey: func(event *fyne.KeyEvent) bool {
			if event.Name != fyne.KeyEscape {
				pressed(action.KeyOfEvent(event))
			}
			return event.Name != fyne.KeyEscape
		},
	})
}

// assign gives an action its keys, first asking what becomes of those that have the new one.
func (e *shortcutEditor) assign(a *action.Action, key action.Key, keys []action.Key) {
	keep := func() {
		e.set(a, keys)
		if views.Flies(fyne.KeyName(strings.TrimPrefix(string(key), "Shift+"))) {
			e.work.Log.Infof("Over a 3D view, %s flies instead", key.Label())
		}
	}
	rivals := e.actions.Rivals(a, key)
	if len(rivals) == 0 {
		keep()
		return
	}
	var names []string
	for _, rival := range rivals {
		names = append(names, "• "+rival.Name())
	}
	take := func() {
		for _, rival := range rivals {
			e.set(rival, slices.DeleteFunc(slices.Clone(rival.Keys), func(k action.Key) bool { return k == key }))
		}
		keep()
	}
	e.kit.Ask(key.Label()+" is in use", strings.Join(names, "\n")+
		"\n\nCommands that share a key take turns: one gets it when the other cannot run. Keys that you have given come first.",
		kit.Answer{Title: "Share It", Run: always(keep)}, kit.Cancel(), kit.Answer{Title: "Take It Over", Run: always(take)})
}
