package batch

import (
	"image"

	"fio-editor/document"
	"fio-editor/projection"
)

// tileBuilder adds tile, value and image layers.
type tileBuilder struct {
	*frame
	// entities has the sprites that are sorted among tiles.
	entities *entityBuilder
	patches  []patch
	kept     keptQuads
}

// patch is the visible part of one node of a layer's chunks.
type patch struct {
	node  int32
	level int
	// corner is the node's first cell. The cells in from show in the cells of to,
	// once moved by shift; where to is larger, the edge cells are repeated.
	corner, shift image.Point
	from, to      image.Rectangle
	// pixels is how large a cell appears. A patch may be reduced to a colour a
	// cell only where a texel is smaller than a pixel.
	pixels             float64
	reducible, reduced bool
}

const (
	// smallLayer is the number of chunks up to which a layer is always drawn in full.
	smallLayer = 16
	// coarsest is how many pixels a texel of a reduction may cover.
	coarsest = 2
	// quadBudget is the number of quads of a layer beyond which small cells are reduced.
	quadBudget = 40_000
	// maxRepeats bounds the copies of a repeating layer along each axis, and
	// maxStretch how far edge cells are repeated one quad at a time.
	maxRepeats = 128
	maxStretch = 256
)

// search is the state of culling one copy of a layer.
type search struct {
	*canvas
	// sight holds every cell that may show, source the cells to take, and shift
	// where this copy puts them.
	sight, source image.Rectangle
	shift         image.Point
	parallax      document.Vec3
	reducible     bool
}

func (b *tileBuilder) cells(slot int32) {
	v := &b.view
	c := b.canvas(&v.Layers[slot])
	root := &v.Tiles.Nodes[c.Root]
	edgeOn := v.EdgeOn(c.Plane)
	if edgeOn {
		b.edgeOnLayer(&c)
		if !root.Raised() || c.Grid.Kind != document.Orthogonal {
			return
		}
		c.draw.Depth = Write
	}
	sight := b.gatherPatches(&c)

	quads, overlapping := b.needsQuads(&c)
	overlapping = overlapping || b.entities.hasSortedSprites(slot)
	quads = quads || overlapping || edgeOn
	if quads && !edgeOn {
		b.reduceToBudget(&c)
	}
	values := c.Kind == document.ValueLayer
	b.pages(&c, slot, true, func(p *patch) bool { return p.reduced || values && !quads })
	if !quads {
		b.pages(&c, slot, false, func(p *patch) bool { return !p.reduced && !values })
		return
	}
	for i := range b.patches {
		if p := &b.patches[i]; !p.reduced {
			b.keptTiles(&c, p, sight)
		}
	}
	b.entities.enqueueSortedSprites(&c, slot)
	if c.draw.Depth == Test && !v.Flat && root.Raised() && c.Grid.Kind == document.Orthogonal {
		c.draw.Depth, overlapping = Write, true // translucent columns must still hide each other
	}
	b.flush(c.draw, overlapping)
}

// quadCost is what starting a quad costs a software renderer, in pixels filled.
const quadCost = 150

// needsQuads reports whether the patches must be drawn tile by tile, or are so
// sparse that this is far cheaper than looking up every pixel, and whether
// their tiles may overlap.
func (b *tileBuilder) needsQuads(c *canvas) (quads, overlapping bool) {
	var byTile, byPixel float64
	for i := range b.patches {
		if p := &b.patches[i]; !p.reduced {
			n := &b.view.Tiles.Nodes[p.node]
			survey, area := b.view.Tiles.Survey(c.Layer, n.Chunk), p.pixels*p.pixels
			quads, overlapping = quads || n.Raised(), overlapping || survey.Overlaps
			byTile += float64(survey.Tiles) * (area + quadCost)
			byPixel += float64(survey.Used.Dx()*survey.Used.Dy()) * area
		}
	}
	return quads || b.view.FaceOn(c.Plane) && 2*byTile < byPixel, overlapping
}

// everywhere holds all the cells of any layer.
var everywhere = projection.Span(image.Pt(projection.RootCorner, projection.RootCorner), projection.RootLevel)

// gatherPatches finds what shows of a layer, and returns a range that holds it.
func (b *tileBuilder) gatherPatches(c *canvas) image.Rectangle {
	v := &b.view
	b.patches = b.patches[:0]
	s := search{canvas: c, sight: everywhere, source: everywhere, parallax: v.Shift(c.Layer)}
	wraps := !c.Bounds.Empty() && c.Wrap != [2]document.Wrap{} && !v.EdgeOn(c.Plane)
	s.reducible = (c.Chunks > smallLayer || wraps) && !v.EdgeOn(c.Plane)
	if wraps || v.FaceOn(c.Plane) {
		root := &v.Tiles.Nodes[c.Root]
		margin := v.Art.Overhang + float64(root.Stray) + c.Lift(int(root.High)-int(root.Low)).Len()
		if v.Flat { // so that tiles which come into sight do not make the rim of a kept picture stale
			margin += (1 << squareBits) / v.Camera.Zoom
		}
		lo, hi := v.Sight(c.Layer, horizon*v.Camera.Distance)
		s.sight = c.Grid.Cover(lo.Sub(document.Vec2{margin, margin}), hi.Add(document.Vec2{margin, margin}))
	}
	copies := image.Rect(0, 0, 1, 1)
	if wraps {
		s.source = c.Bounds
		copies.Min.X, copies.Max.X = repeats(c.Wrap[0], c.Bounds.Min.X, c.Bounds.Dx(), s.sight.Min.X, s.sight.Max.X)
		copies.Min.Y, copies.Max.Y = repeats(c.Wrap[1], c.Bounds.Min.Y, c.Bounds.Dy(), s.sight.Min.Y, s.sight.Max.Y)
	}
	for y := copies.Min.Y; y < copies.Max.Y; y++ {
		for x := copies.Min.X; x < copies.Max.X; x++ {
			s.shift = image.Pt(x*c.Bounds.Dx(), y*c.Bounds.Dy())
			b.visit(&s, c.Root, projection.RootLevel, everywhere.Min)
		}
	}
	if !v.FaceOn(c.Plane) {
		return everywhere
	}
	return s.sight
}

// horizon is how far endless layers reach in a perspective view, in multiples
// of the camera's distance.
const horizon = 6

// repeats returns the copies of the cells from first that are needed to cover lo to hi.
func repeats(wrap document.Wrap, first, count, lo, hi int) (from, to int) {
	if wrap != document.WrapRepeat {
		return 0, 1
	}
	floorDiv := func(a int) int { return (a - (a%count+count)%count) / count }
	from, to = floorDiv(lo-first), floorDiv(hi-1-first)+1
	middle := (from + to) / 2
	return max(from, middle-maxRepeats/2), min(to, middle+maxRepeats/2)
}

// shown returns where the cells in from show: in this copy, and stretched out
// of sight where they lie on a clamped edge.
func (s *search) shown(from image.Rectangle) image.Rectangle {
	to := from.Add(s.shift)
	stretch := func(wrap document.Wrap, first, last bool, lo, hi *int, sightLo, sightHi int) {
		if wrap == document.WrapClamp && first {
			*lo = min(*lo, sightLo)
		}
		if wrap == document.WrapClamp && last {
			*hi = max(*hi, sightHi)
		}
	}
	if s.source != everywhere {
		stretch(s.Wrap[0], from.Min.X == s.source.Min.X, from.Max.X == s.source.Max.X, &to.Min.X, &to.Max.X, s.sight.Min.X, s.sight.Max.X)
		stretch(s.Wrap[1], from.Min.Y == s.source.Min.Y, from.Max.Y == s.source.Max.Y, &to.Min.Y, &to.Max.Y, s.sight.Min.Y, s.sight.Max.Y)
	}
	return to
}

func (b *tileBuilder) visit(s *search, node int32, level int, corner image.Point) {
	if node == 0 {
		return
	}
	v := &b.view
	from := projection.Span(corner, level).Intersect(s.source)
	if from.Empty() {
		return
	}
	n, to := &v.Tiles.Nodes[node], s.shown(from)
	box := s.Box(to, int(n.Low), int(n.High))
	box.Min, box.Max = box.Min.Add(s.parallax), box.Max.Add(s.parallax)
	if !v.Frustum.SeesBox(&box, 2*(v.Art.Overhang+float64(n.Stray))) {
		return
	}
	zoom := v.PixelsPerUnitIn(box)
	p := patch{node: node, level: level, corner: corner, shift: s.shift, from: from, to: to}
	p.pixels, p.reducible = zoom*float64(max(s.Grid.Cell.X, s.Grid.Cell.Y)), s.reducible && zoom < 1
	p.reduced = p.reducible && p.pixels*float64(int(1)<<level) < coarsest
	switch {
	case p.reduced:
		b.patches = append(b.patches, p)
	case level == 0:
		p.from = from.Intersect(v.Tiles.Survey(s.Layer, n.Chunk).Used)
		if !p.from.Empty() {
			p.to = s.shown(p.from)
			b.patches = append(b.patches, p)
		}
	default:
		for q, child := range n.Child {
			b.visit(s, child, level-1, projection.Quarter(corner, level, q))
		}
	}
}

// reduceToBudget gives up the smallest cells of a layer that needs too many quads.
func (b *tileBuilder) reduceToBudget(c *canvas) {
	for limit := 3.0; limit <= 12; limit *= 2 {
		total := 0
		for i := range b.patches {
			if p := &b.patches[i]; !p.reduced {
				stretched := p.to.Dx()*p.to.Dy() - p.from.Dx()*p.from.Dy()
				total += b.view.Tiles.Survey(c.Layer, b.view.Tiles.Nodes[p.node].Chunk).Tiles + stretched
			}
		}
		if total <= quadBudget {
			return
		}
		for i := range b.patches {
			p := &b.patches[i]
			p.reduced = p.reduced || p.reducible && p.pixels < limit
		}
	}
}

// pages draws the chosen patches from pages, in one call.
func (b *tileBuilder) pages(c *canvas, slot int32, colors bool, chosen func(*patch) bool) {
	art, first := &b.view.Art, len(b.Quads)
	d, stamp := c.draw, art.SheetStamp
	d.Kind = LookPages
	if colors {
		d.Kind, stamp = ColorPages, max(stamp, art.PaletteStamp, c.Stamp)
	}
	for i := range b.patches {
		p := &b.patches[i]
		if !chosen(p) {
			continue
		}
		n := &b.view.Tiles.Nodes[p.node]
		b.Pages = append(b.Pages, Page{int32(len(b.Quads)), slot, p.node, p.level, colors, max(stamp, n.Stamp)})
		b.Quads = append(b.Quads, c.page(p, c.Lift((int(n.Low)+int(n.High))/2)))
	}
	b.add(d, first, len(b.Quads))
}

func (c *canvas) page(p *patch, lift document.Vec3) Quad {
	start, across, down := lattice(c.Grid)
	corner := start.Add(across.Mul(float64(p.to.Min.X))).Add(down.Mul(float64(p.to.Min.Y)))
	q := c.quad(corner, across.Mul(float64(p.to.Dx())), down.Mul(float64(p.to.Dy())), lift)
	within, from := p.to.Sub(p.shift).Sub(p.corner), p.from.Sub(p.corner)
	for i, cell := range [4]int{within.Min.X, within.Min.Y, within.Max.X, within.Max.Y} {
		q.Part[i] = float32(cell) / float32(int(1)<<p.level)
	}
	for i, cell := range [4]int{from.Min.X, from.Min.Y, from.Max.X - 1, from.Max.Y - 1} {
		q.Color[i] = uint8(cell >> p.level)
	}
	return q
}

// lattice returns where cell 0,0 starts and the steps to the next column and
// row. It is exact but for zigzag grids, whose zigzag it straightens.
func lattice(g document.Grid) (start, across, down document.Vec2) {
	zero := g.Corner(image.Point{})
	across, down = g.Corner(image.Pt(2, 0)).Sub(zero).Mul(0.5), g.Corner(image.Pt(0, 2)).Sub(zero).Mul(0.5)
	middle := g.Center(image.Point{}).Add(g.Center(image.Pt(1, 1))).Mul(0.5)
	return middle.Sub(across).Sub(down), across, down
}

// edgeOnLayer marks where a layer that is seen as a line lies.
func (b *tileBuilder) edgeOnLayer(c *canvas) {
	if b.options.Bare || c.Root == 0 {
		return
	}
	box, first := c.Box(b.view.Tiles.Used(c.Layer), 0, 0), len(b.Points)
	b.line(box.Min, box.Max, faded(b.options.Colors.Edge, 0.6), b.hairline)
	b.lines(first, Ignore)
}
