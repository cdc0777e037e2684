package player

import (
	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/workspace"
)

// CanRewind reports whether there is a tick before the present one to go to.
func (p *Player) CanRewind() bool {
	return p.run != nil && p.run.Game.Tick() > p.run.Timeline().Start()
}

// GoBack pauses three seconds ago, or three seconds before a death that has just happened.
func (p *Player) GoBack() { p.seek(p.run.Timeline().Back()) }

// StepBack pauses at the tick before.
func (p *Player) StepBack() { p.seek(p.run.Game.Tick() - 1) }

// Step pauses at the next tick.
func (p *Player) Step() {
	p.seeking = false
	p.run.Step()
	p.showTick()
}

// TogglePause stops time, or lets it go on.
func (p *Player) TogglePause() {
	p.seeking = false
	p.run.SetPaused(!p.run.Paused())
	p.work.Touch(session.Tooling | session.Picture | workspace.Running)
}

func (p *Player) seek(tick int64) {
	p.scrub(tick)
	p.followGoal()
}

// scrub leaves the work to the next frame, which so goes only to the last of many ticks.
func (p *Player) scrub(tick int64) {
	p.goal, p.seeking = tick, true
	p.run.SetPaused(true)
}

// followGoal does a frame's share of a seek. Playing on ends it.
func (p *Player) followGoal() {
	p.seeking = p.seeking && p.run.Paused()
	if !p.seeking {
		return
	}
	p.seeking = !p.run.GoTo(p.goal)
	p.ended = false
	p.showSelection()
	p.showTick()
}

func (p *Player) showTick() {
	p.views.KeepPlayerInSight()
	p.work.Touch(session.Tooling | session.Picture | workspace.Running)
}

// pausedInPast reports whether the user is looking at a tick that has others after it.
func (p *Player) pausedInPast() bool { return p.run != nil && p.run.Paused() && p.run.InPast() }
