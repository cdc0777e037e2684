package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/menus"
	"fio-editor/ui/internal/preferences"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/shortcuts"
	"fio-editor/ui/internal/toolbar"
	"fio-editor/ui/internal/welcome"
	"fio-editor/ui/internal/workspace"
)

// shell is the frame of the window: it puts the bars, the panels and the views together, and runs each frame.
type shell struct {
	*app.Env
	keys   *keyboard
	status *statusBar
	closed bool
	// opening is set while the files that the program was started with are read, in place of the welcome page.
	opening bool
}

// newShell makes the window. Workers hand their results to post, for the main thread.
func newShell(a fyne.App, p *prefs.Prefs, ext extensions, post func(func())) *shell {
	work := workspace.New(ext.tools, post)
	appearance := preferences.NewAppearance(a, p, work)
	window := a.NewWindow("fio-editor")
	window.SetPadded(false)
	window.SetMaster()

	s := &shell{Env: app.New(window, work, p)}
	appearance.Attach(s.Env)
	for _, addFeature := range ext.features {
		addFeature(s.Env)
	}
	appearance.Commands(s.Env)
	shortcuts.Bind(s.Env)
	s.keys = newKeyboard(s.Env)
	s.Views.OnMenu = func(at fyne.Position) { menus.ShowViewMenu(s.Env, at) }

	window.SetContent(s.Kit.Root(s.build(ext.panels), s.keys.shortcut))
	window.Resize(fyne.NewSize(p.Window.Width, p.Window.Height))
	window.SetCloseIntercept(func() { menus.Quit(s.Env) })
	window.SetOnDropped(func(_ fyne.Position, items []fyne.URI) {
		files := make([]string, len(items))
		for i, item := range items {
			files[i] = item.Path()
		}
		menus.OpenDropped(s.Env, files)
	})
	work.Listen(workspace.Tabs|session.Steps, func(session.Aspect) { s.retitle() })
	return s
}

// build lays out the window.
func (s *shell) build(panels []app.Panel) fyne.CanvasObject {
	middle := s.Panels.Build(panels)
	s.status = newStatusBar(s.Env)
	editor := kit.Column(0, toolbar.NewOptions(s.Env), kit.Grow(kit.Row(0, toolbar.NewRail(s.Env), kit.Grow(middle))))
	editor.Hide()
	startPage := container.NewStack()
	s.Work.Listen(workspace.Switched, func(session.Aspect) {
		s.Kit.Tip("", fyne.Position{})
		kit.Show(editor, s.Work.HasDoc())
		welcoming := !s.Work.HasDoc() && !s.opening
		if welcoming && len(startPage.Objects) == 0 {
			startPage.Add(welcome.NewPage(s.Env))
		}
		kit.Show(startPage, welcoming)
	})
	body := kit.Free(func(r kit.Rect) {
		r.Place(editor)
		r.Place(startPage)
	}, s.keys, editor, startPage)
	return kit.Sized(640, 360, kit.Column(0, s.topBar(), kit.Grow(body), s.status.object))
}

// topBar returns the menus and the tabs of the open levels.
func (s *shell) topBar() fyne.CanvasObject {
	tabs := s.Kit.Tabs(func() (tabs []kit.Tab) {
		for _, d := range s.Work.Tabs() {
			tabs = append(tabs, kit.Tab{
				Title: d.TabName(), Tip: d.TabFile(), Active: d == s.Doc(), Modified: s.Work.Modified(d),
				Choose: func() { s.Work.Activate(d) },
				Close:  func() { s.Files.Close(d, nil) },
				Menu:   func() []kit.Item { return menus.TabItems(s.Env, d) },
			})
		}
		return tabs
	})
	bar := kit.Row(4, s.MenuBar, kit.Grow(tabs), s.Kit.Button(s.Actions.Button("file.switch")),
		s.Kit.Button(s.Actions.Button("help.commands")))
	s.Work.Listen(workspace.Tabs|session.Steps|session.Resources, func(session.Aspect) { bar.Refresh() })
	return kit.On(kit.Bar, bar)
}

// frame runs once a frame, after input and before drawing.
func (s *shell) frame(now time.Time) {
	if s.closed { // Fyne runs one more frame after it has destroyed the window
		return
	}
	guard := s.Work.Guard
	guard.Update(s.keys.claim)
	guard.Input(func() { s.Views.Follow(now) })
	guard.Update(func() { s.Player.Follow(now) })
	guard.Update(s.Files.AskAboutConflicts)
	s.RunFrameHooks(now)
	guard.Update(func() { s.Work.Terrain.CheckFaults(now) })
	if s.opening && s.Work.Jobs.Current() == nil {
		s.opening = false
		s.Work.Touch(workspace.Switched)
	}
	s.Work.Flush()
	guard.Update(func() { s.Kit.Tick(now) })
	guard.Update(func() { s.Views.Arrange() })
	guard.Update(s.Views.Present)
	guard.Update(s.Views.ReportMoves)
	guard.Update(func() { s.status.tick(now) })
}

// viewFrame is the part of a frame that the views need, and leaves the panels as they are.
func (s *shell) viewFrame(now time.Time) {
	guard := s.Work.Guard
	guard.Input(func() { s.Views.Follow(now) })
	guard.Update(func() { s.Player.Follow(now) })
	s.Work.FlushPicture()
	guard.Update(s.Views.Present)
	guard.Update(s.keys.claim)
}

// still reports whether nothing in the window moves by itself.
func (s *shell) still() bool {
	d := s.Work.Doc()
	return !s.closed && s.Work.Jobs.Current() == nil && !s.Player.Running() && !s.Views.WorldBusy() && !s.Views.Flicker.Running() &&
		(d == nil || !s.Prefs.Animate || !d.Tables.Animated())
}

func (s *shell) isClosed() bool { return s.closed }

func (s *shell) retitle() {
	title := "fio-editor"
	if d := s.Doc(); d != nil {
		title = d.Title() + " - " + title
		if s.Work.Modified(d) {
			title = "*" + title
		}
	}
	if title != s.Window.Title() {
		s.Window.SetTitle(title)
	}
}
