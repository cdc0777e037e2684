package play

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/scripting"
)

// scriptLab is the courtyard with scripts that lie in memory.
type scriptLab struct {
	*lab
	files map[document.Path]string
}

func newScriptLab(t testing.TB) *scriptLab {
	return &scriptLab{side(t, courtyard), map[document.Path]string{}}
}

// class adds one with a script of its name, the input Ring and the output OnRing.
func (l *scriptLab) class(name, behavesAs, source string) {
	file := document.Path("/" + name + ".lua")
	l.files[file] = source
	l.put(&document.Class{
		Node: document.Node{ID: id("class of " + name), Name: name}, BehavesAs: behavesAs, Script: file,
		Inputs: []string{"Ring"}, Outputs: []string{"OnRing"},
	})
}

// scripted adds a class and one entity of it, both with a name.
func (l *scriptLab) scripted(name string, x float64, source string, fields ...string) *document.Entity {
	l.class(name, "", source)
	return l.entity(name, name, onFloor(x), fields...)
}

func (l *scriptLab) start() *scriptLab {
	l.begin(Options{Source: Source{ReadScript: func(file document.Path) ([]byte, error) {
		if source, ok := l.files[file]; ok {
			return []byte(source), nil
		}
		return nil, fs.ErrNotExist
	}}})
	return l
}

func (l *scriptLab) texts(kind EventKind) string {
	var lines []string
	for _, e := range l.told(kind) {
		lines = append(lines, e.Text)
	}
	return strings.Join(lines, "\n")
}

func (l *scriptLab) kept(entity, name string) string { return l.live(entity, "self."+name).Text }

func (l *scriptLab) noWarnings() {
	l.t.Helper()
	is(l.lab, "the warnings", l.texts(Warning), "")
}

func TestEveryHandlerIsCalled(t *testing.T) {
	l := newScriptLab(t)
	l.scripted("bell", 40, `
		local function note(self, what) table.insert(self.log, what) end
		function on_start(self) self.log = {"start"}; self:after(0.05, "later"); self:after(0.05, "never"); self:cancel("never") end
		function later(self) note(self, "timer") end
		function never(self) note(self, "cancelled") end
		function on_use(self, player) note(self, "use"); player:talk{pages = {"?"}, choices = {"a", "b"}} end
		function on_answer(self, player, choice, text) note(self, choice .. text) end
		function on_damage(self, player, amount) note(self, amount) end
		function on_touch(self, player) note(self, "touch " .. player.number) end
		function on_leave(self) note(self, "leave") end
		function on_input(self, player, input, parameter) note(self, input .. parameter); self:fire("OnRing") end`)
	rings := l.tally("bell.OnRing")
	l.start().hold(5)
	l.press(using, down, using, Input{Attack: true})
	l.hold(40, right)
	l.do("fire bell ring twice")
	is(l.lab, "the log", l.kept("bell", "log"), `{"start", "timer", "use", "2b", 50, "touch 1", "leave", "Ringtwice"}`)
	is(l.lab, "outputs", rings(), 1)
	is(l.lab, "actors that tick", len(l.here.ticking()), 0)
	l.noWarnings()
}

func TestAScriptAddsToABuiltinBehaviorAndCanHoldItBack(t *testing.T) {
	l := newScriptLab(t)
	l.class("boots", "pickup", `
		function on_touch(self) self.amount = 7; return game.get("allowed") == true end
		function on_output(self, player, output) player.air_jumps = 1; self.heard = output .. tostring(self.taken) end`)
	l.entity("boots", "boots", onFloor(50))
	is(l.lab, "coins", l.start().hold(40, right).Coins, 0)
	l.do("variable allowed true")
	p := l.hold(40, Input{Move: document.Vec2{-1, 0}})
	is(l.lab, "coins and jumps", [2]int{int(p.Coins), p.Abilities.AirJumps}, [2]int{7, 1})
	is(l.lab, "what it heard", l.kept("boots", "heard"), "OnCollectedtrue")
	l.noWarnings()
}

func TestWhatAScriptCanDo(t *testing.T) {
	for body, want := range map[string]string{
		`return self.x .. " " .. self.y .. " " .. game.player().x`:                                "100 140 24",
		`return self.greeting .. #self.path .. " " .. self.path[1].x .. " " .. self.path[1].y`:    "hello1 132 124",
		`self.x = 200; self.y = 50; return self:distance{x = 203, y = 54}`:                        "5",
		`self.y = 100; return tostring(self:move(10, 500)) .. math.floor(self.y + 0.5) .. self.x`: "true139110",
		`for i = 1, 99 do if self:walk({x = 130, y = 0}, 60) then return i end end`:               "30",
		`self:walk({x = 0, y = 0}, 60); return self.mirrored`:                                     "true",
		`return math.floor(level.ray({x = 50, y = 20}, {x = 50, y = 400}).y + 0.5)`:               "144",
		`return level.ray(self, game.player()) == nil`:                                            "true",
		`self.solid = true; return select(2, level.ray(game.player(), {x = 200, y = 140})).name`:  "it",
		`local coin = level.spawn("pickup", {x = 110, y = 140}); coin.amount = 4
		 return #level.all("pickup") .. level.near(self, 20)[1].amount .. #level.near(self, 2)`: "140",
		`self.other = level.find("start"); self.other:remove(); return self.other == nil`:    "true",
		`local t = level.tile("Tiles", 0, 9); return t.column .. " " .. t.row`:               "35 0",
		`local c, r = level.cell_at("Tiles", self); return level.cell_center("Tiles", c, r)`: "{x = 104, y = 136}",
		`level.set_tile("Tiles", 3, 4, level.tile("Tiles", 0, 9)); level.set_value("Values", 3, 2, 5)
		 return level.value("Values", 3, 2) .. math.floor(level.ray({x = 56, y = 50}, {x = 56, y = 400}).y + 0.5)`: "564",
		`game.give("gem", 3); return tostring(game.take("gem", 4)) .. tostring(game.take("gem")) .. game.count("gem")`: "falsetrue2",
		`local p = game.player(); p.speed = p.speed * 2; p:hurt(5); p:give_key("red"); p:teleport{x = 300, y = 100}
		 return {p.speed, p.health, p:has_key("red"), p.x, game.player(2) == nil}`: "{208, 95, true, 300, true}",
		`self.look = "open"; self.hidden = true; return self.look .. tostring(self.hidden)`: "opentrue",
	} {
		l := newScriptLab(t)
		e := l.scripted("it", 100, "local function f(self) "+body+" end function on_start(self) game.set('out', f(self)) end", "greeting=hello")
		e.Fields = e.Fields.With("path", document.Value{Kind: document.ListValue, List: []document.Value{
			{Kind: document.PointValue, Vector: v3{32, 0, 16}},
		}})
		if got := l.start().variable("out"); got != want {
			t.Errorf("%s\ngave %q, not %q %s", body, got, want, l.texts(Warning))
		}
	}
}

func TestAScriptMovesTheCameraPlaysSoundsAndPrints(t *testing.T) {
	l := newScriptLab(t)
	e := l.scripted("it", 100, `function on_start(self)
		camera.move_to(self); camera.zoom(2); camera.shake(4, 1); self:play_sound("bang", 0.5); print(self.bang) end`)
	e.Fields = e.Fields.With("bang", document.Value{Kind: document.FileValue, File: "/sounds/boom.wav"})
	l.start().hold(1)
	is(l.lab, "the shot", l.Framing(0, 1).To, Shot{Placed: true, Pos: onFloor(100), Zoom: 2})
	is(l.lab, "shaking", l.Framing(0, 1).Shake.Len() > 1, true)
	is(l.lab, "the sound", l.told(SoundStarted)[0].Sound, Sound{File: "/sounds/boom.wav", Pos: onFloor(100), Radius: 512, Volume: 0.5})
	is(l.lab, "the console", l.texts(Printed), "it.lua:2: boom")
}

func TestAFailedScriptIsStoppedAtItsLineAndTheGameGoesOn(t *testing.T) {
	for body, want := range map[string]string{
		`while true do end`: "it may be in an endless loop",
		`while true do pcall(function() for i = 1, 1e9 do end end) end`: "it may be in an endless loop",
		`local s = "x" while true do s = s .. s end`:                    "MiB of memory",
		`local s = string.rep("x", 1e10)`:                               "MiB of memory",
		`self.big = string.rep("x", 1e6)`:                               "larger than 256 KiB",
		`for i = 1, 1e3 do game.set(i .. "", big) end`:                  "endless loop",
		`for i = 1, 1e3 do self["k" .. i] = 1 end`:                      "more than 256 names",
		`while true do level.spawn("pickup", self) end`:                 "endless loop",
		`self:move(1e8, 0)`:                                             "endless loop",
		`game.give("")`:                                                 "name is empty",
		`count = 1`:                                                     "read-only",
		`self.f = print`:                                                "a function cannot be kept",
		`self.t = {} self.t.again = self.t`:                             "a table holds itself",
		`self.n = 0/0`:                                                  "nan",
		`io.open("/etc/passwd")`:                                        "attempt to index",
		`os.execute("ls")`:                                              "attempt to index",
		`require("os")`:                                                 "'require', which is nil",
		`dofile("/it.lua")`:                                             "'dofile', which is nil",
		`self:after(1, "missing")`:                                      `no global function "missing"`,
		`self:fire("OnOpen")`:                                           `has no output "OnOpen"`,
		`level.set_tile("Tiles", -1, 0, nil)`:                           "outside the layer",
	} {
		l := newScriptLab(t)
		l.scripted("it", 100, "local big = string.rep('x', 1e5)\nfunction on_tick(self) "+body+" end")
		l.entity("it", "twin", onFloor(120))
		l.entity("it", "triplet", onFloor(140))
		l.scripted("clock", 200, "function on_tick(self) self.ticks = (self.ticks or 0) + 1 end")
		l.start().hold(3)
		warnings := l.told(Warning)
		if len(warnings) == 0 || len(warnings) > 2 ||
			!strings.HasPrefix(warnings[0].Text, "it.lua:2: ") || !strings.Contains(warnings[0].Text, want) {
			t.Errorf("%s\ngave %q, not a warning with %q", body, l.texts(Warning), want)
		}
		is(l.lab, "the ticks of another script", l.kept("clock", "ticks"), "3")
	}
}

func TestAMisspeltHandlerIsReportedUnlessSomethingCallsIt(t *testing.T) {
	for source, want := range map[string]string{
		"\nfunction on_tuch() end": "it.lua:2: nothing calls on_tuch; did you mean on_touch? (stopped for it)",
		"function OnUse() end":     "it.lua:1: nothing calls OnUse; did you mean on_use? (stopped for it)",
		"function on_tock() end function on_start(self) self:after(1, 'on_tock') end": "",
		"function on_crumble() end": "",
	} {
		l := newScriptLab(t)
		l.scripted("it", 100, source)
		is(l.lab, source, l.start().texts(Warning), want)
	}
}

func TestAllScriptsTogetherKeepOnlySoMuch(t *testing.T) {
	l := newScriptLab(t)
	l.scripted("it", 100, `function on_tick(self) self.big = string.rep("x", 2e5) level.spawn("it", self); self.enabled = false end`)
	l.start().hold(100)
	is(l.lab, "the warning", l.texts(Warning),
		"it.lua:1: the scripts of a game cannot keep more than 16 MiB in self and in variables (stopped for it)")
}

func TestRemovedEntitiesGiveTheirRoomBack(t *testing.T) {
	l := newScriptLab(t)
	l.scripted("it", 100, `function on_tick(self) self.big = string.rep("x", 2e5) level.spawn("it", self); self:remove() end`)
	l.start().hold(120)
	is(l.lab, "entities that were made", l.here.spawns, 120)
	l.noWarnings()
}

func TestATimerIsOnTimeHoweverOftenItIsSet(t *testing.T) {
	l := newScriptLab(t)
	l.scripted("it", 100, `function on_start(self) for s = 1000, 2.5, -0.5 do self:after(s, "ring") end end
		function ring(self) self.at = game.time() end`)
	is(l.lab, "signals that wait", len(l.start().here.signals.Waiting()), 1)
	l.hold(200)
	is(l.lab, "the time", l.kept("it", "at"), "2.5")
}

func TestScriptsCountAsTheInspectorDoesWithEveryController(t *testing.T) {
	const source = `function on_start(self)
		local x, y = self.x, self.y
		local blocked = self:move(500, 0)
		self:move(0, 4)
		game.set("out", string.format("%.0f %.0f %s %.0f %.0f", x, y, tostring(blocked), self.x, self.y))
	end`
	above := &scriptLab{sheet(t, document.Floor, document.Orthogonal, "@...#. ....#. ....#."), map[document.Path]string{}}
	inside := &scriptLab{room(t), map[document.Path]string{}}
	inside.wall(v3{100, -100, 0}, v3{120, 100, 100})
	brushes := &scriptLab{newLab(t, func(s *document.Settings) { s.Play.Controller = document.TopDown }), map[document.Path]string{}}
	brushes.wall(v3{-2000, -2000, -16}, v3{2000, 2000, 0})
	brushes.entity("player_start", "start", v3{})
	for l, want := range map[*scriptLab]string{above: "24 24 true 59 28", inside: "24 -24 true 84 -20", brushes: "24 -24 false 524 -20"} {
		l.class("it", "", source)
		e := l.entity("it", "it", v3{24, -24, 0})
		if l != above {
			e.Pos[2] = 32
		}
		is(l.lab, "what it saw", l.start().variable("out"), want)
	}
}

func TestVariablesAndScriptsLastAcrossRooms(t *testing.T) {
	l := newScriptLab(t)
	l.scripted("it", 100, `function on_start(self) game.set("visits", (game.get("visits") or 0) + 1) end`)
	l.entity("level_changer", "exit", onFloor(300), "level=/other.fio", "arrival=start")
	o := l.start().options
	o.Source.Read = func(world.Room) (*document.Level, error) { return l.builder.Level().Snapshot(), nil }
	l.begin(o).do("fire exit ChangeLevel")
	is(l.lab, "rooms", len(l.Rooms()), 2)
	is(l.lab, "visits", l.variable("visits"), "2")
}

func TestAReloadedScriptGoesOnWithItsState(t *testing.T) {
	l := newScriptLab(t)
	l.scripted("it", 100, "function on_start(self) self.n = end")
	reload := func(source string, want string) {
		t.Helper()
		l.files["/it.lua"] = source
		l.ReloadScripts()
		l.hold(2)
		is(l.lab, "its state", l.kept("it", "n"), want)
	}
	l.start()
	reload("function on_start(self) self.n = 10 end", "10")
	reload("function on_start(self) self.n = 0 end function on_tick(self) self.n = self.n + 1 end", "12")
	reload("function on_tick(self", "14")
	reload("function on_tick(self) self.n = self.n + nil end", "14")
	reload("\ufefffunction on_tick(self)\r\n self.n = self.n * 2 \r\nend\r\n", "56")
	is(l.lab, "warnings", len(l.told(Warning)), 3)
	is(l.lab, "a reload of the same text", l.ReloadScripts(), false)
}

// busyScript keeps every kind of state, and two names for one table.
const busyScript = `
	function on_start(self) self.a = {1.5, "\255", [true] = math.huge}; self.b = self.a; self:after(math.random(), "hatch") end
	function hatch(self)
		if #level.all("it") < 5 then self.child = level.spawn("it", {x = math.random(400), y = 60}) else self:remove() end
		self:after(0.2, "hatch")
	end
	function on_tick(self)
		self.a[1] = self.a[1] + self.b[1] + (self.child and self.child.x or 0)
		self.solid = math.random() < 0.1
		if self:walk(game.player(), 40) then self:launch(20) end
		level.set_value("Values", math.random(10, 20), 7, math.random() < 0.5 and 1 or nil)
		game.set("last", {self.a[1], game.player()})
	end
	function on_touch(self, player) player:talk{pages = {"a", "b"}, choices = {"x", "y"}}; camera.move_to(self, 1) end
	function on_answer(self, player, choice) game.give("gem", choice); player.air_jumps = choice end`

func TestScriptedGamesGoOnAlikeFromCopiesAndSaves(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		l := newScriptLab(t)
		l.scripted("it", 50, busyScript)
		input := func() Input {
			keys := rapid.IntRange(0, 15).Draw(r, "keys")
			return Input{Move: document.Vec2{float64(keys & 1), -float64(keys >> 1 & 1)}, Jump: keys&4 != 0, Use: keys&8 != 0}
		}
		l.start()
		for range rapid.IntRange(0, 8).Draw(r, "moves") {
			l.hold(10, input())
		}
		snapshot, inputs := l.Snapshot(), []Input{input(), input(), input()}
		games := []*Game{l.Game, l.restored(), snapshot.Game()}
		goOn := func(g *Game) {
			for i := range 30 {
				g.Step(inputs[i/10])
			}
		}
		var group sync.WaitGroup
		for _, g := range games {
			group.Go(func() { goOn(g) })
		}
		group.Wait()
		want := l.Hash()
		l.Load(snapshot)
		goOn(l.Game)
		for i, g := range games {
			if g.Hash() != want {
				r.Fatalf("game %d has gone another way", i)
			}
		}
		l.drain()
		l.noWarnings()
	})
}

func TestTheTemplateRuns(t *testing.T) {
	l := newScriptLab(t)
	l.scripted("it", 40, scripting.Template)
	l.start().press(using, using)
	is(l.lab, "the message", l.Player(0).Message, "Uses of this it: 2")
}

func BenchmarkScriptedTick(b *testing.B) {
	for _, c := range []struct{ name, source string }{
		{"no tick handler", `function on_use(self) self.used = true end`},
		{"counting", `function on_start(self) self.age = 0 end function on_tick(self, seconds) self.age = self.age + seconds end`},
		{"bobbing", `function on_start(self) self.age = 0; self.home = self.y end
			function on_tick(self, seconds) self.age = self.age + seconds; self.y = self.home + 4 * math.sin(self.age) end`},
		{"walking", `function on_start(self) self.goal = 400 end
			function on_tick(self) if self:walk({x = self.goal, y = 0}, 30) then self.goal = 500 - self.goal end end`},
	} {
		b.Run(c.name, func(b *testing.B) {
			l := newScriptLab(b)
			l.class("it", "", c.source)
			for i := range 1000 {
				l.entity("it", fmt.Sprint("it ", i), onFloor(100+float64(i%300)))
			}
			l.start()
			b.ReportAllocs()
			for b.Loop() {
				l.Step()
				l.events = append(l.events, l.Changes().Events...)
			}
			l.noWarnings()
		})
	}
}
