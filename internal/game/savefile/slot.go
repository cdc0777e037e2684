package savefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/textfile"
)

// Slot is the file of one game's save. It belongs to one goroutine at a time.
type Slot struct {
	File string
	// unusable is set while the file holds a save that must be moved aside before the next is written.
	unusable bool
}

// Folder returns the folder of the user's saved games.
func Folder() (string, error) {
	data := os.Getenv("XDG_DATA_HOME")
	var err error
	switch {
	case filepath.IsAbs(data):
	case runtime.GOOS == "windows", runtime.GOOS == "darwin": // these keep data and settings in one folder
		data, err = os.UserConfigDir()
	default:
		data, err = os.UserHomeDir()
		data = filepath.Join(data, ".local", "share")
	}
	if err != nil {
		return "", fmt.Errorf("there is no folder for saved games: %w", err)
	}
	return filepath.Join(data, "fio-player", "saves"), nil
}

// SlotIn returns the slot in a folder of a game with a name and an ID, for so many players.
func SlotIn(folder, name, id string, players int) *Slot {
	const longest = 40
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	stem := fmt.Sprintf("%.*s-%.8s", longest, strings.Join(words, "-"), id)
	if players > 1 {
		stem += fmt.Sprintf("-%d-players", players)
	}
	return &Slot{File: filepath.Join(folder, strings.TrimPrefix(stem, "-")+Extension)}
}

// Read returns the save of the game with a digest, or nil if the file is not there.
func (s *Slot) Read(game string) (*Save, error) {
	data, err := textfile.Read(s.File, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		s.unusable = true
		return nil, err
	}
	save, err := Decode(data)
	switch {
	case err != nil:
		return nil, s.Reject(err)
	case save.Game != game:
		return nil, s.Reject(errors.New("it was saved in another version of this game, whose levels differ"))
	}
	return save, nil
}

// Reject notes that the save cannot be used, and returns the cause with the file's name.
func (s *Slot) Reject(cause error) error {
	s.unusable = true
	return fmt.Errorf("%s: %w", s.File, cause)
}

// Write replaces the save atomically. One that could not be used is first given another name, which is returned.
func (s *Slot) Write(save *Save) (keptAs string, err error) {
	if err := os.MkdirAll(filepath.Dir(s.File), 0o700); err != nil {
		return "", textfile.Named(filepath.Dir(s.File), err)
	}
	if s.unusable {
		keptAs = s.freeName()
		if err := os.Rename(s.File, keptAs); errors.Is(err, fs.ErrNotExist) {
			keptAs = ""
		} else if err != nil {
			return "", textfile.Named(s.File, err)
		}
		s.unusable = false
	}
	return keptAs, atomicfile.Write(s.File, save.Encode)
}

func (s *Slot) freeName() string {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.old-%d%s", strings.TrimSuffix(s.File, Extension), n, Extension)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
