// Package action is the one list of things that the user can ask for. Menus,
// buttons, shortcuts, the command palette and the manual's page of shortcuts
// are all made from it.
package action

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// Menus lists the menu bar from left to right.
var Menus = []string{"File", "Edit", "View", "Level", "World", "Tools", "Tiles", "Brushes", "Play", "Scripts", "Help"}

// Action is one command.
type Action struct {
	// ID never changes, whatever the title is.
	ID    string
	Title string
	Icon  themes.Icon
	// Keys run it, until the user binds others; the first is the one shown. Where
	// actions share a key, the first registered that is enabled gets it, unless it
	// Yields that key and YieldWhen holds.
	Keys      []Key
	Yields    Key
	YieldWhen func() bool
	// Enabled and Checked may be nil. Retitle, if set, gives the title in menus.
	Enabled, Checked func() bool
	Retitle          func() string
	// Needs tells the user what to do while the action is not enabled, such as "Select two or more brushes".
	Needs string
	// Shown, if set, says whether the action suits the level in front. One that does not is left out of
	// menus and bars. While it is enabled, the command palette and its keys still run it.
	Shown func() bool
	// Run's error is shown to the user. An action has either Run or Sub.
	Run func() error
	Sub func() []kit.Item

	defaults []Key
	menu     string
	section  int
}

// Keys returns its arguments, for [Action.Keys].
func Keys(keys ...Key) []Key { return keys }

// NoError adapts a function that cannot fail, for [Action.Run] or a dialog's answer.
func NoError(run func()) func() error {
	return func() error {
		run()
		return nil
	}
}

// Registry holds the actions.
type Registry struct {
	// Perform runs an action; the window uses it to report errors.
	Perform func(*Action)
	// Lacks, if set, says what every disabled action needs before all else, or returns "".
	Lacks func() string

	all      []*Action
	sections int
	// menuShown has the conditions of [Registry.ShowMenuIf].
	menuShown map[string]func() bool
}

// Add registers one section of a menu. A menu named "View/Layout" is a submenu
// of View. Needs, unless nil, must hold for any of the actions to be enabled.
func (r *Registry) Add(menu string, needs func() bool, actions ...Action) Section {
	r.sections++
	first := len(r.all)
	for _, a := range actions {
		if own := a.Enabled; needs != nil {
			a.Enabled = func() bool { return needs() && (own == nil || own()) }
		}
		a.Keys = keysOn(runtime.GOOS, a.Keys)
		a.menu = menu
		a.section = r.sections
		a.defaults = a.Keys
		r.all = append(r.all, &a)
	}
	return Section(r.all[first:])
}

// All lists the actions in the order of their registration.
func (r *Registry) All() []*Action { return r.all }

// Get returns the action with an ID, or nil.
func (r *Registry) Get(id string) *Action {
	if i := slices.IndexFunc(r.all, func(a *Action) bool { return a.ID == id }); i >= 0 {
		return r.all[i]
	}
	return nil
}

// Run runs the action with an ID, if it is enabled.
func (r *Registry) Run(id string) {
	if a := r.Get(id); a.Available() {
		r.Perform(a)
	}
}

// Menu returns the name of the menu of the menu bar that holds the action.
func (a *Action) Menu() string {
	top, _, _ := strings.Cut(a.menu, "/")
	return top
}

// Available reports whether the action can run now.
func (a *Action) Available() bool { return a != nil && (a.Enabled == nil || a.Enabled()) }

// Press runs the [Registry.Resolve] of a key, and reports whether it has one.
func (r *Registry) Press(key Key, among ...string) bool {
	a := r.Resolve(key, among...)
	if a != nil {
		r.Perform(a)
	}
	return a != nil
}

func (a *Action) key() string {
	if len(a.Keys) == 0 {
		return ""
	}
	return a.Keys[0].Label()
}

func (r *Registry) item(a *Action) kit.Item {
	item := kit.Item{Title: a.Title, Icon: a.Icon, Detail: r.keyNow(a), Disabled: !a.Available(), Sub: a.Sub}
	if a.Sub == nil {
		item.Run = func() { r.Perform(a) }
	}
	if item.Disabled {
		item.Tip = r.Need(a)
	} else {
		item.Checked = a.Checked != nil && a.Checked()
		if a.Retitle != nil {
			item.Title = a.Retitle()
		}
	}
	return item
}

// Items returns menu items for actions by ID; an empty ID is a separator. It leaves out those that are not shown.
func (r *Registry) Items(ids ...string) (items []kit.Item) {
	for _, id := range ids {
		switch a := r.Get(id); {
		case r.Shows(a):
			items = append(items, r.item(a))
		case a == nil && (len(items) == 0 || items[len(items)-1].Title != ""):
			items = append(items, kit.Item{})
		}
	}
	return items
}

// Menu returns the items of a menu as they stand now.
func (r *Registry) Menu(name string) []kit.Item {
	var items []kit.Item
	section, seen := 0, map[string]bool{}
	for _, a := range r.all {
		child, below := strings.CutPrefix(a.menu, name+"/")
		child, _, _ = strings.Cut(child, "/")
		switch {
		case !below && a.menu != name, !r.Shows(a):
		case below && !seen[child]:
			if section > 0 {
				items = append(items, kit.Item{})
			}
			seen[child], section = true, -1 // submenus in a row share a section
			items = append(items, kit.Item{Title: child, Sub: func() []kit.Item { return r.Menu(name + "/" + child) }})
		case a.menu == name:
			if section != 0 && section != a.section {
				items = append(items, kit.Item{})
			}
			section, items = a.section, append(items, r.item(a))
		}
	}
	return items
}

// Palette returns every command, named with its menu.
func (r *Registry) Palette() []kit.Item {
	var items []kit.Item
	for _, a := range r.all {
		item, path := r.item(a), strings.ReplaceAll(a.menu, "/", ": ")+": "
		var subs []kit.Item
		if a.Sub != nil && !item.Disabled {
			subs = slices.DeleteFunc(a.Sub(), func(sub kit.Item) bool { return sub.Run == nil })
		}
		for _, sub := range subs {
			sub.Title = path + a.Title + ": " + sub.Title
			items = append(items, sub)
		}
		if len(subs) == 0 { // a submenu with nothing to offer is listed too, so that a search finds its name
			item.Title = path + a.Title
			item.Disabled = item.Disabled || a.Sub != nil
			item.Run = func() { r.Perform(a) }
			items = append(items, item)
		}
	}
	return items
}

// Button describes a button for an action, whose tooltip names the shortcut through [Registry.Expand].
func (r *Registry) Button(id string) kit.ButtonSpec {
	a := r.Get(id)
	spec := kit.ButtonSpec{
		Icon: a.Icon, Tip: strings.TrimSuffix(a.Title, "…"), Enabled: a.Available,
		Run:  func() { r.Perform(a) },
		Menu: a.Sub,
	}
	spec.Tip += " ({" + id + "})"
	if a.Checked != nil {
		spec.On = func() bool { return a.Available() && a.Checked() }
	}
	return spec
}

// Buttons returns a row with a button for each action. An empty ID is a divider.
func (r *Registry) Buttons(k *kit.Kit, ids ...string) *fyne.Container {
	row := kit.Row(1)
	for _, id := range ids {
		if id == "" {
			row.Add(kit.Divider())
		} else {
			row.Add(k.Button(r.Button(id)))
		}
	}
	return row
}

// Markdown returns a table for each menu, of its actions that have keys.
func (r *Registry) Markdown() string {
	var page strings.Builder
	for _, menu := range Menus {
		heading := fmt.Sprintf("\n## %s\n\n| Command | Keys |\n|---|---|\n", menu)
		for _, a := range r.all {
			if a.Menu() == menu && len(a.Keys) > 0 {
				keys := make([]string, len(a.Keys))
				for i, k := range a.Keys {
					keys[i] = "`" + string(k) + "`"
					if strings.Contains(string(k), "`") { // Markdown needs doubled delimiters around a backtick
						keys[i] = "`` " + string(k) + " ``"
					}
				}
				fmt.Fprintf(&page, "%s| %s | %s |\n", heading, strings.TrimSuffix(a.Title, "…"), strings.Join(keys, ", "))
				heading = ""
			}
		}
	}
	return page.String()
}
