package objecttool

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Rotate is the tool that turns the selection by rings about a pivot.
var Rotate = &tool.Descriptor{
	ID: "rotate", Name: "Rotate", Icon: "rotate", Section: "transform",
	Keys: []string{"R"}, Yields: "R", YieldWhen: (*tool.Controller).OnCells,
	Layers: tool.ObjectLayers(), Requires: tool.SomeObject,
	Options: []*tool.Option{
		{Label: "Step °", Control: tool.Number{Value: AngleStep.Bind(), Min: 1, Max: 180}},
		transformButtons,
	},
	New: func() tool.Tool { return &rotateTool{} },
}

// AngleStep is what rotations keep to, in degrees.
var AngleStep = tool.NewSetting(15.0)

type rotateTool struct {
	selecting
	// pivot is where the user has put it, or nil.
	pivot *document.Vec3
}

// Pivot is where the user has put it, or else the middle of the selection, on the grid for brushes.
func (t *rotateTool) Pivot(ctl *tool.Controller) (at document.Vec3, placed bool) {
	switch e := ctl.Selection.Extent(); {
	case t.pivot != nil:
		return *t.pivot, true
	case e.Box.Empty():
		return document.Vec3{}, false
	case e.HasGeometry && ctl.Options().Snap:
		return snap.To(e.Box.Center(), ctl.Options().Grid), false
	default:
		return e.Box.Center(), false
	}
}

func (t *rotateTool) ResetPivot() { t.pivot = nil }

func (t *rotateTool) SelectionChanged(edited bool) {
	if !edited {
		t.pivot = nil
	}
}

// Mark leaves out the selection's lengths, which would clutter the rings.
func (*rotateTool) Mark(*tool.Controller, *overlay.List, pick.View) {}

func (t *rotateTool) Handles(ctl *tool.Controller, view pick.View) []tool.Handle {
	cam, pivot := view.Camera, tool.Pivot(ctl)
	at := pivot.Add(parallaxShift(ctl, view))
	if _, seen := cam.Project(at); !seen || ctl.Selection.Extent().Box.Empty() {
		return nil
	}
	handles := []tool.Handle{{
		Look: tool.Dot, Role: overlay.Selection, Path: []document.Vec3{at}, Hint: "Drag: move the pivot",
		Begin: func(p tool.Pointer) tool.Gesture {
			drag := tool.NewDrag(p, at, tool.WorkNormal(ctl.Level(), cam), tool.OnPlaneOrNormal)
			return &pivotDrag{ctl: ctl, owner: t, was: t.pivot, from: pivot, cam: cam, drag: drag}
		},
	}}
	sight := mark.LineOfSight(cam, at)
	for axis := range 3 {
		facing := math.Abs(sight[axis])
		if cam.Kind.Flat() && facing < 0.5 {
			continue
		}
		// A ring that is seen at an angle shows its nearer part only, or the three would be a tangle.
		front, half := snap.Axis((axis+1)%3), 180.0
		if facing < 0.9 {
			front = sight.Sub(snap.Axis(axis).Mul(sight[axis])).Normalize().Mul(-1)
			half = 112.5
		}
		ring := arc(at, snap.Axis(axis), front.Mul(tool.GizmoSize*mark.PointSize(cam, at)), -half, half)
		role, hint := mark.AxisRole(axis), fmt.Sprintf("Drag: rotate about %c", "XYZ"[axis])
		if ctl.Flat() && cam.Kind.Flat() {
			role, hint = overlay.AxisZ, "Drag: rotate"
		}
		handles = append(handles, tool.Handle{
			Look: tool.Curve, Role: role, Path: ring, Hint: hint,
			Begin: func(p tool.Pointer) tool.Gesture { return t.beginTurn(ctl, p, at, axis, ring) },
		})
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

func (*rotateTool) Hint(ctl *tool.Controller) string {
	if len(ctl.Selection.IDs()) == 0 {
		return "Click what you want to rotate"
	}
	return "Drag a ring: rotate   Drag the dot: move the pivot   Esc: back to Select"
}

// pivotDrag drags the pivot.
type pivotDrag struct {
	ctl   *tool.Controller
	owner *rotateTool
	cam   camera.Camera
	was   *document.Vec3
	from  document.Vec3
	drag  tool.Drag
}

func (g *pivotDrag) Update(p tool.Pointer) {
	at := g.from
	for axis, d := range g.drag.Update(p) {
		if math.Abs(d) > 1e-6 {
			at[axis] = math.Round((at[axis]+d)/g.ctl.Options().Step())*g.ctl.Options().Step() + 0
		}
	}
	g.owner.pivot = &at
}

func (g *pivotDrag) End() error { return nil }

func (g *pivotDrag) Cancel() { g.owner.pivot = g.was }

func (g *pivotDrag) Mark(marks *overlay.List, own bool) {
	mark.Displacement(marks, g.ctl.Frame(g.ctl.LayerID()), g.from, tool.Pivot(g.ctl).Sub(g.from))
	if own {
		mark.Dot(marks, g.cam, overlay.Selection, tool.Pivot(g.ctl), mark.DotSize)
	}
}

// ringDrag drags a ring.
type ringDrag struct {
	tool.LiveEdit
	ctl                 *tool.Controller
	ids                 []document.ID
	pressed             tool.Pointer
	center, pivot, axis document.Vec3
	arm                 document.Vec3 // from the centre to where the ring was grabbed
	angle               float64
}

func (t *rotateTool) beginTurn(ctl *tool.Controller, p tool.Pointer, center document.Vec3, axis int, ring []document.Vec3) tool.Gesture {
	g := &ringDrag{ctl: ctl, ids: ctl.Selection.Extent().IDs, pressed: p, center: center, pivot: tool.Pivot(ctl), axis: snap.Axis(axis)}
	least := math.Inf(1)
	for _, at := range ring {
		if d := p.DistanceTo(at, at); d < least {
			least, g.arm = d, at.Sub(center)
		}
	}
	g.LiveEdit = tool.BeginLiveEdit(ctl.Session, "Rotate "+ctl.Describe(g.ids))
	t.pivot = &g.pivot
	return g
}

// swept returns the angle from the press to p. A ring that is seen nearly
// edge-on is pulled along its tangent.
func (g *ringDrag) swept(p tool.Pointer) float64 {
	cam := p.View.Camera
	from, ok := cam.Ray(g.pressed.Pos).HitPlane(g.center, g.axis)
	if ok && math.Abs(mark.LineOfSight(cam, g.center).Dot(g.axis)) > 0.25 {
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
	return mgl64.RadToDeg(p.Pos.Sub(g.pressed.Pos).Dot(along) / (tool.GizmoSize * cam.Scale))
}

func (g *ringDrag) Update(p tool.Pointer) {
	step := max(AngleStep.Get(g.ctl), 1)
	if g.ctl.Options().Snap == p.Has(tool.Ctrl) {
		step = 1
	}
	if angle := math.Round(g.swept(p)/step)*step + 0; angle != g.angle && !math.IsNaN(angle) {
		g.angle = angle
		g.Apply(func(tx *undo.Tx) {
			edit.Transform(tx, g.ids, solid.Rotation(g.pivot, g.axis, angle), g.ctl.Options().TextureLock)
		})
	}
}

func (g *ringDrag) End() error {
	err := g.LiveEdit.End()
	if err == nil {
		command.RecordDrag(g.Session, "Rotate", solid.Rotation(g.pivot, g.axis, g.angle))
	}
	return err
}

func (g *ringDrag) Hint() string { return "Ctrl: by single degrees   Esc: cancel" }

func (g *ringDrag) Mark(marks *overlay.List, own bool) {
	if !own {
		return
	}
	marks.Outline(mark.AxisRole(snap.MainAxis(g.axis)), arc(g.center, g.axis, g.arm, 0, 360)...)
	mark.Face(marks, g.Role(), append([]document.Vec3{g.center}, arc(g.center, g.axis, g.arm, 0, math.Mod(g.angle, 360))...))
	mark.Note(marks, g.pressed.View.Camera, g.center, mark.Number(g.angle)+"°")
}
