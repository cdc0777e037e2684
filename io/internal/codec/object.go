package codec

import (
	"bytes"
	"encoding/json"
	"slices"
)

// member is one key of an object being read.
type member struct {
	key   []byte
	value int32
	used  bool
}

// Unknown is a member of an object that no mapping asked for.
type Unknown struct {
	Key  string
	JSON string // compact
}

// Object maps an object that is written on one line; keys maps its members. A
// member that it does not ask for is named in a warning.
func (c *Coder) Object(keys func()) { c.object(false, keys) }

// Block is like [Coder.Object], with one member a line.
func (c *Coder) Block(keys func()) { c.object(true, keys) }

func (c *Coder) object(block bool, keys func()) {
	if c.Reading() {
		c.readObject(keys)
		return
	}
	c.nest("{", "}", func() {
		first := len(c.keys)
		c.frames = append(c.frames, frame{first: first, block: block})
		if block {
			c.indent++
		}
		keys()
		if block {
			c.indent--
			c.newline()
		}
		c.frames, c.keys = c.frames[:len(c.frames)-1], c.keys[:first]
	})
}

func (c *Coder) readObject(keys func()) {
	first, self := len(c.members), c.at
	c.EachMember(func(key []byte) { c.members = append(c.members, member{key: key, value: c.at}) })
	if c.err != nil {
		return
	}
	c.frames = append(c.frames, frame{first: first})
	keys()
	for _, m := range c.members[first:] {
		if !m.used {
			c.at = m.value
			c.Warnf("the key %.60q is unknown here; it is ignored, and saving leaves it out", m.key)
		}
	}
	c.frames = c.frames[:len(c.frames)-1]
	c.members = c.members[:first]
	c.at = self
}

// EachMember reads an object whose keys are data, calling body with each value in hand.
func (c *Coder) EachMember(body func(key []byte)) {
	if !c.expect(ObjectKind) {
		return
	}
	self, values := c.at, c.tape.values
	for i := self + 1; i < values[self].next && c.err == nil; i = values[i+1].next {
		c.at = i + 1
		body(unquote(c.tape.text(i)))
	}
	c.at = self
}

// Member maps one member of the open object through body, and reports whether
// it was there. It is written only if write is set. A null counts as absent.
func (c *Coder) Member(key string, write bool, body func()) bool {
	if c.err != nil {
		return false
	}
	top, self := len(c.frames)-1, c.at
	if c.Reading() {
		if !c.seek(key) {
			c.at = self
			return false
		}
	} else {
		c.keys = append(c.keys, key)
		if !write {
			return false
		}
		c.writeKey(key)
	}
	c.frames[top].key = key
	body()
	c.frames[top].key, c.at = "", self
	return true
}

// seek takes the value of a key in hand.
func (c *Coder) seek(key string) bool {
	found := false
	for i := c.frames[len(c.frames)-1].first; i < len(c.members); i++ {
		if m := &c.members[i]; string(m.key) == key {
			c.at = m.value
			if found {
				c.Failf("the key %q is given twice", key)
				return false
			}
			m.used, found = true, true
		}
	}
	return found && c.Kind() != NullKind
}

func (c *Coder) writeKey(key string) {
	f := &c.frames[len(c.frames)-1]
	if f.count > 0 {
		c.put(",")
	}
	if f.block {
		c.newline()
	} else if f.count > 0 {
		c.put(" ")
	}
	f.count++
	c.out = appendQuoted(c.out, key)
	c.put(": ")
}

// Rest maps the members that the open object has not asked for so far, so that
// they survive. It must come last.
func (c *Coder) Rest(rest *[]Unknown) {
	if c.err != nil {
		return
	}
	first, self := c.frames[len(c.frames)-1].first, c.at
	if !c.Reading() {
		for _, u := range *rest {
			if slices.Contains(c.keys[first:], u.Key) || !json.Valid([]byte(u.JSON)) {
				c.Failf("the kept key %q cannot be written back", u.Key)
			}
			c.writeKey(u.Key)
			c.put(u.JSON)
		}
		return
	}
	for i := first; i < len(c.members); i++ {
		if m := &c.members[i]; !m.used {
			m.used, c.at = true, m.value
			c.Warnf("the key %.60q is unknown here; it is kept, and has no effect", m.key)
			var compact bytes.Buffer
			_ = json.Compact(&compact, c.tape.text(m.value)) // the text is known to be valid
			*rest = append(*rest, Unknown{string(m.key), compact.String()})
		}
	}
	c.at = self
}

// Required maps a member that is always there.
func Required[T any](c *Coder, key string, v *T, code Func[T]) {
	if !c.Member(key, true, func() { code(c, v) }) {
		c.Failf("the key %q is missing", key)
	}
}

// Always maps a member that is always written, and that reading can do without.
func Always[T any](c *Coder, key string, v *T, code Func[T]) {
	c.Member(key, true, func() { code(c, v) })
}

// Optional maps a member that is left out when it is zero.
func Optional[T comparable](c *Coder, key string, v *T, code Func[T]) {
	var zero T
	c.Member(key, *v != zero, func() { code(c, v) })
}

// Default maps a member that is left out when it equals usual.
func Default[T comparable](c *Coder, key string, v *T, usual T, code Func[T]) {
	if !c.Member(key, *v != usual, func() { code(c, v) }) && c.Reading() {
		*v = usual
	}
}

// Pointer maps a member that is left out when it is nil.
func Pointer[T any](c *Coder, key string, v **T, code Func[T]) {
	c.Member(key, *v != nil, func() {
		if c.Reading() {
			*v = new(T)
		}
		code(c, *v)
	})
}
