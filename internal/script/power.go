package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// Go's Exp, Log and Pow use whichever instructions the processor has, and so differ in the last digit between
// machines. The functions here use only operations that IEEE 754 rounds exactly. Each product is converted
// with float64 before it is added to anything, which forbids the compiler to fuse the two.

// ln2High has few enough digits for its product with any exponent to be exact, and ln2Low is the rest of ln 2.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// exp sums the Taylor series of what is left of x beside a multiple of ln 2.
func exp(x float64) float64 {
	const terms, beyondRange = 14, 800
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -beyondRange), beyondRange)
	twos := math.Round(x / math.Ln2)
	rest := x - float64(twos*ln2High) - float64(twos*ln2Low)
	sum := 1.0
	for n := terms; n > 0; n-- {
		sum = 1 + float64(sum*rest)/float64(n)
	}
	return math.Ldexp(sum, int(twos))
}

// log sums the series of 2 artanh((m-1)/(m+1)) for a mantissa m near 1.
func log(x float64) float64 {
	const lastPower = 23
	if x <= 0 || math.IsNaN(x) || math.IsInf(x, 1) {
		return math.Log(x)
	}
	mantissa, twos := math.Frexp(x)
	if mantissa < math.Sqrt2/2 {
		mantissa, twos = float64(2*mantissa), twos-1
	}
	s, sum := (mantissa-1)/(mantissa+1), 0.0
	for n := lastPower; n > 1; n -= 2 {
		sum = float64((sum + 2/float64(n)) * s * s)
	}
	small := float64(s*sum) + float64(float64(twos)*ln2Low)
	return float64(float64(twos)*ln2High) + (float64(2*s) + small)
}

// log10 is exact for the powers of ten, so that it can count digits.
func log10(x float64) float64 {
	result := log(x) / math.Ln10
	if whole := math.Round(result); math.Abs(whole) < 309 && math.Pow10(int(whole)) == x {
		return whole
	}
	return result
}

// pow leaves whole exponents, square roots and the special cases to Go, which needs no exponential for them.
func pow(x, y float64) float64 {
	whole, fraction := math.Modf(y)
	if fraction == 0 || math.Abs(y) == 0.5 || x <= 0 || math.IsInf(x, 0) || math.IsInf(y, 0) {
		return math.Pow(x, y)
	}
	return math.Pow(x, whole) * exp(float64(fraction*log(x)))
}

// powerFunction is the global that the operator ^ is compiled to a call of. No script can declare such a name.
const powerFunction = "(power)"

func (in mathLibrary) power(s *lua.LState) int {
	x, y := s.Get(1), s.Get(2)
	for _, operand := range [2]lua.LValue{x, y} {
		if method := s.GetMetaField(operand, "__pow"); method != lua.LNil {
			push(s, method, x, y)
			s.Call(2, 1)
			return 1
		}
		if v := (Value{operand}); !isScalar(v.Kind()) {
			in.failf("attempt to do arithmetic on %s", v.describe())
		}
	}
	return push(s, lua.LNumber(pow(in.numberArg(1), in.numberArg(2))))
}
