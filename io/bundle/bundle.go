// Package bundle loads the .fiogame files that fio-editor exports. It uses
// nothing but the standard library, and no cgo.
//
// A [Bundle] lists its levels and is an [fs.FS] of their pictures, models and
// sounds. A [Level] is plain data that is ready to draw and to collide with. The
// types are the JSON of docs/reference/bundle.md, member for member.
//
// The world is right-handed, with X east, Y north and Z up. A layer's picture has
// X to the right and Y down. One unit is one texel unless a level says otherwise.
package bundle

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// Extension is that of a bundle's file.
const Extension = ".fiogame"

// Version is the newest version of the format that this package reads. Each JSON
// file has the lowest version that can hold it.
const Version = 2

const (
	manifestFile   = "game.json"
	manifestFormat = "fio-game"
	levelFormat    = "fio-game-level"
	maxFiles       = 1 << 20
)

// Options limits what a bundle may inflate to. The zero Options has the defaults.
type Options struct {
	// MaxFileSize is the most bytes of one file: by default 1 GiB.
	MaxFileSize int64
	// MaxTotalSize is the most bytes of all files together: by default 16 GiB.
	MaxTotalSize int64
}

// Header starts each JSON file of a bundle.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Manifest says what a bundle holds.
type Manifest struct {
	Header
	Name string `json:"name"`
	// Levels has at least one, and the game starts in the first.
	Levels []LevelInfo `json:"levels"`
	// World places some of the levels side by side. It is nil for a game of separate levels.
	World *World `json:"world,omitempty"`
	// Links gives the file of the bundle for each absolute path by which a model
	// names a material file, a buffer or a texture.
	Links map[string]string `json:"links,omitempty"`
}

// LevelInfo names the files of one level.
type LevelInfo struct {
	Name string `json:"name"`
	// File is for [Bundle.Level]. A field that leads to this level holds it too.
	File string `json:"file"`
	// Native is the same level in the editor's format, which fio-player runs.
	Native string `json:"native"`
	// Materials gives the image of each material that Native knows only by name.
	Materials map[string]string `json:"materials,omitempty"`
}

// Bundle is an open .fiogame file. It is safe for concurrent use.
type Bundle struct {
	Manifest

	name    string // for errors
	archive *zip.Reader
	closer  io.Closer
}

// Open opens the bundle in a file. Close it once its files have been read.
func Open(file string, o Options) (*Bundle, error) {
	info, err := os.Stat(file)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file")
	}
	var f *os.File
	if err == nil {
		f, err = os.Open(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, bare(err))
	}
	var b *Bundle
	info, err = f.Stat()
	if err == nil { // again, since an export may have replaced it meanwhile
		b, err = Read(f, info.Size(), file, o)
	}
	if err != nil {
		_ = f.Close() // nothing was written
		return nil, err
	}
	b.closer = f
	return b, nil
}

// Read opens a bundle of so many bytes, such as an embedded one. Its errors start
// with name. It refuses the whole bundle if the path of any entry leaves the
// archive, or any would inflate past the limits.
func Read(r io.ReaderAt, size int64, name string, o Options) (*Bundle, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // checkSizes names the entry
		return nil, fmt.Errorf("%s: it is not a bundle, or it is cut short: %w", name, err)
	}
	if err := checkSizes(archive.File, o); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	b := &Bundle{name: name, archive: archive}
	if err := b.decode(manifestFile, manifestFormat, &b.Manifest); err != nil {
		return nil, err
	}
	if err := b.checkManifest(); err != nil {
		return nil, fmt.Errorf("%s: %s: %w", name, manifestFile, err)
	}
	return b, nil
}

// checkSizes goes by the sizes that entries declare. Reading one fails as soon as it gives more.
func checkSizes(entries []*zip.File, o Options) error {
	each, room := uint64(max(cmp.Or(o.MaxFileSize, 1<<30), 0)), uint64(max(cmp.Or(o.MaxTotalSize, 16<<30), 0))
	if len(entries) > maxFiles {
		return fmt.Errorf("it has %d entries, and the limit is %d", len(entries), maxFiles)
	}
	seen, total := make(map[string]bool, len(entries)), room
	for _, e := range entries {
		name := strings.TrimSuffix(e.Name, "/")
		switch {
		case !fs.ValidPath(name) || name == "." || strings.ContainsAny(name, "\\:\x00"):
			return fmt.Errorf("the path of the entry %.200q leaves the archive, or is not a plain relative path", e.Name)
		case !e.Mode().IsRegular() && !e.Mode().IsDir():
			return fmt.Errorf("the entry %.200q is a link or a device, which could lead out of the archive", e.Name)
		case seen[name]:
			return fmt.Errorf("the entry %.200q is there twice", e.Name)
		case e.UncompressedSize64 > each:
			return fmt.Errorf("the entry %.200q inflates to %d bytes, past the limit of %d", e.Name, e.UncompressedSize64, each)
		case e.UncompressedSize64 > room:
			return fmt.Errorf("with the entry %.200q it inflates past the limit of %d bytes in all", e.Name, total)
		}
		seen[name], room = true, room-e.UncompressedSize64
	}
	return nil
}

func (b *Bundle) checkManifest() error {
	if len(b.Levels) == 0 {
		return errors.New("it lists no level")
	}
	if err := b.World.check(b.Levels); err != nil {
		return err
	}
	var named []string
	for _, l := range b.Levels {
		named = append(named, l.File, l.Native)
		for _, file := range l.Materials {
			named = append(named, file)
		}
	}
	for _, file := range b.Links {
		named = append(named, file)
	}
	slices.Sort(named)
	for _, file := range slices.Compact(named) {
		if err := b.has(file); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bundle) has(file string) error {
	if _, err := fs.Stat(b.archive, file); err != nil {
		return fmt.Errorf("it names %.200q, which is not in the bundle", file)
	}
	return nil
}

// Open opens a file of the bundle, by the path that a level gives. It implements [fs.FS].
func (b *Bundle) Open(name string) (fs.File, error) { return b.archive.Open(name) }

// ReadFile returns a file of the bundle. It implements [fs.ReadFileFS], and takes
// memory only as content arrives, whatever size the entry declares.
func (b *Bundle) ReadFile(name string) ([]byte, error) {
	f, err := b.archive.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // nothing was written
	data, err := io.ReadAll(f)
	if errors.Is(err, zip.ErrFormat) {
		err = errors.New("it inflates past the size that it declares, or is damaged")
	}
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: bare(err)}
	}
	return data, nil
}

// Close closes the file that [Open] opened.
func (b *Bundle) Close() error {
	if b.closer == nil {
		return nil
	}
	return b.closer.Close()
}

// Level reads the level in a file: [LevelInfo.File], or the value of a field that
// leads to a level. Each call gives a copy of its own. All its indices are in
// range, and all its pictures, materials and models are in the bundle.
func (b *Bundle) Level(file string) (*Level, error) {
	level := &Level{}
	if err := b.decode(file, levelFormat, level); err != nil {
		return nil, err
	}
	if err := (&checker{bundle: b, level: level, found: map[string]bool{"": true}}).check(); err != nil {
		return nil, fmt.Errorf("%s: %s: %w", b.name, file, err)
	}
	level.fillTargets()
	return level, nil
}

func bare(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
