package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"fio-editor/internal/script/pattern"
)

// search finds a pattern in a subject from an offset on, and charges each step.
func (in stringLibrary) search(subject, source string, from int) (pattern.Match, bool) {
	match, found, err := pattern.Find(subject, source, from, in.spend)
	if err != nil {
		in.failf("%v", err)
	}
	return match, found
}

func (in stringLibrary) pushCapture(subject string, c pattern.Capture) {
	if c.IsPosition {
		in.state.Push(lua.LNumber(c.Start + 1))
	} else {
		in.pushText(subject[c.Start:c.End])
	}
}

func (in stringLibrary) pushCaptures(subject string, captures []pattern.Capture) int {
	for _, c := range captures {
		in.pushCapture(subject, c)
	}
	return len(captures)
}

// startArg returns the offset at which find and match begin.
func (in stringLibrary) startArg(subject string) int {
	return min(max(position(in.optionalInt(3, 1), len(subject)), 1)-1, len(subject))
}

func (in stringLibrary) find(s *lua.LState) int {
	subject, source := s.CheckString(1), s.CheckString(2)
	from := in.startArg(subject)
	if s.ToBool(4) {
		for at := from; at+len(source) <= len(subject); at++ {
			in.spend(1 + len(source)/bytesPerInstruction)
			if strings.HasPrefix(subject[at:], source) {
				return push(s, lua.LNumber(at+1), lua.LNumber(at+len(source)))
			}
		}
		return push(s, lua.LNil)
	}
	match, found := in.search(subject, source, from)
	if !found {
		return push(s, lua.LNil)
	}
	return push(s, lua.LNumber(match.Start+1), lua.LNumber(match.End)) + in.pushCaptures(subject, match.Captures)
}

func (in stringLibrary) match(s *lua.LState) int {
	subject := s.CheckString(1)
	match, found := in.search(subject, s.CheckString(2), in.startArg(subject))
	if !found {
		return push(s, lua.LNil)
	}
	return in.pushCaptures(subject, match.Results())
}

func (in stringLibrary) gmatch(s *lua.LState) int {
	subject, source := s.CheckString(1), s.CheckString(2)
	in.allocate(functionBytes + tableBytes)
	held := in.NewList(String(subject), String(source)).table
	from := 0
	step := func(s *lua.LState) int {
		in.checkIterator(held)
		match, found := in.search(subject, source, from)
		if !found {
			return push(s, lua.LNil)
		}
		from = max(match.End, match.Start+1)
		return in.pushCaptures(subject, match.Results())
	}
	return push(s, s.NewClosure(step, held))
}

func (in stringLibrary) gsub(s *lua.LState) int {
	subject, source := s.CheckString(1), s.CheckString(2)
	s.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	limit := in.optionalInt(4, len(subject)+1)
	if strings.HasPrefix(source, "^") {
		limit = min(limit, 1)
	}
	result := in.newText()
	defer result.close()
	count, copied, from := 0, 0, 0
	for ; count < limit; count++ {
		match, found := in.search(subject, source, from)
		if !found {
			break
		}
		result.add(subject[copied:match.Start])
		in.replace(result, subject, match)
		copied, from = match.End, max(match.End, match.Start+1)
	}
	result.add(subject[copied:])
	return result.push() + push(s, lua.LNumber(count))
}

// replace adds what gsub's third argument makes of a match.
func (in stringLibrary) replace(result *text, subject string, match pattern.Match) {
	s := in.state
	var replacement lua.LValue
	switch with := s.Get(3).(type) {
	case *lua.LTable:
		in.pushCapture(subject, match.Results()[0])
		replacement = s.GetTable(with, s.Get(-1))
	case *lua.LFunction:
		s.Push(with)
		s.Call(in.pushCaptures(subject, match.Results()), 1)
		replacement = s.Get(-1)
	default:
		in.expand(result, with.String(), subject, match)
		return
	}
	s.Pop(1)
	switch {
	case lua.LVIsFalse(replacement):
		result.add(subject[match.Start:match.End])
	case lua.LVCanConvToString(replacement):
		result.add(replacement.String())
	default:
		in.failf("string.gsub: the replacement is %s, not a string", Value{replacement}.describe())
	}
}

// expand adds a replacement in which %0 to %9 stand for captures.
func (in stringLibrary) expand(result *text, template, subject string, match pattern.Match) {
	for {
		before, after, _ := strings.Cut(template, "%")
		result.add(before)
		if after == "" {
			return
		}
		switch index := int(after[0]) - '1'; {
		case index == -1:
			result.add(subject[match.Start:match.End])
		case index < 0 || index > 8:
			result.add(after[:1])
		case index >= len(match.Results()):
			in.failf("string.gsub: the pattern has no capture %%%d", index+1)
		default:
			in.pushCapture(subject, match.Results()[index])
			result.add(in.state.Get(-1).String())
			in.state.Pop(1)
		}
		template = after[1:]
	}
}
