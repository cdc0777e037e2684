package obj

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"fio-editor/internal/export/engines/scene"
)

// swatchSide is the texels across a swatch: a block of the usual texture compressions.
const swatchSide = 4

// exactSwatches is how many colours a part has before the rest are rounded to four bits a channel.
const exactSwatches = 1 << 14

// withColorTexture returns a part whose colours are in a texture and not on its vertices,
// where readers of OBJ do not show them. A triangle gets the mean of its corners.
func withColorTexture(p *scene.Part) *scene.Part {
	type corner struct{ vertex, swatch uint32 }
	var colors []color.NRGBA
	var corners []corner
	swatches, indices := map[color.NRGBA]uint32{}, map[corner]uint32{}
	material := *p.Material
	out := &scene.Part{Material: &material}
	for triangle := range slices.Chunk(p.Indices, 3) {
		a := p.Colors[triangle[0]]
		b := p.Colors[triangle[1]]
		c := p.Colors[triangle[2]]
		mean := func(a, b, c uint8) uint8 {
			v := (int(a) + int(b) + int(c)) / 3
			if len(colors) >= exactSwatches {
				v = (v + 8) / 17 * 17
			}
			return uint8(v)
		}
		shade := color.NRGBA{R: mean(a.R, b.R, c.R), G: mean(a.G, b.G, c.G), B: mean(a.B, b.B, c.B), A: mean(a.A, b.A, c.A)}
		if _, ok := swatches[shade]; !ok {
			swatches[shade], colors = uint32(len(colors)), append(colors, shade)
		}
		for _, vertex := range triangle {
			at := corner{vertex, swatches[shade]}
			if _, ok := indices[at]; !ok {
				indices[at], corners = uint32(len(corners)), append(corners, at)
			}
			out.Indices = append(out.Indices, indices[at])
		}
	}

	across := 1 << int(math.Ceil(math.Log2(float64(len(colors)))/2))
	picture := image.NewNRGBA(image.Rect(0, 0, across*swatchSide, across*swatchSide))
	for i := range across * across {
		square := image.Rect(0, 0, swatchSide, swatchSide).Add(image.Pt(i%across, i/across).Mul(swatchSide))
		draw.Draw(picture, square, image.NewUniform(colors[min(i, len(colors)-1)]), image.Point{}, draw.Src)
	}
	material.Picture = &scene.Picture{Name: material.Name, Image: picture}
	for _, c := range corners {
		v, i := p.Vertices[c.vertex], int(c.swatch)
		v.UV = [2]float32{(float32(i%across) + 0.5) / float32(across), (float32(i/across) + 0.5) / float32(across)}
		out.Vertices = append(out.Vertices, v)
	}
	return out
}
