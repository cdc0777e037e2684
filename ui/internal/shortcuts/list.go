// Package shortcuts lists the keys of the commands, in the window and in the manual, and lets the user change them.
package shortcuts

import (
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// mouseHelp lists what the mouse does in the views, whatever the tool.
var mouseHelp = [][2]string{
	{"Pan", "Middle-drag, or Space and drag"},
	{"Zoom at the pointer", "Wheel"},
	{"Look around in a 3D view", "Right-drag"},
	{"Fly in a 3D view", "W, A, S, D; Q up, X down; Shift faster"},
	{"Fly while a tile tool is active", "The same, with the right button held"},
	{"Orbit a 3D or Isometric view", "Alt and right-drag"},
	{"Use Alt where the desktop takes Alt-click", "Hold G in its place"},
	{"Cancel a drag", "Esc, or the other button"},
}

// shortcutLines returns the shortcuts that match a query, under the names of their menus.
func shortcutLines(e *app.Env, query string) (lines []kit.Line) {
	last := ""
	add := func(heading, title, keys string) {
		if !kit.Matches(title+" "+keys+" "+heading, query) {
			return
		}
		if heading != last {
			lines, last = append(lines, kit.Line{Text: heading, Color: kit.Accent}), heading
		}
		lines = append(lines, kit.Line{Text: title, Detail: keys, Depth: 1})
	}
	for _, row := range mouseHelp {
		add("Mouse", row[0], row[1])
	}
	for _, menu := range action.Menus {
		for _, a := range e.Actions.All() {
			var labels []string
			for _, key := range a.Keys {
				labels = append(labels, key.Label())
			}
			if a.Menu() == menu && len(labels) > 0 {
				add(menu, strings.TrimSuffix(a.Title, "…"), strings.Join(labels, "   "))
			}
		}
	}
	return lines
}

// Show opens the list of shortcuts.
func Show(e *app.Env) {
	var query string
	found := shortcutLines(e, query)
	list := e.Kit.List(func() int { return len(found) }, func(i int) kit.Line { return found[i] })
	search := e.Kit.Search("Search", kit.Bind(&query, func() {
		found = shortcutLines(e, query)
		list.Reveal(0)
	}))
	list.Empty = func() string { return "No shortcut matches. Commands without one are under Change Shortcuts." }
	var sheet *kit.Dialog
	change := e.Kit.Button(kit.ButtonSpec{Text: "Change Shortcuts…", Look: kit.Raised, Side: 24, Run: func() {
		sheet.Close()
		Edit(e)
	}})
	sheet = e.Kit.Dialog(kit.DialogSpec{
		Aside: kit.Row(0, change),
		Title: "Shortcuts", Size: fyne.NewSize(520, 560), Body: kit.Column(6, search, kit.Grow(list.Object())),
		Answers: []kit.Answer{{Title: "Close"}},
	})
	search.Edit()
}

// ManualPage returns docs/reference/shortcuts.md.
func ManualPage(actions *action.Registry) string {
	page := "# Shortcuts\n\nPress F1 to see this list in the window, or Ctrl+Shift+P to find any command by name. " +
		"These are the default keys. To [change them](../guides/editor.md#change-a-shortcut), choose **Help → Change Shortcuts**.\n\n" +
		"- If two commands share a key, the active layer decides which one runs. " +
		"Tile layers use Tiled's keys, and object layers use TrenchBroom's.\n" +
		"- The status bar shows what the mouse buttons and modifier keys do with the current tool.\n" +
		"- On macOS, use Command for Ctrl and Option for Alt. The system reserves Cmd+H and Cmd+M, " +
		"so use Option+H and Option+M instead.\n" +
		"- Letter shortcuts follow the letters on your keyboard, or the US positions if your layout is not Latin. " +
		"The keys for flying and for playing always go by position.\n\n" +
		"## In a view\n\n| To | Do |\n|---|---|\n"
	for _, row := range mouseHelp {
		page += "| " + row[0] + " | " + row[1] + " |\n"
	}
	return page + actions.Markdown()
}
