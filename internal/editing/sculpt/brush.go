package sculpt

import (
	"image"
	"iter"
	"math"

	"fio-editor/document"
)

// MaxReach is the greatest radius of a brush, in nodes.
const MaxReach = 256

// Brush is a round brush for the ground, seen from above.
type Brush struct {
	// Radius is in units.
	Radius float64
	// Strength is how much one dab does, and Falloff the share of the radius over which that fades to nothing. Both are from 0 to 1.
	Strength, Falloff float64
}

// Weight returns how much of the brush's strength reaches a place so many units from its middle, from 0 to 1.
func (b Brush) Weight(distance float64) float64 {
	return fade(distance, b.Radius*(1-b.Falloff), b.Radius)
}

// fade is 1 up to inner, and falls smoothly to 0 at outer.
func fade(distance, inner, outer float64) float64 {
	switch {
	case distance <= inner:
		return 1
	case distance >= outer:
		return 0
	}
	t := (outer - distance) / (outer - inner)
	return t * t * (3 - 2*t)
}

// Spacing returns the units between the dabs of a stroke.
func (b Brush) Spacing() float64 { return b.Radius / 4 }

// Spacer lays dabs at even distances along a stroke, so that it does the same however fast it is drawn.
type Spacer struct {
	last    document.Vec3
	started bool
}

// To yields the dabs up to the next point of the stroke. The first point is a dab itself.
func (s *Spacer) To(p document.Vec3, spacing float64) iter.Seq[document.Vec3] {
	// A pointer that slips over a ridge leaps to the ground beyond. The stroke goes on from there, with nothing between.
	const longestLeap = 256
	return func(yield func(document.Vec3) bool) {
		if !s.started || p.Sub(s.last).Vec2().Len() > longestLeap*spacing {
			s.last, s.started = p, true
			yield(p)
			return
		}
		for way := p.Sub(s.last); spacing > 0 && way.Vec2().Len() >= spacing; way = p.Sub(s.last) {
			s.last = s.last.Add(way.Mul(spacing / way.Vec2().Len()))
			if !yield(s.last) {
				return
			}
		}
	}
}

// Under yields the nodes under a brush whose middle is at a world position, each with its [Brush.Weight].
func (w *Writer) Under(middle document.Vec3, b Brush) iter.Seq2[image.Point, float64] {
	return func(yield func(image.Point, float64) bool) {
		reach := document.Vec2{b.Radius, b.Radius}
		for p := range nodesIn(w.nodesBetween(middle.Vec2().Sub(reach), middle.Vec2().Add(reach))) {
			if weight := b.Weight(w.Position(p).Sub(middle.Vec2()).Len()); weight > 0 && !yield(p, weight) {
				return
			}
		}
	}
}

// Position returns where a node lies in the world, seen from above.
func (w *Writer) Position(p image.Point) document.Vec2 { return w.ToWorld(w.Grid.Place(p), 0).Vec2() }

// nodesBetween returns the corners of the cells that a rectangle of the world reaches into.
func (w *Writer) nodesBetween(southWest, northEast document.Vec2) image.Rectangle {
	first, _, _ := w.Grid.Locate(w.Place(document.Vec3{southWest[0], northEast[1], 0}))
	last, _, _ := w.Grid.Locate(w.Place(document.Vec3{northEast[0], southWest[1], 0}))
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(2, 2))}
}

func nodesIn(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// Fit returns b with a radius that suits the nodes of a terrain: it reaches at least one, and at most [MaxReach] each way.
func (b Brush) Fit(l document.TerrainSettings) Brush {
	step := gridOf(l).Step * l.UnitsPerMeter
	b.Radius = min(max(b.Radius, step/math.Sqrt2+step/16), MaxReach*step)
	return b
}
