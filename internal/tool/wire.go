package tool

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// pendingWork is what a tool waits for between clicks.
type pendingWork struct {
	// asker gets the next entity clicked.
	asker func(document.ID)
	// draft holds the corners of a polygon or path so far.
	draft []document.Vec3
}

// tool returns the behaviour that the pointer has now.
func (s *Session) tool() tool {
	if s.pending.asker != nil {
		return askTool{}
	}
	return s.kind.tool()
}

// dropPending reports whether there was something to give up.
func (s *Session) dropPending() bool {
	if s.pending.asker == nil && s.pending.draft == nil {
		return false
	}
	s.pending = pendingWork{}
	s.notify(Picture | Tooling)
	return true
}

// entityAt returns the frontmost entity under the pointer, or the one that owns the brush there.
func (s *Session) entityAt(p Pointer) *document.Entity {
	for i, hit := range p.View.Objects(p.Pos) {
		for o := range s.Level().Ancestry(hit.ID) {
			if e, ok := o.(*document.Entity); ok {
				return e
			}
		}
		if i == 0 && !p.View.Camera.Kind.Flat() {
			break // a wall hides what is behind it
		}
	}
	return nil
}

func (s *Session) markEntity(marks *overlay.List, p Pointer, e *document.Entity) {
	if e != nil {
		at := s.centerOf(e)
		_, up, _ := p.View.Camera.Basis()
		marks.Box(overlay.Hover, s.Tables.BoundsOf(s.Level(), []document.ID{e.ID}))
		marks.Labels = append(marks.Labels, overlay.Label{At: at.Add(up.Mul(26 * point(p.View.Camera, at))), Text: Title(e)})
	}
}

func (s *Session) centerOf(e *document.Entity) document.Vec3 {
	if b := s.Tables.BoundsOf(s.Level(), []document.ID{e.ID}); !b.Empty() {
		return b.Center()
	}
	return e.Pos
}

// AskForEntity gives the next entity that is clicked to chosen, and leaves the
// selection as it is. Esc gives up.
func (s *Session) AskForEntity(chosen func(document.ID)) {
	s.Cancel()
	s.pending.asker = chosen
	s.notify(Picture | Tooling)
}

type askTool struct{}

func (askTool) press(s *Session, p Pointer) (gesture, error) {
	e := s.entityAt(p)
	if e == nil {
		return nil, errors.New("click an entity, or press Esc")
	}
	chosen := s.pending.asker
	s.dropPending()
	chosen(e.ID)
	return nil, nil
}

func (askTool) hover(s *Session, p Pointer, marks *overlay.List) {
	s.markEntity(marks, p, s.entityAt(p))
}
func (askTool) hint(*Session) string { return "Click the target   Esc: cancel" }

type wireTool struct{}

func (wireTool) press(s *Session, p Pointer) (gesture, error) {
	from := s.entityAt(p)
	if from == nil {
		return nil, errors.New("start the wire on an entity")
	}
	return &wiring{s: s, from: from}, nil
}

func (wireTool) hover(s *Session, p Pointer, marks *overlay.List) {
	s.markEntity(marks, p, s.entityAt(p))
}

func (wireTool) hint(*Session) string {
	return "Drag from one entity to another: wire them, then choose the output and input in the inspector   Shift: set its reference instead"
}

// wiring drags a wire from an entity.
type wiring struct {
	s        *Session
	from, to *document.Entity
	now      Pointer
}

func (g *wiring) cancel() {}

func (g *wiring) update(p Pointer) {
	if g.now, g.to = p, g.s.entityAt(p); g.to != nil && g.to.ID == g.from.ID {
		g.to = nil
	}
}

func (g *wiring) end() error {
	s := g.s
	if s.Select(g.from.ID); g.to == nil {
		return nil
	}
	if !g.now.Has(Shift) {
		return s.Do("Wire "+Title(g.from)+" to "+Title(g.to), func(tx *undo.Tx) { edit.Connect(tx, g.from.ID, g.to.ID) })
	}
	return s.Do("Link "+Title(g.from)+" to "+Title(g.to), func(tx *undo.Tx) { edit.Refer(tx, g.from.ID, g.to.ID) })
}

func (g *wiring) mark(marks *overlay.List, _ bool) {
	start := g.s.centerOf(g.from)
	_, _, forward := g.now.View.Camera.Basis()
	end, ok := g.now.View.Camera.Ray(g.now.Pos).HitPlane(start, forward)
	if g.to != nil {
		end, ok = g.s.centerOf(g.to), true
	}
	if g.s.markEntity(marks, g.now, g.to); ok {
		marks.Lines = append(marks.Lines, overlay.Line{From: start, To: end, Role: overlay.Hover, Width: 2})
	}
}
