package shortcuts

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/keymap"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/views"
)

// Bind puts the shortcuts of the preferences to work.
func Bind(env *app.Env) {
	for _, fault := range env.Actions.Bind(env.Prefs.Shortcuts) {
		env.Work.Log.Warnf("In the settings file, %v", fault)
	}
}

// editor is the dialog in which shortcuts are changed. Each change holds at once.
type editor struct {
	*app.Env
	query string
	found []*action.Action
	held  []keymap.Binding // listed after the commands
	list  *kit.List
}

// Edit opens the dialog in which shortcuts are changed.
func Edit(env *app.Env) {
	e := &editor{Env: env}
	e.list = env.Kit.List(func() int { return len(e.found) + len(e.held) }, e.line)
	e.list.Empty = func() string { return "No command has that name or key. Try changed, or clash." }
	e.list.OnClick = func(c kit.Click) {
		if c.Index < len(e.found) {
			e.capture(e.found[c.Index], 0)
		} else {
			e.captureHeld(e.held[c.Index-len(e.found)])
		}
	}
	search := env.Kit.Search("Search by command or key, or for flying or game", kit.Bind(&e.query, e.filter))
	e.filter()
	resetAll := env.Kit.Button(kit.ButtonSpec{Text: "Reset All…", Look: kit.Raised, Side: 24, Run: func() {
		env.Kit.Ask("Reset all shortcuts?", "Every command, flying and games get back the keys that they came with.", kit.Cancel(), kit.Answer{
			Title: "Reset", Run: action.NoError(func() {
				e.use(nil)
				e.Prefs.Keys.Reset(heldGroups...)
				e.keepHeld()
			}),
		})
	}})
	hint := kit.Text("Click a key to change or remove it, or + to add one.", kit.Style{Color: kit.Muted})
	env.Kit.Dialog(kit.DialogSpec{
		Title: "Change shortcuts", Size: fyne.NewSize(640, 580), Body: kit.Column(6, search, kit.Grow(e.list.Object())),
		Aside: kit.Row(10, resetAll, kit.Grow(hint)), Answers: []kit.Answer{{Title: "Done"}},
	})
	search.Edit()
}

func (e *editor) filter() {
	e.found = slices.DeleteFunc(slices.Clone(e.Actions.All()), func(a *action.Action) bool {
		return !kit.Matches(fmt.Sprint(a.Name(), a.Keys, e.remark(a)), e.query)
	})
	slices.SortStableFunc(e.found, func(a, b *action.Action) int { return menuRank(a) - menuRank(b) })
	e.held = e.matchingHeld()
	e.list.Update()
	e.list.Reveal(0)
}

func (e *editor) remark(a *action.Action) string {
	for _, key := range a.Keys {
		if conflicts := e.Actions.Conflicts(a, key); len(conflicts) > 0 {
			return key.Label() + " clashes with " + strings.TrimSuffix(conflicts[0].Title, "…")
		}
	}
	if a.Changed() {
		return "changed"
	}
	return ""
}

func (e *editor) line(i int) kit.Line {
	if i >= len(e.found) {
		return e.heldLine(e.held[i-len(e.found)])
	}
	a := e.found[i]
	line := kit.Line{Text: a.Name(), Detail: e.remark(a), Active: a.Changed()}
	if strings.Contains(line.Detail, " clashes ") {
		line.Color, line.Tip = kit.WarningColor, line.Detail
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
		Icon: themes.IconAdd, Tip: "Add a key", Dimmed: true,
		Run: func() { e.capture(a, len(a.Keys)) },
	})
	return line
}

func (e *editor) set(a *action.Action, keys []action.Key) {
	e.use(action.Bindings(e.Prefs.Shortcuts).With(a, keys))
}

func (e *editor) use(bindings action.Bindings) {
	e.Prefs.Shortcuts = bindings
	Bind(e.Env)
	e.Work.Log.Report(e.Prefs.Save())
	e.Work.Touch(session.Tooling)
	e.list.Update()
}

// capture waits for the key that replaces the action's nth, or that follows its last.
func (e *editor) capture(a *action.Action, n int) {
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
		aside.Add(e.Kit.Button(kit.ButtonSpec{Text: text, Look: kit.Raised, Side: 24, Run: func() {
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
	dialog = e.Kit.Dialog(kit.DialogSpec{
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
func (e *editor) assign(a *action.Action, key action.Key, keys []action.Key) {
	keep := func() {
		e.set(a, keys)
		if views.Flies(e.Prefs.Keys, fyne.KeyName(strings.TrimPrefix(string(key), "Shift+"))) {
			e.Work.Log.Infof("Over a 3D view, %s flies instead", key.Label())
		}
	}
	conflicts := e.Actions.Conflicts(a, key)
	if len(conflicts) == 0 {
		keep()
		return
	}
	var names []string
	for _, other := range conflicts {
		names = append(names, "• "+other.Name())
	}
	take := func() {
		for _, other := range conflicts {
			e.set(other, slices.DeleteFunc(slices.Clone(other.Keys), func(k action.Key) bool { return k == key }))
		}
		keep()
	}
	e.Kit.Ask(key.Label()+" is in use", strings.Join(names, "\n")+
		"\n\nCommands that share a key take turns: one gets it when the other cannot run. Keys that you have given come first.",
		kit.Answer{Title: "Share It", Run: action.NoError(keep)}, kit.Cancel(),
		kit.Answer{Title: "Take It Over", Run: action.NoError(take)})
}

func menuRank(a *action.Action) int {
	menu, _, _ := strings.Cut(a.Name(), ":")
	return slices.Index(action.Menus, menu)
}
