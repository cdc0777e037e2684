package obj

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/export/engines/output"
	"fio-editor/internal/export/engines/scene"
)

var white = document.Color{R: 255, G: 255, B: 255, A: 255}

// texture is a picture with its material's colour painted in: some readers
// multiply a map by the colour, and others put it in the colour's place.
type texture struct {
	*scene.Picture
	tint document.Color
}

func (t texture) write(w io.Writer) error {
	if t.tint == white {
		return png.Encode(w, t.Image)
	}
	tinted, by := image.NewNRGBA(t.Image.Rect), [4]uint8{t.tint.R, t.tint.G, t.tint.B, t.tint.A}
	for y := range tinted.Rect.Dy() {
		for i, v := range t.Image.Pix[y*t.Image.Stride:][:tinted.Stride] {
			tinted.Pix[y*tinted.Stride+i] = uint8((int(v)*int(by[i%4]) + 127) / 255)
		}
	}
	return png.Encode(w, tinted)
}

// writeMaterials writes the textures, and then the material file that names them.
func (f *file) writeMaterials(to output.Files, stem string) error {
	var text strings.Builder
	var labels output.Labels
	files := map[texture]string{}
	text.WriteString("# Written by fio-editor.\n")
	for _, m := range f.materials {
		c, illumination := m.Color, 1
		if m.Unlit {
			illumination = 0
		}
		if m.Alpha != asset.Blended {
			c.A = 255
		}
		t := texture{m.Picture, document.Color{R: c.R, G: c.G, B: c.B, A: 255}}
		if m.Picture != nil {
			c.R, c.G, c.B = 255, 255, 255
		}
		fmt.Fprintf(&text, "\nnewmtl %s\nKd %.4g %.4g %.4g\nKs 0 0 0\nd %.4g\nillum %d\n", f.labels[m],
			fraction(c.R), fraction(c.G), fraction(c.B),
			fraction(c.A), illumination)
		if m.Picture == nil {
			continue
		}
		if files[t] == "" {
			files[t] = stem + "_textures/" + labels.For(t.Name) + ".png"
			if err := to.Beside(files[t], t.write); err != nil {
				return err
			}
		}
		fmt.Fprintf(&text, "map_Kd %s\n", files[t])
		if m.Alpha != asset.Opaque && !t.Image.Opaque() {
			fmt.Fprintf(&text, "map_d %s\n", files[t])
		}
	}
	return to.Beside(stem+".mtl", func(w io.Writer) error {
		_, err := io.WriteString(w, text.String())
		return err
	})
}
