package play

import (
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

func open(t *testing.T, file string) *Game {
	opened, err := levelfile.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	g, err := New(opened.Level, Options{}.WithAssets(assets.New()))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func saved(t *testing.T, level *document.Level) string {
	var text strings.Builder
	if err := fio.Encode(&text, level, "/"); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// wander plays seeded random inputs, and fails when the player is inside a
// solid. It returns the distance that was covered.
func wander(t *testing.T, g *Game, ticks int) (distance float64) {
	random := rand.New(rand.NewPCG(1, 2))
	var in Input
	for tick := range ticks {
		if tick%20 == 0 {
			in = Input{
				Move: document.Vec2{float64(random.IntN(3) - 1), float64(min(random.IntN(5)-1, 1))},
				Look: document.Vec2{random.Float64()*8 - 4, 0},
				Jump: random.IntN(3) == 0, Sprint: random.IntN(2) == 0, Crouch: random.IntN(8) == 0, Use: random.IntN(2) == 0,
				Attack: random.IntN(4) == 0,
			}
		}
		g.Step(in)
		g.Changes()
		if p := g.players[0]; g.here.space.Contents(p.Box(), collide.Solid) != 0 ||
			tick%200 == 199 && g.here.tuning.Controller == document.FirstPerson && buried(g) {
			t.Fatalf("inside a solid at %v, in tick %d", p.Pos, tick)
		}
		distance += g.Player(0).Eye.Sub(g.Player(0).EyeBefore).Len()
	}
	return distance
}

// buried tests the player's corners against the brushes' own planes, which the sweeps do not use.
func buried(g *Game) bool {
	box := boxes.Grown(g.players[0].Box(), -0.1)
	for id, body := range g.here.scenery {
		b := g.here.level.Brush(id)
		if b == nil || body.Parts[0].Contents&collide.Solid == 0 || !boxes.Meet(b.Solid.Bounds(), box) {
			continue
		}
		for corner := range 8 {
			outside := func(f document.Face) bool {
				n, d := f.Plane()
				return n.Dot(box.Corner(corner)) > d
			}
			if !slices.ContainsFunc(b.Solid.Faces(), outside) {
				return true
			}
		}
	}
	return false
}

func TestQuakeMapsCanBeWalked(t *testing.T) {
	for _, file := range []string{
		"librequake/lqdm2", "librequake/lqdm4", "librequake/start", "librequake/old-start", "librequake/e0m1", "librequake/e2m4",
		"unvanquished-plat23/plat23",
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			g := open(t, corpus.Path(t, "quake/"+file+".map"))
			start := g.players[0].start.Feet()
			for range 120 {
				g.Step()
			}
			if p := g.Player(0); !p.OnGround || p.Pos.Vec2() != start.Vec2() || p.Deaths > 0 {
				t.Fatalf("from %v, the player is at %v, on the ground: %t", start, p.Pos, p.OnGround)
			}
			for _, exit := range g.here.actors {
				exit.Disabled = exit.Disabled || exit.behaviorName() == "level_changer"
			}
			distance := wander(t, g, 10000)
			t.Logf("%d ticks, %.0f units, %d deaths", g.Tick(), distance, g.Player(0).Deaths)
			if distance < 5000 {
				t.Errorf("after %.0f units, the player is at %v", distance, g.Player(0).Pos)
			}
		})
	}
}

func TestARandomRunOfAnExampleIsTheSameEachTime(t *testing.T) {
	files, _ := filepath.Glob("../../../examples/*.fio")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			a, b := open(t, file), open(t, file)
			fresh, before := a.Hash(), saved(t, a.here.level)
			wander(t, a, 3000)
			wander(t, b, 3000)
			if a.Hash() != b.Hash() || a.Hash() == fresh {
				t.Errorf("the hashes are %s and %s, from %s", a.Hash(), b.Hash(), fresh)
			}
			if saved(t, a.here.level) != before {
				t.Error("play changed the level")
			}
		})
	}
}

func TestAnyLevelPlaysAlikeTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := leveltest.Level(t)
		var hashes [2]string
		for i := range hashes {
			g, err := New(level.Snapshot(), Options{Players: 2})
			if err != nil {
				t.Fatal(err)
			}
			for range 10 {
				g.Step(jumping(right), use)
				g.Changes()
			}
			hashes[i] = g.Hash()
		}
		if hashes[0] != hashes[1] {
			t.Fatal(hashes)
		}
	})
}

func TestTheMonstersOfTheExamplesKeepPatrolling(t *testing.T) {
	for _, name := range []string{"village", "cliffs", "hills"} {
		g := open(t, "../../../examples/"+name+".fio")
		slime := g.here.byName["Slime"][0]
		turns := 0
		heading := 0.0
		for range 900 {
			before := slime.Pos[0]
			g.Step()
			if (slime.Pos[0]-before)*heading <= 0 && slime.Pos[0] != before {
				turns, heading = turns+1, slime.Pos[0]-before
			}
		}
		if turns < 5 {
			t.Errorf("%s: the slime turned %d times", name, turns)
		}
	}
}

func TestTheGameKeepsUpWithAnyEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		g, err := New(h.Level().Snapshot(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		h.Observe(undo.Observer{Committed: func(c document.ChangeSet) { g.Apply(h.Level().Snapshot(), c) }})
		for range 8 {
			leveltest.Edit(t, h)
			g.Step(jumping(right))
			g.Changes()
		}
		fresh, _ := New(h.Level().Snapshot(), Options{})
		if len(g.here.scenery) != len(fresh.here.scenery) || len(g.here.byID) != len(fresh.here.byID) {
			t.Fatalf("%d bodies and %d actors, not %d and %d", len(g.here.scenery), len(g.here.byID), len(fresh.here.scenery), len(fresh.here.byID))
		}
		for id, want := range fresh.here.byID {
			if got := g.here.byID[id]; got == nil || !reflect.DeepEqual(got.Entity, want.Entity) || got.entry != want.entry {
				t.Fatalf("%s is out of date", document.Describe(want.Entity))
			}
		}
	})
}
