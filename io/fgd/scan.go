package fgd

import (
	"fmt"
	"regexp"
	"strings"
)

// tokenKind is one of the constants below, or else a character of [punctuation].
type tokenKind byte

const (
	endToken tokenKind = iota
	wordToken
	stringToken
)

const punctuation = "@()[]{}:=,+"

type token struct {
	kind tokenKind
	text string
	line int
}

// scanner holds the token in hand. After an error that is always the end.
type scanner struct {
	file, rest string
	line       int
	token      token
	err        error
}

func newScanner(file, text string) scanner {
	s := scanner{file: file, rest: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), line: 1}
	s.next()
	return s
}

func (s *scanner) stop(err error) {
	if s.err == nil {
		s.err = err
		s.rest = ""
		s.token = token{}
	}
}

func (s *scanner) failAt(line int, format string, a ...any) {
	s.stop(fmt.Errorf("%s:%d: %s", s.file, line, fmt.Sprintf(format, a...)))
}

func (s *scanner) take(n int) (text string) {
	text, s.rest = s.rest[:n], s.rest[n:]
	s.line += strings.Count(text, "\n")
	return text
}

// takeUntil takes bytes up to the first at which end holds.
func (s *scanner) takeUntil(end func(rest string) bool) string {
	n := 0
	for n < len(s.rest) && !end(s.rest[n:]) {
		n++
	}
	return s.take(n)
}

// next returns the token in hand, and takes the one after it.
func (s *scanner) next() token {
	last := s.token
	for {
		s.takeUntil(func(rest string) bool { return rest[0] > ' ' })
		if !strings.HasPrefix(s.rest, "//") {
			break
		}
		s.takeUntil(func(rest string) bool { return rest[0] == '\n' })
	}
	switch line := s.line; {
	case s.rest == "":
		s.token = token{line: line}
	case s.rest[0] == '"':
		s.quoted()
	case strings.IndexByte(punctuation, s.rest[0]) >= 0:
		text := s.take(1)
		s.token = token{tokenKind(text[0]), text, line}
	default:
		s.token = token{wordToken, s.word(), line}
	}
	return last
}

// beforeExponent matches what stands before the + of a number such as 1e+3.
var beforeExponent = regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)[eE]$`)

func (s *scanner) word() string {
	ends := func(rest string) bool {
		return rest[0] <= ' ' || strings.IndexByte(punctuation+`"`, rest[0]) >= 0 || strings.HasPrefix(rest, "//")
	}
	word := s.takeUntil(ends)
	if strings.HasPrefix(s.rest, "+") && beforeExponent.MatchString(word) {
		word += s.take(1)
		word += s.takeUntil(ends)
	}
	return word
}

// quoted takes a text. A \" is a quote within it, unless it is the last on its line.
func (s *scanner) quoted() {
	line := s.line
	for i := 1; i < len(s.rest); i++ {
		if s.rest[i] != '"' {
			continue
		}
		if after := strings.IndexAny(s.rest[i+1:], "\"\n"); s.rest[i-1] != '\\' || after < 0 || s.rest[i+1+after] == '\n' {
			s.token = token{stringToken, strings.ReplaceAll(s.take(i + 1)[1:i], `\"`, `"`), line}
			return
		}
	}
	s.failAt(line, "a quote is not closed")
}

// peek returns the token after the one in hand.
func (s *scanner) peek() token {
	ahead := *s
	ahead.next()
	return ahead.token
}

func (s *scanner) accept(kind tokenKind) bool {
	found := s.token.kind == kind
	if found {
		s.next()
	}
	return found
}

func (s *scanner) expect(kind tokenKind, wanted string) string {
	switch s.token.kind {
	case kind:
		return s.next().text
	case endToken:
		s.failAt(s.token.line, "expected %s, found the end of the file", wanted)
	default:
		s.failAt(s.token.line, "expected %s, found %.30q", wanted, s.token.text)
	}
	return ""
}

// enclosed takes the bracket in hand and all up to its partner, and returns what is between.
func (s *scanner) enclosed(closing tokenKind) (inside []token) {
	opening := s.next()
	for depth := 1; ; {
		t := s.next()
		switch t.kind {
		case endToken:
			s.failAt(opening.line, "the %s here is not closed", opening.text)
			return nil
		case opening.kind:
			depth++
		case closing:
			depth--
			if depth == 0 {
				return inside
			}
		}
		inside = append(inside, t)
	}
}
