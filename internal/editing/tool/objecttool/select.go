// Package objecttool holds the tools that select, move, rotate and scale objects of
// any kind. Other tools use [PressToSelect] where they have nothing of their own to do.
package objecttool

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/internal/geom/solid"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Select is the tool that selects objects and faces, and moves and resizes them.
var Select = &tool.Descriptor{
	ID: "select", Name: "Select and Move", Icon: "select", Section: "objects",
	Keys: []string{"V", "S"}, Yields: "S", YieldWhen: (*tool.Controller).OnCells,
	Layers: tool.ObjectLayers(),
	Options: []*tool.Option{
		{Control: tool.Buttons{
			"edit.duplicate", "edit.group", "edit.delete", "", "view.frame", "edit.isolate", "",
			"brush.subtract", "brush.hollow", "brush.merge", "brush.intersect",
		}},
		transformButtons,
	},
	New: func() tool.Tool { return selectTool{} },
}

var transformButtons = &tool.Option{Control: tool.Buttons{
	"edit.flip-x", "edit.flip-y", "edit.turn-left", "edit.turn-right", "edit.transform", "", "brush.texture-lock",
}}

// lastClick is where the last click that selected was.
var lastClick = &tool.State[tool.Pointer]{}

// selecting is the part of a tool that selects and moves as [Select] does.
type selecting struct{}

func (selecting) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	return PressToSelect(ctl, p), nil
}

func (selecting) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	HoverToSelect(ctl, p, marks)
}

type selectTool struct{ selecting }

// HidesHandles makes way for a Shift-drag of a face.
func (selectTool) HidesHandles(p tool.Pointer) bool { return p.Has(tool.Shift) }

func (selectTool) Handles(ctl *tool.Controller, view pick.View) (handles []tool.Handle) {
	e := ctl.Selection.Extent()
	if e.Box.Empty() {
		return nil
	}
	var dots document.Vec3
	if view.Camera.Kind.Flat() {
		handles = ResizeHandles(ctl, view, true)
	}
	if len(handles) > 0 {
		dots = e.Box.Size().Mul(0.5).Add(document.Vec3{1, 1, 1}.Mul(standOff * mark.PointSize(view.Camera, e.Box.Min)))
	}
	handles = append(handles, entityHandles(ctl, view)...)
	handles = append(handles, travelHandles(ctl, view)...)
	if ctl.Flat() {
		return handles // arrows would cover the small sprites nearby, and a drag of the object reaches the whole plane
	}
	begin := func(p tool.Pointer, drag tool.Drag) tool.Gesture { return beginMove(ctl, p, e.Anchor, drag) }
	at := e.Box.Center().Add(parallaxShift(ctl, view))
	return append(handles, tool.MoveGizmo(view.Camera, ctl.Frame(e.Anchor), at, dots, begin)...)
}

// parallaxShift returns how far parallax moves the selection in a view.
func parallaxShift(ctl *tool.Controller, view pick.View) document.Vec3 {
	if ctl.Layer() == nil {
		return document.Vec3{}
	}
	return view.Shift(ctl.LayerID())
}

func (selectTool) Hint(ctl *tool.Controller) string {
	p, _ := ctl.Pointer()
	switch {
	case p.Has(tool.Shift) && len(selectedBrushes(ctl)) > 0:
		return "Drag a face: move it   With Ctrl: extrude, or split inwards   Click: select a face   Double-click: all its brush's faces"
	case len(ctl.Selection.Faces()) > 0:
		return "Click a material: apply it   Ctrl+Shift-click: add a face   Alt-click or G-click: copy this material there"
	case len(ctl.Selection.IDs()) == 0 && ctl.Flat():
		return "Click: select   Ctrl-click: add   Drag on nothing: select by rectangle"
	case len(ctl.Selection.IDs()) == 0:
		return "Click: select   Ctrl-click: add   Shift-click: a face   Drag on nothing: select by rectangle"
	case len(ctl.Selection.IDs()) == 1 && ctl.Level().HasChildren(ctl.Selection.IDs()[0]):
		return "Drag: move   Ctrl-drag: a copy   Double-click: edit its parts   Ctrl+wheel: what is behind"
	case ctl.Selection.BrushCount() > 0:
		return "Drag: move   Ctrl-drag: a copy   Shift-drag a face: resize   Ctrl+wheel: what is behind"
	}
	return "Drag: move   Ctrl-drag: a copy   Arrows: nudge   Ctrl+wheel: what is behind"
}

// PressToSelect starts the gesture of the Select tool. It drags a handle of the active tool, if one is there.
func PressToSelect(ctl *tool.Controller, p tool.Pointer) tool.Gesture {
	grabbed, onSelection := selectedHit(ctl, p)
	g := &tool.ClickOrDrag{Pressed: p}
	wasSelected := true
	g.Click = func() error { return click(ctl, p, wasSelected) }
	if h, ok := ctl.HandleUnder(p); ok {
		if remove := cornerRemoval(ctl, p); remove != nil {
			g.Click = remove
		}
		g.Begin = h.Begin
		return g
	}
	if p.Has(tool.Shift) {
		if face, at, ok := pushedFace(ctl, p); ok {
			g.Begin = func(p tool.Pointer) tool.Gesture { return beginPush(ctl, p, face, at) }
			return g
		}
	}
	copies := p.Has(tool.Alt) && len(ctl.Selection.Faces()) > 0
	if hit, ok := p.View.Object(p.Pos); ok && !onSelection && !p.Has(tool.Ctrl|tool.Shift) && !copies {
		ctl.Selection.Set(ctl.Scope.Outermost(hit.ID))
		grabbed = hit
		onSelection = true
		wasSelected = false
	}
	g.Begin = func(p tool.Pointer) tool.Gesture {
		if onSelection {
			drag := tool.NewDrag(p, grabbed.Point, tool.WorkNormal(ctl.Level(), p.View.Camera), tool.OnPlaneOrNormal)
			return beginMove(ctl, p, grabbed.ID, drag)
		}
		return &tool.Marquee{Pressed: p, Take: func(from, to tool.Pointer) { selectWithin(ctl, from, to) }}
	}
	return g
}

// HoverToSelect marks what [PressToSelect] would take.
func HoverToSelect(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if p.Has(tool.Shift) && markPushedFaces(ctl, p, marks) {
		return
	}
	hit, ok := p.View.Object(p.Pos)
	if !ok {
		return
	}
	face, onFace := faceOf(ctl, hit)
	switch id := ctl.Scope.Outermost(hit.ID); {
	case onFace && (p.Has(tool.Shift) || p.Has(tool.Alt) && len(ctl.Selection.Faces()) > 0):
		mark.Outline(marks, overlay.Hover, face.Polygon(ctl.Level()), 2)
	case slices.Contains(ctl.Selection.IDs(), id):
	case onFace && id == hit.ID:
		for _, edge := range solid.Edges(ctl.Level().Brush(id).Solid) {
			marks.Line(overlay.Hover, edge.A, edge.B)
		}
	default:
		if b := ctl.Tables.BoundsOf(ctl.Level(), []document.ID{id}); !b.Empty() {
			parallaxShift := p.View.Shift(ctl.Level().LayerOf(id).ID)
			marks.Box(overlay.Hover, document.Box{Min: b.Min.Add(parallaxShift), Max: b.Max.Add(parallaxShift)})
		}
	}
}

// selectedHit returns the frontmost hit under p that belongs to the selection.
func selectedHit(ctl *tool.Controller, p tool.Pointer) (pick.Hit, bool) {
	if len(ctl.Selection.IDs()) == 0 {
		return pick.Hit{}, false
	}
	for i, hit := range p.View.Objects(p.Pos) {
		for o := range ctl.Level().Ancestry(hit.ID) {
			if slices.Contains(ctl.Selection.IDs(), o.Head().ID) {
				return hit, true
			}
		}
		// Brushes in flat views are see-through; anything else covers what is behind it.
		if i == 0 && (!p.View.Camera.Kind.Flat() || ctl.Level().Brush(hit.ID) == nil) {
			break
		}
	}
	return pick.Hit{}, false
}

// faceOf returns the face of a brush that a hit is on.
func faceOf(ctl *tool.Controller, hit pick.Hit) (session.FaceRef, bool) {
	b := ctl.Level().Brush(hit.ID)
	if b == nil {
		return session.FaceRef{}, false
	}
	return session.FaceRef{Brush: b.ID, Face: solid.Facing(b.Solid, hit.Normal)}, true
}

func toggled[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(slices.Clone(list), i, i+1)
	}
	return append(slices.Clone(list), item)
}

// ClickToSelect selects what is under p, as a click of the Select tool does.
func ClickToSelect(ctl *tool.Controller, p tool.Pointer) error { return click(ctl, p, true) }

// click selects what is under p. WasSelected is set unless the press has already selected it.
func click(ctl *tool.Controller, p tool.Pointer, wasSelected bool) error {
	hit, onObject := p.View.Object(p.Pos)
	face, onFace := faceOf(ctl, hit)
	last := lastClick.In(ctl)
	again := wasSelected && p.View.Camera == last.View.Camera && !p.DraggedFrom(*last)
	*last = p
	switch id, adding := ctl.Scope.Outermost(hit.ID), p.Has(tool.Ctrl|tool.Shift); {
	case !onObject && adding:
	case !onObject && p.Clicks > 1:
		ctl.Scope.Close()
	case !onObject:
		ctl.Selection.Set()
	case onFace && p.Has(tool.Shift):
		clickFace(ctl, p, face)
	case onFace && p.Has(tool.Alt) && len(ctl.Selection.Faces()) > 0:
		return command.CopyMaterial(ctl.Session, ctl.Selection.Faces()[len(ctl.Selection.Faces())-1], face)
	case adding:
		ctl.Selection.Set(toggled(ctl.Selection.IDs(), id)...)
	case p.Clicks > 1 && ctl.Level().HasChildren(id):
		ctl.Scope.Open(id)
		ctl.Selection.Set(ctl.Scope.Outermost(hit.ID))
	case again && p.Clicks < 2 && p.View.Camera.Kind.Flat() && len(ctl.Selection.IDs()) == 1:
		SelectBehind(ctl, p, 1)
	default:
		ctl.Selection.Set(id)
	}
	return nil
}

func clickFace(ctl *tool.Controller, p tool.Pointer, face session.FaceRef) {
	var faces []session.FaceRef
	if p.Has(tool.Ctrl) {
		faces = slices.Clone(ctl.Selection.Faces())
	}
	if p.Clicks < 2 {
		ctl.Selection.SetFaces(toggled(faces, face)...)
		return
	}
	for i := range ctl.Level().Brush(face.Brush).Solid.Faces() {
		faces = append(faces, session.FaceRef{Brush: face.Brush, Face: i})
	}
	ctl.Selection.SetFaces(faces...)
}

// SelectBehind selects what lies so many places behind the selected object under the
// pointer, or in front of it, going round at the ends.
func SelectBehind(ctl *tool.Controller, p tool.Pointer, places int) {
	var ids []document.ID
	for _, hit := range p.View.Objects(p.Pos) {
		ids = append(ids, hit.ID)
	}
	ids = ctl.Scope.OutermostOf(ids)
	if len(ids) == 0 || ctl.Busy() {
		return
	}
	i := slices.IndexFunc(ids, func(id document.ID) bool { return slices.Contains(ctl.Selection.IDs(), id) })
	if i < 0 {
		i, places = 0, 0
	}
	ctl.Selection.Set(ids[((i+places)%len(ids)+len(ids))%len(ids)])
}

func selectWithin(ctl *tool.Controller, from, to tool.Pointer) {
	ids := ctl.Scope.OutermostOf(to.View.Marquee(from.Pos, to.Pos))
	if from.Has(tool.Ctrl | tool.Shift) {
		ids = ctl.Scope.OutermostOf(slices.Concat(ctl.Selection.IDs(), ids))
	}
	ctl.Selection.Set(ids...)
}

// SelectUnder selects the object under the pointer, unless the selection is there.
func SelectUnder(ctl *tool.Controller, p tool.Pointer) {
	if _, onSelection := selectedHit(ctl, p); onSelection || ctl.OnCells() {
		return
	}
	if hit, ok := p.View.Object(p.Pos); ok {
		ctl.Selection.Set(ctl.Scope.Outermost(hit.ID))
	}
}
