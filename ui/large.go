package ui

import (
	"fio-editor/document"
	"fio-editor/internal/game"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// largeLevel is the number of brushes and entities from which a walk over them is left to a worker.
const largeLevel = 4000

func isLarge(d *workspace.Doc) bool {
	return d.Tables.Brushes.Len()+d.Tables.Entities.Len() >= largeLevel
}

// startOnWorker starts again if the level is edited meanwhile, and gives up if another comes to the front.
func (p *player) startOnWorker(d *workspace.Doc, o game.Options) {
	var run *game.Run
	work := p.shell.work
	turn := p.starts
	snapshot := d.Level().Snapshot()
	options := p.options(o)
	edited := false
	stopWatching := d.History.Observe(undo.Observer{Changed: func(c document.ChangeSet) { edited = edited || !c.Empty() }})
	work.Jobs.RunSteps("Starting play", jobs.Steps{
		Prepare: func() (err error) {
			run, err = game.Prepare(snapshot, options)
			return err
		},
		Step:   func() bool { return false },
		Failed: work.Log.Report, Finally: stopWatching,
		Done: func() {
			switch {
			case turn != p.starts || work.Doc() != d:
			case edited:
				work.Log.Report(p.start(o))
			default:
				d.Cancel()
				run.Advance(0)
				p.show(d, run)
			}
		},
	})
}
