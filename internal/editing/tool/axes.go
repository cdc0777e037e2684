package tool

import (
	"fio-editor/document"
	"fio-editor/internal/editing/snap"
	"fio-editor/viewport/camera"
)

// The functions in this file turn what a camera shows into the axes that commands take.

// viewAxes returns the axes of the world that come nearest to a camera's right,
// up and line of sight. Up is the world's in a view that is not flat.
func viewAxes(cam camera.Camera) (right, up, ahead document.Vec3) {
	right, up, _ = cam.Basis()
	right, up = snap.ToMainAxis(right).Normalize(), snap.ToMainAxis(up).Normalize()
	if !cam.Kind.Flat() {
		up = snap.Axis(2)
	}
	return right, up, up.Cross(right)
}

// FlipAxis returns the axis of a flip from left to right as a camera sees it, or from top to bottom.
func FlipAxis(cam camera.Camera, vertically bool) document.Vec3 {
	right, up, _ := viewAxes(cam)
	if vertically {
		return up
	}
	return right
}

// TurnAxis returns the axis of a turn: in the picture of a flat view, and about the upright axis in the others.
func TurnAxis(cam camera.Camera, clockwise bool) document.Vec3 {
	_, axis, ahead := viewAxes(cam)
	if cam.Kind.Flat() {
		axis = ahead.Mul(-1)
	}
	if clockwise {
		return axis.Mul(-1)
	}
	return axis
}

// TipAxis returns the axis of a turn that takes an object's top away from a camera, or towards it.
func TipAxis(cam camera.Camera, away bool) document.Vec3 {
	axis, _, _ := viewAxes(cam)
	if away {
		return axis.Mul(-1)
	}
	return axis
}

// AlignAxis returns the axis of the world that is nearest to a camera's right, or to its up.
func AlignAxis(cam camera.Camera, upward bool) document.Vec3 {
	right, up, _ := cam.Basis()
	axis := snap.ToMainAxis(right).Normalize()
	if upward {
		return snap.ToMainAxis(up.Sub(axis.Mul(up.Dot(axis)))).Normalize()
	}
	return axis
}
