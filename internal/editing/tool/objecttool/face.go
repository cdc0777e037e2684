package objecttool

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// selectedBrushes lists the brushes whose faces Shift-drag moves.
func selectedBrushes(ctl *tool.Controller) []*document.Brush {
	if len(ctl.Selection.Faces()) == 0 {
		return ctl.Selection.Extent().Brushes
	}
	ids := make([]document.ID, len(ctl.Selection.Faces()))
	for i, f := range ctl.Selection.Faces() {
		ids[i] = f.Brush
	}
	slices.SortFunc(ids, document.ID.Compare)
	return edit.Brushes(ctl.Level(), slices.Compact(ids))
}

// FaceUnder returns where the line of sight first enters a brush of the selection.
func FaceUnder(ctl *tool.Controller, p tool.Pointer) (face session.FaceRef, at document.Vec3, ok bool) {
	ray, depth := p.View.Camera.Ray(p.Pos), math.Inf(1)
	if ray.Endless {
		ray.Origin = ray.At(-2 * document.WorldLimit)
	}
	for _, b := range selectedBrushes(ctl) {
		if hit, hits := solid.Ray(b.Solid, ray.Origin, ray.Dir); hits && hit.Distance < depth {
			face = session.FaceRef{Brush: b.ID, Face: hit.Face}
			at = hit.Point
			depth = hit.Distance
			ok = true
		}
	}
	return face, at, ok
}

// pushedFace returns the face of the selection that Shift-drag would move, and
// where it is grabbed. A face that is turned away, or seen edge-on, is reached
// just outside its edge.
func pushedFace(ctl *tool.Controller, p tool.Pointer) (session.FaceRef, document.Vec3, bool) {
	cam, brushes := p.View.Camera, selectedBrushes(ctl)
	ray := cam.Ray(p.Pos)
	flat := cam.Kind.Flat()
	within := 2.0 * tool.HitRadius
	face, at, ok := FaceUnder(ctl, p)
	if ok && !flat {
		return face, at, true
	}
	if ok {
		within, ok = math.Inf(1), false
	}
	for _, b := range brushes {
		for i, f := range b.Solid.Faces() {
			normal, _ := f.Plane()
			polygon := b.Solid.Polygon(i)
			if facing := normal.Dot(mark.LineOfSight(cam, polygon[0])); flat && math.Abs(facing) > 0.99 || !flat && facing < -1e-6 {
				continue
			}
			for j, a := range polygon {
				// Of two faces on an edge, the one seen more nearly edge-on.
				next := polygon[(j+1)%len(polygon)]
				if d := p.DistanceTo(a, next) + math.Abs(normal.Dot(ray.Dir))/2; d < within {
					face = session.FaceRef{Brush: b.ID, Face: i}
					at = a.Add(next).Mul(0.5)
					within = d
					ok = true
				}
			}
		}
	}
	return face, at, ok
}

// coplanar lists the faces of the selection that lie on the plane of one.
func coplanar(ctl *tool.Controller, face session.FaceRef) (faces []session.FaceRef) {
	normal, distance := face.In(ctl.Level()).Plane()
	for _, b := range selectedBrushes(ctl) {
		for i, f := range b.Solid.Faces() {
			if n, d := f.Plane(); n.Dot(normal) > 1-1e-9 && math.Abs(d-distance) < 0.01 {
				faces = append(faces, session.FaceRef{Brush: b.ID, Face: i})
			}
		}
	}
	return faces
}

// markPushedFaces lights the faces that Shift-drag would move, and reports whether there are any.
func markPushedFaces(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) bool {
	face, _, ok := pushedFace(ctl, p)
	if ok {
		for _, f := range coplanar(ctl, face) {
			mark.Face(marks, overlay.Hover, f.Polygon(ctl.Level()))
		}
	}
	return ok
}

// push drags faces along their normal. When extruding, it grows new brushes from them, or cuts new ones off behind them.
type push struct {
	tool.LiveEdit
	cam      camera.Camera
	sides    []session.FaceRef
	brushes  []*document.Brush // as they were
	grown    []document.ID     // the new brushes, when extruding
	drag     tool.Drag
	plane    float64 // how far the faces were from the origin
	wanted   float64
	distance float64
}

func beginPush(ctl *tool.Controller, p tool.Pointer, face session.FaceRef, at document.Vec3) tool.Gesture {
	g := &push{cam: p.View.Camera, sides: coplanar(ctl, face)}
	normal, plane := face.In(ctl.Level()).Plane()
	g.drag, g.plane = tool.NewDrag(p, at, normal, tool.OnNormal), plane
	name := "Move face"
	for _, f := range g.sides {
		g.brushes = append(g.brushes, ctl.Level().Brush(f.Brush))
		if p.Has(tool.Ctrl) {
			g.grown = append(g.grown, document.NewID())
			name = "Extrude"
		}
	}
	g.LiveEdit = tool.BeginLiveEdit(ctl.Session, name)
	return g
}

func (g *push) Update(p tool.Pointer) {
	step := g.Session.Options().Step()
	normal := g.drag.Normal
	phase := 0.0
	if math.Abs(normal[snap.MainAxis(normal)]) > 1-1e-9 { // a square face lands on the grid
		phase = g.plane
	}
	wanted := g.drag.Update(p).Dot(normal)
	if math.Abs(wanted) < step/4 {
		wanted = 0
	} else {
		wanted = math.Round((phase+wanted)/step)*step - phase
	}
	if wanted == g.wanted {
		return
	}
	g.wanted = wanted
	if !g.moveTo(wanted) {
		// A quick drag skips steps: find the last that holds.
		err := g.Err
		for bad := wanted; math.Abs(bad-g.distance) > 1.5*step; {
			if middle := math.Round((phase+(bad+g.distance)/2)/step)*step - phase; !g.moveTo(middle) {
				bad = middle
			}
		}
		g.Err = err
	}
	if g.grown != nil && g.distance != 0 && !slices.Equal(g.Session.Selection.IDs(), g.grown) {
		g.Session.Selection.Set(g.grown...)
	}
}

func (g *push) moveTo(distance float64) bool {
	ok := g.Apply(func(tx *undo.Tx) {
		for i, b := range g.brushes {
			switch face := g.sides[i].Face; {
			case distance == 0:
			case g.grown == nil:
				edit.Reshape(tx, b.ID, func(was document.Solid) (document.Solid, error) { return solid.MoveFace(was, face, distance) })
			case distance < 0:
				splitOff(tx, b, face, -distance, g.grown[i])
			default:
				grown, err := solid.Extrude(b.Solid, face, distance)
				tx.Fail(err)
				edit.AddLike(tx, b, g.grown[i], grown)
			}
		}
	})
	if ok {
		g.distance = distance
	}
	return ok
}

// splitOff cuts what lies within a depth of a face from a brush, and makes it a brush with an ID.
func splitOff(tx *undo.Tx, b *document.Brush, face int, depth float64, id document.ID) {
	cut := b.Solid.Faces()[face]
	normal, _ := cut.Plane()
	inward := mgl64.Translate3D(normal.Mul(-depth).Elem())
	for i, p := range cut.Points {
		cut.Points[i] = solid.Apply(inward, p)
	}
	switch slab, rest, err := solid.Clip(b.Solid, cut.Points); {
	case err != nil:
		tx.Fail(err)
	case slab == nil || rest == nil:
		tx.Fail(errors.New("the cut would pass through the far side of the brush"))
	default:
		edit.Split(tx, b, *rest)
		edit.AddLike(tx, b, id, *slab)
	}
}

func (g *push) End() error {
	if g.distance == 0 {
		g.Cancel()
		return g.Err
	}
	if g.grown != nil && g.distance < 0 {
		g.Tx.Rename("Extrude inwards")
	}
	return g.LiveEdit.End()
}

func (g *push) Hint() string { return "{view.grid-finer} and {view.grid-coarser}: grid   Esc: cancel" }

func (g *push) Mark(marks *overlay.List, own bool) {
	for i, f := range g.sides {
		if g.grown != nil && g.distance > 0 {
			f.Brush = g.grown[i]
		}
		if b := g.Session.Level().Brush(f.Brush); b != nil {
			mark.Face(marks, g.Role(), b.Solid.Polygon(solid.Facing(b.Solid, g.drag.Normal)))
		}
	}
	to := g.drag.Start.Add(g.drag.Normal.Mul(g.distance))
	marks.Line(overlay.Guide, g.drag.Start, to)
	if own {
		mark.Note(marks, g.cam, to, fmt.Sprintf("%+.6g", g.distance))
	}
}
