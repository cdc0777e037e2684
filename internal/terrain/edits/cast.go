package edits

import (
	"math"

	"fio-editor/document"
)

// Ray is a line of sight. An endless one also reaches behind its origin.
type Ray struct {
	Origin, Dir document.Vec3
	Endless     bool
}

// Cast returns where a ray first comes down on ground whose heights lie between low and high
// metres. It passes through holes if told to, and is followed for 400 km at most.
func (s *Surface) Cast(ray Ray, low, high float64, throughHoles bool) (document.Vec3, bool) {
	meter := s.UnitsPerMeter
	bottom, top := s.ToWorld(document.Vec2{}, low-1)[2], s.ToWorld(document.Vec2{}, high+1)[2]
	t, end := (top-ray.Origin[2])/ray.Dir[2], (bottom-ray.Origin[2])/ray.Dir[2]
	t, end = min(t, end), max(t, end)
	if !ray.Endless {
		t = max(t, 0)
	}
	end = min(end, t+4e5*meter)
	over := func(t float64) (gap float64, known bool) {
		p := ray.Origin.Add(ray.Dir.Mul(t))
		ground, known := s.Drape(p)
		return p[2] - ground[2], known
	}
	for above, start := math.NaN(), t; t <= end; {
		gap, known := over(t)
		if known && gap <= 0 && !math.IsNaN(above) {
			point, _ := s.Drape(ray.Origin.Add(ray.Dir.Mul(bisect(above, t, over))))
			if !throughHoles || !s.Hole(s.Place(point)) {
				return point, true
			}
		}
		above = t
		if !known || gap <= 0 {
			above, gap = math.NaN(), 0
		}
		if t == end {
			break
		}
		t = min(t+max(gap/4, (t-start)/512, meter/4), end)
	}
	return document.Vec3{}, false
}

// bisect returns where a ray meets the ground, between a place above it and one below.
func bisect(above, below float64, over func(float64) (float64, bool)) float64 {
	for range 40 {
		middle := (above + below) / 2
		if gap, known := over(middle); known && gap <= 0 {
			below = middle
		} else {
			above = middle
		}
	}
	return below
}
