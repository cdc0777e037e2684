package codec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"fio-editor/internal/base/format"
	"fio-editor/io/internal/input"
)

// MaxSize is the most bytes of text that can be read.
const MaxSize = format.MaxFileSize

var errTooDeep = fmt.Errorf("things are nested more than %d deep", MaxDepth)

// tape indexes valid JSON text: every value and key, in the order of the text.
type tape struct {
	data   []byte
	values []span
}

type span struct {
	start, end int32 // in the text
	next       int32 // the first value on the tape that is not inside this one
}

func (t *tape) text(i int32) []byte { return t.data[t.values[i].start:t.values[i].end] }

// parse indexes data, or says on which line it is not JSON.
func parse(data []byte, meter input.Meter) (t *tape, line int, err error) {
	if len(data) > MaxSize {
		return nil, 1, errors.New("the file is larger than 2 GiB")
	}
	if !json.Valid(data) {
		offset, err := diagnose(data)
		return nil, lineAt(data, offset), err
	}
	t = &tape{data: data}
	var open []int
	for i := 0; i < len(data); {
		end := i + 1
		switch data[i] {
		case ' ', '\t', '\r', '\n', ',', ':':
			i = end
			continue
		case '}', ']':
			v := &t.values[open[len(open)-1]]
			v.end, v.next = int32(end), int32(len(t.values))
			open, i = open[:len(open)-1], end
			continue
		case '{', '[':
			open = append(open, len(t.values))
			if len(open) > MaxDepth {
				return nil, lineAt(data, i), errTooDeep
			}
		case '"':
			end = stringEnd(data, end)
		default:
			for end < len(data) && data[end] > ' ' && data[end] != ',' && data[end] != ']' && data[end] != '}' {
				end++
			}
		}
		if len(t.values)%256 == 0 {
			if err := meter.At(i, len(data)); err != nil {
				return nil, lineAt(data, i), err
			}
		}
		t.values = append(t.values, span{int32(i), int32(end), int32(len(t.values) + 1)})
		i = end
	}
	return t, 0, nil
}

// stringEnd returns the offset after the quote that closes a valid string.
func stringEnd(data []byte, from int) int {
	for {
		from += bytes.IndexByte(data[from:], '"') + 1
		slashes := 0
		for data[from-2-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return from
		}
	}
}

// diagnose says where and why data is not JSON, in a level designer's terms
// for the usual accidents.
func diagnose(data []byte) (offset int, err error) {
	body := bytes.TrimRight(data, " \t\r\n")
	if len(body) == 0 {
		return 0, errors.New("the file is empty")
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return 0, errors.New("this is a Git LFS pointer, not the file itself; run git lfs pull")
	}
	err = json.Unmarshal(body, new(struct{}))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return 0, errors.New("the text is not valid JSON")
	}
	offset = max(int(syntax.Offset)-1, 0)
	before, rest := bytes.TrimRight(body[:offset], " \t\r\n"), body[offset:]
	switch {
	case strings.Contains(err.Error(), "unexpected end"):
		return offset, errors.New("the file ends too early; it was cut short, or a bracket is not closed")
	case bytes.HasPrefix(rest, []byte("<<<<<<<")):
		return offset, errors.New("the file holds an unresolved merge conflict")
	case bytes.HasSuffix(before, []byte(",")) && (rest[0] == ']' || rest[0] == '}'):
		return len(before) - 1, fmt.Errorf("JSON allows no comma before %q", rest[0])
	case bytes.HasPrefix(rest, []byte("//")) || bytes.HasPrefix(rest, []byte("/*")):
		return offset, errors.New("JSON allows no comments")
	}
	return offset, fmt.Errorf("the text is not valid JSON: %w", err)
}

func lineAt(data []byte, offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }

// Kind is a type of JSON value.
type Kind uint8

// The kinds of value.
const (
	NumberKind Kind = iota
	TextKind
	BoolKind
	NullKind
	ListKind
	ObjectKind
)

func (k Kind) String() string {
	return [...]string{"a number", "text", "true or false", "null", "a list", "an object"}[k]
}

func (t *tape) kind(i int32) Kind {
	switch t.data[t.values[i].start] {
	case '"':
		return TextKind
	case 't', 'f':
		return BoolKind
	case 'n':
		return NullKind
	case '[':
		return ListKind
	case '{':
		return ObjectKind
	}
	return NumberKind
}

// Kind returns the kind of the value being read.
func (c *Coder) Kind() Kind { return c.tape.kind(c.at) }

// expect reports whether reading goes on and the value in hand is of a kind.
func (c *Coder) expect(k Kind) bool {
	if got := c.Kind(); got != k {
		c.Failf("expected %s, found %s", k, got)
	}
	return c.err == nil
}
