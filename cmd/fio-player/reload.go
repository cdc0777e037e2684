package main

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/unpack"
	"fio-editor/undo"
)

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
	if !bundled.Has(s.File) || s.ended || (bundled.World == nil) != (s.Game().World == nil) {
		return s.newGame(bundled)
	}
	now, err := bundled.Load(s.File)
	if err != nil {
		return err
	}
	rooms, levels := s.run.Game.Rooms(), []*document.Level{}
	for _, room := range rooms {
		if !bundled.Has(room.Place().File) {
			return s.enter(bundled, s.File, s.entered, nil)
		}
		read, err := bundled.Load(room.Place().File)
		if err != nil {
			return err
		}
		if read.Level.Settings().ID != room.Level().Settings().ID {
			return s.enter(bundled, s.File, s.entered, nil)
		}
		levels = append(levels, read.Level)
	}
	before := s.Level
	s.Level = now
	if s.art.follow(now) {
		s.run.Game.ReloadTerrain()
	}
	for i, room := range rooms {
		if err := s.replaceLevel(room, levels[i]); err != nil {
			s.Level = before
			return s.enter(bundled, s.File, s.entered, nil)
		}
	}
	s.run.SetSource(bundled.Source(s.File))
	s.run.ReloadScripts()
	s.run.Reload(func(file document.Path) *audio.Clip {
		data, _ := s.sound(file)
		clip, _ := audio.Decode(data) // one that is broken keeps its last good version
		return clip
	})
	for _, warning := range s.Warnings {
		s.warn(warning)
	}
	s.inspectRoom()
	return nil
}

// replaceLevel gives a running room the differences to another version of its level.
func (s *session) replaceLevel(room *play.Room, with *document.Level) error {
	level := room.Level().Snapshot()
	history := undo.New(level)
	history.Observe(undo.Observer{
		Changed:   func(c document.ChangeSet) { s.run.Preview(room.Place(), c, level) },
		Committed: func(c document.ChangeSet) { s.run.Commit(room.Place(), c, level) },
	})
	return history.Replace("Reload", with)
}
