package expression

import (
	"fmt"
	"strings"
)

// Error is a fault in the text of an expression.
type Error struct {
	Line  int // from 1
	Cause string
}

func (e *Error) Error() string { return e.Cause }

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	textToken
	markToken
)

type token struct {
	kind tokenKind
	text string
}

// scanner holds the token in hand. After an error that is always the end.
type scanner struct {
	source, rest string
	token        token
	err          *Error
}

var unescaper = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`)

func (s *scanner) failf(format string, a ...any) {
	if s.err == nil {
		s.err = &Error{Line: 1 + strings.Count(s.source[:len(s.source)-len(s.rest)], "\n"), Cause: fmt.Sprintf(format, a...)}
	}
	s.rest, s.token = "", token{}
}

func isWordByte(b byte) bool {
	return b == '_' || b == '.' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z' || b >= 0x80
}

// next returns the token in hand, and takes the one after it.
func (s *scanner) next() token {
	last := s.token
	for {
		s.rest = strings.TrimLeft(s.rest, " \t\r\n")
		if !strings.HasPrefix(s.rest, "//") {
			break
		}
		_, s.rest, _ = strings.Cut(s.rest, "\n")
	}
	n := 1
	switch {
	case s.rest == "":
		s.token = token{}
		return last
	case s.rest[0] == '"' || s.rest[0] == '\'':
		for ; n < len(s.rest) && s.rest[n] != s.rest[0]; n++ {
			if s.rest[n] == '\\' {
				n++
			}
		}
		if n >= len(s.rest) {
			s.failf("a quote is not closed")
			return last
		}
		s.token = token{textToken, unescaper.Replace(s.rest[1:n])}
		n++
	case isWordByte(s.rest[0]):
		for n < len(s.rest) && isWordByte(s.rest[n]) {
			n++
		}
		s.token = token{wordToken, s.rest[:n]}
	default:
		if len(s.rest) > 1 && operators[s.rest[:2]].apply != nil {
			n = 2
		}
		s.token = token{markToken, s.rest[:n]}
	}
	s.rest = s.rest[n:]
	return last
}

func (s *scanner) accept(mark string) bool {
	found := s.token == token{markToken, mark}
	if found {
		s.next()
	}
	return found
}

func (s *scanner) expect(mark string) {
	if !s.accept(mark) {
		s.unexpected(mark)
	}
}

func (s *scanner) unexpected(wanted string) {
	if s.token.kind == endToken {
		s.failf("expected %s, found the end", wanted)
	} else {
		s.failf("expected %s, found %.30q", wanted, s.token.text)
	}
}

// Enclosed returns the start of a text up to the ) that closes a ( before it, or all of it if there is none.
func Enclosed(source string) string {
	s := scanner{source: source, rest: source}
	for depth := 1; ; {
		s.next()
		switch s.token {
		case token{}:
			return source
		case token{markToken, "("}:
			depth++
		case token{markToken, ")"}:
			depth--
			if depth == 0 {
				return source[:len(source)-len(s.rest)-1]
			}
		}
	}
}
