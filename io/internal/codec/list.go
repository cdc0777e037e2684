package codec

// Each reads a list, calling body with each item in hand. It skips the null
// with which [Coder.WriteLines] ends a list.
func (c *Coder) Each(body func()) {
	if !c.expect(ListKind) {
		return
	}
	self, values := c.at, c.tape.values
	for i := self + 1; i < values[self].next && c.err == nil; i = values[i].next {
		c.at = i
		if err := c.meter.At(int(values[i].start), len(c.tape.data)); err != nil {
			c.Failf("%w", err)
		} else if c.Kind() != NullKind || values[i].next < values[self].next {
			body()
		}
	}
	c.at = self
}

// WriteLines writes a list whose items body writes with [Coder.Line]. The list
// ends in null, so every real item is followed by a comma, and adding or
// removing one touches no other line.
func (c *Coder) WriteLines(body func()) {
	c.nest("[", "null]", func() {
		c.indent++
		body()
		c.indent--
		c.newline()
	})
}

// Line writes one item of [Coder.WriteLines].
func (c *Coder) Line(item func()) {
	if c.err == nil {
		c.newline()
		item()
		c.put(",")
	}
}

// Items maps a list that is written on one line.
func Items[S ~[]T, T any](c *Coder, list *S, code Func[T]) {
	if c.Reading() {
		c.Each(func() {
			var zero T
			*list = append(*list, zero)
			code(c, &(*list)[len(*list)-1])
		})
		return
	}
	c.nest("[", "]", func() {
		for i := range *list {
			if i > 0 {
				c.put(", ")
			}
			code(c, &(*list)[i])
		}
	})
}

// Tuple maps a list of exactly len(items) values.
func Tuple[T any](c *Coder, items []T, code Func[T]) {
	if !c.Reading() {
		Items(c, &items, code)
		return
	}
	n := 0
	c.Each(func() {
		n++
		if n <= len(items) {
			code(c, &items[n-1])
		}
	})
	if n != len(items) {
		c.Failf("expected a list of %d, found one of %d", len(items), n)
	}
}

// List maps a member that is a list on one line, left out when it is empty.
func List[S ~[]T, T any](c *Coder, key string, list *S, code Func[T]) {
	c.Member(key, len(*list) > 0, func() { Items(c, list, code) })
}

// Lines maps a member that is a list with one item a line, left out when it is empty.
func Lines[S ~[]T, T any](c *Coder, key string, list *S, code Func[T]) {
	c.Member(key, len(*list) > 0, func() {
		if c.Reading() {
			Items(c, list, code)
			return
		}
		c.WriteLines(func() {
			for i := range *list {
				c.Line(func() { code(c, &(*list)[i]) })
			}
		})
	})
}

// Pairs maps an ordered list of named values. It is an object, unless a name
// repeats: other JSON tools would lose one of the two, so then it is a list of
// objects with one member each.
func Pairs[S ~[]T, T any](c *Coder, list *S, name func(*T) *string, code Func[T]) {
	read := func() {
		c.EachMember(func(key []byte) {
			var item T
			*name(&item) = string(key)
			code(c, &item)
			*list = append(*list, item)
		})
	}
	write := func(items ...T) {
		c.Object(func() {
			for i := range items {
				c.Member(*name(&items[i]), true, func() { code(c, &items[i]) })
			}
		})
	}
	switch {
	case c.Reading() && c.Kind() == ListKind:
		c.Each(read)
	case c.Reading():
		read()
	case repeats(*list, name):
		Items(c, list, func(_ *Coder, item *T) { write(*item) })
	default:
		write(*list...)
	}
}

func repeats[T any](list []T, name func(*T) *string) bool {
	seen := map[string]bool{}
	for i := range list {
		seen[*name(&list[i])] = true
	}
	return len(seen) < len(list)
}
