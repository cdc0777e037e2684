package obj

import (
	"math/rand/v2"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/export/engines/scene"
)

func TestEachTriangleFindsItsColourAmongTheSwatches(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, triangles := range []int{1, 5, 2 * exactSwatches} {
		p := &scene.Part{Material: &scene.Material{Name: "leaves"}}
		for i := range 3 * triangles {
			if i%3 == 0 {
				v := dice.Uint32()
				c := document.Color{R: uint8(v), G: uint8(v >> 8), B: uint8(v >> 16), A: 255}
				p.Colors = append(p.Colors, c, c, c)
			}
			p.Vertices, p.Indices = append(p.Vertices, scene.Vertex{Pos: [3]float32{float32(i), 0, 0}}), append(p.Indices, uint32(i))
		}
		out := withColorTexture(p)
		picture := out.Material.Picture.Image
		for i, index := range out.Indices {
			v := out.Vertices[index]
			want := p.Colors[i]
			slack := 8 * min(i/3/exactSwatches, 1)
			got := picture.NRGBAAt(int(v.UV[0]*float32(picture.Rect.Dx())), int(v.UV[1]*float32(picture.Rect.Dy())))
			near := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) <= slack }
			if v.Pos != p.Vertices[i].Pos || !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) {
				t.Fatalf("corner %d of %d is %v at %v, not %v", i, 3*triangles, got, v.Pos, want)
			}
		}
		if len(out.Indices) != len(p.Indices) || out.Colors != nil || p.Material.Picture != nil {
			t.Fatal("triangles are lost, the colours are there twice, or the scene's own material has changed")
		}
	}
}
