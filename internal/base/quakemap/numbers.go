package quakemap

import (
	"math"
	"strconv"
	"strings"
)

// ParseNumbers fills v if the value of a key is just so many finite numbers.
func ParseNumbers(text string, v []float64) bool {
	words := strings.Fields(text)
	if len(words) != len(v) {
		return false
	}
	numbers := make([]float64, len(v))
	for i, word := range words {
		n, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return false
		}
		numbers[i] = n
	}
	copy(v, numbers)
	return true
}

// AppendNumber adds the fewest digits that read back as v. Zero has no sign.
func AppendNumber(out []byte, v float64) []byte {
	switch size := math.Abs(v); {
	case size < 1e15 && v == math.Trunc(v):
		return strconv.AppendInt(out, int64(v), 10)
	case size < 1e-30 || size >= 1e21:
		return strconv.AppendFloat(out, v, 'e', -1, 64)
	}
	return strconv.AppendFloat(out, v, 'f', -1, 64)
}

// FormatNumbers returns one or more numbers as the value of a key.
func FormatNumbers(v ...float64) string {
	var out []byte
	for _, n := range v {
		out = append(AppendNumber(out, n), ' ')
	}
	return string(out[:len(out)-1])
}

// Respelled is [FormatNumbers] for a key that had the value old. Numbers that have
// not changed keep their spelling.
func Respelled(old string, v ...float64) string {
	was := make([]float64, len(v))
	if !ParseNumbers(old, was) {
		return FormatNumbers(v...)
	}
	words, changed := strings.Fields(old), false
	for i := range v {
		if v[i] != was[i] {
			words[i], changed = FormatNumbers(v[i]), true
		}
	}
	if !changed {
		return old
	}
	return strings.Join(words, " ")
}
