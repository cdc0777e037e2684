package mirror

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/geom/solid"
)

// followCrossing keeps a brush that is its own twin, such as a floor, symmetrical when one half of it is
// edited. It returns the brushes that need no twin: those, and the pieces cut from any brush that leads none.
func (p *pass) followCrossing() (settled map[document.ID]bool) {
	settled = map[document.ID]bool{}
	var made []*document.Brush
	for _, c := range p.changes {
		if was, now := versions[*document.Brush](c); was == nil && now != nil {
			made = append(made, now)
		}
	}
	for _, c := range p.changes {
		was, now := versions[*document.Brush](c)
		if was == nil || p.leads(c.ID) {
			continue
		}
		var pieces []*document.Brush
		if len(made) > 0 && (now == nil || now.Solid.Volume() < was.Solid.Volume()-tolerance) {
			for _, b := range made {
				if !settled[b.ID] && liesIn(b.Solid, was.Solid) {
					settled[b.ID] = true
					pieces = append(pieces, b)
				}
			}
		}
		switch {
		case now == nil || p.twinOf(c.ID) != c.ID:
		case len(pieces) > 0:
			settled[c.ID] = true
			p.followCut(was.Solid, append(pieces, now))
		default:
			settled[c.ID] = p.followHalf(was, now)
		}
	}
	return settled
}

func liesIn(inner, outer document.Solid) bool {
	box := outer.Bounds()
	return box.Add(inner.Bounds().Center()) == box && solid.Inside(inner, outer)
}

// followHalf gives both halves of a brush what one of them got, and reports whether the edit was of that kind.
func (p *pass) followHalf(was, now *document.Brush) bool {
	before, after := solid.Vertices(was.Solid), solid.Vertices(now.Solid)
	changed := map[side]bool{}
	for _, v := range slices.Concat(before, after) {
		if !among(before, v) || !among(after, v) {
			changed[p.plane.sideOfPoint(v)] = true
		}
	}
	if len(changed) == 0 {
		p.followLooks(was, now)
		return true
	}
	if changed[inFront] == changed[behind] || p.sideOf(now) != across {
		return false
	}
	var corners []document.Vec3
	for _, v := range after {
		if s := p.plane.sideOfPoint(v); s == across || changed[s] {
			corners = append(corners, v, p.plane.reflect(v))
		}
	}
	edit.Reshape(p.tx, now.ID, func(s document.Solid) (document.Solid, error) { return solid.Hull(corners, s) })
	return true
}

// followLooks gives a face's new material and alignment to the opposite face, unless that has changed too.
func (p *pass) followLooks(was, now *document.Brush) {
	restyled := func(i int) bool {
		f := now.Solid.Faces()[i]
		normal, _ := f.Plane()
		old := was.Solid.Faces()[solid.Facing(was.Solid, normal)]
		return f.Material != old.Material || f.Mapping != old.Mapping
	}
	for i, f := range now.Solid.Faces() {
		if j := p.facingImage(now.Solid, f); restyled(i) && !restyled(j) {
			edit.Reshape(p.tx, now.ID, func(s document.Solid) (document.Solid, error) {
				image, err := solid.Transform(now.Solid, p.plane.Matrix(), true)
				if err != nil {
					return s, err
				}
				look := image.Faces()[p.facingImage(image, f)]
				return solid.WithFace(s, j, func(f *document.Face) { f.Material, f.Mapping = look.Material, look.Mapping })
			})
		}
	}
}

// followCut replaces the pieces of a symmetrical solid by those on the side that was cut, and their mirror images.
func (p *pass) followCut(whole document.Solid, pieces []*document.Brush) {
	lead := p.cutSide(whole, pieces)
	if lead == across {
		return
	}
	var halves []document.ID
	for _, b := range pieces {
		half := p.half(b.Solid, lead)
		if half == nil {
			p.tx.Delete(b.ID)
			continue
		}
		s, joined := p.joinedWithImage(*half)
		edit.Split(p.tx, b, s)
		if !joined {
			halves = append(halves, b.ID)
		}
	}
	p.addTwins(halves)
}

// cutSide returns the only side that has lost something, or if neither has, the one that is in more pieces.
func (p *pass) cutSide(whole document.Solid, pieces []*document.Brush) side {
	volume, count := map[side]float64{}, map[side]int{}
	for _, s := range [2]side{behind, inFront} {
		for _, b := range pieces {
			if half := p.half(b.Solid, s); half != nil {
				volume[s] += half.Volume()
				count[s]++
			}
		}
	}
	lost := func(s side) bool { return !sameVolume(volume[s], whole.Volume()/2) }
	for _, s := range [2]side{behind, inFront} {
		if count[s] > 0 && !lost(-s) && (lost(s) || count[s] > count[-s]) {
			return s
		}
	}
	return across
}

func sameVolume(a, b float64) bool { return math.Abs(a-b) <= tolerance+1e-9*a }

// half returns the part of a solid on one side, or nil.
func (p *pass) half(s document.Solid, keep side) *document.Solid {
	at, axis := p.plane.Normal().Mul(p.plane.At), p.plane.Axis
	u, v := snap.Axis((axis+1)%3).Mul(64), snap.Axis((axis+2)%3).Mul(64)
	front, back, err := solid.Clip(s, [3]document.Vec3{at, at.Add(u), at.Add(v)})
	p.tx.Fail(err)
	if keep == inFront {
		return front
	}
	return back
}

// joinedWithImage returns a half and its mirror image as one solid if that is convex, and otherwise the half.
func (p *pass) joinedWithImage(half document.Solid) (s document.Solid, joined bool) {
	image, err := solid.Transform(half, p.plane.Matrix(), true)
	if err != nil || !solid.Touches(half, image) {
		return half, false
	}
	both, err := solid.ConvexMerge(half, image)
	if err != nil || !sameVolume(both.Volume(), 2*half.Volume()) {
		return half, false
	}
	return both, true
}
