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
	"fio-editor/internal/game/keymap"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/terrain/config"
	"fio-editor/projection"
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
	art     bundleArt
	saves   saves
	keys    *keymap.Map
	// keyMenu is set while the pause menu shows the keys.
	keyMenu *keyMenu

	// Level is the one in which the run began.
	*unpack.Level
	run *game.Run
	// entered is how the players came into it.
	entered play.Options
	// room is the last that the players were seen in, and lit whether its lights count.
	room  *play.Room
	lit   bool
	ended bool

	notice     string
	noticeLeft time.Duration
}

// loadKeys reads the user's keys. Without them the game has the defaults.
func (s *session) loadKeys() {
	s.keys = &keymap.Map{}
	file, err := keymap.UserFile()
	if err == nil {
		s.keys, err = keymap.Load(file)
	}
	s.fail(err)
}

func (s *session) begin() error {
	if err := config.ApplySaved(s.art.Terrain()); err != nil {
		s.warn(err.Error())
	}
	bundled, err := unpack.Open(s.file)
	if err != nil {
		return err
	}
	if err := s.newGame(bundled); err != nil {
		return err
	}
	s.continueSaved()
	return nil
}

func (s *session) newGame(bundled *unpack.Game) error {
	return s.enter(bundled, bundled.First(), play.Options{Players: s.players}, nil)
}

// enter starts a run in a level, or goes on from a state of one that began there. After an error the run before goes on.
func (s *session) enter(bundled *unpack.Game, file document.Path, o play.Options, saved *play.State) error {
	level, err := bundled.Load(file)
	if err != nil {
		return err
	}
	before := s.Level
	s.Level = level
	s.art.follow(level)
	o.Source = bundled.Source(file)
	run, err := game.Start(level.Level, game.Options{
		Play: o, Keys: s.keys, Saved: saved, Assets: &s.art, Mixer: &s.mixer, ReadSound: s.sound, OnEvent: s.onEvent,
	})
	if err != nil {
		s.Level = before
		if before != nil {
			s.art.follow(before)
		}
		return err
	}
	if s.run != nil {
		run.Inputs = s.run.Inputs // keys that are down stay down
		s.run.Stop()
	}
	run.OnRetire = func(t *projection.Tables) {
		if s.release != nil {
			s.release(t)
		}
	}
	s.run = run
	s.entered = o
	s.ended = false
	s.keyMenu = nil
	s.saves.last = saved
	for _, warning := range s.Warnings {
		s.warn(warning)
	}
	s.inspectRoom()
	return nil
}

func (s *session) inspectRoom() {
	s.room = s.run.Game.Here()
	s.art.keep(s.run.Game.Rooms())
	s.lit = s.run.FirstPerson() && game.PlaysLit(s.room.Level())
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
	if e.Kind == play.Printed {
		_, _ = fmt.Fprintln(s.log, e.Text) // there is nowhere else to say it
	}
	s.saves.due = s.saves.due || e.Kind == play.CheckpointReached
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
	if s.room != s.run.Game.Here() {
		s.inspectRoom()
	}
	s.followSaves()
	if next, finished := s.run.Game.Finished(); finished && !s.ended {
		s.ended = true
		if next != "" {
			s.fail(s.enter(s.Game(), s.File.Dir().Resolve(string(next)), s.run.NextLevelOptions(), nil))
		}
	}
}

// restart goes back to the last checkpoint, or else plays the level again as it was entered. After the end it starts a new game.
func (s *session) restart() {
	if s.ended {
		s.fail(s.newGame(s.Game()))
	} else {
		s.fail(s.enter(s.Game(), s.File, s.entered, s.saves.last))
	}
}

// inMenu reports whether the game waits for a choice.
func (s *session) inMenu() bool { return s.ended || s.run.Paused() }

// overlayText returns what is written under the picture.
func (s *session) overlayText() string {
	var menu string
	switch {
	case s.keyMenu != nil:
		menu = s.keyMenu.text()
	case s.ended:
		menu = "R: play again   Q: quit"
	case s.run.Paused():
		menu = s.controls() + "\n" + s.pauseMenu()
	}
	if menu != "" && s.notice != "" {
		return s.notice + "\n" + menu
	}
	return cmp.Or(s.notice, menu)
}

func (s *session) controls() string { return strings.Join(s.run.Controls(), "\n") }

func (s *session) pauseMenu() string {
	restart := "R: restart the level"
	switch {
	case s.saves.last != nil:
		restart = "R: back to the checkpoint   N: new game"
	case s.run.Game.World() != nil:
		restart = "R: start again"
	}
	return "Esc: go on   " + restart + "   K: keys   F11: full screen   Q: quit"
}
