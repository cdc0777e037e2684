// Package formats registers every format that is built in, and exports a level in any
// registered one.
package formats

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"fio-editor/internal/base/format"
	"fio-editor/internal/export/engines"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/map2d"
	"fio-editor/internal/export/mappicture"
	"fio-editor/internal/export/pack"
	"fio-editor/io/levelfile"
)

// Builtin returns a new registry of the formats that are opened and saved, and of those
// that are only exported.
func Builtin() *format.Registry {
	r := levelfile.Formats()
	map2d.AddOptions(r.ByName("tmx"))
	map2d.AddOptions(r.ByName("tmj"))
	r.MustRegister(
		pack.Format(),
		engines.GLB(),
		engines.OBJ(),
		map2d.Lua(r.ByName("tmj")),
		map2d.Godot(),
		map2d.Layers(),
		engines.CSV(),
		mappicture.PNG(),
	)
	return r
}

// Export writes the content of job.File to w, without the layers that are omitted from
// export, and replaces the format's companion files. An error from w ends the work.
func Export(w io.Writer, f *format.Format, job format.Job) (warnings []string, err error) {
	var omitted []string
	job.Options = job.Options.Only(f.Options)
	switch f.Kind {
	case format.Level:
		job.Level, omitted = exported.WithoutOmitted(job.Level)
	case format.Export:
		job.Level, omitted = exported.Level(job.Level)
		omitted = format.About(job.File, omitted)
	case format.Picture:
		job.Level, _ = exported.Level(job.Level) // the warnings are of wires, which a picture lacks
	case format.Bundle:
		return f.Write(w, job) // which omits from each of its levels, and names them in its warnings
	}
	warnings, err = f.Write(w, job)
	return slices.Concat(omitted, format.About(job.File, warnings)), err
}

// Replaced lists those of a format's companions that exist, and so would be written over or into.
func Replaced(f *format.Format, job format.Job) (names []string) {
	if f.Companions == nil {
		return nil
	}
	if f.Kind == format.Export {
		job.Level, _ = exported.Level(job.Level) // Export gives the warnings
	}
	for _, name := range f.Companions(job) {
		if _, err := os.Lstat(filepath.Join(filepath.Dir(job.File), filepath.FromSlash(name))); err == nil {
			names = append(names, name)
		}
	}
	return names
}
