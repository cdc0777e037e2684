package mappicture

import (
	"image"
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
		Write: func(w io.Writer, job format.Job) (warnings []string, err error) {
			if job.Picture == nil {
				job.Picture, warnings, err = job.Draw(job.Level, image.Rectangle{})
			}
			if err != nil {
				return nil, err
			}
			return warnings, Encode(w, job.Picture)
		},
	}
}
