package script

import (
	"math/bits"

	lua "github.com/yuin/gopher-lua"
)

func (in *Interpreter) ipairsStep(s *lua.LState) int {
	i := in.intArg(2) + 1
	if v := s.CheckTable(1).RawGetInt(i); v != lua.LNil {
		return push(s, lua.LNumber(i), v)
	}
	return 0
}

// keys is sortedKeys, charged to the script.
func (in *Interpreter) keys(t *lua.LTable) []lua.LValue {
	parts := partsOf(t)
	rounds := bits.Len(uint(len(parts.keys)))
	in.spend(len(parts.array) + len(parts.keys)*rounds)
	for _, key := range parts.keys {
		in.spend(textSize(Value{key}) / bytesPerInstruction * rounds)
	}
	return sortedKeys(t)
}

// pairs goes through the keys that the table has when it is called.
func (in *Interpreter) pairs(s *lua.LState) int {
	t := s.CheckTable(1)
	keys := in.keys(t)
	in.allocate(functionBytes + tableBytes + len(keys)*slotBytes)
	// The keys are an upvalue, so that they are counted and frozen as any other table is.
	list := s.CreateTable(0, 0)
	partsOf(list).array = keys
	step := func(s *lua.LState) int {
		in.checkIterator(list)
		for len(keys) > 0 {
			key := keys[0]
			keys = keys[1:]
			if v := t.RawGet(key); v != lua.LNil {
				return push(s, key, v)
			}
		}
		return push(s, lua.LNil)
	}
	return push(s, s.NewClosure(step, t, list), t, lua.LNil)
}

// checkIterator fails for an iterator that was made while its script loaded, since its place would be hidden state.
func (in *Interpreter) checkIterator(state *lua.LTable) {
	if _, frozen := in.frozenTables[state]; frozen {
		in.failFrozen("the place of an iterator")
	}
}

// next follows the order of pairs. Beyond the array, each step looks at every key.
func (in *Interpreter) next(s *lua.LState) int {
	t, after := s.CheckTable(1), s.Get(2)
	parts := partsOf(t)
	if index, listed := arrayIndex(after); listed || after == lua.LNil {
		for ; index < len(parts.array); index++ {
			in.spend(1)
			if v := parts.array[index]; v != lua.LNil {
				return push(s, lua.LNumber(index+1), v)
			}
		}
		after = lua.LNil
	}
	compare := func(a, b lua.LValue) int {
		if order := compareKeys(a, b); order != 0 {
			return order
		}
		return parts.k2i[a] - parts.k2i[b]
	}
	least := lua.LNil
	for _, key := range parts.keys {
		in.spend(2)
		in.scan(key)
		if t.RawGetH(key) != lua.LNil && compare(key, after) > 0 && (least == lua.LNil || compare(key, least) < 0) {
			least = key
		}
	}
	return push(s, least, t.RawGetH(least))
}
