// Package codec maps Go values to JSON and back through one function a type, so
// that a format's reader and writer cannot drift apart. Unlike encoding/json it
// lets the format place its line breaks, knows the line of every value, reports
// unknown keys and keeps text that is not UTF-8.
//
// A mapping is a [Func]. When the [Coder] reads, it fills its argument; when it
// writes, it only looks at it. The first failure sticks, and all that follows
// does nothing.
package codec

import (
	"fmt"
	"io"

	"fio-editor/io/internal/input"
)

// MaxDepth is how deep lists and objects may nest.
const MaxDepth = 512

const (
	maxWarnings = 100
	flushSize   = 1 << 16
)

// Func reads or writes one JSON value.
type Func[T any] func(c *Coder, v *T)

// Coder is the state of one read or one write.
type Coder struct {
	err    error
	frames []frame // the objects that are open

	// Reading.
	file     string
	tape     *tape
	at       int32 // the value in hand
	members  []member
	warnings []string
	warned   map[string]bool
	meter    input.Meter

	// Writing.
	w      io.Writer
	out    []byte
	indent int
	depth  int
	keys   []string // all that the open objects know, written or not
}

// frame is one open object.
type frame struct {
	first int    // its first entry in members or keys
	key   string // the member in hand
	block bool
	count int // members written
}

// Read runs root on the JSON text in data. The error and the warnings start
// with file and a line.
func Read(data []byte, file string, root func(*Coder)) (warnings []string, err error) {
	return ReadMetered(data, file, input.Meter{}, root)
}

// ReadMetered is [Read] with progress, which goes by the place in the text of the item in hand.
func ReadMetered(data []byte, file string, meter input.Meter, root func(*Coder)) (warnings []string, err error) {
	t, line, err := parse(data, meter.Part(0.15, 0.25))
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", file, line, err)
	}
	c := &Coder{file: file, tape: t, warned: map[string]bool{}, meter: meter.Part(0.25, 1)}
	root(c)
	if c.err != nil {
		return nil, c.err
	}
	return c.warnings, nil
}

// Pass runs one of several passes over the same text, whose progress lies between two shares of the whole.
func (c *Coder) Pass(from, to float64, body func()) {
	whole := c.meter
	c.meter = whole.Part(from, to)
	body()
	c.meter = whole
}

// Write runs root and streams the text to w, with a line break at the end.
func Write(w io.Writer, root func(*Coder)) error {
	c := &Coder{w: w}
	root(c)
	c.put("\n")
	c.flush()
	return c.err
}

// Reading reports whether values are being filled rather than written.
func (c *Coder) Reading() bool { return c.tape != nil }

// OK reports whether nothing has failed.
func (c *Coder) OK() bool { return c.err == nil }

// Failf ends the work with an error about the value in hand.
func (c *Coder) Failf(format string, a ...any) {
	if c.err != nil {
		return
	}
	c.err = fmt.Errorf(format, a...)
	if n := len(c.frames); n > 0 && c.frames[n-1].key != "" {
		c.err = fmt.Errorf("%q: %w", c.frames[n-1].key, c.err)
	}
	if c.Reading() {
		c.err = fmt.Errorf("%s: %w", c.place(), c.err)
	}
}

// Blame puts a subject before an error in writing, which has no line to go by.
func (c *Coder) Blame(subject string) {
	if c.err != nil && !c.Reading() {
		c.err = fmt.Errorf("%s: %w", subject, c.err)
	}
}

// Warnf notes something about the value being read. The same text is noted
// once, at its first line.
func (c *Coder) Warnf(format string, a ...any) {
	if !c.Reading() || c.err != nil || len(c.warnings) > maxWarnings {
		return
	}
	text := fmt.Sprintf(format, a...)
	if c.warned[text] {
		return
	}
	c.warned[text] = true
	if len(c.warnings) == maxWarnings {
		text = "there are more warnings, from here on"
	}
	c.warnings = append(c.warnings, c.place()+": "+text)
}

func (c *Coder) place() string {
	return fmt.Sprintf("%s:%d", c.file, lineAt(c.tape.data, int(c.tape.values[c.at].start)))
}

func (c *Coder) put(s string) { c.out = append(c.out, s...) }

func (c *Coder) newline() {
	if len(c.out) >= flushSize {
		c.flush()
	}
	c.put("\n")
	for range c.indent {
		c.put("\t")
	}
}

func (c *Coder) flush() {
	if c.err == nil {
		_, c.err = c.w.Write(c.out)
	}
	c.out = c.out[:0]
}

// nest writes body between two brackets.
func (c *Coder) nest(opening, closing string, body func()) {
	c.depth++
	if c.depth > MaxDepth {
		c.Failf("%w", errTooDeep)
	}
	if c.err == nil {
		c.put(opening)
		body()
		c.put(closing)
	}
	c.depth--
}
