package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"fio-editor/internal/base/textfile"
)

// member is a key of a JSON object, and its value as JSON.
type member struct{ key, value string }

// mapEdits is what is to change in a world's list of maps, by the places of its items.
type mapEdits struct {
	changed map[int][]member
	removed map[int]bool
	added   [][]member
}

func (e mapEdits) empty() bool {
	for _, members := range e.changed {
		if len(members) > 0 {
			return false
		}
	}
	return len(e.removed)+len(e.added) == 0
}

// patchWorld returns the text of a .world file with some edits, and all else as it is spelled.
func patchWorld(data []byte, edits mapEdits) ([]byte, error) {
	if edits.empty() {
		return data, nil
	}
	text := string(textfile.Text(data))
	start, end := len(text)-len(strings.TrimLeft(text, jsonBlanks)), len(strings.TrimRight(text, jsonBlanks))
	root, err := splitJSON(text[start:end])
	if err != nil {
		return nil, err
	}
	if i := root.index("maps"); i < 0 || root.items[i].value == "null" {
		root.set(member{"maps", "[]"})
	}
	holder := &root.items[root.index("maps")]
	list, err := splitJSON(holder.value)
	if err != nil {
		return nil, err
	}
	if err := list.editMaps(edits, holder.lead); err != nil {
		return nil, err
	}
	holder.value = list.String()
	const byteOrderMark = "\ufeff"
	patched := text[:start] + root.String() + text[end:]
	if bytes.HasPrefix(data, []byte(byteOrderMark)) {
		patched = byteOrderMark + patched
	}
	return []byte(patched), nil
}

// editMaps edits a list of maps. outer is the blanks before the member that holds the list.
func (c *jsonContainer) editMaps(edits mapEdits, outer string) error {
	indent := strings.TrimLeft(outer, "\r\n")
	like := jsonContainer{brackets: "{}", trail: outer + indent, items: []jsonItem{{lead: outer + indent + indent, colon: ": "}}}
	lead := outer + indent
	if len(c.items) == 0 {
		c.trail = outer
	}
	var kept []jsonItem
	for i, item := range c.items {
		if strings.HasPrefix(item.value, "{") {
			entry, err := splitJSON(item.value)
			if err != nil {
				return err
			}
			for _, m := range edits.changed[i] {
				entry.set(m)
			}
			item.value = entry.String()
			like, lead = entry, item.lead
		}
		if !edits.removed[i] {
			kept = append(kept, item)
		}
	}
	for _, members := range edits.added {
		kept = append(kept, jsonItem{lead: lead, value: like.objectLike(members)})
	}
	c.items = kept
	return nil
}

const jsonBlanks = " \t\r\n"

// jsonContainer is an object or an array, cut into its items with all of its blanks.
type jsonContainer struct {
	brackets string
	items    []jsonItem
	// trail is the blanks before the closing bracket.
	trail string
}

// jsonItem is spelled as lead, quotedKey, colon and value, and then after if another follows. One of an array has no key.
type jsonItem struct{ lead, key, quotedKey, colon, value, after string }

// splitJSON takes a valid object or array.
func splitJSON(text string) (jsonContainer, error) {
	c := jsonContainer{brackets: text[:1] + text[len(text)-1:]}
	decoder := json.NewDecoder(strings.NewReader(text))
	if _, err := decoder.Token(); err != nil {
		return c, err
	}
	end := 1
	for decoder.More() {
		var item jsonItem
		var value json.RawMessage
		gap := text[end : len(text)-len(strings.TrimLeft(text[end:], jsonBlanks+","))]
		end += len(gap)
		if after, lead, hasComma := strings.Cut(gap, ","); hasComma {
			c.items[len(c.items)-1].after, gap = after, lead
		}
		item.lead = gap
		if c.brackets == "{}" {
			key, err := decoder.Token()
			if err != nil {
				return c, err
			}
			item.key, _ = key.(string) // every key is a string
			item.quotedKey, end = text[end:decoder.InputOffset()], int(decoder.InputOffset())
		}
		if err := decoder.Decode(&value); err != nil {
			return c, err
		}
		item.value = string(value)
		item.colon, end = text[end:int(decoder.InputOffset())-len(value)], int(decoder.InputOffset())
		c.items = append(c.items, item)
	}
	c.trail = text[end : len(text)-1]
	return c, nil
}

func (c *jsonContainer) String() string {
	var text strings.Builder
	text.WriteByte(c.brackets[0])
	for i, item := range c.items {
		text.WriteString(item.lead + item.quotedKey + item.colon + item.value)
		if i < len(c.items)-1 {
			text.WriteString(item.after + ",")
		}
	}
	return text.String() + c.trail + c.brackets[1:]
}

// index finds a key as encoding/json does: in any letter case, and the last if it repeats.
func (c *jsonContainer) index(key string) int {
	for i, item := range slices.Backward(c.items) {
		if strings.EqualFold(item.key, key) {
			return i
		}
	}
	return -1
}

// set changes a member of an object, or adds it with the blanks of the last.
func (c *jsonContainer) set(m member) {
	if i := c.index(m.key); i >= 0 {
		c.items[i].value = m.value
		return
	}
	var last jsonItem
	if len(c.items) > 0 {
		last = c.items[len(c.items)-1]
	}
	c.items = append(c.items, jsonItem{
		lead: last.lead, key: m.key, quotedKey: quoteJSON(m.key), colon: cmp.Or(last.colon, ":"), value: m.value,
	})
}

// objectLike returns an object of some members, with the blanks of this one.
func (c *jsonContainer) objectLike(members []member) string {
	object := jsonContainer{brackets: "{}", trail: c.trail}
	for i, m := range members {
		item := jsonItem{colon: ":"}
		if len(c.items) > 0 {
			item = c.items[min(i, len(c.items)-1)]
		}
		object.items = append(object.items, jsonItem{lead: item.lead, quotedKey: quoteJSON(m.key), colon: item.colon, value: m.value})
	}
	return object.String()
}

func quoteJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return strings.TrimSpace(quoted.String())
}
