// Package menus holds the editor's general commands and context menus. A function
// such as [Edit] adds one group of commands, and says which menu they go in.
// A feature with dialogs or panels of its own keeps its commands in its own package.
package menus

import (
	"path/filepath"
	"slices"

	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/preferences"
	"fio-editor/ui/internal/projectedit"
	"fio-editor/ui/internal/welcome"
	"fio-editor/ui/internal/workspace"
)

// fileMenu holds the commands of the File menu.
type fileMenu struct{ *app.Env }

// OpenAndSave adds the commands at the top of the File menu.
func OpenAndSave(e *app.Env) {
	m := fileMenu{e}
	m.Actions.Add("File", nil,
		action.Action{
			ID: "file.new", Title: "New Level…", Icon: themes.IconNew, Keys: action.Keys("Ctrl+N"),
			Run: action.NoError(func() { welcome.AskNewLevel(e) }),
		},
		action.Action{
			ID: "file.open", Title: "Open…", Icon: themes.IconOpen, Keys: action.Keys("Ctrl+O"), Run: action.NoError(m.Files.AskOpen),
		},
		action.Action{
			ID: "file.recent", Title: "Open Recent", Enabled: func() bool { return len(m.Prefs.Recent) > 0 }, Sub: m.recentItems,
			Needs: "No level has been opened or saved yet",
		},
		action.Action{ID: "file.example", Title: "Open Example", Sub: func() []kit.Item { return welcome.ExampleItems(e) }},
		action.Action{ID: "file.backup", Title: "Open Backup", Enabled: m.Work.Recovery.Enabled, Sub: m.Files.BackupItems},
		action.Action{
			ID: "file.recover", Title: "Recover Unsaved Work…", Enabled: m.Work.Recovery.Enabled,
			Run: action.NoError(func() { m.Files.OfferRecovery(true) }),
		},
	).Needs("The editor has no folder for recovery; the console says why")
	m.Actions.Add("File", m.Work.HasDoc,
		action.Action{
			ID: "file.save", Title: "Save", Icon: themes.IconSave, Keys: action.Keys("Ctrl+S"),
			Run: action.NoError(func() { m.Files.Save(m.Work.Doc(), nil) }),
		},
		action.Action{
			ID: "file.save-as", Title: "Save As…", Keys: action.Keys("Ctrl+Shift+S"),
			Run: action.NoError(func() { m.Files.SaveAs(m.Work.Doc(), nil) }),
		},
		action.Action{
			ID: "file.close", Title: "Close", Keys: action.Keys("Ctrl+W"), Run: action.NoError(func() { m.Files.Close(m.Work.Doc(), nil) }),
		},
	)
}

// Tabs adds the commands of the File menu that go from one open level to another.
func Tabs(e *app.Env) {
	m := fileMenu{e}
	several := func() bool { return len(m.Work.Tabs()) > 1 }
	m.Actions.Add("File", several,
		action.Action{ID: "file.switch", Title: "Open Levels", Icon: themes.IconChevronDown, Sub: func() (items []kit.Item) {
			for _, d := range m.Work.Tabs() {
				items = append(items, kit.Item{Title: d.TabName(), Checked: d == m.Work.Doc(), Run: func() { m.Work.Activate(d) }})
			}
			return items
		}},
		action.Action{
			ID: "file.next", Title: "Next Level", Keys: action.Keys("Ctrl+Tab", "Ctrl+PageDown"),
			Run: action.NoError(func() { m.cycle(1) }),
		},
		action.Action{
			ID: "file.previous", Title: "Previous Level", Keys: action.Keys("Ctrl+Shift+Tab", "Ctrl+PageUp"),
			Run: action.NoError(func() { m.cycle(-1) }),
		},
	).Needs("Open a second level")
}

// SettingsAndQuit adds the commands at the end of the File menu.
func SettingsAndQuit(e *app.Env) {
	m := fileMenu{e}
	m.Actions.Add("File", nil,
		action.Action{
			ID: "file.project", Title: "Project Settings…", Enabled: m.HasProject, Needs: needsFile,
			Run: func() error { return projectedit.ShowSettings(e) },
		},
		action.Action{
			ID: "file.preferences", Title: "Preferences…", Icon: themes.IconSettings, Keys: action.Keys("Ctrl+,"),
			Run: action.NoError(func() { preferences.Show(e) }),
		},
	)
	m.Actions.Add("File", nil, action.Action{
		ID: "file.quit", Title: "Quit", Keys: action.Keys("Ctrl+Q"), Run: action.NoError(func() { Quit(e) }),
	})
}

func (m fileMenu) cycle(step int) {
	docs := m.Work.Tabs()
	m.Work.Activate(docs[(slices.Index(docs, m.Work.Doc())+step+len(docs))%len(docs)])
}

func (m fileMenu) recentItems() (items []kit.Item) {
	for _, r := range m.Prefs.Recent {
		items = append(items, kit.Item{
			Title: filepath.Base(r.File), Detail: filepath.Base(filepath.Dir(r.File)),
			Run: func() { m.Files.Open(r.File) },
		})
	}
	return append(items, kit.Item{}, kit.Item{Title: "Clear This List", Run: func() {
		m.Prefs.Recent = nil
		m.Work.Touch(workspace.Tabs)
	}})
}

// Quit ends the program, once each changed level is saved or given up.
func Quit(e *app.Env) {
	if e.Kit.HasPopUp() {
		e.Kit.CloseAll()
	}
	e.Kit.Commit()
	e.Player.Stop()
	if e.Kit.HasPopUp() {
		return // there is a recording to keep or discard first
	}
	if i := slices.IndexFunc(e.Work.Tabs(), e.Work.Modified); i >= 0 {
		e.Files.Close(e.Work.Tabs()[i], func() { Quit(e) })
		return
	}
	for _, d := range e.Work.Tabs() {
		e.Views.Remember(d, false)
	}
	size := e.Window.Canvas().Size()
	e.Prefs.Window.Width, e.Prefs.Window.Height = size.Width, size.Height
	e.Window.Close()
}
