package workspace

import (
	"errors"
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/undo"
)

// Guard deals with the panics of the main thread.
type Guard struct {
	work *Workspace
	// reported has the panics that come back with every frame, and are told only once.
	reported map[panics.Site]bool
}

// RecoverPanic, when deferred, turns a panic in a tool or a command into a report.
// The edit that was under way is rolled back, and the editor goes on.
func (g *Guard) RecoverPanic() {
	if e := panics.Recovered(recover()); e != nil {
		g.Report(e)
	}
}

// Report reports a panic in something that the user did, and rolls back the edit under way.
func (g *Guard) Report(e *panics.Error) {
	g.rollBack()
	g.work.Log.Failf("An internal error stopped that: %v. What it had changed is taken back", e.Value)
}

// ReportOnce reports a panic in the window's own work, unless it has happened before.
func (g *Guard) ReportOnce(e *panics.Error) {
	if !g.reported[e.Site] {
		g.reported[e.Site] = true
		g.work.Log.Failf("An internal error keeps a part of the window from being updated: %v", e.Value)
	}
}

// Update runs a part of a frame that only follows the level. After a panic the
// other parts still run, and the user's drag goes on.
func (g *Guard) Update(part func()) { g.run(part, g.editing()) }

// Input runs a part of a frame that carries on the user's drag, which a panic rolls back.
func (g *Guard) Input(part func()) { g.run(part, false) }

func (g *Guard) run(part func(), keepEdit bool) {
	defer func() {
		e := panics.Recovered(recover())
		if e == nil {
			return
		}
		if !keepEdit && g.editing() {
			g.rollBack()
		}
		g.ReportOnce(e)
	}()
	part()
}

func (g *Guard) editing() bool {
	d := g.work.active
	return d != nil && (d.Busy() || d.History.Busy())
}

func (g *Guard) rollBack() {
	defer panics.Log() // the rollback may meet the same bug
	if d := g.work.active; d != nil {
		d.Abandon()
	}
	for _, s := range g.work.Tilesets.open {
		rollBack(s.History)
	}
	for _, s := range g.work.Projects.open {
		rollBack(s.History)
	}
}

func rollBack(h *undo.History) {
	if h.Busy() {
		h.Jump(h.Position())
	}
}

// namingFile has the error of a panic name the file that was being read or written. Other errors already do.
func namingFile(file document.Path, err error) error {
	if _, panicked := errors.AsType[*panics.Error](err); panicked {
		return fmt.Errorf("%s: %w", file.File(), err)
	}
	return err
}
