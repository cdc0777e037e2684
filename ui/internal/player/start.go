package player

import (
	"fio-editor/document"
	"fio-editor/internal/game"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

func (p *Player) options(o game.Options) game.Options {
	o.Assets = p.work.Assets
	o.Mixer = &p.mixer
	o.OnEvent = p.logEvent
	o.ReadSound = func(file document.Path) ([]byte, error) {
		p.mixer.Connect(func(error) {
			p.work.Jobs.Post(func() { p.work.Log.Infof("There is no sound device, so play is silent") })
		})
		return p.work.Reloader.Sound(p.folder.Resolve(string(file)))
	}
	return o
}

// Start plays the level in front, after stopping any other run.
func (p *Player) Start(o game.Options) error {
	p.Stop()
	d := p.work.Doc()
	d.Cancel()
	if p.TwoPlayers {
		o.Play.Players = 2
	}
	p.folder = document.PathOf(d.Source).Dir()
	p.starts++
	if d.Large() {
		p.startOnWorker(d, o)
		return nil
	}
	run, err := game.Start(d.Level(), p.options(o))
	if err == nil {
		p.show(d, run)
	}
	return err
}

// startOnWorker starts again if the level is edited meanwhile, and gives up if another comes to the front.
func (p *Player) startOnWorker(d *workspace.Doc, o game.Options) {
	var run *game.Run
	work := p.work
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
				work.Log.Report(p.Start(o))
			default:
				d.Cancel()
				run.Advance(0)
				p.show(d, run)
			}
		},
	})
}

// show puts a run of a level, as that is now, in the views.
func (p *Player) show(d *workspace.Doc, run *game.Run) {
	p.run = run
	p.doc = d
	p.ended = false
	d.Trails = nil
	d.Live = run.Game.Live
	p.detach = d.History.Observe(undo.Observer{
		Changed: func(c document.ChangeSet) { run.Preview(run.Game.Here().Place(), c, d.Level()) },
		Committed: func(c document.ChangeSet) {
			if run.Recording() {
				p.work.Log.Warnf("The edit has ended the recording. It holds the run up to here, of the level as it was")
			}
			run.Commit(run.Game.Here().Place(), c, d.Level())
		},
	})
	run.Select(run.Game.Here().Place().ID, d.Selection.IDs())
	p.work.Log.Notef("Playing %s", d.Name())
	p.views.Play(run)
	p.work.Touch(workspace.Running)
}
