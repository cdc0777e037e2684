package brushtool

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// The tools that drag the parts of the selected brushes.
var (
	Vertices = &tool.Descriptor{
		ID: "vertices", Name: "Edit Vertices", Icon: "vertex", Section: "brushes", Keys: []string{"Shift+V"},
		Layers: tool.ObjectLayers(), Levels: tool.Levels3D, Requires: tool.SomeBrush,
		Options: append([]*tool.Option{partButtons}, patchOptions()...),
		New:     func() tool.Tool { return &partTool{noun: "vertices", partsOf: verticesOf, onVertices: true} },
	}
	Edges = &tool.Descriptor{
		ID: "edges", Name: "Edit Edges", Icon: "edge", Section: "brushes",
		Keys: []string{"E"}, Yields: "E", YieldWhen: (*tool.Controller).OnCells,
		Layers: tool.ObjectLayers(), Levels: tool.Levels3D, Requires: tool.SomeBrush, Options: []*tool.Option{partButtons},
		New: func() tool.Tool { return &partTool{noun: "edges", partsOf: edgesOf} },
	}
	Faces = &tool.Descriptor{
		ID: "faces", Name: "Edit Faces", Icon: "face", Section: "brushes", Keys: []string{"Shift+F"},
		Layers: tool.ObjectLayers(), Levels: tool.Levels3D, Requires: tool.SomeBrush, Options: []*tool.Option{partButtons},
		New: func() tool.Tool { return &partTool{noun: "faces", partsOf: facesOf} },
	}
)

var partButtons = &tool.Option{Control: tool.Buttons{"brush.snap", "edit.delete", "", "brush.uv-lock"}}

// part is a vertex, edge or face of the selected brushes. Those of several
// brushes that coincide are one.
type part struct {
	at      document.Vec3 // its middle, which names it
	corners []document.Vec3
}

func (p part) Mark(marks *overlay.List, cam camera.Camera, role overlay.Role, size float32) {
	if len(p.corners) > 1 {
		mark.Face(marks, role, p.corners)
	}
	mark.Dot(marks, cam, role, p.at, size)
}

func cornersOf(parts []part) (corners []document.Vec3) {
	for _, p := range parts {
		corners = append(corners, p.corners...)
	}
	return corners
}

func verticesOf(s document.Solid) (parts []part) {
	for _, v := range solid.Vertices(s) {
		parts = append(parts, part{v, []document.Vec3{v}})
	}
	return parts
}

func edgesOf(s document.Solid) (parts []part) {
	for _, edge := range solid.Edges(s) {
		parts = append(parts, part{edge.Center(), []document.Vec3{edge.A, edge.B}})
	}
	return parts
}

func facesOf(s document.Solid) (parts []part) {
	for i := range s.Faces() {
		parts = append(parts, part{solid.FaceCenter(s, i), s.Polygon(i)})
	}
	return parts
}

type partTool struct {
	noun    string
	partsOf func(document.Solid) []part
	// onVertices is set if the parts are vertices, which land on the grid and can be added.
	onVertices bool

	// picks has the middles of the selected parts.
	picks map[document.Vec3]bool
	// all is the parts of the selection, as it was measured in extent.
	all    []part
	extent *session.Extent
}

// parts lists what the tool has handles on.
func (t *partTool) parts(ctl *tool.Controller) []part {
	e := ctl.Selection.Extent()
	if e == t.extent {
		return t.all
	}
	t.extent = e
	t.all = nil
	seen := map[document.Vec3]bool{}
	add := func(parts []part) {
		for _, p := range parts {
			p.at = snap.Key(p.at)
			if !seen[p.at] {
				seen[p.at] = true
				t.all = append(t.all, p)
			}
		}
	}
	for _, b := range e.Brushes {
		add(t.partsOf(b.Solid))
	}
	for _, p := range t.patches(ctl) {
		add(controlPoints(p))
	}
	return t.all
}

// picked lists the selected parts that still exist.
func (t *partTool) picked(ctl *tool.Controller) (parts []part) {
	for _, p := range t.parts(ctl) {
		if t.picks[p.at] {
			parts = append(parts, p)
		}
	}
	return parts
}

// pick selects parts as they are after a displacement.
func (t *partTool) pick(ctl *tool.Controller, parts []part, d document.Vec3) {
	t.picks = make(map[document.Vec3]bool, len(parts))
	for _, p := range parts {
		var sum document.Vec3
		for _, c := range p.corners {
			sum = sum.Add(c)
		}
		t.picks[snap.Key(sum.Mul(1/float64(len(p.corners))).Add(d))] = true
	}
	ctl.Notify(session.Picture | session.Tooling)
}

// partsUnder returns the part nearest to p; in a flat view, with all that lie behind it.
func (t *partTool) partsUnder(ctl *tool.Controller, p tool.Pointer) (found []part) {
	least, cam := float64(tool.HitRadius+2), p.View.Camera
	for _, part := range t.parts(ctl) {
		switch d := p.DistanceTo(part.at, part.at); {
		case d < least-0.01:
			least, found = d, append(found[:0], part)
		case d > least+0.01 || len(found) == 0:
		case cam.Kind.Flat():
			found = append(found, part)
		case part.at.Sub(found[0].at).Dot(mark.LineOfSight(cam, part.at)) < 0:
			found[0] = part
		}
	}
	return found
}

// splitUnder returns the brush with an edge under p, and the point of the grid on that edge.
func (t *partTool) splitUnder(ctl *tool.Controller, p tool.Pointer) (brush *document.Brush, at document.Vec3) {
	if !t.onVertices || !p.Has(tool.Shift) {
		return nil, at
	}
	least, ray := float64(tool.HitRadius+2), p.View.Camera.Ray(p.Pos)
	for _, b := range ctl.Selection.Extent().Brushes {
		for _, e := range solid.Edges(b.Solid) {
			along := e.B.Sub(e.A)
			across := along.Sub(ray.Dir.Mul(along.Dot(ray.Dir)))
			// Of edges that coincide on the screen, the nearest.
			d := p.DistanceTo(e.A, e.B) + 1e-9*e.Center().Dot(ray.Dir)
			if d >= least || across.LenSqr() < 1e-9 {
				continue
			}
			axis := snap.MainAxis(along)
			share := ray.Origin.Sub(e.A).Dot(across) / across.LenSqr()
			share = (math.Round((e.A[axis]+share*along[axis])/ctl.Options().Step())*ctl.Options().Step() - e.A[axis]) / along[axis]
			if share <= 0 || share >= 1 {
				share = 0.5
			}
			least = d
			brush = b
			at = e.A.Add(along.Mul(share))
		}
	}
	return brush, at
}

func (t *partTool) pickWithin(ctl *tool.Controller, from, to tool.Pointer) {
	var parts []part
	if from.Has(tool.Ctrl | tool.Shift) {
		parts = t.picked(ctl)
	}
	for _, p := range t.parts(ctl) {
		at, seen := to.View.Camera.Project(p.at)
		if seen && (at[0]-from.Pos[0])*(at[0]-to.Pos[0]) <= 0 && (at[1]-from.Pos[1])*(at[1]-to.Pos[1]) <= 0 {
			parts = append(parts, p)
		}
	}
	t.pick(ctl, parts, document.Vec3{})
}

func (t *partTool) Handles(ctl *tool.Controller, view pick.View) []tool.Handle {
	picked := t.picked(ctl)
	// In a flat view the parts themselves drag every way there is.
	if len(picked) == 0 || view.Camera.Kind.Flat() {
		return nil
	}
	box := document.EmptyBox()
	for _, p := range picked {
		box = box.Add(p.at)
	}
	return tool.MoveGizmo(view.Camera, coords.Frame{}, box.Center(), document.Vec3{}, func(_ tool.Pointer, drag tool.Drag) tool.Gesture {
		return t.beginDrag(ctl, picked[0].at, drag)
	})
}

func (t *partTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	under, normal := t.partsUnder(ctl, p), tool.WorkNormal(ctl.Level(), p.View.Camera)
	g := &tool.ClickOrDrag{Pressed: p}
	h, onGizmo := ctl.HandleUnder(p)
	switch brush, at := t.splitUnder(ctl, p); {
	case len(under) > 0:
		was := t.picks[under[0].at]
		if p.Has(tool.Ctrl) {
			t.pick(ctl, append(t.picked(ctl), under...), document.Vec3{})
		} else if !was {
			t.pick(ctl, under, document.Vec3{})
		}
		g.Begin = func(p tool.Pointer) tool.Gesture {
			return t.beginDrag(ctl, under[0].at, tool.NewDrag(p, under[0].at, normal, tool.OnPlaneOrNormal))
		}
		g.Click = func() error {
			if !p.Has(tool.Ctrl) {
				t.pick(ctl, under, document.Vec3{})
			} else if was {
				t.pick(ctl, slices.DeleteFunc(t.picked(ctl), func(a part) bool {
					return slices.ContainsFunc(under, func(b part) bool { return a.at == b.at })
				}), document.Vec3{})
			}
			return nil
		}
	case brush != nil:
		g.Begin = func(p tool.Pointer) tool.Gesture {
			return &partDrag{
				ctl: ctl, owner: t, LiveEdit: tool.BeginLiveEdit(ctl.Session, "Add vertex"),
				parts: []part{{at, []document.Vec3{at}}}, from: at, adding: brush,
				drag: tool.NewDrag(p, at, normal, tool.OnPlaneOrNormal),
			}
		}
	case onGizmo:
		g.Begin = h.Begin
	case len(t.parts(ctl)) == 0:
		return objecttool.PressToSelect(ctl, p), nil
	default:
		g.Begin = func(p tool.Pointer) tool.Gesture {
			return &tool.Marquee{Pressed: p, Take: func(from, to tool.Pointer) { t.pickWithin(ctl, from, to) }}
		}
		g.Click = func() error {
			if len(t.picked(ctl)) > 0 && !p.Has(tool.Ctrl) {
				t.pick(ctl, nil, document.Vec3{})
				return nil
			}
			return objecttool.ClickToSelect(ctl, p)
		}
	}
	return g, nil
}

func (t *partTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	cam := p.View.Camera
	if under := t.partsUnder(ctl, p); len(under) > 0 {
		at := under[0].at
		under[0].Mark(marks, cam, overlay.Guide, mark.DotSize+3)
		mark.Note(marks, cam, at, fmt.Sprintf("%s, %s, %s", mark.Number(at[0]), mark.Number(at[1]), mark.Number(at[2])))
	} else if brush, at := t.splitUnder(ctl, p); brush != nil {
		mark.Dot(marks, cam, overlay.Guide, at, mark.DotSize+3)
	} else if len(t.parts(ctl)) == 0 {
		objecttool.HoverToSelect(ctl, p, marks)
	}
}

func (t *partTool) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	cam := view.Camera
	for _, p := range t.parts(ctl) {
		mark.Dot(marks, cam, overlay.Hover, p.at, mark.DotSize-1)
	}
	for _, p := range t.picked(ctl) {
		p.Mark(marks, cam, overlay.Selection, mark.DotSize+2)
	}
}

func (t *partTool) Hint(ctl *tool.Controller) string {
	switch {
	case len(t.parts(ctl)) == 0:
		return "Click the brushes whose " + t.noun + " you want to edit"
	case len(t.patches(ctl)) > 0:
		return "Drag a dot: move   Ctrl-click, or drag beside: select more   Arrows: nudge   Rows are red, and columns green"
	case t.onVertices:
		return "Drag a dot: move   Ctrl-click, or drag beside: select more   Shift-drag an edge: add a vertex   Delete: remove"
	}
	return "Drag a dot: move   Ctrl-click, or drag beside: select more   Arrows: nudge   Delete: remove"
}

// HidesHandles makes way for a Shift-drag of an edge.
func (t *partTool) HidesHandles(p tool.Pointer) bool { return t.onVertices && p.Has(tool.Shift) }

func (t *partTool) SelectionChanged(bool) { t.picks = nil }

func (t *partTool) HasPoints(ctl *tool.Controller) bool { return len(t.picked(ctl)) > 0 }

func (t *partTool) NudgePoints(ctl *tool.Controller, d document.Vec3) error {
	parts := t.picked(ctl)
	err := ctl.Do("Nudge "+t.noun, func(tx *undo.Tx) {
		tx.MergeAs(fmt.Sprint("nudge parts", ctl.Selection.IDs()[0], len(parts)))
		edit.MoveCorners(tx, ctl.Selection.Extent().Brushes, cornersOf(parts), d, ctl.Options().UVLock)
		edit.MovePatchPoints(tx, t.patches(ctl), cornersOf(parts), d)
	})
	if err == nil {
		t.pick(ctl, parts, d)
	}
	return err
}

func (t *partTool) DeletePoints(ctl *tool.Controller) (bool, error) {
	switch {
	case len(t.parts(ctl)) == 0:
		return false, nil
	case !t.HasPoints(ctl):
		return true, errors.New("select the " + t.noun + " to remove, or press Esc to work on whole brushes")
	case len(PickedControlPoints(ctl)) > 0:
		return true, errors.New("a patch loses whole rows or columns; use Brushes → Patches → Remove Two Rows or Columns")
	}
	corners, brushes := cornersOf(t.picked(ctl)), ctl.Selection.Extent().Brushes
	return true, ctl.Do("Remove "+t.noun, func(tx *undo.Tx) { edit.RemoveCorners(tx, brushes, corners) })
}

// partDrag drags the selected parts, or a new vertex.
type partDrag struct {
	tool.LiveEdit
	ctl           *tool.Controller
	owner         *partTool
	parts         []part
	brushes       []*document.Brush
	patches       []*document.Patch
	adding        *document.Brush
	drag          tool.Drag
	from          document.Vec3 // the place that is snapped
	wanted, moved document.Vec3
}

func (t *partTool) beginDrag(ctl *tool.Controller, from document.Vec3, drag tool.Drag) tool.Gesture {
	g := &partDrag{ctl: ctl, owner: t, parts: t.picked(ctl), brushes: ctl.Selection.Extent().Brushes, from: from, drag: drag}
	g.patches = t.patches(ctl)
	g.LiveEdit = tool.BeginLiveEdit(ctl.Session, "Move "+t.noun)
	return g
}

func (g *partDrag) Update(p tool.Pointer) {
	d, step := g.drag.Update(p), g.ctl.Options().Step()
	if p.Has(tool.Shift) && g.adding == nil {
		d = snap.ToMainAxis(d)
	}
	for axis, from := range g.from {
		if !g.owner.onVertices || math.Abs(d[axis]) < step/4 { // only a vertex lands on the grid
			from = 0
		}
		d[axis] = math.Round((from+d[axis])/step)*step - from
	}
	if d == g.wanted {
		return
	}
	g.wanted = d
	applied := g.Apply(func(tx *undo.Tx) {
		if g.adding == nil {
			edit.MoveCorners(tx, g.brushes, cornersOf(g.parts), d, g.ctl.Options().UVLock)
			edit.MovePatchPoints(tx, g.patches, cornersOf(g.parts), d)
		} else if d != (document.Vec3{}) {
			edit.Reshape(tx, g.adding.ID, func(was document.Solid) (document.Solid, error) { return solid.AddVertex(was, g.from.Add(d)) })
		}
	})
	if applied {
		g.moved = d
		g.owner.pick(g.ctl, g.parts, d)
	}
}

func (g *partDrag) Cancel() {
	g.Tx.Rollback()
	g.owner.pick(g.ctl, g.parts, document.Vec3{})
}

func (g *partDrag) Hint() string {
	return "Shift: one axis   Alt or G: up and down in 3D   Esc: cancel"
}

func (g *partDrag) Mark(marks *overlay.List, _ bool) {
	mark.Displacement(marks, coords.Frame{}, g.from, g.moved)
	if g.Err != nil {
		marks.Line(overlay.Danger, g.from.Add(g.moved), g.from.Add(g.wanted))
	}
}
