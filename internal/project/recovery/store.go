// Package recovery keeps unsaved work where it outlives the editor, and backups
// of the files that saves replace. docs/internals/recovery.md specifies the store.
//
// Each modified level has a [Journal]. One whose editor has died is an [Entry]
// for the next to find.
package recovery

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"fio-editor/undo"
)

const (
	journalName = "journal"
	lockName    = "lock"
)

// errHeld says that a running editor has an entry.
var errHeld = errors.New("another editor is using it")

// Options sets up a [Store]. Its functions may be nil, and run on any goroutine.
type Options struct {
	// Delay is how long an edit waits for others to be written with; half a second if zero.
	Delay time.Duration
	// Failed is told of the first journal that cannot be written. Each later edit tries again.
	Failed func(error)
	// Stored is told each unsaved state of a history that has reached the disk.
	Stored func(undo.State)
}

// Store is a folder of journals and backups, which any number of editors share.
type Store struct {
	folder  string
	options Options
	failure sync.Once
	closing chan struct{}
	writers sync.WaitGroup
}

// DefaultFolder returns the user's own store.
func DefaultFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "fio-editor"), err
}

// New returns the store in a folder, which is made when there is something to keep.
func New(folder string, o Options) *Store {
	o.Delay = cmp.Or(o.Delay, 500*time.Millisecond)
	return &Store{folder: folder, options: o, closing: make(chan struct{})}
}

// Close writes what is waiting, and ends. Journals of unsaved work stay, for
// the next editor to find.
func (s *Store) Close() {
	close(s.closing)
	s.writers.Wait()
}

func (s *Store) journals() string { return filepath.Join(s.folder, "recovery") }

func (s *Store) fail(err error) {
	if err != nil && s.options.Failed != nil {
		s.failure.Do(func() { s.options.Failed(err) })
	}
}

// slot is the folder of one journal, with the lock that makes it this editor's.
type slot struct {
	folder string
	lock   *os.File
}

func claim(folder string) (*slot, error) {
	file, err := lock(filepath.Join(folder, lockName))
	if err != nil {
		return nil, err
	}
	return &slot{folder, file}, nil
}

func (s *Store) newSlot() (*slot, error) {
	if err := os.MkdirAll(s.journals(), 0o700); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(s.journals(), "")
	if err != nil {
		return nil, err
	}
	made, err := claim(folder)
	if err != nil {
		_ = os.RemoveAll(folder) // the first error is the one to tell
	}
	return made, err
}

func (s *slot) journal() string { return filepath.Join(s.folder, journalName) }

func (s *slot) release() { _ = s.lock.Close() } // nothing was written to it

// remove takes the journal away before the lock, so that no other editor can find it.
func (s *slot) remove() error {
	err := os.Remove(s.journal())
	s.release()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	_ = os.RemoveAll(s.folder) // a folder without a journal is swept up later
	return nil
}

// Entry is the unsaved work of an editor that is no longer running. No other
// editor finds it until it is resumed, discarded or released.
type Entry struct {
	Content
	slot *slot
}

// Crashed reads the entries that no running editor holds, the newest first.
// Those that cannot be read are left alone, and named in faults.
func (s *Store) Crashed() (entries []*Entry, faults []error) {
	folders, _ := os.ReadDir(s.journals()) // a store that is out of reach is reported when it is written
	for _, f := range folders {
		if !f.IsDir() {
			continue
		}
		if e, err := find(filepath.Join(s.journals(), f.Name())); err != nil {
			faults = append(faults, err)
		} else if e != nil {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b *Entry) int { return b.When.Compare(a.When) })
	return entries, faults
}

func find(folder string) (*Entry, error) {
	file := filepath.Join(folder, journalName)
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		sweep(folder)
		return nil, nil
	}
	held, err := claim(folder)
	if errors.Is(err, errHeld) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(file)
	if err == nil {
		var content Content
		content, err = decode(data)
		if err == nil && content.saved {
			_ = held.remove() // the next start tries again
			return nil, nil
		} else if err == nil {
			return &Entry{content, held}, nil
		}
		err = fmt.Errorf("%s: %w", file, err)
	}
	held.release()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return nil, err
}

// sweep removes a folder whose editor died before it had a journal. A new one
// may be about to be locked.
func sweep(folder string) {
	if info, err := os.Stat(folder); err != nil || time.Since(info.ModTime()) < time.Hour {
		return
	}
	if held, err := claim(folder); err == nil {
		_ = held.remove() // the next start tries again
	}
}

// Discard deletes the entry.
func (e *Entry) Discard() error { return e.slot.remove() }

// Release leaves the entry to be found again.
func (e *Entry) Release() { e.slot.release() }
