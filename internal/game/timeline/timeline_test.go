package timeline

import (
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/io/levelfile"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// example returns the options that start an example, and the inputs that finish it.
func example(name string) (play.Options, []play.Input) {
	base := "../../../examples/" + name
	source := disk.LevelSource(document.PathOf(base + ".fio"))
	if file := base + ".fioworld"; name == "undercroft" {
		source = disk.WorldSource(must(levelfile.OpenWorld(file, levelfile.OpenOptions{})), document.PathOf(file))
	}
	var inputs []play.Input
	for _, s := range must(replay.Read(base + ".fioreplay")).Steps {
		inputs = append(inputs, slices.Repeat(append(s.Inputs, play.Input{})[:1], int(s.Ticks))...)
	}
	return play.Options{Source: source}, inputs
}

func TestRewindingToAnyTickAndPlayingTheSameKeysGivesTheSameHash(t *testing.T) {
	type played struct {
		*Timeline
		inputs []play.Input
		hashes []string
		trail  play.Trail
	}
	var runs []played
	for _, name := range []string{"cliffs", "keep", "orchard", "undercroft"} {
		options, inputs := example(name)
		plain, run := must(play.Open(options)), played{Timeline: New(must(play.Open(options))), inputs: inputs[:min(len(inputs)-1, 700)]}
		run.hashes = []string{plain.Hash()}
		for tick, in := range run.inputs {
			plain.Step(in)
			run.Step(in)
			if tick == 100 {
				must(plain.Command("give gem 2"))
				must(run.Command("give gem 2"))
			}
			run.hashes = append(run.hashes, plain.Hash())
		}
		run.trail = plain.Trail(0)
		runs = append(runs, run)
	}
	rapid.Check(t, func(r *rapid.T) {
		run := runs[rapid.IntRange(0, len(runs)-1).Draw(r, "example")]
		tick := rapid.IntRange(0, len(run.inputs)).Draw(r, "tick")
		run.GoTo(int64(tick), nil)
		for last := min(tick+20, len(run.inputs)); ; tick++ {
			if got := run.game.Hash(); got != run.hashes[tick] {
				r.Fatalf("tick %d has the hash %s, not %s", tick, got, run.hashes[tick])
			}
			if tick == last {
				break
			}
			run.Repeat()
		}
	})
	for _, run := range runs {
		run.GoTo(130, nil)
		for _, in := range run.inputs[130:] {
			run.Step(in)
		}
		same(t, "the hash after pressing the keys anew", run.game.Hash(), run.hashes[len(run.inputs)])
		same(t, "the trail", run.game.Trail(0), run.trail)
	}
}

// gap is a side-scroller with a floor that ends at x = 48, and a platform that no jump from there reaches.
type gap struct {
	*Timeline
	level    *document.Level
	place    world.Room
	platform *document.Brush
}

func slab(left, right float64) document.Solid {
	return must(document.NewBox(document.Box{Min: document.Vec3{left, -16, -16}, Max: document.Vec3{right, 16, 0}}, ""))
}

func newGap() *gap {
	s := document.NewSettings(document.NewID())
	s.Plane, s.Play.Controller = document.Wall, document.Platformer
	builder := must(document.NewBuilder(s))
	builder.Level().ShareClasses(classes.Builtin())
	layer := document.NewLayer(document.NewID(), document.ObjectLayer, "Objects", s)
	node := func() document.Node { return document.Node{ID: document.NewID(), Parent: layer.ID} }
	platform := &document.Brush{Node: node(), Solid: slab(400, 900)}
	for _, o := range []document.Object{
		layer, platform, &document.Brush{Node: node(), Solid: slab(-16, 48)}, &document.Entity{Node: node(), Class: "player_start"},
	} {
		must(0, builder.Add(o))
	}
	level := builder.Level()
	g := must(play.New(level.Snapshot(), play.Options{}))
	return &gap{New(g), level, g.Here().Place(), document.Find[*document.Brush](level, platform.ID)}
}

var right, jump = play.Input{Move: document.Vec2{1, 0}}, play.Input{Move: document.Vec2{1, 0}, Jump: true}

func (g *gap) hold(ticks int, in play.Input) {
	for range ticks {
		g.Step(in)
	}
}

// missJump waits for four seconds, and jumps to its death.
func (g *gap) missJump() {
	g.hold(240, play.Input{})
	g.hold(28, right)
	g.hold(100, jump)
}

// movePlatform returns the change, of which the timeline knows nothing yet.
func (g *gap) movePlatform(left float64) document.ChangeSet {
	old, moved := g.platform, *g.platform
	moved.Solid = slab(left, left+500)
	g.platform = &moved
	changes := document.ChangeSet{Objects: []document.ObjectChange{{ID: old.ID, Old: old, New: &moved}}}
	g.level.Apply(changes)
	return changes
}

func (g *gap) commit(changes document.ChangeSet) { g.Edit(g.place, changes, g.level.Snapshot()) }

func (g *gap) predict() Path { return new(Predictor).Predict(g.Forecast())[0] }

func (g *gap) kinds() (kinds []MarkKind) {
	for _, m := range g.Marks() {
		kinds = append(kinds, m.Kind)
	}
	return kinds
}

func TestThePathFollowsADragAndIsWhatTheSameKeysThenDo(t *testing.T) {
	g := newGap()
	g.missJump()
	same(t, "the marks", g.kinds(), []MarkKind{Death})
	same(t, "three seconds before the death", g.Back(), g.Marks()[0].Tick-180)
	g.GoTo(g.Back(), nil)
	same(t, "the outcome", g.predict().Outcome, play.Dies)

	hash, changes := g.game.Hash(), g.movePlatform(100)
	g.Preview(g.place, changes)
	path := g.predict()
	same(t, "the outcome during the drag", path.Outcome, play.GoesOn)
	landing := slices.IndexFunc(path.Points, func(p Point) bool { return p.Landed })
	same(t, "it lands on the platform", landing > 0 && path.Points[landing].Pos[0] > 95, true)
	same(t, "the game during the drag", g.game.Hash(), hash)

	g.commit(changes)
	same(t, "the path after the drag", g.predict(), path)
	for _, p := range path.Points {
		same(t, "the position", g.game.Player(0).Pos, p.Pos)
		g.Repeat()
	}
	same(t, "the marks afterwards", g.kinds(), []MarkKind{Edit})
}

func TestATickFromBeforeAnEditIsAsItWasPlayedInTheLevelAsItIs(t *testing.T) {
	g := newGap()
	g.missJump()
	g.GoTo(320, nil)
	falling := g.game.Player(0).Pos
	g.GoTo(g.End(), nil)
	g.commit(g.movePlatform(100))
	g.hold(10, play.Input{})

	g.GoTo(320, nil)
	same(t, "the position", g.game.Player(0).Pos, falling)
	g.GoTo(250, nil)
	same(t, "the platform", g.game.Here().Level().Brush(g.platform.ID), g.platform)
	same(t, "the outcome", g.predict().Outcome, play.GoesOn)
	g.GoTo(g.End(), nil)
	same(t, "the deaths after only looking", g.game.Player(0).Deaths, 1)

	g.GoTo(250, nil)
	g.Repeat()
	calls := 0
	for !g.GoTo(g.End(), func() bool { calls++; return calls%10 == 0 }) {
		same(t, "it is on its way", g.InPast(), true)
	}
	same(t, "the deaths after playing on", g.game.Player(0).Deaths, 0)
	same(t, "the marks", g.kinds(), []MarkKind{Edit})
}

func TestEveryTickStaysAsItWasLastPlayedThroughAnyRewindsEditsAndCommands(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		g := newGap()
		// An edit only moves the far platform, so a tick has the same hash with it and without.
		hashes := []string{g.game.Hash()}
		note := func() { hashes = append(hashes[:g.game.Tick()], g.game.Hash()) }
		r.Repeat(map[string]func(*rapid.T){
			"play": func(r *rapid.T) {
				in := rapid.SampledFrom([]play.Input{{}, right, jump}).Draw(r, "input")
				for range rapid.IntRange(1, 40).Draw(r, "ticks") {
					g.Step(in)
					note()
				}
			},
			"command": func(*rapid.T) {
				must(g.Command("give gem"))
				note()
			},
			"edit": func(r *rapid.T) { g.commit(g.movePlatform(rapid.Float64Range(4000, 5000).Draw(r, "left"))) },
			"seek": func(r *rapid.T) {
				tick := rapid.IntRange(0, len(hashes)-1).Draw(r, "tick")
				g.GoTo(int64(tick), nil)
				if g.game.Hash() != hashes[tick] || g.game.Here().Level().Brush(g.platform.ID) != g.platform {
					r.Fatalf("tick %d differs", tick)
				}
			},
		})
	})
}

func TestMemoryIsBounded(t *testing.T) {
	g := newGap()
	for tick := range maxTicks + 5000 {
		g.Step(play.Input{Crouch: tick%2 == 0})
	}
	same(t, "few keyframes", len(g.keyframes) <= maxLoose+2, true)
	same(t, "an hour is kept", g.Start() > 0 && g.End()-g.Start() >= maxTicks, true)
	same(t, "the inputs", int64(len(g.log.held)), g.End()-g.Start())
	for range maxEdits + 10 {
		g.commit(g.movePlatform(500))
		g.Step()
	}
	same(t, "the ticks that are kept of many edits", g.End()-g.Start(), maxEdits)
	g.GoTo(0, nil)
	same(t, "the first tick", g.game.Tick(), g.Start())
}

// BenchmarkScrub goes to ticks all over ten minutes of play, in which the keys of the example's replay are pressed again and again.
func BenchmarkScrub(b *testing.B) {
	const ticks = 10 * 60 * document.TicksPerSecond
	for _, name := range []string{"cliffs", "keep", "undercroft"} {
		options, inputs := example(name)
		var before, after runtime.MemStats
		t := New(must(play.Open(options)))
		runtime.GC()
		runtime.ReadMemStats(&before)
		for tick := range ticks {
			in := inputs[tick%(len(inputs)/2)]
			in.Use = false
			t.Step(in)
			t.game.Changes()
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		same(b, "the ticks played", t.End(), ticks)
		b.Run(name, func(b *testing.B) {
			for tick := int64(0); b.Loop(); tick = (tick + 22229) % ticks {
				t.GoTo(tick, nil)
			}
			b.ReportMetric((float64(after.HeapAlloc)-float64(before.HeapAlloc))/1e6, "MB-kept")
		})
	}
}
