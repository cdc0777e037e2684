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
	return page + s.actions.Markdown(menus)
}
