package scene

import (
	"fio-editor/document"
	"fio-editor/internal/geom"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
)

// Frustum is the part of the world that shows in a rectangle of pixels.
type Frustum struct {
	planes [6]geom.Plane // facing inwards
	count  int
}

// Through returns the frustum of the pixel positions from lo to hi.
func (v *View) Through(lo, hi document.Vec2) Frustum {
	var f Frustum
	add := func(normal document.Vec3, beyondEye float64) {
		f.planes[f.count] = geom.Plane{Normal: normal, Distance: normal.Dot(v.Eye) + beyondEye}
		f.count++
	}
	bound := func(inward document.Vec3, pixels float64) {
		if v.Perspective {
			add(inward.Sub(v.Forward.Mul(pixels/v.focal)).Normalize(), 0)
		} else {
			add(inward, pixels/v.Camera.Zoom)
		}
	}
	bound(v.Right, lo[0]-v.middle[0])
	bound(v.Right.Mul(-1), v.middle[0]-hi[0])
	bound(v.Up.Mul(-1), lo[1]-v.middle[1])
	bound(v.Up, v.middle[1]-hi[1])
	if v.Perspective {
		add(v.Forward, camera.Near)
	}
	if v.Exit != projection.None {
		add(v.ExitPlane())
	}
	return f
}

// SeesBall reports whether a ball may reach into f.
func (f *Frustum) SeesBall(center document.Vec3, radius float64) bool {
	return f.Sees(center[0], center[1], center[2], radius)
}

// Sees is SeesBall for loops over many rows: it takes its numbers in registers.
func (f *Frustum) Sees(x, y, z, radius float64) bool {
	p := &f.planes // those past count are zero, and keep nothing out
	return reaches(&p[0], x, y, z, radius) && reaches(&p[1], x, y, z, radius) && reaches(&p[2], x, y, z, radius) &&
		reaches(&p[3], x, y, z, radius) && (f.count == 4 || reaches(&p[4], x, y, z, radius) && reaches(&p[5], x, y, z, radius))
}

// reaches reports whether some of a ball is on the inner side of a plane.
func reaches(h *geom.Plane, x, y, z, radius float64) bool {
	return h.Normal[0]*x+h.Normal[1]*y+h.Normal[2]*z+radius >= h.Distance
}

// SeesBox reports whether b, grown by margin, may reach into f.
func (f *Frustum) SeesBox(b *document.Box, margin float64) bool {
	for i := range f.planes[:f.count] {
		h, innermost := &f.planes[i], margin
		for axis := range 3 {
			if n := h.Normal[axis]; n > 0 {
				innermost += n * b.Max[axis]
			} else {
				innermost += n * b.Min[axis]
			}
		}
		if innermost < h.Distance {
			return false
		}
	}
	return true
}

// Clip returns the part of a convex polygon, or of a segment, that lies in f.
func (f *Frustum) Clip(polygon ...document.Vec3) []document.Vec3 {
	for _, h := range f.planes[:f.count] {
		var kept []document.Vec3
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			da, db := h.Height(a), h.Height(b)
			if da >= 0 {
				kept = append(kept, a)
			}
			if da*db < 0 {
				kept = append(kept, a.Add(b.Sub(a).Mul(da/(da-db))))
			}
		}
		polygon = kept
	}
	return polygon
}
