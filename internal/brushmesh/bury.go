package brushmesh

import (
	"math"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/octree"
)

// epsilon is how near to a plane or a line a point must be to lie on it. It is
// what a solid allows its own corners.
const epsilon = 0.01

// block is a brush with what decides whether it hides another's faces.
type block struct {
	*document.Brush
	owner document.ID
	sides []side
	// opaque is set if nothing inside it can be seen.
	opaque bool
	// medium is the water, glass or fog that it is made of, or else PlainSurface.
	medium document.SurfaceKind
}

// side runs beside a solid's faces.
type side struct {
	plane
	kind document.SurfaceKind
	// covers is set if the face is drawn and cannot be seen through.
	covers bool
}

func isMedium(k document.SurfaceKind) bool {
	return k == document.WaterSurface || k == document.GlassSurface || k == document.FogSurface
}

// seals reports whether a no-draw material is one that goes on the unseen faces of
// a wall, unlike those that make a brush invisible.
func seals(material document.Path) bool {
	name := strings.ToLower(material.Base())
	return slices.Contains([]string{"caulk", "skip", "null", "bevel"}, strings.TrimSuffix(name, path.Ext(name)))
}

func (b *builder) blockOf(owner document.ID, brush *document.Brush) block {
	k := block{Brush: brush, owner: owner}
	var covered, open bool
	for _, f := range brush.Solid.Faces() {
		s := side{kind: brush.Surface.KindOf(f.Material)}
		s.normal, s.distance = f.Plane()
		if isMedium(s.kind) {
			k.medium = s.kind
		}
		s.covers = drawn(s.kind) && !isMedium(s.kind) && s.kind != document.CutOutSurface && b.material(f.Material).opaque
		covered, open = covered || s.covers, open || !s.covers && !seals(f.Material)
		k.sides = append(k.sides, s)
	}
	k.opaque = covered && !open
	return k
}

// piece is a convex part of a face that shows.
type piece struct {
	block   *block
	face    int
	corners polygon
}

func (b *builder) addBody(blocks []block) error {
	var tree octree.Tree
	for i := range blocks {
		tree.Grow()
		tree.Put(int32(i), blocks[i].Solid.Bounds())
	}
	var pieces []piece
	var near []int32
	for i := range blocks {
		if err := b.progress(i); err != nil {
			return err
		}
		k := &blocks[i]
		bounds := k.Solid.Bounds()
		near = tree.Search(near[:0], func(box document.Box) bool { return touch(&box, &bounds) })
		slices.Sort(near)
		for face, s := range k.sides {
			if !drawn(s.kind) {
				continue
			}
			var over []*block
			for _, j := range near {
				if int(j) != i && blocks[j].hides(s, int(j) > i) {
					over = append(over, &blocks[j])
				}
			}
			for _, corners := range appendUnburied(nil, k.Solid.Polygon(face), s.plane, over) {
				pieces = append(pieces, piece{k, face, corners})
			}
		}
	}
	return b.addPieces(pieces)
}

func (b *builder) progress(step int) error {
	if b.Progress == nil || step%256 != 0 {
		return nil
	}
	return b.Progress()
}

// hides reports whether k hides whatever part of another brush's face lies in or
// on it. later says that k comes after that brush.
func (k *block) hides(s side, later bool) bool {
	alike := isMedium(s.kind) && s.kind == k.medium
	if !k.opaque && !alike {
		return false
	}
	for i, own := range k.sides {
		if own.normal.Dot(s.normal) > 0 && s.holds(k.Solid.Polygon(i)) {
			// They are flush. What is see-through lies on a wall as a decal does.
			return later && drawn(own.kind) && (alike || s.covers)
		}
	}
	return true
}

// appendUnburied appends the parts of a polygon in a plane that are in none of the blocks.
func appendUnburied(to []polygon, p polygon, in plane, blocks []*block) []polygon {
	bounds := p.bounds()
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(k *block) bool {
		box := k.Solid.Bounds()
		return !touch(&box, &bounds)
	})
	// Cutting near the middle first halves the work at each step.
	away := func(k *block) float64 { return k.Solid.Bounds().Center().Sub(bounds.Center()).LenSqr() }
	for len(blocks) > 0 {
		nearest, least := 0, math.Inf(1)
		for i, k := range blocks {
			if d := away(k); d < least {
				nearest, least = i, d
			}
		}
		outside, cut := blocks[nearest].subtractFrom(p, in)
		if blocks = slices.Delete(blocks, nearest, nearest+1); cut {
			for _, rest := range outside {
				to = appendUnburied(to, rest, in, blocks)
			}
			return to
		}
	}
	return append(to, p)
}

// subtractFrom returns the parts of a polygon that are outside k, unless k takes nothing from it.
func (k *block) subtractFrom(p polygon, in plane) (outside []polygon, cut bool) {
	for i, s := range k.sides {
		if s.holds(p) {
			if s.normal.Dot(in.normal) > 0 && !in.holds(k.Solid.Polygon(i)) {
				return nil, false // nearly flush, so that each might take away the other
			}
			continue
		}
		var over polygon
		if over, p = p.split(s.plane); p == nil {
			return nil, false
		}
		if over != nil {
			outside = append(outside, over)
		}
	}
	return outside, true
}

func touch(a, b *document.Box) bool {
	for i := range 3 {
		if a.Min[i] > b.Max[i]+epsilon || b.Min[i] > a.Max[i]+epsilon {
			return false
		}
	}
	return true
}
