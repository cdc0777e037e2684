package tool

import (
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// pushable lists the brushes whose faces Shift-drag moves.
func (s *Session) pushable() []*document.Brush {
	if len(s.faces) == 0 {
		return s.extent().brushes
	}
	ids := make([]document.ID, len(s.faces))
	for i, f := range s.faces {
		ids[i] = f.Brush
	}
	slices.SortFunc(ids, document.ID.Compare)
	return edit.Brushes(s.Level(), slices.Compact(ids))
}

// faceHit returns where the line of sight first enters a brush of the selection.
func (s *Session) faceHit(p Pointer) (face FaceRef, at document.Vec3, ok bool) {
	ray, depth := p.View.Camera.Ray(p.Pos), math.Inf(1)
	if ray.Endless {
		ray.Origin = ray.At(-2 * document.WorldLimit)
	}
	for _, b := range s.pushable() {
		if hit, hits := solid.Ray(b.Solid, ray.Origin, ray.Dir); hits && hit.Distance < depth {
			face, at, depth, ok = FaceRef{b.ID, hit.Face}, hit.Point, hit.Distance, true
		}
	}
	return face, at, ok
}

// sideUnder returns the face of the selection that Shift-drag would move, and
// where it is gripped. A face that is turned away, or seen edge-on, is reached
// just outside its edge.
func (s *Session) sideUnder(p Pointer) (FaceRef, document.Vec3, bool) {
	cam, brushes := p.View.Camera, s.pushable()
	ray, flat, within := cam.Ray(p.Pos), cam.Kind.Flat(), 2.0*reach
	face, at, ok := s.faceHit(p)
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
			if facing := normal.Dot(gaze(cam, polygon[0])); flat && math.Abs(facing) > 0.99 || !flat && facing < -1e-6 {
				continue
			}
			for j, a := range polygon {
				// Of two faces on an edge, the one seen more nearly edge-on.
				next := polygon[(j+1)%len(polygon)]
				if d := p.distanceTo(a, next) + math.Abs(normal.Dot(ray.Dir))/2; d < within {
					face, at, within, ok = FaceRef{b.ID, i}, a.Add(next).Mul(0.5), d, true
				}
			}
		}
	}
	return face, at, ok
}

// coplanar lists the faces of the selection that lie on the plane of one.
func (s *Session) coplanar(face FaceRef) (faces []FaceRef) {
	normal, distance := s.face(face).Plane()
	for _, b := range s.pushable() {
		for i, f := range b.Solid.Faces() {
			if n, d := f.Plane(); n.Dot(normal) > 1-1e-9 && math.Abs(d-distance) < 0.01 {
				faces = append(faces, FaceRef{b.ID, i})
			}
		}
	}
	return faces
}

// markSide lights the faces that Shift-drag would move, and reports whether there are any.
func (s *Session) markSide(p Pointer, marks *overlay.List) bool {
	face, _, ok := s.sideUnder(p)
	if ok {
		for _, f := range s.coplanar(face) {
			markFace(marks, overlay.Hover, s.polygon(f))
		}
	}
	return ok
}

func markFace(marks *overlay.List, role overlay.Role, polygon []document.Vec3) {
	marks.Fill(role, polygon...)
	markOutline(marks, role, polygon, 2.5)
}

// push drags faces along their normal, or grows new brushes from them.
type push struct {
	trial
	cam      camera.Camera
	sides    []FaceRef
	brushes  []*document.Brush // as they were
	grown    []document.ID     // the new brushes, when extruding
	drag     planeDrag
	plane    float64 // how far the faces were from the origin
	wanted   float64
	distance float64
}

func (s *Session) beginPush(p Pointer, face FaceRef, at document.Vec3) gesture {
	g := &push{cam: p.View.Camera, sides: s.coplanar(face)}
	normal, plane := s.face(face).Plane()
	g.drag, g.plane = newDrag(p, at, normal, onLine), plane
	name := "Move face"
	for _, f := range g.sides {
		if g.brushes = append(g.brushes, s.Level().Brush(f.Brush)); p.Has(Ctrl) {
			g.grown, name = append(g.grown, document.NewID()), "Extrude"
		}
	}
	g.trial = s.beginTrial(name)
	return g
}

func (g *push) update(p Pointer) {
	step, normal, phase := g.s.step(), g.drag.normal, 0.0
	if math.Abs(normal[mainAxis(normal)]) > 1-1e-9 { // a square face lands on the grid
		phase = g.plane
	}
	wanted := g.drag.update(p).Dot(normal)
	if math.Abs(wanted) < step/4 {
		wanted = 0
	} else {
		wanted = math.Round((phase+wanted)/step)*step - phase
	}
	if wanted == g.wanted {
		return
	}
	if g.wanted = wanted; !g.reach(wanted) {
		// A quick drag skips steps: find the last that holds.
		refusal := g.refusal
		for bad := wanted; math.Abs(bad-g.distance) > 1.5*step; {
			if middle := math.Round((phase+(bad+g.distance)/2)/step)*step - phase; !g.reach(middle) {
				bad = middle
			}
		}
		g.refusal = refusal
	}
	if g.grown != nil && g.distance != 0 && !slices.Equal(g.s.selection, g.grown) {
		g.s.Select(g.grown...)
	}
}

func (g *push) reach(distance float64) bool {
	ok := g.try(func(tx *undo.Tx) {
		for i, b := range g.brushes {
			switch face := g.sides[i].Face; {
			case distance == 0:
			case g.grown == nil:
				edit.Reshape(tx, b.ID, func(s document.Solid) (document.Solid, error) { return solid.MoveFace(s, face, distance) })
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

func (g *push) end() error {
	if g.distance == 0 {
		g.cancel()
		return g.refusal
	}
	return g.trial.end()
}

func (g *push) hint() string { return "{view.grid-finer} and {view.grid-coarser}: grid   Esc: cancel" }

func (g *push) mark(marks *overlay.List, own bool) {
	for i, f := range g.sides {
		if g.grown != nil && g.distance != 0 {
			f.Brush = g.grown[i]
		}
		if b := g.s.Level().Brush(f.Brush); b != nil {
			markFace(marks, g.role(), b.Solid.Polygon(solid.Facing(b.Solid, g.drag.normal)))
		}
	}
	to := g.drag.start.Add(g.drag.normal.Mul(g.distance))
	if marks.Line(overlay.Guide, g.drag.start, to); own {
		markNote(marks, g.cam, to, fmt.Sprintf("%+.6g", g.distance))
	}
}
