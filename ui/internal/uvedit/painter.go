package uvedit

import (
	"image"
	"image/color"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/uv"
)

// painter draws shapes of a layout into a picture. Its work follows the size of the picture, however far they reach beyond it.
type painter struct {
	out      *image.RGBA
	toPixels uv.Affine
	// pixels is how many make a point.
	pixels float64
}

// fill covers a convex outline, or with nil the whole picture, with a repeating material at a brightness up to 255.
func (p painter) fill(outline []document.Vec2, material *image.NRGBA, texels uv.Affine, brightness int) {
	corners := make([]document.Vec2, len(outline))
	for i, corner := range outline {
		corners[i] = p.toPixels.At(corner)
	}
	toTexels, size := p.toPixels.Inverse().Then(texels), material.Rect.Size()
	step := toTexels.Linear.Col(0)
	for y := range p.out.Rect.Dy() {
		left, right := 0, p.out.Rect.Dx()
		if outline != nil {
			from, to := span(corners, float64(y)+0.5)
			left, right = clamp(math.Round(from), right), clamp(math.Round(to), right)
		}
		at := toTexels.At(document.Vec2{float64(left) + 0.5, float64(y) + 0.5})
		row := p.out.Pix[y*p.out.Stride:]
		for x := left; x < right; x++ {
			texel := material.Pix[wrap(at[1], size.Y)*material.Stride+4*wrap(at[0], size.X):]
			light := int(texel[3]) * brightness
			for i := range 3 {
				row[4*x+i] = uint8(int(texel[i]) * light / (255 * 255))
			}
			row[4*x+3] = 255
			at[0] += step[0]
			at[1] += step[1]
		}
	}
}

// span returns where a level line enters and leaves a convex polygon. If it misses, to is less than from.
func span(corners []document.Vec2, y float64) (from, to float64) {
	from, to = math.Inf(1), math.Inf(-1)
	for i, a := range corners {
		if b := corners[(i+1)%len(corners)]; (a[1] <= y) != (b[1] <= y) {
			x := a[0] + (b[0]-a[0])*(y-a[1])/(b[1]-a[1])
			from, to = min(from, x), max(to, x)
		}
	}
	return from, to
}

func clamp(v float64, most int) int { return int(min(max(v, 0), float64(most))) }

func wrap(v float64, size int) int {
	i := int(math.Floor(v)) % size
	if i < 0 {
		return i + size
	}
	return i
}

func (p painter) polygon(corners []document.Vec2, width float64, c color.NRGBA) {
	for i, a := range corners {
		p.line(a, corners[(i+1)%len(corners)], width, c)
	}
}

// line draws a smooth line with round ends, of a width in points.
func (p painter) line(from, to document.Vec2, width float64, c color.NRGBA) {
	a, b := p.toPixels.At(from), p.toPixels.At(to)
	way, reach := b.Sub(a), width*p.pixels/2+0.5
	long, short := 0, 1
	if math.Abs(way[1]) > math.Abs(way[0]) {
		long, short = 1, 0
	}
	if way[long] == 0 {
		return
	}
	size := [2]int{p.out.Rect.Dx(), p.out.Rect.Dy()}
	for i := clamp(min(a[long], b[long])-reach, size[long]); i < clamp(max(a[long], b[long])+reach+1, size[long]); i++ {
		var at document.Vec2
		at[long] = float64(i) + 0.5
		middle := a[short] + way[short]*(at[long]-a[long])/way[long]
		for j := clamp(middle-1.5*reach, size[short]); j < clamp(middle+1.5*reach+1, size[short]); j++ {
			at[short] = float64(j) + 0.5
			along := min(max(at.Sub(a).Dot(way)/way.LenSqr(), 0), 1)
			p.blend(int(at[0]), int(at[1]), c, min(reach-at.Sub(a.Add(way.Mul(along))).Len(), 1))
		}
	}
}

func (p painter) blend(x, y int, c color.NRGBA, coverage float64) {
	if coverage <= 0 {
		return
	}
	pixel, share := p.out.Pix[p.out.PixOffset(x, y):], coverage*float64(c.A)/255
	for i, v := range [3]uint8{c.R, c.G, c.B} {
		pixel[i] = uint8(float64(pixel[i]) + (float64(v)-float64(pixel[i]))*share)
	}
}
