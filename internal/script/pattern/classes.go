package pattern

// cutItem takes from a pattern what matches one character: a letter, a class such as %d, or a set in brackets.
func (m *matcher) cutItem(pattern string) (item, rest string) {
	end := 1
	switch pattern[0] {
	case '%':
		end = 2
	case '[':
		if len(pattern) > 1 && pattern[1] == '^' {
			end++
		}
		for first := end; end < len(pattern) && (end == first || pattern[end] != ']'); end++ {
			if pattern[end] == '%' {
				end++
			}
		}
		end++
		m.spend(end / 4)
	}
	if end > len(pattern) {
		m.fail("ends inside a set or after '%'")
		return "", ""
	}
	return pattern[:end], pattern[end:]
}

// accepts reports whether the subject has a character at an offset that an item matches.
func (m *matcher) accepts(item string, at int) bool {
	m.spend(1 + len(item)/4)
	if at >= len(m.subject) || m.err != nil {
		return false
	}
	c := m.subject[at]
	switch item[0] {
	case '.':
		return true
	case '%':
		return inClass(item[1], c)
	case '[':
		return inSet(item, c)
	}
	return item[0] == c
}

func inSet(set string, c byte) bool {
	set = set[1 : len(set)-1]
	wanted := set[0] != '^'
	if !wanted {
		set = set[1:]
	}
	for set != "" {
		size, found := 1, set[0] == c
		switch {
		case set[0] == '%' && len(set) > 1:
			size, found = 2, inClass(set[1], c)
		case len(set) > 2 && set[1] == '-':
			size, found = 3, set[0] <= c && c <= set[2]
		}
		if found {
			return wanted
		}
		set = set[size:]
	}
	return !wanted
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

// inClass knows only ASCII, as Lua does. A capital letter is the opposite of its class, and any other character is itself.
func inClass(class, c byte) bool {
	const lowerCase = 'a' - 'A'
	letter := isLower(c) || isUpper(c)
	name := class
	if isUpper(class) {
		name += lowerCase
	}
	var found bool
	switch name {
	case 'a':
		found = letter
	case 'c':
		found = c < ' ' || c == 127
	case 'd':
		found = isDigit(c)
	case 'l':
		found = isLower(c)
	case 'p':
		found = c > ' ' && c < 127 && !letter && !isDigit(c)
	case 's':
		found = c == ' ' || c >= '\t' && c <= '\r'
	case 'u':
		found = isUpper(c)
	case 'w':
		found = letter || isDigit(c)
	case 'x':
		found = isDigit(c) || c|lowerCase >= 'a' && c|lowerCase <= 'f'
	case 'z':
		found = c == 0
	default:
		return class == c
	}
	return found != isUpper(class)
}
