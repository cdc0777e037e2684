package script

import (
	"errors"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// API is all that a host offers its scripts. The interpreter, the reference page, the
// definitions for the Lua language server and the record of promises are made from it.
// H is the host's own state, which each function is handed.
type API[H any] struct {
	Name    string // one word, such as "game"
	Version int    // raised by a release that adds to the API; scripts read it as API_VERSION
	// Functions are globals. A name with a dot, such as "level.layers", puts the function in a table.
	Functions []Function[H]
	Classes   []Class[H]
	// Records describe plain tables that functions take or return.
	Records []Record
	// Handlers describe the functions that a script may define for the host to call. They have no Run.
	Handlers []Function[H]
}

// Function is a Go function that scripts can call.
type Function[H any] struct {
	Name    string
	Doc     string // a sentence or two of Markdown
	Params  []Param
	Results []Param
	// Run is called once the arguments fit Params. Its error is raised at the script's line, after the function's name.
	Run func(host H, c *Call) error
}

// Param is a parameter, a result, or a field of a record.
type Param struct {
	Name string
	// Type is written as for the Lua language server: number, integer, string, boolean, table, any, the name of a
	// class or record, `"word"`, T[], table<K, V>, fun(a: T): U, or several joined by |. With ? at its end, it may be nil.
	// A number is always finite.
	Type string
	Doc  string // optional
}

// P is short for a Param without documentation.
func P(name, typ string) Param { return Param{Name: name, Type: typ} }

// Record describes a plain table. An argument of its type is checked field by field, and may have no other keys.
type Record struct {
	Name   string
	Doc    string
	Fields []Param
}

// Class describes objects of the host, which scripts hold by Handle.
type Class[H any] struct {
	Name       string
	Doc        string
	Properties []Property[H]
	Methods    []Function[H] // called as object:name(…); Params and Call.Arg leave the object out
	// Describe, if set, gives the text of tostring and print for an object.
	Describe func(host H, handle Handle) string
	// GetOther and SetOther, if set, take the names that are no property or method. Arg(0) is the name, and Arg(1) the value.
	GetOther, SetOther func(host H, c *Call) error
}

// Property is a field of an object, read and written through the host.
type Property[H any] struct {
	Name string
	Type string
	Doc  string
	Get  func(host H, c *Call) error // returns one value
	Set  func(host H, c *Call) error // takes Arg(0); nil makes it read-only
}

func (api *API[H]) install(in *Interpreter, host H) {
	in.library.RawSetString("API_VERSION", lua.LNumber(api.Version))
	types := typeNames{}
	for _, class := range api.Classes {
		types[class.Name] = &valueType{name: class.Name, class: class.Name}
	}
	for _, record := range api.Records {
		types[record.Name] = &valueType{name: record.Name, kind: TableKind}
	}
	for _, record := range api.Records {
		types[record.Name].fields = types.params(record.Fields)
	}
	for _, f := range api.Functions {
		table, name := in.library, f.Name
		if module, member, ok := strings.Cut(f.Name, "."); ok {
			table, name = in.module(module), member
		}
		table.RawSetString(name, in.state.NewFunction(bind(in, host, f, types, "")))
	}
	for _, class := range api.Classes {
		installClass(in, host, class, types)
	}
}

// module returns a table of the library, which it makes if there is none.
func (in *Interpreter) module(name string) *lua.LTable {
	t, ok := in.library.RawGetString(name).(*lua.LTable)
	if !ok {
		t = in.state.CreateTable(0, 8)
		in.library.RawSetString(name, t)
	}
	return t
}

// bind makes a Lua function that checks its arguments and calls the host. With a class, it is a method.
func bind[H any](in *Interpreter, host H, f Function[H], types typeNames, class string) lua.LGFunction {
	params := types.params(f.Params)
	first := 1
	if class != "" {
		first = 2
	}
	prefix := f.Name + ": "
	if f.Name == class { // GetOther and SetOther have no name that a script would know
		prefix = ""
	}
	last := first + len(params) - 1
	return func(state *lua.LState) int {
		in.spend(hostCallCost)
		call := Call{in: in, first: first}
		if class != "" {
			call.self, _ = in.Handle(Value{state.Get(1)})
			if call.self.Class != class {
				in.failf("%s is a method of %s; call it with a colon, as in object:%[1]s()", f.Name, withArticle(class))
			}
		}
		state.SetTop(last)
		for i, param := range params {
			if problem := in.mismatch(Value{state.Get(first + i)}, param.accepts); problem != "" {
				in.refuseColon(f.Name, state.Get(1))
				in.failf("%s: '%s'%s", f.Name, param.name, problem)
			}
		}
		outer := in.call
		in.call = call
		err := f.Run(host, &in.call)
		in.call = outer
		if err != nil {
			in.raise(prefix, err)
		}
		in.allocate(0) // for what the host has made
		return state.GetTop() - last
	}
}

// refuseColon fails if a function's first argument is its own table, as in "level:find()".
func (in *Interpreter) refuseColon(function string, first lua.LValue) {
	if module, _, ok := strings.Cut(function, "."); ok && in.library.RawGetString(module) == first {
		in.failf("%s is no method; call it with a dot, not a colon", function)
	}
}

// hostCallCost is the number of instructions that a call of the host counts as, before Call.Spend.
const hostCallCost = 8

func (in *Interpreter) raise(prefix string, err error) {
	if inner, ok := errors.AsType[*Error](err); ok {
		panic(inner)
	}
	failure := in.newError(Failed, prefix+err.Error())
	failure.wrapped = err
	panic(failure)
}

// Call is a script's call of a host's function. It is valid until that function returns.
type Call struct {
	in    *Interpreter
	first int
	self  Handle
}

// Interpreter returns the interpreter that is running.
func (c *Call) Interpreter() *Interpreter { return c.in }

// Self returns the object whose method or property was called.
func (c *Call) Self() Handle { return c.self }

// Arg returns an argument, counted from 0 as in Params.
func (c *Call) Arg(i int) Value { return Value{c.in.state.Get(c.first + i)} }

// Table returns an argument whose type is a table, list or record. If it is nil, the table is empty.
func (c *Call) Table(i int) Table {
	if t, ok := c.in.Table(c.Arg(i)); ok {
		return t
	}
	return c.in.NewTable()
}

// Handle returns an argument whose type is a class. If it is nil, so is the handle's Class.
func (c *Call) Handle(i int) Handle {
	handle, _ := c.in.Handle(c.Arg(i))
	return handle
}

// Return adds results. Its error is always nil, so that a function can end with "return c.Return(v)".
func (c *Call) Return(values ...Value) error {
	for _, v := range values {
		c.in.memory.estimate += int64(textSize(v))
		c.in.state.Push(v.lua())
	}
	return nil
}

// Spend counts work as instructions. Call it before work whose size the script chooses.
// If the budget is used up, it does not return.
func (c *Call) Spend(instructions int) { c.in.spend(min(instructions, math.MaxInt32)) }

// Reserve does not return unless the script has room for so many more bytes. Call it before making a large result.
func (c *Call) Reserve(bytes int) { c.in.allocate(min(bytes, 1<<40)) }
