package solve

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

var seeds = flag.Uint64("seeds", 2, "how many levels of each kind to generate")

// obstacle builds a part of a course that can be passed, or one that cannot.
type obstacle func(c *course, passable bool)

var obstacles = map[string]obstacle{
	"gap": func(c *course, passable bool) {
		c.gap(c.longestJump() * map[bool]float64{true: 0.97, false: 1.2}[passable]).floor(3)
	},
	"wall": func(c *course, passable bool) {
		c.rise(c.JumpHeight * map[bool]float64{true: 0.98, false: 1.2}[passable]).floor(3)
	},
	"door": func(c *course, passable bool) {
		if passable {
			c.key("red").gate("key=red")
		} else {
			c.gate("key=red").key("red")
		}
	},
}

func TestTheAnswerIsRightOnGeneratedLevels(t *testing.T) {
	for controller, tuning := range controllers {
		for kind, build := range obstacles {
			if tuning == topDown && kind != "door" {
				continue
			}
			t.Run(controller+" "+kind, func(t *testing.T) {
				for seed := range 2 * *seeds {
					random, passable := rand.New(rand.NewPCG(seed/2, 1)), seed%2 == 0
					own := newCourse(t, tuning).Play
					own.Speed *= 0.7 + 0.6*random.Float64()
					own.JumpHeight *= 0.7 + 0.6*random.Float64()
					own.Gravity *= 0.8 + 0.4*random.Float64()
					c := newCourse(t, own).floor(1 + 2*random.Float64())
					build(c, passable)
					want := map[bool]Ending{true: Found, false: Exhausted}[passable]
					leveltest.Same(t, fmt.Sprint("the ending of seed ", seed), find(t, c.end()).Ending, want)
				}
			})
		}
	}
}

// puzzles can all be finished, and need more than running and jumping.
var puzzles = map[string]func(c *course){
	"a button that opens a door for a moment": func(c *course) {
		wire(c.volume("trigger", "Button", "activation=use"), "OnTrigger", "Gate", "Open")
		c.floor(4).gate("wait=0.3")
	},
	"a button that must be pressed three times": func(c *course) {
		wire(c.volume("trigger", "Button", "activation=use"), "OnTrigger", "Count", "Add")
		wire(c.entity("logic_counter", "Count", "count=3"), "OnReached", "Gate", "Open")
		c.floor(2).gate("wait=0")
	},
	"a door that opens after half a minute": func(c *course) {
		wire(c.entity("logic_timer", "Clock", "interval=30", "start_on=true"), "OnTimer", "Gate", "Open")
		c.gate("wait=0")
	},
	"a door that opens when a monster is dead": func(c *course) {
		wire(c.floor(4).entity("monster", "Guard", "health=200"), "OnDeath", "Gate", "Open")
		c.floor(2).gate("wait=0")
	},
	"a teleport past a wall": func(c *course) {
		c.volume("trigger", "Pad", "action=teleport", "destination=Beyond")
		c.gate("locked=true").entity("path_node", "Beyond")
	},
	"a dialogue whose second choice opens a door": func(c *course) {
		wire(c.entity("game_dialogue", "Talk", "text=Halt!|Who goes there?", "choices=A foe|A friend"), "OnChoice2", "Gate", "Open")
		c.floor(2).gate("wait=0")
	},
}

// The controllers take turns, and more seeds give each puzzle to all of them.
func TestPuzzlesAreSolved(t *testing.T) {
	names := slices.Sorted(maps.Keys(controllers))
	for i, puzzle := range slices.Sorted(maps.Keys(puzzles)) {
		for turn := range min(max(int(*seeds)-1, 1), len(names)) {
			controller := names[(i+turn)%len(names)]
			c := newCourse(t, controllers[controller])
			puzzles[puzzle](c)
			leveltest.Same(t, controller+": "+puzzle, find(t, c.end()).Ending, Found)
		}
	}
}

func TestWhatScriptsAskForIsDone(t *testing.T) {
	const open = `level.find("Gate"):send("Open")`
	for name, build := range map[string]func(*course){
		"a double jump": func(c *course) {
			c.scripted("Boots", `function on_touch(self, player) player.air_jumps = 1 end`).floor(3).rise(1.8 * c.JumpHeight)
		},
		"a crate that breaks at the third blow": func(c *course) {
			c.scripted("Crate", `function on_damage(self) self.blows = (self.blows or 0) + 1; if self.blows == 3 then `+open+` end end`)
			c.floor(8).gate("wait=0", "by_hand=never")
		},
		"a toll of three coins": func(c *course) {
			c.scripted("Toll", `function on_use(self, player) if player.coins >= 3 then `+open+` end end`)
			for i := range 3 {
				c.floor(4).entity("pickup", fmt.Sprint("Coin ", i)).Pos[2] += c.JumpHeight
			}
			c.floor(2).gate("wait=0", "by_hand=never")
		},
		"a lever beside a clock that never stops": func(c *course) {
			c.scripted("Clock", `function on_tick(self) self.n = (self.n or 0) + 1; self.lit = self.n % 50 < 25 end`).floor(2)
			c.scripted("Lever", `function on_use(self) `+open+` end`).floor(8).gate("wait=0", "by_hand=never")
		},
	} {
		c := newCourse(t, platformer).floor(2)
		build(c)
		leveltest.Same(t, name, find(t, c.end()).Ending, Found)
	}
}

func TestThePlayerWaitsForAFerryThatStartsFarAway(t *testing.T) {
	for _, tuning := range []document.Play{platformer, firstPerson} {
		c := newCourse(t, tuning)
		width := 3 * c.longestJump()
		c.gap(width)
		c.entity("mover", "Ferry", "start_on=true", fmt.Sprint("travel=", 3*c.Width-width, " 0 0"), fmt.Sprint("speed=", c.Speed))
		c.box("Ferry", v3{c.x - 3*c.Width, -c.half(), -c.Width}, v3{c.x, c.half(), 0})
		leveltest.Same(t, "the ending", find(t, c.end()).Ending, Found)
	}
}

func TestATrapThatShutsTheWayIsJumpedOver(t *testing.T) {
	c := newCourse(t, platformer)
	wire(c.entity("trigger", "Trap"), "OnTrigger", "Gate", "Lock")
	c.floor(6).gate()
	result := find(t, c.end())
	leveltest.Same(t, "what was reached", result.End.Reached, []string{"Gate", "Exit"})
}

func TestARunMustNotDie(t *testing.T) {
	c := newCourse(t, platformer)
	c.volume("trigger", "Fire", "action=hurt", "damage=100")
	leveltest.Same(t, "the ending", find(t, c.end()).Ending, Exhausted)
}

func keyCourse(t testing.TB) Options {
	c := newCourse(t, platformer).key("red")
	return c.gap(c.longestJump() / 2).floor(2).gate("key=red").end()
}

func TestTheRunIsTheSameOnAnyNumberOfCores(t *testing.T) {
	o := keyCourse(t)
	o.Workers = 1
	want := find(t, o)
	o.Workers = 5
	got := find(t, o)
	leveltest.Same(t, "the run", got.Run.Steps, want.Run.Steps)
	leveltest.Same(t, "the work", got.Progress, want.Progress)
}

func TestAGoalEndsTheRunWhereItIsReached(t *testing.T) {
	o := keyCourse(t)
	o.Goal = "red"
	result := find(t, o)
	leveltest.Same(t, "what was reached", result.End.Reached, []string{"red"})
	leveltest.Same(t, "the expectation", result.Run.Expect.Reached, []string{"red"})

	o.Goal = "blue"
	_, err := Find(context.Background(), o)
	leveltest.WantError(t, err, `no entity "blue"`)
}

func TestASearchWithoutARunSaysWhyAndHowFarItGot(t *testing.T) {
	o := newCourse(t, platformer).key("blue").floor(6).gate("key=red").end()
	told := find(t, o).Explain()
	leveltest.Same(t, told, strings.Contains(told, "exhausted") && strings.Contains(told, "reached blue"), true)

	o.MaxTicks = 100
	leveltest.Same(t, "with few ticks", find(t, o).Ending, AtLimit)

	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	result, err := Find(ctx, o)
	leveltest.Same(t, "with no time", []any{result.Ending, err}, []any{OutOfTime, nil})
}

func TestTheFarthestRunEndsAtTheWallAndNotInAPondBeforeIt(t *testing.T) {
	c := newCourse(t, platformer)
	pond, err := document.NewBox(document.Box{Min: v3{c.x, -c.half(), -c.tall()}, Max: v3{c.x + 3*c.Width, c.half(), 0}}, "/water.png")
	if err != nil {
		t.Fatal(err)
	}
	water := &document.Brush{Node: document.Node{ID: id("pond"), Parent: id("objects")}, Solid: pond}
	water.Surface.Kind = document.WaterSurface
	c.add(water)
	shore := c.gap(3 * c.Width).x
	result := find(t, c.floor(8).rise(c.tall()/2+c.JumpHeight).end())
	if result.Ending != Exhausted || result.End.Pos[0] < shore {
		t.Errorf("the far shore is at %v, and %s", shore, result.Explain())
	}
}

func TestALevelWithoutAnExitIsRefused(t *testing.T) {
	_, err := Find(context.Background(), newCourse(t, platformer).options())
	leveltest.Same(t, "the error", errors.Is(err, ErrNoExit), true)
}
