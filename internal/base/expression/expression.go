// Package expression reads and evaluates the small language in which TrenchBroom's
// game configurations and the model() of entity classes are written: JSON with
// comments, names, the operators of C, and {{ condition -> value, fallback }}.
// It touches no file.
package expression

import (
	"math"
	"strconv"
	"strings"
)

// Kind is the type of a [Value].
type Kind uint8

// The kinds. A truth is the number 0 or 1.
const (
	Undefined Kind = iota
	Number
	Text
	List
	Map
)

// Value is what an expression gives.
type Value struct {
	Kind   Kind
	Number float64
	Text   string
	List   []Value
	Map    map[string]Value
}

// Keys gives the text that a name stands for, which is empty for an unknown name.
type Keys func(name string) string

// Expression is a parsed text. Evaluating it never fails.
type Expression func(Keys) Value

func number(n float64) Value { return Value{Kind: Number, Number: n} }

func text(s string) Value { return Value{Kind: Text, Text: s} }

func truth(b bool) Value {
	if b {
		return number(1)
	}
	return number(0)
}

func constant(v Value) Expression { return func(Keys) Value { return v } }

// Float returns v as a finite number, and whether it is one. An empty text counts as 0.
func (v Value) Float() (float64, bool) {
	n, ok := v.Number, v.Kind == Number
	if v.Kind == Text {
		spelled := strings.TrimSpace(v.Text)
		parsed, err := strconv.ParseFloat(spelled, 64)
		n, ok = parsed, err == nil || spelled == ""
	}
	if !ok || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false
	}
	return n, true
}

func (v Value) whole() int64 {
	n, _ := v.Float()
	return int64(min(max(n, -1<<53), 1<<53))
}

func (v Value) holds() bool {
	if n, ok := v.Float(); ok {
		return n != 0
	}
	return v.Text != "" && !strings.EqualFold(v.Text, "false") || len(v.List)+len(v.Map) > 0
}

func (v Value) spelled() string {
	if v.Kind == Number {
		return strconv.FormatFloat(v.Number, 'g', -1, 64)
	}
	return v.Text
}
