package tool

import (
	"errors"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Keep says which parts of a clipped brush stay.
type Keep uint8

// The choices.
const (
	KeepFront Keep = iota
	KeepBack
	KeepBoth
)

// knife is the plane of the clip tool.
type knife struct {
	points []document.Vec3
	// along completes the plane while there are two points: the gaze of a flat
	// view, or the way into the face that the first lies on.
	along document.Vec3
	// cuts is the preview, as of a revision.
	cuts     []cut
	err      error
	revision int
}

// cut is a brush and its parts; one that the plane misses has one part only.
type cut struct {
	brush       *document.Brush
	front, back *document.Solid
}

func (c cut) kept(keep Keep) (parts []document.Solid) {
	if c.front != nil && keep != KeepBack {
		parts = append(parts, *c.front)
	}
	if c.back != nil && keep != KeepFront {
		parts = append(parts, *c.back)
	}
	return parts
}

func (k *knife) plane() [3]document.Vec3 {
	if len(k.points) == 3 {
		return [3]document.Vec3(k.points)
	}
	return [3]document.Vec3{k.points[0], k.points[1], k.points[0].Add(k.along.Mul(128))}
}

func (s *Session) cuts() ([]cut, error) {
	k := &s.knife
	if len(k.points) < 2 {
		return nil, errors.New("place two or three points to clip by")
	}
	if k.revision != s.revision {
		k.revision, k.cuts, k.err = s.revision, nil, nil
		for _, b := range s.extent().brushes {
			c := cut{brush: b}
			if c.front, c.back, k.err = solid.Clip(b.Solid, k.plane()); k.err != nil {
				break
			}
			k.cuts = append(k.cuts, c)
		}
	}
	return k.cuts, k.err
}

// CanClip reports whether the clip tool has a plane.
func (s *Session) CanClip() bool { return s.kind == ClipBrushes && len(s.knife.points) >= 2 }

// ApplyClip cuts the selected brushes by the plane of the clip tool.
func (s *Session) ApplyClip() error {
	s.Cancel()
	cuts, err := s.cuts()
	if err != nil {
		return err
	}
	keep := s.options.Keep
	if !slices.ContainsFunc(cuts, func(c cut) bool { return c.front != nil && c.back != nil }) {
		return errors.New("the plane passes through none of the selected brushes")
	}
	return s.rework("Clip", func(tx *undo.Tx, _ []*document.Brush) (ids []document.ID) {
		for _, c := range cuts {
			ids = append(ids, edit.Split(tx, c.brush, c.kept(keep)...)...)
		}
		return ids
	})
}

type clipTool struct{}

// clipSite returns where a clip point would go, and the way into the brush there.
func (s *Session) clipSite(p Pointer) (at, inward document.Vec3, ok bool) {
	cam, e := p.View.Camera, s.extent()
	if len(e.brushes) == 0 {
		return at, inward, false
	}
	normal := s.workNormal(cam)
	if cam.Kind.Flat() {
		at, ok = cam.Ray(p.Pos).HitPlane(onBox(e.box, normal), normal)
		return s.snapAcross(at, normal), normal.Mul(-1), ok
	}
	face, _, ok := s.faceHit(p)
	// Corners and edges are what one aims at, so a near miss counts.
	for _, aside := range [...]document.Vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		if near := p; !ok {
			near.Pos = p.Pos.Add(aside.Mul(2 * reach * cam.Scale))
			face, _, ok = s.faceHit(near)
		}
	}
	if !ok {
		return at, inward, false
	}
	normal, _ = s.face(face).Plane()
	at, ok = cam.Ray(p.Pos).HitPlane(s.polygon(face)[0], normal)
	return s.snapAcross(at, normal), alongMainAxis(normal).Normalize().Mul(-1), ok
}

func (clipTool) handles(s *Session, _ pick.View) (handles []handle) {
	for i, at := range s.knife.points {
		handles = append(handles, handle{dot, overlay.Hover, []document.Vec3{at}, clipTool{}.hint(s), func(p Pointer) gesture {
			return &pointing{s: s, before: s.knife, pressed: p, index: i}
		}})
	}
	return handles
}

func (clipTool) press(s *Session, p Pointer) (gesture, error) {
	if h, ok := s.handleUnder(p); ok {
		return h.begin(p), nil
	}
	at, inward, ok := s.clipSite(p)
	if !ok || p.Has(Ctrl) {
		return selectTool{}.press(s, p)
	}
	k := &s.knife
	g := &pointing{s: s, before: *k, pressed: p}
	// A third point in the same flat view could only lay the plane flat.
	if n := len(k.points); n == 0 || n == 3 || n == 2 && p.View.Camera.Kind.Flat() && math.Abs(inward.Dot(k.along)) > 0.5 {
		*k = knife{along: inward}
	}
	g.index, g.draws = len(k.points), len(k.points) == 0
	k.points = append(slices.Clone(k.points), at)
	s.retool()
	return g, nil
}

func (clipTool) hover(s *Session, p Pointer, marks *overlay.List) {
	at, _, ok := s.clipSite(p)
	if !ok || p.Has(Ctrl) {
		selectTool{}.hover(s, p, marks)
		return
	}
	if markCross(marks, at, 6*point(p.View.Camera, at)); len(s.knife.points) == 1 {
		marks.Line(overlay.Hover, s.knife.points[0], at)
	}
}

func (clipTool) hint(s *Session) string {
	switch _, err := s.cuts(); {
	case len(s.extent().brushes) == 0:
		return "Click the brushes that you want to clip"
	case len(s.knife.points) < 2:
		return "Drag a line across the brushes, or click two or three points   Ctrl-click: select more"
	case err != nil:
		return sentence(err)
	}
	return "{clip.apply}: clip; what is red goes   {clip.keep}: keep the other part, or both   Drag a point: move it"
}

// markCuts previews the parts: what stays, and in red what goes.
func (s *Session) markCuts(marks *overlay.List) {
	cuts, err := s.cuts()
	if err != nil {
		return
	}
	normal, distance := document.Face{Points: s.knife.plane()}.Plane()
	for _, c := range cuts {
		for i, part := range [2]*document.Solid{c.front, c.back} {
			if part == nil {
				continue
			}
			goes := s.options.Keep == Keep(1-i)
			for j, f := range part.Faces() {
				n, d := f.Plane()
				if math.Abs(math.Abs(n.Dot(normal))-1) < 1e-9 && math.Abs(d*n.Dot(normal)-distance) < 0.01 {
					markOutline(marks, overlay.Hover, part.Polygon(j), 2.5)
				} else if goes {
					marks.Fill(overlay.Danger, part.Polygon(j)...)
					marks.Outline(overlay.Danger, part.Polygon(j)...)
				}
			}
		}
	}
	marks.Outline(overlay.Hover, s.knife.points...)
}

// pointing drags a point of the knife, or draws a line from its first.
type pointing struct {
	s       *Session
	before  knife
	pressed Pointer
	index   int
	draws   bool
}

func (g *pointing) update(p Pointer) {
	k := &g.s.knife
	at, inward, ok := g.s.clipSite(p)
	if !ok || !p.strayed(g.pressed) || g.index >= len(k.points) {
		return
	}
	if p.View.Camera.Kind.Flat() {
		at[mainAxis(inward)] = k.points[g.index][mainAxis(inward)]
	}
	if slices.Contains(k.points, at) {
		return
	}
	if k.points = slices.Clone(k.points); g.draws {
		k.points, g.index, g.draws = append(k.points, at), 1, false
	}
	k.points[g.index] = at
	g.s.retool()
}

func (g *pointing) end() error { return nil }

func (g *pointing) cancel() {
	g.s.knife = g.before
	g.s.retool()
}

func (g *pointing) mark(marks *overlay.List, own bool) {
	for _, at := range g.s.knife.points {
		if own {
			markDot(marks, g.pressed.View.Camera, overlay.Hover, at, dotSize)
		}
	}
}
