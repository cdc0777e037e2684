package solve

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/game/play"
)

// arrival is a state that a move has led to.
type arrival struct {
	observation
	keys []keys
	// facts is set if the progress is not that of the move's start.
	facts  []digest
	waited bool
}

// outcome is what a task has found. It depends on the task alone, and not on the worker that ran it.
type outcome struct {
	arrivals []arrival
	// snapshot is that of the task's node, if it is worth keeping.
	snapshot *play.Snapshot
	targets  []target
	ticks    int
	// ends is set if a move has hurt the player or finished the game.
	ends bool
	// edge is set if a move has led off a ledge or into a wall, in a room with platforms that move.
	edge bool
	survey
}

// worker tries moves in a game of its own.
type worker struct {
	*observer
	// surveyor is nil unless the reach is wanted.
	surveyor *surveyor

	// from is the node of the task in hand, and origin its state.
	from   *node
	origin *play.Snapshot
	out    *outcome

	// held is the keys of the move in hand so far, and now the player after them.
	held   []keys
	now    play.Stance
	tuning document.Play
	// moved is set once the game is no longer at the origin.
	moved bool
}

// pool runs tasks on all its workers.
type pool []*worker

func newPool(start *play.Snapshot, size int, roles roleIndex) pool {
	p := make(pool, size)
	for i := range p {
		p[i] = &worker{observer: newObserver(start.Game(), roles)}
	}
	return p
}

// run returns the outcomes in the order of the tasks. Nobody may change a node meanwhile.
func (p pool) run(tasks []*task) ([]outcome, error) {
	outcomes, errs := make([]outcome, len(tasks)), make([]error, len(p))
	var next atomic.Int64
	var running sync.WaitGroup
	for i, w := range p {
		running.Go(func() {
			defer panics.Recover(&errs[i])
			for j := next.Add(1) - 1; j < int64(len(tasks)); j = next.Add(1) - 1 {
				w.run(tasks[j], &outcomes[j])
			}
		})
	}
	running.Wait()
	for i, t := range tasks {
		t.node.snapshot = cmp.Or(t.node.snapshot, outcomes[i].snapshot)
	}
	return outcomes, cmp.Or(errs...)
}

// snapshotTicks is how many ticks must be played to come to a node for it to keep a snapshot. More saves memory, and costs time.
const snapshotTicks = 16

func (w *worker) run(t *task, out *outcome) {
	w.from, w.out = t.node, out
	out.ticks = w.goTo(t.node)
	w.origin = w.game.Snapshot()
	w.moved = false
	if out.ticks >= snapshotTicks {
		out.snapshot = w.origin
	}
	out.targets = w.nearestTargets()
	w.try(t)
}

// goTo puts the game in the state of a node, and returns how many ticks that took.
func (w *worker) goTo(n *node) int {
	if n.snapshot != nil {
		w.game.Load(n.snapshot)
		return 0
	}
	ticks := w.goTo(n.parent)
	for _, k := range n.keys {
		press(w.game, k)
	}
	return ticks + len(n.keys)
}

// press runs a tick, and returns its input.
func press(g *play.Game, k keys) play.Input {
	in := k.input(g.Tuning().Controller, g.Stance(0).Yaw)
	g.Step(in)
	return in
}

func (w *worker) nearestTargets() (targets []target) {
	room := w.game.Here()
	for _, i := range w.roles.of(room).targets {
		if a := room.Actor(i); !a.Reached && !a.Gone && !w.surveyor.hasTouched(a.Entity.ID) {
			targets = append(targets, target{a.Entity.ID, a.Host.Bounds(a.Actor)})
		}
	}
	at := w.from.pos
	distance := func(t target) float64 { return boxes.Nearest(t.bounds, at).Sub(at).LenSqr() }
	slices.SortStableFunc(targets, func(a, b target) int { return cmp.Compare(distance(a), distance(b)) })
	return targets[:min(len(targets), maxGuides)]
}

// begin starts a move from the task's node.
func (w *worker) begin() {
	if w.moved {
		w.game.Load(w.origin)
	}
	w.moved = false
	w.held = nil
	w.now = w.game.Stance(0)
	w.tuning = w.game.Tuning()
}

// tick runs one tick of the move in hand, and reports whether the game goes on.
func (w *worker) tick(k keys) bool {
	before := w.now.Health
	w.game.Step(k.input(w.tuning.Controller, w.now.Yaw))
	w.moved = true
	w.held = append(w.held, k)
	w.out.ticks++
	w.now = w.game.Stance(0)
	w.tuning = w.game.Tuning()
	_, finished := w.game.Finished()
	w.out.ends = w.out.ends || finished || w.now.Health < before
	if w.surveyor != nil {
		w.surveyor.note(w, finished)
	}
	if finished && w.now.Deaths == 0 && w.hasWon() {
		w.arrive()
	}
	return w.now.Deaths == 0 && !finished
}

// step is tick for a player who fights back, and who reads any dialogue up to its choices. It reports whether the move can go on.
func (w *worker) step(k keys) bool {
	if _, near := w.nearestCharacter(2); near {
		k = k.with(attackKey)
	}
	if !w.tick(k) {
		return false
	}
	if _, open := w.game.Dialogue(0); open {
		w.readOn()
		return false
	}
	return true
}

// nearestCharacter returns the nearest living one, and whether that is within so many cells.
func (w *worker) nearestCharacter(cells float64) (nearest play.ActorView, near bool) {
	room, least := w.game.Here(), cells*w.tuning.Width
	for _, i := range w.roles.of(room).characters {
		if a := room.Actor(i); a.Traits.Has(behavior.Character) && !a.Dead && !a.Gone && !a.Look.Hidden {
			if distance := a.Feet().Sub(w.now.Pos).Len(); distance < least {
				nearest, least = a, distance
			}
		}
	}
	return nearest, nearest.Actor != nil
}

// arrive notes the state that the move in hand has come to.
func (w *worker) arrive() *arrival {
	a := arrival{observation: w.observe(w.from.stage), keys: slices.Clip(w.held)}
	if len(w.facts) > 0 {
		a.facts = slices.Concat(w.from.stage.facts, w.facts)
		slices.Sort(a.facts)
	}
	w.out.arrivals = append(w.out.arrivals, a)
	return &w.out.arrivals[len(w.out.arrivals)-1]
}

// describe returns the arrival that the state of a snapshot is.
func (w *worker) describe(s *play.Snapshot) *arrival {
	w.game.Load(s)
	w.from, w.out = &node{stage: &stage{}}, &outcome{}
	w.held = nil
	return w.arrive()
}
