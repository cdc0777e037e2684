package tool

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// part is a vertex, edge or face of the selected brushes. Those of several
// brushes that coincide are one.
type part struct {
	at      document.Vec3 // its middle, which names it
	corners []document.Vec3
}

// named rounds a place, so that the corners of different brushes compare equal.
func named(p document.Vec3) document.Vec3 { return snap(p, 1.0/256) }

// parts lists what the tool in hand has handles on.
func (s *Session) parts() []part {
	e := s.extent()
	if e.parts != nil || !s.kind.OnParts() {
		return e.parts
	}
	seen := map[document.Vec3]bool{}
	add := func(at document.Vec3, corners ...document.Vec3) {
		if at = named(at); !seen[at] {
			seen[at], e.parts = true, append(e.parts, part{at, corners})
		}
	}
	for _, b := range e.brushes {
		switch s.kind {
		case EditVertices:
			for _, v := range solid.Vertices(b.Solid) {
				add(v, v)
			}
		case EditEdges:
			for _, edge := range solid.Edges(b.Solid) {
				add(edge.Center(), edge.A, edge.B)
			}
		default:
			for i := range b.Solid.Faces() {
				add(solid.FaceCenter(b.Solid, i), b.Solid.Polygon(i)...)
			}
		}
	}
	return e.parts
}

// picked lists the selected parts that still exist.
func (s *Session) picked() (parts []part) {
	for _, p := range s.parts() {
		if s.picks[p.at] {
			parts = append(parts, p)
		}
	}
	return parts
}

// pick selects parts as they are after a displacement.
func (s *Session) pick(parts []part, d document.Vec3) {
	s.picks = make(map[document.Vec3]bool, len(parts))
	for _, p := range parts {
		var sum document.Vec3
		for _, c := range p.corners {
			sum = sum.Add(c)
		}
		s.picks[named(sum.Mul(1/float64(len(p.corners))).Add(d))] = true
	}
	s.notify(Picture | Tooling)
}

func cornersOf(parts []part) (corners []document.Vec3) {
	for _, p := range parts {
		corners = append(corners, p.corners...)
	}
	return corners
}

// partsUnder returns the part nearest to p; in a flat view, with all that lie behind it.
func (s *Session) partsUnder(p Pointer) (found []part) {
	least, cam := float64(reach+2), p.View.Camera
	for _, part := range s.parts() {
		switch d := p.distanceTo(part.at, part.at); {
		case d < least-0.01:
			least, found = d, append(found[:0], part)
		case d > least+0.01 || len(found) == 0:
		case cam.Kind.Flat():
			found = append(found, part)
		case part.at.Sub(found[0].at).Dot(gaze(cam, part.at)) < 0:
			found[0] = part
		}
	}
	return found
}

// splitUnder returns the brush with an edge under p, and the point of the grid on that edge.
func (s *Session) splitUnder(p Pointer) (brush *document.Brush, at document.Vec3) {
	if s.kind != EditVertices || !p.Has(Shift) {
		return nil, at
	}
	least, ray := float64(reach+2), p.View.Camera.Ray(p.Pos)
	for _, b := range s.extent().brushes {
		for _, e := range solid.Edges(b.Solid) {
			along := e.B.Sub(e.A)
			across := along.Sub(ray.Dir.Mul(along.Dot(ray.Dir)))
			// Of edges that coincide on the screen, the nearest.
			d := p.distanceTo(e.A, e.B) + 1e-9*e.Center().Dot(ray.Dir)
			if d >= least || across.LenSqr() < 1e-9 {
				continue
			}
			axis := mainAxis(along)
			t := ray.Origin.Sub(e.A).Dot(across) / across.LenSqr()
			if t = (math.Round((e.A[axis]+t*along[axis])/s.step())*s.step() - e.A[axis]) / along[axis]; t <= 0 || t >= 1 {
				t = 0.5
			}
			least, brush, at = d, b, e.A.Add(along.Mul(t))
		}
	}
	return brush, at
}

type partTool struct{}

func (partTool) handles(s *Session, view pick.View) []handle {
	picked := s.picked()
	// In a flat view the parts themselves drag every way there is.
	if len(picked) == 0 || view.Camera.Kind.Flat() {
		return nil
	}
	box := document.EmptyBox()
	for _, p := range picked {
		box = box.Add(p.at)
	}
	return moveGizmo(view.Camera, box.Center(), document.Vec3{}, func(_ Pointer, drag planeDrag) gesture { return s.beginBend(picked[0].at, drag) })
}

func (partTool) press(s *Session, p Pointer) (gesture, error) {
	under, normal := s.partsUnder(p), s.workNormal(p.View.Camera)
	g := &pending{pressed: p}
	h, onGizmo := s.handleUnder(p)
	switch brush, at := s.splitUnder(p); {
	case len(under) > 0:
		was := s.picks[under[0].at]
		if p.Has(Ctrl) {
			s.pick(append(s.picked(), under...), document.Vec3{})
		} else if !was {
			s.pick(under, document.Vec3{})
		}
		g.begin = func(p Pointer) gesture { return s.beginBend(under[0].at, newDrag(p, under[0].at, normal, onEither)) }
		g.click = func() error {
			if !p.Has(Ctrl) {
				s.pick(under, document.Vec3{})
			} else if was {
				s.pick(slices.DeleteFunc(s.picked(), func(a part) bool {
					return slices.ContainsFunc(under, func(b part) bool { return a.at == b.at })
				}), document.Vec3{})
			}
			return nil
		}
	case brush != nil:
		g.begin = func(p Pointer) gesture {
			return &bending{
				trial: s.beginTrial("Add vertex"), parts: []part{{at, []document.Vec3{at}}}, from: at, adding: brush,
				drag: newDrag(p, at, normal, onEither),
			}
		}
	case onGizmo:
		g.begin = h.begin
	case len(s.parts()) == 0:
		return selectTool{}.press(s, p)
	default:
		g.begin = func(p Pointer) gesture { return &marquee{pressed: p, take: s.pickWithin} }
		g.click = func() error {
			if len(s.picked()) > 0 && !p.Has(Ctrl) {
				s.pick(nil, document.Vec3{})
				return nil
			}
			return s.click(p, true)
		}
	}
	return g, nil
}

func (s *Session) pickWithin(from, to Pointer) {
	var parts []part
	if from.Has(Ctrl | Shift) {
		parts = s.picked()
	}
	for _, p := range s.parts() {
		at, seen := to.View.Camera.Project(p.at)
		if seen && (at[0]-from.Pos[0])*(at[0]-to.Pos[0]) <= 0 && (at[1]-from.Pos[1])*(at[1]-to.Pos[1]) <= 0 {
			parts = append(parts, p)
		}
	}
	s.pick(parts, document.Vec3{})
}

func (partTool) hover(s *Session, p Pointer, marks *overlay.List) {
	cam := p.View.Camera
	if under := s.partsUnder(p); len(under) > 0 {
		at := under[0].at
		under[0].mark(marks, cam, overlay.Guide, dotSize+3)
		markNote(marks, cam, at, fmt.Sprintf("%s, %s, %s", number(at[0]), number(at[1]), number(at[2])))
	} else if brush, at := s.splitUnder(p); brush != nil {
		markDot(marks, cam, overlay.Guide, at, dotSize+3)
	} else if len(s.parts()) == 0 {
		selectTool{}.hover(s, p, marks)
	}
}

func (p part) mark(marks *overlay.List, cam camera.Camera, role overlay.Role, size float32) {
	if len(p.corners) > 1 {
		markFace(marks, role, p.corners)
	}
	markDot(marks, cam, role, p.at, size)
}

func (s *Session) markParts(marks *overlay.List, cam camera.Camera) {
	for _, p := range s.parts() {
		markDot(marks, cam, overlay.Hover, p.at, dotSize-1)
	}
	for _, p := range s.picked() {
		p.mark(marks, cam, overlay.Selection, dotSize+2)
	}
}

func (s *Session) partNoun() string {
	return [...]string{"vertices", "edges", "faces"}[s.kind-EditVertices]
}

func (partTool) hint(s *Session) string {
	switch {
	case len(s.parts()) == 0:
		return "Click the brushes whose " + s.partNoun() + " you want to edit"
	case s.kind == EditVertices:
		return "Drag a dot: move   Ctrl-click, or drag beside: select more   Shift-drag an edge: add a vertex   Delete: remove"
	}
	return "Drag a dot: move   Ctrl-click, or drag beside: select more   Arrows: nudge   Delete: remove"
}

// bending drags the selected parts, or a new vertex.
type bending struct {
	trial
	parts         []part
	brushes       []*document.Brush
	adding        *document.Brush
	drag          planeDrag
	from          document.Vec3 // the place that is snapped
	wanted, moved document.Vec3
}

func (s *Session) beginBend(from document.Vec3, drag planeDrag) gesture {
	g := &bending{parts: s.picked(), brushes: s.extent().brushes, from: from, drag: drag}
	g.trial = s.beginTrial("Move " + s.partNoun())
	return g
}

func (g *bending) update(p Pointer) {
	d, step := g.drag.update(p), g.s.step()
	if p.Has(Shift) && g.adding == nil {
		d = alongMainAxis(d)
	}
	for axis, from := range g.from {
		if g.s.kind != EditVertices || math.Abs(d[axis]) < step/4 { // only a vertex lands on the grid
			from = 0
		}
		d[axis] = math.Round((from+d[axis])/step)*step - from
	}
	if d == g.wanted {
		return
	}
	g.wanted = d
	if g.try(func(tx *undo.Tx) {
		if g.adding == nil {
			edit.MoveCorners(tx, g.brushes, cornersOf(g.parts), d)
		} else if d != (document.Vec3{}) {
			edit.Reshape(tx, g.adding.ID, func(s document.Solid) (document.Solid, error) { return solid.AddVertex(s, g.from.Add(d)) })
		}
	}) {
		g.moved = d
		g.s.pick(g.parts, d)
	}
}

func (g *bending) cancel() {
	g.tx.Rollback()
	g.s.pick(g.parts, document.Vec3{})
}

func (g *bending) hint() string { return "Shift: one axis   Alt: up and down in 3D   Esc: cancel" }

func (g *bending) mark(marks *overlay.List, _ bool) {
	if markTravel(marks, g.from, g.moved); g.refusal != nil {
		marks.Line(overlay.Danger, g.from.Add(g.moved), g.from.Add(g.wanted))
	}
}

func (s *Session) nudgeParts(parts []part, d document.Vec3) error {
	err := s.Do("Nudge "+s.partNoun(), func(tx *undo.Tx) {
		tx.MergeAs(fmt.Sprint("nudge parts", s.selection[0], len(parts)))
		edit.MoveCorners(tx, s.extent().brushes, cornersOf(parts), d)
	})
	if err == nil {
		s.pick(parts, d)
	}
	return err
}

// DeletePart removes what the tool in hand has picked within the selected
// brushes: vertices, edges, faces or the last clip point. It reports false if
// the tool works on whole objects.
func (s *Session) DeletePart() (bool, error) {
	s.Cancel()
	switch n := len(s.knife.points); {
	case n > 0:
		s.knife.points = s.knife.points[:n-1]
		s.retool()
		return true, nil
	case len(s.parts()) == 0:
		return false, nil
	case len(s.picked()) == 0:
		return true, errors.New("select the " + s.partNoun() + " to remove, or press Esc to work on whole brushes")
	}
	corners, brushes := cornersOf(s.picked()), s.extent().brushes
	return true, s.Do("Remove "+s.partNoun(), func(tx *undo.Tx) { edit.RemoveCorners(tx, brushes, corners) })
}
