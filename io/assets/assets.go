// Package assets reads and decodes the files that a level refers to, from disk
// or from the art embedded in the program.
package assets

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/builtin"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/terrain"
	"fio-editor/io/internal/input"
	"fio-editor/io/model"
)

// maxFileBytes is checked before a file is read.
const maxFileBytes = 512 << 20

// Library reads each asset once and remembers the result, failures included.
// It is safe for concurrent use.
type Library struct {
	// OnRead, if set before the first use, is told of each file and folder before
	// it is read, on any goroutine.
	OnRead func(document.Path)
	// Read, if set before the first use, gives the files of images, models and
	// terrain in place of the disk. Its errors start with the file.
	Read func(document.Path) ([]byte, error)

	images   cache[*asset.Image]
	models   cache[*asset.Model]
	archives cache[*archive]
	packages cache[*gamefs.Archive]
	indexes  cache[*index]
	palettes cache[color.Palette] // for WAL images, by their file
	terrain  *terrain.Pool
}

// New returns an empty library.
func New() *Library {
	l := &Library{terrain: newTerrainPool()}
	l.images.init(l, l.readImage)
	l.terrain.Sources.Read = l.readFile
	l.models.init(l, l.readModel)
	l.models.lack = func(m *asset.Model) error { return m.Incomplete }
	l.archives.init(l, l.openArchive)
	l.packages.init(l, openPackage)
	l.indexes.init(l, l.readIndex)
	l.palettes.init(l, walPalette)
	return l
}

// Image returns an image file, or a texture of a WAD file by the path that
// [Library.Material] gave. The caller must not write to it.
func (l *Library) Image(p document.Path) (*asset.Image, error) { return l.images.get(p) }

// Model returns an OBJ, glTF or GLB model, or the model of a game by the path that
// an entity has for it. The caller must not write to it.
func (l *Library) Model(p document.Path) (*asset.Model, error) { return l.models.get(p) }

func (l *Library) readFile(p document.Path) ([]byte, error) {
	if l.Read != nil {
		return l.Read(p)
	}
	if file, name, ok := gamefs.Cut(p); ok {
		a, err := l.packages.get(file)
		if err != nil {
			return nil, err
		}
		return a.Read(name)
	}
	return ReadFile(p)
}

func (l *Library) readModel(p document.Path, need need) (*asset.Model, error) {
	if m, ok := gamefs.ModelOf(p); ok {
		return l.readGameModel(m, need)
	}
	return model.Read(p, model.Files{Decode: decode, Read: func(file document.Path) ([]byte, error) {
		need(file)
		return l.readFile(file)
	}, Exists: func(file document.Path) bool {
		need(file)
		if l.Read != nil {
			_, err := l.Read(file)
			return err == nil
		}
		_, found := new(input.Finder).Find(file)
		return found
	}})
}

// Refresh reads again all that came from some files and folders, and returns the
// images, models and libraries that are now different. Until then others are
// given the old ones, without waiting. What can no longer be read keeps its last
// good version: see [Library.Stale]. Calls must not overlap.
func (l *Library) Refresh(files []document.Path) (renewed []document.Path) {
	changed := map[string]bool{}
	for _, file := range files {
		changed[textfile.Fold(string(file))] = true
	}
	l.packages.refresh(changed)
	l.palettes.refresh(changed)
	for _, file := range l.archives.refresh(changed) { // its palette may be all that has changed
		changed[textfile.Fold(string(file))] = true
	}
	return slices.Concat(l.indexes.refresh(changed), l.images.refresh(changed), l.models.refresh(changed))
}

// Stale says why an image or a model is an earlier version than its file, or returns nil.
func (l *Library) Stale(p document.Path) error {
	file, _, _ := cutLump(p)
	return cmp.Or(l.archives.stale(file), l.images.stale(p), l.models.stale(p))
}

// Forget makes the next request for p, or for anything in the WAD file or folder
// p, read the disk again. The libraries that p is in are listed again too.
func (l *Library) Forget(p document.Path) {
	inside := func(q document.Path) bool { return within(q, p) || gamefs.OnDisk(q) == p }
	l.images.drop(inside)
	l.models.drop(inside)
	l.archives.drop(inside)
	l.packages.drop(inside)
	l.palettes.drop(func(document.Path) bool { return true })
	l.indexes.drop(func(library document.Path) bool { return within(library, p) || within(p, library) })
}

// within reports whether p is outer, a file below it or a texture in it.
func within(p, outer document.Path) bool {
	rest, ok := strings.CutPrefix(string(p), string(outer))
	return ok && (rest == "" || rest[0] == '/' || strings.HasPrefix(rest, lumpMark))
}

// ReadFile returns the content of an asset, embedded, on disk or in a PAK or PK3 file. A
// file whose name differs only in letter case will do, since levels move between systems.
func ReadFile(p document.Path) ([]byte, error) {
	if file, name, ok := gamefs.Cut(p); ok {
		a, err := gamefs.OpenArchive(file)
		if err != nil {
			return nil, err
		}
		return a.Read(name)
	}
	data, err := read(p)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.File(), err)
	}
	return data, nil
}

func read(p document.Path) ([]byte, error) {
	if name, ok := strings.CutPrefix(string(p), document.BuiltinPrefix); ok {
		return builtin.FS.ReadFile(name)
	}
	file := anyCase(p.File())
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("the file is larger than %d MiB", maxFileBytes>>20)
	}
	return os.ReadFile(file)
}

// Spelled returns a file as the disk spells it, and p itself when there is none.
func Spelled(p document.Path) document.Path {
	found, _ := new(input.Finder).Find(p)
	return found
}

// anyCase is [Spelled] for a name as the system has it.
func anyCase(file string) string { return Spelled(document.Path(filepath.ToSlash(file))).File() }
