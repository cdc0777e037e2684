package batch

import (
	"fio-editor/document"
	"fio-editor/projection"
)

// brushDraw starts a draw of brush vertices, which are in world coordinates.
func (b *brushBuilder) brushDraw(kind Kind, p drawKey, color document.Color, depth Depth) Draw {
	offset := b.offsets[p>>offsetShift%maxOffsets].Sub(b.view.Eye)
	return Draw{Kind: kind, Offset: narrow(offset), Tint: floats(color), Color: white, Depth: depth, Width: b.hairline}
}

func (b *brushBuilder) fan(f projection.Range) {
	for i := f.First + 2; i < f.First+f.Count; i++ {
		b.Indices = append(b.Indices, uint32(f.First), uint32(i-1), uint32(i))
	}
}

// drawFaces draws sorted faces, one call for each run of one drawKey.
func (b *brushBuilder) drawFaces(sorted []item) {
	first := len(b.Indices)
	for i, it := range sorted {
		f := &b.faces[it.index]
		b.fan(f.Range)
		if i+1 == len(sorted) || b.faces[sorted[i+1].index].key != f.key {
			b.add(b.faceDraw(f.key), first, len(b.Indices))
			first = len(b.Indices)
		}
	}
}

func (b *brushBuilder) faceDraw(p drawKey) Draw {
	d, picture := b.brushDraw(Faces, p, b.highlightColor(p), Write), &b.view.Art.Pictures[p.picture()]
	d.Picture = p.picture()
	d.Repeat = [2]bool{true, true}
	d.Opaque = p.shader() < blendedShader
	switch p.shader() {
	case cutOutShader:
		d.Kind, d.Cutoff = CutOutFaces, 0.5
	case unlitShader:
		d.Glow = true
	case skyShader:
		d.Kind = Clouds
		if picture.Err != nil || d.Picture == projection.SolidPicture || b.options.Mode == Flat {
			d.Kind, d.Color = Sky, b.Light.Horizon
		}
	case blendedShader:
		d.Kind = CutOutFaces
		d.Depth = Test
		d.Bias = 0.5
		d.Translucent = true
	case liquidShader:
		d.Kind = Water
		d.Depth = Test
		d.Bias = 0.5
	case toolShader:
		d.Kind = CutOutFaces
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
	for i := 0; i < 3 && d.Kind != Sky && p.shader() != toolShader; i++ {
		d.Color[i] *= picture.Gist().Gain
	}
	return d
}
