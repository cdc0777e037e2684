package parts

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/vector"

	"fio-editor/document"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
)

// Surface is a widget that is drawn, and pointed at, in pixels.
type Surface struct {
	kit.Hover
	// OnPress, if set, may return functions for the drag that follows.
	OnPress func(at document.Vec2, secondary bool) (moved func(document.Vec2), released func())
	// OnHover, if set, follows the pointer.
	OnHover func(at document.Vec2)
	// Pixels is how many make a point.
	Pixels float64
}

// NewSurface returns a surface that paint draws at each refresh, over the colour of a well.
func NewSurface(k *kit.Kit, paint func(to *image.RGBA)) *Surface {
	s := &Surface{Hover: kit.Hover{Kit: k}, Pixels: 1}
	raster := k.Raster(func(w, h int) image.Image {
		out := image.NewRGBA(image.Rect(0, 0, w, h))
		sheet.Tint(out, out.Rect, theme.Color(kit.InputBackground))
		if s.Size().Width > 0 && h > 0 {
			s.Pixels = float64(w) / float64(s.Size().Width)
			paint(out)
		}
		return out
	})
	raster.ScaleMode = canvas.ImageScalePixels
	s.Init(s, kit.Fixed(0, 0), func(p *kit.Pen, r kit.Rect) {
		p.Child(r, raster)
		raster.Refresh()
	})
	return s
}

func (s *Surface) pixel(at fyne.Position) document.Vec2 {
	return document.Vec2{float64(at.X), float64(at.Y)}.Mul(s.Pixels)
}

// MouseMoved implements [desktop.Hoverable].
func (s *Surface) MouseMoved(e *desktop.MouseEvent) {
	s.Hover.MouseMoved(e)
	if s.OnHover != nil {
		s.OnHover(s.pixel(e.Position))
	}
}

// MouseUp implements [desktop.Mouseable].
func (s *Surface) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable].
func (s *Surface) MouseDown(e *desktop.MouseEvent) {
	if s.OnPress == nil || e.Button == desktop.MouseButtonTertiary {
		return
	}
	var moved func(document.Vec2)
	var released func()
	origin := e.AbsolutePosition.Subtract(e.Position)
	s.Kit.Capture(e.Button, e.AbsolutePosition, kit.Drag{
		Moved: func(at fyne.Position) {
			if moved != nil {
				moved(s.pixel(at.Subtract(origin)))
				s.Refresh()
			}
		},
		Released: func(fyne.Position) {
			if released != nil {
				released()
				s.Refresh()
			}
		},
	})
	moved, released = s.OnPress(s.pixel(e.Position), e.Button == desktop.MouseButtonSecondary)
	s.Refresh()
}

// TexelMapping maps the texels of a picture to the pixels that show it.
type TexelMapping struct {
	Origin document.Vec2
	Scale  float64
}

// Pixel returns where a point of the picture shows.
func (l TexelMapping) Pixel(texel document.Vec2) document.Vec2 {
	return l.Origin.Add(texel.Mul(l.Scale))
}

// Texel returns the point of the picture that a pixel shows.
func (l TexelMapping) Texel(pixel document.Vec2) document.Vec2 {
	return pixel.Sub(l.Origin).Mul(1 / l.Scale)
}

// Frame returns the pixels that show a part of the picture.
func (l TexelMapping) Frame(part image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: Floor(l.Pixel(Vec(part.Min))), Max: Floor(l.Pixel(Vec(part.Max)))}
}

// Vec returns a point as a vector.
func Vec(p image.Point) document.Vec2 { return document.Vec2{float64(p.X), float64(p.Y)} }

// Floor returns the pixel that holds a point.
func Floor(v document.Vec2) image.Point {
	return image.Pt(int(math.Floor(v[0])), int(math.Floor(v[1])))
}

// Show draws a picture on a chequer, as large as fits in the middle of room.
func Show(to *image.RGBA, room image.Rectangle, picture image.Image) TexelMapping {
	const square = 8
	size := picture.Bounds().Size()
	scale := max(min(float64(room.Dx())/float64(max(size.X, 1)), float64(room.Dy())/float64(max(size.Y, 1))), 1e-6)
	scaler := xdraw.ApproxBiLinear
	if scale >= 1 {
		scaler = xdraw.NearestNeighbor
	}
	if scale >= 2 {
		scale = math.Floor(scale)
	}
	mapping := TexelMapping{Vec(Floor(Vec(room.Min.Add(room.Max)).Sub(Vec(size).Mul(scale)).Mul(0.5))), scale}
	frame := mapping.Frame(image.Rectangle{Max: size})
	for y := 0; y < frame.Dy(); y += square {
		for x := 0; x < frame.Dx(); x += square {
			shade := color.NRGBA{R: 128, G: 128, B: 128, A: uint8(24 + 22*((x+y)/square%2))}
			sheet.Tint(to, image.Rect(x, y, x+square, y+square).Add(frame.Min).Intersect(frame), shade)
		}
	}
	scaler.Scale(to, frame, picture, picture.Bounds(), draw.Over, nil)
	return mapping
}

// Faded returns a colour with another alpha.
func Faded(c color.Color, alpha uint8) color.NRGBA {
	out, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	out.A = alpha
	return out
}

// Border draws a line just inside r.
func Border(to *image.RGBA, r image.Rectangle, width int, c color.Color) {
	in := r.Inset(width)
	for _, side := range [4]image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), image.Rect(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), image.Rect(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y),
	} {
		sheet.Tint(to, side, c)
	}
}

// Fill fills polygons, within clip.
func Fill(to *image.RGBA, clip image.Rectangle, c color.Color, polygons ...[]document.Vec2) {
	clip = clip.Intersect(to.Rect)
	if clip.Empty() {
		return
	}
	r := vector.NewRasterizer(clip.Dx(), clip.Dy())
	for _, polygon := range polygons {
		step := r.MoveTo
		for _, p := range polygon {
			// The rasterizer's fixed-point numbers hold only so much.
			p = p.Sub(Vec(clip.Min))
			step(float32(min(max(p[0], -2000), 4000)), float32(min(max(p[1], -2000), 4000)))
			step = r.LineTo
		}
		r.ClosePath()
	}
	r.Draw(to, clip, image.NewUniform(c), image.Point{})
}

// Stroke draws a line through points, within clip.
func Stroke(to *image.RGBA, clip image.Rectangle, c color.Color, width float64, points []document.Vec2) {
	var quads [][]document.Vec2
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		if d := b.Sub(a); d.Len() > 0 {
			side := document.Vec2{-d[1], d[0]}.Mul(width / 2 / d.Len())
			quads = append(quads, []document.Vec2{a.Add(side), b.Add(side), b.Sub(side), a.Sub(side)})
		}
	}
	Fill(to, clip, c, quads...)
}
