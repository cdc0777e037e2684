package player

import (
	"fio-editor/document"
	"fio-editor/internal/game"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

func (p *Player) options(o game.Options) game.Options {
	o.Assets = p.work.Assets
	o.Rewind = true
	o.Mixer = &p.mixer
	o.Keys = p.views.Keys()
	o.OnEvent = p.logEvent
	o.ReadSound = func(file document.Path) ([]byte, error) {
		p.mixer.Connect(func(error) {
			p.work.Jobs.Post(func() { p.work.Log.Infof("There is no sound device, so play is silent") })
		})
		return p.work.Reloader.Sound(p.folder().Resolve(string(file)))
	}
	return o
}

// Start plays the level or the world in front, after stopping any other run.
func (p *Player) Start(o game.Options) error {
	p.Stop()
	d := p.work.Doc()
	d.Cancel()
	if p.TwoPlayers {
		o.Play.Players = 2
	}
	p.starts++
	p.work.ForgetScriptFaults()
	levels := newOpenLevels(p.work)
	if d.World != nil && o.Replay != nil && !disk.PlaysAsWorld(p.work.Formats, d.TabFile(), o.Replay) {
		levels.world = nil // so its file is read as one level, which no room in the window is
		levels.joined = true
	}
	options := p.options(o)
	options.Play.Source = levels.source()
	if o.Play.Start != nil && levels.world != nil {
		start, err := levels.startAt(*o.Play.Start)
		if err != nil {
			return err
		}
		options.Play.Start = start
	}
	if d.Large() || levels.joined {
		p.startOnWorker(d, levels, options, func() error { return p.Start(o) })
		return nil
	}
	run, err := game.Start(nil, options)
	if err == nil {
		p.show(d, levels, run)
	}
	return err
}

// startOnWorker starts again if the level is edited meanwhile, and gives up if another comes to the front.
func (p *Player) startOnWorker(d *workspace.Doc, levels *openLevels, options game.Options, again func() error) {
	var run *game.Run
	work := p.work
	turn := p.starts
	edited := false
	stopWatching := d.History.Observe(undo.Observer{Changed: func(c document.ChangeSet) { edited = edited || !c.Empty() }})
	work.Jobs.RunSteps("Starting play", jobs.Steps{
		Prepare: func() (err error) {
			run, err = game.Prepare(nil, options)
			return err
		},
		Step:   func() bool { return false },
		Failed: work.Log.Report, Finally: stopWatching,
		Done: func() {
			switch {
			case turn != p.starts || work.Doc() != d:
			case edited:
				work.Log.Report(again())
			default:
				d.Cancel()
				run.Advance(0)
				p.show(d, levels, run)
			}
		},
	})
}

// show puts a run of the levels, as they are now, in the views.
func (p *Player) show(d *workspace.Doc, levels *openLevels, run *game.Run) {
	p.doc = d
	p.levels = levels
	for _, other := range p.work.Docs() {
		if _, ok := levels.placeOf(other); ok {
			other.Trails = nil
		}
	}
	p.work.Log.Notef("Playing %s", d.TabName())
	p.play(run)
}

func (p *Player) play(run *game.Run) {
	p.run = run
	p.ended, p.seeking = false, false
	p.prediction = &prediction{}
	p.shown = nil
	p.levels.follow(run)
	p.showSelection()
	p.views.Play(run, p.roomOf)
	p.work.Touch(workspace.Running)
}

// roomOf returns the running room of an open level, or nil.
func (p *Player) roomOf(d *workspace.Doc) *play.Room { return p.levels.roomOf(p.run, d) }

func (p *Player) showSelection() {
	if room := p.roomOf(p.work.Doc()); room != nil {
		p.run.Select(room.Place().ID, p.work.Doc().Selection.IDs())
	}
}
