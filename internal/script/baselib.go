package script

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The libraries are the sandbox's own. gopher-lua's reach files, show addresses, and allocate and loop uncounted.

func (in *Interpreter) register(t *lua.LTable, functions map[string]lua.LGFunction) {
	for name, f := range functions {
		t.RawSetString(name, in.state.NewFunction(f))
	}
}

func (in *Interpreter) openBase() {
	in.library.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
	step := in.state.NewFunction(in.ipairsStep)
	in.register(in.library, map[string]lua.LGFunction{
		"assert": in.assert, "error": in.throw, "pcall": in.pcall, "xpcall": in.xpcall,
		"load": in.load, "loadstring": in.load, "print": in.print, "select": in.selectArgs,
		"next": in.next, "pairs": in.pairs, "unpack": in.unpack, "tonumber": in.tonumber,
		"getmetatable": func(s *lua.LState) int { return push(s, s.GetMetatable(s.CheckAny(1))) },
		"setmetatable": in.setmetatable,
		"ipairs":       func(s *lua.LState) int { return push(s, step, s.CheckTable(1), lua.LNumber(0)) },
		"tostring":     func(s *lua.LState) int { return in.pushText(in.tostring(s.CheckAny(1))) },
		"type":         func(s *lua.LState) int { return in.pushText(s.CheckAny(1).Type().String()) },
		"rawequal": func(s *lua.LState) int {
			in.scan(s.Get(1))
			return push(s, lua.LBool(s.Get(1) == s.Get(2)))
		},
		"rawget": func(s *lua.LState) int {
			in.scan(s.Get(2))
			return push(s, s.CheckTable(1).RawGet(s.Get(2)))
		},
		"rawset": func(s *lua.LState) int {
			in.scan(s.Get(2))
			in.write(s.CheckTable(1), s.Get(2), s.Get(3))
			return push(s, s.Get(1))
		},
	})
}

func push(s *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		s.Push(v)
	}
	return len(values)
}

// pushText pushes a copy, so that a short piece does not keep a long string alive.
func (in *Interpreter) pushText(text string) int {
	in.allocate(stringBytes + len(text))
	return push(in.state, lua.LString(strings.Clone(text)))
}

func (in *Interpreter) numberArg(i int) float64 {
	in.scan(in.state.Get(i))
	return float64(in.state.CheckNumber(i))
}

func (in *Interpreter) intArg(i int) int { return Number(math.Trunc(in.numberArg(i))).Int() }

func (in *Interpreter) optionalInt(i, otherwise int) int {
	if in.state.Get(i) == lua.LNil {
		return otherwise
	}
	return in.intArg(i)
}

func (in *Interpreter) tostring(v lua.LValue) string {
	if method := in.state.GetMetaField(v, "__tostring"); method != lua.LNil {
		v = in.callBack(method, v)
	}
	return Value{v}.String()
}

// callBack calls a function for a library function, and returns its first result.
func (in *Interpreter) callBack(function lua.LValue, args ...lua.LValue) lua.LValue {
	s := in.state
	in.spend(2)
	s.Push(function)
	s.Call(push(s, args...), 1)
	result := s.Get(-1)
	s.Pop(1)
	return result
}

func (in *Interpreter) print(s *lua.LState) int {
	const printCost = 100
	in.spend(printCost)
	line := in.newText()
	defer line.close()
	for i := 1; i <= s.GetTop(); i++ {
		if i > 1 {
			line.add("\t")
		}
		line.add(in.tostring(s.Get(i)))
	}
	if in.options.Print != nil {
		in.options.Print(line.String())
	}
	return 0
}

func (in *Interpreter) assert(s *lua.LState) int {
	if !s.ToBool(1) {
		in.failf("%s", s.OptString(2, "assertion failed!"))
	}
	return s.GetTop()
}

func (in *Interpreter) throw(s *lua.LState) int {
	thrown, level := s.Get(1), in.optionalInt(2, 1)
	failure := in.newError(Failed, in.tostring(thrown))
	if file, line := in.where(level); file != "" {
		failure.File, failure.Line = file, line
	}
	if thrown.Type() != lua.LTString || level == 0 {
		failure.thrown = thrown
	}
	panic(failure)
}

// try calls the function at the bottom of the stack, and leaves its results there. It returns what a failure gives the script.
func (in *Interpreter) try() (caught lua.LValue) {
	const failureCost = 200
	if (*in.vm.frame).Idx > MaxDepth {
		in.tooDeep()
	}
	in.spend(in.state.GetTop())
	failure := in.protect(in.state.GetTop()-1, lua.MultRet)
	switch {
	case failure == nil:
		return nil
	case failure.Cause != Failed:
		panic(failure)
	}
	in.spend(failureCost)
	if failure.thrown != nil {
		return failure.thrown
	}
	in.allocate(stringBytes + len(failure.Error()))
	return lua.LString(failure.Error())
}

func (in *Interpreter) pcall(s *lua.LState) int {
	s.CheckAny(1)
	if caught := in.try(); caught != nil {
		return push(s, lua.LFalse, caught)
	}
	s.Insert(lua.LTrue, 1)
	return s.GetTop()
}

func (in *Interpreter) xpcall(s *lua.LState) int {
	handler := s.CheckFunction(2)
	in.Keep(Value{handler})
	defer in.Release(Value{handler})
	s.Remove(2)
	if caught := in.try(); caught != nil {
		return push(s, lua.LFalse, in.callBack(handler, caught))
	}
	s.Insert(lua.LTrue, 1)
	return s.GetTop()
}

// loadedSuffix ends the name of a chunk that load has compiled.
const loadedSuffix = ": load"

// load compiles text in the globals of the script that calls it.
func (in *Interpreter) load(s *lua.LState) int {
	source := s.CheckString(1)
	if len(source) > MaxLoad {
		return push(s, lua.LNil, lua.LString("load takes at most "+strconv.Itoa(MaxLoad>>10)+" KiB"))
	}
	in.allocate(codeBytes + len(source)*sourceBytes)
	caller := *in.vm.frame
	for caller != nil && caller.Fn.IsG {
		caller = caller.Parent
	}
	if caller == nil {
		in.failf("load must be called by a script")
	}
	file, line := in.Where()
	chunk, err := Compile(shorten(file)+":"+strconv.Itoa(line)+loadedSuffix, []byte(source))
	if err != nil {
		s.Push(lua.LNil)
		return 1 + in.pushText(err.Error())
	}
	return push(s, &lua.LFunction{Proto: chunk.proto, Env: caller.Fn.Env})
}

func (in *Interpreter) selectArgs(s *lua.LState) int {
	count := s.GetTop() - 1
	if s.Get(1) == lua.LString("#") {
		return push(s, lua.LNumber(count))
	}
	n := in.intArg(1)
	if n == 0 || n < -count {
		s.ArgError(1, "index out of range")
	}
	if n < 0 {
		return -n
	}
	return max(count-n+1, 0)
}

func (in *Interpreter) setmetatable(s *lua.LState) int {
	t := s.CheckTable(1)
	s.CheckTypes(2, lua.LTNil, lua.LTTable)
	if s.GetMetaField(t, "__metatable") != lua.LNil {
		in.failf("cannot change a protected metatable")
	}
	in.beforeWrite(t, lua.LString("metatable"), lua.LNil)
	t.Metatable = s.Get(2)
	return push(s, t)
}

var numeral = regexp.MustCompile(`^[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|0[xX][[:xdigit:]]+)$`)

func (in *Interpreter) tonumber(s *lua.LState) int {
	base := in.optionalInt(2, 10)
	if n, ok := s.CheckAny(1).(lua.LNumber); ok && base == 10 {
		return push(s, n)
	}
	text := lua.LVAsString(s.Get(1))
	in.spend(len(text))
	text = strings.TrimSpace(text)
	if base == 10 && numeral.MatchString(text) {
		if strings.ContainsAny(text, "xX") {
			text += "p0"
		}
		n, _ := strconv.ParseFloat(text, 64) // a number that is too large is infinite
		return push(s, lua.LNumber(n))
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return push(s, lua.LNumber(n))
	}
	return push(s, lua.LNil)
}
