// Package game is what stands between the simulation and a window: it turns
// elapsed time into ticks and held controls into inputs, keeps a set of tables
// in step with the running world, and gives cameras, a HUD and sound. It knows
// no toolkit and no GL.
package game

import (
	"errors"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/projection"
)

// Options says how to start a run. Only Assets is required.
type Options struct {
	Play   play.Options
	Assets asset.Source
	// Record keeps the run for [Run.EndRecording]. Replay, if set, plays in place of
	// the players' input, with its own options.
	Record bool
	Replay *replay.Replay
	// Mixer and ReadSound, if both are set, make speakers heard.
	Mixer     *audio.Mixer
	ReadSound func(document.Path) ([]byte, error)
	// OnEvent, if set, is told of all that happens.
	OnEvent func(play.Event)
}

// Run is a level being played. It belongs to one goroutine.
type Run struct {
	Game *play.Game
	// Tables draws the running world. They are the run's own, shared by all its views.
	Tables *projection.Tables
	Inputs [play.MaxPlayers]InputState

	options     Options
	scene       scene
	sounds      soundPlayer
	paused      bool
	accumulated time.Duration // time that has not yet made a tick, times the tick rate
	playback    *replay.Playback
	replayed    bool
	recording   *replay.Replay
	isRecording bool
	// waiting is set while a tick is put off for its terrain, and waited is for how long.
	waiting bool
	waited  time.Duration
}

// maxCatchUp is the most time that one frame makes up for. A machine that is
// slower than that gets a slower game, not an ever longer frame.
const maxCatchUp = 250 * time.Millisecond

// Start begins a run of a level, which it never changes.
func Start(level *document.Level, o Options) (*Run, error) {
	r, err := Prepare(level, o)
	if err == nil {
		r.present()
	}
	return r, err
}

// Prepare is the long part of [Start]; the first [Run.Advance] does the rest. It
// may run on another goroutine than the run will.
func Prepare(level *document.Level, o Options) (*Run, error) {
	if o.Replay != nil {
		o.Play = o.Replay.Options
	}
	g, err := play.New(level.Snapshot(), o.Play.WithTerrainOf(o.Assets))
	if err != nil {
		return nil, err
	}
	r := &Run{Game: g, Tables: projection.New(o.Assets), options: o, isRecording: o.Record}
	r.scene = newScene(r.Tables, level.Snapshot())
	if o.Replay != nil {
		r.playback = o.Replay.Play(g)
	}
	if o.Record {
		r.recording = &replay.Replay{Options: o.Play}
	}
	return r, nil
}

// FirstPerson reports whether the players see through their own eyes.
func (r *Run) FirstPerson() bool { return r.Game.Tuning().Controller == document.FirstPerson }

// Advance lets time pass, and readies the tables for a frame between two ticks.
func (r *Run) Advance(elapsed time.Duration) {
	if r.waiting {
		r.waited += elapsed
	}
	if !r.paused {
		r.accumulated += min(elapsed, maxCatchUp) * document.TicksPerSecond
		for ; r.accumulated >= time.Second; r.accumulated -= time.Second {
			r.tick()
			if r.waiting {
				r.accumulated = time.Second - 1 // the wait is not made up for
				break
			}
		}
	} else if r.waiting {
		r.tick()
	}
	r.present()
}

// Step pauses the run and makes one tick, as soon as its terrain is there.
func (r *Run) Step() {
	r.SetPaused(true)
	r.tick()
	r.present()
}

// Paused reports whether time stands still.
func (r *Run) Paused() bool { return r.paused }

// SetPaused stops time, or lets it go on.
func (r *Run) SetPaused(paused bool) {
	r.paused = paused
	if r.options.Mixer != nil {
		r.options.Mixer.Pause(paused)
	}
}

// Stop silences the run.
func (r *Run) Stop() {
	r.sounds.stopAll()
	r.SetPaused(false)
}

// between returns how far a frame lies from the tick before to the last one.
func (r *Run) between() float64 {
	if _, finished := r.Game.Finished(); r.paused || finished || r.replayed {
		return 1
	}
	return float64(r.accumulated) / float64(time.Second)
}

func (r *Run) tick() {
	if _, finished := r.Game.Finished(); finished || r.replayed {
		r.replayed = r.playback != nil
		return
	}
	r.waiting = !r.ready()
	if r.waiting {
		return
	}
	r.waited = 0
	if r.playback != nil {
		r.replayed = !r.playback.Step()
		return
	}
	var inputs [play.MaxPlayers]play.Input
	for i := range r.Game.Players() {
		inputs[i] = r.Inputs[i].take(r.FirstPerson())
	}
	r.Game.Step(inputs[:r.Game.Players()]...)
	if r.isRecording {
		r.recording.Record(inputs[:r.Game.Players()]...)
	}
}

func (r *Run) present() {
	changes := r.Game.Changes()
	r.scene.show(changes, r.between())
	r.Tables.SetTicks(r.Game.Tick())
	for _, e := range changes.Events {
		if err := r.sounds.handle(e, r); err != nil {
			e = play.Event{Kind: play.Warning, Tick: e.Tick, Source: e.Source, Text: err.Error()}
		}
		if r.options.OnEvent != nil {
			r.options.OnEvent(e)
		}
	}
	r.sounds.updateGains(r)
}

// Preview shows an edit that is under way. The game does not feel it until [Run.Commit].
func (r *Run) Preview(changes document.ChangeSet, level *document.Level) {
	r.scene.edit(changes, level)
}

// Commit gives the game an edit that has been previewed; level is as it is after
// it. This ends a recording, which could no longer be replayed.
func (r *Run) Commit(changes document.ChangeSet, level *document.Level) {
	r.EndRecording()
	r.Game.Apply(level.Snapshot(), changes)
	r.present()
}

// Select marks objects in the running world.
func (r *Run) Select(ids []document.ID) { r.Tables.Select(r.scene.level, ids) }

// Command runs a line of the console, and returns its answer.
func (r *Run) Command(line string) (string, error) {
	if r.playback != nil {
		return "", errors.New("a replay takes no commands")
	}
	answer, err := r.Game.Command(line)
	if err == nil && r.isRecording {
		r.recording.RecordCommand(line)
	}
	r.present()
	return answer, err
}

// Recording reports whether ticks are being recorded.
func (r *Run) Recording() bool { return r.isRecording }

// EndRecording stops recording, and returns what was recorded, or nil. Its
// expectations are all that the run has achieved, for the caller to prune.
func (r *Run) EndRecording() *replay.Replay {
	if r.isRecording {
		r.isRecording = false
		e := &r.recording.Expect
		_, e.Finished = r.Game.Finished()
		e.Alive, e.StateHash = true, r.Game.Hash()
		for i := range r.Game.Players() {
			e.Alive = e.Alive && r.Game.Player(i).Deaths == 0
		}
		e.Reached = r.reached()
		r.recording.NeedsVersion2 = r.Game.NeedsVersion2()
	}
	return r.recording
}

// reached lists the names of the triggers and other entities that have been reached.
func (r *Run) reached() (names []string) {
	seen := map[string]bool{"": true}
	for o := range r.scene.level.Walk(document.ID{}) {
		e, ok := o.(*document.Entity)
		if !ok || seen[e.Name] || classes.Read(r.scene.level, e).Has(behavior.NoGoal) {
			continue
		}
		seen[e.Name] = true
		if reached, _ := r.Game.Reached(e.Name); reached {
			names = append(names, e.Name)
		}
	}
	return names
}

// Replaying reports whether a replay plays in place of the players' input.
func (r *Run) Replaying() bool { return r.playback != nil }

// ReplayResult reports whether a replay is over, and which of its expectations it did not meet.
func (r *Run) ReplayResult() (failures []string, over bool) {
	if !r.replayed {
		return nil, false
	}
	return r.playback.Failures(), true
}
