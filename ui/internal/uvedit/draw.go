package uvedit

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/uv"
	"fio-editor/ui/internal/kit"
)

// The marks lie over a material and not over the theme, so their colours are the same in all themes.
var (
	edgeColor   = color.NRGBA{R: 255, G: 255, B: 255, A: 230}
	shadowColor = color.NRGBA{A: 170}
	repeatColor = color.NRGBA{R: 110, G: 220, B: 255, A: 210}
	stripColor  = color.NRGBA{R: 110, G: 220, B: 255, A: 95}
	seamColor   = color.NRGBA{R: 255, G: 60, B: 60, A: 255}
	handleColor = color.NRGBA{R: 255, G: 214, B: 70, A: 255}
	heldColor   = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

// sceneDrawing is one picture of the canvas.
type sceneDrawing struct {
	painter
	scene  uv.Scene
	handle uv.Handle
}

func (c *faceCanvas) draw(w, h int) image.Image {
	out := image.NewRGBA(image.Rect(0, 0, w, h))
	if !c.subject.shown() || c.Size().Width <= 0 {
		return out
	}
	scene, pixels := c.scene(), float64(w)/float64(c.Size().Width)
	scale := scene.Zoom * pixels
	toPixels := uv.Affine{Linear: mgl64.Ident2().Mul(scale), Shift: c.pointAt(fyne.Position{}).Mul(-scale)}
	d := sceneDrawing{painter{out, toPixels, pixels}, scene, c.handle}
	d.fill(nil, c.subject.picture(c.subject.lead().Material), scene.Texels(), 96)
	for i := range scene.Pieces {
		p := &scene.Pieces[i]
		d.fill(p.Outline, c.subject.picture(p.Material), p.Texels(), 255)
	}
	if scene.Texels().Invertible() {
		d.guides(0)
		d.guides(1)
	}
	d.outlines()
	for _, seam := range c.subject.seams {
		d.line(seam[0], seam[1], 2.5, seamColor)
	}
	if scene.Texels().Invertible() {
		d.handles()
	}
	return out
}

// guides draws the lines that cross an axis of the image.
func (d sceneDrawing) guides(axis int) {
	toTexels, size := d.toPixels.Inverse().Then(d.scene.Texels()), d.out.Rect.Size()
	w, h := float64(size.X), float64(size.Y)
	corners := []document.Vec2{{0, 0}, {w, 0}, {0, h}, {w, h}}
	for i, p := range corners {
		corners[i] = toTexels.At(p)
	}
	low, high := uv.Bounds(corners)
	toLayout, period, lines := d.scene.Texels().Inverse(), d.scene.Guides.Size[axis], d.scene.Lines(axis)
	if len(lines) == 0 {
		return
	}
	for repeat := range int((high[axis]-low[axis])/period) + 2 {
		for _, line := range lines {
			from, to := low, high
			from[axis] = (math.Floor(low[axis]/period)+float64(repeat))*period + line
			to[axis] = from[axis]
			width, c := 1.0, stripColor
			if d.handle.Action == uv.Scale && d.handle.Axes[axis] && math.Abs(d.handle.Texel[axis]-from[axis]) < 0.01 {
				width, c = 2.5, handleColor
			} else if line == 0 {
				c = repeatColor
			}
			d.line(toLayout.At(from), toLayout.At(to), width, c)
		}
	}
}

func (d sceneDrawing) outlines() {
	for i := range d.scene.Pieces {
		d.polygon(d.scene.Pieces[i].Outline, 1, edgeColor)
	}
	accent, _ := color.NRGBAModel.Convert(theme.Color(kit.Accent)).(color.NRGBA)
	d.polygon(d.scene.Pieces[d.scene.Lead].Outline, 2.5, accent)
}

func (d sceneDrawing) handles() {
	s := d.scene
	mark := func(outline []document.Vec2, width float64, held bool) {
		d.polygon(outline, width+2, shadowColor)
		if held {
			d.polygon(outline, width+1, heldColor)
		} else {
			d.polygon(outline, width, handleColor)
		}
	}
	for axis := range 2 {
		d.line(s.Pivot, s.Arm(axis), 1, handleColor)
		mark(circle(s.Arm(axis), 3.5/s.Zoom, 4), 3.5, d.handle.Action == uv.Shear && d.handle.Axes[axis])
	}
	mark(circle(s.Pivot, uv.RingRadius/s.Zoom, 48), 1.5, d.handle.Action == uv.Turn)
	mark(circle(s.Pivot, 2.5/s.Zoom, 12), 4, d.handle.Action == uv.MovePivot)
}

func circle(center document.Vec2, radius float64, sides int) []document.Vec2 {
	points := make([]document.Vec2, sides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points[i] = center.Add(document.Vec2{cos, sin}.Mul(radius))
	}
	return points
}
