package play

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/world"
)

// estate builds a world out of labs. A room without a lab is missing.
type estate struct {
	world world.World
	mu    sync.Mutex
	labs  map[document.Path]*lab
}

func newEstate() *estate { return &estate{labs: map[document.Path]*lab{}} }

func fileOf(name string) document.Path { return document.Path("/game/" + name + ".fio") }

// add places a room. An empty rectangle leaves it outside the world.
func (e *estate) add(name string, l *lab, rect image.Rectangle) *lab {
	if !rect.Empty() {
		e.world.Rooms = append(e.world.Rooms, world.Room{ID: id("room " + name), Name: name, File: fileOf(name), Rect: rect})
	}
	if l != nil {
		e.labs[fileOf(name)] = l
	}
	return l
}

// at places a room of 16-unit cells at a cell of the world.
func (e *estate) at(name string, x, y int, l *lab) *lab {
	return e.add(name, l, world.Frame(l.builder.Level()).Add(image.Pt(16*x, 16*y)))
}

func (e *estate) source() Source {
	s := Source{File: fileOf("a"), Read: func(room world.Room) (*document.Level, error) {
		e.mu.Lock()
		defer e.mu.Unlock()
		if l := e.labs[room.File]; l != nil {
			return l.builder.Level().Snapshot(), nil
		}
		return nil, errors.New(room.File.Base() + ": no such file")
	}}
	if len(e.world.Rooms) > 0 {
		s.World = &e.world
	}
	return s
}

// begin plays from the room "a", whose lab it returns.
func (e *estate) begin(o Options) *lab {
	l := e.labs[fileOf("a")]
	o.Source = e.source()
	var err error
	l.Game, err = Open(o)
	l.must(err)
	l.drain()
	return l
}

func (l *lab) where() string { return l.Here().Place().Name }

// until holds an input until the players are in a room.
func (l *lab) until(room string, in Input) Player {
	l.t.Helper()
	for range 600 {
		l.hold(1, in)
		if l.where() == room {
			return l.Player(0)
		}
	}
	l.t.Fatalf("the player is in %s at %.1f, and not in %s", l.where(), l.Player(0).Pos, room)
	return Player{}
}

func refer(e *document.Entity, field, target string) {
	e.Fields = e.Fields.With(field, document.Value{Kind: document.RefValue, Ref: id(target)})
}

var left = Input{Move: document.Vec2{-1, 0}}

const (
	westHalf = "........ ........ ........ ........ .@...... ########"
	eastHalf = "........ ........ ........ ........ ........ ########"
)

// halves cuts a plan in two, after so many columns.
func halves(plan string, columns int) (west, east string) {
	for row := range strings.FieldsSeq(plan) {
		west, east = west+" "+row[:columns], east+" "+row[columns:]
	}
	return west, east
}

func TestASeamFeelsLikeAnyOtherGround(t *testing.T) {
	const plan = `############## #............# #....==......# #.....H==....# #.....H......# #.@../##\.~~.# ##############`
	for name, plane := range map[string]document.Plane{"platformer": document.Wall, "top-down": document.Floor} {
		t.Run(name, func(t *testing.T) {
			rapid.Check(t, func(r *rapid.T) {
				whole, e := sheet(t, plane, document.Orthogonal, plan).begin(Options{}), newEstate()
				cut := rapid.IntRange(3, 11).Draw(r, "cut")
				west, east := halves(plan, cut)
				e.at("a", 0, 0, sheet(t, plane, document.Orthogonal, west))
				e.at("b", cut, 0, sheet(t, plane, document.Orthogonal, east))
				l := e.begin(Options{})
				for range 8 {
					in := Input{
						Move: document.Vec2{rapid.SampledFrom([]float64{1, 1, -1}).Draw(r, "x"), float64(rapid.IntRange(-1, 1).Draw(r, "y"))},
						Jump: rapid.Bool().Draw(r, "jump"), Sprint: rapid.Bool().Draw(r, "sprint"),
					}
					want, got := whole.hold(25, in), l.hold(25, in)
					got.Pos = got.Pos.Add(l.Here().Place().Shift(plane))
					if got.Pos.Sub(want.Pos).Len() > 0.05 || got.Velocity.Sub(want.Velocity).Len() > 0.05 {
						r.Fatalf("the player is at %v with %v, and in one level at %v with %v", got.Pos, got.Velocity, want.Pos, want.Velocity)
					}
				}
			})
		})
	}
}

func TestAFirstPersonPlayerWalksIntoTheNextRoom(t *testing.T) {
	e := newEstate()
	for i, name := range []string{"a", "b"} {
		l := e.add(name, newLab(t, func(*document.Settings) {}), image.Rect(256*i, 0, 256*(i+1), 256))
		l.wall(v3{0, -256, -16}, v3{256, 0, 0})
	}
	e.labs[fileOf("a")].entity("player_start", "start", v3{64, -128, 0})
	l := e.begin(Options{Carried: []Inventory{{Health: 40, Coins: 3, Keys: []string{"red"}}}})
	p := l.until("b", forward)
	l.near("the speed", p.Velocity[0], 240, 0.01)
	l.near("the way from the tick before", p.Eye.Sub(p.EyeBefore).Len(), 4, 0.01)
	is(l, "on the ground", p.OnGround, true)
	is(l, "the inventory", [3]any{p.Health, p.Coins, p.Keys[0]}, [3]any{int64(40), int64(3), "red"})
	is(l, "the rooms in sight", len(l.InSight()), 2)
}

func TestThePlayerFallsIntoTheRoomBelowAndDiesWhereThereIsNone(t *testing.T) {
	e := newEstate()
	e.at("a", 0, 0, side(t, "......... ....@.... #..###..#"))
	e.at("b", 5, 3, side(t, ".... .... .... ####"))
	l := e.begin(Options{})
	l.until("b", right)
	is(l, "landed", l.hold(60).OnGround, true)
	l.do("teleport start")
	l.hold(25, left)
	p := l.hold(200)
	is(l, "deaths", p.Deaths, 1)
	is(l, "the room", l.where(), "a")
}

func TestAMissingRoomIsAWallAndAMessage(t *testing.T) {
	e := newEstate()
	e.at("a", 0, 0, side(t, "..... @.... ###.."))
	e.add("b", nil, image.Rect(0, 48, 80, 96))
	l := e.begin(Options{})
	p := l.hold(120, right)
	is(l, "standing on it", p.OnGround && p.Deaths == 0, true)
	is(l, "the message", p.Message, `The room "b" is missing`)
	is(l, "warnings", len(l.told(Warning)), 1)
}

func TestRoomsRememberUnlessAnEntityOptsOut(t *testing.T) {
	e := newEstate()
	a := e.at("a", 0, 0, side(t, westHalf))
	e.at("b", 8, 0, side(t, eastHalf))
	a.entity("pickup", "coin", v3{48, 0, -72})
	a.entity("pickup", "again", v3{72, 0, -72}, "amount=10", "reset_on_return=true")
	l := e.begin(Options{})
	is(l, "coins", l.until("b", right).Coins, 11)
	l.until("a", left)
	is(l, "shown again", l.poses[id("again")].Hidden, false)
	is(l, "coins on the way back", l.hold(90, left).Coins, 21)
}

func TestWiresAndReferencesCrossRooms(t *testing.T) {
	e := newEstate()
	a := e.at("a", 0, 0, side(t, westHalf))
	far := e.at("far", 50, 0, side(t, eastHalf))
	far.entity("door", "gate", v3{100, 0, -72}, "wait=0")
	far.entity("prop", "pad", v3{84, 0, -80})
	a.entity("logic_relay", "lever", v3{})
	a.link("lever.OnTrigger gate.Open").Delay = 2
	refer(a.entity("trigger", "teleport", v3{64, 0, -72}, "action=teleport"), "destination", "pad")
	l := e.begin(Options{})
	l.do("fire lever Trigger")
	l.near("the place", l.until("far", right).Pos[0], 84, 0.01)
	l.hold(1, Input{Use: true})
	is(l, "opened by hand, although a wire opens it", l.live("gate", "open").Bool, false)
	l.hold(120)
	is(l, "opened from the room that was left", l.live("gate", "open").Bool, true)
}

// twoDoors has two levels, with or without a world, whose level changers name each other as arrivals.
func twoDoors(t testing.TB, inWorld bool) *estate {
	e := newEstate()
	for i, name := range []string{"a", "b"} {
		var rect image.Rectangle
		if inWorld {
			rect = image.Rect(0, 1000*i, 128, 1000*i+96)
		}
		other := []string{"b", "a"}[i]
		l := e.add(name, side(t, []string{westHalf, eastHalf}[i]), rect)
		refer(l.entity("level_changer", "door "+name, v3{90, 0, -72}, "level="+other+".fio"), "arrival", "door "+other)
		l.entity("pickup", "coin "+name, v3{40, 0, -72})
	}
	return e
}

func TestALevelChangerLeadsToItsArrivalAndBack(t *testing.T) {
	for _, inWorld := range []bool{false, true} {
		l := twoDoors(t, inWorld).begin(Options{})
		l.near("the arrival", l.until("b", right).Pos[0], 90, 0.01)
		l.hold(60)
		is(l, "the room of a player who stands on the way back", l.where(), "b")
		l.hold(40, left)
		l.until("a", right)
		p := l.hold(60, left)
		is(l, "coins", p.Coins, 2)
		is(l, "finished", p.Finished, false)
		is(l, "needs version 2", l.NeedsVersion2(), true)
	}
}

func TestALevelChangerWithoutAnArrivalEndsALevelOutsideAWorld(t *testing.T) {
	e := newEstate()
	e.add("a", side(t, westHalf), image.Rectangle{}).entity("level_changer", "exit", v3{90, 0, -72}, "level=b.fio")
	e.add("b", side(t, westHalf), image.Rectangle{})
	l := e.begin(Options{})
	l.hold(90, right)
	next, finished := l.Finished()
	is(l, "the end", [2]any{next, finished}, [2]any{document.Path("b.fio"), true})
}

func TestThePlayersComeBackAtTheLastCheckpoint(t *testing.T) {
	e := newEstate()
	e.at("a", 0, 0, side(t, westHalf)).entity("player_checkpoint", "lamp", v3{100, 0, -80})
	e.at("b", 8, 0, side(t, "........ ........ ........ ........ ........ ###....."))
	l := e.begin(Options{Carried: []Inventory{{Health: 5}}})
	is(l, "the health", l.until("b", right).Health, 100)
	p := l.until("a", right)
	is(l, "deaths", p.Deaths, 1)
	l.near("the place", p.Pos[0], 100, 2)
}

func TestASecondPlayerIsBroughtAlong(t *testing.T) {
	e := newEstate()
	e.at("a", 0, 0, side(t, westHalf))
	e.at("b", 8, 0, side(t, eastHalf))
	l := e.begin(Options{Players: 2})
	l.near("the second player", l.until("b", right).Pos.Sub(l.Player(1).Pos).Len(), 0, 1)
}

func TestNeighborsRunOnlyUnderAFreeCamera(t *testing.T) {
	for camera, want := range map[world.Camera]int64{world.HeldCamera: 0, world.FreeCamera: 30} {
		e := newEstate()
		e.world.Camera = camera
		e.at("a", 0, 0, side(t, westHalf))
		e.at("b", 8, 0, side(t, eastHalf)).entity("logic_timer", "clock", v3{}, "start_on=true")
		l := e.begin(Options{})
		l.hold(30)
		ticks, _ := l.Room(id("room b")).Live(id("clock")).Get("ticks")
		is(l, "the neighbour's clock", ticks.Int, want)
	}
}

func TestARunStartsInAnyRoom(t *testing.T) {
	e := twoDoors(t, true)
	l := e.begin(Options{Start: &Start{Pos: v3{20, 0, -80}, Room: id("room b").String()}})
	is(l, "the room", l.where(), "b")
	_, err := Open(Options{Source: e.source(), Start: &Start{Room: id("nowhere").String()}})
	is(l, "refused", err != nil, true)
}

// busy is a world in which every behaviour has some state.
func busy(t testing.TB) *estate {
	e := newEstate()
	e.world.Camera = world.FreeCamera
	a := e.at("a", 0, 0, side(t, westHalf))
	b := e.at("b", 8, 0, side(t, "........ ........ ........ ........ ........ ####^#.."))
	floor := func(x float64) v3 { return v3{x, 0, -72} }
	a.entity("player_checkpoint", "lamp", floor(60))
	a.entity("pickup", "coin", floor(80), "respawn=0.7")
	a.entity("pickup", "key", floor(100), "item=key", "reset_on_return=true")
	a.entity("logic_timer", "clock", v3{}, "start_on=true", "interval=0.4")
	a.entity("logic_gate", "both", v3{})
	a.entity("light", "bulb", v3{})
	a.entity("logic_counter", "count", v3{}, "count=3")
	a.entity("trigger", "thorn", floor(110), "action=hurt")
	a.entity("speaker", "hum", v3{}, "loop=true")
	a.entity("portal", "window", v3{0, 0, 500})
	b.entity("door", "door", floor(40), "auto_open=true", "wait=0.3", "speed=200")
	b.entity("button", "plate", floor(20), "activation=touch", "wait=0.2")
	b.entity("logic_spawner", "nest", floor(100), "limit=2")
	b.entity("monster", "slime", floor(90), "patrol=west")
	b.entity("path_node", "west", floor(82), "next=east", "wait=0.2")
	b.entity("path_node", "east", floor(94), "next=west")
	b.entity("mover", "lift", floor(110), "travel=0 0 24", "start_on=true", "wait=0.2")
	a.link("clock.OnTimer both.ToggleInput")
	a.link("clock.OnTimer window.Toggle")
	a.link("window.OnDisabled count.Add").Delay = 0.5
	a.link("count.OnReached nest.Spawn")
	a.link("count.OnReached count.Reset").Delay = 0.1
	a.link("coin.OnCollected hum.Toggle").Once = true
	a.link("both.OnTrigger thorn.Kill")
	a.link("lamp.OnReached bulb.FadeOut")
	b.link("plate.OnPressed both.Trigger")
	return e
}

func restored(data []byte, e *estate) (*Game, error) {
	var s State
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	return Restore(&s, Options{Source: e.source()})
}

func TestARestoredGameGoesOnExactlyAsTheOneThatWasSaved(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		e := busy(t)
		l := e.begin(Options{})
		games := []*Game{l.Game}
		for range 5 {
			in := Input{
				Move: document.Vec2{rapid.SampledFrom([]float64{1, 1, 0, -1}).Draw(r, "x"), 0},
				Jump: rapid.Bool().Draw(r, "jump"), Attack: rapid.Bool().Draw(r, "attack"), Use: rapid.Bool().Draw(r, "use"),
			}
			ticks := rapid.IntRange(10, 80).Draw(r, "ticks")
			for i, g := range games {
				for range ticks {
					g.Step(in)
				}
				if g.Hash() != l.Hash() {
					r.Fatalf("the game restored from save %d differs by tick %d", i, l.Tick())
				}
			}
			data, err := json.Marshal(l.State())
			l.must(err)
			g, err := restored(data, e)
			l.must(err)
			games = append(games, g)
		}
	})
}

func FuzzRestore(f *testing.F) {
	e := busy(f)
	l := e.begin(Options{})
	l.hold(150, right)
	data, err := json.Marshal(l.State())
	l.must(err)
	f.Add(data)
	f.Fuzz(func(_ *testing.T, data []byte) {
		if g, err := restored(data, e); err == nil {
			for range 20 {
				g.Step(right)
				g.Changes()
			}
		}
	})
}

// BenchmarkCorridor is a tick of a player who runs through 500 rooms of 20 pickups each, with the start of each room.
func BenchmarkCorridor(b *testing.B) {
	e, next := newEstate(), side(b, eastHalf)
	for i := range 20 {
		next.entity("pickup", fmt.Sprint("coin ", i), v3{float64(6 * i), 0, -72})
	}
	e.at("a", 0, 0, side(b, westHalf))
	for i := 1; i < 500; i++ {
		e.at(fmt.Sprint(i), 8*i, 0, next)
	}
	l := e.begin(Options{})
	for b.Loop() {
		if l.where() == "499" {
			l = e.begin(Options{})
		}
		l.Step(right)
		l.Changes()
	}
}
