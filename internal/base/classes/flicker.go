package classes

import (
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
)

type flickerStyle struct{ name, pattern string }

// flickerStyles has Quake's light styles, each at its number.
var flickerStyles = []flickerStyle{
	{"steady", ""},
	{"flicker", "mmnmmommommnonmmonqnmmo"},
	{"strong pulse", "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba"},
	{"candle", "mmmmmaaaaammmmmaaaaaabcdefgabcdefg"},
	{"fast strobe", "mamamamamama"},
	{"gentle pulse", "jklmnopqrstuvwxyzyxwvutsrqponmlkj"},
	{"flicker 2", "nmonqnmomnmomomno"},
	{"candle 2", "mmmaaaabcdefgmmmmaaaammmaamm"},
	{"candle 3", "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa"},
	{"slow strobe", "aaaaaaaazzzzzzzz"},
	{"fluorescent", "mmamammmmammamamaaamammma"},
	{"slow pulse", "abcdefghijklmnopqrrqponmlkjihgfedcba"},
}

func flickerNames() (names []string) {
	for _, style := range flickerStyles {
		names = append(names, style.name)
	}
	return names
}

// QuakeStyle returns the number of the style that has a pattern.
func QuakeStyle(pattern string) (number int, ok bool) {
	number = slices.IndexFunc(flickerStyles, func(s flickerStyle) bool { return s.pattern == pattern })
	return number, number >= 0
}

// Flicker returns the letters by which a light's brightness varies, from a to z, or "" if it is steady.
// A pattern of its own counts before a style, and only its letters do.
func (r Reader) Flicker() string {
	own := strings.Map(func(c rune) rune {
		if c < 'a' || c > 'z' {
			return -1
		}
		return c
	}, strings.ToLower(r.Text("pattern")))
	if own != "" {
		return own
	}
	chosen := r.Text("flicker")
	for number, style := range flickerStyles {
		if strings.EqualFold(chosen, style.name) || chosen == strconv.Itoa(number) {
			return style.pattern
		}
	}
	return ""
}

// FlickerLevel returns how bright a pattern shows a light at a tick: 0 is dark, and 1 as without a pattern.
func FlickerLevel(pattern string, tick int64) float32 {
	const ticksPerLetter = document.TicksPerSecond / 10
	if pattern == "" {
		return 1
	}
	return float32(pattern[max(tick, 0)/ticksPerLetter%int64(len(pattern))]-'a') / ('m' - 'a')
}

// quakeFlicker names the style of a light. Those from 32 on are steady lights that can be switched.
func (r Reader) quakeFlicker() (document.Value, bool) {
	const fluorescent = 10
	number := r.keyOr("style", 0)
	if number == 0 && r.is("light_fluorospark") {
		number = fluorescent
	}
	if number < 1 || number >= float64(len(flickerStyles)) {
		return document.Value{}, false
	}
	return given(flickerStyles[int(number)].name)
}
