// Package fio reads and writes the editor's own files: levels (.fio), tilesets
// (.fiotiles), prefabs (.fioprefab), catalogs (.fiocat) and projects
// (project.fioproj). All are versioned JSON text made for git: the same content
// gives the same bytes, and a small edit changes few lines. docs/reference/formats.md
// specifies them.
//
// The package touches no disk. Errors and warnings from decoding start with the
// file and a line.
package fio

import (
	"io"
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/io/internal/codec"
	"fio-editor/io/internal/input"
)

// The words that tell the kinds of file apart.
const (
	formatPrefix  = "fio-"
	levelFormat   = formatPrefix + "level"
	tilesetFormat = formatPrefix + "tileset"
	catalogFormat = formatPrefix + "catalog"
	projectFormat = formatPrefix + "project"
)

// schema is the state of one file being read or written. Its methods that take
// a [codec.Coder] map one type in both directions.
type schema struct {
	dir     document.Path // what asset paths are relative to
	level   *document.Level
	builder *document.Builder // nil unless a level is being read

	// needsVersion2 is set for a file to be written that holds something which version 1 lacks.
	needsVersion2 bool

	meter   input.Meter
	unnamed int // objects read so far that had no usable ID
	chunks  int // read or written so far
	// met marks the sheet keys that cells have been seen to name.
	met [document.MaxSheetKey + 1]bool
}

func (s *schema) encode(w io.Writer, format string, keys func(*codec.Coder)) error {
	return codec.Write(w, func(c *codec.Coder) { container(c, format, s.version(), keys) })
}

func (s *schema) decode(data []byte, file document.Path, format string, keys func(*codec.Coder)) ([]string, error) {
	s.dir = file.Dir()
	return codec.ReadMetered(textfile.Text(data), file.File(), s.meter, func(c *codec.Coder) { container(c, format, 0, keys) })
}

// container maps what all the files share, around the keys of one kind.
func container(c *codec.Coder, format string, version int, keys func(*codec.Coder)) {
	noun := strings.TrimPrefix(format, formatPrefix)
	if c.Reading() && c.Kind() != codec.ObjectKind {
		c.Failf("this is not a fio-editor %s: it holds %s, not an object", noun, c.Kind())
	}
	c.Block(func() {
		word, number := format, version
		if c.Reading() {
			word = ""
		}
		codec.Always(c, "format", &word, codec.Text)
		if other, ours := strings.CutPrefix(word, formatPrefix); !ours {
			c.Failf(`this is not a fio-editor %s: it lacks "format": %q`, noun, format)
		} else if word != format {
			c.Failf("this is a fio-editor %.40s, not a %s", other, noun)
		}
		codec.Required(c, "version", &number, codec.Between[int](1, math.MaxInt32))
		if number > newestVersion {
			c.Failf("this %s is in version %d of the format, and this program reads up to version %d; use a newer fio-editor",
				noun, number, newestVersion)
		}
		keys(c)
	})
}
