// Package player plays the level or the world in front inside the views, and records and watches replays.
package player

import (
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/game"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/views"
	"fio-editor/ui/internal/workspace"
)

// Player runs the level in front.
type Player struct {
	// TwoPlayers starts runs with a second player.
	TwoPlayers bool

	kit   *kit.Kit
	work  *workspace.Workspace
	views *views.Area
	mixer audio.Mixer
	// starts counts the times that play was asked for; only the last may show.
	starts int
	// trailExplained is set once the user has been told what a trail is.
	trailExplained bool
	// offerRecording asks whether to save the last recording.
	offerRecording func()
	observers      []func(play.Event)

	run *game.Run
	// doc was in front when the run began.
	doc    *workspace.Doc
	levels *openLevels
	// shown is the players' room that was last brought to the front.
	shown *play.Room
	// ended is set once the end of the level or of the replay has been dealt with.
	ended    bool
	lastLive time.Time
	// goal is the tick that the run is on its way to, while seeking is set.
	goal       int64
	seeking    bool
	prediction *prediction
}

// New returns the player of a window. A run stops when a level that is no part of it comes to the front.
func New(k *kit.Kit, w *workspace.Workspace, v *views.Area) *Player {
	p := &Player{kit: k, work: w, views: v}
	v.RunMarkers = append(v.RunMarkers, p.markPaths)
	w.Listen(workspace.Switched|session.Selected, func(session.Aspect) {
		switch {
		case !p.Running():
		case !p.isPlayed(w.Doc()):
			p.Stop()
		default:
			p.showSelection()
		}
	})
	return p
}

// isPlayed reports whether an open level, which may be nil, is part of the run.
func (p *Player) isPlayed(d *workspace.Doc) bool {
	return d != nil && (d == p.doc || d.World != nil && d.World == p.doc.World || p.roomOf(d) != nil)
}

// Run returns the run under way, or nil.
func (p *Player) Run() *game.Run { return p.run }

// Running reports whether a run is under way, paused or not.
func (p *Player) Running() bool { return p.run != nil }

// Editable reports whether a run is under way that follows edits.
func (p *Player) Editable() bool { return p.run != nil && !p.levels.joined }

// Stop ends the run, if there is one, and offers to save its recording.
func (p *Player) Stop() {
	if p.run == nil {
		return
	}
	p.levels.release()
	recording := p.run.EndRecording()
	p.run.Stop()
	p.views.StopPlaying()
	p.run, p.shown = nil, nil
	p.levels, p.prediction = nil, nil
	if !p.trailExplained && len(p.doc.Trails) > 0 {
		p.trailExplained = true
		p.work.Log.Infof(
			"The line shows where the player went, and a cross where it died. Play → Clear the Trail removes them")
	}
	p.work.Touch(workspace.Running)
	if recording != nil && recording.Ticks() > 0 {
		achieved, d := recording.Expect, p.doc
		p.offerRecording = func() { p.AskToKeep(recording, achieved, d) }
		p.offerRecording()
	}
}

// Escape frees the keys and the mouse, or stops a run that has freed them. It
// reports whether there was a run to act on.
func (p *Player) Escape() bool {
	switch d := p.work.Doc(); {
	case p.run == nil:
		return false
	case p.views.Driving() && p.Editable():
		p.views.Drive(false)
	case d.Cancel():
	case !d.Selecting() && !d.OnCells() && !p.views.Driving():
		tool.Escape(d.Controller)
	default:
		p.Stop()
	}
	return true
}

// Reload shows changed assets and scripts in the running game.
func (p *Player) Reload(sounds map[document.Path]*audio.Clip) {
	if p.run != nil {
		p.run.Reload(func(file document.Path) *audio.Clip { return sounds[p.folder().Resolve(string(file))] })
		p.run.ReloadScripts()
		p.work.Touch(session.Picture | workspace.Running)
	}
}

// ReloadTerrain has a running game read its ground again.
func (p *Player) ReloadTerrain() {
	if p.run != nil {
		p.run.Game.ReloadTerrain()
	}
}
