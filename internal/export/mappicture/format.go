package mappicture

import (
	"io"

	"fio-editor/internal/base/format"
)

// PNG returns the format of a picture of the whole map.
func PNG() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "png", Title: "PNG of the whole map", Extensions: []string{".png"}},
		Kind:     format.Picture,
		For:      format.TileLevels,
		Summary:  "the whole 2D map",
		Write:    func(w io.Writer, job format.Job) ([]string, error) { return nil, Encode(w, job.Picture) },
	}
}
