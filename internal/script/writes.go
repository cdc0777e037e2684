package script

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// beforeAssignment checks and charges "target[key] = value" for the table in which it will end.
func (in *Interpreter) beforeAssignment(target, key, value lua.LValue) {
	for range lua.MaxTableGetLoop {
		in.scan(key)
		t, ok := target.(*lua.LTable)
		if !ok {
			return
		}
		target = lua.LNil
		if meta, ok := t.Metatable.(*lua.LTable); ok && t.RawGet(key) == lua.LNil {
			target = meta.RawGetString("__newindex")
		}
		if target == lua.LNil {
			in.beforeWrite(t, key, value)
			return
		}
	}
}

// beforeWrite checks and charges a write that no metamethod takes.
func (in *Interpreter) beforeWrite(t *lua.LTable, key, value lua.LValue) {
	if _, frozen := in.frozenTables[t]; frozen {
		in.failFrozen(Value{key}.String())
	}
	if bytes := makeRoom(t, key, value); bytes > 0 {
		in.allocate(bytes)
	}
}

func (in *Interpreter) write(t *lua.LTable, key, value lua.LValue) {
	in.beforeWrite(t, key, value)
	in.state.RawSet(t, key, value)
}

func (in *Interpreter) failFrozen(name string) {
	if in.options.Freeze {
		in.failf("'%s' cannot be set: the libraries, globals and outer locals of a script are read-only once it has loaded; "+
			"declare it local inside the function, or keep it in self", name)
	}
	in.failf("'%s' cannot be set: the libraries are read-only", name)
}

// makeRoom returns by how many bytes a write will grow a table. It starts the
// table's parts small, where gopher-lua would make room for 32 entries.
func makeRoom(t *lua.LTable, key, value lua.LValue) int {
	parts := partsOf(t)
	switch key := key.(type) {
	case lua.LString:
		if _, present := parts.strdict[string(key)]; present {
			return 0
		}
		if parts.strdict == nil {
			parts.strdict = map[string]lua.LValue{}
		}
	case lua.LNumber:
		if index, ok := arrayIndex(key); ok {
			if parts.array == nil {
				parts.array = []lua.LValue{}
			}
			return max(index-len(parts.array), 0) * slotBytes
		}
	}
	if _, known := parts.k2i[key]; known || value == lua.LNil {
		return 0
	}
	return keyBytes
}

// arrayIndex returns a key that gopher-lua keeps in a table's array.
func arrayIndex(key lua.LValue) (int, bool) {
	n, _ := key.(lua.LNumber)
	if n >= 1 && n < lua.LNumber(lua.MaxArrayIndex) && float64(n) == math.Trunc(float64(n)) {
		return int(n), true
	}
	return 0, false
}

// length returns #t. It drops the nils at the end of the array, which gopher-lua would pass over again each time.
func length(t *lua.LTable) int {
	parts := partsOf(t)
	n := len(parts.array)
	for n > 0 && parts.array[n-1] == lua.LNil {
		n--
	}
	if n < len(parts.array) {
		parts.array = parts.array[:n]
		if n < cap(parts.array)/4 {
			parts.array = slices.Clone(parts.array)
		}
	}
	return n
}

// sortedKeys returns the keys that have values, in an order that depends only on what the table holds:
// 1, 2, 3 and so on, other numbers, strings, false, true and objects, each rising. Tables and functions
// have no order of their own, so as keys they come last, in the order of their first use.
func sortedKeys(t *lua.LTable) []lua.LValue {
	parts := partsOf(t)
	keys := make([]lua.LValue, 0, len(parts.array)+len(parts.strdict)+len(parts.dict))
	for i, v := range parts.array {
		if v != lua.LNil {
			keys = append(keys, lua.LNumber(i+1))
		}
	}
	listed := len(keys)
	for _, key := range parts.keys {
		if t.RawGetH(key) != lua.LNil {
			keys = append(keys, key)
		}
	}
	slices.SortStableFunc(keys[listed:], compareKeys)
	return keys
}

func compareKeys(a, b lua.LValue) int {
	if order := cmp.Compare(Value{a}.Kind(), Value{b}.Kind()); order != 0 {
		return order
	}
	switch a := a.(type) {
	case lua.LNumber:
		return cmp.Compare(a, b.(lua.LNumber))
	case lua.LString:
		return cmp.Compare(a, b.(lua.LString))
	case lua.LBool:
		return cmp.Compare(a.String(), b.String())
	case *lua.LUserData:
		first, second := a.Value.(Handle), b.(*lua.LUserData).Value.(Handle)
		return cmp.Or(cmp.Compare(first.Class, second.Class), cmp.Compare(first.ID, second.ID))
	}
	return 0
}
