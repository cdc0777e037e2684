package brushtool

import (
	"errors"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Clip is the tool that cuts the selected brushes by a plane through two or three points.
var Clip = &tool.Descriptor{
	ID: "clip", Name: "Clip", Icon: "clip", Section: "brushes", Keys: []string{"C"},
	Layers: tool.ObjectLayers(), Levels: tool.Levels3D, Requires: tool.SomeBrush,
	Options: []*tool.Option{
		{Label: "Keep", Control: tool.Choice{
			Value:  tool.Index(Keep.Bind(), command.KeepFront, command.KeepBack, command.KeepBoth),
			Titles: []string{"Front", "Back", "Both"},
			Width:  68,
		}},
		{Label: "Clip", Control: tool.TextButton{Action: "clip.apply"}},
	},
	Actions: []tool.Action{
		{
			ID: "clip.apply", Title: "Apply Clip", Icon: "check", Keys: []string{"Enter"}, Menu: "Brushes", Enabled: canClip, Run: ApplyClip,
			Needs: "Place two or three points with the Clip tool",
		},
		{ID: "clip.keep", Title: "Keep the Other Part, or Both", Keys: []string{"Ctrl+Enter"}, Menu: "Brushes", Run: keepNext},
	},
	New: func() tool.Tool { return &clipTool{} },
}

// Keep says which parts [Clip] leaves.
var Keep = tool.NewSetting(command.KeepFront)

var errNoPlane = errors.New("place two or three points to clip by")

func canClip(ctl *tool.Controller) bool {
	t, ok := ctl.Tool().(*clipTool)
	return ok && t.plane.complete()
}

// ApplyClip cuts the selected brushes by the plane of the clip tool.
func ApplyClip(ctl *tool.Controller) error {
	ctl.Cancel()
	t, ok := ctl.Tool().(*clipTool)
	if !ok || !t.plane.complete() {
		return errNoPlane
	}
	return command.Clip(ctl.Session, ctl.Selection.IDs(), t.plane.triangle(), Keep.Get(ctl))
}

func keepNext(ctl *tool.Controller) error {
	Keep.Set(ctl, (Keep.Get(ctl)+1)%(command.KeepBoth+1))
	return nil
}

// clipPlane is the plane that the user is placing.
type clipPlane struct {
	points []document.Vec3
	// along completes the plane while there are two points: the line of sight of a
	// flat view, or the way into the face that the first lies on.
	along document.Vec3
}

func (c clipPlane) complete() bool { return len(c.points) >= 2 }

func (c clipPlane) triangle() [3]document.Vec3 {
	if len(c.points) == 3 {
		return [3]document.Vec3(c.points)
	}
	return [3]document.Vec3{c.points[0], c.points[1], c.points[0].Add(c.along.Mul(128))}
}

type clipTool struct {
	plane clipPlane
	// cuts and err are the preview, as of a revision.
	cuts     []command.Cut
	err      error
	revision int
}

func (t *clipTool) preview(ctl *tool.Controller) ([]command.Cut, error) {
	if !t.plane.complete() {
		return nil, errNoPlane
	}
	if t.revision != ctl.Revision() {
		t.revision = ctl.Revision()
		t.cuts, t.err = command.Cuts(ctl.Selection.Extent().Brushes, t.plane.triangle())
	}
	return t.cuts, t.err
}

func (t *clipTool) SelectionChanged(bool) { t.plane = clipPlane{} }

func (t *clipTool) HasPoints(*tool.Controller) bool { return len(t.plane.points) > 0 }

// DeletePoints removes the last point.
func (t *clipTool) DeletePoints(ctl *tool.Controller) (bool, error) {
	n := len(t.plane.points)
	if n > 0 {
		t.plane.points = t.plane.points[:n-1]
		ctl.Invalidate()
	}
	return n > 0, nil
}

// clipPointUnder returns where a clip point would go, and the way into the brush there.
func clipPointUnder(ctl *tool.Controller, p tool.Pointer) (at, inward document.Vec3, ok bool) {
	cam, e := p.View.Camera, ctl.Selection.Extent()
	if len(e.Brushes) == 0 {
		return at, inward, false
	}
	normal := tool.WorkNormal(ctl.Level(), cam)
	if cam.Kind.Flat() {
		at, ok = cam.Ray(p.Pos).HitPlane(objecttool.OnBox(e.Box, normal), normal)
		return ctl.Options().SnapAcross(at, normal), normal.Mul(-1), ok
	}
	face, _, ok := objecttool.FaceUnder(ctl, p)
	// Corners and edges are what one aims at, so a near miss counts.
	for _, aside := range [...]document.Vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		if near := p; !ok {
			near.Pos = p.Pos.Add(aside.Mul(2 * tool.HitRadius * cam.Scale))
			face, _, ok = objecttool.FaceUnder(ctl, near)
		}
	}
	if !ok {
		return at, inward, false
	}
	normal, _ = face.In(ctl.Level()).Plane()
	at, ok = cam.Ray(p.Pos).HitPlane(face.Polygon(ctl.Level())[0], normal)
	return ctl.Options().SnapAcross(at, normal), snap.ToMainAxis(normal).Normalize().Mul(-1), ok
}

func (t *clipTool) Handles(ctl *tool.Controller, _ pick.View) (handles []tool.Handle) {
	for i, at := range t.plane.points {
		handles = append(handles, tool.Handle{
			Look: tool.Dot, Role: overlay.Hover, Path: []document.Vec3{at}, Hint: t.Hint(ctl),
			Begin: func(p tool.Pointer) tool.Gesture {
				return &clipPointDrag{ctl: ctl, plane: &t.plane, before: t.plane, pressed: p, index: i}
			},
		})
	}
	return handles
}

func (t *clipTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	if h, ok := ctl.HandleUnder(p); ok {
		return h.Begin(p), nil
	}
	at, inward, ok := clipPointUnder(ctl, p)
	if !ok || p.Has(tool.Ctrl) {
		return objecttool.PressToSelect(ctl, p), nil
	}
	plane := &t.plane
	g := &clipPointDrag{ctl: ctl, plane: plane, before: *plane, pressed: p}
	// A third point in the same flat view could only lay the plane flat.
	if n := len(plane.points); n == 0 || n == 3 || n == 2 && p.View.Camera.Kind.Flat() && math.Abs(inward.Dot(plane.along)) > 0.5 {
		*plane = clipPlane{along: inward}
	}
	g.index, g.draws = len(plane.points), len(plane.points) == 0
	plane.points = append(slices.Clone(plane.points), at)
	ctl.Invalidate()
	return g, nil
}

func (t *clipTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	at, _, ok := clipPointUnder(ctl, p)
	if !ok || p.Has(tool.Ctrl) {
		objecttool.HoverToSelect(ctl, p, marks)
		return
	}
	mark.Cross(marks, at, 6*mark.PointSize(p.View.Camera, at))
	if len(t.plane.points) == 1 {
		marks.Line(overlay.Hover, t.plane.points[0], at)
	}
}

func (t *clipTool) Hint(ctl *tool.Controller) string {
	switch _, err := t.preview(ctl); {
	case len(ctl.Selection.Extent().Brushes) == 0:
		return "Click the brushes that you want to clip"
	case len(t.plane.points) < 2:
		return "Drag a line across the brushes, or click two or three points   Ctrl-click: select more"
	case err != nil:
		return tool.Sentence(err)
	}
	return "{clip.apply}: clip; what is red goes   {clip.keep}: keep the other part, or both   Drag a point: move it"
}

// Mark previews the parts: what stays, and in red what goes.
func (t *clipTool) Mark(ctl *tool.Controller, marks *overlay.List, _ pick.View) {
	cuts, err := t.preview(ctl)
	if err != nil {
		return
	}
	normal, distance := document.Face{Points: t.plane.triangle()}.Plane()
	for _, c := range cuts {
		for i, part := range [2]*document.Solid{c.Front, c.Back} {
			if part == nil {
				continue
			}
			goes := Keep.Get(ctl) == [2]command.Keep{command.KeepBack, command.KeepFront}[i]
			for j, f := range part.Faces() {
				n, d := f.Plane()
				if math.Abs(math.Abs(n.Dot(normal))-1) < 1e-9 && math.Abs(d*n.Dot(normal)-distance) < 0.01 {
					mark.Outline(marks, overlay.Hover, part.Polygon(j), 2.5)
				} else if goes {
					marks.Fill(overlay.Danger, part.Polygon(j)...)
					marks.Outline(overlay.Danger, part.Polygon(j)...)
				}
			}
		}
	}
	marks.Outline(overlay.Hover, t.plane.points...)
}

// clipPointDrag drags a point of the plane, or draws a line from its first.
type clipPointDrag struct {
	ctl     *tool.Controller
	plane   *clipPlane
	before  clipPlane
	pressed tool.Pointer
	index   int
	draws   bool
}

func (g *clipPointDrag) Update(p tool.Pointer) {
	plane := g.plane
	at, inward, ok := clipPointUnder(g.ctl, p)
	if !ok || !p.DraggedFrom(g.pressed) || g.index >= len(plane.points) {
		return
	}
	if p.View.Camera.Kind.Flat() {
		at[snap.MainAxis(inward)] = plane.points[g.index][snap.MainAxis(inward)]
	}
	if slices.Contains(plane.points, at) {
		return
	}
	plane.points = slices.Clone(plane.points)
	if g.draws {
		plane.points = append(plane.points, at)
		g.index = 1
		g.draws = false
	}
	plane.points[g.index] = at
	g.ctl.Invalidate()
}

func (g *clipPointDrag) End() error { return nil }

func (g *clipPointDrag) Cancel() {
	*g.plane = g.before
	g.ctl.Invalidate()
}

func (g *clipPointDrag) Mark(marks *overlay.List, own bool) {
	for _, at := range g.plane.points {
		if own {
			mark.Dot(marks, g.pressed.View.Camera, overlay.Hover, at, mark.DotSize)
		}
	}
}
