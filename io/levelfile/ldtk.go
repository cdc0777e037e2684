package levelfile

import (
	"regexp"

	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/io/ldtk"
)

var ldtkSignature = regexp.MustCompile(`"jsonVersion"\s*:`)

func ldtkFormat() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "ldtk", Title: "LDtk project", Extensions: []string{".ldtk"}, Signature: ldtkSignature},
		Kind:     format.Level,
		For:      format.TileLevels,
		Read:     reader(ldtk.ReadWith),
		OpenWorld: func(file string, _ *format.Registry) (*world.World, world.Store, []string, error) {
			return ldtk.OpenWorld(file)
		},
		Decode:      ldtk.Decode,
		ExportWorld: ldtk.Export,
	}
}
