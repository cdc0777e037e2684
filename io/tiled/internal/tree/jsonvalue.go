package tree

import (
	"bytes"
	"encoding/json"
	"iter"
	"strings"
)

// value is a stretch of JSON that is known to be valid. Walking it in place
// keeps each value's line and the order of members, and copies no cell data;
// encoding/json offers none of the three.
type value struct {
	raw []byte
	at  int
}

func (v value) is(first byte) bool { return len(v.raw) > 0 && v.raw[0] == first }
func (v value) isObject() bool     { return v.is('{') }
func (v value) isArray() bool      { return v.is('[') }
func (v value) isString() bool     { return v.is('"') }
func (v value) isBool() bool       { return v.is('t') || v.is('f') }
func (v value) isNull() bool       { return len(v.raw) == 0 || v.is('n') }

// content returns a string's characters, an array without its brackets, and
// anything else as it is written.
func (v value) content() []byte {
	switch {
	case v.isNull():
		return nil
	case v.isString() && bytes.IndexByte(v.raw, '\\') >= 0:
		if plain := bytes.ReplaceAll(v.raw[1:len(v.raw)-1], []byte(`\/`), []byte("/")); bytes.IndexByte(plain, '\\') < 0 {
			return plain // as in base64, which can be most of a file
		}
		var s string
		_ = json.Unmarshal(v.raw, &s) // it is valid
		return []byte(s)
	case v.isString() || v.isArray():
		return v.raw[1 : len(v.raw)-1]
	}
	return v.raw
}

func (v value) String() string { return string(v.content()) }

// items yields the items of an array, or an object's keys and values in turn.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		for i := 1; i < len(v.raw)-1 && (v.isArray() || v.isObject()); {
			if strings.IndexByte(" \t\r\n,:", v.raw[i]) >= 0 {
				i++
				continue
			}
			n := valueLength(v.raw[i:])
			if !yield(value{v.raw[i : i+n], v.at + i}) {
				return
			}
			i += n
		}
	}
}

// members yields the members of an object, and nothing for another value.
func (v value) members() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		var key value
		for item := range v.items() {
			switch {
			case !v.isObject():
				return
			case key.raw == nil:
				key = item
			case yield(key.String(), item):
				key = value{}
			default:
				return
			}
		}
	}
}

// get returns a member, which is null if there is none.
func (v value) get(name string) value {
	for key, member := range v.members() {
		if key == name {
			return member
		}
	}
	return value{}
}

// valueLength measures the value at the start of text, which goes on after it.
func valueLength(text []byte) int {
	if c := text[0]; c != '"' && c != '[' && c != '{' {
		return bytes.IndexAny(text, " \t\r\n,]}")
	}
	depth := 0
	for i := 0; ; i++ {
		switch text[i] {
		case '"':
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		default:
			continue
		}
		if depth == 0 {
			return i + 1
		}
	}
}
