package solve

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play"
)

// A move holds keys from the state that the worker is in, and notes the states that are worth going on from.

// The limits of moves, in ticks.
const (
	// leastTicks is the least between two arrivals.
	leastTicks = 3
	walkTicks  = 40
	// flightTicks ends a long fall, which goes on from its last arrival.
	flightTicks = 300
	runUpTicks  = 14
	fightTicks  = 120
	// lookTicks is how often a wait looks for a change.
	lookTicks = 4
	// pageTicks is how long a page of a dialogue is shown, and maxPages ends a dialogue that never does.
	pageTicks = 20
	maxPages  = 100
)

// walkEnd is how a walk has ended.
type walkEnd uint8

const (
	inNextCell walkEnd = iota
	atWall
	// offLedge is the only end that has not been noted, since the move goes on.
	offLedge
	interrupted
)

func (w *worker) cell() digest { return digest(0).cell(w.now.Pos, w.tuning.Width) }

func (w *worker) isWithin(bounds document.Box, cells float64) bool {
	return boxes.Meet(boxes.Grown(w.now.Box, cells*w.tuning.Width), bounds)
}

// walk holds keys until the player is in another cell, gets no farther, or has lost its footing.
func (w *worker) walk(k keys) walkEnd {
	start, way, end := w.cell(), k.heading.vector(), inNextCell
	for ticks, stuck := 1, 0; ticks <= walkTicks && stuck < 2; ticks++ {
		before := w.now
		if !w.step(k) {
			return interrupted
		}
		if footingOf(&w.now) == inAir {
			return offLedge
		}
		thrust := w.now.Thrust.Dot(way)
		if thrust > 0 && w.now.Vel.Dot(way) < 0.4*thrust {
			end = atWall
		}
		if ticks >= leastTicks && w.cell() != start {
			break
		}
		if w.now.Pos.Sub(before.Pos).Len() < w.tuning.Width/1000 && w.now.Yaw == before.Yaw {
			stuck++
		}
	}
	w.arrive()
	return end
}

// fly holds a heading until the player has a footing again. A jump key is held while it rises.
func (w *worker) fly(k keys) {
	last, since := digest(0), leastTicks
	for range flightTicks {
		if footingOf(&w.now) != inAir {
			break
		}
		if mark := w.cell().and(motionOf(&w.now, w.tuning)); mark != last && since >= leastTicks && w.tuning.Controller != document.TopDown {
			last, since = mark, 0
			w.arrive()
		}
		if w.now.Vel[2] <= 0 {
			k.buttons &^= jumpKey
		}
		before := w.now
		if !w.step(k) {
			return
		}
		since++
		if w.tuning.Controller == document.FirstPerson && math.Abs(math.Remainder(w.now.Yaw-before.Yaw, 360)) > turnRate+1 {
			k.heading = headingOf(w.now.Vel) // a portal has turned it
		}
	}
	w.arrive()
}

// steer holds keys in the air, until the player is in another cell or another stage of its jump.
func (w *worker) steer(k keys) {
	side := airCells * w.tuning.Width
	mark := func() digest { return motionOf(&w.now, w.tuning).cell(w.now.Pos, side) }
	start := mark()
	for ticks := 0; ticks < leastTicks || ticks < walkTicks && mark() == start; ticks++ {
		if !w.step(k) {
			return
		}
		if footingOf(&w.now) != inAir {
			break
		}
	}
	w.arrive()
}

// jump makes a full jump, or in water a stroke.
func (w *worker) jump(h heading) {
	k := keys{h, jumpKey}
	if w.now.JumpHeld && !w.now.Swimming && !w.step(keys{heading: h}) || !w.step(k) {
		return
	}
	if !w.now.Swimming || w.walk(k) == offLedge {
		w.fly(k)
	}
}

// backOff makes room for a run-up, and reports whether there was ground for it.
func (w *worker) backOff(h heading) bool {
	for range runUpTicks {
		if !w.step(keys{heading: h.turned(headings / 2)}) || !w.now.OnGround {
			return false
		}
	}
	return true
}

// leap runs off a ledge, and jumps in the first tick after it, or in the last in which that still counts.
func (w *worker) leap(h heading, late bool) {
	for range 2 * walkTicks {
		if !w.now.OnGround && (!late || w.now.Coyote <= 2) {
			w.jump(h)
			return
		}
		if !w.step(keys{heading: h}) {
			return
		}
	}
}

// dropThrough goes down through a one-way platform, if the player stands on one.
func (w *worker) dropThrough() {
	if w.step(keys{south, jumpKey}) && w.now.Dropping > 0 {
		w.fly(keys{})
	}
}

// act presses a button, and waits for what comes of it.
func (w *worker) act(b buttons) {
	if w.step(keys{buttons: b}) && w.step(keys{}) {
		w.arrive().waited = true
		w.wait(usualWaitTicks, usualQuietTicks)
	}
}

// wait stands still, and notes each change. It ends after so many ticks in all, or so many without a change or a delayed signal.
func (w *worker) wait(ticks, quietTicks int) {
	mark := func(o observation) digest { return o.place.and(o.phase).and(o.situation).and(o.progress).flag(o.won) }
	last := mark(w.observe(w.from.stage))
	for tick, quiet := 1, 0; tick <= ticks && quiet < quietTicks; tick++ {
		if !w.step(keys{}) {
			return
		}
		if !slices.ContainsFunc(w.game.Rooms(), w.expectsASignal) {
			quiet++
		}
		if tick%lookTicks != 0 {
			continue
		}
		if now := mark(w.observe(w.from.stage)); now != last {
			last, quiet = now, 0
			w.arrive().waited = tick < ticks*9/10 // from the last ones, a slow ride must go on
		}
	}
}

// expectsASignal passes over a room with scripts, whose timers may never end. The long wait of each stage covers those.
func (w *worker) expectsASignal(room *play.Room) bool {
	return room.WaitingSignals() > 0 && !w.roles.of(room).hasScripts
}

// fight goes for a character until it is dead.
func (w *worker) fight(index int) {
	room := w.game.Here()
	for range fightTicks {
		enemy := room.Actor(index)
		if enemy.Dead || enemy.Gone || w.game.Here() != room {
			break
		}
		way := enemy.Feet().Sub(w.now.Pos)
		if w.tuning.Controller == document.Platformer {
			way[1] = 0
		}
		k := keys{heading: headingOf(way)}
		facing := math.Abs(math.Remainder(k.heading.degrees()-w.now.Yaw, 360)) < 45
		if facing && enemy.Traits.Has(behavior.Character) && w.isWithin(enemy.Host.Bounds(enemy.Actor), 1) {
			k.heading = still
		}
		if !w.step(k) {
			return
		}
	}
	w.arrive()
}

// tap holds keys for a tick after a pause, and reports whether the game goes on.
func (w *worker) tap(k keys, pause int) bool {
	for range pause {
		if !w.tick(keys{}) {
			return false
		}
	}
	return w.tick(k)
}

// readOn turns the pages of the dialogues that are open, until there is a choice or none is left.
func (w *worker) readOn() {
	for range maxPages {
		if page, open := w.game.Dialogue(0); !open || len(page.Choices) > 0 {
			break
		}
		if !w.tap(keys{buttons: useKey}, pageTicks) {
			return
		}
	}
	if w.tick(keys{}) {
		w.arrive()
	}
}

// choose answers the open dialogue with a choice, counted from 0.
func (w *worker) choose(choice int) {
	for range choice {
		if !w.tap(keys{south, menuKey}, pageTicks/2) {
			return
		}
	}
	if w.tap(keys{buttons: useKey}, pageTicks) {
		w.readOn()
	}
}
