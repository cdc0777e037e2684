// Package jsonpatch carries the difference between two versions of some JSON over to a
// third, whose spelling, order and other members stay as they are. It prints what is new
// in LDtk's layout. It knows nothing of what LDtk's members mean, and touches no disk.
package jsonpatch

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// MaxDepth is how deep values may be nested.
const MaxDepth = 64

// Identities says how to recognise the items of arrays, by the name of the member that holds
// the array. Each is the path of a member of the item, such as "uid", or else [ByContent].
// The items of other arrays are recognised by their places, while their number stays the same.
type Identities map[string]string

// ByContent is the identity of items that are only ever added and removed.
const ByContent = "*"

// Apply returns source with the changes that lead from before to after. Those two must be compact
// and spelled alike, as two results of [json.Marshal] are. If they are equal, the result is source.
func Apply(source, before, after []byte, identities Identities) ([]byte, error) {
	if bytes.Equal(before, after) {
		return source, nil
	}
	for _, text := range [][]byte{source, before, after} {
		if err := Check(text); err != nil {
			return nil, err
		}
	}
	text := string(source)
	root := strings.TrimSpace(text)
	start := strings.Index(text, root)
	p := &patcher{printer: printer{Style: StyleOf(source)}, identities: identities}
	p.patch("", root, string(before), string(after))
	return slices.Concat(source[:start], p.out, source[start+len(root):]), nil
}

// Check says why a text cannot be patched.
func Check(text []byte) error {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth > MaxDepth {
			return errors.New("its values are nested too deeply")
		}
	}
	if !gjson.ValidBytes(text) {
		return errors.New("it is not valid JSON")
	}
	return nil
}

type patcher struct {
	printer
	identities Identities
	// splicing is set if the result will be laid out afterwards.
	splicing bool
}

// patch writes the new text of the value that a member holds. Before is empty if that version lacks it.
func (p *patcher) patch(name, source, before, after string) {
	sameKind := before != "" && source[0] == before[0] && source[0] == after[0]
	switch {
	case before == after || sameScalar(source, after):
		p.write(source)
	case !sameKind || !isObject(source) && !isArray(source):
		p.printHere(after)
	case p.isLaidOutAsUsual(source):
		// LDtk lays out an array by its length, so one that has grown may need other lines.
		spliced := &patcher{identities: p.identities, splicing: true}
		spliced.patchEntries(name, source, before, after)
		p.printHere(string(spliced.out))
	default:
		p.patchEntries(name, source, before, after)
	}
}

// isLaidOutAsUsual reports whether a value has the lines that LDtk gives it. A long one keeps its own lines in any case.
func (p *patcher) isLaidOutAsUsual(source string) bool {
	const long = 1 << 15
	if p.splicing || len(source) > long {
		return false
	}
	usual := printer{Style: p.Style}
	usual.print(source, p.indentHere())
	return string(usual.out) == source
}

func (p *patcher) patchEntries(name, source, before, after string) {
	list := parse(source)
	old, now := parse(before).entries, parse(after).entries
	identity := p.identities[name]
	switch {
	case len(list.entries) == 0:
		p.printHere(after)
		return
	case isObject(source):
	case identity == ByContent:
		p.writeEntries(list, reuse(list.entries, now))
		return
	case identity != "" && identify(identity, list.entries, old, now):
	case len(list.entries) == len(old) && len(old) == len(now):
		for i := range old {
			list.entries[i].before, list.entries[i].after = old[i].text, now[i].text
		}
		p.writeEntries(list, list.entries)
		return
	default:
		p.printHere(after)
		return
	}
	p.writeEntries(list, merge(list.entries, old, now))
}

// writeEntries writes an array or object with other entries, and with the source's own blanks.
func (p *patcher) writeEntries(list container, entries []entry) {
	if len(entries) == 0 {
		p.write(list.opening[:1], list.closing[len(list.closing)-1:])
		return
	}
	p.write(list.opening)
	for i, e := range entries {
		switch {
		case i == 0:
		case e.separator != "":
			p.write(e.separator)
		default:
			p.write(list.usualSeparator())
		}
		p.write(e.label)
		if e.text != "" {
			p.patch(e.name, e.text, e.before, e.after)
			continue
		}
		if e.label != "" {
			p.write(p.space())
		}
		p.printHere(e.after)
	}
	p.write(list.closing)
}

func isObject(text string) bool { return text[0] == '{' }
func isArray(text string) bool  { return text[0] == '[' }
func isNumber(text string) bool { return text[0] == '-' || text[0] >= '0' && text[0] <= '9' }

// sameScalar reports whether two texts spell one number or one string.
func sameScalar(a, b string) bool {
	if isObject(a) || isArray(a) {
		return false
	}
	x, y := gjson.Parse(a), gjson.Parse(b)
	return x.Type == y.Type && x.Num == y.Num && x.Str == y.Str
}
