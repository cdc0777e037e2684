// Package prefab makes prefabs from parts of a level, and places and updates
// their instances. A prefab is a small level; an instance is a
// [document.Group] whose members are copies of its objects.
package prefab

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/undo"
)

// Extension is that of prefab files.
const Extension = ".fioprefab"

// The limits of a prefab, with all that is nested in it.
const (
	maxDepth   = 32
	maxObjects = 200_000
)

// IsFile reports whether a file is named as a prefab.
func IsFile(file string) bool { return strings.EqualFold(path.Ext(file), Extension) }

// Title returns what the prefab in a file is called.
func Title(file document.Path) string { return strings.TrimSuffix(file.Base(), path.Ext(file.Base())) }

// Prefab is the content of a file, with the prefabs nested in it up to date.
// Nobody changes it.
type Prefab struct {
	File  document.Path
	Level *document.Level
	// Revision changes when the content does.
	Revision string
	// Bounds holds its tiles, its brushes and the positions of its entities.
	Bounds document.Box

	size int // in objects
}

// CycleError tells of a prefab that contains itself.
type CycleError struct{ Chain []document.Path }

func (e CycleError) Error() string {
	names := make([]string, len(e.Chain))
	for i, file := range e.Chain {
		names[i] = file.Base()
	}
	return fmt.Sprintf("%s: a prefab cannot contain itself: %s", e.Chain[0].File(), strings.Join(names, " contains "))
}

var errTooMuch = errors.New("too much")

// Library reads each prefab once and remembers the result, failures included.
// It belongs to one goroutine.
type Library struct {
	read   func(document.Path) (*document.Level, error)
	encode Encoder
	loaded map[document.Path]result
	good   map[document.Path]*Prefab
}

type result struct {
	prefab *Prefab
	err    error
}

// Encoder writes a prefab as its file in the folder dir holds it.
type Encoder func(w io.Writer, level *document.Level, dir document.Path) error

// NewLibrary returns a library that gets the content of files from read. A revision is
// a hash of what encode writes, and levels store it, so that must be fio.EncodePrefab.
func NewLibrary(read func(document.Path) (*document.Level, error), encode Encoder) *Library {
	return &Library{read: read, encode: encode, loaded: map[document.Path]result{}, good: map[document.Path]*Prefab{}}
}

// Forget makes the library read every file again.
func (l *Library) Forget() { clear(l.loaded) }

// Get returns the prefab in a file.
func (l *Library) Get(file document.Path) (*Prefab, error) { return l.get(file, nil) }

// LastGood is [Library.Get], but for a file that can no longer be read it gives
// what that last held.
func (l *Library) LastGood(file document.Path) (*Prefab, error) {
	p, err := l.Get(file)
	if good := l.good[file]; err != nil && good != nil {
		return good, nil
	}
	return p, err
}

// CanContain says why the prefab in the file outer may not hold an instance of inner.
func (l *Library) CanContain(outer, inner document.Path) error {
	_, err := NewLibrary(l.read, l.encode).get(inner, []document.Path{outer})
	if cycle, ok := errors.AsType[CycleError](err); ok && cycle.Chain[0] == outer {
		return err
	}
	return nil
}

// CanSave says why a level may not be saved as the prefab in a file.
func (l *Library) CanSave(level *document.Level, file document.Path) error {
	tried := map[document.Path]bool{}
	for _, g := range level.Instances() {
		if inner := g.Instance.Prefab; !tried[inner] {
			tried[inner] = true
			if err := l.CanContain(file, inner); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *Library) get(file document.Path, chain []document.Path) (*Prefab, error) {
	if i := slices.IndexFunc(chain, func(outer document.Path) bool { return sameFile(outer, file) }); i >= 0 {
		return nil, CycleError{append(slices.Clone(chain[i:]), file)}
	}
	if len(chain) >= maxDepth {
		return nil, fmt.Errorf("%s: %w nesting: prefabs go at most %d deep", chain[0].File(), errTooMuch, maxDepth)
	}
	r, known := l.loaded[file]
	if !known {
		r.prefab, r.err = l.load(file, append(slices.Clip(chain), file))
		l.loaded[file] = r
		if r.err == nil {
			l.good[file] = r.prefab
		}
	}
	return r.prefab, r.err
}

// sameFile sees through letter case, where that makes no other file.
func sameFile(a, b document.Path) bool {
	if a == b || textfile.Fold(string(a)) != textfile.Fold(string(b)) {
		return a == b
	}
	first, errA := os.Stat(a.File())
	second, errB := os.Stat(b.File())
	return errA != nil || errB != nil || os.SameFile(first, second)
}

func (l *Library) load(file document.Path, chain []document.Path) (*Prefab, error) {
	level, err := l.read(file)
	if err != nil {
		return nil, err
	}
	size := countObjects(level, document.ID{})
	for _, g := range level.Instances() {
		inner, err := l.get(g.Instance.Prefab, chain)
		if _, cycle := errors.AsType[CycleError](err); cycle || errors.Is(err, errTooMuch) {
			return nil, err
		}
		if err == nil { // one that cannot be read keeps the members that it has
			size += inner.size - countObjects(level, g.ID)
		}
	}
	if size > maxObjects {
		return nil, fmt.Errorf("%s: %w content: a prefab holds at most %d objects", file.File(), errTooMuch, maxObjects)
	}
	if err := l.Refresh(undo.New(level)); err != nil {
		return nil, err
	}
	sum := sha256.New()
	if err := l.encode(sum, level, file.Dir()); err != nil {
		return nil, fmt.Errorf("%s: %w", file.File(), err)
	}
	p := &Prefab{File: file, Level: level, Revision: hex.EncodeToString(sum.Sum(nil)[:8]), size: size}
	p.Bounds = p.bounds()
	return p, nil
}

func countObjects(level *document.Level, under document.ID) (n int) {
	for range level.Walk(under) {
		n++
	}
	return n
}

// Refresh brings a level's instances up to date without an undo step. Those
// whose prefab cannot be read, or cannot be put there, stay as they are; the
// error tells of the latter.
func (l *Library) Refresh(h *undo.History) error {
	var errs []error
	for _, g := range h.Level().Instances() {
		p, err := l.Get(g.Instance.Prefab)
		if err != nil || p.Revision == g.Instance.Revision {
			continue
		}
		if err := h.Absorb(func(tx *undo.Tx) { Update(tx, g.ID, p) }); err != nil {
			errs = append(errs, fmt.Errorf("%s: %s is not updated: %w", p.File.File(), document.Describe(g), err))
		}
	}
	return errors.Join(errs...)
}
