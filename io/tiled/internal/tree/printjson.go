package tree

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"fio-editor/io/tiled/internal/gids"
)

// output is a JSON value to be printed.
type output struct {
	isObject, isArray bool
	raw               string
	members           []member
	items             []output
	cells             *gids.Grid
}

type member struct {
	key   string
	value output
}

func (o *output) find(key string) *output {
	if i := slices.IndexFunc(o.members, func(m member) bool { return m.key == key }); i >= 0 {
		return &o.members[i].value
	}
	return nil
}

func (o *output) set(key string, v output) {
	if old := o.find(key); old != nil {
		*old = v
		return
	}
	o.members = append(o.members, member{key, v})
}

// push appends to the array under a key, which it makes at need.
func (o *output) push(key string, item output) {
	if list := o.find(key); list == nil || !list.isArray {
		o.set(key, output{isArray: true})
	}
	list := o.find(key)
	list.items = append(list.items, item)
}

// quoted escapes slashes and all that is not ASCII, as Tiled does.
func quoted(text string) output {
	b := append(make([]byte, 0, len(text)+2), '"')
	for _, r := range text {
		switch short := strings.IndexRune("\"\\/\b\f\n\r\t", r); {
		case short >= 0:
			b = append(b, '\\', `"\/bfnrt`[short])
		case r >= ' ' && r < 0x80:
			b = append(b, byte(r))
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				b = fmt.Appendf(b, `\u%04x`, unit)
			}
		}
	}
	return output{raw: string(append(b, '"'))}
}

func (p *printer) json(o *output, depth int) {
	if !o.isObject && !o.isArray && o.cells == nil {
		p.put(o.raw)
		return
	}
	lineStart := p.newline + strings.Repeat("    ", depth)
	switch {
	case o.cells != nil:
		p.jsonCells(o.cells, lineStart)
	case o.isArray:
		p.put("[")
		for i := range o.items {
			if i > 0 {
				p.put(", ")
			}
			p.json(&o.items[i], depth+1)
		}
		p.put("]")
	default:
		p.jsonObject(o, depth, lineStart)
	}
}

func (p *printer) jsonObject(o *output, depth int, lineStart string) {
	if depth == 0 {
		p.put("{")
	} else {
		p.put(lineStart, "{", lineStart)
	}
	slices.SortFunc(o.members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	for i := range o.members {
		if i > 0 {
			p.put(",", lineStart)
		}
		p.put(" ", quoted(o.members[i].key).raw, ":")
		p.json(&o.members[i].value, depth+1)
	}
	p.put(lineStart, "}")
}

func (p *printer) jsonCells(g *gids.Grid, lineStart string) {
	switch {
	case p.err != nil:
	case g.Format.Encoding == "base64":
		p.put(`"`)
		p.note(p.cells.Base64(slashEscaper{p.out}, g))
		p.put(`"`)
	default:
		rowEnd := "," + lineStart
		if Before(p.Release, "1.9") {
			rowEnd = ", "
		}
		p.put("[")
		p.note(p.cells.CSV(p.out, g, ", ", rowEnd))
		p.put("]")
	}
}

type slashEscaper struct{ to io.Writer }

func (s slashEscaper) Write(text []byte) (int, error) {
	_, err := s.to.Write(bytes.ReplaceAll(text, []byte("/"), []byte(`\/`)))
	return len(text), err
}
