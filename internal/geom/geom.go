// Package geom holds the geometry that drawing, editing, play and the formats
// share: planes, ear clipping and the subdivision of patches. Play depends on its
// exact arithmetic, so a change here can break recorded replays.
package geom

import (
	"math"

	"fio-editor/document"
)

// Plane is the set of points p with Normal·p = Distance.
type Plane struct {
	Normal   document.Vec3
	Distance float64
}

// PlaneOf returns the plane of a face, with its normal pointing out of the brush.
func PlaneOf(f document.Face) Plane {
	normal, distance := f.Plane()
	return Plane{normal, distance}
}

// Height returns the signed distance of v from the plane, which is positive on the side of the normal.
func (p Plane) Height(v document.Vec3) float64 { return p.Normal.Dot(v) - p.Distance }

// Span returns the least and the greatest height of the points.
func (p Plane) Span(points []document.Vec3) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range points {
		h := p.Height(v)
		low, high = min(low, h), max(high, h)
	}
	return low, high
}

// Holds reports whether no point is farther from the plane than tolerance.
func (p Plane) Holds(tolerance float64, points ...document.Vec3) bool {
	for _, v := range points {
		if math.Abs(p.Height(v)) > tolerance {
			return false
		}
	}
	return true
}

// maxPatchQuads is how many quads a patch may have before it is cut more coarsely.
const maxPatchQuads = 4096

// PatchSteps returns how many quads a side each Bézier piece of p is cut into:
// from 1 to most, and fewer as the patch gets larger.
func PatchSteps(p *document.Patch, most int) int {
	pieces := (p.Rows / 2) * (p.Columns / 2)
	return min(max(int(math.Sqrt(maxPatchQuads/float64(pieces))), 1), most)
}
