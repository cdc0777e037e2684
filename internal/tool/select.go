package tool

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

type selectTool struct{}

// whole returns what a click on an object selects: the outermost group or
// brush entity that it belongs to, within the open one.
func (s *Session) whole(id document.ID) document.ID {
	for o := range s.Level().Ancestry(id) {
		if _, isLayer := o.(*document.Layer); isLayer || o.Head().ID == s.open {
			break
		}
		id = o.Head().ID
	}
	return id
}

// grip returns the frontmost hit under p that belongs to the selection.
func (s *Session) grip(p Pointer) (pick.Hit, bool) {
	if len(s.selection) == 0 {
		return pick.Hit{}, false
	}
	for i, hit := range p.View.Objects(p.Pos) {
		for o := range s.Level().Ancestry(hit.ID) {
			if slices.Contains(s.selection, o.Head().ID) {
				return hit, true
			}
		}
		// Brushes in flat views are see-through; anything else covers what is behind it.
		if i == 0 && (!p.View.Camera.Kind.Flat() || s.Level().Brush(hit.ID) == nil) {
			break
		}
	}
	return pick.Hit{}, false
}

func (selectTool) handles(s *Session, view pick.View) (handles []handle) {
	e := s.extent()
	if e.box.Empty() {
		return nil
	}
	var dots document.Vec3
	if view.Camera.Kind.Flat() {
		handles = s.resizeHandles(view, true)
	}
	if len(handles) > 0 {
		dots = e.box.Size().Mul(0.5).Add(document.Vec3{1, 1, 1}.Mul(standOff * point(view.Camera, e.box.Min)))
	}
	handles = append(handles, s.entityHandles(view)...)
	return append(handles, moveGizmo(view.Camera, e.box.Center().Add(s.shift(view)), dots, func(p Pointer, drag planeDrag) gesture {
		return s.beginMove(p, e.anchor, drag)
	})...)
}

func (selectTool) press(s *Session, p Pointer) (gesture, error) {
	grip, onSelection := s.grip(p)
	g := &pending{pressed: p}
	settled := true
	g.click = func() error { return s.click(p, settled) }
	if h, ok := s.handleUnder(p); ok {
		if remove := s.cornerRemoval(p); remove != nil {
			g.click = remove
		}
		g.begin = h.begin
		return g, nil
	}
	if p.Has(Shift) {
		if face, at, ok := s.sideUnder(p); ok {
			g.begin = func(p Pointer) gesture { return s.beginPush(p, face, at) }
			return g, nil
		}
	}
	copies := p.Has(Alt) && len(s.faces) > 0
	if hit, ok := p.View.Object(p.Pos); ok && !onSelection && !p.Has(Ctrl|Shift) && !copies {
		s.Select(s.whole(hit.ID))
		grip, onSelection, settled = hit, true, false
	}
	g.begin = func(p Pointer) gesture {
		if onSelection {
			return s.beginMove(p, grip.ID, newDrag(p, grip.Point, s.workNormal(p.View.Camera), onEither))
		}
		return &marquee{pressed: p, take: s.selectWithin}
	}
	return g, nil
}

// faceOf returns the face of a brush that a hit is on.
func (s *Session) faceOf(hit pick.Hit) (FaceRef, bool) {
	b := s.Level().Brush(hit.ID)
	if b == nil {
		return FaceRef{}, false
	}
	return FaceRef{b.ID, solid.Facing(b.Solid, hit.Normal)}, true
}

func toggled[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(slices.Clone(list), i, i+1)
	}
	return append(slices.Clone(list), item)
}

// click selects what is under p. Settled is set unless the press has already selected it.
func (s *Session) click(p Pointer, settled bool) error {
	hit, onObject := p.View.Object(p.Pos)
	face, onFace := s.faceOf(hit)
	again := settled && p.View.Camera == s.clicked.View.Camera && !p.strayed(s.clicked)
	s.clicked = p
	switch id, adding := s.whole(hit.ID), p.Has(Ctrl|Shift); {
	case !onObject && adding:
	case !onObject && p.Clicks > 1:
		s.CloseGroup()
	case !onObject:
		s.Select()
	case onFace && p.Has(Shift):
		s.clickFace(p, face)
	case onFace && p.Has(Alt) && len(s.faces) > 0:
		return s.copyLook(s.faces[len(s.faces)-1], face)
	case adding:
		s.Select(toggled(s.selection, id)...)
	case p.Clicks > 1 && s.Level().HasChildren(id):
		s.OpenGroup(id)
		s.Select(s.whole(hit.ID))
	case again && p.Clicks < 2 && p.View.Camera.Kind.Flat() && len(s.selection) == 1:
		s.Drill(p, 1)
	default:
		s.Select(id)
	}
	return nil
}

func (s *Session) clickFace(p Pointer, face FaceRef) {
	var faces []FaceRef
	if p.Has(Ctrl) {
		faces = slices.Clone(s.faces)
	}
	if p.Clicks < 2 {
		s.SelectFaces(toggled(faces, face)...)
		return
	}
	for i := range s.Level().Brush(face.Brush).Solid.Faces() {
		faces = append(faces, FaceRef{face.Brush, i})
	}
	s.SelectFaces(faces...)
}

// Drill selects what lies so many places behind the selected object under the
// pointer, or in front of it, going round at the ends.
func (s *Session) Drill(p Pointer, places int) {
	var ids []document.ID
	for _, hit := range p.View.Objects(p.Pos) {
		ids = append(ids, hit.ID)
	}
	if ids = s.wholes(ids); len(ids) == 0 || s.Busy() {
		return
	}
	i := slices.IndexFunc(ids, func(id document.ID) bool { return slices.Contains(s.selection, id) })
	if i < 0 {
		i, places = 0, 0
	}
	s.Select(ids[((i+places)%len(ids)+len(ids))%len(ids)])
}

func (selectTool) hover(s *Session, p Pointer, marks *overlay.List) {
	if p.Has(Shift) && s.markSide(p, marks) {
		return
	}
	hit, ok := p.View.Object(p.Pos)
	if !ok {
		return
	}
	face, onFace := s.faceOf(hit)
	switch id := s.whole(hit.ID); {
	case onFace && (p.Has(Shift) || p.Has(Alt) && len(s.faces) > 0):
		markOutline(marks, overlay.Hover, s.polygon(face), 2)
	case slices.Contains(s.selection, id):
	case onFace && id == hit.ID:
		for _, edge := range solid.Edges(s.Level().Brush(id).Solid) {
			marks.Line(overlay.Hover, edge.A, edge.B)
		}
	default:
		if b := s.Tables.BoundsOf(s.Level(), []document.ID{id}); !b.Empty() {
			shift := p.View.Shift(s.Level().LayerOf(id).ID)
			marks.Box(overlay.Hover, document.Box{Min: b.Min.Add(shift), Max: b.Max.Add(shift)})
		}
	}
}

func (selectTool) hint(s *Session) string {
	switch {
	case s.pointer != nil && s.pointer.Has(Shift) && len(s.pushable()) > 0:
		return "Drag a face: move it   With Ctrl: extrude a new brush   Click: select a face   Double-click: all its brush's faces"
	case len(s.faces) > 0:
		return "Click a material: apply it   Ctrl+Shift-click: add a face   Alt-click: copy this material there"
	case len(s.selection) == 0:
		return "Click: select   Ctrl-click: add   Shift-click: a face   Drag on nothing: select by rectangle"
	case len(s.selection) == 1 && s.Level().HasChildren(s.selection[0]):
		return "Drag: move   Ctrl-drag: a copy   Double-click: edit its parts   Ctrl+wheel: what is behind"
	case s.BrushCount() > 0:
		return "Drag: move   Ctrl-drag: a copy   Shift-drag a face: resize   Ctrl+wheel: what is behind"
	}
	return "Drag: move   Ctrl-drag: a copy   Arrows: nudge   Ctrl+wheel: what is behind"
}

// pending is a press that may yet be a click or a drag.
type pending struct {
	pressed Pointer
	click   func() error // may be nil
	begin   func(pressed Pointer) gesture
	drag    gesture
}

func (g *pending) update(p Pointer) {
	if g.drag == nil && p.strayed(g.pressed) {
		g.drag = g.begin(g.pressed)
	}
	if g.drag != nil {
		g.drag.update(p)
	}
}

func (g *pending) end() error {
	switch {
	case g.drag != nil:
		return g.drag.end()
	case g.click != nil:
		return g.click()
	}
	return nil
}

func (g *pending) cancel() {
	if g.drag != nil {
		g.drag.cancel()
	}
}

func (g *pending) mark(marks *overlay.List, own bool) {
	if g.drag != nil {
		g.drag.mark(marks, own)
	}
}

// marquee drags out a rectangle on the screen, for take to select by.
type marquee struct {
	pressed, now Pointer
	take         func(from, to Pointer)
}

func (g *marquee) update(p Pointer) { g.now = p }
func (g *marquee) cancel()          {}

func (g *marquee) end() error {
	g.take(g.pressed, g.now)
	return nil
}

func (s *Session) selectWithin(from, to Pointer) {
	ids := s.wholes(to.View.Marquee(from.Pos, to.Pos))
	if from.Has(Ctrl | Shift) {
		ids = s.wholes(slices.Concat(s.selection, ids))
	}
	s.Select(ids...)
}

func (g *marquee) mark(marks *overlay.List, own bool) {
	if !own {
		return
	}
	a, b := g.pressed.Pos, g.now.Pos
	var corners []document.Vec3
	for _, pixel := range [4]document.Vec2{a, {b[0], a[1]}, b, {a[0], b[1]}} {
		corners = append(corners, g.now.View.Camera.Ray(pixel).At(64*camera.Near))
	}
	marks.Fill(overlay.Hover, corners...)
	marks.Outline(overlay.Hover, corners...)
}

// Describe names objects for an undo step.
func (s *Session) Describe(ids []document.ID) string {
	if len(ids) != 1 {
		return fmt.Sprintf("%d objects", len(ids))
	}
	return Title(s.Level().Object(ids[0]))
}

// Title returns what lists call an object: its name, or else its class or kind.
func Title(o document.Object) string {
	e, isEntity := o.(*document.Entity)
	switch {
	case o.Head().Name != "":
		return o.Head().Name
	case isEntity && e.Class != "":
		return e.Class
	}
	return document.Noun(o)
}

// SelectUnder selects the object under the pointer, unless the selection is there.
func (s *Session) SelectUnder(p Pointer) {
	if _, onSelection := s.grip(p); onSelection || s.kind.OnCells() {
		return
	}
	if hit, ok := p.View.Object(p.Pos); ok {
		s.Select(s.whole(hit.ID))
	}
}
