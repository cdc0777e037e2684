package batch

import (
	"slices"

	"fio-editor/projection"
)

// minPortalFade is the least that a portal's colour shows when nothing is seen through it.
const minPortalFade = 0.35

// openPortals draws the nearest portals that can be seen through, as many as the
// options allow, and leaves the rest for closedPortals.
func (b *entityBuilder) openPortals() {
	b.sorter.sort(b.portals)
	b.portals = slices.DeleteFunc(b.portals, func(it item) bool {
		part := b.view.Opening(it.index)
		if len(b.Windows) >= b.options.Portals || part.Empty() || b.options.Mode == Wireframe {
			return false
		}
		d := Draw{Picture: int32(len(b.Windows)), Glow: true, Opaque: true, Depth: Write, Corner: part.Min.Sub(b.view.Part.Min)}
		b.Windows = append(b.Windows, it.index)
		b.portal(d, it.index, b.view.Entities.Portal[it.index].Fade)
		return true
	})
}

// closedPortals draws the others as panes of their colour, from far to near.
func (b *entityBuilder) closedPortals() {
	for _, it := range slices.Backward(b.portals) {
		p := b.view.Entities.Portal[it.index]
		fade := max(p.Fade, minPortalFade)
		if !p.Active {
			fade = 0
		}
		b.portal(Draw{Depth: b.depth(Test), Translucent: true}, it.index, fade)
	}
}

func (b *entityBuilder) portal(d Draw, slot int32, fade float64) {
	p, w := b.view.Entities.Portal[slot], b.view.Entities.Window(slot)
	d.Kind = Portal
	d.Tint = floats(p.Color)
	d.Bias = 1
	d.Size = [2]float32{float32(p.Width), float32(p.Height)}
	d.Tint[3] = float32(fade)
	if p.Rim && p.Active {
		d.Width = float32(min(p.Width, p.Height) / 24)
	}
	b.single(d, Quad{Corner: narrow(w[0].Sub(b.view.Eye)), U: narrow(w[1].Sub(w[0])), V: narrow(w[3].Sub(w[0])), Part: whole})
}

// portalMarks outlines the portals that show no view, with a stroke to their front.
func (b *entityBuilder) portalMarks() {
	e, first := &b.view.Entities, len(b.Points)
	for _, it := range b.portals {
		color, at := b.markColor(it.index), e.Pos[it.index]
		b.loop(e.Window(it.index), color, b.hairline)
		if e.Portal[it.index].Exit != projection.None || b.view.Flat {
			b.line(at, at.Add(e.Axes(it.index).Col(0).Mul(e.Portal[it.index].Width/2)), color, b.hairline)
		}
	}
	b.lines(first, Test)
}
