package script

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua has no hook for allocations or writes, so the sandbox reads its
// private state. All such access is in this file. The types below repeat the
// first fields of gopher-lua's, and a test fails if the two ever differ.

type callFrame struct {
	Idx        int
	Fn         *lua.LFunction
	Parent     *callFrame
	Pc         int
	Base       int
	LocalBase  int
	ReturnBase int
	NArgs      int
	NRet       int
	TailCall   int
}

type registry struct {
	array []lua.LValue
	top   int
}

type upvalue struct {
	next  *lua.Upvalue
	reg   *registry
	index int
}

type tableParts struct {
	Metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue // every key outside the array that has ever had a value
	k2i       map[lua.LValue]int
}

func partsOf(t *lua.LTable) *tableParts { return (*tableParts)(unsafe.Pointer(t)) }

type callStack interface {
	Sp() int
	SetSp(int)
}

// vmState points into one lua.LState.
type vmState struct {
	frame     **callFrame
	registers *registry
	stack     callStack
	open      **lua.Upvalue // the open upvalues, by rising register
}

func stateOf(state *lua.LState) vmState {
	fields := reflect.ValueOf(state).Elem()
	address := func(name string) unsafe.Pointer { return fields.FieldByName(name).Addr().UnsafePointer() }
	// Without this, any error closes the upvalues of the functions that go on running after pcall.
	*(*bool)(address("hasErrorFunc")) = true
	stack := reflect.NewAt(fields.FieldByName("stack").Type(), address("stack")).Elem()
	return vmState{
		frame:     (**callFrame)(address("currentFrame")),
		registers: *(**registry)(address("reg")),
		stack:     stack.Interface().(callStack),
		open:      (**lua.Upvalue)(address("uvcache")),
	}
}

// unwind drops the calls and registers that an error has left above a protected call.
func (vm vmState) unwind(frame *callFrame, depth, top int) {
	link := vm.open
	for *link != nil && (*upvalue)(unsafe.Pointer(*link)).index < top {
		link = &(*upvalue)(unsafe.Pointer(*link)).next
	}
	for open := *link; open != nil; open = (*upvalue)(unsafe.Pointer(open)).next {
		open.Close()
	}
	*link = nil
	vm.stack.SetSp(depth)
	*vm.frame = frame
	clear(vm.registers.array[top:max(top, vm.registers.top)])
	vm.registers.top = top
}

// textAddress tells strings that share their bytes from those that are only equal.
func textAddress(s lua.LString) *byte { return unsafe.StringData(string(s)) }
