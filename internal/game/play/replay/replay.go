// Package replay records runs of a level, plays them again, and checks what
// they are expected to achieve.
package replay

import (
	"fmt"
	"slices"

	"fio-editor/internal/game/play"
)

// Replay is a recorded run.
type Replay struct {
	Options play.Options
	Expect  Expect
	Steps   []Step
	// NeedsVersion2 is [play.Game.NeedsVersion2] of the run.
	NeedsVersion2 bool
}

// Step is a line for the console, or else inputs that are held for some ticks.
type Step struct {
	Command string       `json:"command,omitempty"`
	Ticks   int64        `json:"ticks,omitempty"`
	Inputs  []play.Input `json:"inputs,omitempty"` // by player
}

// Expect is what a run must achieve. What is zero is not checked.
type Expect struct {
	// Reached names entities that a player must have touched, or that must have fired.
	Reached []string `json:"reached,omitempty"`
	// Alive asks that no player dies on the way.
	Alive    bool `json:"alive,omitempty"`
	Finished bool `json:"finished,omitempty"`
	// Within is the tick by which Reached and Finished must be true.
	Within    int64  `json:"within,omitempty"`
	StateHash string `json:"stateHash,omitempty"`
}

func (e Expect) checks() bool {
	return len(e.Reached) > 0 || e.Alive || e.Finished || e.StateHash != ""
}

// Record adds one tick.
func (r *Replay) Record(inputs ...play.Input) {
	held := make([]play.Input, 0, play.MaxPlayers)
	for _, in := range inputs {
		held = append(held, in.Clean())
	}
	for len(held) > 0 && held[len(held)-1] == (play.Input{}) {
		held = held[:len(held)-1]
	}
	if n := len(r.Steps); n > 0 && r.Steps[n-1].Command == "" && slices.Equal(r.Steps[n-1].Inputs, held) {
		r.Steps[n-1].Ticks++
		return
	}
	r.Steps = append(r.Steps, Step{Ticks: 1, Inputs: append([]play.Input(nil), held...)})
}

// RecordCommand adds a line that the console has carried out.
func (r *Replay) RecordCommand(line string) { r.Steps = append(r.Steps, Step{Command: line}) }

// Ticks returns the length of the run.
func (r *Replay) Ticks() (total int64) {
	for _, s := range r.Steps {
		total += s.Ticks
	}
	return total
}

// Playback feeds a replay to a game that was started with its Options.
type Playback struct {
	replay *Replay
	game   *play.Game
	driver Driver
	step   int
	done   int64    // ticks of that step
	faults []string // so far
	judged bool     // whether the goals were checked at Expect.Within
	// commanded is set once the step's command has run.
	commanded bool
}

// Play begins to play r.
func (r *Replay) Play(g *play.Game) *Playback { return r.PlayThrough(g, g) }

// Driver runs the ticks and the commands of a game, as [play.Game] itself does.
type Driver interface {
	Step(inputs ...play.Input)
	Command(line string) (string, error)
}

// PlayThrough is [Replay.Play] for a game that only a driver may change.
func (r *Replay) PlayThrough(g *play.Game, d Driver) *Playback {
	return &Playback{replay: r, game: g, driver: d}
}

// seek runs the commands before the next tick, and reports whether there is such a tick.
func (p *Playback) seek() bool {
	for ; p.step < len(p.replay.Steps); p.step, p.done, p.commanded = p.step+1, 0, false {
		s := &p.replay.Steps[p.step]
		if _, finished := p.game.Finished(); finished {
			return false
		}
		if !p.commanded && s.Command != "" {
			p.commanded = true
			if _, err := p.driver.Command(s.Command); err != nil {
				p.faults = append(p.faults, fmt.Sprintf("tick %d: %v", p.game.Tick(), err))
			}
		}
		if p.done < s.Ticks {
			return true
		}
	}
	return false
}

// Ready runs the commands before the next tick, which may teleport, and is then [play.Game.Ready].
func (p *Playback) Ready() bool { return !p.seek() || p.game.Ready() }

// Step runs the next tick, and the commands before it. It reports false, and
// runs no tick, once the replay or the game is over.
func (p *Playback) Step() bool {
	if !p.seek() {
		return false
	}
	p.done++
	p.tick(p.replay.Steps[p.step].Inputs)
	return true
}

// Idle runs a tick in which nobody does anything, to go on after the replay is over.
func (p *Playback) Idle() { p.tick(nil) }

func (p *Playback) tick(inputs []play.Input) {
	p.driver.Step(inputs...)
	if !p.judged && p.game.Tick() == p.replay.Expect.Within {
		p.faults, p.judged = append(p.faults, p.missedGoals()...), true
	}
}

func (p *Playback) missedGoals() (missed []string) {
	for _, name := range p.replay.Expect.Reached {
		switch reached, exists := p.game.Reached(name); {
		case !exists:
			missed = append(missed, fmt.Sprintf("the level has no entity %q to reach", name))
		case !reached:
			missed = append(missed, fmt.Sprintf("%q was not reached within %d ticks", name, p.game.Tick()))
		}
	}
	if _, finished := p.game.Finished(); p.replay.Expect.Finished && !finished {
		missed = append(missed, fmt.Sprintf("the level was not finished within %d ticks", p.game.Tick()))
	}
	return missed
}

// Failures lists the expectations that the run so far has not met.
func (p *Playback) Failures() []string {
	failures, want := slices.Clone(p.faults), p.replay.Expect
	if !p.judged {
		failures = append(failures, p.missedGoals()...)
	}
	for i := range p.game.Players() {
		if want.Alive && p.game.Player(i).Deaths > 0 {
			failures = append(failures, fmt.Sprintf("player %d died at %.1f", i+1, p.game.Player(i).FirstDeath))
		}
	}
	if want.StateHash != "" && p.game.Hash() != want.StateHash {
		failures = append(failures, fmt.Sprintf("the state hash is %s, not %s", p.game.Hash(), want.StateHash))
	}
	return failures
}
