package samples

import (
	"bytes"
	"embed"
	"image"
	"image/png"
)

// scripts/example-pictures.sh renders these.
//
//go:embed pictures
var pictures embed.FS

// Picture decodes a view of the example, 320×200.
func (s Sample) Picture() (image.Image, error) {
	data, err := pictures.ReadFile("pictures/" + stem(s.File) + ".png")
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}
