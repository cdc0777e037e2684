package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// tableLibrary has the functions of the table "table".
type tableLibrary struct{ *Interpreter }

func (in tableLibrary) open() {
	in.register(in.module("table"), map[string]lua.LGFunction{
		"concat": in.concat, "insert": in.insert, "remove": in.remove, "sort": in.sort, "unpack": in.unpack,
	})
}

func (in *Interpreter) unpack(s *lua.LState) int {
	t := s.CheckTable(1)
	first, last := in.optionalInt(2, 1), in.optionalInt(3, length(t))
	count := in.resultCount(first, last)
	for i := range count {
		s.Push(t.RawGet(lua.LNumber(first + i)))
	}
	return count
}

// resultCount charges for returning the values from first to last.
func (in *Interpreter) resultCount(first, last int) int {
	count := max(last-first+1, 0)
	if count > MaxValues {
		in.failf("a function cannot return more than %d values", MaxValues)
	}
	in.spend(count)
	return count
}

func (in tableLibrary) concat(s *lua.LState) int {
	t, separator := s.CheckTable(1), s.OptString(2, "")
	first, last := in.optionalInt(3, 1), in.optionalInt(4, length(t))
	joined := in.newText()
	defer joined.close()
	for i := first; i <= last; i++ {
		v := t.RawGet(lua.LNumber(i))
		if !lua.LVCanConvToString(v) {
			in.failf("table.concat: item %d is %s, not a string or a number", i, Value{v}.describe())
		}
		if i > first {
			joined.add(separator)
		}
		joined.add(v.String())
	}
	return joined.push()
}

func (in tableLibrary) insert(s *lua.LState) int {
	t := s.CheckTable(1)
	n := length(t)
	at, v := n+1, s.CheckAny(2)
	if s.GetTop() > 2 {
		at, v = in.intArg(2), s.Get(3)
	}
	if at < 1 || at > n+1 {
		s.ArgError(2, "position out of bounds")
	}
	in.spend((n + 1 - at) / 8)
	in.write(t, lua.LNumber(n+1), v)
	array := partsOf(t).array
	copy(array[at:], array[at-1:n])
	array[at-1] = v
	return 0
}

func (in tableLibrary) remove(s *lua.LState) int {
	t := s.CheckTable(1)
	n := length(t)
	at := in.optionalInt(2, n)
	if at < 1 || at > n {
		return push(s, lua.LNil)
	}
	in.spend((n - at) / 8)
	in.beforeWrite(t, lua.LNumber(at), lua.LNil)
	array := partsOf(t).array
	removed := array[at-1]
	copy(array[at-1:], array[at:])
	array[n-1] = lua.LNil
	length(t)
	return push(s, removed)
}

// sort is a merge sort of its own, so that its comparisons, and so its cost, are the same with every release of Go.
func (in tableLibrary) sort(s *lua.LState) int {
	t := s.CheckTable(1)
	less := func(a, b lua.LValue) bool {
		in.spend(2)
		in.scan(a)
		return s.LessThan(a, b)
	}
	if s.Get(2) != lua.LNil {
		compare := s.CheckFunction(2)
		less = func(a, b lua.LValue) bool { return lua.LVAsBool(in.callBack(compare, a, b)) }
	}
	n := length(t)
	in.allocate(tableBytes + 2*n*slotBytes)
	// The comparison may change the table, so a copy is sorted. It lies on the stack, where it is counted.
	work := s.CreateTable(0, 0)
	both := slices.Repeat(partsOf(t).array, 2)
	partsOf(work).array = both
	s.Push(work)
	mergeSort(both[:n], both[n:], less)
	for i, v := range both[:n] {
		in.write(t, lua.LNumber(i+1), v)
	}
	return 0
}

// mergeSort sorts values, and keeps equal ones in their order. Spare starts as a copy of them.
func mergeSort(values, spare []lua.LValue, less func(a, b lua.LValue) bool) {
	if len(values) < 2 {
		return
	}
	half := len(values) / 2
	left, right := spare[:half], spare[half:]
	mergeSort(left, values[:half], less)
	mergeSort(right, values[half:], less)
	for i := range values {
		if len(left) == 0 || len(right) > 0 && less(right[0], left[0]) {
			values[i], right = right[0], right[1:]
		} else {
			values[i], left = left[0], left[1:]
		}
	}
}
