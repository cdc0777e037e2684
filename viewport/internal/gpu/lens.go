package gpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/internal/scene"
)

// pixelBias moves flat views by a fraction of a pixel, so that a pixel's middle that
// lies exactly between two texels always takes the same one.
const pixelBias = 1.0 / 32

// lens maps positions relative to the eye into a part of a view. Its Y runs
// down, so that rows are read back top first.
type lens struct {
	view   *scene.View
	matrix mgl64.Mat4
	near   float64 // zero without perspective
}

func newLens(v *scene.View) lens {
	l := lens{view: v}
	c := &v.Camera
	part := v.Part
	scale := c.Zoom
	depth := v.Forward.Mul(1 / max(1<<15, 4*float64(max(c.Size.X, c.Size.Y))/c.Zoom)).Vec4(0)
	w := mgl64.Vec4{0, 0, 0, 1}
	if v.Perspective {
		l.near, scale = v.Near(), c.Focal()
		depth, w = v.Forward.Vec4(-2*l.near), v.Forward.Vec4(0)
	}
	if v.Exit != projection.None {
		// The portal's plane takes the place of the near one. It is a little ahead, so
		// that a wall on which the portal hangs is cut away.
		normal, beyond := v.ExitPlane()
		beyond += 0.05
		if v.Perspective {
			widest := math.Hypot(1, math.Hypot(float64(c.Size.X), float64(c.Size.Y))/2/scale)
			depth = normal.Vec4(-max(beyond, camera.Near)).Mul(2 / widest).Sub(w)
		} else {
			depth = normal.Vec4(-beyond).Mul(depth.Len() / max(normal.Dot(v.Forward), 1e-3)).Sub(w)
		}
	}
	axis := func(direction document.Vec3, whole, first, extent int) mgl64.Vec4 {
		middle := float64(whole)/2 - float64(first)
		if v.Flat {
			middle += pixelBias
		}
		return direction.Mul(scale).Vec4(0).Add(w.Mul(middle)).Mul(2 / float64(extent)).Sub(w)
	}
	l.matrix = mgl64.Mat4FromRows(axis(v.Right, c.Size.X, part.Min.X, part.Dx()),
		axis(v.Up.Mul(-1), c.Size.Y, part.Min.Y, part.Dy()), depth, w)
	return l
}

// sight returns the columns of the matrix that light.frag calls uSight.
func (l *lens) sight() [3]document.Vec3 {
	v := l.view
	unit := 1 / v.PixelsPerUnitAt(1)
	right, down := v.Right.Mul(unit), v.Up.Mul(-unit)
	corner := right.Mul(float64(v.Part.Min.X) - float64(v.Camera.Size.X)/2).
		Add(down.Mul(float64(v.Part.Min.Y) - float64(v.Camera.Size.Y)/2))
	if v.Perspective {
		corner = corner.Add(v.Forward)
	}
	return [3]document.Vec3{right, down, corner}
}

// pull returns the move and the factor that bring a point nearer, along its line
// of sight, by the length that so many pixels have there.
func (l *lens) pull(pixels float32) (x, y, z, factor float32) {
	if l.view.Perspective {
		return 0, 0, 0, 1 - min(pixels/float32(l.view.Camera.Focal()), 0.1)
	}
	move := l.view.Forward.Mul(-float64(pixels) / l.view.Camera.Zoom)
	return float32(move[0]), float32(move[1]), float32(move[2]), 1
}
