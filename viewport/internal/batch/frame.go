package batch

import (
	"math"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/scene"
	"fio-editor/viewport/internal/text"
)

// frame is what the builders of one picture share: the list that they add to, the view, and scratch memory.
type frame struct {
	List
	Texts text.Cache

	view    scene.View
	options Options
	// hairline is the width of the thinnest line, in whole pixels.
	hairline float32
	// bias counts the layers drawn so far.
	bias float32

	layers []layerState
	// visibleBrushes has the brushes in sight, and occlusion what they hide.
	visibleBrushes []item
	occlusion      occlusionBuffer

	sorter  sorter
	pending []Quad
	items   []item
	found   []int32
}

// dimming is how much shows of the layers that are out of focus.
const dimming = 0.35

// canvas places a layer's quads. They are measured from a whole-numbered point
// of the picture near the eye, so that corners which tiles share are the same
// float32 and no seam can open between them.
type canvas struct {
	*projection.Layer
	anchor document.Vec2
	// origin is that of the picture, with parallax, and base the anchor's place in the world.
	origin, base document.Vec3
	tint         [4]float32
	draw         Draw
}

// quad returns the parallelogram at corner of the picture, moved by lift.
func (c *canvas) quad(corner, u, v document.Vec2, lift document.Vec3) Quad {
	return Quad{
		Corner: narrow(c.Plane.ToWorld(corner.Sub(c.anchor)).Add(lift)),
		U:      narrow(c.Plane.ToWorld(u)), V: narrow(c.Plane.ToWorld(v)),
		Part: whole, Shade: 1,
	}
}

func (fr *frame) single(d Draw, q Quad) {
	fr.Quads = append(fr.Quads, q)
	fr.add(d, len(fr.Quads)-1, len(fr.Quads))
}

func (fr *frame) dimmed(l *projection.Layer) bool {
	if fr.view.GroupIsOpen() && !fr.options.Bare && l.Kind != document.ObjectLayer {
		return true
	}
	if fr.options.Focus.IsZero() {
		return false
	}
	for l.ID != fr.options.Focus {
		if l.Parent == projection.None {
			return true
		}
		l = &fr.view.Layers[l.Parent]
	}
	return false
}

func (fr *frame) tint(l *projection.Layer) [4]float32 {
	var t [4]float32
	for i, v := range l.Tint {
		t[i] = float32(min(max(v, 0), 1))
	}
	if l.Kind == document.ValueLayer { // half a colour over art is mud, so it fades late
		t[3] *= 2 - t[3]
	}
	if fr.dimmed(l) {
		t[3] *= dimming
	}
	return t
}

// depth returns use in a view that has depth. In a flat one, layers cover one
// another in order, and only the solid brushes of a game hide them.
func (fr *frame) depth(use Depth) Depth {
	switch {
	case !fr.view.Flat:
		return use
	case fr.options.Game && len(fr.visibleBrushes) > 0 && use != Ignore:
		return Test
	}
	return Ignore
}

func (fr *frame) canvas(l *projection.Layer) canvas {
	c := canvas{Layer: l, origin: l.Origin.Add(fr.view.Shift(l)), tint: fr.tint(l)}
	eye := l.Plane.ToPicture(fr.view.Eye.Sub(c.origin))
	c.anchor = document.Vec2{math.Round(eye[0]), math.Round(eye[1])}
	c.base = c.origin.Add(l.Plane.ToWorld(c.anchor))
	c.draw = Draw{Offset: narrow(c.base.Sub(fr.view.Eye)), Tint: c.tint, Blend: l.Blend, Bias: fr.bias, Depth: fr.depth(Write)}
	if c.draw.Depth == Write && (l.Blend != document.BlendNormal || c.tint[3] < 1 || l.Kind == document.ValueLayer) {
		c.draw.Depth = Test // what lies behind shows through
	}
	return c
}

// enqueue holds a quad back until flush has sorted it by key.
func (fr *frame) enqueue(key uint64, q Quad) {
	fr.items = append(fr.items, item{key, int32(len(fr.pending))})
	fr.pending = append(fr.pending, q)
}

// flush draws the pending quads, in the order of their keys if they may overlap.
func (fr *frame) flush(d Draw, overlapping bool) {
	first := len(fr.Quads)
	if overlapping {
		fr.sorter.sort(fr.items)
	}
	for _, it := range fr.items {
		fr.Quads = append(fr.Quads, fr.pending[it.index])
	}
	fr.items, fr.pending = fr.items[:0], fr.pending[:0]
	d.Tint = white
	if overlapping {
		fr.paintInOrder(d, first, len(fr.Quads))
	} else {
		fr.add(d, first, len(fr.Quads))
	}
}

// paintInOrder draws the elements from first to end. Where they must write depth,
// that is laid down beforehand, so that those in one plane do not fight.
func (fr *frame) paintInOrder(d Draw, first, end int) {
	d.Tint = white
	if d.Depth == Write {
		prime := d
		prime.Depth, prime.Cutoff = Prime, 0.5
		fr.add(prime, first, end)
		d.Depth, d.Bias = Test, d.Bias+0.5
	}
	fr.add(d, first, end)
}

func (fr *frame) resolveLayers() {
	v := &fr.view
	fr.layers = fr.layers[:0]
	for i := range v.Layers {
		var s layerState
		if l := &v.Layers[i]; !l.ID.IsZero() {
			s = layerState{
				hidden: l.Hidden, dimmed: fr.dimmed(l), stands: !v.Flat && !v.Lies(l),
				shift: v.Shift(l), origin: v.Shift(l).Sub(v.Eye), nearer: v.Nearer(l), rank: uint64(l.Rank) << 32,
				color: tinted(opaqueWhite, fr.tint(l)),
			}
		}
		fr.layers = append(fr.layers, s)
	}
}
