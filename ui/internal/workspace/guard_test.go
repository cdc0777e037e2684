package workspace_test

import (
	"image"
	"strings"
	"testing"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/messages"
)

func (f *fixture) failures() (texts []string) {
	for _, m := range f.Log.Lines() {
		if m.Severity == messages.Failure {
			texts = append(texts, m.Text)
		}
	}
	return texts
}

func TestAPanicInStepsFailsThemAndCleansUp(t *testing.T) {
	for name, steps := range map[string]jobs.Steps{
		"Prepare": {Prepare: func() error { panic("a bug") }},
		"Step":    {Prepare: func() error { return nil }, Step: func() bool { panic("a bug") }},
	} {
		f, got := newFixture(t), ""
		steps.Failed = func(err error) { got += err.Error() }
		steps.Finally = func() { got += ", finally" }
		f.Jobs.RunSteps("Drawing", steps)
		f.settle()
		leveltest.Same(t, "after a panic in "+name, got, "an internal error: a bug, finally")
	}
}

func TestAPanicInAWorkersResultIsReported(t *testing.T) {
	f := newFixture(t)
	f.Jobs.Post(func() { panic("a bug") })
	(<-f.posted)()
	if !strings.Contains(f.Log.Status().Text, "a bug") {
		t.Errorf("it said %q", f.Log.Status().Text)
	}
}

func TestAPanelThatAlwaysPanicsIsReportedOnceAndHoldsUpNothing(t *testing.T) {
	f := newFixture(t)
	d, updates := f.newLevel(), 0
	f.Listen(session.Everything, func(session.Aspect) { panic("a bug") })
	f.Listen(session.Everything, func(session.Aspect) { updates++ })
	drag := d.History.Begin("Drag")
	drag.SetCell(d.Layer().ID, image.Pt(0, 0), 0)
	for frame := range 50 {
		f.Touch(session.Picture)
		f.Log.Notef("frame %d", frame)
		f.Flush()
	}
	leveltest.Same(t, "reports", len(f.failures()), 1)
	leveltest.Same(t, "updates of the next panel", updates, 50)
	leveltest.Same(t, "the drag goes on", d.History.Busy(), true)
}

func TestAPanicInAFramesInputRollsTheDragBack(t *testing.T) {
	f := newFixture(t)
	d := f.newLevel()
	d.History.Begin("Drag")
	f.Guard.Input(func() { panic("a bug") })
	leveltest.Same(t, "reports", len(f.failures()), 1)
	leveltest.Same(t, "the drag goes on", d.History.Busy(), false)
}
