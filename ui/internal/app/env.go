// Package app is what the parts of the window are built on. A feature is a function
// that is given the [Env] and adds commands to it, and a panel is described by a [Panel].
// Package ui lists both; this package knows none of them.
package app

import (
	"sync"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/player"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/views"
	"fio-editor/ui/internal/workspace"
)

// Env is what all commands and panels share. It belongs to the main thread.
type Env struct {
	Window fyne.Window
	// Kit makes widgets, and opens menus and dialogs.
	Kit     *kit.Kit
	Work    *workspace.Workspace
	Actions *action.Registry
	Prefs   *prefs.Prefs
	Views   *views.Area
	Files   *files.Dialogs
	Player  *player.Player
	Panels  *Panels
	MenuBar *kit.MenuBar

	frameHooks  []func(time.Time)
	exitHooks   []func()
	exited      chan struct{}
	preferences []func(*kit.Form)
}

// New returns the environment of a window, as yet without commands or panels.
func New(window fyne.Window, w *workspace.Workspace, p *prefs.Prefs) *Env {
	k := kit.New(window.Canvas())
	e := &Env{Window: window, Kit: k, Work: w, Prefs: p}
	e.Actions = &action.Registry{Perform: e.perform, Lacks: e.lacksLevel}
	e.Views = views.New(k, w, p)
	e.Files = files.New(k, w, p, e.Views)
	e.Player = player.New(k, w, e.Views)
	e.Panels = &Panels{env: e}
	var titles []kit.Item
	for _, name := range action.Menus {
		titles = append(titles, kit.Item{Title: name, Sub: func() []kit.Item { return e.Actions.Menu(name) }})
	}
	e.MenuBar = k.MenuBar(titles)
	e.MenuBar.Shows = e.Actions.ShowsMenu

	k.Flush = w.Flush
	k.OnPanic = w.Guard.Report
	k.OnDrawPanic = w.Guard.ReportOnce
	k.Expand = e.Actions.Expand
	k.ReadPicture = e.Files.ReadPicture
	return e
}

func (e *Env) perform(a *action.Action) {
	defer e.Work.Guard.RecoverPanic()
	e.Kit.Commit()
	if d := e.Work.Doc(); d != nil && d.Background.Busy() {
		e.Work.InTurn(func() { e.Actions.Run(a.ID) })
		return
	}
	e.Work.Flush()
	if a.Sub != nil {
		e.Kit.Pick(a.Title, a.Sub())
	} else {
		e.Work.Log.Report(a.Run())
	}
}

// OnFrame has hook called once a frame, after input and before the panels are updated.
func (e *Env) OnFrame(hook func(now time.Time)) { e.frameHooks = append(e.frameHooks, hook) }

// RunFrameHooks calls the hooks of [Env.OnFrame]. A panic in one does not stop the others.
func (e *Env) RunFrameHooks(now time.Time) {
	for _, hook := range e.frameHooks {
		e.Work.Guard.Update(func() { hook(now) })
	}
}

// OnViewMoved has hook called in each frame in which the pointer or a camera has moved.
func (e *Env) OnViewMoved(hook func()) {
	earlier := e.Views.OnMoved
	e.Views.OnMoved = func() {
		if earlier != nil {
			earlier()
		}
		hook()
	}
}

// OnExit has hook called after the window has closed, before the program ends.
func (e *Env) OnExit(hook func()) { e.exitHooks = append(e.exitHooks, hook) }

// Exited returns a channel that is closed once the window is, for workers that wait for the main thread.
func (e *Env) Exited() <-chan struct{} {
	if e.exited == nil {
		e.exited = make(chan struct{})
		e.OnExit(sync.OnceFunc(func() { close(e.exited) }))
	}
	return e.exited
}

// RunExitHooks calls the hooks of [Env.OnExit].
func (e *Env) RunExitHooks() {
	for _, hook := range e.exitHooks {
		hook()
	}
}

// AddPreferences adds a section to the Preferences dialog. Each time that the dialog
// opens, section appends its heading and its rows. [Env.Prefs] is saved when it closes.
func (e *Env) AddPreferences(section func(*kit.Form)) { e.preferences = append(e.preferences, section) }

// Preferences lists the sections of the Preferences dialog, in the order in which they were added.
func (e *Env) Preferences() []func(*kit.Form) { return e.preferences }
