package luamap

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// printer writes nested tables. Its writer keeps the first error.
type printer struct {
	*bufio.Writer
	depth int
}

func (p *printer) line(text string) {
	_, _ = p.WriteString(strings.Repeat("  ", p.depth) + text + "\n")
}

// set writes a member whose value is Lua already. Without a key it is an item of a list.
func (p *printer) set(key, value string) { p.line(assigned(key) + value + ",") }

func assigned(key string) string {
	if key == "" {
		return ""
	}
	return key + " = "
}

// table writes a member that is a table, whose own members fill writes.
func (p *printer) table(key string, fill func()) {
	p.line(assigned(key) + "{")
	p.depth++
	fill()
	p.depth--
	p.line("},")
}

// list writes a table with a table for each item of a JSON array.
func (p *printer) list(key string, items gjson.Result, fill func(item object)) {
	all := items.Array()
	if len(all) == 0 {
		p.set(key, "{}")
		return
	}
	p.table(key, func() {
		for _, item := range all {
			p.table("", func() { fill(item.Map()) })
		}
	})
}

// object is one of the JSON map's, by member.
type object = map[string]gjson.Result

// pass writes members that have the same name and value in both forms. One that is given
// as "name=value" has that value if o lacks it, and any other is then left out.
func (p *printer) pass(o object, members ...string) {
	for _, member := range members {
		key, usual, always := strings.Cut(member, "=")
		if v := o[key]; v.Exists() {
			p.set(key, scalar(v))
		} else if always {
			p.set(key, usual)
		}
	}
}

// color writes #rrggbb or #aarrggbb, if o has it, as red, green, blue and any alpha that is not 255.
func (p *printer) color(o object, key string) {
	digits := strings.TrimPrefix(o[key].Str, "#")
	v, err := strconv.ParseUint(digits, 16, 32)
	if err != nil {
		return
	}
	alpha := ""
	if len(digits) == 8 && v>>24 != 255 {
		alpha = fmt.Sprint(", ", v>>24)
	}
	p.set(key, fmt.Sprintf("{ %d, %d, %d%s }", v>>16&255, v>>8&255, v&255, alpha))
}

// numbers writes a JSON array of numbers, so many to a line.
func (p *printer) numbers(key string, array gjson.Result, perLine int) {
	p.table(key, func() {
		var row []string
		for number := range strings.SplitSeq(strings.Trim(array.Raw, "[]"), ",") {
			row = append(row, strings.TrimSpace(number))
			if len(row) == perLine {
				p.set("", strings.Join(row, ", "))
				row = row[:0]
			}
		}
	})
}

func scalar(v gjson.Result) string {
	switch v.Type {
	case gjson.Number, gjson.True, gjson.False:
		return v.Raw
	case gjson.String, gjson.Null, gjson.JSON:
	}
	return quote(v.String())
}

// quote spells text for Lua 5.1, which has only decimal escapes.
func quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, c := range []byte(text) {
		switch {
		case c == '"' || c == '\\':
			b.Write([]byte{'\\', c})
		case c == '\n':
			b.WriteString(`\n`)
		case c < ' ' || c == 0x7f:
			fmt.Fprintf(&b, `\%03d`, c)
		default:
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return b.String()
}
