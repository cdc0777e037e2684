package batch

import (
	"image"
	"math"
	"slices"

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

	now, last digestGrid
	view      *scene.View
	// pages has the page of each quad, or nil.
	pages []*Page

	trimmed     []Draw
	trimmedEnds []int
}

// digestGrid is the digests of one frame.
type digestGrid struct {
	viewKey viewKey
	// seen is the view in the pixels of the world, and squares those that it touches.
	seen, squares image.Rectangle
	digests       []digest

	quads   elements[Quad]
	sprites elements[Sprite]
	points  elements[Point]
	runs    []digestRun
	sums    []squareSum
}

// elements is a copy of one of a list's buffers, with the squares that each element reaches.
type elements[T comparable] struct {
	values []T
	reach  []image.Rectangle
}

func (e *elements[T]) set(values []T) {
	values = values[:min(len(values), mostElements)]
	e.values = append(e.values[:0], values...)
	e.reach = zeros(e.reach, len(values))
}

// viewKey is what every pixel depends on, besides the list.
type viewKey struct {
	kind        camera.Kind
	size        image.Point
	zoom, scale float64
	art         [3]uint64
}

const (
	// squareBits gives the side of a square in pixels.
	squareBits = 5
	// mostElements bounds each of the quads, sprites and points that are digested in a frame.
	mostElements = 50_000
	mostStale    = 12
)

// Forget makes all of the next frame stale.
func (d *Damage) Forget() { d.Draws, d.now.viewKey = 0, viewKey{} }

// Compare takes the list of a whole flat view, whose pages have their slots.
func (d *Damage) Compare(v *scene.View, list *List) {
	d.now, d.last = d.last, d.now
	d.view = v
	c, now := &v.Camera, &d.now
	corner := image.Pt(int(math.Round(v.Eye.Dot(v.Right)*c.Zoom-float64(c.Size.X)/2)),
		int(math.Round(-v.Eye.Dot(v.Up)*c.Zoom-float64(c.Size.Y)/2)))
	now.viewKey = viewKey{c.Kind, c.Size, c.Zoom, c.Scale, [3]uint64{v.Art.RegionStamp, v.Art.FrameStamp, v.Art.PaletteStamp}}
	now.seen = image.Rectangle{Min: corner, Max: corner.Add(c.Size)}
	now.squares = squaresOf(now.seen)
	now.digests = zeros(now.digests, now.squares.Dx()*now.squares.Dy())
	d.pages = zeros(d.pages, len(list.Quads))
	now.quads.set(list.Quads)
	now.sprites.set(list.Sprites)
	now.points.set(list.Points)
	now.runs, now.sums = now.runs[:0], now.sums[:0]
	for i := range list.Pages {
		d.pages[list.Pages[i].Quad] = &list.Pages[i]
	}

	for d.Draws = 0; d.Draws < len(list.Draws); d.Draws++ {
		draw := &list.Draws[d.Draws]
		if draw.First+draw.Count > mostElements || draw.Depth != Ignore || !digestible(draw.Kind) {
			break
		}
		d.digest(draw)
	}
	if d.Draws == 0 {
		d.Forget()
	}
	d.Shift, d.Stale = d.last.seen.Min.Sub(corner), d.Stale[:0]
	if now.viewKey != d.last.viewKey || !now.seen.Overlaps(d.last.seen) {
		d.MarkAll()
		return
	}
	d.findStale()
	if len(d.Stale) > mostStale {
		for _, r := range d.Stale {
			d.Stale[0] = d.Stale[0].Union(r)
		}
		d.Stale = d.Stale[:1]
	}
	d.addUncovered()
}

// MarkAll makes all of this frame stale.
func (d *Damage) MarkAll() {
	d.Shift = image.Point{}
	d.Stale = append(d.Stale[:0], image.Rectangle{Max: d.now.seen.Size()})
}

// addUncovered adds the strips that a pan has brought into sight.
func (d *Damage) addUncovered() {
	whole := image.Rectangle{Max: d.now.seen.Size()}
	old := whole.Intersect(whole.Add(d.Shift))
	for _, strip := range [4]image.Rectangle{
		image.Rect(0, 0, whole.Max.X, old.Min.Y), image.Rect(0, old.Max.Y, whole.Max.X, whole.Max.Y),
		image.Rect(0, old.Min.Y, old.Min.X, old.Max.Y), image.Rect(old.Max.X, old.Min.Y, whole.Max.X, old.Max.Y),
	} {
		if !strip.Empty() {
			d.Stale = append(d.Stale, strip)
		}
	}
}

func zeros[T any](reuse []T, n int) []T {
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

func (s *digestGrid) index(x, y int) int {
	return (y-s.squares.Min.Y)*s.squares.Dx() + x - s.squares.Min.X
}

func (s *digestGrid) at(x, y int) digest { return s.digests[s.index(x, y)] }

func (s *digestGrid) add(x, y int, h digest) {
	i := s.index(x, y)
	s.digests[i] = s.digests[i].with(uint64(h))
	s.sums = append(s.sums, squareSum{i, h})
}

// findStale lists what has changed among the pixels that both frames show. It joins
// the squares of a row into runs, and each run to an equal one above it.
func (d *Damage) findStale() {
	now, last := &d.now, &d.last
	both := now.seen.Intersect(last.seen)
	for y := now.squares.Min.Y; y < now.squares.Max.Y; y++ {
		var run image.Rectangle
		for x := now.squares.Min.X; x <= now.squares.Max.X; x++ {
			if r := square(x, y).Intersect(both); !r.Empty() && now.at(x, y) != last.at(x, y) {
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
