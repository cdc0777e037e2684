package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// stringLibrary has the functions of the table "string".
type stringLibrary struct{ *Interpreter }

func (in stringLibrary) open() {
	module := in.module("string")
	in.register(module, map[string]lua.LGFunction{
		"byte": in.byteValues, "char": in.char, "format": in.format, "rep": in.repeat,
		"find": in.find, "match": in.match, "gmatch": in.gmatch, "gsub": in.gsub,
		"len":     func(s *lua.LState) int { return push(s, lua.LNumber(len(s.CheckString(1)))) },
		"lower":   in.transform(func(text []byte) { shiftLetters(text, 'A', 'a') }),
		"upper":   in.transform(func(text []byte) { shiftLetters(text, 'a', 'A') }),
		"reverse": in.transform(slices.Reverse[[]byte]),
		"sub": func(s *lua.LState) int {
			return in.pushText(substring(s.CheckString(1), in.intArg(2), in.optionalInt(3, -1)))
		},
	})
	meta := in.state.CreateTable(0, 2)
	meta.RawSetString("__index", module)
	meta.RawSetString("__metatable", lua.LString("string"))
	in.state.SetMetatable(lua.LString(""), meta)
}

// text is a string that a library function is building. It counts as memory while it grows.
type text struct {
	strings.Builder
	in *Interpreter
}

func (in *Interpreter) newText() *text { return &text{in: in} }

func (t *text) add(piece string) {
	t.in.spend(1)
	t.in.allocate(len(piece))
	t.in.memory.building += len(piece)
	t.WriteString(piece)
}

func (t *text) push() int { return push(t.in.state, lua.LString(t.String())) }

func (t *text) close() { t.in.memory.building -= t.Len() }

// position turns a Lua index, which may count from the end, into one that counts from 1.
func position(index, size int) int {
	if index < 0 {
		return max(size+index+1, 0)
	}
	return index
}

func substring(s string, first, last int) string {
	first, last = max(position(first, len(s)), 1), min(position(last, len(s)), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func shiftLetters(text []byte, from, to byte) {
	for i, c := range text {
		if c >= from && c < from+26 {
			text[i] = c - from + to
		}
	}
}

func (in stringLibrary) transform(change func([]byte)) lua.LGFunction {
	return func(s *lua.LState) int {
		source := s.CheckString(1)
		in.allocate(stringBytes + len(source))
		changed := []byte(source)
		change(changed)
		return push(s, lua.LString(changed))
	}
}

func (in stringLibrary) byteValues(s *lua.LState) int {
	first := in.optionalInt(2, 1)
	part := substring(s.CheckString(1), first, in.optionalInt(3, first))
	for i := range in.resultCount(1, len(part)) {
		s.Push(lua.LNumber(part[i]))
	}
	return len(part)
}

func (in stringLibrary) char(s *lua.LState) int {
	codes := make([]byte, s.GetTop())
	for i := range codes {
		code := in.intArg(i + 1)
		if code < 0 || code > 255 {
			s.ArgError(i+1, "a byte is from 0 to 255")
		}
		codes[i] = byte(code)
	}
	return in.pushText(string(codes))
}

func (in stringLibrary) repeat(s *lua.LState) int {
	piece, count := s.CheckString(1), max(in.intArg(2), 0)
	in.allocate(stringBytes + int(min(float64(len(piece))*float64(count), 1<<50)))
	return push(s, lua.LString(strings.Repeat(piece, count)))
}

// directive has at most two digits of width and of precision, as in Lua.
var directive = regexp.MustCompile(`^%[-+ #0]{0,5}\d{0,2}(\.\d{0,2})?[%cdiouxXeEfgGqs]`)

func (in stringLibrary) format(s *lua.LState) int {
	const directiveCost = 16
	rest, arg := s.CheckString(1), 1
	result := in.newText()
	defer result.close()
	for {
		start := strings.IndexByte(rest, '%')
		if start < 0 {
			result.add(rest)
			return result.push()
		}
		result.add(rest[:start])
		in.spend(directiveCost)
		found := directive.FindString(rest[start:min(start+16, len(rest))])
		if found == "" {
			in.failf("string.format cannot read '%.8s'", rest[start:])
		}
		rest = rest[start+len(found):]
		if found == "%%" {
			result.add("%")
			continue
		}
		arg++
		s.CheckAny(arg)
		result.add(in.formatArg(found, arg))
	}
}

func (in stringLibrary) formatArg(directive string, arg int) string {
	flags, verb := directive[:len(directive)-1], directive[len(directive)-1]
	switch verb {
	case 'c':
		return string([]byte{byte(in.intArg(arg))})
	case 'd', 'i', 'u':
		return fmt.Sprintf(flags+"d", in.intArg(arg))
	case 'o', 'x', 'X':
		return fmt.Sprintf(directive, uint64(in.intArg(arg)))
	case 'q':
		const longestEscape = 4
		source := in.state.CheckString(arg)
		in.allocate(longestEscape * len(source))
		return quote(source)
	case 's':
		source := in.tostring(in.state.Get(arg))
		in.allocate(len(source))
		return fmt.Sprintf(directive, source)
	case 'g', 'G':
		if !strings.Contains(flags, ".") {
			directive = flags + ".6" + string(verb)
		}
	}
	return fmt.Sprintf(directive, in.numberArg(arg))
}

// quote writes a string as Lua reads it, on one line.
func quote(s string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(s) {
		switch {
		case c == '"' || c == '\\':
			quoted = append(quoted, '\\', c)
		case c == '\n':
			quoted = append(quoted, `\n`...)
		case c < ' ' || c == 127:
			quoted = append(quoted, '\\', '0'+c/100, '0'+c/10%10, '0'+c%10)
		default:
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}
