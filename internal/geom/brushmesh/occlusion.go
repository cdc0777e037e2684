package brushmesh

import (
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/geom"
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
	geom.Plane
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
	if b.solid != nil {
		return solidBlock(owner, brush)
	}
	k := block{Brush: brush, owner: owner}
	var covered, open bool
	for _, f := range brush.Solid.Faces() {
		s := side{kind: brush.Surface.KindOf(f.Material)}
		s.Plane = geom.PlaneOf(f)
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
	c := newClipper(blocks)
	var pieces []piece
	for i := range blocks {
		if err := b.progress(i); err != nil {
			return err
		}
		k := &blocks[i]
		for face, s := range k.sides {
			if !drawn(s.kind) {
				continue
			}
			for _, corners := range c.appendVisible(nil, k.Solid.Polygon(face), i, s) {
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
		if own.Normal.Dot(s.Normal) > 0 && s.Holds(epsilon, k.Solid.Polygon(i)...) {
			// They are flush. What is see-through lies on a wall as a decal does.
			return later && drawn(own.kind) && (alike || s.covers)
		}
	}
	return true
}

// clipper cuts the occluded parts from the faces of one body.
type clipper struct {
	blocks []block
	// opaque has the blocks that can hide any face, and media those that hide their own kind.
	opaque *boxTree
	media  map[document.SurfaceKind]*boxTree
	// used marks the blocks that have cut the polygon in hand, so that each cuts it once.
	used []bool
	cuts int // how many those are
}

func newClipper(blocks []block) *clipper {
	var opaque []boxItem
	media := map[document.SurfaceKind][]boxItem{}
	for i := range blocks {
		item := boxItem{box: blocks[i].Solid.Bounds(), index: i}
		if blocks[i].opaque {
			opaque = append(opaque, item)
		} else if medium := blocks[i].medium; isMedium(medium) {
			media[medium] = append(media[medium], item)
		}
	}
	c := &clipper{blocks: blocks, opaque: newBoxTree(opaque), media: map[document.SurfaceKind]*boxTree{}, used: make([]bool, len(blocks))}
	for medium, items := range media {
		c.media[medium] = newBoxTree(items)
	}
	return c
}

// appendVisible appends the parts of a polygon, on a side of the block own, that no other block hides.
// It cuts with the block nearest to the polygon's middle first, which halves the work at each step.
// What is left of a cut goes first to a block that covers most of it: among blocks that overlap
// in steps, the nearest would take off one step at a time.
func (c *clipper) appendVisible(to []polygon, p polygon, own int, s side) []polygon {
	var outside []polygon
	cuts := func(i int) bool {
		if i == own || c.used[i] || !c.blocks[i].hides(s, i > own) {
			return false
		}
		rest, cut := c.blocks[i].subtractFrom(p, s.Plane)
		if cut {
			outside = rest
		}
		return cut
	}
	found := -1
	if c.cuts > 0 {
		found = c.find(coverSearch(p.bounds(), cuts), s.kind)
	}
	if found < 0 {
		found = c.find(nearestSearch(p.bounds(), cuts), s.kind)
	}
	if found < 0 {
		return append(to, p)
	}
	c.used[found] = true
	c.cuts++
	for _, rest := range outside {
		to = c.appendVisible(to, rest, own, s)
	}
	c.used[found] = false
	c.cuts--
	return to
}

// find returns the result of a search among the blocks that can hide a kind of face.
func (c *clipper) find(s search, kind document.SurfaceKind) int {
	s.run(c.opaque)
	s.run(c.media[kind])
	return s.found
}

// subtractFrom returns the parts of a polygon that are outside k, unless k takes nothing from it.
func (k *block) subtractFrom(p polygon, in geom.Plane) (outside []polygon, cut bool) {
	if slices.ContainsFunc(k.sides, func(s side) bool { return p.isOver(s.Plane) }) {
		return nil, false // the usual case, found without making any polygon
	}
	for i, s := range k.sides {
		if s.Holds(epsilon, p...) {
			if s.Normal.Dot(in.Normal) > 0 && !in.Holds(epsilon, k.Solid.Polygon(i)...) {
				return nil, false // nearly flush, so that each might take away the other
			}
			continue
		}
		var over polygon
		over, p = p.split(s.Plane)
		if p == nil {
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
