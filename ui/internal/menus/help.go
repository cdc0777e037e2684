package menus

import (
	"runtime"

	"fyne.io/fyne/v2"

	"fio-editor/internal/base/release"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/shortcuts"
)

// Help adds the commands of the Help menu.
func Help(e *app.Env) {
	e.Actions.Add("Help", nil,
		action.Action{
			ID: "help.commands", Title: "Find a Command…", Icon: themes.IconSearch, Keys: action.Keys("Ctrl+Shift+P"),
			Run: action.NoError(func() {
				e.Kit.Pick("Type a command", e.Actions.Palette())
			}),
		},
		action.Action{ID: "help.shortcuts", Title: "Shortcuts", Keys: action.Keys("F1"), Run: action.NoError(func() { shortcuts.Show(e) })},
		action.Action{ID: "help.rebind", Title: "Change Shortcuts…", Run: action.NoError(func() { shortcuts.Edit(e) })},
		action.Action{
			ID: "help.menus", Title: "Open the Menus", Keys: action.Keys("F10"), Run: action.NoError(func() { e.MenuBar.Open(0) }),
		},
	)
	e.Actions.Add("Help", nil, action.Action{
		ID: "help.about", Title: "About fio-editor", Icon: themes.IconInfo, Run: action.NoError(func() { showAbout(e) }),
	})
}

// showAbout tells what a report of a fault needs, and where the manual is.
func showAbout(e *app.Env) {
	form, system := e.Kit.Form(), runtime.GOOS+"/"+runtime.GOARCH+", "+runtime.Version()
	form.LabelWidth = 64
	form.Note("A level editor for 2D and 3D games. Its manual is README.md and the folder docs, which come with it.")
	form.Value("Version", release.Version)
	form.Value("System", func() string { return system })
	e.Kit.Dialog(kit.DialogSpec{
		Title: "About fio-editor", Body: form.Object, Size: fyne.NewSize(420, 0),
		Answers: []kit.Answer{
			{Title: "Copy", Run: action.NoError(kit.CopyItem("", "fio-editor "+release.Version()+", "+system).Run)}, {Title: "Close"},
		},
	})
}
