package batch

import (
	"math"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/scene"
)

// Among many brushes, a brush that covers fewer points than smallBrush has faint edges
// in a flat view, and none over its faces.
const smallBrush = 28

// In the key of a brush's edges, where the picture would be, smallBit marks such a
// brush, and paleBit one on which a light line would not show.
const (
	smallBit drawKey = 1 << iota
	paleBit
)

// sortEdges orders the culled rows by how their edges are drawn.
func (b *brushBuilder) sortEdges() {
	v := &b.view
	if b.hasManyBrushes() {
		for i := range b.visibleBrushes {
			row := &b.visibleBrushes[i]
			box := &v.Brushes.Bounds[row.index]
			size := box.Size()
			span := size.Len()
			if v.Flat {
				span = math.Abs(size.Dot(v.Right)) + math.Abs(size.Dot(v.Up))
			}
			if drawKey(row.key)&selectedBit == 0 && span*v.PixelsPerUnitIn(*box) < smallBrush*v.Camera.Scale {
				row.key |= uint64(smallBit)
			}
		}
	}
	for i := 0; i < len(b.visibleBrushes) && !v.Flat && b.options.Mode != Wireframe; i++ {
		if row := &b.visibleBrushes[i]; drawKey(row.key)&(smallBit|selectedBit) == 0 && b.pale(row.index) {
			row.key |= uint64(paleBit)
		}
	}
	b.sorter.sort(b.visibleBrushes)
}

// pale judges a brush by its first face.
func (b *brushBuilder) pale(slot int32) bool {
	r := &b.view.Brushes
	if len(r.Faces[slot]) == 0 {
		return false
	}
	f := &r.Faces[slot][0]
	gist, own := b.view.Art.Pictures[f.Picture].Gist(), r.Vertices[f.First].Color
	mean := floats(gist.Mean)
	return gist.Gain*(0.3*mean[0]*float32(own[0])+0.6*mean[1]*float32(own[1])+0.1*mean[2]*float32(own[2])) > 200
}

// segments remembers most of the edges that a flat view has drawn, by their pixels.
// Brushes lie behind one another there, and many of their edges fall together.
type segments struct {
	seen         []uint64
	across, down int
	eye          document.Vec3
	zoom         float64
}

func (s *segments) reset(v *scene.View) {
	if s.seen == nil {
		s.seen = make([]uint64, 1<<15)
	}
	clear(s.seen)
	s.eye, s.zoom = v.Eye, v.Camera.Zoom
	s.across, s.down = int(v.Right[1]), int(v.Up[1]+2*v.Up[2])
}

// add reports whether an edge is new, and longer than a point.
func (s *segments) add(from, to *projection.Vertex, style uint64) bool {
	a := s.pixel(float64(from.Pos[s.across]), float64(from.Pos[s.down]))
	b := s.pixel(float64(to.Pos[s.across]), float64(to.Pos[s.down]))
	return a != b && s.remember(min(a, b), max(a, b), style)
}

// speck is the size in pixels up to which brushes with the same bounds look alike.
const speck = 4

// repeats reports whether a brush is a speck that lies on the very pixels of another.
// That is told without reading its corners.
func (s *segments) repeats(box *document.Box, style uint64) bool {
	if max(box.Max[s.across]-box.Min[s.across], box.Max[s.down]-box.Min[s.down])*s.zoom > speck {
		return false
	}
	return !s.remember(s.pixel(box.Min[s.across], box.Min[s.down]), s.pixel(box.Max[s.across], box.Max[s.down]), ^style)
}

func (s *segments) pixel(across, down float64) uint64 {
	along := func(v float64, axis int) uint64 { return uint64(uint32(int64((v-s.eye[axis])*s.zoom + 1<<31))) }
	return along(across, s.across)<<32 | along(down, s.down)
}

// remember reports whether a pair of pixels is new.
func (s *segments) remember(a, b, style uint64) bool {
	hash := ((a+style)*0x9e3779b97f4a7c15 ^ b) * 0xbf58476d1ce4e5b9
	seen := &s.seen[hash>>49]
	fresh := *seen != hash
	*seen = hash
	return fresh
}

// edges draws each edge of some rows once: those of the faces that are turned to
// the eye, or of all faces.
func (b *brushBuilder) edges(d Draw, rows []item, all bool) {
	r := &b.view.Brushes
	first := len(b.Indices)
	merge := b.view.Flat && b.view.Brushes.Len() > fewBrushes
	for _, row := range rows {
		if merge && b.drawn.repeats(&r.Bounds[row.index], row.key) {
			continue
		}
		faces, eye := r.Faces[row.index], b.viewpoint(row.index)
		every := all || r.Class[row.index]&projection.Curved != 0
		for i := range faces {
			f := &faces[i]
			if !every && !eye.sees(f) {
				continue
			}
			for from, to := f.First+f.Count-1, f.First; to < f.First+f.Count; from, to = to, to+1 {
				if other := r.Across[from]; other == projection.None || other > int32(i) || !every && !eye.sees(&faces[other]) {
					if !merge || b.drawn.add(&r.Vertices[from], &r.Vertices[to], row.key) {
						b.Indices = append(b.Indices, uint32(from), uint32(to))
					}
				}
			}
		}
	}
	if d.Width == 1 && !b.options.Tier.Fine && b.view.Brushes.Len() > 2*fewBrushes {
		d.Kind = ThinEdges // a software renderer takes five times as long to smooth them
	}
	b.add(d, first, len(b.Indices))
}

// solidEdges outlines the brushes of a view that has depth. Those of the
// selection show through whatever is in front.
func (b *brushBuilder) solidEdges() {
	for rest := b.visibleBrushes; len(rest) > 0; {
		p, n := drawKey(rest[0].key), run(rest, 0)
		color, marked := b.markOf(p)
		switch {
		case p&dimmedBit != 0:
			color = faded(opaqueWhite, dimming/2)
		case !marked && p&paleBit != 0:
			color = faded(opaqueBlack, 0.55)
		case !marked: // light, since a dark line passes for a joint of the material
			color = faded(opaqueWhite, 0.5)
		case p&selectedBit == 0 && (b.hasManyBrushes() || b.view.Brushes.Class[rest[0].index]&projection.Acting == 0):
			color = faded(color, 0.6)
		}
		d := b.brushDraw(Edges, p, color, Test)
		d.Pull = b.points(markPull / 2)
		if p&selectedBit != 0 {
			b.edges(b.brushDraw(Edges, p, faded(color, 0.4), Ignore), rest[:n], true)
			d.Width, d.Pull = b.points(1.5), b.points(markPull)
		}
		if p&selectedBit != 0 || p&smallBit == 0 && b.options.Mode != Lit {
			b.edges(d, rest[:n], false)
		}
		rest = rest[n:]
	}
}

// wireBrushes draws outlines, in flat views over a faint fill, so that nothing
// hides what is inside it.
func (b *brushBuilder) wireBrushes() {
	if b.view.Flat && b.view.Brushes.Len() > fewBrushes {
		b.drawn.reset(&b.view)
	}
	strength := 1.0
	if b.hasManyBrushes() {
		strength = 0.6
	}
	b.fills(strength)
	for rest := b.visibleBrushes; len(rest) > 0; {
		p, n := drawKey(rest[0].key), run(rest, 0)
		color, _ := b.markOf(p)
		if p&selectedBit == 0 {
			color = legible(color, b.options.Colors.Background)
		}
		switch b.emphasisOf(rest[0]) {
		case selectedBrush:
		case dimmedBrush:
			color = faded(b.options.Colors.Edge, dimming/2)
		case actingBrush:
			color = faded(color, strength)
		case plainBrush:
			if p.tint() == 0 {
				color = b.options.Colors.Edge
			}
			color = faded(color, 0.7*strength)
		}
		if p&smallBit != 0 {
			color = faded(color, 0.4)
		}
		b.edges(b.brushDraw(Edges, p, color, Ignore), rest[:n], !b.view.Flat)
		rest = rest[n:]
	}
}

// legible darkens a pale colour, which a class chose for a dark background, where the background is pale too.
func legible(c, background document.Color) document.Color {
	const brightest = 100
	brightness := func(c document.Color) float64 { return 0.3*float64(c.R) + 0.6*float64(c.G) + 0.1*float64(c.B) }
	if share := brightest / brightness(c); share < 1 && brightness(background) > 1.5*brightest {
		c.R = uint8(float64(c.R) * share)
		c.G = uint8(float64(c.G) * share)
		c.B = uint8(float64(c.B) * share)
	}
	return c
}

// emphasis ranks brushes by how much they stand out.
type emphasis uint8

const (
	selectedBrush emphasis = iota
	actingBrush
	plainBrush
	dimmedBrush
)

func (b *brushBuilder) emphasisOf(row item) emphasis {
	switch p := drawKey(row.key); {
	case p&selectedBit != 0:
		return selectedBrush
	case p&dimmedBit != 0:
		return dimmedBrush
	case p.tint() != 0 && b.view.Brushes.Class[row.index]&projection.Acting != 0:
		return actingBrush
	}
	return plainBrush
}

// fills tints each pixel of a flat view once, for the brush over it that stands out most.
func (b *brushBuilder) fills(strength float64) {
	if !b.view.Flat || b.options.Mode == Wireframe {
		return
	}
	for turn := range dimmedBrush {
		for rest := b.visibleBrushes; len(rest) > 0; {
			p, n := drawKey(rest[0].key), run(rest, 0)
			if b.emphasisOf(rest[0]) == turn && (turn != plainBrush || p&smallBit == 0) {
				mark, _ := b.markOf(p)
				color := [...]document.Color{
					selectedBrush: faded(mark, 0.2), actingBrush: faded(mark, 0.14*strength),
					plainBrush: faded(b.options.Colors.Edge, 0.098),
				}[turn]
				b.fill(b.brushDraw(Fills, p, color, Once), rest[:n])
			}
			rest = rest[n:]
		}
	}
}

// fill covers the faces of some rows in a flat view. The sky is left open.
func (b *brushBuilder) fill(d Draw, rows []item) {
	first, eye := len(b.Indices), b.viewpoint(0)
	for _, row := range rows {
		faces := b.view.Brushes.Faces[row.index]
		for i := range faces {
			if f := &faces[i]; eye.sees(f) && f.Kind != document.SkySurface {
				b.fan(f.Range)
			}
		}
	}
	b.add(d, first, len(b.Indices))
}
