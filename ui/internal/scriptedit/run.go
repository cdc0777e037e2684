package scriptedit

import (
	"fio-editor/internal/editing/scriptapi"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/project/external"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// Output takes what scripts print, on any goroutine, to the console. However fast they print, it holds a bounded amount.
type Output struct {
	external.Lines
	work *workspace.Workspace
}

// NewOutput returns an output to the log of a workspace.
func NewOutput(w *workspace.Workspace) *Output {
	o := &Output{work: w}
	o.Ready = func() { go w.Jobs.Post(o.Flush) } // a window that is closing takes no more
	return o
}

// Flush shows what is waiting. It belongs to the main thread.
func (o *Output) Flush() { o.work.Log.AddOutput(o.Take()) }

// Target returns an open level as an editor script sees it.
func Target(d *workspace.Doc) scriptapi.Target {
	target := scriptapi.OfSession(d.Session, d.Source)
	if d.World != nil {
		room, _ := d.World.World().Room(d.Room)
		target.Name = room.Name
	}
	return target
}

// Edit is an editor script's work on a level.
type Edit struct {
	// Name is that of the undo step.
	Name   string
	Output *Output
	// Work runs on a worker. It returns what [scriptapi.Run.Selected] does.
	Work func(tx *undo.Tx, target scriptapi.Target) (selected func(*session.Session))
	// Ended, if set, is told of the script's error, or nil once its work is a step. A cancelled edit does not call it.
	Ended func(error)
}

// Start runs the edit on a worker, as one step that the user can cancel. Its error is reported in the console.
func (edit Edit) Start(w *workspace.Workspace, d *workspace.Doc) error {
	if edit.Ended == nil {
		edit.Ended = func(error) {}
	}
	d.Cancel()
	target := Target(d)
	var selected func(*session.Session)
	return d.DoLong(edit.Name, session.LongCost, func(tx *undo.Tx) {
		selected = edit.Work(tx, target)
		err := tx.Err()
		w.Jobs.Post(func() {
			edit.Output.Flush()
			if err != nil && !scriptapi.IsCancelled(err) {
				edit.Ended(err)
			}
		})
	}, func() {
		selected(d.Session)
		edit.Ended(nil)
	})
}
