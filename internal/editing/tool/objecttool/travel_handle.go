package objecttool

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// TravelDotOffset is how many points a ghost's dot lies right of and below its middle, clear of the move gizmo's arrows.
const TravelDotOffset = 12

// travelHandles returns the dot on the selected entity's ghost. An entity
// of a Quake game has none, since that game works its travel out from other keys.
func travelHandles(ctl *tool.Controller, view pick.View) []tool.Handle {
	ids := ctl.Selection.IDs()
	if len(ids) != 1 || ctl.Level().Locked(ids[0]) {
		return nil
	}
	g, ok := ghostOf(ctl, ids[0], view)
	if !ok || classes.QuakeBehavior(g.entity.Class) != "" {
		return nil
	}
	end := g.center().Add(g.travel)
	if (tool.Pointer{View: view, Pos: screenPlace(view.Camera, end)}).DistanceTo(g.center(), g.center()) <= tool.HitRadius {
		return nil // it would take the drags that are meant to move the entity
	}
	right, up, _ := view.Camera.Basis()
	end = end.Add(right.Sub(up).Mul(TravelDotOffset * mark.PointSize(view.Camera, end)))
	return []tool.Handle{{
		Look: tool.Dot, Role: overlay.Hover, Path: []document.Vec3{end}, Hint: "Drag: set where it goes   Ctrl: no snapping",
		Begin: func(p tool.Pointer) tool.Gesture {
			return &travelDrag{
				LiveEdit: tool.BeginLiveEdit(ctl.Session, "Set travel"), ghost: g, now: g.travel,
				drag: tool.NewDrag(p, end, travelNormal(ctl, p.View.Camera, g.travel), tool.OnPlaneOrNormal),
			}
		},
	}}
}

func screenPlace(cam camera.Camera, at document.Vec3) document.Vec2 {
	place, _ := cam.Project(at)
	return place
}

// travelNormal returns the normal of the plane in which a ghost is dragged. In 3D, a
// ghost that lies above or below its entity moves in the upright plane that faces the camera.
func travelNormal(ctl *tool.Controller, cam camera.Camera, travel document.Vec3) document.Vec3 {
	_, _, forward := cam.Basis()
	forward[2] = 0
	if cam.Kind.Flat() || ctl.Flat() || snap.MainAxis(travel) != 2 || forward.Len() < 1e-6 {
		return tool.WorkNormal(ctl.Level(), cam)
	}
	return snap.ToMainAxis(forward).Normalize().Mul(-1)
}

// travelDrag drags a ghost.
type travelDrag struct {
	tool.LiveEdit
	ghost ghost
	drag  tool.Drag
	now   document.Vec3
}

func (g *travelDrag) Update(p tool.Pointer) {
	options := g.ghost.ctl.Options()
	step := options.Grid
	if options.Snap == p.Has(tool.Ctrl) {
		step = 1
	}
	travel := g.ghost.travel
	for axis, d := range g.drag.Update(p) {
		if math.Abs(d) >= step/2 {
			travel[axis] = math.Round((travel[axis]+d)/step)*step + 0
		}
	}
	if travel == g.now {
		return
	}
	g.now = travel
	g.Apply(func(tx *undo.Tx) {
		if travel != g.ghost.travel {
			edit.Change(tx, g.ghost.entity.ID, func(e *document.Entity) { edit.SetTravel(e, travel) })
		}
	})
}

func (g *travelDrag) Mark(marks *overlay.List, own bool) {
	if own {
		marks.Labels = append(marks.Labels, overlay.Label{At: g.ghost.center().Add(g.now.Mul(0.5)), Text: mark.Number(g.now.Len())})
	}
}
