package samples

import (
	"embed"
	"image"
	"image/png"
	"path"
	"strings"
)

// scripts/example-pictures.sh renders these.
//
//go:embed pictures
var pictures embed.FS

// Picture decodes a view of the example, 320×200.
func (s Sample) Picture() (image.Image, error) {
	file, err := pictures.Open("pictures/" + strings.TrimSuffix(path.Base(s.File), ".fio") + ".png")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return png.Decode(file)
}
