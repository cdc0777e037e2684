package player

import (
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/game"
	"fio-editor/internal/game/play"
	"fio-editor/ui/internal/workspace"
)

// Follow acts, once a frame, on a scrub, on the players' way through the rooms, and on the end of a level or of a replay.
func (p *Player) Follow(now time.Time) {
	if p.run == nil {
		return
	}
	if !p.run.Paused() && now.Sub(p.lastLive) > 100*time.Millisecond {
		p.lastLive = now
		p.work.Touch(workspace.Running)
	}
	p.followGoal()
	if p.Editable() {
		p.levels.follow(p.run)
		p.followPlayers()
	}
	p.predict()
	failures, replayed := p.run.ReplayResult()
	next, finished := p.run.Game.Finished()
	switch {
	case p.ended, p.pausedInPast():
	case replayed:
		p.reportReplay(failures)
	case finished && !p.run.Replaying():
		p.ended = true
		if p.run.Recording() {
			p.Stop()
		} else if next != "" {
			p.enterLevel(p.folder().Resolve(string(next)))
		}
	}
}

// folder is where the files that the players' room names by relative paths are.
func (p *Player) folder() document.Path {
	if p.run == nil {
		return document.PathOf(p.work.Doc().Source).Dir()
	}
	return p.run.Game.Here().Place().File.Dir()
}

// followPlayers brings the players' room to the front once the tools have the keys. While the
// game has them the panels are left alone, since building them would hold up a frame at each seam.
func (p *Player) followPlayers() {
	here := p.run.Game.Here()
	if p.views.Driving() {
		p.shown = nil
	}
	if p.views.Driving() || p.shown == here {
		return
	}
	p.shown = here
	switch wd := p.levels.world; {
	case !play.IsLone(here.Place()):
		p.work.Activate(wd.Front())
		wd.SetOverview(false)
		wd.Reveal(here.Place().ID)
	case p.roomOf(p.work.Doc()) != here:
		p.work.Open(here.Place().File.File(), func(*workspace.Doc, error) {}) // it logs a failure itself
	}
}

// enterLevel starts a run of the next level: as it is in its tab, or else as it is on disk.
func (p *Player) enterLevel(file document.Path) {
	from, o := p.run, p.run.NextLevelOptions()
	o.Source = p.levels.source()
	o.Source.World, o.Source.File = nil, file
	enter := func(level *document.Level, err error) {
		if p.run != from {
			return
		}
		var run *game.Run
		if err == nil {
			run, err = game.Start(level, p.options(game.Options{Play: o}))
		}
		if err != nil {
			p.Stop()
			p.kit.Alert("Cannot go on to "+file.Base(), err)
			return
		}
		p.levels.release()
		p.levels.world, p.levels.file = nil, file
		from.Stop()
		p.play(run)
	}
	if level := p.levels.kept(play.LoneRoom(file)); level != nil {
		enter(level, nil)
		return
	}
	p.work.Jobs.Run("Opening "+file.Base(), func() func() {
		var level *document.Level
		err := panics.Catch(func() (err error) { // or the run would wait for the next level for good
			level, err = o.Source.Read(play.LoneRoom(file))
			return err
		})
		return func() { enter(level, err) }
	})
}
