package syntax

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"fio-editor/io/internal/input"
)

// scanner walks the text. Its first fault sticks, and all that follows does nothing.
type scanner struct {
	text     string
	at, line int
	fault    *Error
	meter    input.Meter

	// layout and words hold the line being read, as far as the offset recorded.
	layout, words []byte
	recorded      int
}

// record adds the token that starts at an offset, and has just been passed, to the line.
func (s *scanner) record(start int, token byte) {
	if s.fault == nil {
		s.layout = append(append(s.layout, s.text[s.recorded:start]...), token)
		s.recorded = s.at
	}
}

// endLine returns the whole layout of the line, and all its numbers as they are spelled.
func (s *scanner) endLine() Format {
	s.layout = append(s.layout, s.trail()...)
	f := Format{Layout: string(s.layout), Spelling: string(s.words)}
	s.layout, s.words = s.layout[:0], s.words[:0]
	return f
}

// trail takes the blanks after the last token, and the comment and line end if those follow.
func (s *scanner) trail() string {
	start := s.recorded
	rest := strings.TrimLeftFunc(s.text[start:], func(r rune) bool { return r <= ' ' && r != '\r' && r != '\n' })
	if startsComment(rest) {
		rest = rest[len(restOfLine(rest)):]
	}
	if after, ok := strings.CutPrefix(strings.TrimLeft(rest, "\r"), "\n"); ok {
		rest = after
	} else {
		rest = strings.TrimPrefix(rest, "\r")
	}
	s.recorded = len(s.text) - len(rest)
	return s.text[start:s.recorded]
}

func startsComment(text string) bool {
	return strings.HasPrefix(text, ";") || strings.HasPrefix(text, "//")
}

func (s *scanner) failf(format string, a ...any) {
	if s.fault == nil {
		s.fault = &Error{s.line, fmt.Sprintf(format, a...)}
	}
}

// peek passes blanks and comments, and returns the next byte: 0 at the end and after a fault.
func (s *scanner) peek() byte {
	for s.fault == nil && s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case c <= ' ':
			s.at++
			if c == '\n' || c == '\r' && !strings.HasPrefix(s.text[s.at:], "\n") {
				s.line++
			}
		case startsComment(s.text[s.at:]):
			s.at += len(restOfLine(s.text[s.at:]))
		default:
			return c
		}
	}
	return 0
}

func restOfLine(text string) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

func (s *scanner) accept(c byte) bool {
	found := s.peek() == c
	if found {
		s.at++
		s.record(s.at-1, c)
	}
	return found
}

func (s *scanner) expect(c byte) {
	if !s.accept(c) {
		s.unexpected(string(c))
	}
}

func (s *scanner) unexpected(wanted string) {
	if s.peek() == 0 {
		s.failf("expected %s, found the end of the file", wanted)
	} else {
		s.failf("expected %s, found %.30q", wanted, s.upToBlank())
	}
}

// upToBlank takes a run of anything but blanks.
func (s *scanner) upToBlank() string {
	start := s.at
	for s.at < len(s.text) && s.text[s.at] > ' ' {
		s.at++
	}
	return s.text[start:s.at]
}

// word takes a number or a keyword.
func (s *scanner) word() string {
	if s.peek() == 0 {
		return ""
	}
	start := s.at
	for ; s.at < len(s.text); s.at++ {
		switch c := s.text[s.at]; c {
		case '(', ')', '[', ']', '{', '}', '"', ';', '/':
			return s.text[start:s.at]
		default:
			if c <= ' ' {
				return s.text[start:s.at]
			}
		}
	}
	return s.text[start:]
}

// notANumber matches how C libraries print what is not finite.
var notANumber = regexp.MustCompile(`(?i)^[-+]?(nan|1\.#(qnan|snan|ind|inf)\d*)$`)

func (s *scanner) number() float64 {
	word := s.word()
	v, ok := parseNumber(word)
	if !ok {
		s.at -= len(word)
		s.unexpected("a number")
	}
	s.record(s.at-len(word), numberToken)
	s.words = append(append(s.words, word...), ' ')
	return v
}

func parseNumber(word string) (float64, bool) {
	if v, err := strconv.ParseFloat(word, 64); err == nil {
		return v, true
	}
	return math.NaN(), notANumber.MatchString(word)
}

// numbers fills v from between two brackets.
func (s *scanner) numbers(opening byte, v []float64, closing byte) {
	s.expect(opening)
	for i := range v {
		v[i] = s.number()
	}
	s.expect(closing)
}

// material takes a name, which may hold any bracket, or be quoted.
func (s *scanner) material() string {
	if s.peek() == '"' {
		return s.quoted()
	}
	name := s.upToBlank()
	s.record(s.at-len(name), materialToken)
	return name
}

// quoted takes a text in quotes. Backslashes are kept as they are.
func (s *scanner) quoted() string {
	s.expect('"')
	if s.fault != nil {
		return ""
	}
	for end := s.at; end < len(s.text); end++ {
		if s.text[end] == '"' && (s.text[end-1] != '\\' || closes(s.text[end+1:])) {
			text := s.text[s.at:end]
			s.at, s.line = end+1, s.line+strings.Count(text, "\n")
			s.recorded = s.at
			return text
		}
	}
	s.failf("a quote is not closed")
	return ""
}

var startsKey = regexp.MustCompile(`^"[^"\\\s][^"\\]*"[ \t]*"`)

// closes tells by what follows a \" whether it ends a text whose last character
// is a backslash. Otherwise it is a quote within the text.
func closes(after string) bool {
	const lookAhead = 1024
	after = strings.TrimLeft(restOfLine(after[:min(len(after), lookAhead)]), " \t")
	if after == "" || startsKey.MatchString(after) {
		return true
	}
	return strings.IndexByte(`"{}/;`, after[0]) >= 0 && (strings.Count(after, `"`)-strings.Count(after, `\"`))%2 == 0
}
