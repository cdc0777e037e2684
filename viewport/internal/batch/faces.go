package batch

import (
	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/overlay"
)

// markOf returns the colour that marks what is drawn with a pen, if any does.
func (b *Builder) markOf(p pen) (document.Color, bool) {
	if p&selectedBit != 0 {
		return b.options.Colors.Roles[overlay.Selection], true
	}
	return b.view.Brushes.Tints[p.tint()], p.tint() != 0
}

// wash returns the colour that surfaces are mixed with, by its alpha.
func (b *Builder) wash(p pen) document.Color {
	color, _ := b.markOf(p)
	switch {
	case p&dimmedBit != 0:
		return faded(b.options.Colors.Background, 1-dimming)
	case p&selectedBit != 0:
		return faded(color, 0.3)
	}
	return faded(color, 0.15)
}

// brushDraw starts a draw of brush vertices, which are in world coordinates.
func (b *Builder) brushDraw(kind Kind, p pen, color document.Color, depth Depth) Draw {
	offset := b.offsets[p>>offsetShift%maxOffsets].Sub(b.view.Eye)
	return Draw{Kind: kind, Offset: narrow(offset), Tint: floats(color), Color: white, Depth: depth, Width: b.hairline}
}

func (b *Builder) fan(f projection.Range) {
	for i := f.First + 2; i < f.First+f.Count; i++ {
		b.Indices = append(b.Indices, uint32(f.First), uint32(i-1), uint32(i))
	}
}

// drawFaces draws sorted faces, one call for each run of one pen.
func (b *Builder) drawFaces(sorted []item) {
	first := len(b.Indices)
	for i, it := range sorted {
		f := &b.faces[it.index]
		b.fan(f.Range)
		if i+1 == len(sorted) || b.faces[sorted[i+1].index].pen != f.pen {
			b.add(b.faceDraw(f.pen), first, len(b.Indices))
			first = len(b.Indices)
		}
	}
}

func (b *Builder) faceDraw(p pen) Draw {
	d, picture := b.brushDraw(Faces, p, b.wash(p), Write), &b.view.Art.Pictures[p.picture()]
	d.Picture = p.picture()
	d.Repeat = [2]bool{true, true}
	d.Opaque = p.finish() < blended
	switch p.finish() {
	case holed:
		d.Kind, d.Cutoff = HoledFaces, 0.5
	case glowing:
		d.Glow = true
	case sky:
		d.Kind = Clouds
		if picture.Err != nil || d.Picture == projection.SolidPicture || b.options.Mode == Flat {
			d.Kind, d.Color = Sky, b.Light.Horizon
		}
	case blended:
		d.Kind = HoledFaces
		d.Depth = Test
		d.Bias = 0.5
		d.Sheer = true
	case liquid:
		d.Kind = Water
		d.Depth = Test
		d.Bias = 0.5
	case tool:
		d.Kind = HoledFaces
		d.Depth = Test
		d.Bias = 0.5
		if d.Picture != projection.SolidPicture {
			d.Color = [4]float32{0.45, 0.65, 1, 0.07}
		}
		d.Picture = projection.SolidPicture
	}
	if d.Kind == Faces && (b.options.Mode == Flat || d.Picture == projection.SolidPicture) {
		d.Kind, d.Color = PlainFaces, floats(picture.Gist().Mean)
	}
	for i := 0; i < 3 && d.Kind != Sky && p.finish() != tool; i++ {
		d.Color[i] *= picture.Gist().Gain
	}
	return d
}
