package preview

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"fio-editor/document"
	"fio-editor/internal/dev/artgen/pix"
)

// perspective ray-traces a level's brushes from the south-east, in sunlight.
func perspective(level *document.Level, art Art) image.Image {
	const samples = 3
	var solids []document.Solid
	for o := range level.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			solids = append(solids, b.Solid)
		}
	}
	eye, sun := document.Vec3{331, -457, 311}, document.Vec3{-0.35, -0.55, 0.76}
	forward := document.Vec3{-20, 40, 10}.Sub(eye).Normalize()
	right := forward.Cross(document.Vec3{0, 0, 1}).Normalize()
	down := forward.Cross(right)
	big := image.NewRGBA(image.Rectangle{Max: Size.Mul(samples)})
	w, h := big.Rect.Dx(), big.Rect.Dy()
	for i := range w * h {
		x, y := i%w, i/w
		ray := forward.Mul(float64(w) * 0.95).Add(right.Mul(float64(x - w/2))).Add(down.Mul(float64(y - h/2)))
		face, at := trace(solids, eye, ray)
		if face == nil {
			big.SetRGBA(x, y, color.RGBA{R: 0x22, G: 0x2b, B: 0x42, A: 255})
			continue
		}
		normal, _ := face.Plane()
		light := 0.62
		if blocker, _ := trace(solids, at.Add(normal), sun); blocker == nil {
			light += 0.5 * max(normal.Dot(sun), 0)
		}
		material, texel := art[face.Material], face.Mapping.Texel(at)
		size := material.Bounds().Size()
		r, g, b, _ := material.At(pix.Mod(int(math.Floor(texel[0])), size.X), pix.Mod(int(math.Floor(texel[1])), size.Y)).RGBA()
		lit := func(v uint32) uint8 { return uint8(float64(v>>8) * min(light, 1)) }
		big.SetRGBA(x, y, color.RGBA{R: lit(r), G: lit(g), B: lit(b), A: 255})
	}
	out := image.NewRGBA(image.Rectangle{Max: Size})
	draw.BiLinear.Scale(out, out.Rect, big, big.Rect, draw.Src, nil)
	return out
}

// trace returns the first face that a ray enters and where, or nil.
func trace(solids []document.Solid, from, ray document.Vec3) (hit *document.Face, at document.Vec3) {
	nearest := math.Inf(1)
	for _, solid := range solids {
		var entry *document.Face
		enter, leave := 0.0, nearest
		for i, face := range solid.Faces() {
			n, d := face.Plane()
			switch t := (d - n.Dot(from)) / n.Dot(ray); {
			case n.Dot(ray) >= 0:
				leave = min(leave, t)
			case t > enter:
				enter, entry = t, &solid.Faces()[i]
			}
		}
		if entry != nil && enter < leave {
			hit, nearest = entry, enter
		}
	}
	return hit, from.Add(ray.Mul(nearest))
}
