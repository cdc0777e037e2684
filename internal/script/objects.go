package script

import (
	lua "github.com/yuin/gopher-lua"
)

// Handle names one of the host's objects. It is plain data; what the ID means is up to the host,
// whose functions must also expect the handle of an object that is gone.
type Handle struct {
	Class string
	ID    int64
}

// objects holds the Lua values that stand for handles.
type objects struct {
	classes map[string]*lua.LTable // the metatable of each
	made    map[Handle]*lua.LUserData
}

func newObjects() objects {
	return objects{classes: map[string]*lua.LTable{}, made: map[Handle]*lua.LUserData{}}
}

// Object returns the value that stands for a handle, whose class must be in the API.
// The same handle gives the same value, so objects can be compared and used as keys.
func (in *Interpreter) Object(handle Handle) Value {
	object := in.objects.made[handle]
	if object == nil {
		in.memory.estimate += objectBytes
		object = &lua.LUserData{Value: handle, Metatable: in.objects.classes[handle.Class]}
		in.objects.made[handle] = object
	}
	return Value{object}
}

// Handle returns the handle of an object.
func (in *Interpreter) Handle(v Value) (handle Handle, ok bool) {
	if object, isObject := v.v.(*lua.LUserData); isObject {
		handle, ok = object.Value.(Handle)
	}
	return handle, ok
}

// members finds the properties and methods of a class for its metatables.
type members struct {
	in      *Interpreter
	class   string
	methods map[string]*lua.LFunction
	getters map[string]lua.LGFunction
	setters map[string]lua.LGFunction
	// getOther and setOther may be nil.
	getOther, setOther lua.LGFunction
}

func installClass[H any](in *Interpreter, host H, class Class[H], types typeNames) {
	m := &members{
		in: in, class: class.Name,
		methods: map[string]*lua.LFunction{}, getters: map[string]lua.LGFunction{}, setters: map[string]lua.LGFunction{},
	}
	if class.GetOther != nil {
		name := P("name", "string")
		m.getOther = bind(in, host, Function[H]{Name: class.Name, Params: []Param{name}, Run: class.GetOther}, types, class.Name)
		m.setOther = bind(in, host, Function[H]{Name: class.Name, Params: []Param{name, P("value", "any")}, Run: class.SetOther},
			types, class.Name)
	}
	for _, method := range class.Methods {
		m.methods[method.Name] = in.state.NewFunction(bind(in, host, method, types, class.Name))
	}
	for _, p := range class.Properties {
		m.getters[p.Name] = bind(in, host, Function[H]{Name: p.Name, Run: p.Get}, types, class.Name)
		if p.Set != nil {
			m.setters[p.Name] = bind(in, host, Function[H]{Name: p.Name, Params: []Param{P("value", p.Type)}, Run: p.Set}, types, class.Name)
		}
	}
	meta := in.state.CreateTable(0, 3)
	meta.RawSetString("__index", in.state.NewFunction(m.index))
	meta.RawSetString("__newindex", in.state.NewFunction(m.assign))
	if class.Describe != nil {
		meta.RawSetString("__tostring", in.state.NewFunction(func(state *lua.LState) int {
			handle, _ := in.Handle(Value{state.Get(1)})
			return in.pushText(class.Describe(host, handle))
		}))
	}
	meta.RawSetString("__metatable", lua.LString(class.Name))
	in.objects.classes[class.Name] = meta
}

func (m *members) index(state *lua.LState) int {
	name, _ := state.Get(2).(lua.LString)
	if method := m.methods[string(name)]; method != nil {
		state.Push(method)
		return 1
	}
	if get := m.getters[string(name)]; get != nil {
		return get(state)
	}
	if m.getOther != nil {
		return m.getOther(state)
	}
	m.failUnknown(state.Get(2), "get", "read a field with :get(%q)")
	return 0
}

func (m *members) assign(state *lua.LState) int {
	name, _ := state.Get(2).(lua.LString)
	if set := m.setters[string(name)]; set != nil {
		state.Remove(2)
		return set(state)
	}
	if m.getters[string(name)] != nil || m.methods[string(name)] != nil {
		m.in.failf("'%s' of %s cannot be set", string(name), withArticle(m.class))
	}
	if m.setOther != nil {
		return m.setOther(state)
	}
	m.failUnknown(state.Get(2), "set", "set a field with :set(%q, value)")
	return 0
}

// failUnknown refuses a name. If the class has the method by which its fields are reached, it adds the hint.
func (m *members) failUnknown(key lua.LValue, method, hint string) {
	name := shorten(Value{key}.String())
	if m.methods[method] != nil {
		m.in.failf("%s has no '%s'; "+hint, withArticle(m.class), name, name)
	}
	m.in.failf("%s has no '%s'", withArticle(m.class), name)
}
