package batch

import (
	"hash/maphash"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/internal/scene"
)

// Damage tells which pixels of a flat view differ from its last frame, so that a
// software renderer draws only those. It knows nothing of edits: it cuts the
// world's picture into squares, and keeps a digest of all that is drawn on each.
type Damage struct {
	// Draws is how many of the list's first draws it covers. It may be none.
	Draws int
	// Shift takes a pixel of the last frame to its place in this one, and Stale is
	// what must be drawn again after that.
	Shift image.Point
	Stale []image.Rectangle

	now, last sheet
	view      *scene.View
	// pages has the digest of each quad's page, or zero.
	pages []uint64
}

// sheet is the digests of one frame.
type sheet struct {
	setting setting
	// seen is the view in the pixels of the world, and squares those that it touches.
	seen, squares image.Rectangle
	digests       []uint64
}

// setting is what every pixel depends on, besides the list.
type setting struct {
	kind        camera.Kind
	size        image.Point
	zoom, scale float64
	art         [3]uint64
}

const (
	// squareBits gives the side of a square in pixels.
	squareBits = 5
	// mostElements bounds the quads, sprites and lines that are digested in a frame, and
	// mostRepeats those that are drawn again because there are several stale rectangles.
	mostElements = 60_000
	mostRepeats  = 12_000
	mostStale    = 12
)

var digestSeed = maphash.MakeSeed()

// Forget makes all of the next frame stale.
func (d *Damage) Forget() { d.Draws, d.now.setting = 0, setting{} }

// Compare takes the list of a whole flat view, whose pages have their slots.
func (d *Damage) Compare(v *scene.View, list *List) {
	d.now, d.last, d.view = d.last, d.now, v
	c, now := &v.Camera, &d.now
	corner := image.Pt(int(math.Round(v.Eye.Dot(v.Right)*c.Zoom-float64(c.Size.X)/2)),
		int(math.Round(-v.Eye.Dot(v.Up)*c.Zoom-float64(c.Size.Y)/2)))
	now.setting = setting{c.Kind, c.Size, c.Zoom, c.Scale, [3]uint64{v.Art.RegionStamp, v.Art.FrameStamp, v.Art.PaletteStamp}}
	now.seen = image.Rectangle{Min: corner, Max: corner.Add(c.Size)}
	now.squares = squaresOf(now.seen)
	now.digests, d.pages = zeros(now.digests, now.squares.Dx()*now.squares.Dy()), zeros(d.pages, len(list.Quads))
	for _, p := range list.Pages {
		quad := p.Quad
		p.Quad = 0
		d.pages[quad] = maphash.Comparable(digestSeed, p) | 1
	}

	elements := 0
	for d.Draws = 0; d.Draws < len(list.Draws); d.Draws++ {
		draw := &list.Draws[d.Draws]
		if elements+int(draw.Count) > mostElements || draw.Depth != Ignore || !d.digest(list, draw) {
			break
		}
		elements += int(draw.Count)
	}
	if d.Draws == 0 {
		d.Forget()
	}
	d.Shift, d.Stale = d.last.seen.Min.Sub(corner), d.Stale[:0]
	if now.setting != d.last.setting {
		d.Stale = append(d.Stale, image.Rectangle{Max: c.Size})
		return
	}
	d.findStale()
	if n := len(d.Stale); n > mostStale || n > 1 && (n-1)*elements > mostRepeats {
		for _, r := range d.Stale {
			d.Stale[0] = d.Stale[0].Union(r)
		}
		d.Stale = d.Stale[:1]
	}
}

func zeros(reuse []uint64, n int) []uint64 {
	reuse = slices.Grow(reuse[:0], n)[:n]
	clear(reuse)
	return reuse
}

func squaresOf(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X>>squareBits, r.Min.Y>>squareBits, (r.Max.X-1)>>squareBits+1, (r.Max.Y-1)>>squareBits+1)
}

func square(x, y int) image.Rectangle {
	return image.Rect(x<<squareBits, y<<squareBits, (x+1)<<squareBits, (y+1)<<squareBits)
}

func (s *sheet) at(x, y int) *uint64 {
	return &s.digests[(y-s.squares.Min.Y)*s.squares.Dx()+x-s.squares.Min.X]
}

// findStale joins the stale squares of a row into runs, and each run to an equal one above it.
func (d *Damage) findStale() {
	now, last := &d.now, &d.last
	for y := now.squares.Min.Y; y < now.squares.Max.Y; y++ {
		var run image.Rectangle
		for x := now.squares.Min.X; x <= now.squares.Max.X; x++ {
			if r := square(x, y).Intersect(now.seen); !r.Empty() && (!r.In(last.seen) || *now.at(x, y) != *last.at(x, y)) {
				run = run.Union(r.Sub(now.seen.Min))
				continue
			}
			if run.Empty() {
				continue
			}
			above := slices.IndexFunc(d.Stale, func(r image.Rectangle) bool {
				return r.Min.X == run.Min.X && r.Max.X == run.Max.X && r.Max.Y == run.Min.Y
			})
			if above >= 0 {
				d.Stale[above].Max.Y = run.Max.Y
			} else {
				d.Stale = append(d.Stale, run)
			}
			run = image.Rectangle{}
		}
	}
}

// digest adds a draw to the squares that it touches, or reports that it is of a kind that it cannot.
func (d *Damage) digest(list *List, draw *Draw) bool {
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
	h := digest(maphash.Comparable(digestSeed, manner))
	first := draw.First
	end := draw.First + draw.Count
	size, corner := d.now.seen.Size(), d.now.seen.Min
	eye := document.Vec2{float64(corner.X) + float64(size.X)/2, float64(corner.Y) + float64(size.Y)/2}
	origin := eye.Add(d.pixels(draw.Offset))
	switch draw.Kind {
	case Tiles, LookPages, ColorPages, Picture:
		for i := first; i < end; i++ {
			q, content := &list.Quads[i], d.pages[i]
			if content == 0 {
				content = uint64(q.Word)
			}
			h := h.with(content).withColor(q.Color).withFloats(q.Part[0], q.Part[1], q.Part[2], q.Part[3], q.Shade, q.Cut[0], q.Cut[1])
			d.cover(h, origin.Add(d.pixels(q.Corner)), d.pixels(q.U), d.pixels(q.V))
		}
	case Sprites:
		right, down := d.pixels(draw.Right), d.pixels(draw.Down)
		along := func(x, y float32) document.Vec2 { return right.Mul(float64(x)).Add(down.Mul(float64(y))) }
		for i := first; i < end; i++ {
			s := &list.Sprites[i]
			d.cover(h.with(uint64(s.Look)).withColor(s.Color), eye.Add(d.pixels(s.Pos)).Add(along(s.Corner[0], s.Corner[1])),
				along(s.Edges[0], s.Edges[1]), along(s.Edges[2], s.Edges[3]))
		}
	case Lines, ThinLines:
		for i := first; i+1 < end; i += 2 {
			p, q := &list.Points[i], &list.Points[i+1]
			h := h.withColor([4]uint8{p.Color.R, p.Color.G, p.Color.B, p.Color.A}).
				withColor([4]uint8{q.Color.R, q.Color.G, q.Color.B, q.Color.A})
			d.stroke(h.withFloats(p.Width), origin.Add(d.pixels(p.Pos)), origin.Add(d.pixels(q.Pos)), float64(p.Width+draw.Width)+2,
				p.Color == q.Color)
		}
	default:
		return false
	}
	return true
}

// pixels returns how far a vector goes across the view and down it.
func (d *Damage) pixels(v [3]float32) document.Vec2 {
	wide := document.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
	return document.Vec2{wide.Dot(d.view.Right), -wide.Dot(d.view.Up)}.Mul(d.view.Camera.Zoom)
}

// touched returns the squares in sight that a box of the world's pixels reaches.
func (d *Damage) touched(lo, hi document.Vec2, margin float64) image.Rectangle {
	seen := d.now.seen
	x := func(v float64) int { return int(math.Floor(min(max(v, float64(seen.Min.X)), float64(seen.Max.X)))) }
	y := func(v float64) int { return int(math.Floor(min(max(v, float64(seen.Min.Y)), float64(seen.Max.Y)))) }
	r := image.Rect(x(lo[0]-margin), y(lo[1]-margin), x(hi[0]+margin+1), y(hi[1]+margin+1)).Intersect(seen)
	if r.Empty() {
		return r
	}
	return squaresOf(r)
}

// cover adds a parallelogram.
func (d *Damage) cover(h digest, corner, u, v document.Vec2) {
	var lo, hi document.Vec2
	for i := range corner {
		lo[i], hi[i] = corner[i]+min(u[i], 0)+min(v[i], 0), corner[i]+max(u[i], 0)+max(v[i], 0)
	}
	h = h.withPlace(corner).withPlace(u).withPlace(v)
	r := d.touched(lo, hi, 1)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			d.now.add(x, y, h)
		}
	}
}

// stroke adds a line. One that is level or upright and of one colour counts only as
// far as it is near a square, because the lines of a grid end wherever the view does.
func (d *Damage) stroke(h digest, from, to document.Vec2, margin float64, even bool) {
	even = even && (from[0] == to[0] || from[1] == to[1])
	r := d.touched(document.Vec2{min(from[0], to[0]), min(from[1], to[1])}, document.Vec2{max(from[0], to[0]), max(from[1], to[1])}, margin)
	whole, seen := h.withPlace(from).withPlace(to), d.now.seen
	if !image.Pt(int(from[0]), int(from[1])).In(seen) || !image.Pt(int(to[0]), int(to[1])).In(seen) {
		whole = whole.with(uint64(seen.Min.X)).with(uint64(seen.Min.Y)) // it is cut before its ends go to whole pixels
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if !even {
				d.now.add(x, y, whole)
				continue
			}
			near := square(x, y).Inset(-2 * int(margin))
			cut := func(p document.Vec2) document.Vec2 {
				return document.Vec2{
					min(max(p[0], float64(near.Min.X)), float64(near.Max.X)), min(max(p[1], float64(near.Min.Y)), float64(near.Max.Y)),
				}
			}
			d.now.add(x, y, h.withPlace(cut(from)).withPlace(cut(to)))
		}
	}
}

func (s *sheet) add(x, y int, h digest) {
	sum := s.at(x, y)
	*sum = uint64(digest(*sum).with(uint64(h)))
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
