package entitytool

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// Wire is the tool that joins an output or a reference of one entity to another entity.
var Wire = &tool.Descriptor{
	ID: "wire", Name: "Wire", Icon: "wire", Section: "objects", Keys: []string{"I"},
	Layers: tool.ObjectLayers(),
	Requires: tool.Requirement{
		Met: func(s *session.Session) bool { return s.Tables.Entities.Len() > 0 }, Needs: "Place an entity first",
	},
	New: func() tool.Tool { return wireTool{} },
}

type wireTool struct{}

func (wireTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	from := entityAt(ctl.Level(), p)
	if from == nil {
		return nil, errors.New("start the wire on an entity")
	}
	return &wireDrag{ctl: ctl, from: from}, nil
}

func (wireTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	targetAt(ctl, p).mark(marks, p)
}

func (wireTool) Hint(ctl *tool.Controller) string {
	if quakemap.IsMap(ctl.Level().Settings()) {
		return "Drag from one entity to another: make that its target   Shift: make it its killtarget"
	}
	return "Drag from one entity to another: wire them, then choose the output and input in the inspector   Shift: " +
		"set its reference instead"
}

// wireDrag drags a wire from an entity.
type wireDrag struct {
	ctl  *tool.Controller
	from *document.Entity
	to   *target
	now  tool.Pointer
}

func (g *wireDrag) Cancel() {}

func (g *wireDrag) Update(p tool.Pointer) {
	g.now, g.to = p, targetAt(g.ctl, p)
	if g.to != nil && g.to.ID == g.from.ID {
		g.to = nil
	}
}

func (g *wireDrag) End() error {
	ctl := g.ctl
	ctl.Selection.Set(g.from.ID)
	if g.to == nil {
		return nil
	}
	names := session.Title(g.from) + " to " + session.Title(g.to.Entity)
	if !g.now.Has(tool.Shift) {
		return ctl.Do("Wire "+names, func(tx *undo.Tx) { edit.ConnectAcross(tx, g.from.ID, g.to.level, g.to.ID) })
	}
	if edit.UsesTargets(ctl.Level(), g.from) {
		return ctl.Do("Wire "+names, func(tx *undo.Tx) { edit.SetTarget(tx, g.from.ID, edit.KillTargetKey, g.to.ID) })
	}
	return ctl.Do("Link "+names, func(tx *undo.Tx) { edit.Refer(tx, g.from.ID, g.to.ID) })
}

func (g *wireDrag) Mark(marks *overlay.List, _ bool) {
	start := boxOf(g.ctl.Session, g.from).Center()
	_, _, forward := g.now.View.Camera.Basis()
	end, ok := g.now.View.Camera.Ray(g.now.Pos).HitPlane(start, forward)
	if g.to != nil {
		end, ok = g.to.box.Center(), true
	}
	g.to.mark(marks, g.now)
	if ok {
		marks.Lines = append(marks.Lines, overlay.Line{From: start, To: end, Role: overlay.Hover, Width: 2})
	}
}

// entityAt returns the frontmost entity under the pointer, or the one that owns the brush there.
func entityAt(level *document.Level, p tool.Pointer) *document.Entity {
	for i, hit := range p.View.Objects(p.Pos) {
		for o := range level.Ancestry(hit.ID) {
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

// target is an entity that a wire or a reference can lead to.
type target struct {
	*document.Entity
	level *document.Level
	// box is where it is as seen from the level in hand.
	box document.Box
}

// targetAt returns the entity under the pointer, in the level or in another room of its world, or nil.
func targetAt(ctl *tool.Controller, p tool.Pointer) *target {
	s, shift := ctl.Session, document.Vec3{}
	if ctl.Outside() {
		s, shift = ctl.Surroundings.RoomUnder(p)
		if s == nil {
			return nil
		}
		p.View.Tables = s.Tables
		p.View.Camera.Target = p.View.Camera.Target.Sub(shift)
	}
	e := entityAt(s.Level(), p)
	if e == nil {
		return nil
	}
	box := boxOf(s, e)
	return &target{e, s.Level(), document.Box{Min: box.Min.Add(shift), Max: box.Max.Add(shift)}}
}

// mark points out a target, which may be nil.
func (t *target) mark(marks *overlay.List, p tool.Pointer) {
	if t != nil {
		at := t.box.Center()
		_, up, _ := p.View.Camera.Basis()
		marks.Box(overlay.Hover, t.box)
		above := at.Add(up.Mul(26 * mark.PointSize(p.View.Camera, at)))
		marks.Labels = append(marks.Labels, overlay.Label{At: above, Text: session.Title(t.Entity)})
	}
}

func boxOf(s *session.Session, e *document.Entity) document.Box {
	if b := s.Tables.BoundsOf(s.Level(), []document.ID{e.ID}); !b.Empty() {
		return b
	}
	return document.Box{Min: e.Pos, Max: e.Pos}
}

// AskForEntity gives the next entity that is clicked to chosen, and leaves the
// selection as it is. Esc gives up.
func AskForEntity(ctl *tool.Controller, chosen func(document.ID)) { ctl.Prompt(entityPrompt{chosen}) }

type entityPrompt struct{ chosen func(document.ID) }

func (t entityPrompt) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	e := targetAt(ctl, p)
	if e == nil {
		return nil, errors.New("click an entity, or press Esc")
	}
	ctl.Cancel()
	t.chosen(e.ID)
	return nil, nil
}

func (entityPrompt) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	targetAt(ctl, p).mark(marks, p)
}

func (entityPrompt) Hint(*tool.Controller) string { return "Click the target   Esc: cancel" }
