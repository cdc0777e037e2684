package browser

import (
	"image"
	"image/color"
	"math"
	"slices"
	"weak"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/ui/internal/workspace"
)

const thumbnailSide = 96

// modelThumbnail returns a picture of a class's model, or nil if it has none that can be read.
func (p *ClassPictures) modelThumbnail(w *workspace.Workspace, c *document.Class) image.Image {
	file := c.Model
	if d := w.Doc(); d != nil && d.Level().Class(c.Name) == c { // it may be the default of a field
		file = classes.Read(d.Level(), &document.Entity{Class: c.Name}).File("model")
	}
	if !classes.ShowsModel(file) {
		return nil
	}
	picture, _ := p.ofModel(w, file) // Problems names one that is missing
	return picture
}

// ofModel returns a picture of the model in a file.
func (p *ClassPictures) ofModel(w *workspace.Workspace, file document.Path) (image.Image, error) {
	model, err := w.Assets.Model(file)
	if err != nil {
		return nil, err
	}
	if p.models == nil {
		p.models = map[weak.Pointer[asset.Model]]image.Image{}
	}
	key := weak.Make(model)
	if p.models[key] == nil {
		p.models[key] = renderModel(model, func(texture document.Path) *asset.Image {
			m, _ := w.Assets.Image(texture) // Problems names one that is missing
			return m
		})
	}
	return p.models[key], nil
}

// renderModel draws a model from before its right shoulder. It needs no GL, so a panel can paint it.
func renderModel(m *asset.Model, load func(document.Path) *asset.Image) *image.NRGBA {
	eye, right := document.Vec3{1.4, -1, 0.8}.Normalize(), document.Vec3{1, 1.4, 0}.Normalize()
	view := mgl64.Mat3FromRows(right, right.Cross(eye), eye)
	seen := func(v asset.Vertex) document.Vec3 {
		return view.Mul3x1(document.Vec3{float64(v.Pos[0]), float64(v.Pos[1]), float64(v.Pos[2])})
	}
	bounds := document.EmptyBox()
	for _, part := range m.Parts {
		for _, v := range part.Vertices {
			bounds = bounds.Add(seen(v))
		}
	}
	scale := (thumbnailSide - 2) / max(bounds.Size()[0], bounds.Size()[1], 1e-9)
	e := rasterizer{
		NRGBA: image.NewNRGBA(image.Rect(0, 0, thumbnailSide, thumbnailSide)),
		depth: slices.Repeat([]float64{math.Inf(-1)}, thumbnailSide*thumbnailSide),
	}
	for _, e.part = range m.Parts {
		e.texture = e.part.Image
		if e.part.Texture != "" {
			e.texture = load(e.part.Texture)
		}
		for triangle := range slices.Chunk(e.part.Indices, 3) {
			var corners [3]asset.Vertex
			var at [3]document.Vec3
			for i, index := range triangle {
				corners[i] = e.part.Vertices[index]
				at[i] = seen(corners[i]).Sub(bounds.Center()).Mul(scale).Add(document.Vec3{thumbnailSide / 2, thumbnailSide / 2, 0})
			}
			e.fill(corners, at)
		}
	}
	return e.NRGBA
}

// rasterizer is a picture, the nearness of each of its pixels, and the part that is being drawn.
type rasterizer struct {
	*image.NRGBA
	depth   []float64
	part    asset.Part
	texture *asset.Image
}

// fill draws a triangle whose corners lie at some pixels.
func (e *rasterizer) fill(corners [3]asset.Vertex, at [3]document.Vec3) {
	span := func(a, b document.Vec3, x, y float64) float64 { return (b[0]-a[0])*(y-a[1]) - (b[1]-a[1])*(x-a[0]) }
	area := span(at[0], at[1], at[2][0], at[2][1])
	if area == 0 {
		return
	}
	box := document.EmptyBox().Add(at[0]).Add(at[1]).Add(at[2])
	for y := max(int(box.Min[1]), 0); y <= min(int(box.Max[1]), thumbnailSide-1); y++ {
		for x := max(int(box.Min[0]), 0); x <= min(int(box.Max[0]), thumbnailSide-1); x++ {
			var share document.Vec3
			for i := range share {
				share[i] = span(at[(i+1)%3], at[(i+2)%3], float64(x)+0.5, float64(y)+0.5) / area
			}
			depth, nearest := share.Dot(document.Vec3{at[0][2], at[1][2], at[2][2]}), &e.depth[y*thumbnailSide+x]
			if min(share[0], share[1], share[2]) < -1e-9 || depth <= *nearest {
				continue
			}
			if c, solid := e.shade(corners, share); solid {
				*nearest = depth
				e.SetNRGBA(x, y, c)
			}
		}
	}
}

// shade returns the colour at a point of a triangle, and whether it is no hole.
func (e *rasterizer) shade(corners [3]asset.Vertex, share document.Vec3) (color.NRGBA, bool) {
	unit := func(c color.NRGBA) mgl64.Vec4 {
		return mgl64.Vec4{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}.Mul(1.0 / 255)
	}
	var tint mgl64.Vec4
	var uv document.Vec2
	light := 0.8
	for i, v := range corners {
		tint = tint.Add(unit(v.Color).Mul(share[i]))
		uv = uv.Add(document.Vec2{float64(v.UV[0]), float64(v.UV[1])}.Mul(share[i]))
		light += share[i] * float64(0.25*v.Normal[0]+0.05*v.Normal[1]+0.3*v.Normal[2])
	}
	if e.part.Unlit {
		light = 1
	}
	texel := mgl64.Vec4{1, 1, 1, 1}
	if e.texture != nil {
		r := e.texture.RGBA.Rect
		wrap := func(v float64, size int) int { return min(int((v-math.Floor(v))*float64(size)), size-1) }
		texel = unit(e.texture.RGBA.NRGBAAt(r.Min.X+wrap(uv[0], r.Dx()), r.Min.Y+wrap(uv[1], r.Dy())))
	}
	product := func(i int) float64 { return tint[i] * texel[i] * unit(e.part.Color)[i] }
	channel := func(i int) uint8 { return uint8(255 * min(max(product(i)*light, 0), 1)) }
	return color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: 255}, e.part.Alpha != asset.CutOut || product(3) >= 0.5
}
