// Package ui is the editor's window. It exports only [Run]; the panels, dialogs
// and widgets are in its internal packages.
package ui

import (
	"errors"
	"os"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/hardkeys"
	"fio-editor/ui/internal/prefs"
)

// Run opens the window with a tab for each file, and returns when it is closed.
// It must be called on the main goroutine.
func Run(files []string) error {
	if err := checkDisplay(); err != nil {
		return err
	}
	settings, settingsErr := loadPrefs()
	app.SetMetadata(fyne.AppMetadata{Name: "fio-editor", Migrations: map[string]bool{"fyneDo": true}})
	a := app.New()
	a.SetIcon(themes.AppIcon())
	var pause rest
	s := newShell(a, settings, builtinExtensions(), pause.post)
	s.Work.Listen(^session.Aspect(0), func(session.Aspect) { pause.noteActivity() })
	s.OnViewMoved(pause.noteActivity)
	defer s.Work.Reloader.Start(s.Player.Reload)()
	s.Work.Reloader.WatchShaders(os.Getenv("FIO_SHADERS"))
	defer s.Files.StartRecovery()()
	if settingsErr != nil {
		s.Work.Log.Warnf("%v", settingsErr)
	}
	memory := newReclaimer(s.status.text.Refresh)
	// An endless animation is Fyne's one call between a frame's input and its
	// drawing. By itself it draws nothing.
	frames := &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		s.frame(time.Now())
		memory.tick(time.Now(), len(s.Work.Docs()))
		pause.soon(s.still)
	}}
	s.Window.SetOnClosed(func() { s.closed = true })
	a.Lifecycle().SetOnStarted(func() {
		defer s.Work.Guard.RecoverPanic()
		frames.Start()
		if native := hardkeys.Attach(s.Window); native != nil {
			interceptInput(native, s.Kit, func() bool { return s.closed })
		}
		s.Files.Open(files...)
		s.Files.OfferRecovery(false)
	})
	s.Window.ShowAndRun()
	s.RunExitHooks()
	s.Work.Jobs.Writes.Wait()
	return settings.Save()
}

func loadPrefs() (*prefs.Prefs, error) {
	file, err := prefs.File()
	if err != nil {
		return prefs.Default(), err
	}
	return prefs.Load(file)
}

// checkDisplay turns what would be a panic deep in the toolkit into a message.
func checkDisplay() error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display to open a window on (DISPLAY is not set); the subcommands in --help need none")
	}
	return probeGL()
}
