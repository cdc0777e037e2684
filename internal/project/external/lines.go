package external

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

const (
	maxLineLength = 1000 // bytes; a longer line is broken
	maxWaiting    = 2000 // lines; older ones are dropped if nobody takes them
)

var escapes = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f]`)

// Lines cuts a program's output into lines of plain text, for another goroutine
// to take. However fast they come, it holds a bounded number.
type Lines struct {
	// Ready is called when there is a line to take, and not again until [Lines.Take].
	Ready func()

	mu       sync.Mutex
	partial  []byte
	returned bool // the partial line ends in a carriage return
	waiting  []string
	dropped  int
	notified bool
}

// Write implements [io.Writer]. Text after a carriage return replaces the line, as a progress meter expects.
func (l *Lines) Write(p []byte) (int, error) {
	l.change(func() {
		for _, c := range p {
			switch {
			case c == '\n':
				l.endLine()
			case c == '\r':
				l.returned = true
			case l.returned:
				l.partial, l.returned = append(l.partial[:0], c), false
			default:
				if startsRune := c&0xc0 != 0x80; len(l.partial) >= maxLineLength && (startsRune || len(l.partial) > maxLineLength+3) {
					l.endLine()
				}
				l.partial = append(l.partial, c)
			}
		}
	})
	return len(p), nil
}

// Line adds a whole line.
func (l *Lines) Line(text string) { l.change(func() { l.add(text) }) }

// Finish ends the last line, if it has been begun.
func (l *Lines) Finish() {
	l.change(func() {
		if len(l.partial) > 0 {
			l.endLine()
		}
	})
}

// Take returns the lines that have come since it was last called.
func (l *Lines) Take() (lines []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.dropped > 0 {
		lines = []string{fmt.Sprintf("(%d lines came too fast to be shown)", l.dropped)}
	}
	for _, line := range l.waiting {
		lines = append(lines, strings.ReplaceAll(escapes.ReplaceAllString(strings.ToValidUTF8(line, "\ufffd"), ""), "\t", "    "))
	}
	l.waiting = nil
	l.dropped = 0
	l.notified = false
	return lines
}

func (l *Lines) change(do func()) {
	l.mu.Lock()
	do()
	tell := !l.notified && len(l.waiting) > 0
	l.notified = l.notified || tell
	l.mu.Unlock()
	if tell && l.Ready != nil {
		l.Ready()
	}
}

func (l *Lines) endLine() {
	l.add(string(l.partial))
	l.partial, l.returned = l.partial[:0], false
}

func (l *Lines) add(line string) {
	l.waiting = append(l.waiting, line)
	if len(l.waiting) > maxWaiting {
		l.waiting, l.dropped = l.waiting[1:], l.dropped+1
	}
}
