package batch

import (
	"math"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/overlay"
)

// markPull keeps lines that lie on a surface in front of it, in points.
const markPull = 4

// fewLinks is the most arrows that a level shows unasked. With more, only those of
// the selection are drawn.
const fewLinks = 64

func (b *entityBuilder) entityMarks() {
	v, e := &b.view, &b.view.Entities
	b.shapes()
	b.classBoxes()
	b.portalMarks()
	b.spotMarks()
	b.pointMarks()

	b.links = e.AppendShownLinks(b.links[:0], fewLinks)
	for _, selected := range [2]bool{false, true} {
		first := len(b.Points)
		for _, link := range b.links {
			if ((e.State[link.From]|e.State[link.To])&projection.Selected != 0) == selected &&
				v.Visible(&e.Rows, link.From) && v.Visible(&e.Rows, link.To) {
				b.arrow(link)
			}
		}
		if selected || v.Brushes.Len() == 0 {
			b.casedLines(first, Ignore)
		} else {
			b.casedLines(first, Test)
		}
	}
	b.drawIcons()
	b.frameSelected()

	first, color := len(b.Points), b.options.Colors.Roles[overlay.Selection]
	for _, slot := range b.selected {
		parts := v.Parts(slot)
		if parts&projection.IsPortal != 0 {
			b.loop(e.Window(slot), color, 2*b.hairline)
		}
		if parts&projection.HasModel != 0 {
			b.modelBox(slot, color)
		}
		if parts&projection.IsLight != 0 && len(b.selected) <= fewLinks {
			b.lightReach(slot)
		}
	}
	b.casedLines(first, Ignore)
	b.shapeLabels()
	if b.options.Names {
		b.names()
	}
}

// frameSelected frames the selected sprites and icons. The frame stands off from the
// art, and is white within and dark without, so that it shows on any colour.
// When there are many, each gets one thin line.
func (b *entityBuilder) frameSelected() {
	const crowd = 4000
	v := &b.view
	rings := []struct {
		color      document.Color
		off, width float32
	}{{faded(opaqueBlack, 0.8), 3, 6}, {b.options.Colors.Roles[overlay.Selection], 4, 2}, {opaqueWhite, 2, 2}}
	if len(b.selected) > crowd {
		rings = rings[1:2]
		rings[0].off = 0.5
	}
	for _, ring := range rings {
		first := len(b.Points)
		for _, slot := range b.selected {
			if v.Parts(slot)&(projection.HasSprite|projection.HasIcon) == 0 {
				continue
			}
			c := v.Card(slot)
			off := float64(ring.off*b.hairline) / v.PixelsPerUnit(c.Corner)
			across, down := c.U.Mul(off/max(c.U.Len(), 1e-9)), c.V.Mul(off/max(c.V.Len(), 1e-9))
			c.Corner = c.Corner.Sub(across).Sub(down)
			c.U = c.U.Add(across.Mul(2))
			c.V = c.V.Add(down.Mul(2))
			b.loop(c.Corners(), ring.color, ring.width*b.hairline)
		}
		if len(b.selected) > crowd {
			b.add(Draw{Kind: ThinLines, Tint: white}, first, len(b.Points))
		} else {
			b.lines(first, Ignore)
		}
	}
}

func (b *entityBuilder) drawIcons() {
	d := cardDraw(&b.view, Icons, nil)
	d.Whole = !b.view.Flat && !b.options.Game
	if !d.Whole {
		d.Depth, d.Bias = b.depth(Test), b.bias+1
	}
	first := b.appendSprites(&b.icons, b.icons.items)
	b.add(d, first, len(b.Sprites))
}

// lightReach draws a light's radius as a circle about each axis, or in a flat view about its gaze. A spot shows its cone.
func (b *entityBuilder) lightReach(slot int32) {
	const steps = 64
	v, l := &b.view, &b.view.Entities.Light[slot]
	at, color := v.Position(slot), l.Color
	color.A = 0xc0
	if beam, ok := v.Entities.Beam(slot); ok {
		b.beamReach(slot, beam, color)
		return
	}
	for axis := range 3 {
		if v.Flat && v.Forward[axis] == 0 {
			continue
		}
		point := func(step int) document.Vec3 {
			var d document.Vec3
			d[(axis+1)%3], d[(axis+2)%3] = math.Sincos(2 * math.Pi * float64(step) / steps)
			return at.Add(d.Mul(float64(l.Radius)))
		}
		for step := range steps {
			b.line(point(step), point(step+1), color, b.hairline)
		}
	}
}

func (b *entityBuilder) shapes() {
	v, e := &b.view, &b.view.Entities
	first := len(b.Points)
	for _, it := range b.figures {
		slot := it.index
		f := e.Figure[slot]
		at := v.Position(slot)
		plane := v.Layers[e.Layer[slot]].Plane
		if f.Text != nil {
			continue
		}
		color := faded(b.markColor(slot), 0.14)
		for _, p := range f.Fill {
			b.point(at.Add(plane.ToWorld(p)), color, 0)
		}
	}
	b.add(Draw{Kind: Triangles, Tint: white, Depth: b.depth(Test), Bias: b.bias + 1}, first, len(b.Points))

	first = len(b.Points)
	for _, it := range b.figures {
		slot := it.index
		color, width := b.markColor(slot), b.hairline
		switch {
		case e.State[slot]&projection.Selected != 0:
			width *= 2
		case e.Figure[slot].Text != nil:
			continue
		}
		b.figure(slot, color, width)
	}
	b.casedLines(first, Test)
}

func (b *entityBuilder) figure(slot int32, color document.Color, width float32) {
	v := &b.view
	f := v.Entities.Figure[slot]
	at := v.Position(slot)
	plane := v.Layers[v.Entities.Layer[slot]].Plane
	for i := range f.Edges() {
		b.line(at.Add(plane.ToWorld(f.Outline[i])), at.Add(plane.ToWorld(f.Outline[(i+1)%len(f.Outline)])), color, width)
	}
}

// arrow draws a link, with its head past the middle, where no icon covers it.
func (b *entityBuilder) arrow(link projection.Link) {
	v, e := &b.view, &b.view.Entities
	center := func(slot int32) document.Vec3 { return e.Center[slot].Add(v.Shift(&v.Layers[e.Layer[slot]])) }
	from, to := center(link.From), center(link.To)
	color := faded(b.options.Colors.Wire, 0.75)
	if (e.State[link.From]|e.State[link.To])&projection.Selected != 0 {
		color = b.options.Colors.Roles[overlay.Selection]
	}
	b.line(from, to, color, b.hairline)

	tip := from.Add(to.Sub(from).Mul(0.6))
	start, _ := v.Project(from.Add(to.Sub(from).Mul(0.55)))
	end, visible := v.Project(tip)
	d := end.Sub(start)
	if !visible || d.Len() < v.Camera.Scale {
		return
	}
	d = d.Mul(8 * v.Camera.Scale / d.Len() / v.PixelsPerUnit(tip))
	back, aside := v.Up.Mul(d[1]).Sub(v.Right.Mul(d[0])), v.Right.Mul(d[1]/2).Add(v.Up.Mul(d[0]/2))
	b.line(tip, tip.Add(back).Add(aside), color, b.hairline)
	b.line(tip, tip.Add(back).Sub(aside), color, b.hairline)
}
