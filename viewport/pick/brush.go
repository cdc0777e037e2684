package pick

import (
	"math"

	"fio-editor/document"
	"fio-editor/projection"
)

// brushes appends the visible brushes and patches that the line of sight enters.
func (p *probe) brushes(found []candidate, lockedToo bool) []candidate {
	r, near := &p.Brushes, p.Through(p.pixel, p.pixel)
	for _, slot := range r.Search(nil, func(b document.Box) bool { return near.SeesBox(&b, 1e-6) }) {
		if !p.Visible(&r.Rows, slot) || !lockedToo && !unlocked(p.Tables, &r.Rows, slot) {
			continue
		}
		enter := p.hitSolid
		if r.Class[slot]&projection.Curved != 0 {
			enter = p.hitPatch
		}
		hit, thickness, ok := enter(r.Faces[slot], p.ray.Origin.Sub(r.Offset[slot]))
		if !ok {
			continue
		}
		hit.ID = r.ID[slot]
		c := candidate{Hit: hit, part: brush, depth: p.Depth(hit.Point), thickness: thickness}
		switch r.Faces[slot][max(hit.Face, 0)].Kind {
		case document.WaterSurface, document.GlassSurface, document.FogSurface, document.TriggerSurface, document.NoDrawSurface:
			c.translucent = true
		}
		if size := r.Bounds[slot].Size(); p.Flat {
			c.size = math.Abs(size.Dot(p.Right) * size.Dot(p.Up))
		}
		found = append(found, c)
	}
	return found
}

// hitPatch returns where the line of sight, started from origin, meets a patch.
func (p *probe) hitPatch(faces []projection.Face, origin document.Vec3) (Hit, float64, bool) {
	n := newNearest(p.ray)
	n.ray.Origin = origin
	for i := range faces {
		v := p.Brushes.Vertices[faces[i].First:]
		n.try(v[0].World(), v[1].World(), v[2].World())
		n.try(v[0].World(), v[2].World(), v[3].World())
	}
	return Hit{Point: p.ray.At(n.t), Normal: n.normal.Normalize(), Face: -1}, 0, n.found()
}

// hitSolid returns where it enters a convex solid from outside, and how far it runs through it.
func (p *probe) hitSolid(faces []projection.Face, origin document.Vec3) (Hit, float64, bool) {
	in, out := math.Inf(-1), math.Inf(1)
	var normal document.Vec3
	face := -1
	for i := range faces {
		f := &faces[i]
		slope, gap := f.Normal.Dot(p.ray.Dir), f.Distance-f.Normal.Dot(origin)
		switch t := gap / slope; {
		case math.Abs(slope) < 1e-12:
			if gap < 0 {
				return Hit{}, 0, false
			}
		case slope > 0:
			out = min(out, t)
		case t > in:
			in = t
			normal = f.Normal
			face = i
		}
	}
	return Hit{Point: p.ray.At(in), Normal: normal, Face: face}, out - in, in <= out && (p.ray.Endless || in > 0)
}
