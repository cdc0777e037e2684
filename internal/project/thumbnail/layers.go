package thumbnail

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"

	"fio-editor/document"
	"fio-editor/internal/base/valuecolor"
)

func (s *scene) addLayer(l *document.Layer) {
	place := s.level.Placement(l)
	if place.Tint[3] == 0 {
		return
	}
	if l.Kind == document.ImageLayer {
		s.addImage(l, place)
	}
	used := s.level.UsedBounds(l.ID)
	if used.Empty() {
		return
	}
	lo, hi := l.Grid.Extent(used)
	s.bounds = s.bounds.Add(s.view.Mul3x1(place.ToWorld(lo))).Add(s.view.Mul3x1(place.ToWorld(hi)))
	s.parts = append(s.parts, part{math.Inf(-1), func(to *image.RGBA, fit mgl64.Mat3) {
		if l.Kind == document.TileLayer && fit[0]*l.Grid.Size()[0] >= 2 {
			s.paintTiles(l, place, to, fit)
		} else {
			s.paintColors(l, place, to, fit)
		}
	}})
}

// addImage adds a picture that does not widen the scene, since a background is often far larger than the level.
func (s *scene) addImage(l *document.Layer, place document.Placement) {
	p := s.sprite(l.Image, image.Rectangle{}, place.ToWorld(l.ImageOffset), document.Vec2{}, document.Vec2{}, mgl64.Ident2())
	if p.source == nil || l.ImageScale != (document.Vec2{}) && l.ImageScale != (document.Vec2{1, 1}) {
		return
	}
	s.parts = append(s.parts, part{math.Inf(-1), func(to *image.RGBA, fit mgl64.Mat3) {
		const maxRepeats = 64
		lo, hi := fit.Mul3x1(s.bounds.Min.Vec2().Vec3(1)), fit.Mul3x1(s.bounds.Max.Vec2().Vec3(1))
		strip, _ := to.SubImage(image.Rect(int(lo[0]), to.Rect.Min.Y, int(hi[0]), int(hi[1]))).(*image.RGBA)
		for i := 0; i == 0 || i < maxRepeats && l.WrapX == document.WrapRepeat; i++ {
			p.paint(strip, fit.Mul3(mgl64.Translate2D(float64(i*p.part.Dx()), 0)))
		}
	}})
}

func (s *scene) paintTiles(l *document.Layer, place document.Placement, to *image.RGBA, fit mgl64.Mat3) {
	paint := func(at image.Point, offset document.Vec2, c document.Cell) {
		path, area := s.artOf(c)
		foot := place.ToWorld(l.Grid.Corner(at).Add(offset).Add(document.Vec2{0, l.Grid.Size()[1]})).Add(l.Lift(c.Height()))
		turn := c.Orient().Matrix(l.Grid.Kind == document.Hexagonal)
		s.sprite(path, area, foot, document.Vec2{0, 1}, document.Vec2{}, turn).paint(to, fit)
	}
	for at, c := range s.level.Cells(l.ID) {
		paint(at, document.Vec2{}, c)
	}
	for _, at := range s.level.ChunkPositions(l.ID) {
		for _, t := range s.level.Chunk(l.ID, at).Loose {
			paint(at.Cell(t.Index), t.Offset, t.Cell)
		}
	}
}

// paintColors gives each pixel the colour of the cell under it, so its cost does not grow with the layer.
func (s *scene) paintColors(l *document.Layer, place document.Placement, to *image.RGBA, fit mgl64.Mat3) {
	colors := map[document.Cell]color.NRGBA{}
	toView, toWorld := fit.Inv(), s.view.Transpose()
	layer := image.NewNRGBA(to.Rect)
	for y := to.Rect.Min.Y; y < to.Rect.Max.Y; y++ {
		for x := to.Rect.Min.X; x < to.Rect.Max.X; x++ {
			seen := toView.Mul3x1(document.Vec3{float64(x) + 0.5, float64(y) + 0.5, 1})
			c := s.level.Cell(l.ID, l.Grid.CellAt(place.ToPicture(toWorld.Mul3x1(seen)))).Art()
			if _, known := colors[c]; !known {
				colors[c] = s.colorOf(l, c)
			}
			layer.SetNRGBA(x, y, colors[c])
		}
	}
	draw.Draw(to, to.Rect, layer, to.Rect.Min, draw.Over)
}

func (s *scene) colorOf(l *document.Layer, c document.Cell) color.NRGBA {
	if !c.IsValue() {
		return s.meanColor(s.artOf(c))
	}
	for _, v := range l.Values {
		if v.Value == c.Value() {
			return v.Color
		}
	}
	return valuecolor.Default(c.Value())
}

// meanColor returns about the mean of a part of an image, or of all of it. It is clear for a missing one.
func (s *scene) meanColor(path document.Path, area image.Rectangle) color.NRGBA {
	const samples = 16
	p := s.sprite(path, area, document.Vec3{}, document.Vec2{}, document.Vec2{}, mgl64.Ident2())
	var r, g, b, a int
	for i := 0; i < samples && p.source != nil; i++ {
		c := p.source.NRGBAAt(p.part.Min.X+i*p.part.Dx()/samples, p.part.Min.Y+i*7%samples*p.part.Dy()/samples)
		r += int(c.R) * int(c.A)
		g += int(c.G) * int(c.A)
		b += int(c.B) * int(c.A)
		a += int(c.A)
	}
	if a == 0 {
		return color.NRGBA{}
	}
	return color.NRGBA{R: uint8(r / a), G: uint8(g / a), B: uint8(b / a), A: uint8(a / samples)}
}
