// Package tree reads Tiled's XML and JSON files into one model, elements with
// the names that TMX gives them, and writes both from such a model.
//
// Reading an attribute, a child or the text of an element takes it. What nobody
// took is found by [Element.Rest], so nothing can be dropped by oversight.
package tree

import (
	"bytes"
	"encoding/xml"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
)

// MaxDepth is how deeply elements may nest.
const MaxDepth = 200

// Element is one element of a file. Its methods report bad values to the file's
// [Log] and return the fallback, so callers need check for failure only once.
type Element struct {
	Name  string
	attrs []attribute
	kids  []*Element
	text  []byte
	file  *file
	at    int // offset in the file
	taken bool
}

type attribute struct {
	name, value string
	taken       bool
	// json is the value as JSON had it, where that cannot be told from value.
	json string
}

func (e *Element) set(name, value string) {
	e.attrs = append(e.attrs, attribute{name: name, value: value})
}

func (e *Element) add(name string, at int) *Element {
	kid := &Element{Name: name, file: e.file, at: at}
	e.kids = append(e.kids, kid)
	return kid
}

// Resolve returns the file that the element's own file means by ref.
func (e *Element) Resolve(ref string) document.Path {
	if isAbsolute(ref) {
		e.file.absolute[ref] = true
	}
	return e.file.dir.Resolve(ref)
}

// isAbsolute goes by the spelling alone, so that all systems agree.
func isAbsolute(ref string) bool {
	return strings.HasPrefix(ref, "/") || len(ref) > 2 && (ref[1:3] == ":/" || ref[1:3] == `:\`)
}

// AbsolutePaths lists the full paths that the elements of e's file have resolved.
func (e *Element) AbsolutePaths() []string { return slices.Sorted(maps.Keys(e.file.absolute)) }

// Fail reports an error at the element's line.
func (e *Element) Fail(format string, args ...any) { e.file.fail(e.at, format, args...) }

// Warn reports a warning at the element's line.
func (e *Element) Warn(format string, args ...any) { e.file.warn(e.at, format, args...) }

// Peek returns an attribute without taking it, or "" if there is none.
func (e *Element) Peek(name string) string {
	for _, a := range e.attrs {
		if a.name == name {
			return a.value
		}
	}
	return ""
}

// Lookup takes an attribute.
func (e *Element) Lookup(name string) (string, bool) {
	for i := range e.attrs {
		if a := &e.attrs[i]; a.name == name {
			a.taken = true
			return a.value, true
		}
	}
	return "", false
}

// Attr takes an attribute, and returns "" if there is none.
func (e *Element) Attr(name string) string {
	v, _ := e.Lookup(name)
	return v
}

// Skip takes attributes that a writer can work out again.
func (e *Element) Skip(names ...string) {
	for _, name := range names {
		e.Lookup(name)
	}
}

// SkipDefault takes an attribute if it has the value that goes without saying.
func (e *Element) SkipDefault(name, value string) {
	stated := e.Peek(name)
	if number, err := strconv.ParseFloat(stated, 64); err == nil {
		stated = strconv.FormatFloat(number, 'g', -1, 64)
	}
	if stated == value {
		e.Lookup(name)
	}
}

// Float takes a finite number.
func (e *Element) Float(name string, fallback float64) float64 {
	s := strings.TrimSpace(e.Attr(name))
	if s == "" {
		return fallback
	}
	v, err := strconv.ParseFloat(s, 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		e.Fail("%s %s is %.40q, which is not a number", e.Name, name, s)
		return fallback
	}
	if v == 0 {
		return 0 // never a negative zero
	}
	return v
}

// Int takes a whole number from lo to hi, in any spelling of a number.
func (e *Element) Int(name string, fallback, lo, hi int) int {
	v := e.Float(name, float64(fallback))
	if v != float64(fallback) && (v != math.Trunc(v) || v < float64(lo) || v > float64(hi)) {
		e.Fail("%s %s is %.40s, which is not a whole number from %d to %d", e.Name, name, e.Peek(name), lo, hi)
		return fallback
	}
	return int(v)
}

// Bool takes a truth value.
func (e *Element) Bool(name string, fallback bool) bool {
	s := strings.TrimSpace(e.Attr(name))
	if s == "" {
		return fallback
	}
	v, err := strconv.ParseBool(s)
	if err != nil {
		e.Fail("%s %s is %.40q, which is neither true nor false", e.Name, name, s)
		return fallback
	}
	return v
}

// Color takes a colour in a form that [foreign.TiledColor] knows.
func (e *Element) Color(name string, fallback document.Color) document.Color {
	s := strings.TrimSpace(e.Attr(name))
	if s == "" || s == "#" {
		return fallback
	}
	c, ok := foreign.TiledColor(s)
	if !ok {
		e.Fail("%s %s is %.40q, which is not a colour such as #rrggbb", e.Name, name, e.Peek(name))
		return fallback
	}
	return c
}

// Choice takes an attribute and returns its index among the choices. The first
// is the default, and stands in with a warning for a value that is not listed,
// which is left for [Element.Rest].
func (e *Element) Choice(name string, choices ...string) int {
	s := strings.TrimSpace(e.Peek(name))
	i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, s) })
	if i < 0 && s != "" {
		e.Warn("%s %s %.40q is kept, but is shown as %q", e.Name, name, s, choices[0])
		return 0
	}
	e.Skip(name)
	return max(i, 0)
}

// Text takes the element's text. The caller must not write to it.
func (e *Element) Text() []byte {
	text := e.text
	e.text = nil
	return text
}

// PeekChildren lists the children with one of the names without taking them.
func (e *Element) PeekChildren(names ...string) []*Element {
	var found []*Element
	for _, kid := range e.kids {
		if slices.Contains(names, kid.Name) {
			found = append(found, kid)
		}
	}
	return found
}

// Children takes the children with one of the names, in order.
func (e *Element) Children(names ...string) []*Element {
	found := e.PeekChildren(names...)
	for _, kid := range found {
		kid.taken = true
	}
	return found
}

// Child takes the first child with one of the names, or returns nil.
func (e *Element) Child(names ...string) *Element {
	for _, kid := range e.kids {
		if slices.Contains(names, kid.Name) {
			kid.taken = true
			return kid
		}
	}
	return nil
}

// Listed takes the items of a list that has an element of its own, such as the
// frames of an animation.
func (e *Element) Listed(list, item string) []*Element {
	var items []*Element
	for _, kid := range e.Children(list) {
		items = append(items, kid.Children(item)...)
	}
	return items
}

// Rest takes all that is left in e and in the children that were taken. An
// attribute is kept as prefix+name, a child as XML under prefix+"element", and
// the rest of a taken child under prefix+child+".".
func (e *Element) Rest(prefix string) document.Extras {
	var rest document.Extras
	keep := func(key, value string) { rest = append(rest, document.Extra{Key: prefix + key, Value: value}) }
	for _, a := range e.attrs {
		switch {
		case a.taken:
		case a.json != "":
			keep(jsonPrefix+a.name, a.json)
		default:
			keep(a.name, a.value)
		}
	}
	if text := bytes.TrimSpace(e.text); len(text) > 0 {
		keep("text", string(text))
	}
	for _, kid := range e.kids {
		switch {
		case !kid.taken:
			var markup bytes.Buffer
			kid.writeXML(&markup)
			keep("element", markup.String())
		case slices.Contains(nameless, kid.Name):
			for _, x := range kid.Rest("") {
				kid.Warn("the %s of a %s is not understood, and is left out", x.Key, kid.Name)
			}
		default:
			rest = append(rest, kid.Rest(prefix+kid.Name+".")...)
		}
	}
	e.attrs = nil
	e.kids = nil
	e.text = nil
	slices.SortStableFunc(rest, func(a, b document.Extra) int { return strings.Compare(a.Key, b.Key) })
	return rest
}

// nameless elements come in lists, where a key could not say which one is meant.
var nameless = []string{"property", "item", "frame", "wangtile", "chunk"}

func (e *Element) writeXML(to *bytes.Buffer) {
	if e.Name == commentName {
		to.WriteString("<!--" + string(e.text) + "-->")
		return
	}
	escape := func(text []byte) { _ = xml.EscapeText(to, text) } // a buffer takes every write
	to.WriteString("<" + e.Name)
	for _, a := range slices.SortedFunc(slices.Values(e.attrs), func(a, b attribute) int { return strings.Compare(a.name, b.name) }) {
		to.WriteString(" " + a.name + `="`)
		escape([]byte(a.value))
		to.WriteByte('"')
	}
	if len(e.text)+len(e.kids) == 0 {
		to.WriteString("/>")
		return
	}
	to.WriteByte('>')
	escape(e.text)
	for _, kid := range e.kids {
		kid.writeXML(to)
	}
	to.WriteString("</" + e.Name + ">")
}

// Clone returns a deep copy, which can be taken apart without touching e.
func (e *Element) Clone() *Element {
	c := *e
	c.attrs, c.kids = slices.Clone(e.attrs), slices.Clone(e.kids)
	for i, kid := range c.kids {
		c.kids[i] = kid.Clone()
	}
	return &c
}
