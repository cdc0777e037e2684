package collide

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
)

// World is all that can be bumped into. It belongs to one goroutine.
type World struct {
	*shared
	neighbors []Neighbor
	// walls has the volumes of the neighbours that are closed.
	walls []Convex
}

// shared is what a world shares with those that [World.Joined] makes of it.
type shared struct {
	Frame Frame
	// Terrains are the terrain, for a frame that is [Frame.Upright].
	Terrains []*Terrain

	cells   cells
	scatter scatter
	bodies  *Index[*Body]
	stride  float64 // the longest sweep that is made in one piece
	lowest  float64

	nearBodies []*Body
	near       []placed
}

// placed is a volume where it is now. Cells have no body.
type placed struct {
	convex *Convex
	offset Vec3
	body   *Body
}

// NewWorld returns a world without cells or bodies, for walkers of about the given size.
func NewWorld(f Frame, width, height float64) *World {
	return &World{shared: &shared{
		Frame: f, cells: cells{frame: f, wall: height}, bodies: NewIndex[*Body](f, 4*width),
		stride: 8 * width, lowest: math.Inf(1),
	}}
}

// SetCells takes the tile and value layers and the scattered things from a level, which it keeps. With
// ground set, there is a floor at height 0 wherever no cell makes one.
func (w *World) SetCells(level *document.Level, ground bool) {
	w.cells.reset(level, ground)
	w.scatter.reset(level, w.Frame)
	w.lowest = min(w.lowest, w.cells.lowest())
}

// Put adds a body, or notes that it has moved.
func (w *World) Put(b *Body) {
	w.bodies.Put(b, b.Bounds())
	w.lowest = min(w.lowest, b.Bounds().Min[2])
}

// Remove takes a body out, if it is in.
func (w *World) Remove(b *Body) { w.bodies.Remove(b) }

// Locate returns the position of a point of the world. In an angled picture that
// is on the highest ground that is drawn there.
func (w *World) Locate(p Vec3) Vec3 {
	at := w.Frame.FromWorld(p)
	if w.Frame.Angled {
		rise := w.cells.riseAt(p)
		at = w.Frame.FromWorld(p.Add(w.Frame.Plane.ToWorld(document.Vec2{0, rise})))
		at[2] = rise
	}
	return at
}

// gather lists the volumes that may meet a box. The list lasts until the next call.
func (w *World) gather(box Box, mask Contents) []placed {
	w.near = w.cells.gather(w.near[:0], &box, mask, border{neighbors: w.neighbors})
	w.near = w.gatherBodies(w.near, &box, mask)
	w.near = w.gatherScattered(w.near, &box, mask)
	w.near = w.gatherNeighbors(w.near, &box, mask)
	return w.near
}

// Hit is how a sweep ended.
type Hit struct {
	// Fraction is the part of the way that is free: 1 if nothing was hit.
	Fraction float64
	Normal   Vec3
	Contents Contents
	Body     *Body // nil for a cell and for terrain
}

// Blocked reports whether anything was hit.
func (h Hit) Blocked() bool { return h.Contents != 0 }

// Sweep moves a box along a way until it meets something with contents in mask,
// however thin that is. What the box starts in does not stop it.
func (w *World) Sweep(box Box, way Vec3, mask Contents) Hit {
	best := w.sweepVolumes(box, way, mask)
	for i := 0; i < len(w.Terrains) && mask&Solid != 0; i++ {
		if f, normal, hit := w.Terrains[i].sweep(feetOf(box), way); hit &&
			(f < best.Fraction || f == best.Fraction && normal[2] > best.Normal[2]) {
			best = Hit{Fraction: f, Normal: normal, Contents: Solid}
		}
	}
	return best
}

func (w *World) sweepVolumes(box Box, way Vec3, mask Contents) Hit {
	pieces := math.Floor(way.Len()/w.stride) + 1
	way = way.Mul(1 / pieces)
	for done := 0.0; done < pieces; done++ {
		best := Hit{Fraction: 1}
		center := box.Center()
		half := box.Size().Mul(0.5)
		for _, p := range w.gather(boxes.Grown(box.Union(boxes.Moved(box, way)), 2*Skin), mask) {
			f, normal, hit := p.convex.sweep(center.Sub(p.offset), half, way)
			if hit && (f < best.Fraction || f == best.Fraction && normal[2] > best.Normal[2]) {
				best = Hit{f, normal, p.convex.Contents, p.body}
			}
		}
		if best.Blocked() {
			best.Fraction = (done + best.Fraction) / pieces
			return best
		}
		box = boxes.Moved(box, way)
	}
	return Hit{Fraction: 1}
}

// Contents returns those contents in mask that a box reaches into. Terrain is solid
// to a box that its surface passes through.
func (w *World) Contents(box Box, mask Contents) Contents {
	found := w.volumesIn(box, mask)
	if mask&^found&Solid != 0 {
		if ground := w.groundAt(feetOf(box)); ground > box.Min[2]+Skin/2 && ground <= box.Max[2] {
			found |= Solid
		}
	}
	return found
}

func (w *World) volumesIn(box Box, mask Contents) (found Contents) {
	center, half := box.Center(), box.Size().Mul(0.5)
	for _, p := range w.gather(box, mask) {
		if p.convex.overlaps(center.Sub(p.offset), half) {
			found |= p.convex.Contents & mask
		}
	}
	return found
}

// Free returns a short displacement that takes a box out of all solids. It is
// zero if the box is in none, and not ok if there is no room nearby. It
// does not look at terrain, which may not be loaded: see [World.Surface].
func (w *World) Free(box Box) (shift Vec3, ok bool) {
	return search(box, func(b Box) bool { return w.volumesIn(b, Solid) == 0 })
}

// search returns a short displacement after which a box fits.
func search(box Box, fits func(Box) bool) (shift Vec3, ok bool) {
	if fits(box) {
		return Vec3{}, true
	}
	ways := []Vec3{{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 1, 0}, {0, -1, 0},
		{1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0}, {0, 1, 1}, {0, -1, 1}, {1, 1, 1}, {1, -1, 1}, {-1, 1, 1}, {-1, -1, 1}}
	unit := box.Size()[0] / 16
	for steps := 1.0; steps <= 256; steps += math.Ceil(steps / 16) {
		for _, way := range ways {
			shift = way.Mul(steps * unit)
			if fits(boxes.Moved(box, shift)) {
				return shift, true
			}
		}
	}
	return Vec3{}, false
}
