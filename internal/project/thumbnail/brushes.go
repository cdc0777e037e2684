package thumbnail

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/vector"

	"fio-editor/document"
)

func (s *scene) addBrush(b *document.Brush) {
	for i, f := range b.Solid.Faces() {
		normal, _ := f.Plane()
		if s.view.Mul3x1(normal)[2] <= 0 {
			continue
		}
		var corners []document.Vec3
		for _, p := range b.Solid.Polygon(i) {
			corners = append(corners, s.view.Mul3x1(p))
			s.bounds = s.bounds.Add(s.view.Mul3x1(p))
		}
		// What lies lower is painted first, so that floors cover nothing.
		depth := b.Solid.Bounds().Min[2]*1e3 + s.view.Mul3x1(b.Solid.Bounds().Center())[2]
		fill := s.shade(f.Material, 0.85+0.3*normal.Dot(document.Vec3{-0.4, -0.3, 0.85}))
		s.parts = append(s.parts, part{depth, func(to *image.RGBA, fit mgl64.Mat3) { fillPolygon(to, fit, corners, fill) }})
	}
}

func fillPolygon(to *image.RGBA, fit mgl64.Mat3, corners []document.Vec3, fill color.Color) {
	var box image.Rectangle
	points := make([]document.Vec3, len(corners))
	for i, corner := range corners {
		points[i] = fit.Mul3x1(corner.Vec2().Vec3(1))
		box = box.Union(document.CellRect(image.Pt(int(points[i][0]), int(points[i][1]))))
	}
	box = box.Intersect(to.Rect)
	if box.Empty() {
		return
	}
	outline := vector.NewRasterizer(box.Dx(), box.Dy())
	step := outline.MoveTo
	for _, p := range points {
		step(float32(p[0])-float32(box.Min.X), float32(p[1])-float32(box.Min.Y))
		step = outline.LineTo
	}
	outline.ClosePath()
	outline.Draw(to, box, image.NewUniform(fill), image.Point{})
}

// shade returns about the mean colour of a material, under some light.
func (s *scene) shade(material document.Path, light float64) color.Color {
	if name, ok := material.Named(); ok {
		material, _ = s.art.Material(name, s.fallback.Settings().Libraries) // a missing one is grey
	}
	mean := s.meanColor(material, image.Rectangle{})
	if mean.A == 0 {
		mean = color.NRGBA{R: 150, G: 150, B: 150}
	}
	lit := func(v uint8) uint8 { return uint8(min(float64(v)*light, 255)) }
	return color.RGBA{R: lit(mean.R), G: lit(mean.G), B: lit(mean.B), A: 255}
}
