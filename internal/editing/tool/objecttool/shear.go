package objecttool

import (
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
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Shear is the tool that slides one side of the box around the selection, while the opposite side stays.
var Shear = &tool.Descriptor{
	ID: "shear", Name: "Shear", Icon: "shear", Section: "transform", Keys: []string{"Shift+H"},
	Layers: tool.ObjectLayers(), Levels: tool.Levels3D, Requires: tool.SomeBrush,
	Options: []*tool.Option{transformButtons},
	New:     func() tool.Tool { return shearTool{} },
}

type shearTool struct{}

func (shearTool) Handles(ctl *tool.Controller, view pick.View) []tool.Handle {
	e := ctl.Selection.Extent()
	if !e.HasGeometry {
		return nil
	}
	return boundsHandles(view.Camera, e.Box, false, "Drag: slide this side", func(p tool.Pointer, side document.Vec3) tool.Gesture {
		return beginShear(ctl, p, side, OnBox(e.Box, side))
	})
}

// sideUnder returns the side of the box around the selection that a pointer in a view with depth is on.
func sideUnder(ctl *tool.Controller, p tool.Pointer) (side, at document.Vec3, corners []document.Vec3) {
	e := ctl.Selection.Extent()
	if !e.HasGeometry || p.View.Camera.Kind.Flat() || p.Has(tool.Ctrl) {
		return side, at, nil
	}
	box, err := document.NewBox(e.Box, "")
	if err != nil { // the selection is flat, and has only its dots
		return side, at, nil
	}
	ray := p.View.Camera.Ray(p.Pos)
	if ray.Endless {
		ray.Origin = ray.At(-2 * document.WorldLimit)
	}
	hit, ok := solid.Ray(box, ray.Origin, ray.Dir)
	if !ok {
		return side, at, nil
	}
	side, _ = box.Faces()[hit.Face].Plane()
	return snap.To(side, 1), hit.Point, box.Polygon(hit.Face)
}

func (shearTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	side, at, corners := sideUnder(ctl, p)
	if _, onHandle := ctl.HandleUnder(p); onHandle || corners == nil {
		return PressToSelect(ctl, p), nil
	}
	return &tool.ClickOrDrag{
		Pressed: p,
		Click:   func() error { return ClickToSelect(ctl, p) },
		Begin:   func(p tool.Pointer) tool.Gesture { return beginShear(ctl, p, side, at) },
	}, nil
}

func (shearTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if _, _, corners := sideUnder(ctl, p); corners != nil {
		mark.Face(marks, overlay.Hover, corners)
	} else {
		HoverToSelect(ctl, p, marks)
	}
}

func (shearTool) Hint(ctl *tool.Controller) string {
	if !ctl.Selection.Extent().HasGeometry {
		return "Click the brushes that you want to shear"
	}
	return "Drag a side or its dot: slide it, while the opposite side stays   Esc: back to Select"
}

// shearDrag slides a side of a box within its own plane.
type shearDrag struct {
	tool.LiveEdit
	ids   []document.ID
	box   document.Box
	side  document.Vec3
	drag  tool.Drag
	slide document.Vec3
}

func beginShear(ctl *tool.Controller, p tool.Pointer, side, at document.Vec3) tool.Gesture {
	e, cam := ctl.Selection.Extent(), p.View.Camera
	g := &shearDrag{LiveEdit: tool.BeginLiveEdit(ctl.Session, "Shear "+ctl.Describe(e.IDs)), ids: e.IDs, box: e.Box, side: side}
	g.drag = tool.NewDrag(p, at, side, tool.OnPlane)
	if sight := mark.LineOfSight(cam, at); math.Abs(sight.Dot(side)) < 0.15 { // a side that is seen edge-on slides across the picture
		g.drag = tool.NewDrag(p, at, snap.ToMainAxis(sight.Cross(side)).Normalize(), tool.OnNormal)
	}
	return g
}

func (g *shearDrag) matrix() mgl64.Mat4 {
	depth := math.Abs(g.box.Size().Dot(g.side))
	return solid.Shear(OnBox(g.box, g.side.Mul(-1)), g.side, g.slide.Mul(1/depth))
}

func (g *shearDrag) Update(p tool.Pointer) {
	d := g.drag.Update(p)
	if p.Has(tool.Shift) {
		d = snap.ToMainAxis(d)
	}
	d = snap.To(d, g.Session.Options().Step())
	if d == g.slide {
		return
	}
	g.slide = d
	m := g.matrix()
	g.Apply(func(tx *undo.Tx) { edit.Shear(tx, g.ids, m, g.Session.Options().TextureLock) })
}

func (g *shearDrag) End() error {
	err := g.LiveEdit.End()
	if err == nil && g.slide != (document.Vec3{}) {
		command.RecordShear(g.Session, g.matrix())
	}
	return err
}

func (g *shearDrag) Hint() string {
	return "Shift: one axis   {view.grid-finer} and {view.grid-coarser}: grid   Esc: cancel"
}

func (g *shearDrag) Mark(marks *overlay.List, _ bool) {
	var box overlay.List
	box.Box(g.Role(), g.box)
	addTransformed(marks, &box, g.matrix())
	mark.Displacement(marks, g.Session.Frame(g.Session.LayerID()), g.drag.Start, g.slide)
}
