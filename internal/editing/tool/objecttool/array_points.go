package objecttool

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// dots returns the points that the user can drag: the pivot, the place of the second item, or the corners of the path.
func (t *arrayTool) dots(ctl *tool.Controller) []document.Vec3 {
	if len(ctl.Selection.Extent().IDs) == 0 {
		return nil
	}
	switch ArrayOptions.Get(ctl).Kind {
	case RoundAPivot:
		return []document.Vec3{t.ring(ctl).Pivot}
	case AlongALine:
		return []document.Vec3{arrayAnchor(ctl).Add(t.lineStep(ctl))}
	case AlongAPath:
	}
	return t.path
}

func (t *arrayTool) setDot(ctl *tool.Controller, index int, at document.Vec3) {
	switch ArrayOptions.Get(ctl).Kind {
	case RoundAPivot:
		t.pivot = &at
	case AlongALine:
		t.step = new(at.Sub(arrayAnchor(ctl)))
	case AlongAPath:
		t.path = slices.Clone(t.path)
		t.path[index] = at
	}
	ctl.Invalidate()
}

// snapDot keeps a pivot to the grid, on the axes that it has left from. Any other dot lies whole steps
// from the selection, so that copies of what is on the grid are on it too.
func snapDot(ctl *tool.Controller, from, at document.Vec3) document.Vec3 {
	var origin document.Vec3
	if ArrayOptions.Get(ctl).Kind != RoundAPivot {
		origin = arrayAnchor(ctl)
	}
	snapped := snap.To(at.Sub(origin), ctl.Options().Step()).Add(origin)
	for axis := range snapped {
		if math.Abs(at[axis]-from[axis]) < 1e-6 {
			snapped[axis] = from[axis]
		}
	}
	return snapped
}

// dotUnder returns where a click would put a dot: level with the selection's foot, or as deep as it in a flat view.
func dotUnder(ctl *tool.Controller, p tool.Pointer) (document.Vec3, bool) {
	anchor, cam := arrayAnchor(ctl), p.View.Camera
	at, ok := cam.Ray(p.Pos).HitPlane(anchor, tool.WorkNormal(ctl.Level(), cam))
	ok = ok && len(ctl.Selection.Extent().IDs) > 0 && !p.Has(tool.Ctrl) && at.Len() < document.WorldLimit/2
	return snapDot(ctl, anchor, at.Sub(parallaxShift(ctl, p.View))), ok
}

// pathUnder returns the corners of the path or polygon under the pointer, while the tool waits for a path.
func (t *arrayTool) pathUnder(ctl *tool.Controller, p tool.Pointer) (corners []document.Vec3, closed bool) {
	if ArrayOptions.Get(ctl).Kind != AlongAPath || len(t.path) > 0 {
		return nil, false
	}
	hit, _ := p.View.Object(p.Pos)
	e := ctl.Level().Entity(hit.ID)
	if e == nil || len(e.Shape.Points) < 2 || slices.Contains(ctl.Selection.IDs(), ctl.Scope.Outermost(e.ID)) {
		return nil, false
	}
	layer := ctl.Level().LayerOf(e.ID)
	for _, corner := range e.Outline(layer.Grid) {
		corners = append(corners, e.Pos.Add(layer.Plane.ToWorld(corner)))
	}
	return corners, e.Shape.Closed()
}

func (t *arrayTool) Handles(ctl *tool.Controller, view pick.View) (handles []tool.Handle) {
	for i, at := range t.dots(ctl) {
		handles = append(handles, tool.Handle{
			Look: tool.Dot, Role: overlay.Selection, Path: []document.Vec3{at.Add(parallaxShift(ctl, view))}, Hint: t.Hint(ctl),
			Begin: func(p tool.Pointer) tool.Gesture { return t.beginDrag(ctl, p, t.arrayPoints, i) },
		})
	}
	return handles
}

func (t *arrayTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, places := dotUnder(ctl, p)
	if h, ok := ctl.HandleUnder(p); ok {
		return &tool.ClickOrDrag{Pressed: p, Begin: h.Begin}, nil
	} else if !places {
		return PressToSelect(ctl, p), nil
	}
	if corners, closed := t.pathUnder(ctl, p); corners != nil {
		t.path, t.closed = corners, closed
		ctl.Invalidate()
		return nil, nil
	}
	before, index := t.arrayPoints, 0
	if ArrayOptions.Get(ctl).Kind == AlongAPath {
		if len(t.path) == 0 {
			t.path = []document.Vec3{arrayAnchor(ctl)}
		}
		index = len(t.path)
		t.path = append(slices.Clip(t.path), at)
	}
	t.setDot(ctl, index, at)
	return t.beginDrag(ctl, p, before, index), nil
}

func (t *arrayTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	at, places := dotUnder(ctl, p)
	if corners, _ := t.pathUnder(ctl, p); !places || corners != nil {
		HoverToSelect(ctl, p, marks)
		return
	}
	at = at.Add(parallaxShift(ctl, p.View))
	mark.Cross(marks, at, 6*mark.PointSize(p.View.Camera, at))
}

func (t *arrayTool) HasPoints(ctl *tool.Controller) bool {
	return ArrayOptions.Get(ctl).Kind == AlongAPath && len(t.path) > 0
}

// DeletePoints removes the last point of the path.
func (t *arrayTool) DeletePoints(ctl *tool.Controller) (bool, error) {
	if ArrayOptions.Get(ctl).Kind != AlongAPath {
		return false, nil
	}
	t.path = t.path[:max(len(t.path)-1, 0)]
	if len(t.path) < 2 {
		t.path, t.closed = nil, false
	}
	ctl.Invalidate()
	return true, nil
}

func (t *arrayTool) Hint(ctl *tool.Controller) string {
	if len(ctl.Selection.Extent().IDs) == 0 {
		return "Click what you want copies of"
	}
	if _, err := t.placements(ctl); err != nil {
		return tool.Sentence(err)
	}
	return [...]string{
		RoundAPivot: "Click or drag: place the pivot",
		AlongALine:  "Click or drag: place the first copy",
		AlongAPath:  "Click: add a point   Drag a point: move it   Delete: take the last back",
	}[ArrayOptions.Get(ctl).Kind] + "   {array.apply}: make the copies   Ctrl-click: select more   Esc: cancel"
}

// dotDrag drags one dot of the Array tool.
type dotDrag struct {
	ctl    *tool.Controller
	owner  *arrayTool
	before arrayPoints
	index  int
	drag   tool.Drag
	// pressed holds the dot still until the pointer has really moved.
	pressed tool.Pointer
	moved   bool
}

func (t *arrayTool) beginDrag(ctl *tool.Controller, p tool.Pointer, before arrayPoints, index int) tool.Gesture {
	drag := tool.NewDrag(p, t.dots(ctl)[index], tool.WorkNormal(ctl.Level(), p.View.Camera), tool.OnPlaneOrNormal)
	return &dotDrag{ctl: ctl, owner: t, before: before, index: index, drag: drag, pressed: p}
}

func (g *dotDrag) Update(p tool.Pointer) {
	g.moved = g.moved || p.DraggedFrom(g.pressed)
	dots, at := g.owner.dots(g.ctl), snapDot(g.ctl, g.drag.Start, g.drag.Start.Add(g.drag.Update(p)))
	if g.moved && g.index < len(dots) && at != dots[g.index] {
		g.owner.setDot(g.ctl, g.index, at)
	}
}

func (g *dotDrag) End() error { return nil }

func (g *dotDrag) Cancel() {
	g.owner.arrayPoints = g.before
	g.ctl.Invalidate()
}

func (g *dotDrag) Mark(marks *overlay.List, own bool) {
	if view := g.pressed.View; own {
		for _, at := range g.owner.dots(g.ctl) {
			mark.Dot(marks, view.Camera, overlay.Selection, at.Add(parallaxShift(g.ctl, view)), mark.DotSize)
		}
	}
}
