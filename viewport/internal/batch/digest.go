package batch

import (
	"hash/maphash"
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

var digestSeed = maphash.MakeSeed()

// digestible reports whether the reach of a kind's elements can be told.
func digestible(kind Kind) bool {
	switch kind {
	case Tiles, LookPages, ColorPages, Picture, Text, Triangles, Sprites, Icons, Lines, ThinLines:
		return true
	default:
		return false
	}
}

// digest adds a draw to the squares that it touches.
func (d *Damage) digest(draw *Draw) {
	manner := struct {
		Draw
		picture *asset.Image
	}{Draw: *draw}
	manner.First = 0
	manner.Count = 0
	manner.Offset = [3]float32{}
	manner.Bias = 0
	if draw.Kind == Picture {
		manner.picture = d.view.Art.Pictures[draw.Picture].Image
	}
	key := runKey{kind: draw.Kind, manner: digest(maphash.Comparable(digestSeed, manner)), origin: d.eye().Add(d.pixels(draw.Offset))}
	if draw.Kind != LookPages && draw.Kind != ColorPages {
		d.digestElements(draw, key, draw.First, draw.Count)
		return
	}
	for i := draw.First; i < draw.First+draw.Count; i++ {
		key.page = *d.pages[i]
		key.page.Quad = 0
		d.digestElements(draw, key, i, 1)
	}
}

// eye returns the middle of the view, in the pixels of the world.
func (d *Damage) eye() document.Vec2 {
	size, corner := d.now.seen.Size(), d.now.seen.Min
	return document.Vec2{float64(corner.X) + float64(size.X)/2, float64(corner.Y) + float64(size.Y)/2}
}

func (d *Damage) coverElements(draw *Draw, key runKey, first, end int32) {
	now, eye := &d.now, d.eye()
	h, origin := key.manner, key.origin
	switch draw.Kind {
	case Tiles, LookPages, ColorPages, Picture, Text:
		for i := first; i < end; i++ {
			q := &now.quads.values[i]
			now.quads.reach[i] = d.coverQuad(h, q, d.pages[i], origin.Add(d.pixels(q.Corner)))
		}
	case Triangles:
		for i := first; i+2 < end; i += 3 {
			reachAll(now.points.reach[i:i+3], d.coverTriangle(h, now.points.values[i:i+3], origin))
		}
	case Sprites, Icons:
		right, down := d.pixels(draw.Right), d.pixels(draw.Down)
		along := func(x, y float32) document.Vec2 { return right.Mul(float64(x)).Add(down.Mul(float64(y))) }
		for i := first; i < end; i++ {
			s := &now.sprites.values[i]
			now.sprites.reach[i] = d.cover(h.with(uint64(s.Look)).withColor(s.Color),
				eye.Add(d.pixels(s.Pos)).Add(along(s.Corner[0], s.Corner[1])),
				along(s.Edges[0], s.Edges[1]), along(s.Edges[2], s.Edges[3]))
		}
	case Lines, ThinLines:
		for i := first; i+1 < end; i += 2 {
			p, q := &now.points.values[i], &now.points.values[i+1]
			h := h.withColor([4]uint8{p.Color.R, p.Color.G, p.Color.B, p.Color.A}).
				withColor([4]uint8{q.Color.R, q.Color.G, q.Color.B, q.Color.A})
			from, to := origin.Add(d.pixels(p.Pos)), origin.Add(d.pixels(q.Pos))
			reachAll(now.points.reach[i:i+2], d.stroke(h.withFloats(p.Width), from, to, float64(p.Width+draw.Width)+2, p.Color == q.Color))
		}
	default: // not digestible
	}
}

// reachAll widens the reach of some points, which several draws may share.
func reachAll(points []image.Rectangle, squares image.Rectangle) {
	for i := range points {
		points[i] = points[i].Union(squares)
	}
}

// pixels returns how far a vector goes across the view and down it.
func (d *Damage) pixels(v [3]float32) document.Vec2 {
	wide := document.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
	return document.Vec2{wide.Dot(d.view.Right), -wide.Dot(d.view.Up)}.Mul(d.view.Camera.Zoom)
}

// touched returns the squares in sight that a box of the world's pixels reaches. It
// takes those at the rim as whole, so that their digests hold while the view pans over them.
func (d *Damage) touched(lo, hi document.Vec2, margin float64) image.Rectangle {
	seen := image.Rectangle{Min: d.now.squares.Min.Mul(1 << squareBits), Max: d.now.squares.Max.Mul(1 << squareBits)}
	x := func(v float64) int { return int(math.Floor(min(max(v, float64(seen.Min.X)), float64(seen.Max.X)))) }
	y := func(v float64) int { return int(math.Floor(min(max(v, float64(seen.Min.Y)), float64(seen.Max.Y)))) }
	r := image.Rect(x(lo[0]-margin), y(lo[1]-margin), x(hi[0]+margin+1), y(hi[1]+margin+1)).Intersect(seen)
	if r.Empty() {
		return r
	}
	return squaresOf(r)
}

// smallestCell is the least size in pixels of cells that are digested one by one.
const smallestCell = 4

// coverQuad adds a quad, which shows a page unless that is nil.
func (d *Damage) coverQuad(h digest, q *Quad, page *Page, corner document.Vec2) image.Rectangle {
	u, v := d.pixels(q.U), d.pixels(q.V)
	content := uint64(q.Word)
	if page != nil {
		cell := document.Vec2{u[0] / float64(q.Part[2]-q.Part[0]), v[1] / float64(q.Part[3]-q.Part[1])}
		if !page.Colors && u[1] == 0 && v[0] == 0 && min(cell[0], cell[1]) >= smallestCell {
			return d.coverCells(h, q, page, corner, cell)
		}
		anywhere := *page
		anywhere.Quad = 0
		content = maphash.Comparable(digestSeed, anywhere)
	}
	h = h.with(content).withColor(q.Color).withFloats(q.Part[0], q.Part[1], q.Part[2], q.Part[3], q.Shade, q.Cut[0], q.Cut[1])
	return d.cover(h, corner, u, v)
}

// coverCells gives each square under an upright page of looks only the cells that
// lie on it, so that painting one cell does not make its whole chunk stale.
func (d *Damage) coverCells(h digest, q *Quad, page *Page, corner, cell document.Vec2) image.Rectangle {
	part := image.Rect(int(q.Part[0]), int(q.Part[1]), int(q.Part[2]), int(q.Part[3]))
	extent := func(cells image.Point) document.Vec2 {
		return document.Vec2{float64(cells.X) * cell[0], float64(cells.Y) * cell[1]}
	}
	origin := corner.Sub(extent(part.Min))
	h = h.withPlace(origin).withPlace(cell.Mul(document.ChunkSide)).withFloats(q.Shade).with(d.view.Art.SheetStamp)
	// A pixel beside a cell's edge may be drawn from either side of it.
	cellAt := func(pixel, margin, axis int) int {
		return int(math.Floor((float64(pixel+margin) - origin[axis]) / cell[axis]))
	}
	cells := &d.view.Tiles.Nodes[page.Node].Chunk.Cells
	squares := d.touched(corner, corner.Add(extent(part.Size())), 1)
	for y := squares.Min.Y; y < squares.Max.Y; y++ {
		for x := squares.Min.X; x < squares.Max.X; x++ {
			r := square(x, y)
			under := image.Rect(cellAt(r.Min.X, -1, 0), cellAt(r.Min.Y, -1, 1), cellAt(r.Max.X, 0, 0)+1, cellAt(r.Max.Y, 0, 1)+1).
				Intersect(part)
			sum := h.with(uint64(under.Min.X)<<32 ^ uint64(under.Min.Y)).with(uint64(under.Dx()))
			for row := under.Min.Y; row < under.Max.Y; row++ {
				first := min(max(row, int(q.Color[1])), int(q.Color[3])) * document.ChunkSide
				for column := under.Min.X; column < under.Max.X; column++ {
					sum = sum.with(uint64(cells[first+min(max(column, int(q.Color[0])), int(q.Color[2]))]))
				}
			}
			d.now.add(x, y, sum)
		}
	}
	return squares
}

func (d *Damage) coverTriangle(h digest, corners []Point, origin document.Vec2) image.Rectangle {
	lo, hi := document.Vec2{math.Inf(1), math.Inf(1)}, document.Vec2{math.Inf(-1), math.Inf(-1)}
	for _, p := range corners {
		at := origin.Add(d.pixels(p.Pos))
		h = h.withPlace(at).withColor([4]uint8{p.Color.R, p.Color.G, p.Color.B, p.Color.A})
		lo = document.Vec2{min(lo[0], at[0]), min(lo[1], at[1])}
		hi = document.Vec2{max(hi[0], at[0]), max(hi[1], at[1])}
	}
	if seen := d.now.seen; !image.Pt(int(lo[0]), int(lo[1])).In(seen) || !image.Pt(int(hi[0]), int(hi[1])).In(seen) {
		h = h.with(uint64(seen.Min.X)).with(uint64(seen.Min.Y)) // cutting it at the view's edge may move its own by a pixel
	}
	return d.addTo(d.touched(lo, hi, 1), h)
}

func (d *Damage) addTo(squares image.Rectangle, h digest) image.Rectangle {
	for y := squares.Min.Y; y < squares.Max.Y; y++ {
		for x := squares.Min.X; x < squares.Max.X; x++ {
			d.now.add(x, y, h)
		}
	}
	return squares
}

// cover adds a parallelogram. Like the others that add an element, it returns the squares that it reaches.
func (d *Damage) cover(h digest, corner, u, v document.Vec2) image.Rectangle {
	var lo, hi document.Vec2
	for i := range corner {
		lo[i], hi[i] = corner[i]+min(u[i], 0)+min(v[i], 0), corner[i]+max(u[i], 0)+max(v[i], 0)
	}
	return d.addTo(d.touched(lo, hi, 1), h.withPlace(corner).withPlace(u).withPlace(v))
}

// stroke adds a line. One that is level or upright and of one colour counts only as
// far as it is near a square, because the lines of a grid end wherever the view does.
func (d *Damage) stroke(h digest, from, to document.Vec2, margin float64, even bool) image.Rectangle {
	even = even && (from[0] == to[0] || from[1] == to[1])
	r := d.touched(document.Vec2{min(from[0], to[0]), min(from[1], to[1])}, document.Vec2{max(from[0], to[0]), max(from[1], to[1])}, margin)
	whole, seen := h.withPlace(from).withPlace(to), d.now.seen
	if !image.Pt(int(from[0]), int(from[1])).In(seen) || !image.Pt(int(to[0]), int(to[1])).In(seen) {
		whole = whole.with(uint64(seen.Min.X)).with(uint64(seen.Min.Y)) // it is cut before its ends go to whole pixels
	}
	// Most squares of an even line see neither of its ends, and so only where it passes.
	const far = 1 << 40
	pixel := func(x, y float64) image.Point {
		return image.Pt(int(min(max(x, -far), far)), int(min(max(y, -far), far)))
	}
	lo, hi := pixel(min(from[0], to[0]), min(from[1], to[1])), pixel(max(from[0], to[0])-1, max(from[1], to[1])-1)
	passing := h.with(0).withPlace(document.Vec2{from[0], 0})
	if from[1] == to[1] {
		passing = h.with(1).withPlace(document.Vec2{0, from[1]})
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if !even {
				d.now.add(x, y, whole)
				continue
			}
			near := square(x, y).Inset(-2 * int(margin))
			if near.Min.X > lo.X && near.Max.X <= hi.X || near.Min.Y > lo.Y && near.Max.Y <= hi.Y {
				d.now.add(x, y, passing)
				continue
			}
			cut := func(p document.Vec2) document.Vec2 {
				return document.Vec2{
					min(max(p[0], float64(near.Min.X)), float64(near.Max.X)), min(max(p[1], float64(near.Min.Y)), float64(near.Max.Y)),
				}
			}
			d.now.add(x, y, h.withPlace(cut(from)).withPlace(cut(to)))
		}
	}
	return r
}

// digest sums up values and their order.
type digest uint64

func (h digest) with(v uint64) digest {
	h = (h ^ digest(v)) * 0x9e3779b97f4a7c15
	return h ^ h>>29 + 1
}

func (h digest) withColor(c [4]uint8) digest {
	return h.with(uint64(c[0]) | uint64(c[1])<<8 | uint64(c[2])<<16 | uint64(c[3])<<24)
}

func (h digest) withFloats(values ...float32) digest {
	for _, v := range values {
		h = h.with(uint64(math.Float32bits(v)))
	}
	return h
}

// withPlace rounds to 1/64 of a pixel, which is above the noise of measuring from another eye.
func (h digest) withPlace(p document.Vec2) digest {
	return h.with(uint64(int64(math.Floor(p[0]*64 + 0.5)))).with(uint64(int64(math.Floor(p[1]*64 + 0.5))))
}
