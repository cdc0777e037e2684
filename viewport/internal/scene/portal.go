package scene

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/projection"
)

// ExitPlane returns the normal of the portal that the view looks out of, and how
// far along it the portal lies from the eye.
func (v *View) ExitPlane() (normal document.Vec3, beyondEye float64) {
	normal = v.Entities.Axes(v.Exit).Col(0)
	return normal, v.Entities.Pos[v.Exit].Sub(v.Eye).Dot(normal)
}

// Opening returns the pixels in which the view sees through a portal. They are
// empty when it is closed, leads nowhere, or is not seen from the front.
func (v *View) Opening(slot int32) image.Rectangle {
	e := &v.Entities
	if p := e.Portal[slot]; v.Flat || !p.Active || p.Exit == projection.None || !v.Faces(e.Pos[slot], e.Axes(slot).Col(0)) {
		return image.Rectangle{}
	}
	var r image.Rectangle
	for _, corner := range e.Window(slot) {
		p, ahead := v.Project(corner)
		if !ahead {
			return v.Part
		}
		at := image.Pt(int(math.Floor(min(max(p[0], -1e6), 1e6))), int(math.Floor(min(max(p[1], -1e6), 1e6))))
		r = r.Union(document.CellRect(at).Inset(-1))
	}
	return r.Intersect(v.Part)
}

// Beyond returns the view that goes on through a portal with an [View.Opening].
func (v *View) Beyond(slot int32) View {
	e, c := &v.Entities, v.Camera
	exit := e.Portal[slot].Exit
	turn := e.Axes(exit).Mul3(mgl64.Diag3(document.Vec3{-1, -1, 1})).Mul3(e.Axes(slot).Transpose())
	forward := turn.Mul3x1(v.Forward)
	c.Target = e.Pos[exit].Add(turn.Mul3x1(c.Target.Sub(e.Pos[slot])))
	c.Yaw = mgl64.RadToDeg(math.Atan2(forward[1], forward[0]))
	c.Pitch = mgl64.RadToDeg(math.Atan2(forward[2], math.Hypot(forward[0], forward[1])))
	beyond := New(v.Tables, c, false)
	// A camera cannot roll, but a view through a floor or a ceiling may.
	beyond.Right, beyond.Up = turn.Mul3x1(v.Right), turn.Mul3x1(v.Up)
	beyond.Exit = exit
	beyond.Crop(v.Opening(slot))
	return beyond
}
