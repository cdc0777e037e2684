package levelfile

import (
	"regexp"

	"fio-editor/internal/base/format"
	"fio-editor/io/ldtk"
)

var ldtkSignature = regexp.MustCompile(`"jsonVersion"\s*:`)

func ldtkFormat() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "ldtk", Title: "LDtk project", Extensions: []string{".ldtk"}, Signature: ldtkSignature},
		Kind:     format.Level,
		Read:     reader(ldtk.ReadWith),
	}
}
