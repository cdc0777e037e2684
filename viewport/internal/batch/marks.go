package batch

import (
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/overlay"
)

// markPull keeps lines that lie on a surface in front of it, in points.
const markPull = 4

func (b *Builder) point(p document.Vec3, color document.Color, width float32) {
	b.Points = append(b.Points, Point{narrow(p.Sub(b.view.Eye)), color, width})
}

func (b *Builder) line(from, to document.Vec3, color document.Color, width float32) {
	b.point(from, color, width)
	b.point(to, color, width)
}

// lines draws the lines from the point first on.
func (b *Builder) lines(first int, depth Depth) {
	b.add(Draw{Kind: Lines, Tint: white, Depth: b.depth(depth), Pull: b.points(markPull)}, first, len(b.Points))
}

// casedLines is lines over a dark casing, which keeps them readable on art of any colour.
func (b *Builder) casedLines(first int, depth Depth) {
	casing := Draw{Kind: Lines, Tint: [4]float32{0, 0, 0, 0.35}, Width: 2 * b.hairline, Depth: b.depth(depth), Pull: b.points(markPull)}
	b.add(casing, first, len(b.Points))
	b.lines(first, depth)
}

// points returns the width in pixels of a line that is so many points wide.
func (b *Builder) points(width float32) float32 { return width * float32(b.view.Camera.Scale) }

// markColor returns the colour of an entity's shape or plain icon.
func (b *Builder) markColor(slot int32) document.Color {
	e := &b.view.Entities
	l, color := &b.view.Layers[e.Layer[slot]], b.options.Colors.Shape
	switch {
	case e.State[slot]&projection.Selected != 0:
		return b.options.Colors.Roles[overlay.Selection]
	case e.Color[slot].A != 0:
		color = e.Color[slot]
	case l.Color.A != 0:
		color = l.Color
	}
	if b.layers[e.Layer[slot]].dimmed || e.State[slot]&projection.Outside != 0 {
		return faded(color, dimming)
	}
	return color
}

// fewLinks is the most arrows that a level shows unasked. With more, only those of
// the selection are drawn.
const fewLinks = 64

func (b *Builder) entityMarks() {
	v, e := &b.view, &b.view.Entities
	b.shapes()
	b.classBoxes()
	b.portalMarks()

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
	if b.options.Names {
		b.names()
	}
}

// frameSelected frames the selected sprites and icons. The frame stands off from the
// art, and is white within and dark without, so that it shows on any colour.
// When there are many, each gets one thin line.
func (b *Builder) frameSelected() {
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

func (b *Builder) drawIcons() {
	d := cardDraw(&b.view, Icons, nil)
	d.Whole = !b.view.Flat && !b.options.Game
	if !d.Whole {
		d.Depth, d.Bias = b.depth(Test), b.bias+1
	}
	first := b.appendSprites(&b.icons, b.icons.items)
	b.add(d, first, len(b.Sprites))
}

func (b *Builder) loop(corners [4]document.Vec3, color document.Color, width float32) {
	for i, p := range corners {
		b.line(p, corners[(i+1)%4], color, width)
	}
}

// lightReach draws a light's radius as a circle about each axis, or in a flat view about its gaze.
func (b *Builder) lightReach(slot int32) {
	const steps = 64
	v, l := &b.view, &b.view.Entities.Light[slot]
	at, color := v.Position(slot), l.Color
	color.A = 0xc0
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

func (b *Builder) shapes() {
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

func (b *Builder) figure(slot int32, color document.Color, width float32) {
	v := &b.view
	f := v.Entities.Figure[slot]
	at := v.Position(slot)
	plane := v.Layers[v.Entities.Layer[slot]].Plane
	for i := range f.Edges() {
		b.line(at.Add(plane.ToWorld(f.Outline[i])), at.Add(plane.ToWorld(f.Outline[(i+1)%len(f.Outline)])), color, width)
	}
}

// arrow draws a link, with its head past the middle, where no icon covers it.
func (b *Builder) arrow(link projection.Link) {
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

func (b *Builder) overlay(o *overlay.List) {
	roles := &b.options.Colors.Roles
	b.ghost(b.view.Layer(o.Ghost.Layer), o.Ghost.Cells)

	first := len(b.Points)
	for _, t := range o.Triangles {
		for _, p := range t.Corners {
			b.point(p, faded(roles[t.Role%overlay.RoleCount], 0.25), 0)
		}
	}
	b.add(Draw{Kind: Triangles, Tint: white}, first, len(b.Points))

	first = len(b.Points)
	for _, l := range o.Lines {
		width := b.hairline
		if l.Width > 0 {
			width = b.points(l.Width)
		}
		b.line(l.From, l.To, roles[l.Role%overlay.RoleCount], width)
	}
	b.casedLines(first, Ignore)

	for _, l := range o.Labels {
		b.label(l)
	}
	b.notes(o.Notes)
}

// notes stacks lines of text in the bottom left corner, the last one lowest.
func (b *Builder) notes(lines []string) {
	c := &b.view.Camera
	margin := int(4 * c.Scale)
	at := image.Pt(margin, c.Size.Y-margin)
	for _, line := range slices.Backward(lines) {
		picture := b.Texts.Label(line, c.Scale, b.options.Colors.Text, b.options.Colors.TextBacking)
		at.Y -= picture.Rect.Dy()
		b.text(picture, at, 256, Ignore)
		at.Y -= margin / 2
	}
}

// label draws a text a texel to a pixel, moved into the view if it would be cut off.
func (b *Builder) label(l overlay.Label) {
	v := &b.view
	pixel, visible := v.Project(l.At)
	view := document.Vec2{float64(v.Camera.Size.X), float64(v.Camera.Size.Y)}
	if !visible || l.Text == "" || min(pixel[0], pixel[1], view[0]-pixel[0], view[1]-pixel[1]) < -32*v.Camera.Scale {
		return
	}
	picture := b.Texts.Label(l.Text, v.Camera.Scale, b.options.Colors.Text, b.options.Colors.TextBacking)
	size := document.Vec2{float64(picture.Rect.Dx()), float64(picture.Rect.Dy())}
	for i := range pixel {
		pixel[i] = math.Round(max(min(pixel[i]-size[i]/2, view[i]-size[i]), 0))
	}
	b.text(picture, image.Pt(int(pixel[0]), int(pixel[1])), 256, Ignore) // beyond any near plane
}

// text draws a picture a texel to a pixel, so far ahead of the eye.
func (b *Builder) text(picture *image.RGBA, at image.Point, ahead float64, depth Depth) {
	v := &b.view
	unit := 1 / v.PixelsPerUnitAt(ahead)
	right, down := v.Right.Mul(unit), v.Up.Mul(-unit)
	x, y := float64(at.X)-float64(v.Camera.Size.X)/2, float64(at.Y)-float64(v.Camera.Size.Y)/2
	b.single(Draw{Kind: Text, Tint: white, Text: picture, Depth: depth}, Quad{
		Corner: narrow(v.Forward.Mul(ahead).Add(right.Mul(x)).Add(down.Mul(y))),
		U:      narrow(right.Mul(float64(picture.Rect.Dx()))), V: narrow(down.Mul(float64(picture.Rect.Dy()))), Part: whole,
	})
}
