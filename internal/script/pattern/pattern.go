// Package pattern matches Lua 5.1's string patterns. Unlike gopher-lua's matcher,
// it reports its work as it goes, so that a pattern that backtracks for ever can be stopped.
package pattern

import (
	"errors"
	"strings"
)

// The limits of a pattern.
const (
	MaxCaptures = 32
	maxDepth    = 200 // repetitions and captures in progress
)

// Capture is a part of the subject in bytes from 0, or with IsPosition only a place in it.
type Capture struct {
	Start, End int
	IsPosition bool
}

// Match is the part of the subject that a pattern matched.
type Match struct {
	Start, End int
	Captures   []Capture
}

// Results returns the captures, or the whole match if the pattern has none.
func (m Match) Results() []Capture {
	if len(m.Captures) == 0 {
		return []Capture{{Start: m.Start, End: m.End}}
	}
	return m.Captures
}

const (
	noMatch = -1
	open    = -1 // the End of a capture whose closing bracket has not been reached
)

type matcher struct {
	subject  string
	captures []Capture
	depth    int
	spend    func(steps int)
	err      error
}

// Find returns the first match at or after an offset. It calls spend for each step, which may panic to end the search.
func Find(subject, pattern string, from int, spend func(steps int)) (match Match, found bool, err error) {
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := matcher{subject: subject, spend: spend}
	for start := from; start <= len(subject); start++ {
		end := m.match(start, pattern)
		if m.err != nil {
			return Match{}, false, m.err
		}
		if end != noMatch {
			return Match{start, end, m.captures}, true, nil
		}
		if anchored {
			break
		}
	}
	return Match{}, false, nil
}

func (m *matcher) fail(message string) int {
	if m.err == nil {
		m.err = errors.New("the pattern " + message)
	}
	return noMatch
}

// match returns where the rest of a pattern ends if it starts at an offset.
func (m *matcher) match(at int, pattern string) int {
	if m.depth >= maxDepth {
		return m.fail("is too complex")
	}
	m.depth++
	defer func() { m.depth-- }()
	for at != noMatch && m.err == nil {
		m.spend(1)
		switch {
		case pattern == "":
			return m.finish(at)
		case pattern == "$":
			if at < len(m.subject) {
				return noMatch
			}
			return m.finish(at)
		case pattern[0] == '(':
			return m.openCapture(at, pattern[1:])
		case pattern[0] == ')':
			return m.closeCapture(at, pattern[1:])
		case strings.HasPrefix(pattern, "%b"):
			at, pattern = m.balanced(at, pattern[2:])
		case strings.HasPrefix(pattern, "%f"):
			at, pattern = m.frontier(at, pattern[2:])
		case len(pattern) > 1 && pattern[0] == '%' && isDigit(pattern[1]):
			at, pattern = m.backReference(at, int(pattern[1])-'1'), pattern[2:]
		default:
			item, rest := m.cutItem(pattern)
			if rest != "" && strings.IndexByte("*+-?", rest[0]) >= 0 {
				return m.repeated(at, item, rest[0], rest[1:])
			}
			if !m.accepts(item, at) {
				return noMatch
			}
			at, pattern = at+1, rest
		}
	}
	return noMatch
}

func (m *matcher) finish(at int) int {
	for _, c := range m.captures {
		if c.End == open {
			return m.fail("has a '(' that is not closed")
		}
	}
	return at
}

func (m *matcher) repeated(at int, item string, quantifier byte, rest string) int {
	if quantifier == '-' {
		for ; ; at++ {
			if end := m.match(at, rest); end != noMatch || !m.accepts(item, at) {
				return end
			}
		}
	}
	count, least := 0, 0
	if quantifier == '+' {
		least = 1
	}
	for (quantifier != '?' || count == 0) && m.accepts(item, at+count) {
		count++
	}
	for ; count >= least; count-- {
		if end := m.match(at+count, rest); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) openCapture(at int, rest string) int {
	if len(m.captures) == MaxCaptures {
		return m.fail("has too many captures")
	}
	capture := Capture{Start: at, End: open}
	if after, ok := strings.CutPrefix(rest, ")"); ok {
		capture, rest = Capture{Start: at, End: at, IsPosition: true}, after
	}
	m.captures = append(m.captures, capture)
	end := m.match(at, rest)
	if end == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end
}

func (m *matcher) closeCapture(at int, rest string) int {
	for i := len(m.captures) - 1; i >= 0; i-- {
		if m.captures[i].End == open {
			m.captures[i].End = at
			end := m.match(at, rest)
			if end == noMatch {
				m.captures[i].End = open
			}
			return end
		}
	}
	return m.fail("has a ')' that closes nothing")
}

func (m *matcher) backReference(at, index int) int {
	if index < 0 || index >= len(m.captures) || m.captures[index].End == open {
		return m.fail("refers to a capture that it does not have")
	}
	captured := m.subject[m.captures[index].Start:m.captures[index].End]
	m.spend(len(captured) / 32)
	if !strings.HasPrefix(m.subject[at:], captured) {
		return noMatch
	}
	return at + len(captured)
}

func (m *matcher) balanced(at int, pattern string) (end int, rest string) {
	if len(pattern) < 2 {
		return m.fail("needs two characters after '%b'"), ""
	}
	if at == len(m.subject) || m.subject[at] != pattern[0] {
		return noMatch, ""
	}
	depth := 1
	for at++; at < len(m.subject); at++ {
		m.spend(1)
		switch m.subject[at] {
		case pattern[1]:
			depth--
		case pattern[0]:
			depth++
		}
		if depth == 0 {
			return at + 1, pattern[2:]
		}
	}
	return noMatch, ""
}

func (m *matcher) frontier(at int, pattern string) (end int, rest string) {
	if !strings.HasPrefix(pattern, "[") {
		return m.fail("needs '[' after '%f'"), ""
	}
	set, rest := m.cutItem(pattern)
	var before, after byte
	if at > 0 {
		before = m.subject[at-1]
	}
	if at < len(m.subject) {
		after = m.subject[at]
	}
	if m.err != nil || inSet(set, before) || !inSet(set, after) {
		return noMatch, ""
	}
	return at, rest
}
