package pick

import (
	"math"

	"fio-editor/document"
	"fio-editor/projection"
)

// terrain returns where the line of sight meets a terrain layer, as far as that is loaded.
func (p *probe) terrain(l *projection.Layer) (Hit, bool) {
	low, high, ok := l.Land.Streamer.HeightRange()
	if !ok || p.EdgeOn(document.Floor) {
		return Hit{}, false
	}
	// It is followed between the heights of the terrain, and to 400 km at most.
	meter, ray := l.Land.UnitsPerMeter, p.ray
	bottom, top := l.Land.ToWorld(document.Vec2{}, low-1)[2], l.Land.ToWorld(document.Vec2{}, high+1)[2]
	t, end := (top-ray.Origin[2])/ray.Dir[2], (bottom-ray.Origin[2])/ray.Dir[2]
	t, end = min(t, end), max(t, end)
	if !ray.Endless {
		t = max(t, 0)
	}
	end = min(end, t+4e5*meter)
	over := func(t float64) (float64, bool) {
		at := ray.At(t)
		under, ok := l.Land.Under(at)
		return at[2] - under[2], ok
	}
	for above, start := math.NaN(), t; t <= end; {
		gap, known := over(t)
		switch {
		case known && gap <= 0 && !math.IsNaN(above):
			for range 40 {
				middle := (above + t) / 2
				if gap, known := over(middle); known && gap <= 0 {
					t = middle
				} else {
					above = middle
				}
			}
			point, _ := l.Land.Under(ray.At(t))
			// Things stand upright on the terrain, whatever its slope, and at a whole height.
			point[2] = math.Round(point[2])
			return Hit{ID: l.ID, Point: point, Normal: document.Vec3{0, 0, 1}, Face: -1}, true
		case known && gap > 0:
			above = t
		default:
			above, gap = math.NaN(), 0
		}
		if t == end {
			break
		}
		t = min(t+max(gap/4, (t-start)/512, meter/4), end)
	}
	return Hit{}, false
}
