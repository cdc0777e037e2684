package script

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestThePortableFunctionsAgreeWithGos(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := rapid.Float64Range(1e-9, 1e9).Draw(t, "x"), rapid.Float64Range(-20, 20).Draw(t, "y")
		for name, pair := range map[string][2]float64{
			"exp": {exp(30 * y), math.Exp(30 * y)}, "log": {log(x), math.Log(x)}, "pow": {pow(x, y), math.Pow(x, y)},
		} {
			if math.Abs(pair[0]-pair[1]) > 2e-14*math.Abs(pair[1]) {
				t.Fatalf("%s gives %v, and Go's %v", name, pair[0], pair[1])
			}
		}
	})
}

func TestPowersKeepTheirSpecialCases(t *testing.T) {
	expect(t, [][2]string{
		{`return math.exp(0), math.log(1), math.log10(1000), math.exp(-1/0), math.exp(1000) == math.huge`, "1 0 3 0 true"},
		{`local n = 3; return 2 ^ n, -n ^ 2, 9 ^ 0.5, 0 ^ 1.5, 2 ^ n ^ 2, "2" ^ n`, "8 -9 3 0 512 8"},
		{`local function two() return 2, 5 end; return 3 ^ two(), 7.3 ^ 1.7 == math.pow(7.3, 1.7)`, "9 true"},
		{`return setmetatable({}, {__pow = function(_, y) return y end}) ^ 1.5`, "1.5"},
		{`return 2 ^ nil`, "a.lua:1: attempt to do arithmetic on nil"},
	})
}
