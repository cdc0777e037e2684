package player

import (
	"path/filepath"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/game"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/workspace"
)

// Follow acts, once a frame, on the end of a level or of a replay.
func (p *Player) Follow(now time.Time) {
	if p.run == nil {
		return
	}
	if !p.run.Paused() && now.Sub(p.lastLive) > 100*time.Millisecond {
		p.lastLive = now
		p.work.Touch(workspace.Running)
	}
	failures, replayed := p.run.ReplayResult()
	next, finished := p.run.Game.Finished()
	switch {
	case p.ended:
	case replayed:
		p.reportReplay(failures)
	case finished && !p.run.Replaying():
		p.ended = true
		if p.run.Recording() {
			p.Stop()
		} else if next != "" {
			p.enterLevel(p.folder.Resolve(string(next)))
		}
	}
}

// enterLevel takes the players to the next level: as it is in its tab, or else as it is on disk.
func (p *Player) enterLevel(file document.Path) {
	from, w := p.run, p.work
	o := game.Options{Play: from.NextLevelOptions()}
	enter := func(level *document.Level, err error) {
		if p.run != from {
			return
		}
		var run *game.Run
		p.folder = file.Dir()
		if err == nil {
			run, err = game.Start(level, p.options(o))
		}
		if err != nil {
			p.Stop()
			p.kit.Alert("Cannot go on to "+file.Base(), err)
			return
		}
		p.leaveLevel()
		from.Stop()
		p.run, p.ended = run, false
		p.views.Play(run)
	}
	for _, d := range w.Docs() {
		if d.Source == file.File() {
			enter(d.Level(), nil)
			return
		}
	}
	w.Jobs.Run("Opening "+filepath.Base(file.File()), func() func() {
		var opened *levelfile.Opened
		err := panics.Catch(func() (err error) { // or the run would wait for the next level for good
			opened, err = levelfile.Open(file.File())
			return err
		})
		if err != nil {
			return func() { enter(nil, err) }
		}
		return func() { enter(opened.Level, nil) }
	})
}

// leaveLevel ends the tie between the run and the level in front, and offers a recording.
func (p *Player) leaveLevel() {
	if p.detach == nil {
		return
	}
	p.detach()
	p.detach, p.doc.Live = nil, nil
	for i := range p.run.Game.Players() {
		p.doc.Trails = append(p.doc.Trails, p.run.Game.Trail(i))
	}
}
