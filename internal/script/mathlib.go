package script

import (
	"math"
	"math/bits"

	lua "github.com/yuin/gopher-lua"
)

var unaryMath = map[string]func(float64) float64{
	"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt, "exp": exp, "log": log, "log10": log10,
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"deg": func(x float64) float64 { return x * 180 / math.Pi },
	"rad": func(x float64) float64 { return x * math.Pi / 180 },
}

var binaryMath = map[string]func(x, y float64) float64{"atan2": math.Atan2, "fmod": math.Mod, "pow": pow}

// mathLibrary has the functions of the table "math".
type mathLibrary struct{ *Interpreter }

func (in mathLibrary) open() {
	functions := map[string]lua.LGFunction{
		"min": in.fold(math.Min), "max": in.fold(math.Max), "random": in.drawRandom, "randomseed": in.seedRandom,
		"modf": func(s *lua.LState) int {
			whole, fraction := math.Modf(in.numberArg(1))
			return push(s, lua.LNumber(whole), lua.LNumber(fraction))
		},
	}
	for name, f := range unaryMath {
		functions[name] = func(s *lua.LState) int { return push(s, lua.LNumber(f(in.numberArg(1)))) }
	}
	for name, f := range binaryMath {
		functions[name] = func(s *lua.LState) int { return push(s, lua.LNumber(f(in.numberArg(1), in.numberArg(2)))) }
	}
	in.library.RawSetString(powerFunction, in.state.NewFunction(in.power))
	module := in.module("math")
	in.register(module, functions)
	module.RawSetString("pi", lua.LNumber(math.Pi))
	module.RawSetString("huge", lua.LNumber(math.Inf(1)))
}

func (in mathLibrary) fold(f func(x, y float64) float64) lua.LGFunction {
	return func(s *lua.LState) int {
		result := in.numberArg(1)
		for i := 2; i <= s.GetTop(); i++ {
			result = f(result, in.numberArg(i))
		}
		return push(s, lua.LNumber(result))
	}
}

func (in mathLibrary) drawRandom(s *lua.LState) int {
	draw := in.options.Random
	if draw == nil {
		draw = in.random.Uint64
	}
	if s.GetTop() == 0 {
		return push(s, lua.LNumber(draw()>>11)/(1<<53))
	}
	low, high := 1, in.intArg(1)
	if s.GetTop() > 1 {
		low, high = high, in.intArg(2)
	}
	if low > high {
		in.failf("math.random: there is no whole number from %d to %d", low, high)
	}
	offset, _ := bits.Mul64(draw(), uint64(high-low+1))
	return push(s, lua.LNumber(low+int(offset)))
}

func (in mathLibrary) seedRandom(*lua.LState) int {
	if in.options.Random != nil {
		in.failf("math.randomseed cannot be used here, because the game has the seed")
	}
	in.random.Seed(math.Float64bits(in.numberArg(1)), 0)
	return 0
}
