package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"fio-editor/internal/base/panics"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/savefile"
)

// saves is what a session knows of its saved game.
type saves struct {
	// slot is nil until it is needed. While writing is set, it belongs to the goroutine that will answer there.
	slot    *savefile.Slot
	writing chan saveResult
	// last is the state at the last checkpoint of this run, or nil.
	last *play.State
	// due is set from reaching a checkpoint until that has been saved.
	due bool
}

type saveResult struct {
	keptAs string
	err    error
}

// findSlot names the save after the game as it begins, so that it is found again when the bundle is moved.
func (s *session) findSlot() (err error) {
	folder := s.saveFolder
	if folder == "" {
		folder, err = savefile.Folder()
		if err != nil {
			return err
		}
	}
	id := s.Level.Level.Settings().ID.String()
	if w := s.Game().World; w != nil {
		id = s.Level.Level.Settings().ID.Derive(w.ID).String()
	}
	s.saves.slot = savefile.SlotIn(folder, s.Game().Name, id, s.players)
	return nil
}

// continueSaved puts the saved game, if there is one, in the place of the new game that has just begun.
func (s *session) continueSaved() {
	if s.findSlot() != nil {
		return // the first checkpoint says so, if the game has any
	}
	save, err := s.saves.slot.Read(s.Game().Digest())
	if save != nil {
		err = s.restore(save)
	}
	switch {
	case err != nil:
		s.fail(err)
		s.notice = "The saved game cannot be continued, so this is a new one. Its file is kept.\n" + s.notice
	case save != nil:
		s.showNotice("Continued from the last checkpoint. For a new game, press Esc and then N.")
	}
}

func (s *session) restore(save *savefile.Save) error {
	err := errors.New("it is for another number of players")
	if len(save.State.Players) == s.players {
		file := s.Game().First()
		if save.Level != "" {
			file = file.Dir().Resolve(save.Level)
		}
		err = s.enter(s.Game(), file, play.Options{Players: s.players}, save.State)
	}
	if err != nil {
		return s.saves.slot.Reject(err)
	}
	return nil
}

// followSaves saves the game after a checkpoint, on another goroutine, and reports on the last write.
func (s *session) followSaves() {
	select {
	case result := <-s.saves.writing:
		s.reportSave(result)
	default:
	}
	if !s.saves.due || s.saves.writing != nil {
		return
	}
	s.saves.due = false
	s.saves.last = s.run.Game.State()
	if s.saves.slot == nil {
		if err := s.findSlot(); err != nil {
			s.reportSave(saveResult{err: err})
			return
		}
	}
	save := &savefile.Save{Game: s.Game().Digest(), State: s.saves.last}
	if s.Game().World == nil {
		save.Level = s.File.Base()
	}
	slot, done := s.saves.slot, make(chan saveResult, 1)
	s.saves.writing = done
	go func() {
		var result saveResult
		result.err = panics.Catch(func() (err error) {
			result.keptAs, err = slot.Write(save)
			return err
		})
		done <- result
	}()
}

func (s *session) reportSave(result saveResult) {
	s.saves.writing = nil
	switch {
	case result.err != nil:
		s.fail(fmt.Errorf("the game cannot be saved: %w", result.err))
	case result.keptAs != "":
		s.showNotice("Saved. The earlier save is kept as " + filepath.Base(result.keptAs))
	default:
		s.showNotice("Saved")
	}
}

// finishSaving waits until the last checkpoint is on the disk.
func (s *session) finishSaving() {
	for s.saves.writing != nil {
		s.reportSave(<-s.saves.writing)
		s.followSaves()
	}
}
