package batch

import "fio-editor/viewport/overlay"

// pictures draws an overlay's pictures, one call each, and the hairlines that frame them.
func (b *Builder) pictures(o *overlay.List) {
	for _, p := range o.Pictures {
		d := Draw{Kind: Text, Text: p.Image, Sharp: true, Tint: [4]float32{1, 1, 1, p.Opacity}}
		b.single(d, Quad{Corner: narrow(p.Corner.Sub(b.view.Eye)), U: narrow(p.U), V: narrow(p.V), Part: p.Part})
	}
	first := len(b.Points)
	for _, ends := range o.Hairlines {
		b.line(ends[0], ends[1], faded(b.options.Colors.Edge, 0.4), b.hairline)
	}
	if b.hairline == 1 {
		b.add(Draw{Kind: ThinLines, Tint: white}, first, len(b.Points))
	} else {
		b.lines(first, Ignore)
	}
}
