package player

import (
	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/game/play"
	"fio-editor/ui/internal/views"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// JumpArcs draws from the pointer the jumps that a player could make in the level in front.
type JumpArcs struct {
	shown *bool
	work  *workspace.Workspace
	views *views.Area
	// subject is nil unless there are arcs to draw.
	subject *arcSubject
}

// arcSubject is a game that never runs, and follows the edits of a level.
type arcSubject struct {
	doc *workspace.Doc
	// game is nil until a worker has started it, and outdated is set if the level was edited before that.
	game     *play.Game
	outdated bool
	detach   func()
}

// NewJumpArcs returns arcs that follow a switch. Touch [session.Tooling] after changing that.
func NewJumpArcs(w *workspace.Workspace, v *views.Area, shown *bool) *JumpArcs {
	j := &JumpArcs{shown: shown, work: w, views: v}
	v.AddMarks(j.mark)
	w.Listen(session.Steps|session.Tooling|workspace.Tabs, func(session.Aspect) { j.follow() })
	return j
}

// Serves reports whether the level in front is a platformer.
func (j *JumpArcs) Serves() bool {
	d := j.work.Doc()
	return d != nil && classes.Controller(d.Level()) == document.Platformer
}

// follow keeps up with the switch and the level in front.
func (j *JumpArcs) follow() {
	d, wanted := j.work.Doc(), *j.shown && j.Serves()
	if s := j.subject; s != nil && (!wanted || s.doc != d || s.isStale()) {
		j.subject = nil
		s.close()
	}
	if wanted && j.subject == nil {
		j.start(d)
	}
}

func (s *arcSubject) isStale() bool {
	return s.game != nil && (s.outdated || s.doc.World != nil && !s.doc.World.World().Equal(s.game.World()))
}

func (s *arcSubject) close() {
	s.detach()
	if s.game != nil {
		s.game.Close()
	}
}

func (j *JumpArcs) start(d *workspace.Doc) {
	s := &arcSubject{doc: d}
	j.subject = s
	s.detach = d.History.Observe(undo.Observer{Committed: func(c document.ChangeSet) {
		if s.game == nil {
			s.outdated = true
			return
		}
		s.game.Apply(d.Level().Snapshot(), c)
		s.game.Changes()
	}})
	options := play.Options{Source: newOpenLevels(j.work).source()}
	if d.World != nil {
		options.Start = &play.Start{Room: d.Room.String()}
	}
	j.work.Jobs.Run("Preparing the jump arcs", func() func() {
		g, err := play.Open(options)
		return func() {
			j.work.Log.Report(err)
			s.game = g
			if j.subject != s {
				s.close()
			}
			j.follow()
			j.views.Redraw()
		}
	})
}

// Arcs returns the jumps from the pointer. There are none during a drag.
func (j *JumpArcs) Arcs() []play.Arc {
	s := j.subject
	if s == nil || s.game == nil || !*j.shown || s.doc != j.work.Doc() || s.doc.Busy() || s.doc.Outside() {
		return nil
	}
	at, ok := tool.PointUnderPointer(s.doc.Controller)
	if !ok {
		return nil
	}
	return play.JumpArcs(s.game, at)
}

func (j *JumpArcs) mark(marks *overlay.List, c camera.Camera) {
	for _, arc := range j.Arcs() {
		pen := pathPen{marks: marks, camera: c, width: j.subject.game.Tuning().Width}
		role, name := overlay.AxisY, "Walk"
		if arc.Sprint {
			role, name = overlay.Selection, "Sprint"
		}
		for i := range len(arc.Points) - 1 {
			pen.line(arc.Points[i], arc.Points[i+1], role, 2)
		}
		last := arc.Points[len(arc.Points)-1]
		pen.end(last, arc.Outcome, role)
		side := -1.0
		if arc.Sprint {
			side = -2 // the two often end side by side
		}
		if arc.Outcome == play.Lands {
			pen.label(last, name, side)
		}
	}
}
