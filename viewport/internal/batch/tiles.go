package batch

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/projection"
)

// tiles enqueues a quad for each tile of a patch that lies within sight.
func (b *tileBuilder) tiles(c *canvas, p *patch, sight image.Rectangle) {
	chunk := b.view.Tiles.Nodes[p.node].Chunk
	depths, raised := chunk.Depths(c.Layer), b.view.Tiles.Nodes[c.Root].Raised()
	to := p.to.Intersect(sight).Intersect(p.from.Add(p.shift).Inset(-maxStretch))
	for y := to.Min.Y; y < to.Max.Y; y++ {
		row := min(max(y-p.shift.Y, p.from.Min.Y), p.from.Max.Y-1)
		for x := to.Min.X; x < to.Max.X; x++ {
			from := image.Pt(min(max(x-p.shift.X, p.from.Min.X), p.from.Max.X-1), row)
			_, i := document.Locate(from)
			t := tile{Cell: chunk.Cells[i], at: image.Pt(x, y), from: from, key: depths[i], chunk: chunk}
			if t.Empty() {
				continue
			}
			if t.at != from {
				t.key = projection.DepthKey(c.Grid, t.at, t.Height())
			}
			if raised {
				b.raisedTile(c, &t)
			} else {
				b.enqueue(t.key, b.top(c, t.Cell, t.at, document.Vec2{}))
			}
		}
	}
	for _, loose := range chunk.Loose {
		if from := chunk.At.Cell(loose.Index); from.In(p.from) && !loose.Cell.Empty() {
			at := from.Add(p.shift)
			key := projection.DepthKey(c.Grid, at, max(loose.Cell.Height(), chunk.Cells[loose.Index].Height()))
			quad := b.top(c, loose.Cell, at, loose.Offset)
			quad.Color[3] = uint8(float64(quad.Color[3])*loose.Opacity() + 0.5)
			b.enqueue(key, quad)
		}
	}
}

// tile is a cell of a chunk on its way to being drawn at another, or the same, place.
type tile struct {
	document.Cell
	at, from image.Point
	key      uint64
	chunk    *projection.Chunk
}

// paint returns the region and colour that a cell shows.
func (b *tileBuilder) paint(c *canvas, cell document.Cell) (int32, [4]uint8) {
	if cell.IsValue() {
		return projection.SolidRegion, tinted(faded(c.ValueColor(cell.Value()), projection.ValueOpacity), c.tint)
	}
	return b.view.Art.RegionOf(cell), tinted(opaqueWhite, c.tint)
}

// top returns the quad of a cell's own tile.
func (b *tileBuilder) top(c *canvas, cell document.Cell, at image.Point, offset document.Vec2) Quad {
	region, color := b.paint(c, cell)
	q := b.place(c, region, cell, c.Grid.Corner(at).Add(offset))
	q.Color = color
	return q
}

// place returns the quad of a region with a cell's orientation, palette and
// height, for the cell whose bounding box starts at corner.
func (b *tileBuilder) place(c *canvas, region int32, cell document.Cell, corner document.Vec2) Quad {
	art := &b.view.Art
	card := art.Place(&c.Grid, region, cell.Orient())
	corner = corner.Add(card.Corner)
	u := card.U
	v := card.V
	if projection.StandsIn(region) && c.Grid.Oblique() { // a colour fills the cell itself
		_, u, v = lattice(c.Grid)
		corner = corner.Sub(document.Vec2{v[0], 0})
	}
	var lift document.Vec3
	if h := cell.Height(); h != 0 {
		lift = c.Lift(h)
	}
	// Leaving out clear margins saves much of the fill on isometric art.
	lo, hi := art.Content(art.Regions[region].Shown)
	q := c.quad(corner.Add(u.Mul(lo[0])).Add(v.Mul(lo[1])), u.Mul(hi[0]-lo[0]), v.Mul(hi[1]-lo[1]), lift)
	q.Part = [4]float32{float32(lo[0]), float32(lo[1]), float32(hi[0]), float32(hi[1])}
	q.Word = uint32(projection.NewLook(region, cell.Palette()))
	if projection.StandsIn(region) {
		q.Cut[0], q.Cut[1] = cut(c.Grid)
	}
	return q
}

// cut returns x and y such that a cell is where x·|u| + y·|v| <= 1, with u and v
// running from -1 to 1 across its bounding box.
func cut(g document.Grid) (x, y float32) {
	size := g.Size()
	switch {
	case g.Kind == document.Orthogonal:
		return 0, 0
	case g.Kind != document.Hexagonal:
		return 1, 1
	case g.StaggerX:
		return 1, float32(1 - float64(g.HexSide)/size[0])
	}
	return float32(1 - float64(g.HexSide)/size[1]), 1
}

// ghostOpacity is how solid a preview of cells is.
const ghostOpacity = 0.7

func (b *tileBuilder) ghost(l *projection.Layer, cells []document.PlacedCell) {
	if l == nil || b.view.EdgeOn(l.Plane) {
		return
	}
	c := b.canvas(l)
	c.tint[3] = ghostOpacity
	c.draw.Depth = Ignore
	c.draw.Blend = document.BlendNormal
	for _, p := range cells {
		if !p.Cell.Empty() {
			b.enqueue(projection.DepthKey(l.Grid, p.At, p.Cell.Height()), b.top(&c, p.Cell, p.At, document.Vec2{}))
		}
	}
	b.flush(c.draw, true)
}

func (b *tileBuilder) imageLayer(l *projection.Layer) {
	if b.view.EdgeOn(l.Plane) {
		return
	}
	c, size := b.canvas(l), b.view.Art.ImageSize(l)
	lo, hi := b.view.Sight(l, horizon*b.view.Camera.Distance)
	d := c.draw
	d.Kind, d.Picture = Picture, l.Picture
	var part [4]float32
	for i, wrap := range l.Wrap {
		start := l.Scrolled[i] + l.ImageOffset[i]
		lo[i], hi[i] = math.Floor(lo[i])-1, math.Ceil(hi[i])+1
		switch wrap {
		case document.WrapBlank:
			lo[i], hi[i] = start, start+size[i]
		case document.WrapRepeat:
			start += math.Floor((c.anchor[i]-start)/size[i]) * size[i] // keeps coordinates small
			d.Repeat[i] = true
		}
		if l.Frame[i] > 0 {
			lo[i], hi[i] = max(lo[i], 0), min(hi[i], l.Frame[i])
			if lo[i] >= hi[i] {
				return
			}
		}
		part[i], part[i+2] = float32((lo[i]-start)/size[i]), float32((hi[i]-start)/size[i])
	}
	q := c.quad(lo, document.Vec2{hi[0] - lo[0], 0}, document.Vec2{0, hi[1] - lo[1]}, document.Vec3{})
	q.Part = part
	b.single(d, q)
}
