package workspace_test

import (
	"errors"
	"testing"

	"fio-editor/ui/internal/jobs"
)

func TestStepsRunToTheEndOrToACancelOrAFault(t *testing.T) {
	for want, c := range map[string]struct {
		cancelAt int
		fault    error
	}{"... done finally": {}, ".. finally": {cancelAt: 2}, " no room finally": {fault: errors.New("no room")}} {
		f, got := newFixture(t), ""
		f.Jobs.RunSteps("Drawing", jobs.Steps{
			Prepare: func() error { return c.fault },
			Step: func() bool {
				got += "."
				if len(got) == c.cancelAt {
					f.Jobs.Current().Cancel()
				}
				return len(got) < 3
			},
			Done: func() { got += " done" }, Failed: func(err error) { got += " " + err.Error() }, Finally: func() { got += " finally" },
		})
		f.settle()
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
