package tiled

import (
	"image"
	"image/color"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled/internal/tree"
)

func (m *mapWriter) imageLayer(to *tree.Node, l *document.Layer) *tree.Node {
	n := m.layerNode(to, "imagelayer", l, m.layerIDs.of[l.ID])
	origin, moved := l.Plane.ToPicture(l.Origin), m.shift
	if m.grid.Kind == document.Isometric {
		moved[0] += isometricMargin(m.grid, m.size)
	}
	redrawn := m.redraw(n, l)
	if !redrawn && l.Image != "" {
		source, copied := m.art.copyOf(artLook{file: l.Image, key: l.ColorKey})
		file, size := m.art.picture(source, nil)
		if file == source {
			size, _ = m.art.measure(file)
		}
		m.image(n, file, size, either(copied, document.Color{}, l.ColorKey))
	}
	if !redrawn || !l.Framed() {
		moved = moved.Add(l.ImageOffset)
		n.Unless("repeatx", tree.Flag(l.WrapX == document.WrapRepeat), "0").
			Unless("repeaty", tree.Flag(l.WrapY == document.WrapRepeat), "0")
		m.losses.AddIf(l.WrapX == document.WrapClamp ||
			l.WrapY == document.WrapClamp, "images end at their edges, in place of carrying them on", l)
	}
	setVector(n, "offsetx", "offsety", roundSum(origin.Add(moved), origin, moved))
	m.losses.AddIf(l.Scroll != document.Vec2{}, "images do not scroll", l)
	return n
}

// redraw gives a layer that is scaled or cut to a frame a picture of how it looks,
// and reports whether it has.
func (m *mapWriter) redraw(n *tree.Node, l *document.Layer) bool {
	look := imageLook{
		layer: l, scale: document.Vec2{either(l.ImageScale[0] > 0, l.ImageScale[0], 1), either(l.ImageScale[1] > 0, l.ImageScale[1], 1)},
	}
	if !l.Framed() && (l.Image == "" || look.scale == document.Vec2{1, 1}) {
		return false
	}
	size, err := l.Frame, error(nil)
	if l.Image != "" {
		look.art, err = m.art.library.Image(l.Image)
	}
	if err == nil && !l.Framed() {
		size = document.Vec2{float64(look.art.RGBA.Rect.Dx()) * look.scale[0], float64(look.art.RGBA.Rect.Dy()) * look.scale[1]}
	}
	size = (document.Vec2{math.Ceil(size[0]), math.Ceil(size[1])})
	if err != nil || size[0]*size[1] > input.MaxPixels {
		m.losses.Add("the frames and scales of images that are missing, or would be too large, are left out", l)
		return false
	}
	m.losses.Add("images that are scaled or cut to a frame become new pictures", l)
	look.size = image.Pt(int(size[0]), int(size[1]))
	m.image(n, m.art.add(l.Name, look.draw), look.size, document.Color{})
	return true
}

type imageLook struct {
	layer *document.Layer
	art   *asset.Image // nil for a plain frame, which the layer's tint colours
	scale document.Vec2
	size  image.Point
}

func (k imageLook) draw() image.Image {
	if k.art == nil {
		return image.NewPaletted(image.Rectangle{Max: k.size}, color.Palette{color.White})
	}
	l, out := k.layer, image.NewNRGBA(image.Rectangle{Max: k.size})
	art, offset := k.art.Recolored(k.art.RGBA.Rect, l.ColorKey, nil), either(l.Framed(), l.ImageOffset, document.Vec2{})
	texel := func(pixel, axis, count int, wrap document.Wrap) int {
		t := math.Floor((float64(pixel) + 0.5 - offset[axis]) / k.scale[axis])
		switch wrap {
		case document.WrapRepeat:
			t -= float64(count) * math.Floor(t/float64(count))
		case document.WrapClamp:
			t = min(max(t, 0), float64(count-1))
		}
		return int(min(max(t, -1), float64(count)))
	}
	for y := range k.size.Y {
		row := texel(y, 1, art.Rect.Dy(), l.WrapY)
		for x := range k.size.X {
			out.SetNRGBA(x, y, art.NRGBAAt(texel(x, 0, art.Rect.Dx(), l.WrapX), row))
		}
	}
	return out
}
