package jsonpatch

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
)

// container is an array or an object, cut into pieces that make up its whole text.
type container struct {
	opening, closing string // the brackets, with the blanks inside them
	entries          []entry
}

// entry is an item or a member.
type entry struct {
	separator string // the comma before it, with its blanks
	label     string // a member's name as it is spelled, up to its value
	name      string
	text      string // empty for an entry that the source lacks
	key       string // is the same for one entry in all versions

	before, after string // empty where that version lacks it
}

func parse(text string) container {
	var c container
	end, seen := 0, map[string]int{}
	gjson.Parse(text).ForEach(func(name, value gjson.Result) bool {
		e, start := entry{text: value.Raw}, value.Index
		if isObject(text) {
			start = name.Index
			e.label = text[start:value.Index]
			e.name = name.Str
			e.key = distinct(seen, e.name)
		}
		if end == 0 {
			c.opening = text[:start]
		} else {
			e.separator = text[end:start]
		}
		end = value.Index + len(value.Raw)
		c.entries = append(c.entries, e)
		return true
	})
	c.closing = text[end:]
	return c
}

// distinct numbers the repeats of a key.
func distinct(seen map[string]int, key string) string {
	seen[key]++
	return strconv.Itoa(seen[key]) + " " + key
}

func (c container) usualSeparator() string {
	if last := c.entries[len(c.entries)-1]; last.separator != "" {
		return last.separator
	}
	return "," + c.opening[1:]
}

// identify gives items their keys. Those of a source that has no identities take the keys of the
// earlier version in turn, and it reports false if there are not as many.
func identify(path string, source, before, after []entry) bool {
	keyAll := func(items []entry) (complete bool) {
		seen := map[string]int{}
		complete = true
		for i := range items {
			identity := gjson.Get(items[i].text, path)
			items[i].key = distinct(seen, identity.String())
			complete = complete && identity.Exists()
		}
		return complete
	}
	keyAll(before)
	keyAll(after)
	if keyAll(source) {
		return true
	}
	for i := range min(len(source), len(before)) {
		source[i].key = before[i].key
	}
	return len(source) == len(before)
}

// merge returns the entries of the result. Those that only the source has stay where they are.
func merge(source, before, after []entry) []entry {
	old, now := texts(before), texts(after)
	kept := slices.DeleteFunc(slices.Clone(source), func(e entry) bool { return old[e.key] != "" && now[e.key] == "" })
	if !slices.Equal(keysIn(before, now), keysIn(after, old)) {
		reorder(kept, after)
	}
	present := texts(kept)
	added := map[string][]entry{} // by the key of the entry that they follow
	previous := ""
	for _, e := range after {
		if present[e.key] != "" {
			previous = e.key
		} else if old[e.key] != e.text {
			added[previous] = append(added[previous], entry{label: e.label, after: e.text})
		}
	}
	merged := added[""]
	for _, e := range kept {
		e.before, e.after = old[e.key], now[e.key]
		merged = append(append(merged, e), added[e.key]...)
	}
	return merged
}

func texts(entries []entry) map[string]string {
	byKey := make(map[string]string, len(entries))
	for _, e := range entries {
		byKey[e.key] = e.text
	}
	return byKey
}

// keysIn lists the keys of the entries that another version has too.
func keysIn(entries []entry, other map[string]string) (keys []string) {
	for _, e := range entries {
		if other[e.key] != "" {
			keys = append(keys, e.key)
		}
	}
	return keys
}

// reorder puts the entries that like has into its order, in the places that they have among the others.
func reorder(entries, like []entry) {
	rank := map[string]int{}
	for i, e := range like {
		rank[e.key] = i + 1
	}
	moved := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return rank[e.key] == 0 })
	slices.SortFunc(moved, func(a, b entry) int { return rank[a.key] - rank[b.key] })
	for i, e := range entries {
		if rank[e.key] != 0 {
			entries[i], moved = moved[0], moved[1:]
		}
	}
}

// reuse returns the items of after, in the source's spelling where it has them.
func reuse(source, after []entry) []entry {
	byContent := make(map[string]entry, len(source))
	for _, e := range source {
		var compact bytes.Buffer
		_ = json.Compact(&compact, []byte(e.text)) // it is valid
		byContent[compact.String()] = e
	}
	items := make([]entry, len(after))
	for i, e := range after {
		items[i] = byContent[e.text]
		if items[i].text == "" {
			items[i].after = e.text
		}
	}
	return items
}
