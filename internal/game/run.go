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
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/keymap"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/game/timeline"
	"fio-editor/projection"
)

// Options says how to start a run. Only Assets is required.
type Options struct {
	// Keys has the players' keys. It may be nil for the defaults, and may change during the run.
	Keys   *keymap.Map
	Play   play.Options
	Assets asset.Source
	// Record keeps the run for [Run.EndRecording]. Replay, if set, plays in place of
	// the players' input, with its own options.
	Record bool
	Replay *replay.Replay
	// Rewind keeps a timeline, for [Run.GoTo].
	Rewind bool
	// Saved, if set, is a game to go on with.
	Saved *play.State
	// Mixer and ReadSound, if both are set, make speakers heard.
	Mixer     *audio.Mixer
	ReadSound func(document.Path) ([]byte, error)
	// OnEvent, if set, is told of all that happens.
	OnEvent func(play.Event)
}

// Run is a level or a world being played. It belongs to one goroutine.
type Run struct {
	Game *play.Game
	// Tables draws the room that the players are in. They are the run's own, shared by all its views.
	Tables *projection.Tables
	// OnRetire, if set, is given the tables of a room that is drawn no more.
	OnRetire func(*projection.Tables)
	Inputs   [play.MaxPlayers]InputState

	options Options
	// driver is the timeline if there is one, and otherwise the game.
	driver   driver
	timeline *timeline.Timeline
	// scenes has the players' room, whose scene is scene, and its neighbours.
	scenes      map[*play.Room]*scene
	scene       *scene
	slide       slide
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

// Start begins a run of a level, which it never changes. With a nil level, it reads the first from the options' source.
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
		source := o.Play.Source
		o.Play = o.Replay.Options
		o.Play.Source = source
	}
	g, err := o.newGame(level)
	if err != nil {
		return nil, err
	}
	r := &Run{Game: g, driver: g, options: o, isRecording: o.Record, scenes: map[*play.Room]*scene{}}
	if o.Rewind || o.Record {
		r.timeline = timeline.New(g)
		r.timeline.KeepInputs = o.Record
		r.driver = r.timeline
	}
	r.followRooms()
	r.slide.follow(g)
	if o.Replay != nil {
		r.playback = o.Replay.PlayThrough(g, r.driver)
	}
	if o.Record {
		r.recording = &replay.Replay{Options: o.Play}
	}
	return r, nil
}

func (o Options) newGame(level *document.Level) (*play.Game, error) {
	options := o.Play.WithAssets(o.Assets)
	switch {
	case o.Saved != nil:
		return play.Restore(o.Saved, options)
	case level == nil:
		return play.Open(options)
	}
	return play.New(level.Snapshot(), options)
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

// Stop silences the run, and retires its tables.
func (r *Run) Stop() {
	r.Game.Close()
	for room := range r.scenes {
		r.retire(room)
	}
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
	defer r.slide.follow(r.Game)
	var inputs [play.MaxPlayers]play.Input
	for i := range r.Game.Players() {
		inputs[i] = r.Inputs[i].take(r.FirstPerson())
	}
	switch idle := inputs == [play.MaxPlayers]play.Input{}; {
	case r.InPast() && (idle || r.playback != nil): // the same keys play again, until a player takes over
		r.timeline.Repeat()
	case r.playback != nil:
		r.replayed = !r.playback.Step()
	default:
		r.driver.Step(inputs[:r.Game.Players()]...)
	}
}

func (r *Run) present() {
	r.followRooms()
	for _, room := range r.othersInSight() {
		r.sceneOf(room).showCells(room, false)
		r.sceneOf(room).show(room.Changes(), r.between(), r.Game.Tick())
	}
	changes := r.Game.Changes()
	r.scene.setPaused(r.paused)
	r.scene.showCells(r.Game.Here(), false)
	r.scene.show(changes, r.between(), r.Game.Tick())
	for _, e := range changes.Events {
		r.tell(e)
	}
	r.sounds.updateGains(r)
}

func (r *Run) tell(e play.Event) {
	if err := r.sounds.handle(e, r); err != nil {
		e = play.Event{Kind: play.Warning, Tick: e.Tick, Room: e.Room, Source: e.Source, Text: err.Error()}
	}
	if r.options.OnEvent != nil {
		r.options.OnEvent(e)
	}
}

// Command runs a line of the console, and returns its answer.
func (r *Run) Command(line string) (string, error) {
	if r.playback != nil {
		return "", errors.New("a replay takes no commands")
	}
	answer, err := r.driver.Command(line)
	r.present()
	return answer, err
}

// Recording reports whether ticks are being recorded.
func (r *Run) Recording() bool { return r.isRecording }

// EndRecording stops recording, and returns the run up to the present tick, or nil. Its
// expectations are all that the run has achieved, for the caller to prune.
func (r *Run) EndRecording() *replay.Replay {
	if r.isRecording {
		r.isRecording, r.timeline.KeepInputs = false, false
		r.recording.Steps = r.timeline.Steps()
		e := &r.recording.Expect
		_, e.Finished = r.Game.Finished()
		e.Alive, e.StateHash = true, r.Game.Hash()
		for i := range r.Game.Players() {
			e.Alive = e.Alive && r.Game.Player(i).Deaths == 0
		}
		e.Reached = r.Game.Goals()
		r.recording.NeedsVersion2 = r.Game.NeedsVersion2()
	}
	return r.recording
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
