package play

import (
	"encoding/json"
	"image"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// members lists, for each type that holds running state, the members that snapshots know of. Copy a new
// one in Game.Snapshot and Game.Load, or in the files beside them, and then add it here. Where a type is
// copied by assignment, only the members with a pointer, map or slice in them are listed.
var members = []struct {
	of       reflect.Type
	assigned bool
	known    string
}{
	{reflect.TypeFor[Game](), false, `options library now players playerStates rooms byID spare here surroundings journey checkpoint
		progress scripts finished nextLevel needsVersion2 restoring events`},
	{reflect.TypeFor[Room](), false, `game place level tuning space signals actorIndex scenery terrains spawns avatars trails pending saved
		cellEdits planner`},
	{reflect.TypeFor[library](), false, `Source reads links saved warnedModels`},
	{reflect.TypeFor[surroundings](), false, `neighbors live playerSpace`},
	{reflect.TypeFor[actorIndex](), false, `actors byID byName touchable parkable awake tickers neverParked tickersStale senders alive near`},
	{reflect.TypeFor[avatar](), true, `Entity start borrowed`},
	{reflect.TypeFor[actor](), true, `Actor entry ticker volume walker wires outputs room saved route model`},
	{reflect.TypeFor[behavior.Actor](), true, `Host Entity Behavior Body`},
	{reflect.TypeFor[player](), true, `Player Walker start touching touched dialogues`},
	{reflect.TypeFor[behavior.Player](), true, `Body Keys`},
	{reflect.TypeOf(player{}.Walker), true, `World Tuning Ground`},
}

// isAssignable reports whether an assignment copies all of a value.
func isAssignable(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Func, reflect.Interface, reflect.Chan, reflect.Slice, reflect.Map:
		return false
	case reflect.Array:
		return isAssignable(t.Elem())
	case reflect.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !isAssignable(f.Type) })
	default:
		return true
	}
}

func TestSnapshotsKnowEveryMemberOfTheGame(t *testing.T) {
	for _, m := range members {
		for field := range m.of.Fields() {
			if !slices.Contains(strings.Fields(m.known), field.Name) && (!m.assigned || !isAssignable(field.Type)) {
				t.Errorf("snapshots do not know %v.%s: see the comment on members", m.of, field.Name)
			}
		}
	}
	for _, class := range classes.Builtin() {
		if create := classes.BuiltinRegistry().Lookup(class.Name).New; create != nil {
			if _, copies := create().(behavior.Copier); !copies && !isAssignable(reflect.TypeOf(create()).Elem()) {
				t.Errorf("an assignment does not copy the state of %s, so it must be a behavior.Copier", class.Name)
			}
		}
	}
}

// fullState has what the hash leaves out, too.
func fullState(g *Game) string {
	data, _ := json.Marshal(g.State())
	return g.Hash() + string(data)
}

// yard is a first-person level with a lift that carries a monster, and two floors at one height.
func yard(t testing.TB) *estate {
	e := newEstate()
	l := e.add("a", room(t), image.Rectangle{})
	l.volume("mover", "lift", v3{60, -200, -8}, v3{260, 200, 0}, "travel=0 0 40", "start_on=true", "wait=0.3")
	l.volume("mover", "ferry", v3{-100, -200, -8}, v3{100, 200, 0}, "travel=0 90 0", "ride=true")
	l.volume("door", "door", v3{300, -200, 0}, v3{316, 200, 96}, "auto_open=true")
	l.entity("monster", "golem", v3{200, 100, 0})
	l.entity("pickup", "far", v3{700, 0, 0})
	l.link("golem.OnDeath lift.Kill").Delay = 0.3
	return e
}

func drawInput(r *rapid.T) Input {
	return Input{
		Move: document.Vec2{rapid.SampledFrom([]float64{1, 1, 0, -1}).Draw(r, "x"), rapid.SampledFrom([]float64{0, 1}).Draw(r, "y")},
		Jump: rapid.Bool().Draw(r, "jump"), Attack: rapid.Bool().Draw(r, "attack"), Use: rapid.Bool().Draw(r, "use"),
	}
}

func TestASnapshotOfAnyTickGoesOnExactlyInAnyGame(t *testing.T) {
	games := []*estate{busy(t), yard(t), twoDoors(t, true)}
	reused := games[0].begin(Options{}).Game
	rapid.Check(t, func(r *rapid.T) {
		e := games[rapid.IntRange(0, len(games)-1).Draw(r, "game")]
		options := Options{Players: rapid.IntRange(1, 2).Draw(r, "players"), ParkDistance: rapid.SampledFrom([]float64{0, 60}).Draw(r, "park")}
		undisturbed := e.begin(options).Game
		original := e.begin(options).Game
		type leg struct {
			from  *Snapshot
			input Input
			ticks int
			want  string
		}
		run := func(g *Game, l leg) string {
			for range l.ticks {
				g.Step(l.input)
			}
			return fullState(g)
		}
		legs := make([]leg, 5)
		for i := range legs {
			legs[i] = leg{from: original.Snapshot(), input: drawInput(r), ticks: rapid.IntRange(1, 50).Draw(r, "ticks")}
			legs[i].want = run(undisturbed, legs[i])
			if got := run(original, legs[i]); got != legs[i].want {
				r.Fatalf("snapshots have changed the run:\n%s\n%s", got, legs[i].want)
			}
		}
		for _, l := range rapid.Permutation(legs).Draw(r, "order") {
			g := []*Game{original, reused, l.from.Game()}[rapid.IntRange(0, 2).Draw(r, "into")]
			g.Load(l.from)
			g.Load(g.Snapshot())
			if got := run(g, l); got != l.want {
				r.Fatalf("the run from tick %d differs:\n%s\n%s", l.from.Tick(), got, l.want)
			}
			g.Changes()
		}
	})
}

func TestCopiesRunOnGoroutinesOfTheirOwn(t *testing.T) {
	for _, e := range []*estate{busy(t), yard(t)} {
		l := e.begin(Options{})
		l.hold(20, right)
		games := []*Game{l.Game, l.Copy(), l.Copy()}
		var running sync.WaitGroup
		for _, g := range games {
			running.Go(func() {
				for range 200 {
					g.Step(Input{Move: document.Vec2{1, 1}})
					g.Load(g.Snapshot())
				}
			})
		}
		running.Wait()
		is(l, "the copy", fullState(games[1]), fullState(games[0]))
		is(l, "the other copy", fullState(games[2]), fullState(games[0]))
	}
}

func TestASnapshotKeepsTheLevelFromBeforeAnEdit(t *testing.T) {
	l := room(t)
	wall := l.wall(v3{100, -100, 0}, v3{120, 100, 100})
	l.hold(1)
	before := l.Snapshot()
	l.edit(swap(wall, nil))
	after := l.Snapshot()
	l.Load(before)
	is(l, "stopped by the wall", l.hold(60, forward).Pos[0] < 100, true)
	l.Load(after)
	is(l, "past it", l.hold(60, forward).Pos[0] > 120, true)
}

func TestSnapshotsShareWhatHasNotChanged(t *testing.T) {
	l := room(t)
	l.entity("pickup", "coin", v3{500, 0, 0})
	l.hold(1)
	before := l.Snapshot()
	l.hold(10, forward)
	is(l, "the room", l.Snapshot().rooms[0], before.rooms[0])
}

// BenchmarkSnapshot saves and loads two rooms with 20 actors, of which some move in every tick.
func BenchmarkSnapshot(b *testing.B) {
	l := busy(b).begin(Options{})
	l.hold(100, right)
	from := l.Snapshot()
	l.hold(6, right)
	to := l.Snapshot()
	b.Run("tick", func(b *testing.B) {
		for b.Loop() {
			l.Step()
			l.Changes()
		}
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			l.Load(from)
			from, to = to, from
		}
	})
	b.Run("load, tick and save", func(b *testing.B) {
		for b.Loop() {
			l.Load(from)
			l.Step()
			l.Snapshot()
		}
	})
	b.Run("new game", func(b *testing.B) {
		for b.Loop() {
			from.Game()
		}
	})
}
