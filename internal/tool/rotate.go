package tool

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// rotateTool turns the selection by rings about a pivot.
type rotateTool struct{ selectTool }

// Pivot returns the point that the selection turns about: where the user has put
// it, or else the middle of the selection, on the grid for brushes.
func (s *Session) Pivot() document.Vec3 {
	switch e := s.extent(); {
	case s.pivot != nil:
		return *s.pivot
	case e.box.Empty():
		return document.Vec3{}
	case e.geometry && s.options.Snap && s.kind == Rotate:
		return snap(e.box.Center(), s.options.Grid)
	default:
		return e.box.Center()
	}
}

func (rotateTool) handles(s *Session, view pick.View) []handle {
	cam, at := view.Camera, s.Pivot().Add(s.shift(view))
	if _, seen := cam.Project(at); !seen || s.extent().box.Empty() {
		return nil
	}
	handles := []handle{{dot, overlay.Selection, []document.Vec3{at}, "Drag: move the pivot", func(p Pointer) gesture {
		return &pivoting{s: s, was: s.pivot, from: s.Pivot(), cam: cam, drag: newDrag(p, at, s.workNormal(cam), onEither)}
	}}}
	sight := gaze(cam, at)
	for axis, role := range axisRoles {
		facing := math.Abs(sight[axis])
		if cam.Kind.Flat() && facing < 0.5 {
			continue
		}
		// A ring that is seen at an angle shows its nearer part only, or the three would be a tangle.
		front, half := unitAxis((axis+1)%3), 180.0
		if facing < 0.9 {
			front, half = sight.Sub(unitAxis(axis).Mul(sight[axis])).Normalize().Mul(-1), 112.5
		}
		ring := arc(at, unitAxis(axis), front.Mul(gizmoSize*point(cam, at)), -half, half)
		handles = append(handles, handle{curve, role, ring, fmt.Sprintf("Drag: rotate about %c", "XYZ"[axis]), func(p Pointer) gesture {
			return s.beginTurn(p, at, axis, ring)
		}})
	}
	return handles
}

// arc returns the points that the end of arm passes as it turns from one angle to another.
func arc(center, axis, arm document.Vec3, from, to float64) []document.Vec3 {
	points := make([]document.Vec3, 2+int(math.Abs(to-from)/6))
	for i := range points {
		angle := mgl64.DegToRad(from + (to-from)*float64(i)/float64(len(points)-1))
		points[i] = center.Add(arm.Mul(math.Cos(angle))).Add(axis.Cross(arm).Mul(math.Sin(angle)))
	}
	return points
}

func (rotateTool) hint(s *Session) string {
	if len(s.selection) == 0 {
		return "Click what you want to rotate"
	}
	return "Drag a ring: rotate   Drag the dot: move the pivot   Esc: back to Select"
}

// pivoting drags the pivot.
type pivoting struct {
	s    *Session
	cam  camera.Camera
	was  *document.Vec3
	from document.Vec3
	drag planeDrag
}

func (g *pivoting) update(p Pointer) {
	at := g.from
	for axis, d := range g.drag.update(p) {
		if math.Abs(d) > 1e-6 {
			at[axis] = math.Round((at[axis]+d)/g.s.step())*g.s.step() + 0
		}
	}
	g.s.pivot = &at
}

func (g *pivoting) end() error { return nil }
func (g *pivoting) cancel()    { g.s.pivot = g.was }

func (g *pivoting) mark(marks *overlay.List, own bool) {
	if markTravel(marks, g.from, g.s.Pivot().Sub(g.from)); own {
		markDot(marks, g.cam, overlay.Selection, g.s.Pivot(), dotSize)
	}
}

// turning drags a ring.
type turning struct {
	trial
	ids                 []document.ID
	pressed             Pointer
	center, pivot, axis document.Vec3
	arm                 document.Vec3 // from the centre to where the ring was gripped
	angle               float64
}

func (s *Session) beginTurn(p Pointer, center document.Vec3, axis int, ring []document.Vec3) gesture {
	g := &turning{ids: s.extent().ids, pressed: p, center: center, pivot: s.Pivot(), axis: unitAxis(axis)}
	least := math.Inf(1)
	for _, at := range ring {
		if d := p.distanceTo(at, at); d < least {
			least, g.arm = d, at.Sub(center)
		}
	}
	g.trial, s.pivot = s.beginTrial("Rotate "+s.Describe(g.ids)), &g.pivot
	return g
}

// swept returns the angle from the press to p. A ring that is seen nearly
// edge-on is pulled along its tangent.
func (g *turning) swept(p Pointer) float64 {
	cam := p.View.Camera
	from, ok := cam.Ray(g.pressed.Pos).HitPlane(g.center, g.axis)
	if ok && math.Abs(gaze(cam, g.center).Dot(g.axis)) > 0.25 {
		to, ok := cam.Ray(p.Pos).HitPlane(g.center, g.axis)
		if !ok {
			return g.angle
		}
		a, b := from.Sub(g.center), to.Sub(g.center)
		return mgl64.RadToDeg(math.Atan2(a.Cross(b).Dot(g.axis), a.Dot(b)))
	}
	right, up, _ := cam.Basis()
	tangent := g.axis.Cross(g.arm)
	along := document.Vec2{tangent.Dot(right), -tangent.Dot(up)}.Normalize()
	return mgl64.RadToDeg(p.Pos.Sub(g.pressed.Pos).Dot(along) / (gizmoSize * cam.Scale))
}

func (g *turning) update(p Pointer) {
	step := max(g.s.options.AngleStep, 1)
	if g.s.options.Snap == p.Has(Ctrl) {
		step = 1
	}
	if angle := math.Round(g.swept(p)/step)*step + 0; angle != g.angle && !math.IsNaN(angle) {
		g.angle = angle
		g.try(func(tx *undo.Tx) {
			edit.Transform(tx, g.ids, solid.Rotation(g.pivot, g.axis, angle), g.s.options.TextureLock)
		})
	}
}

func (g *turning) hint() string { return "Ctrl: by single degrees   Esc: cancel" }

func (g *turning) mark(marks *overlay.List, own bool) {
	if !own {
		return
	}
	marks.Outline(axisRoles[mainAxis(g.axis)], arc(g.center, g.axis, g.arm, 0, 360)...)
	markFace(marks, g.role(), append([]document.Vec3{g.center}, arc(g.center, g.axis, g.arm, 0, math.Mod(g.angle, 360))...))
	markNote(marks, g.pressed.View.Camera, g.center, number(g.angle)+"°")
}

// transform maps the unlocked part of the selection as one step.
func (s *Session) transform(verb string, m func(box document.Box) mgl64.Mat4) error {
	s.Cancel()
	e := s.extent()
	if e.box.Empty() {
		return errNothingSelected
	}
	return s.Do(verb+" "+s.Describe(e.ids), func(tx *undo.Tx) { edit.Transform(tx, e.ids, m(e.box), s.options.TextureLock) })
}

// Transform scales the selection about its pivot, turns it about X, Y and Z in
// that order by degrees, and then moves it.
func (s *Session) Transform(move, degrees, factors document.Vec3) error {
	return s.transform("Transform", func(document.Box) mgl64.Mat4 {
		m := solid.Scaling(s.Pivot(), factors)
		for axis, angle := range degrees {
			m = solid.Rotation(s.Pivot(), unitAxis(axis), angle).Mul4(m)
		}
		return translation(move).Mul4(m)
	})
}

// viewAxes returns the axes of the world that come nearest to a camera's right,
// up and gaze. Up is the world's in a view that is not flat.
func viewAxes(cam camera.Camera) (right, up, ahead document.Vec3) {
	right, up, _ = cam.Basis()
	if right, up = alongMainAxis(right).Normalize(), alongMainAxis(up).Normalize(); !cam.Kind.Flat() {
		up = unitAxis(2)
	}
	return right, up, up.Cross(right)
}

// Flip mirrors the selection as a camera sees it: left to right, or top to bottom.
func (s *Session) Flip(cam camera.Camera, vertically bool) error {
	normal, up, _ := viewAxes(cam)
	if vertically {
		normal = up
	}
	return s.transform("Flip", func(document.Box) mgl64.Mat4 { return solid.Mirror(s.flipBounds().Center(), normal) })
}

// flipBounds returns the box that a flip keeps in place. A sprite that is
// flipped counts with its whole picture, and not only its position.
func (s *Session) flipBounds() document.Box {
	box := document.EmptyBox()
	for _, o := range edit.Subtrees(s.Level(), s.extent().ids) {
		if e, ok := o.(*document.Entity); ok && edit.HasFlatSprite(s.Level(), e) {
			box = box.Union(s.Tables.BoundsOf(s.Level(), []document.ID{e.ID}))
		} else {
			box = box.Union(s.body(o))
		}
	}
	return box
}

// Turn rotates the selection by a quarter: in the picture of a flat view, and
// about the upright axis in the others.
func (s *Session) Turn(cam camera.Camera, clockwise bool) error {
	_, axis, ahead := viewAxes(cam)
	if cam.Kind.Flat() {
		axis = ahead.Mul(-1)
	}
	if clockwise {
		axis = axis.Mul(-1)
	}
	return s.quarterTurn(axis)
}

// Tip rotates the selection by a quarter, its top away from a camera or towards it.
func (s *Session) Tip(cam camera.Camera, away bool) error {
	axis, _, _ := viewAxes(cam)
	if away {
		axis = axis.Mul(-1)
	}
	return s.quarterTurn(axis)
}

// quarterTurn leaves on the grid what was on it, and four turns bring it back to its place.
func (s *Session) quarterTurn(axis document.Vec3) error {
	return s.transform("Turn", func(box document.Box) mgl64.Mat4 {
		m := solid.Rotation(box.Center(), axis, 90)
		turned := document.EmptyBox().Add(solid.Apply(m, box.Min)).Add(solid.Apply(m, box.Max))
		var back document.Vec3
		for i, d := range turned.Min.Sub(box.Min) {
			back[i] = -math.Mod(d, s.step())
		}
		return translation(back).Mul4(m)
	})
}
