package solve

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/scripting"
)

// moveSet says which moves a task tries.
type moveSet uint8

const (
	// usualMoves are what a player would try first.
	usualMoves moveSet = iota
	// aimedMoves are those of them that go one way.
	aimedMoves
	// rareMoves are the first-person jumps that no wall or ledge asks for, and walks between the usual headings.
	rareMoves
	// platformWait waits for a platform that may be far away, and longWait for anything at all.
	platformWait
	longWait
)

// The limits of waits, in ticks: in all, and since the last change.
const (
	usualWaitTicks, usualQuietTicks = 10 * document.TicksPerSecond, 3 * document.TicksPerSecond / 2
	platformWaitTicks               = 20 * document.TicksPerSecond
	longWaitTicks                   = 60 * document.TicksPerSecond
)

func (w *worker) try(t *task) {
	n, moves := t.node, t.moves
	switch {
	case moves == platformWait:
		w.waitForPlatform()
	case moves == longWait:
		w.begin()
		quiet := 4 * usualQuietTicks
		if slices.ContainsFunc(w.game.InSight(), func(r *play.Room) bool { return w.roles.of(r).hasClocks }) {
			quiet = longWaitTicks
		}
		w.wait(longWaitTicks, quiet)
	case moves == rareMoves:
		w.tryRare()
	case n.choosing:
		w.tryChoices()
	case n.footing == inAir:
		w.tryInAir()
	default:
		w.tryActions()
		for i, h := range headingsOf(t) {
			w.tryHeading(h, moves == aimedMoves && i > 0)
		}
	}
}

// waitForPlatform gives up early if none moves.
func (w *worker) waitForPlatform() {
	places := func() (d digest) {
		room := w.game.Here()
		for _, i := range w.roles.of(room).obstacles {
			d = d.cell(room.Actor(i).Pos, w.tuning.Width/4)
		}
		return d
	}
	w.begin()
	before := places()
	for range 4 * usualQuietTicks {
		if !w.step(keys{}) {
			return
		}
		if places() != before {
			w.wait(platformWaitTicks, platformWaitTicks)
			return
		}
	}
}

// headingsOf lists the ways to go from a node that has a footing.
func headingsOf(t *task) []heading {
	flat := t.node.controller == document.Platformer
	switch h := headingOf(t.aim); {
	case t.moves != aimedMoves && flat:
		return []heading{east, west, north, south}
	case t.moves != aimedMoves:
		return []heading{east, east + 2, north, north + 2, west, west + 2, south, south + 2, still}
	case flat:
		return []heading{headingOf(document.Vec3{t.aim[0]}), headingOf(document.Vec3{0, t.aim[2] + 1})}
	case t.node.controller == document.TopDown: // it has eight ways, like the keys
		h -= (h - 1) % 2
		return []heading{h, h.turned(2), h.turned(-2)}
	default:
		return []heading{h, h.turned(1), h.turned(-1)}
	}
}

// tryHeading leaves out the first-person jumps for a heading that is beside the aim.
func (w *worker) tryHeading(h heading, beside bool) {
	switch controller := w.from.controller; {
	case controller == document.Platformer:
		w.tryPlatformer(h)
	case controller == document.FirstPerson && !beside:
		w.tryFirstPerson(h)
	case h != still:
		w.tryWalk(keys{heading: h})
	}
}

// tryActions tries what does not go anywhere: using, fighting and waiting.
func (w *worker) tryActions() {
	w.begin()
	if enemy, near := w.nearestCharacter(5); near && (len(enemy.Wires) > 0 || scripting.FileOf(enemy.Behavior) != "") {
		w.fight(enemy.Index)
		w.begin()
	}
	if w.from.usable {
		w.act(useKey)
		w.begin()
	}
	if w.isBesideAScript() {
		w.act(attackKey)
		w.begin()
	}
	if w.from.footing == onGround && !w.from.waited && w.from.phase != 0 {
		w.wait(usualWaitTicks, usualQuietTicks)
	}
}

// isBesideAScript reports whether an attack could hit something that a script has made breakable.
func (w *worker) isBesideAScript() bool {
	room := w.game.Here()
	for _, i := range w.roles.of(room).stateful {
		a := room.Actor(i)
		if scripting.AnswersAttacks(a.Behavior) && !a.Gone && w.isWithin(a.Host.Bounds(a.Actor), 1.5) {
			return true
		}
	}
	return false
}

func (w *worker) tryWalk(k keys) walkEnd {
	w.begin()
	end := w.walk(k)
	if end == offLedge {
		w.fly(keys{heading: k.heading})
	}
	w.out.edge = w.out.edge || (end == offLedge || end == atWall) && w.roles.of(w.game.Here()).hasPlatforms
	return end
}

func (w *worker) tryJump(h heading) {
	w.begin()
	w.jump(h)
}

func (w *worker) tryPlatformer(h heading) {
	end, standing := w.tryWalk(keys{heading: h}), w.from.footing == onGround
	switch {
	case h == north:
		w.tryJump(still)
	case h != south:
		w.tryJump(h)
		if end == offLedge && standing {
			w.tryLeaps(h)
		}
	case standing:
		w.begin()
		w.dropThrough()
	}
}

func (w *worker) tryFirstPerson(h heading) {
	swimming := w.from.footing == inWater
	if swimming {
		w.tryWalk(keys{h, jumpKey})
	}
	if h == still {
		if swimming {
			w.tryWalk(keys{buttons: crouchKey})
		}
		return
	}
	switch end := w.tryWalk(keys{heading: h}); {
	case end == offLedge && w.from.footing == onGround:
		w.tryLeaps(h)
	case end == atWall && !swimming:
		w.tryJump(h)
		w.tryWalk(keys{h, crouchKey})
	}
}

func (w *worker) tryRare() {
	w.tryJump(still)
	for h := east; h <= headings; h += 2 {
		w.tryJump(h)
		w.tryWalk(keys{heading: h + 1})
	}
}

// tryLeaps jumps off the ledge that a heading leads to: at its very edge, and as late as the controller allows.
func (w *worker) tryLeaps(h heading) {
	w.begin()
	runUp := w.now.Vel.Dot(h.vector()) < w.tuning.Speed
	for _, late := range [...]bool{false, true} {
		w.begin()
		if runUp && !w.backOff(h) {
			w.begin()
		}
		w.leap(h, late)
	}
}

func (w *worker) tryInAir() {
	w.begin()
	rising, canJump := w.now.Rising, w.now.Coyote > 1 || w.now.AirJumps < w.now.Abilities.AirJumps
	ways := []heading{east, west, still}
	if w.from.controller != document.Platformer {
		ways = []heading{east, north, west, south, still}
	}
	for _, h := range ways {
		w.begin()
		w.steer(keys{heading: h})
		if rising {
			w.begin()
			w.steer(keys{h, jumpKey})
		}
		if canJump {
			w.tryJump(h)
		}
	}
	if w.from.controller == document.Platformer && !rising {
		w.begin()
		if w.step(keys{heading: north}) && w.now.Climbing {
			w.arrive()
		}
	}
}

func (w *worker) tryChoices() {
	w.begin()
	page, _ := w.game.Dialogue(0)
	for i := range max(len(page.Choices), 1) {
		w.begin()
		w.choose(i)
	}
}
