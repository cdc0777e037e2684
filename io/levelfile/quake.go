package levelfile

import (
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/internal/input"
	"fio-editor/io/quake"
)

func quakeFormat() format.Format {
	return format.Format{
		FileType:        format.FileType{Name: "map", Title: "Quake map", Extensions: []string{".map"}},
		Kind:            format.Level,
		For:             format.Levels3D,
		MaterialsByName: true,
		Read:            input.Reader(quake.ReadWith),
		Decode:          quake.Decode,
		Write:           func(w io.Writer, job format.Job) ([]string, error) { return nil, quake.Encode(w, job.Level, job.Dir()) },
		Losses:          func(level *document.Level, _ string) []string { return quake.Losses(level) },
		Relocate:        withWADsFrom,
	}
}

// withWADsFrom returns a level whose map names its WAD files from the folder dir.
func withWADsFrom(level *document.Level, dir document.Path) *document.Level {
	level = level.Snapshot()
	settings := document.Copy(level.Settings())
	others := settings.Fields.Without(quakemap.WADKey).Without(quakemap.PreferredWADKey)
	settings.Fields = quakemap.NameWADs(others, settings.Libraries, dir)
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: settings.ID, New: settings}}})
	return level
}
