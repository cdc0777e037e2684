package script

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The limits of plain data.
const (
	MaxDataDepth = 32
	MaxDataBytes = 4 << 20
)

// Data is a copy of a Lua value that belongs to no interpreter, so it can be hashed, saved and shared.
// Equal values give equal Data. The zero value is nil.
type Data struct {
	Kind    Kind // never FunctionKind
	Bool    bool
	Number  float64
	Text    string
	Handle  Handle
	Entries []Entry // of a table, in the order of pairs
}

// Entry is a key of a table with its value. The key is no table.
type Entry struct{ Key, Value Data }

// ToData copies a value. Metatables are left out, and a table that occurs twice is copied twice.
// An instance inside the value becomes its handle. The error names the entry that is not plain data.
func (in *Interpreter) ToData(v Value) (Data, error) {
	c := dataCopy{in: in}
	data, err := c.value(v)
	if err != nil && len(c.path) > 0 {
		names := make([]string, min(len(c.path), 4))
		for i := range names {
			names[i] = Value{c.path[i]}.String()
		}
		return Data{}, fmt.Errorf("'%s': %w", shorten(strings.Join(names, ".")), err)
	}
	return data, err
}

type dataCopy struct {
	in    *Interpreter
	bytes int
	path  []lua.LValue // the keys that lead to the value in hand
}

func (c *dataCopy) value(v Value) (Data, error) {
	c.bytes += slotBytes + textSize(v)
	if c.bytes > MaxDataBytes {
		return Data{}, fmt.Errorf("the data is larger than %d MiB", MaxDataBytes>>20)
	}
	if handle, ok := c.in.Handle(v); ok && (len(c.path) > 0 || v.Kind() == ObjectKind) {
		return Data{Kind: ObjectKind, Handle: handle}, nil
	}
	switch value := v.v.(type) {
	case lua.LString:
		return Data{Kind: StringKind, Text: string(value)}, nil
	case lua.LBool:
		return Data{Kind: BoolKind, Bool: bool(value)}, nil
	case *lua.LFunction:
		return Data{}, errors.New("a function is not plain data")
	case *lua.LTable:
		return c.table(value)
	}
	return Data{Kind: v.Kind(), Number: v.Number()}, nil
}

func (c *dataCopy) table(t *lua.LTable) (Data, error) {
	if len(c.path) >= MaxDataDepth {
		return Data{}, fmt.Errorf("a table contains itself, or tables are nested more than %d deep", MaxDataDepth)
	}
	c.bytes += len(partsOf(t).array) + len(partsOf(t).keys)
	keys := sortedKeys(t)
	data := Data{Kind: TableKind, Entries: make([]Entry, len(keys))}
	for i, key := range keys {
		c.path = append(c.path, key)
		entry := &data.Entries[i]
		var err error
		if entry.Key, err = c.value(Value{key}); err != nil {
			return Data{}, err
		}
		if entry.Key.Kind == TableKind {
			return Data{}, errors.New("a table as a key is not plain data")
		}
		if entry.Value, err = c.value(Value{t.RawGet(key)}); err != nil {
			return Data{}, err
		}
		c.path = c.path[:len(c.path)-1]
	}
	return data, nil
}

// FromData makes a value of data. It fails for data that ToData cannot have made, such as a damaged saved game's.
func (in *Interpreter) FromData(data Data) (Value, error) {
	bytes := 0
	return in.fromData(data, 0, &bytes)
}

func (in *Interpreter) fromData(data Data, depth int, bytes *int) (Value, error) {
	switch data.Kind {
	case NilKind:
		return Value{}, nil
	case NumberKind:
		return Number(data.Number), nil
	case StringKind:
		return String(data.Text), nil
	case BoolKind:
		return Bool(data.Bool), nil
	case ObjectKind:
		if in.objects.classes[data.Handle.Class] != nil {
			return in.Object(data.Handle), nil
		}
	case TableKind:
		if depth < MaxDataDepth {
			return in.tableFromData(data, depth, bytes)
		}
	}
	return Value{}, errors.New("the data has a value that no script can have made")
}

func (in *Interpreter) tableFromData(data Data, depth int, bytes *int) (Value, error) {
	t := in.NewTable()
	for _, entry := range data.Entries {
		key, err := in.fromData(entry.Key, depth+1, bytes)
		if err != nil {
			return Value{}, err
		}
		v, err := in.fromData(entry.Value, depth+1, bytes)
		if err != nil {
			return Value{}, err
		}
		if key.IsNil() || math.IsNaN(key.Number()) {
			return Value{}, errors.New("the data has a key that no script can have made")
		}
		*bytes += makeRoom(t.table, key.v, v.lua())
		if int64(*bytes) > in.options.Memory {
			return Value{}, errors.New("the data is larger than a script's memory")
		}
		t.Put(key, v)
	}
	return t.Value(), nil
}

// String writes the data as Lua on one line, for a console or an inspector.
func (d Data) String() string {
	switch d.Kind {
	case NumberKind:
		return Number(d.Number).String()
	case StringKind:
		return quote(d.Text)
	case BoolKind:
		return strconv.FormatBool(d.Bool)
	case ObjectKind:
		return fmt.Sprintf("%s %d", d.Handle.Class, d.Handle.ID)
	case TableKind:
		parts := make([]string, len(d.Entries))
		for i, entry := range d.Entries {
			switch key := entry.Key; {
			case key.Kind == NumberKind && key.Number == float64(i+1):
				parts[i] = entry.Value.String()
			case key.Kind == StringKind && identifier.MatchString(key.Text):
				parts[i] = key.Text + " = " + entry.Value.String()
			default:
				parts[i] = "[" + key.String() + "] = " + entry.Value.String()
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "nil"
}
