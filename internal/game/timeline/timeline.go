// Package timeline keeps the past of a running game, so that it can go to any tick and on from there.
//
// It stores the inputs of every tick, and a snapshot now and then. The state at a tick is the last
// snapshot before it, with the inputs since. Edits are never rewound: a tick from before an edit is
// shown as it was played, and then gets the edit. The ticks after the present one are the future. It
// keeps its inputs until a player gives others, and its states until anything changes before them.
package timeline

import (
	"slices"

	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
)

// Timeline is the past and the known future of a game. Every change to the game must go
// through it, and it belongs to the game's goroutine.
type Timeline struct {
	// KeepInputs keeps the inputs of ticks that can no longer be gone back to, for [Timeline.Steps].
	KeepInputs bool

	game      *play.Game
	log       inputLog
	keyframes keyframes
	edits     edits
	marks     marks
	loops     loops
	// simulated is the last tick whose state is known. The log may go further.
	simulated int64
	// amended is set while the game has edits that it did not have when this tick was played.
	amended bool
	// edited is set while the present tick has edits that no keyframe has.
	edited  bool
	version int
}

// New starts the timeline of a game whose events have not been taken.
func New(g *play.Game) *Timeline {
	t := &Timeline{game: g, simulated: g.Tick(), log: inputLog{end: g.Tick()}}
	t.note(g.Events(), true)
	t.save(fixed)
	return t
}

// Start returns the first tick that can be gone back to.
func (t *Timeline) Start() int64 { return t.keyframes[0].tick() }

// End returns the tick that the known inputs lead to.
func (t *Timeline) End() int64 { return t.log.end }

// InPast reports whether there are inputs for the next tick.
func (t *Timeline) InPast() bool { return t.game.Tick() < t.log.end }

// Version changes whenever [Timeline.Forecast] may.
func (t *Timeline) Version() int { return t.version }

// Steps returns the inputs and the commands up to the present tick, as a replay has them.
func (t *Timeline) Steps() []replay.Step { return t.log.steps(t.game.Tick()) }

// Step is [play.Game.Step]. It drops the future.
func (t *Timeline) Step(inputs ...play.Input) {
	if t.finished() {
		return
	}
	if t.InPast() {
		t.log.cut(t.game.Tick())
		t.forgetFuture()
	}
	t.log.add(inputs)
	t.Repeat()
}

// Repeat runs the next tick with the inputs that it had, and the commands after it. At the end it does nothing.
func (t *Timeline) Repeat() {
	if !t.InPast() || t.finished() {
		return
	}
	if t.amended {
		t.adoptEdits()
	}
	t.saveEdits()
	t.advance()
}

// Command is [play.Game.Command]. The future keeps its inputs.
func (t *Timeline) Command(line string) (answer string, err error) {
	if t.amended {
		t.adoptEdits()
	}
	t.forgetFuture()
	rooms := len(t.game.Rooms())
	t.watch(true, func() { answer, err = t.game.Command(line) })
	t.log.addCommand(command{tick: t.game.Tick(), line: line, failed: err != nil})
	t.saveIfDue(rooms)
	return answer, err
}

// GoTo goes to a tick, or as near as the timeline and the game reach. Ticks whose states are not known have to be
// run one by one. Before each of those it asks pause, which may be nil, and if that is true it returns false.
// Events on the way are dropped: to draw the game, do as after [play.Game.Load].
func (t *Timeline) GoTo(tick int64, pause func() bool) bool {
	t.saveEdits()
	t.version++
	tick = min(max(tick, t.Start()), t.End())
	from := t.keyframes.before(tick)
	if now := t.game.Tick(); t.amended || now > tick || now < from.tick() {
		t.game.Load(from.snapshot)
		from.trails.Restore(t.game)
		t.loops = from.loops
	}
	t.amended = false
	for t.game.Tick() < tick && !t.finished() {
		if t.game.Tick() == t.simulated && pause != nil && pause() {
			return false
		}
		t.advance()
		t.game.Changes()
	}
	if from.revision < t.edits.revision {
		t.amended = true
		t.watch(false, func() { t.edits.catchUp(t.game, from.revision) })
	}
	t.game.Changes()
	return true
}

func (t *Timeline) finished() bool {
	_, finished := t.game.Finished()
	return finished
}

// advance runs the next tick of the log.
func (t *Timeline) advance() {
	g := t.game
	isNew, rooms := g.Tick() == t.simulated, len(g.Rooms())
	t.watch(isNew, func() { t.log.run(g) })
	if !isNew {
		return
	}
	t.simulated = g.Tick()
	t.saveIfDue(rooms)
}

// saveIfDue is given how many rooms the game had before. A room that it has
// started since is saved at once, because its level may be another when it is read again.
func (t *Timeline) saveIfDue(rooms int) {
	if g := t.game; len(g.Rooms()) > rooms {
		t.save(fixed)
	} else if t.keyframes.wantsLoose(g.Tick(), sizeOf(g)) {
		t.save(loose)
	}
}

// watch makes a change to the game, and notes its events.
func (t *Timeline) watch(isNew bool, change func()) {
	earlier := len(t.game.Events())
	change()
	t.note(t.game.Events()[earlier:], isNew)
	t.version++
}

func (t *Timeline) note(events []play.Event, isNew bool) {
	for _, e := range events {
		t.loops = t.loops.after(e)
		if isNew {
			t.marks.addEvent(e)
		}
	}
}

// forgetFuture drops the states after the present tick, and their marks.
func (t *Timeline) forgetFuture() {
	now := t.game.Tick()
	t.simulated = now
	t.keyframes = slices.DeleteFunc(t.keyframes, func(k keyframe) bool { return k.tick() > now })
	t.marks = slices.DeleteFunc(t.marks, func(m Mark) bool { return m.Tick > now })
}

// adoptEdits makes the present tick the one at which the game got the edits that it has.
func (t *Timeline) adoptEdits() {
	t.forgetFuture()
	t.amended, t.edited = false, true
	t.marks.add(Mark{Kind: Edit, Tick: t.game.Tick(), Text: "The level was edited"})
}

// saveEdits belongs before the game leaves a tick. All the edits of one tick so share a snapshot.
func (t *Timeline) saveEdits() {
	if t.edited {
		t.edited = false
		t.save(afterEdit)
	}
}

// save makes a keyframe of the present tick, which must be the last that is simulated.
func (t *Timeline) save(kind keyframeKind) {
	g := t.game
	t.keyframes.add(keyframe{kind: kind, snapshot: g.Snapshot(), trails: play.SaveTrails(g), loops: t.loops, revision: t.edits.revision})
	t.keyframes.thin(sizeOf(g))
	start := t.Start()
	t.marks = slices.DeleteFunc(t.marks, func(m Mark) bool { return m.Tick < start })
	if !t.KeepInputs {
		t.log.trim(start)
	}
}
