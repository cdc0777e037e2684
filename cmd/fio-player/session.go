package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"fio-editor/document"
	"fio-editor/internal/game"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/unpack"
	"fio-editor/projection"
	"fio-editor/undo"
)

// noticeTime is how long a passing notice shows.
const noticeTime = 4 * time.Second

// session is a game from its first level to its end. It knows no window.
type session struct {
	options
	log io.Writer
	// release, if set, is given tables that are not drawn any more.
	release func(*projection.Tables)
	mixer   audio.Mixer
	terrain bundleTerrain

	// Level is the one being played, and the source of the run's art.
	*unpack.Level
	run *game.Run
	// entered is how the players came into it, and lit whether its lights count.
	entered play.Options
	lit     bool
	ended   bool

	notice     string
	noticeLeft time.Duration
}

func (s *session) begin() error {
	bundled, err := unpack.Open(s.file)
	if err != nil {
		return err
	}
	return s.enter(bundled, bundled.First(), play.Options{Players: s.players})
}

// enter starts a level. After an error the one before goes on.
func (s *session) enter(bundled *unpack.Game, file document.Path, o play.Options) error {
	level, err := bundled.Load(file)
	if err != nil {
		return err
	}
	before := s.Level
	s.Level = level
	s.terrain.follow(level)
	run, err := game.Start(level.Level, game.Options{Play: o, Assets: s, Mixer: &s.mixer, ReadSound: s.sound, OnEvent: s.onEvent})
	if err != nil {
		s.Level = before
		if before != nil {
			s.terrain.follow(before)
		}
		return err
	}
	if s.run != nil {
		run.Inputs = s.run.Inputs // keys that are down stay down
		s.run.Stop()
		if s.release != nil {
			s.release(s.run.Tables)
		}
	}
	s.run = run
	s.entered = o
	s.ended = false
	s.inspectLevel()
	return nil
}

func (s *session) inspectLevel() {
	s.terrain.keep(s.Level.Level)
	s.lit = s.run.FirstPerson() && game.LooksLit(s.Level.Level)
	for _, warning := range s.Warnings {
		s.warn(warning)
	}
	for _, missing := range s.run.Tables.Missing() {
		s.warn(missing.Err.Error())
	}
}

func (s *session) warn(text string) { _, _ = fmt.Fprintln(s.log, "warning:", text) } // there is nowhere else to say it

func (s *session) showNotice(text string) { s.notice, s.noticeLeft = text, noticeTime }

// fail reports an error in the window too, since the game may have no terminal.
func (s *session) fail(err error) {
	if err != nil {
		s.warn(err.Error())
		s.notice, s.noticeLeft = err.Error(), 3*noticeTime
	}
}

func (s *session) onEvent(e play.Event) {
	if e.Kind == play.Warning {
		s.warn(fmt.Sprintf("tick %d: %s", e.Tick, e.Text))
	}
}

func (s *session) sound(file document.Path) ([]byte, error) {
	s.mixer.Connect(func(error) { s.warn("there is no sound device, so the game is silent") })
	return s.Game().Read(s.File.Dir().Resolve(string(file)))
}

// advance lets time pass, and goes on to the next level once one is finished.
func (s *session) advance(elapsed time.Duration) {
	s.run.Advance(elapsed)
	// A long frame, such as the first, must not use up a notice unseen.
	s.noticeLeft -= min(elapsed, noticeTime/16)
	if s.noticeLeft <= 0 {
		s.notice = ""
	}
	if next, finished := s.run.Game.Finished(); finished && !s.ended {
		s.ended = true
		if next != "" {
			s.fail(s.enter(s.Game(), s.File.Dir().Resolve(string(next)), s.run.NextLevelOptions()))
		}
	}
}

// restart plays the level again as it was entered, or after its end the whole game.
func (s *session) restart() {
	if s.ended {
		s.fail(s.enter(s.Game(), s.Game().First(), play.Options{Players: s.players}))
	} else {
		s.fail(s.enter(s.Game(), s.File, s.entered))
	}
}

// reload takes up the bundle as it is now. The level goes on with the changes, as
// it does in the editor, unless it is no longer there. A broken file changes nothing.
func (s *session) reload() {
	old := s.Game()
	bundled, err := unpack.Open(s.file)
	if err == nil {
		err = s.applyBundle(bundled)
	}
	if err != nil {
		s.fail(fmt.Errorf("%w; the game goes on as it was", err))
		old = bundled
	} else {
		s.showNotice("Reloaded")
		_, _ = fmt.Fprintln(s.log, "reloaded", s.file)
	}
	if old != nil {
		_ = old.Close() // nothing was written
	}
}

func (s *session) applyBundle(bundled *unpack.Game) error {
	if !bundled.Has(s.File) || s.ended {
		return s.enter(bundled, bundled.First(), play.Options{Players: s.players})
	}
	now, err := bundled.Load(s.File)
	if err != nil {
		return err
	}
	before, level := s.Level, s.Level.Level
	if now.Level.Settings().ID != level.Settings().ID {
		return s.enter(bundled, s.File, s.entered)
	}
	history := undo.New(level)
	history.Observe(undo.Observer{
		Changed:   func(c document.ChangeSet) { s.run.Preview(c, level) },
		Committed: func(c document.ChangeSet) { s.run.Commit(c, level) },
	})
	s.Level = now
	if s.terrain.follow(now) {
		s.run.Game.ReloadTerrain()
	}
	if err := history.Replace("Reload", now.Level); err != nil {
		s.Level = before
		return s.enter(bundled, s.File, s.entered)
	}
	s.run.Reload(func(file document.Path) *audio.Clip {
		data, _ := s.sound(file)
		clip, _ := audio.DecodeWAV(data) // one that is broken keeps its last good version
		return clip
	})
	s.inspectLevel()
	return nil
}

// inMenu reports whether the game waits for a choice.
func (s *session) inMenu() bool { return s.ended || s.run.Paused() }

// overlayText returns what is written under the picture.
func (s *session) overlayText() string {
	var menu string
	switch {
	case s.ended:
		menu = "R: play again   Q: quit"
	case s.run.Paused():
		menu = s.controls() + "\n" + pauseMenu
	}
	if menu != "" && s.notice != "" {
		return s.notice + "\n" + menu
	}
	return cmp.Or(s.notice, menu)
}

func (s *session) controls() string { return strings.Join(s.run.Controls(), "\n") }

const pauseMenu = "Esc: go on   R: restart the level   F11: full screen   Q: quit"
