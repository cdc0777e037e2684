// Package scene decides where things appear in one view. Drawing and picking
// both ask it, so that they agree. It is free of GL.
package scene

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
)

// View is a camera on a level's tables, with what follows from it worked out once.
type View struct {
	*projection.Tables
	Camera   camera.Camera
	Parallax bool

	Eye, Right, Up, Forward document.Vec3
	Flat, Perspective       bool
	// Outdoors is set when a terrain layer shows.
	Outdoors bool
	// Frustum holds what shows in the part of the view that is being drawn.
	Frustum Frustum
	// Part is those pixels.
	Part image.Rectangle
	// Exit is the portal out of which the view looks, or None. Nothing behind it shows.
	Exit int32

	focal, near float64
	middle      document.Vec2
	// lean is how far back a card that faces the eye leans for each unit of its height.
	lean, leastIcon float64
}

// New returns the view through a camera. It mends a camera whose Scale is unset.
func New(t *projection.Tables, c camera.Camera, parallax bool) View {
	if c.Scale <= 0 {
		c.Scale = 1
	}
	v := View{
		Tables: t, Camera: c, Parallax: parallax, Exit: projection.None, Eye: c.Eye(), focal: c.Focal(),
		Flat: c.Kind.Flat(), Perspective: c.Kind == camera.Perspective,
		middle: document.Vec2{float64(c.Size.X) / 2, float64(c.Size.Y) / 2},
	}
	v.Right, v.Up, v.Forward = c.Basis()
	v.lean, v.leastIcon = min(math.Abs(v.Up[2])/max(math.Abs(v.Forward[2]), 1e-3), 3), leastIcon(t.Entities.Icons)
	v.near = min(max(c.Distance/256, camera.Near), 16)
	for range t.TerrainLayers() {
		v.Outdoors, v.near = true, max(v.near, 3) // so that depth tells far ridges apart
	}
	if ground, ok := t.TerrainUnder(v.Eye); ok {
		v.near = max(v.near, min(c.Distance/256, (v.Eye[2]-ground[2])/16, 128))
	}
	v.Crop(image.Rectangle{Max: c.Size})
	return v
}

// Crop limits the frustum to some of the view's pixels, and a margin for marks.
func (v *View) Crop(r image.Rectangle) {
	v.Part, r = r, r.Inset(-int(4*v.Camera.Scale))
	v.Frustum = v.Through(document.Vec2{float64(r.Min.X), float64(r.Min.Y)}, document.Vec2{float64(r.Max.X), float64(r.Max.Y)})
}

// Near returns how far ahead a view with perspective starts. The precision of
// depth follows it, so it moves out with the camera.
func (v *View) Near() float64 { return v.near }

// Depth returns how far ahead of the eye p is.
func (v *View) Depth(p document.Vec3) float64 {
	return (p[0]-v.Eye[0])*v.Forward[0] + (p[1]-v.Eye[1])*v.Forward[1] + (p[2]-v.Eye[2])*v.Forward[2]
}

// PixelsPerUnit is [camera.Camera.PixelsPerUnit].
func (v *View) PixelsPerUnit(p document.Vec3) float64 { return v.PixelsPerUnitAt(v.Depth(p)) }

// PixelsPerUnitAt returns how large things appear so far ahead of the eye.
func (v *View) PixelsPerUnitAt(depth float64) float64 {
	switch {
	case !v.Perspective:
		return v.Camera.Zoom
	case depth < camera.Near:
		return v.focal / camera.Near
	}
	return v.focal / depth
}

// PixelsPerUnitIn returns how large things appear in the part of b nearest the eye.
func (v *View) PixelsPerUnitIn(b document.Box) float64 {
	if !v.Perspective {
		return v.Camera.Zoom
	}
	return v.focal / max(v.Distance(b), camera.Near)
}

// Distance returns how far the eye is from the nearest part of b.
func (v *View) Distance(b document.Box) float64 {
	var d document.Vec3
	for i := range d {
		d[i] = max(b.Min[i]-v.Eye[i], v.Eye[i]-b.Max[i], 0)
	}
	return d.Len()
}

// Project is [camera.Camera.Project].
func (v *View) Project(p document.Vec3) (document.Vec2, bool) {
	d, scale := p.Sub(v.Eye), v.PixelsPerUnit(p)
	pixel := document.Vec2{v.middle[0] + d.Dot(v.Right)*scale, v.middle[1] - d.Dot(v.Up)*scale}
	return pixel, !v.Perspective || d.Dot(v.Forward) >= camera.Near
}

// FaceOn reports whether the view looks straight at a plane.
func (v *View) FaceOn(p document.Plane) bool { return v.Camera.Kind == camera.FaceOn(p) }

// EdgeOn reports whether the view sees a plane as a line.
func (v *View) EdgeOn(p document.Plane) bool {
	return !v.Perspective && math.Abs(v.Forward.Dot(p.Normal())) < 1e-6
}

// Faces reports whether the side of a surface at p that has the given normal is
// turned to the eye.
func (v *View) Faces(p, normal document.Vec3) bool {
	if v.Perspective {
		return v.Eye.Sub(p).Dot(normal) > 0
	}
	return v.Forward.Dot(normal) < -1e-6
}

// Shift returns how far parallax moves a layer in this view.
func (v *View) Shift(l *projection.Layer) document.Vec3 {
	if !v.Parallax || l.Parallax == (document.Vec2{1, 1}) || !v.FaceOn(l.Plane) {
		return document.Vec3{}
	}
	return l.ParallaxShift(v.Eye)
}

// Sight returns the part of a layer's picture that the view may show, looking
// no farther than reach where the plane runs to the horizon.
func (v *View) Sight(l *projection.Layer, reach float64) (lo, hi document.Vec2) {
	origin, normal := l.Origin.Add(v.Shift(l)), l.Plane.Normal()
	inf := math.Inf(1)
	lo, hi = document.Vec2{inf, inf}, document.Vec2{-inf, -inf}
	eye := l.Plane.ToPicture(v.Eye.Sub(origin))
	for i := range 4 {
		ray := v.cornerRay(i)
		hit, ok := ray.HitPlane(origin, normal)
		if !ok || v.Perspective && hit.Sub(v.Eye).Len() > reach {
			return eye.Sub(document.Vec2{reach, reach}), eye.Add(document.Vec2{reach, reach})
		}
		for axis, c := range l.Plane.ToPicture(hit.Sub(origin)) {
			lo[axis], hi[axis] = min(lo[axis], c), max(hi[axis], c)
		}
	}
	return lo, hi
}

// cornerRay returns the line of sight through one of the view's four corners.
func (v *View) cornerRay(corner int) camera.Ray {
	x, y := float64(corner&1*2), float64(corner&2)
	if v.Exit == projection.None {
		return v.Camera.Ray(document.Vec2{v.middle[0] * x, v.middle[1] * y})
	}
	// The view may have rolled, so the camera is asked for the pixel at which it sees the same.
	right, up, _ := v.Camera.Basis()
	aside := v.Right.Mul(v.middle[0] * (x - 1)).Sub(v.Up.Mul(v.middle[1] * (y - 1)))
	return v.Camera.Ray(v.middle.Add(document.Vec2{aside.Dot(right), -aside.Dot(up)}))
}

// Pulled returns p moved along its line of sight, so that something at anchor
// comes nearer by so many units, and the factor by which it must shrink to look the same.
func (v *View) Pulled(p, anchor document.Vec3, by float64) (document.Vec3, float64) {
	if !v.Perspective {
		return p.Sub(v.Forward.Mul(by)), 1
	}
	factor := max(1-by/max(v.Depth(anchor), camera.Near), 0.5)
	return v.Eye.Add(p.Sub(v.Eye).Mul(factor)), factor
}
