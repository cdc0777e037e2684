package format

import (
	"errors"
	"io"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
)

// MaxFileSize is the most bytes that a saved file may have, since no more can be read back.
const MaxFileSize = math.MaxInt32

// Save writes a level in a format that can be opened again. After an error the old file
// is whole. If progress is set, it is told how many bytes are written, and can end the
// save with an error. Each warning starts with the file.
func (r *Registry) Save(level *document.Level, file string, progress func(written int64) error) (warnings []string, err error) {
	f := r.ForSaving(file)
	if f == nil {
		return nil, NotWritable(r.Writable(Level), file, "level")
	}
	err = WriteFile(file, progress, func(w io.Writer) (err error) {
		warnings, err = f.Write(w, Job{Level: level, File: file})
		return err
	})
	return About(file, warnings), err
}

// Numbering is [Format.Numbering] for the format of a file. It is nil if there is nothing to remember.
func (r *Registry) Numbering(level *document.Level, file string) func(document.Object) document.Object {
	if f := r.ForSaving(file); f != nil && f.Numbering != nil {
		return f.Numbering(level)
	}
	return nil
}

// SaveTileset is [Registry.Save] for a tileset.
func (r *Registry) SaveTileset(name string, set *document.Tileset, file string) error {
	f := r.TilesetForWriting(file)
	if f == nil {
		return NotWritable(r.Tilesets(), file, "tileset")
	}
	return WriteFile(file, nil, func(w io.Writer) error { return f.Write(w, name, set, document.PathOf(file)) })
}

// WriteFile replaces a file atomically, and refuses to make one over [MaxFileSize].
// It uses progress as [Registry.Save] does.
func WriteFile(file string, progress func(written int64) error, write func(io.Writer) error) error {
	return atomicfile.Write(file, func(w io.Writer) error { return write(&countingWriter{to: w, progress: progress}) })
}

type countingWriter struct {
	to       io.Writer
	written  int64
	progress func(written int64) error // may be nil
}

func (c *countingWriter) Write(p []byte) (int, error) {
	if c.written+int64(len(p)) > MaxFileSize {
		return 0, errors.New("it would be over 2 GiB, which cannot be opened again")
	}
	n, err := c.to.Write(p)
	c.written += int64(n)
	if err == nil && c.progress != nil {
		err = c.progress(c.written)
	}
	return n, err
}
