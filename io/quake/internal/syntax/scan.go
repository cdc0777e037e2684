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
	text      string
	at, line  int
	fault     *Error
	onComment func(text string)
	meter     input.Meter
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
			if s.at++; c == '\n' || c == '\r' && !strings.HasPrefix(s.text[s.at:], "\n") {
				s.line++
			}
		case c == ';' || c == '/' && strings.HasPrefix(s.text[s.at:], "//"):
			comment := restOfLine(s.text[s.at:])
			if s.at += len(comment); s.onComment != nil {
				s.onComment(comment)
			}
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
	v, err := strconv.ParseFloat(word, 64)
	switch {
	case err == nil:
	case notANumber.MatchString(word):
		return math.NaN()
	default:
		s.at -= len(word)
		s.unexpected("a number")
	}
	return v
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
	return s.upToBlank()
}

// quoted takes a text in quotes. Backslashes are kept as they are.
func (s *scanner) quoted() string {
	if s.expect('"'); s.fault != nil {
		return ""
	}
	for end := s.at; end < len(s.text); end++ {
		if s.text[end] == '"' && (s.text[end-1] != '\\' || closes(s.text[end+1:])) {
			text := s.text[s.at:end]
			s.at, s.line = end+1, s.line+strings.Count(text, "\n")
			return text
		}
	}
	s.failf("a quote is not closed")
	return ""
}

// closes tells by what follows a \" whether it ends a text whose last character
// is a backslash. Otherwise it is a quote within the text.
func closes(after string) bool {
	const lookAhead = 1024
	after = strings.TrimLeft(restOfLine(after[:min(len(after), lookAhead)]), " \t")
	return after == "" || strings.IndexByte(`"{}/;`, after[0]) >= 0 && (strings.Count(after, `"`)-strings.Count(after, `\"`))%2 == 0
}
