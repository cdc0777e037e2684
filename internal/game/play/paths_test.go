package play

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/nav"
)

// maze is a plan of cells with a monster at m, whose patrol leads to g. The result tells whether it has arrived.
func maze(t testing.TB, grid document.GridKind, plan string) (*lab, func() int64) {
	l := sheet(t, document.Floor, grid, plan)
	l.entity("monster", "ogre", cellOf(l, plan, 'm'), "patrol=goal", "sight=0.001")
	l.entity("path_node", "goal", cellOf(l, plan, 'g'))
	return l, l.tally("goal.OnArrived")
}

func cellOf(l *lab, plan string, letter rune) v3 {
	s := l.builder.Level().Settings()
	for y, row := range strings.Fields(plan) {
		if x := strings.IndexRune(row, letter); x >= 0 {
			return s.Plane.ToWorld(s.Grid.Center(image.Pt(x, y)))
		}
	}
	l.t.Fatalf("the plan has no %c", letter)
	return v3{}
}

func (l *lab) ogre() *actor { return l.here.byID[id("ogre")] }

// patrol puts a monster on a floor of brushes, out of the player's sight.
func patrol(t testing.TB, from, to v3) (*lab, func() int64) {
	l := room(t)
	l.entity("monster", "ogre", from, "patrol=goal", "sight=0.001")
	l.entity("path_node", "goal", to)
	return l, l.tally("goal.OnArrived")
}

const winding = `@.#...#g
                 m.#.#.#.
                 ....#...`

func TestAMonsterWindsThroughCorridorsOfOneCell(t *testing.T) {
	for _, grid := range []document.GridKind{document.Orthogonal, document.Isometric} {
		l, arrived := maze(t, grid, winding)
		l.hold(700)
		is(l, fmt.Sprint("arrivals on the grid ", grid), arrived(), 1)
		is(l, "needs version 2", l.NeedsVersion2(), true)
	}
}

func TestUnderVersion1AMonsterWalksIntoTheWall(t *testing.T) {
	l, arrived := maze(t, document.Orthogonal, winding)
	l.begin(Options{Version1Rules: true}).hold(700)
	is(l, "arrivals", arrived(), 0)
	l.near("x", l.ogre().Pos[0], 27, 0.1)
}

func TestAStraightWalkIsAsInVersion1(t *testing.T) {
	var hashes [2]string
	for i, old := range []bool{false, true} {
		l, arrived := maze(t, document.Orthogonal, "@..... m..... .....g")
		l.begin(Options{Version1Rules: old}).hold(200)
		is(l, "arrivals", arrived(), 1)
		is(l, "needs version 2", l.NeedsVersion2(), false)
		hashes[i] = l.Hash()
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes differ: %v", hashes)
	}
}

func TestAMonsterArrivesWheneverTheCellsLeaveAWay(t *testing.T) {
	const side = 6
	rapid.Check(t, func(rt *rapid.T) {
		cells := rapid.SliceOfN(rapid.SampledFrom([]byte("....##")), side*side, side*side).Draw(rt, "cells")
		cells[0], cells[1], cells[len(cells)-1] = 'm', '@', 'g'
		var rows []string
		for y := range side {
			rows = append(rows, string(cells[y*side:][:side]))
		}
		open := map[image.Point]bool{}
		var flood func(image.Point)
		flood = func(p image.Point) {
			if p.In(image.Rect(0, 0, side, side)) && !open[p] && rows[p.Y][p.X] != '#' {
				open[p] = true
				for _, d := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
					flood(p.Add(d))
				}
			}
		}
		flood(image.Point{})
		l, arrived := maze(t, document.Orthogonal, strings.Join(rows, " "))
		l.do("noclip") // so that the monster takes no notice of the player
		l.do("set ogre speed 200")
		l.hold(150)
		if got, want := arrived() == 1, open[image.Pt(side-1, side-1)]; got != want {
			rt.Fatalf("arrived: %v; there is a way: %v; it is at %v\n%s", got, want, l.ogre().Pos, strings.Join(rows, "\n"))
		}
	})
}

func TestAMonsterGoesRoundHazards(t *testing.T) {
	l, arrived := maze(t, document.Orthogonal, "m.^.g ..^.. @.^.. .....")
	for range 400 {
		l.hold(1)
		is(l, "hazards that it touches", l.here.space.Contents(l.ogre().Body.Box(), collide.Hazard), 0)
	}
	is(l, "arrivals", arrived(), 1)
}

func TestAMonsterTakesTheBridgeAndNotTheDrop(t *testing.T) {
	l, arrived := patrol(t, v3{300, 0, 200}, v3{700, 0, 200})
	l.wall(v3{200, -100, 0}, v3{400, 300, 200})
	l.wall(v3{600, -100, 0}, v3{800, 300, 200})
	l.wall(v3{400, 230, 190}, v3{600, 270, 200})
	for range 450 {
		l.hold(1)
		l.near("its height", l.ogre().Pos[2], 200, 0.1)
	}
	is(l, "arrivals", arrived(), 1)
}

func TestAMonsterClimbsToTheFloorOverItsHead(t *testing.T) {
	for _, way := range []string{"stairs", "ramp"} {
		l, arrived := patrol(t, v3{600, 0, 0}, v3{600, 0, 96})
		l.wall(v3{500, -100, 80}, v3{700, 100, 96})
		if way == "ramp" {
			l.ramp(300, 96)
		}
		for i := 1.0; i <= 6 && way == "stairs"; i++ {
			l.wall(v3{404 + 12*i, -100, 0}, v3{500, 100, 16 * i})
		}
		l.hold(450)
		is(l, "arrivals by the "+way, arrived(), 1)
		l.near("its height", l.ogre().Pos[2], 96, 0.1)
	}
}

// cell walls the monster in, but for a doorway to the north.
func cell(t testing.TB) (*lab, func() int64) {
	l, arrived := patrol(t, v3{300, 0, 0}, v3{500, 0, 0})
	l.wall(v3{384, -112, 0}, v3{400, 112, 100})
	l.wall(v3{192, -112, 0}, v3{208, 112, 100})
	l.wall(v3{192, -112, 0}, v3{400, -96, 100})
	l.wall(v3{192, 96, 0}, v3{272, 112, 100})
	l.wall(v3{320, 96, 0}, v3{400, 112, 100})
	l.volume("door", "door", v3{272, 96, 0}, v3{320, 112, 90}, "wait=0", "speed=500")
	return l, arrived
}

func TestAMonsterWaitsForADoorToOpen(t *testing.T) {
	l, arrived := cell(t)
	l.hold(300)
	is(l, "arrivals while it is shut", arrived(), 0)
	l.do("fire door Open")
	l.hold(400)
	is(l, "arrivals once it is open", arrived(), 1)
}

func TestAMonsterChasesAPlayerWhomItNoLongerSees(t *testing.T) {
	l := room(t)
	l.wall(v3{100, -400, 0}, v3{110, 300, 30})
	l.wall(v3{100, -400, 30}, v3{110, -40, 200})
	l.wall(v3{100, 40, 30}, v3{110, 300, 200})
	l.entity("monster", "ogre", v3{200, 0, 0})
	lost := l.tally("ogre.OnLostPlayer")
	is(l, "the player is hurt", l.hold(420).Health < 100, true)
	is(l, "times lost", lost(), 0)
}

func TestASideScrollersMonsterWalksBackToARamp(t *testing.T) {
	l := side(t, "@......... .......... .......... ##########")
	l.entity("monster", "ogre", v3{120, 0, -48}, "patrol=goal", "sight=0.001")
	l.entity("path_node", "goal", v3{120, 0, -16})
	arrived := l.tally("goal.OnArrived")
	for _, points := range [][]document.Vec2{{{24, 52}, {96, 16}}, {{96, 16}, {150, 16}}} {
		e := l.entity("oneway", fmt.Sprint(points), v3{})
		e.Shape = document.Shape{Kind: document.PathShape, Points: points}
	}
	l.hold(300)
	is(l, "arrivals", arrived(), 1)
	l.near("its height", l.ogre().Pos[2], -16, 0.1)
}

func TestPathsFollowEditsAndChangedCells(t *testing.T) {
	l, arrived := patrol(t, v3{300, 0, 0}, v3{500, 0, 0})
	l.wall(v3{384, -2000, 0}, v3{400, 100, 100})
	gate := l.wall(v3{384, 100, 0}, v3{400, 2000, 100})
	l.hold(100)
	l.edit(swap(gate, nil))
	l.hold(250)
	is(l, "arrivals once the wall is deleted", arrived(), 1)

	l, arrived = maze(t, document.Orthogonal, "m.#.g @.#.. ..#..")
	l.hold(100)
	_, err := scriptRoom{l.here}.SetCell(l.tiles.ID, image.Pt(2, 2), document.TileCell(1, '.'))
	l.must(err)
	l.hold(300)
	is(l, "arrivals once a cell is cleared", arrived(), 1)
}

func TestAPathDoesNotDependOnWhatOtherCopiesHaveAsked(t *testing.T) {
	run := func(g *Game, open bool) string {
		if open {
			_, _ = g.Command("fire door Open")
		}
		for range 200 {
			g.Step()
		}
		return fullState(g)
	}
	want := map[bool]string{}
	for _, open := range []bool{false, true} {
		l, _ := cell(t)
		want[open] = run(l.begin(Options{}).Game, open)
	}
	l, _ := cell(t)
	start := l.begin(Options{}).Snapshot()
	var copies sync.WaitGroup
	for i := range 2 {
		copies.Go(func() {
			g := start.Game()
			for j := range 3 {
				g.Load(start)
				if open := (i+j)%2 == 0; run(g, open) != want[open] {
					t.Errorf("run %d of copy %d differs from that of a new game", j, i)
				}
			}
		})
	}
	copies.Wait()
}

func TestASavedGameKeepsAMonsterOnItsPath(t *testing.T) {
	l, _ := maze(t, document.Orthogonal, winding)
	l.hold(100)
	data, err := json.Marshal(l.State())
	l.must(err)
	var state State
	l.must(json.Unmarshal(data, &state))
	read := func(world.Room) (*document.Level, error) { return l.builder.Level().Snapshot(), nil }
	restored, err := Restore(&state, Options{Source: Source{Read: read}})
	l.must(err)
	for range 100 {
		l.Step()
		restored.Step()
	}
	is(l, "the state", fullState(restored), fullState(l.Game))
}

func TestTheWalkableAreaEndsAtAShutDoor(t *testing.T) {
	const plan = "m.#.g @.d.. ..#.."
	l, _ := maze(t, document.Orthogonal, plan)
	door := l.entity("door", "door", cellOf(l, plan, 'd').Add(v3{-8, 8, 0}), "wait=0", "speed=5000", "travel=0 0 500")
	door.Shape = document.Shape{Kind: document.RectShape, Size: document.Vec2{16, 16}}
	shaded := func(letter rune) bool {
		at := cellOf(l, plan, letter)
		for _, q := range WalkableArea(context.Background(), l.here).Quads {
			if boxes.Meet(boxes.Grown(document.Box{Min: at, Max: at}, 1), document.Box{Min: q[0], Max: q[2]}) {
				return true
			}
		}
		return false
	}
	l.hold(1)
	is(l, "shaded, before and behind it", [2]bool{shaded('m'), shaded('g')}, [2]bool{true, false})
	l.do("fire door Open")
	l.hold(60)
	is(l, "shaded behind it once it is open", shaded('g'), true)
	paths := Paths(l.here)
	is(l, "paths", len(paths), 1)
	l.near("from the path's end to the goal", paths[0].Points[len(paths[0].Points)-1].Sub(cellOf(l, plan, 'g')).Len(), 0, 0.1)
}

// BenchmarkPaths has monsters patrol among pillars, and one search in vain until its limit.
func BenchmarkPaths(b *testing.B) {
	b.Run("tick of 100 monsters", func(b *testing.B) {
		l := room(b)
		for i := range 100 {
			at := v3{float64(i%10)*380 - 1800, float64(i/10)*380 - 1800, 0}
			l.wall(at.Add(v3{80, -80, 0}), at.Add(v3{120, 80, 100}))
			l.entity("monster", fmt.Sprint("m", i), at, fmt.Sprint("patrol=a", i), "sight=0.001")
			l.entity("path_node", fmt.Sprint("a", i), at.Add(v3{200, 0, 0}), fmt.Sprint("next=b", i))
			l.entity("path_node", fmt.Sprint("b", i), at, fmt.Sprint("next=a", i))
		}
		l.hold(600)
		for b.Loop() {
			l.Step()
			l.Changes()
		}
	})
	for _, cache := range []string{"empty", "full"} {
		b.Run("longest search with the cache "+cache, func(b *testing.B) {
			l, _ := patrol(b, v3{300, 0, 0}, v3{500, 0, 0})
			l.wall(v3{384, -2000, 0}, v3{400, 2000, 100})
			l.hold(5)
			for b.Loop() {
				if cache == "empty" {
					l.here.planner.Graph.Clear()
				}
				l.ogre().route = nav.Route{}
				l.Step()
			}
		})
	}
}

func TestASolidScriptedEntityNavigates(t *testing.T) {
	l := &scriptLab{sheet(t, document.Floor, document.Orthogonal, winding), map[document.Path]string{}}
	l.class("cart", "prop", `function on_tick(self) if self:navigate(level.find("goal"), 200) then game.set("out", "there") end end`)
	l.entity("cart", "cart", cellOf(l.lab, winding, 'm'), "solid=1")
	l.entity("path_node", "goal", cellOf(l.lab, winding, 'g'))
	l.start().hold(100)
	is(l.lab, "warnings", l.texts(Warning), "")
	is(l.lab, "it is", l.variable("out"), "there")
}
