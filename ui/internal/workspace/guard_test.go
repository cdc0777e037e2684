package workspace_test

import (
	"image"
	"strings"
	"testing"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/workspace"
)

func (o *office) failures() (texts []string) {
	for _, m := range o.Log {
		if m.Severity == workspace.Failure {
			texts = append(texts, m.Text)
		}
	}
	return texts
}

func TestAPanicInStepsFailsThemAndCleansUp(t *testing.T) {
	for name, steps := range map[string]workspace.Steps{
		"Prepare": {Prepare: func() error { panic("a slip") }},
		"Step":    {Prepare: func() error { return nil }, Step: func() bool { panic("a slip") }},
	} {
		o, got := newOffice(t), ""
		steps.Failed = func(err error) { got += err.Error() }
		steps.Finally = func() { got += ", finally" }
		o.Stepwise("Drawing", steps)
		o.settle()
		leveltest.Same(t, "after a panic in "+name, got, "an internal error: a slip, finally")
	}
}

func TestAPanicInAWorkersResultIsReported(t *testing.T) {
	o := newOffice(t)
	o.Post(func() { panic("a slip") })
	(<-o.posted)()
	if !strings.Contains(o.Said.Text, "a slip") {
		t.Errorf("it said %q", o.Said.Text)
	}
}

func TestAPanelThatAlwaysPanicsIsReportedOnceAndHoldsUpNothing(t *testing.T) {
	o := newOffice(t)
	d, updates := o.fresh(), 0
	o.Listen(session.Everything, func(session.Aspect) { panic("a slip") })
	o.Listen(session.Everything, func(session.Aspect) { updates++ })
	drag := d.History.Begin("Drag")
	drag.SetCell(d.Layer().ID, image.Pt(0, 0), 0)
	for frame := range 50 {
		o.Touch(session.Picture)
		o.Note("frame %d", frame)
		o.Flush()
	}
	leveltest.Same(t, "reports", len(o.failures()), 1)
	leveltest.Same(t, "updates of the next panel", updates, 50)
	leveltest.Same(t, "the drag goes on", d.History.Busy(), true)
}

func TestAPanicInAFramesInputRollsTheDragBack(t *testing.T) {
	o := newOffice(t)
	d := o.fresh()
	d.History.Begin("Drag")
	o.Guard.Input(func() { panic("a slip") })
	leveltest.Same(t, "reports", len(o.failures()), 1)
	leveltest.Same(t, "the drag goes on", d.History.Busy(), false)
}
