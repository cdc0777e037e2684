package expression

import (
	"cmp"
	"math"
)

// maxText bounds a text that is joined from others.
const maxText = 4096

type operator struct {
	// precedence is higher for one that binds tighter.
	precedence int
	apply      func(a, b Value) Value
}

var operators = map[string]operator{
	"->": {1, when},
	"||": {2, func(a, b Value) Value { return truth(a.holds() || b.holds()) }},
	"&&": {3, func(a, b Value) Value { return truth(a.holds() && b.holds()) }},
	"|":  {4, bitwise(func(a, b int64) int64 { return a | b })},
	"^":  {5, bitwise(func(a, b int64) int64 { return a ^ b })},
	"&":  {6, bitwise(func(a, b int64) int64 { return a & b })},
	"==": {7, func(a, b Value) Value { return truth(compare(a, b) == 0) }},
	"!=": {7, func(a, b Value) Value { return truth(compare(a, b) != 0) }},
	"<":  {8, func(a, b Value) Value { return truth(compare(a, b) < 0) }},
	"<=": {8, func(a, b Value) Value { return truth(compare(a, b) <= 0) }},
	">":  {8, func(a, b Value) Value { return truth(compare(a, b) > 0) }},
	">=": {8, func(a, b Value) Value { return truth(compare(a, b) >= 0) }},
	"<<": {9, bitwise(func(a, b int64) int64 { return a << uint64(b) })},
	">>": {9, bitwise(func(a, b int64) int64 { return a >> uint64(b) })},
	"+":  {10, add},
	"-":  {10, arithmetic(func(a, b float64) float64 { return a - b })},
	"*":  {11, arithmetic(func(a, b float64) float64 { return a * b })},
	"/":  {11, arithmetic(func(a, b float64) float64 { return a / b })},
	"%":  {11, arithmetic(math.Mod)},
}

var prefixes = map[string]func(Value) Value{
	"!": func(v Value) Value { return truth(!v.holds()) },
	"~": func(v Value) Value { return number(float64(^v.whole())) },
	"+": func(v Value) Value { return add(number(0), v) },
	"-": func(v Value) Value { return operators["-"].apply(number(0), v) },
}

func when(condition, result Value) Value {
	if condition.holds() {
		return result
	}
	return Value{}
}

func bitwise(f func(a, b int64) int64) func(a, b Value) Value {
	return func(a, b Value) Value { return number(float64(f(a.whole(), b.whole()))) }
}

func arithmetic(f func(a, b float64) float64) func(a, b Value) Value {
	return func(a, b Value) Value {
		x, isX := a.Float()
		y, isY := b.Float()
		if !isX || !isY {
			return Value{}
		}
		return number(f(x, y))
	}
}

// add joins two texts, or a text that is no number with anything, and otherwise adds numbers.
func add(a, b Value) Value {
	sum := arithmetic(func(x, y float64) float64 { return x + y })(a, b)
	if sum.Kind == Number && (a.Kind != Text || b.Kind != Text) {
		return sum
	}
	if len(a.Text)+len(b.Text) > maxText {
		return Value{}
	}
	return text(a.spelled() + b.spelled())
}

// compare orders two texts as texts, and anything else as numbers where both are.
func compare(a, b Value) int {
	x, isX := a.Float()
	y, isY := b.Float()
	if isX && isY && (a.Kind != Text || b.Kind != Text) {
		return cmp.Compare(x, y)
	}
	return cmp.Compare(a.spelled(), b.spelled())
}
