package codec

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Bool maps true or false.
func Bool(c *Coder, v *bool) {
	if !c.Reading() {
		c.out = strconv.AppendBool(c.out, *v)
	} else if c.expect(BoolKind) {
		*v = c.tape.text(c.at)[0] == 't'
	}
}

// Float maps a finite number, in the fewest digits that read back the same.
func Float(c *Coder, v *float64) {
	if c.Reading() {
		if c.expect(NumberKind) {
			var err error
			*v, err = strconv.ParseFloat(string(c.tape.text(c.at)), 64)
			if err != nil {
				c.Failf("%.40s is too large", c.tape.text(c.at))
			}
		}
		return
	}
	switch size := math.Abs(*v); {
	case math.IsNaN(size) || math.IsInf(size, 0):
		c.Failf("%v is not a finite number", *v)
	case size == 0:
		c.put("0") // also for negative zero: equal levels give equal bytes
	case size < 1e-6 || size >= 1e21:
		c.out = strconv.AppendFloat(c.out, *v, 'e', -1, 64)
	default:
		c.out = strconv.AppendFloat(c.out, *v, 'f', -1, 64)
	}
}

// Whole returns the value being read if it is an integer of 64 bits, however it
// is spelled: 16, 16.0 or 1.6e1.
func (c *Coder) Whole() (int64, bool) {
	if c.Kind() != NumberKind {
		return 0, false
	}
	text := string(c.tape.text(c.at))
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	f, err := strconv.ParseFloat(text, 64)
	return int64(f), err == nil && f == math.Trunc(f) && math.Abs(f) <= 1<<53
}

// Between returns the mapping of an integer from lo to hi.
func Between[T ~int | ~int64 | ~uint8 | ~uint16 | ~uint32](lo, hi int64) Func[T] {
	return func(c *Coder, v *T) {
		n := int64(*v)
		if c.Reading() {
			var whole bool
			n, whole = c.Whole()
			if !whole && c.expect(NumberKind) {
				c.Failf("%.40s is not a whole number from %d to %d", c.tape.text(c.at), lo, hi)
			}
		}
		switch {
		case n < lo || n > hi:
			c.Failf("%d is not between %d and %d", n, lo, hi)
		case c.Reading():
			*v = T(n)
		default:
			c.out = strconv.AppendInt(c.out, n, 10)
		}
	}
}

// Text maps a string, byte for byte.
func Text(c *Coder, v *string) {
	if c.Reading() {
		*v = string(c.Bytes())
	} else {
		c.out = appendQuoted(c.out, *v)
	}
}

// Bytes returns the text being read, without a copy where it can. The caller
// must not write to it.
func (c *Coder) Bytes() []byte {
	if !c.expect(TextKind) {
		return nil
	}
	return unquote(c.tape.text(c.at))
}

// WritePlain writes text in which nothing needs an escape.
func (c *Coder) WritePlain(text []byte) {
	c.out = append(append(append(c.out, '"'), text...), '"')
}

// Spelled maps a value that is stored as text.
func Spelled[T any](c *Coder, v *T, format func(T) string, parse func(string) (T, error)) {
	if !c.Reading() {
		c.out = appendQuoted(c.out, format(*v))
		return
	}
	text := string(c.Bytes())
	if c.err == nil {
		var err error
		*v, err = parse(text)
		if err != nil {
			c.Failf("%w", err)
		}
	}
}

// Enum returns the mapping of constants that count from zero to their names,
// which are read in any letter case.
func Enum[T ~uint8](names ...string) Func[T] {
	return func(c *Coder, v *T) {
		switch {
		case c.Reading():
			text := string(c.Bytes())
			i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text) })
			if i < 0 {
				c.Failf("%.40q is not one of: %s", text, strings.Join(names, ", "))
				return
			}
			*v = T(i)
		case int(*v) < len(names):
			c.out = appendQuoted(c.out, names[*v])
		default:
			c.Failf("the value %d has no name", *v)
		}
	}
}
