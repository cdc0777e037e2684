package script

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// host is a game with one number for each crate.
type host struct{ x map[int64]float64 }

var testAPI = &API[*host]{
	Name: "test", Version: 3,
	Functions: []Function[*host]{
		{
			Name: "crates.find", Doc: "Finds a crate.",
			Params: []Param{P("id", "integer"), P("how", "Search?")}, Results: []Param{P("crate", "Crate")},
			Run: func(_ *host, c *Call) error {
				if c.Arg(0).Int() < 0 {
					return errors.New("there is no such crate")
				}
				return c.Return(c.Interpreter().Object(Handle{"Crate", int64(c.Arg(0).Int())}))
			},
		},
		{
			Name: "again", Doc: "Calls a function.", Params: []Param{P("f", "fun()")},
			Run: func(_ *host, c *Call) error {
				_, err := c.Interpreter().Call(c.Arg(0))
				return err
			},
		},
	},
	Records: []Record{{Name: "Search", Doc: "How to search.", Fields: []Param{P("side", `"left"|"right"?`), P("tags", "string[]?")}}},
	Classes: []Class[*host]{{
		Name: "Crate", Doc: "A crate.",
		Properties: []Property[*host]{{
			Name: "x", Type: "number", Doc: "Its place.",
			Get: func(h *host, c *Call) error { return c.Return(Number(h.x[c.Self().ID])) },
			Set: func(h *host, c *Call) error {
				h.x[c.Self().ID] = c.Arg(0).Number()
				return nil
			},
		}},
		Methods: []Function[*host]{{
			Name: "push", Doc: "Moves it.", Params: []Param{P("by", "number")},
			Run: func(h *host, c *Call) error {
				h.x[c.Self().ID] += c.Arg(0).Number()
				return nil
			},
		}},
	}},
}

func newTest(options Options) *Interpreter { return New(testAPI, &host{map[int64]float64{}}, options) }

func compile(t testing.TB, source string) *Chunk {
	t.Helper()
	chunk, err := Compile("a.lua", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return chunk
}

func load(t testing.TB, in *Interpreter, source string) *Script {
	t.Helper()
	s, err := in.Load(compile(t, source))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// evaluate returns what a script returns, or its error.
func evaluate(in *Interpreter, source string) (string, error) {
	chunk, err := Compile("a.lua", []byte(source))
	if err != nil {
		return err.Error(), err
	}
	s := in.NewScript()
	defer s.Close()
	results, err := s.Run(chunk)
	if err != nil {
		return err.Error(), err
	}
	words := make([]string, len(results))
	for i, v := range results {
		words[i] = v.String()
	}
	return strings.Join(words, " "), nil
}

func expect(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got, _ := evaluate(newTest(Options{}), c[0]); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestTheMirroredTypesMatchGopherLua(t *testing.T) {
	state := reflect.TypeFor[lua.LState]()
	target := func(name string) reflect.Type {
		field, _ := state.FieldByName(name)
		return field.Type.Elem()
	}
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[callFrame]():  target("currentFrame"),
		reflect.TypeFor[registry]():   target("reg"),
		reflect.TypeFor[upvalue]():    target("uvcache"),
		reflect.TypeFor[tableParts](): reflect.TypeFor[lua.LTable](),
	} {
		for i := range ours.NumField() {
			a, b := ours.Field(i), theirs.Field(i)
			pointers := a.Type.Kind() == reflect.Pointer && b.Type.Kind() == reflect.Pointer
			if a.Name != b.Name || a.Offset != b.Offset || a.Type != b.Type && !pointers {
				t.Errorf("%v has %v where %v has %v", ours, a, theirs, b)
			}
		}
	}
}

func TestTheLanguageIsLua(t *testing.T) {
	expect(t, [][2]string{
		{`local a, b = 1, 2; a, b = b, a; return a, b`, "2 1"},
		{`local t, i = {5, 6}, 1; i, t[i], t[2] = 2, t[2], t[1]; return i, t[1], t[2]`, "2 6 5"},
		{`local n = 0; local function up() n = n + 1 end; pcall(error); up(); return n`, "1"},
		{`local f; pcall(function() local x = 7; f = function() return x end; error() end); local a, b, c = 1, 2, 3; return f()`, "7"},
		{`local s = ""; do local a, b, c = 1, 2, "b" end; for k in next, {b = 1, a = 1} do s = s .. k end; return s`, "ab"},
		{`local s = ""; for k in pairs{z = 1, 5, 6, a = 1, [true] = 1, [-1] = 1} do s = s .. tostring(k) end; return s`, "12-1aztrue"},
		{`local t = {a = 1, b = 2, 3}; for k in pairs(t) do t[k] = nil end; return next(t)`, "nil nil"},
		{`return tostring({}), tostring(print), ("%s"):format({}), setmetatable({}, {__index = {x = 4}}).x`, "table function table 4"},
		{`return pcall(function() local n; return n[{}] end)`, "false a.lua:1: attempt to index nil"},
		{`return select(2, pcall(error, {code = 3})).code, xpcall(function() error("x", 0) end, string.upper)`, "3 false X"},
		{`return select("#", 1, 2), select(-1, 1, 2), unpack({1, 2, 3}, 2)`, "2 2 2 3"},
		{`return tonumber("1e3"), tonumber(" 0x1F "), tonumber("z", 36), tonumber("nan"), tonumber({})`, "1000 31 35 nil nil"},
		{`local t = {3, 1, 2}; table.insert(t, 1, 9); table.insert(t, 0); table.remove(t, 2); table.sort(t); return table.concat(t, ",")`,
			"0,1,2,9"},
		{`local t = {1, 2, 3}; t[3] = nil; table.sort(t, function(a, b) return a > b end); return table.remove(t), #t`, "1 1"},
		{`return ("%5.2f|%-3d|%03x|%g|%q|%%"):format(1.234, 7, 255, 1/3, 'a"\n')`, ` 1.23|7  |0ff|0.333333|"a\"\n"|%`},
		{`return ("Abc"):upper(), ("abc"):sub(-2), ("abc"):reverse(), ("ab"):rep(2), string.char(("a"):byte())`, "ABC bc cba abab a"},
		{`return ("key = [a[b]]"):match("^(%w+)%s*=%s*()(%b[])$")`, "key 7 [a[b]]"},
		{`return ("a.b"):find(".", 1, true), ("THE (q) x"):find("%f[%l]%a"), ("xyx"):find("(.).-%1")`, "2 6 1 3 x"},
		{`return (("abc"):gsub("", "-")), (("a b"):gsub("(%w) (%w)", "%2%%%1")), ("a b"):gsub("[^%s]", {a = 1})`, "-a-b-c- b%a 1 b 2"},
		{`local s = ""; for k, v in ("a=1,b=2"):gmatch("(%a)=(%d)") do s = s .. v .. k end; return s`, "1a2b"},
		{`x = 4; return load("return x + 1")(), load("x =")`, "5 nil a.lua:1: load:1: syntax error at the end of the script; " +
			"an 'end', a bracket or a quote may be missing"},
		{`math.randomseed(5); local a = math.random(1e9); math.randomseed(5); return a == math.random(1e9), math.max(1, 3, 2)`, "true 3"},
		{"\ufefflocal a = [[x\r\ny]]\r\nreturn #a, API_VERSION  \r\n", "3 3"},
	})
}

func TestErrorsNameTheFileAndLine(t *testing.T) {
	expect(t, [][2]string{
		{"\nlocal x = = 1", "a.lua:2: syntax error near '='"},
		{"\n\nbreak", "a.lua:3: no loop to break"},
		{"goto a ::a::", "a.lua:1: Lua 5.1 has no goto"},
		{"\nspawn()", "a.lua:2: attempt to call 'spawn', which is nil"},
		{"local function f()\nreturn 1 + {}\nend\nreturn f()", "a.lua:2: attempt to do arithmetic on a table"},
		{"local function f() error('50%d', 2) end\n\nf()", "a.lua:3: 50%d"},
		{"('x'):find('[a')", "a.lua:1: the pattern ends inside a set or after '%'"},
		{"\ncrates.find(-1)", "a.lua:2: crates.find: there is no such crate"},
		{"crates.find(1.5)", "a.lua:1: crates.find: 'id' must be a whole number, not the number 1.5"},
		{"crates.find(1, {side = 'up'})", `a.lua:1: crates.find: 'how', field 'side' must be "left" or "right", not a string`},
		{"crates.find(1, {tags = {'a', 2}})", "a.lua:1: crates.find: 'how', field 'tags', item 2 must be a string, not the number 2"},
		{"crates.find(1, {sied = 1})", "a.lua:1: crates.find: 'how' has the field 'sied', which a Search does not have"},
		{"crates.find(1).push(2)", "a.lua:1: push is a method of a Crate; call it with a colon, as in object:push()"},
		{"crates.find(1).x = 0/0", "a.lua:1: x: 'value' must be a number, not the number NaN"},
		{"crates.find(1).y = 0", "a.lua:1: a Crate has no 'y'"},
		{"local c = crates.find(1); c.x = 2; c:push(3); return c.x, c == crates.find(1), c", "5 true Crate 1"},
	})
}

func TestThereIsNoWayOut(t *testing.T) {
	for _, name := range strings.Fields(`io os debug package coroutine channel require module dofile loadfile
		getfenv setfenv collectgarbage newproxy _printregs string.dump`) {
		expect(t, [][2]string{{"return " + name + ", load('return " + name + "')()", "nil nil"}})
	}
	const readOnly = "cannot be set: the libraries are read-only"
	expect(t, [][2]string{
		{`string.rep = nil`, "a.lua:1: 'rep' " + readOnly},
		{`rawset(crates, "find", 1)`, "a.lua:1: 'find' " + readOnly},
		{`setmetatable({}, {__newindex = math}).e = 1`, "a.lua:1: 'e' " + readOnly},
		{`setmetatable(math, {})`, "a.lua:1: 'metatable' " + readOnly},
		{`return getmetatable(""), getmetatable(crates.find(1))`, "string Crate"},
		{`return (load("\27Lua")), load(("x"):rep(20000))`, "nil nil load takes at most 16 KiB"},
		{`local function f() return 1 + f() end f()`, "a.lua:1: stack overflow: functions call one another more than 200 deep"},
		{`return unpack({}, 1, 1e9)`, "a.lua:1: a function cannot return more than 8000 values"},
		{`return ("%999999999d"):format(1)`, "a.lua:1: string.format cannot read '%9999999'"},
		{"return " + strings.Repeat("not ", 300) + "x", "a.lua:1: expressions or blocks are nested more than 200 deep"},
		{strings.Repeat(" ", MaxSource+1), "a.lua: the script is larger than 256 KiB"},
	})
	in := newTest(Options{})
	load(t, in, "secret = 1; print = nil")
	if got, _ := evaluate(in, "return secret, print"); got != "nil function" {
		t.Errorf("one script sees the globals of another: %s", got)
	}
}

func expectStop(t *testing.T, options Options, cause Cause, sources ...string) {
	t.Helper()
	for _, source := range sources {
		in := newTest(options)
		_, err := evaluate(in, "\n"+source)
		if stop, ok := errors.AsType[*Error](err); !ok || stop.Cause != cause || stop.File != "a.lua" || stop.Line != 2 {
			t.Errorf("%s: got %v", source, err)
		}
		if got, _ := evaluate(in, "return ('a'):rep(2) .. #{1}"); got != "aa1" {
			t.Errorf("after %s, the interpreter gives %s", source, got)
		}
	}
}

func TestEndlessWorkIsStopped(t *testing.T) {
	expectStop(t, Options{Instructions: 100_000}, OutOfInstructions,
		`while true do end`,
		`local function f() return f() end f()`,
		`while true do pcall(function() while true do end end) end`,
		`xpcall(function() repeat until false end, function() return 1 end)`,
		`pcall(again, function() while true do end end)`,
		`local s = ("a"):rep(40); s:find(("a*"):rep(20) .. "b")`,
		`local a, b = ("a"):rep(5e5), ("a"):rep(5e5); for i = 1, 100 do local same = a == b end`,
		`local t = {}; for i = 1, 5000 do table.insert(t, 1, i) end`,
		`for i = 1, 1000 do load("return 1") end`,
	)
}

func TestMemoryBombsAreStopped(t *testing.T) {
	expectStop(t, Options{Instructions: Unlimited, Memory: 1 << 20}, OutOfMemory,
		`local s = "x"; while true do s = s .. s end`,
		`pcall(string.rep, "x", 1e15)`,
		`local s, t = ("x"):rep(1e4), {}; for i = 1, 1000 do t[i] = s end; table.concat(t)`,
		`local s = "x"; while true do s = ("%s%s"):format(s, s) end`,
		`local s = ("x"):rep(1e4); s:gsub(".", s)`,
		`local t = {}; while true do t[#t + 1] = 1 end`,
		`local t = {}; while true do table.insert(t, 1) end`,
		`local t = {}; t[6e7] = 1`,
		`rawset({}, 6e7, nil)`,
		`local t = {}; for i = 1, 1e9 do t[-i] = 1; t[-i] = nil end`,
		`local t; while true do t = {t} end`,
		`local f; while true do local g = f; f = function() return g end end`,
		`local function f(...) return f(("x"):rep(1e4), ...) end f()`,
		`local t = {}; for i = 1, 1000 do t[i] = ("x"):rep(1e4):gmatch(".") end`,
		`local t = {}; for i = 1, 1e5 do t[i] = load("return 1") end`,
	)
}

func TestGarbageDoesNotCount(t *testing.T) {
	in := newTest(Options{Instructions: Unlimited, Memory: 1 << 20})
	if got, _ := evaluate(in, `local s; for i = 1, 20000 do s = {("x"):rep(500) .. i, crates.find(i)} end return #s[1]`); got != "505" {
		t.Error(got)
	}
}

func TestStateThatGrowsOverManyCallsIsStoppedAtTheSameCall(t *testing.T) {
	run := func() (calls int, used int64) {
		in := newTest(Options{Memory: 1 << 20, Freeze: true})
		tick := load(t, in, `function tick(self) self[#self + 1] = ("x"):rep(1000) end`).Global("tick")
		kept := in.NewTable().Value()
		in.Keep(kept)
		for ; calls < 2000; calls++ {
			if _, err := in.Call(tick, kept); err != nil {
				break
			}
		}
		return calls, in.Used()
	}
	calls, used := run()
	callsAgain, usedAgain := run()
	if calls < 800 || calls > 1049 || calls != callsAgain || used != usedAgain {
		t.Errorf("stopped after %d calls and %d instructions, and then after %d and %d", calls, used, callsAgain, usedAgain)
	}
}

func TestAScriptCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	in := newTest(Options{Instructions: Unlimited, Print: func(string) { cancel() }})
	in.SetContext(ctx)
	if _, err := evaluate(in, `print() while true do pcall(function() while true do end end) end`); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAFrozenScriptChangesOnlySelf(t *testing.T) {
	for body, allowed := range map[string]bool{
		"self.x = count + list[1]; self:push(1); local t = {}; t.a = 1; local n; (function() n = 1 end)()": true,

		"count = 1": false, "fresh = 1": false, "_G.total = 1": false, "list[1] = 2": false, "table.insert(list, 1)": false,
		"table.remove(list)": false, "table.sort(list)": false, "rawset(list, 1, 1)": false, "words()": false, "load('total = 1')()": false,
	} {
		in := newTest(Options{Freeze: true})
		s := load(t, in, "local count, list, words = 0, {1}, ('a b'):gmatch('%a'); total = 0; function tick(self) "+body+" end")
		_, err := in.Call(s.Global("tick"), in.Object(Handle{"Crate", 1}))
		if allowed && err != nil || !allowed && (err == nil || !strings.Contains(err.Error(), "read-only once it has loaded")) {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestTheRegistrationGivesTheDocuments(t *testing.T) {
	compile(t, testAPI.Definitions())
	for text, want := range map[string]string{
		testAPI.Definitions():                  "---Moves it.\n---@param by number\nfunction Crate:push(by) end\n",
		testAPI.Reference():                    "| `crates.find(id: integer, how: Search?)` | `crate: Crate` | Finds a crate. |\n",
		strings.Join(testAPI.Promises(), "\n"): "lua test: method Crate:push, parameter 1 number\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%s\nlacks %s", text, want)
		}
	}
}

func FuzzScript(f *testing.F) {
	for _, seed := range []string{
		`local t = {1, a = 2}; for k, v in pairs(t) do t[k], v = v .. "x", nil end return #t`,
		`return ("a(b)c"):gsub("%b()", function(s) return s:rep(2) end)`,
		`table.sort({3, 2, 1}, function(a, b) return pcall(error, a) end) return crates.find(1).x`,
		`local function f(...) return select("#", ...), ("%5s"):format(...) end return load("return ...")(f(1))`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		options := Options{Instructions: 20_000, Memory: 1 << 20}
		first, _ := evaluate(newTest(options), source)
		second, _ := evaluate(newTest(options), source)
		if first != second || strings.Contains(first, "internal error: ") && !strings.Contains(source, "internal") {
			t.Errorf("gave %q and then %q", first, second)
		}
	})
}

func BenchmarkThousandHandlers(b *testing.B) {
	in := newTest(Options{Freeze: true})
	tick := load(b, in, `function tick(self, dt)
		self:push(math.sin(self.x) * dt)
	end`).Global("tick")
	selves := make([]Value, 1000)
	for i := range selves {
		selves[i] = in.Object(Handle{"Crate", int64(i)})
	}
	dt := Number(1.0 / 60)
	b.ReportAllocs()
	for b.Loop() {
		for _, self := range selves {
			if _, err := in.Call(tick, self, dt); err != nil {
				b.Fatal(err)
			}
		}
	}
}
