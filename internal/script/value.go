package script

import (
	"fmt"
	"iter"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// Kind is the type of a value.
type Kind uint8

// The kinds.
const (
	NilKind Kind = iota
	NumberKind
	StringKind
	BoolKind
	ObjectKind // a Handle
	TableKind
	FunctionKind
)

// Value is a Lua value. The zero value is nil. Tables, functions and objects belong to one interpreter.
type Value struct{ v lua.LValue }

// Number returns a Lua number.
func Number(n float64) Value { return Value{lua.LNumber(n)} }

// Int returns a Lua number.
func Int(n int) Value { return Value{lua.LNumber(n)} }

// String returns a Lua string.
func String(s string) Value { return Value{lua.LString(s)} }

// Bool returns a Lua boolean.
func Bool(b bool) Value { return Value{lua.LBool(b)} }

func (v Value) lua() lua.LValue {
	if v.v == nil {
		return lua.LNil
	}
	return v.v
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	switch v.v.(type) {
	case lua.LNumber:
		return NumberKind
	case lua.LString:
		return StringKind
	case lua.LBool:
		return BoolKind
	case *lua.LUserData:
		return ObjectKind
	case *lua.LTable:
		return TableKind
	case *lua.LFunction:
		return FunctionKind
	}
	return NilKind
}

// IsNil reports whether the value is nil.
func (v Value) IsNil() bool { return v.v == nil || v.v == lua.LNil }

// Bool is false for nil and false, as a condition is in Lua.
func (v Value) Bool() bool { return lua.LVAsBool(v.lua()) }

// Number returns a number, and 0 for any other value.
func (v Value) Number() float64 {
	n, _ := v.v.(lua.LNumber)
	return float64(n)
}

// Int returns a number rounded down and kept within ±2⁵³, and 0 for any other value.
func (v Value) Int() int {
	const exact = 1 << 53
	if n := v.Number(); !math.IsNaN(n) {
		return int(math.Floor(max(-exact, min(n, exact))))
	}
	return 0
}

// String returns a string as it is, and any other value as tostring does without metamethods. It never shows an address.
func (v Value) String() string {
	switch value := v.lua().(type) {
	case *lua.LTable, *lua.LFunction:
		return value.Type().String()
	case *lua.LUserData:
		handle := value.Value.(Handle)
		return fmt.Sprintf("%s %d", handle.Class, handle.ID)
	default:
		return value.String()
	}
}

// describe names the value's type for an error.
func (v Value) describe() string {
	switch value := v.lua().(type) {
	case *lua.LNilType:
		return "nil"
	case lua.LNumber:
		return "the number " + value.String()
	case *lua.LUserData:
		return withArticle(value.Value.(Handle).Class)
	default:
		return withArticle(value.Type().String())
	}
}

// Table is the host's access to a Lua table. It ignores metatables and freezing, and never stops a script:
// what it adds is counted when the script next allocates.
type Table struct {
	in    *Interpreter
	table *lua.LTable
}

// NewTable returns an empty table.
func (in *Interpreter) NewTable() Table {
	in.memory.estimate += tableBytes
	return Table{in, in.state.CreateTable(0, 0)}
}

// NewList returns a table of values, numbered from 1.
func (in *Interpreter) NewList(values ...Value) Table {
	t := in.NewTable()
	for i, v := range values {
		t.Put(Int(i+1), v)
	}
	return t
}

// Table returns a value as a table, if it is one.
func (in *Interpreter) Table(v Value) (Table, bool) {
	t, ok := v.v.(*lua.LTable)
	return Table{in, t}, ok
}

// Value returns the table as a value.
func (t Table) Value() Value { return Value{t.table} }

// Len returns #t.
func (t Table) Len() int { return length(t.table) }

// Slots returns how many places [Table.All] looks at, the empty ones included.
func (t Table) Slots() int { return len(partsOf(t.table).array) + len(partsOf(t.table).keys) }

// At returns t[i], counted from 1.
func (t Table) At(i int) Value { return Value{t.table.RawGetInt(i)} }

// Get returns t[name].
func (t Table) Get(name string) Value { return Value{t.table.RawGetString(name)} }

// Set sets t[name].
func (t Table) Set(name string, v Value) { t.Put(String(name), v) }

// Append sets t[#t+1].
func (t Table) Append(v Value) { t.Put(Int(t.Len()+1), v) }

// Put sets t[key]. The key must not be nil or NaN. A whole number takes the room of all those below it.
func (t Table) Put(key, v Value) {
	t.in.memory.estimate += int64(makeRoom(t.table, key.v, v.lua()) + textSize(key) + textSize(v))
	t.table.RawSet(key.v, v.lua())
}

// All yields the entries in the order of pairs, which depends only on what the table holds.
func (t Table) All() iter.Seq2[Value, Value] {
	return func(yield func(key, v Value) bool) {
		for _, key := range sortedKeys(t.table) {
			if !yield(Value{key}, Value{t.table.RawGet(key)}) {
				return
			}
		}
	}
}

func textSize(v Value) int {
	if s, ok := v.v.(lua.LString); ok {
		return stringBytes + len(s)
	}
	return 0
}
