package ldtk

import (
	"regexp"

	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/io/internal/input"
)

var signature = regexp.MustCompile(`"jsonVersion"\s*:`)

// Register adds LDtk's projects to the editor's own list of formats. Other programs reach them through io/levelfile.
func Register(r *format.Registry) {
	r.MustRegister(format.Format{
		FileType: format.FileType{Name: "ldtk", Title: "LDtk project", Extensions: []string{".ldtk"}, Signature: signature},
		Kind:     format.Level,
		For:      format.TileLevels,
		Read:     input.Reader(ReadWith),
		OpenWorld: func(file string, _ *format.Registry) (*world.World, world.Store, []string, error) {
			return openWorld(file)
		},
		Decode:      decodeBackup,
		ExportWorld: export,
	})
}
