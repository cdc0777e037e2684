package solve

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/scripting"
)

// footing is what holds the player up.
type footing uint8

const (
	inAir footing = iota
	onGround
	onLadder
	inWater
)

func footingOf(s *play.Stance) footing {
	switch {
	case s.Climbing:
		return onLadder
	case s.Swimming:
		return inWater
	case s.OnGround:
		return onGround
	}
	return inAir
}

// observation is what the search sees of a state. Two states that it cannot tell apart count as one.
type observation struct {
	room digest
	// pos is in the space of the room's simulation, and cell is the player's width there.
	pos        document.Vec3
	cell       float64
	controller document.Controller
	footing    footing
	health     int16
	// usable is set if the use key would do something, and choosing if a dialogue waits for a choice.
	usable, choosing bool
	// won is set once the goal is reached, and finished once the game is over.
	won, finished bool

	// place is the room, the cell and the footing.
	place digest
	// motion tells directions apart, and the stages of a jump.
	motion digest
	// phase is the state of the doors and platforms that are near, or 0 if none is.
	phase digest
	// situation is the state of all switches, counters, variables and scripts.
	situation digest
	// progress is the sum of the facts.
	progress digest
}

// observer looks at one game.
type observer struct {
	game  *play.Game
	roles roleIndex
	// facts has those that were new at the last observation.
	facts []digest

	binder behavior.Binder
	// bound is where the binder adds values.
	bound        digest
	bindsNumbers bool
}

func newObserver(game *play.Game, index roleIndex) *observer {
	index.byRoom = map[roomKey]*roles{}
	o := &observer{game: game, roles: index}
	o.binder.Show = o.addValue
	return o
}

// observe takes the stage that the game has come from.
func (o *observer) observe(from *stage) observation {
	g := o.game
	s, tuning := g.Stance(0), g.Tuning()
	seen := observation{
		room: digest(0).id(g.Here().Place().ID), pos: s.Pos, cell: tuning.Width, controller: tuning.Controller,
		footing: footingOf(&s), health: int16(s.Health), usable: g.Prompt(0) != "",
		motion: motionOf(&s, tuning), phase: o.phase(&s, tuning), situation: o.situation(), won: o.hasWon(),
	}
	_, seen.finished = g.Finished()
	seen.place = seen.room.cell(s.Pos, seen.cell).number(int64(seen.footing))
	if page, open := g.Dialogue(0); open {
		seen.choosing = true
		seen.phase = seen.phase.text(page.Text)
	}
	o.listNewFacts(&s, from.facts)
	seen.progress = from.sum
	for _, fact := range o.facts {
		seen.progress += fact
	}
	return seen
}

func (o *observer) hasWon() bool {
	if o.roles.goal == "" {
		_, finished := o.game.Finished()
		return finished
	}
	return slices.ContainsFunc(o.game.Rooms(), func(room *play.Room) bool {
		return slices.ContainsFunc(o.roles.of(room).goals, func(i int) bool { return room.Actor(i).Reached })
	})
}

func motionOf(s *play.Stance, tuning document.Play) digest {
	var way heading
	if math.Hypot(s.Vel[0], s.Vel[1]) > tuning.Speed/2 {
		way = (headingOf(s.Vel) + 1) / 2
	}
	d := digest(way)
	if footingOf(s) != inAir {
		return d
	}
	takeOff := math.Sqrt(2 * tuning.Gravity * max(tuning.JumpHeight, tuning.Width))
	rise := min(max(math.Ceil(2*s.Vel[2]/takeOff), 0), 8)
	return d.float(rise).flag(s.Coyote > 1).number(int64(min(s.AirJumps, 4)))
}

// phase counts a platform as near from as far away as a jump goes, and any other obstacle from arm's length.
func (o *observer) phase(s *play.Stance, tuning document.Play) (phase digest) {
	room := o.game.Here()
	arm := boxes.Grown(s.Box, 1.5*tuning.Width)
	jump := boxes.Grown(arm, 1.5*tuning.JumpHeight)
	for _, i := range o.roles.of(room).obstacles {
		a, reach := room.Actor(i), arm
		if a.Traits.Has(behavior.Platform) {
			reach = jump
		}
		now := a.Host.Bounds(a.Actor)
		if !a.Gone && (boxes.Meet(reach, now) || boxes.Meet(arm, boxes.Moved(now, a.Home.Sub(a.Pos)))) {
			phase = phase.and(o.stateOf(a, false).table(scripting.Self(a.Behavior), false)).cell(a.Pos.Sub(a.Home), tuning.Width)
		}
	}
	return phase
}

func (o *observer) situation() (d digest) {
	for _, room := range o.game.Rooms() {
		for _, i := range o.roles.of(room).stateful {
			a := room.Actor(i)
			_, ticks := a.Behavior.(behavior.Ticker)
			d += o.stateOf(a, !ticks).table(scripting.Self(a.Behavior), !ticks)
		}
		d += digest(len(room.CellEdits()))
	}
	progress := o.game.Progress()
	return d.table(progress.Variables, true).table(progress.Items, true)
}

// stateOf digests an actor's switches and texts, and its whole numbers if those are wanted. It leaves out its script.
func (o *observer) stateOf(a play.ActorView, numbers bool) digest {
	o.bound = digest(0).id(a.Entity.ID).flag(a.Gone).flag(a.Disabled).flag(a.Look.Hidden).flag(a.Dead).flag(a.Solid)
	o.bindsNumbers = numbers
	builtin := a.Behavior
	if wrapper, ok := builtin.(behavior.Wrapper); ok {
		builtin = wrapper.Unwrap()
	}
	if !a.Gone && !a.Traits.Has(behavior.Character) {
		builtin.Bind(a.Actor, &o.binder)
	}
	return o.bound
}

func (o *observer) addValue(_ string, v document.Value) {
	o.bound = o.bound.flag(v.Bool).text(v.Text)
	if o.bindsNumbers {
		o.bound = o.bound.number(v.Int)
	}
}
