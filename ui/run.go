// Package ui is the editor's window. It exports only [Run]; the panels, dialogs
// and widgets are in its internal packages.
package ui

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/project/picturecache"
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
	fontsLoaded := loadFonts()
	err := probeGL()
	<-fontsLoaded
	if err != nil {
		return err
	}
	a.SetIcon(themes.AppIcon())
	var loop mainLoop
	s := newShell(a, settings, builtinExtensions(), loop.post)
	s.Work.Listen(^session.Aspect(0), func(session.Aspect) { loop.noteActivity() })
	s.OnViewMoved(loop.noteActivity)
	defer s.Work.Reloader.Start(s.Player.Reload)()
	s.Work.Reloader.WatchShaders(os.Getenv("FIO_SHADERS"))
	defer s.Files.StartRecovery()()
	if folder, err := os.UserCacheDir(); err == nil { // without one, rooms are drawn anew in each run
		s.Work.Pictures = picturecache.New(filepath.Join(folder, "fio-editor", "rooms"))
	}
	if settingsErr != nil {
		s.Work.Log.Warnf("%v", settingsErr)
	}
	memory := newReclaimer(s.status.text.Refresh)
	loop.onTick = func(now time.Time) { memory.tick(now, len(s.Work.Docs())) }
	s.Window.SetOnClosed(func() {
		s.closed = true
		s.Views.Detach()
	})
	a.Lifecycle().SetOnStarted(func() {
		defer s.Work.Guard.RecoverPanic()
		loop.start(s, s.Views, s.Window.Canvas())
		if native := hardkeys.Attach(s.Window); native != nil {
			loop.reportMove = interceptInput(native, s.Kit, func() bool { return s.closed })
			s.Views.Attach(native)
			followResizing(native, s)
		}
		s.opening = len(files) > 0
		s.Files.Open(files...)
		s.Files.OfferRecovery(false)
	})
	s.Window.ShowAndRun()
	s.RunExitHooks()
	s.Work.Jobs.Writes.Wait()
	return settings.Save()
}

// loadFonts has Fyne parse its fonts, which takes about as long as loading the graphics
// driver does. No text may be measured until the channel is closed.
func loadFonts() <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		for _, style := range []fyne.TextStyle{{}, {Bold: true}} {
			fyne.MeasureText("x", 12, style)
		}
	}()
	return done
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
	return nil
}
