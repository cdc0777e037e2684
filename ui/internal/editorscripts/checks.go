package editorscripts

import (
	"errors"
	"slices"
	"sync/atomic"

	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/project/editorscript"
	"fio-editor/internal/review/check"
	"fio-editor/ui/internal/scriptedit"
	"fio-editor/ui/internal/workspace"
)

// checks runs the scripts' checks on a snapshot of the level in front, on one worker at a time.
type checks struct {
	work    *workspace.Workspace
	output  *scriptedit.Output
	scripts []*editorscript.File

	findings []check.Problem
	failures map[*editorscript.File]error

	// doc and revision are what the findings are about, or will be.
	doc      *workspace.Doc
	revision int
	// outdated is nil unless a worker is running. Setting it ends the worker, and another then starts.
	outdated *atomic.Bool
}

var errOutdated = errors.New("the level has changed")

// use starts afresh with the checks of other scripts.
func (c *checks) use(scripts []*editorscript.File) {
	c.scripts = slices.DeleteFunc(scripts, func(f *editorscript.File) bool { return len(f.Of(scriptapi.Check)) == 0 })
	c.doc, c.failures = nil, nil
	c.follow()
}

// follow checks the level in front, unless it has not changed.
func (c *checks) follow() {
	d := c.work.Doc()
	if d != nil && d == c.doc && (d.Revision() == c.revision || d.Busy()) {
		return
	}
	if d != c.doc && c.findings != nil {
		c.findings = nil
		c.work.Touch(workspace.Faults)
	}
	if d != c.doc {
		c.failures = nil
	}
	c.doc = d
	if d != nil {
		c.revision = d.Revision()
	}
	if c.outdated != nil {
		c.outdated.Store(true)
	} else {
		c.start()
	}
}

func (c *checks) start() {
	if c.doc == nil || len(c.scripts) == 0 {
		return
	}
	target := scriptedit.Target(c.doc).Unchosen()
	target.Level = target.Level.Snapshot()
	// A check that has used up its budget is not tried again on this level, or every edit would keep a core busy.
	scripts, failures := slices.Clone(c.scripts), map[*editorscript.File]error{}
	for f, err := range c.failures {
		if scriptapi.IsStopped(err) {
			failures[f] = err
			scripts = slices.DeleteFunc(scripts, func(other *editorscript.File) bool { return other == f })
		}
	}
	outdated := new(atomic.Bool)
	c.outdated = outdated
	options := scriptapi.Options{Print: c.output.Line, Progress: func(float64) error {
		if outdated.Load() {
			return errOutdated
		}
		return nil
	}}
	c.work.Jobs.Run("Running the scripts' checks", func() func() {
		var findings []check.Problem
		for _, f := range scripts {
			found, err := f.Check(target, options)
			findings = append(findings, found...)
			if err != nil {
				failures[f] = err
			}
		}
		return func() {
			c.outdated = nil
			if outdated.Load() {
				c.start()
			} else {
				c.finish(findings, failures)
			}
		}
	})
}

func (c *checks) finish(findings []check.Problem, failures map[*editorscript.File]error) {
	c.output.Flush()
	for _, f := range c.scripts {
		if err, old := failures[f], c.failures[f]; err != nil && (old == nil || old.Error() != err.Error()) {
			c.work.Log.Failf("%v", err)
		}
	}
	if len(findings)+len(failures)+len(c.findings)+len(c.failures) > 0 {
		c.work.Touch(workspace.Faults)
	}
	c.findings, c.failures = findings, failures
}
