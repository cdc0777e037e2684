package ui

import (
	"image"
	"path/filepath"

	"fio-editor/document"
	"fio-editor/io/assets"
)

// readPicture decodes an image on a worker. It has a library of its own, so that
// what is only looked at is neither kept nor watched.
func (s *shell) readPicture(file string, done func(image.Image)) {
	s.work.Jobs.Run("Reading "+filepath.Base(file), func() func() {
		var picture image.Image
		if decoded, err := assets.New().Image(document.PathOf(file)); err == nil {
			picture = decoded.RGBA
		}
		return func() { done(picture) }
	})
}
