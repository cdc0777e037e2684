package levelfile

import (
	"regexp"

	"fio-editor/internal/base/format"
	"fio-editor/io/fiomap"
	"fio-editor/io/internal/input"
)

var fioMapSignature = regexp.MustCompile(`(?s)^\s*\{.*?"(brushes|things)"\s*:\s*(\[|null)`)

// fioMapFormat has no extension of its own: its files end in .json.
func fioMapFormat() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "fiomap", Title: "Fio map", Signature: fioMapSignature},
		Kind:     format.Level,
		Read:     input.Reader(fiomap.ReadWith),
	}
}
