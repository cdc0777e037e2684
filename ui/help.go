package ui

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/base/release"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
)

// mouseHelp lists what the mouse does in the views, whatever the tool.
var mouseHelp = [][2]string{
	{"Pan", "Middle-drag, or Space and drag"},
	{"Zoom at the pointer", "Wheel"},
	{"Look around in a 3D view", "Right-drag"},
	{"Fly in a 3D view", "W, A, S, D; Q up, X down; Shift faster"},
	{"Fly while a tile tool is in hand", "The same, with the right button held"},
	{"Orbit a 3D or Isometric view", "Alt and right-drag"},
	{"Cancel a drag", "Esc, or the other button"},
}

func (s *shell) addHelpActions() {
	s.actions.Add("Help", nil,
		action.Action{
			ID: "help.commands", Title: "Find a Command…", Icon: themes.IconSearch, Keys: keys("Ctrl+Shift+P"), Run: always(func() {
				s.kit.Pick("Type a command", s.actions.Palette())
			}),
		},
		action.Action{ID: "help.shortcuts", Title: "Shortcuts", Keys: keys("F1"), Run: always(s.showShortcuts)},
		action.Action{ID: "help.rebind", Title: "Change Shortcuts…", Run: always(s.askShortcuts)},
		action.Action{ID: "help.menus", Title: "Open the Menus", Keys: keys("F10"), Run: always(func() { s.menuBar.Open(0) })},
	)
	s.actions.Add("Help", nil, action.Action{ID: "help.about", Title: "About fio-editor", Icon: themes.IconInfo, Run: always(s.showAbout)})
}

// showAbout tells what a report of a fault needs, and where the manual is.
func (s *shell) showAbout() {
	form, system := s.kit.Form(), runtime.GOOS+"/"+runtime.GOARCH+", "+runtime.Version()
	form.LabelWidth = 64
	form.Note("A level editor for 2D and 3D games. Its manual is README.md and the folder docs, which come with it.")
	form.Value("Version", release.Version)
	form.Value("System", func() string { return system })
	s.kit.Dialog(kit.DialogSpec{
		Title: "About fio-editor", Body: form.Object, Size: fyne.NewSize(420, 0),
		Answers: []kit.Answer{
			{Title: "Copy", Run: always(kit.CopyItem("", "fio-editor "+release.Version()+", "+system).Run)}, {Title: "Close"},
		},
	})
}

// shortcutLines returns the shortcuts that match a query, under the names of their menus.
func (s *shell) shortcutLines(query string) (lines []kit.Line) {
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
	for _, menu := range menus {
		for _, a := range s.actions.All() {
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

func (s *shell) showShortcuts() {
	var query string
	found := s.shortcutLines(query)
	list := s.kit.List(func() int { return len(found) }, func(i int) kit.Line { return found[i] })
	search := s.kit.Search("Search", kit.Bind(&query, func() {
		found = s.shortcutLines(query)
		list.Reveal(0)
	}))
	list.Empty = func() string { return "No shortcut matches. Commands without one are under Change Shortcuts." }
	var sheet *kit.Dialog
	change := s.kit.Button(kit.ButtonSpec{Text: "Change Shortcuts…", Look: kit.Raised, Side: 24, Run: func() {
		sheet.Close()
		s.askShortcuts()
	}})
	sheet = s.kit.Dialog(kit.DialogSpec{
		Aside: kit.Row(0, change),
		Title: "Shortcuts", Size: fyne.NewSize(520, 560), Body: kit.Column(6, search, kit.Grow(list.Object())),
		Answers: []kit.Answer{{Title: "Close"}},
	})
	search.Edit()
}

// shortcutsPage returns docs/reference/shortcuts.md.
func (s *shell) shortcutsPage() string {
	page := "# Shortcuts\n\nF1 shows this list in the window, and Ctrl+Shift+P finds any command by name. On macOS, " +
		"Ctrl is Command and Alt is Option; the system keeps Cmd+H and Cmd+M, so Option+H and Option+M stand in for them.\n" +
		"Letter shortcuts follow the letters on your keys, or the US positions if your layout is not Latin. " +
		"Flying and game keys always go by position.\n" +
		"Where two commands share a key, the kind of the active layer decides: tile layers have Tiled's keys, " +
		"and object layers TrenchBroom's.\n" +
		"The status bar says what the buttons and modifiers do with the tool in hand.\n\n" +
		"These are the keys that the editor comes with. **Help → Change Shortcuts** [changes them](../guides/editor.md#shortcuts).\n\n" +
		"## In a view\n\n| To | Do |\n|---|---|\n"
	for _, row := range mouseHelp {
		page += "| " + row[0] + " | " + row[1] + " |\n"
	}
	return page + s.actions.Markdown(menus)
}
