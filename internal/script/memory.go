package script

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// What values count as, in bytes. They are close to gopher-lua's sizes, and the same on every machine.
const (
	stringBytes   = 16
	tableBytes    = 128
	slotBytes     = 24  // an element of a table's array
	keyBytes      = 160 // any other entry
	functionBytes = 64
	upvalueBytes  = 64
	objectBytes   = 128
	codeBytes     = 6000 // a function that load has compiled, before its instructions
	sourceBytes   = 512  // the most that a byte given to load can become
)

// memory bounds what scripts hold. Each allocation raises an estimate. When that
// passes the limit, what can still be reached is counted, and becomes the estimate.
type memory struct {
	estimate int64
	kept     map[lua.LValue]int
	building int // bytes of the strings that library functions have not finished
}

// Keep counts a value, and all that it reaches, towards the memory until it is released as often.
// A host must keep each table or function that it holds between calls, unless a script's globals reach it.
func (in *Interpreter) Keep(v Value) { in.memory.kept[v.lua()]++ }

// Release undoes one Keep.
func (in *Interpreter) Release(v Value) {
	in.memory.kept[v.lua()]--
	if in.memory.kept[v.lua()] <= 0 {
		delete(in.memory.kept, v.lua())
	}
}

// allocate stops the script unless it has room for so many more bytes.
func (in *Interpreter) allocate(bytes int) {
	m, limit := &in.memory, in.options.Memory
	m.estimate += int64(bytes)
	if m.estimate > limit {
		held := in.held()
		m.estimate = held + int64(bytes)
		// An eighth must stay free, or a script at the limit would be counted again at every instruction.
		if m.estimate > limit-limit/8 {
			m.estimate = held
			message := fmt.Sprintf("the script was stopped at its limit of %g MiB of memory", float64(limit)/(1<<20))
			panic(in.newError(OutOfMemory, message))
		}
	}
	in.spend(bytes / bytesPerInstruction)
}

// held counts the bytes that scripts can still reach, and forgets the objects that they cannot.
func (in *Interpreter) held() int64 {
	r := newReach()
	for v := range in.memory.kept {
		r.add(v)
	}
	for _, v := range in.vm.registers.array[:in.vm.registers.top] {
		r.add(v)
	}
	for f := *in.vm.frame; f != nil; f = f.Parent {
		r.add(f.Fn)
	}
	r.add(in.library)
	r.finish()
	for handle, object := range in.objects.made {
		if !r.seen[object] {
			delete(in.objects.made, handle)
		}
	}
	return r.bytes + int64(in.memory.building)
}

// reach walks over all that some values refer to. It uses no recursion, because a script can make a very long chain.
type reach struct {
	seen     map[lua.LValue]bool
	upvalues map[*lua.Upvalue]bool
	protos   map[*lua.FunctionProto]bool
	texts    map[*byte]int
	pending  []lua.LValue
	bytes    int64
}

func newReach() *reach {
	return &reach{
		seen:     map[lua.LValue]bool{},
		upvalues: map[*lua.Upvalue]bool{},
		protos:   map[*lua.FunctionProto]bool{},
		texts:    map[*byte]int{},
	}
}

func (r *reach) add(v lua.LValue) {
	switch v := v.(type) {
	case lua.LString:
		const worthSharing = 64
		if len(v) < worthSharing {
			r.bytes += int64(stringBytes + len(v))
		} else if counted := r.texts[textAddress(v)]; counted < len(v) {
			r.texts[textAddress(v)] = len(v)
			r.bytes += int64(len(v) - counted)
		}
	case *lua.LTable, *lua.LFunction, *lua.LUserData:
		if !r.seen[v] {
			r.seen[v] = true
			r.pending = append(r.pending, v)
		}
	}
}

func (r *reach) finish() {
	for len(r.pending) > 0 {
		v := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		switch v := v.(type) {
		case *lua.LTable:
			r.table(v)
		case *lua.LFunction:
			r.function(v)
		case *lua.LUserData:
			r.bytes += objectBytes
		}
	}
}

func (r *reach) table(t *lua.LTable) {
	parts := partsOf(t)
	r.bytes += int64(tableBytes + len(parts.array)*slotBytes + len(parts.keys)*keyBytes)
	r.add(t.Metatable)
	for _, v := range parts.array {
		r.add(v)
	}
	for _, key := range parts.keys {
		r.add(key)
		r.add(t.RawGetH(key))
	}
}

func (r *reach) function(f *lua.LFunction) {
	r.bytes += int64(functionBytes + len(f.Upvalues)*upvalueBytes)
	if !f.IsG {
		r.add(f.Env)
		if strings.HasSuffix(f.Proto.SourceName, loadedSuffix) {
			r.code(f.Proto)
		}
	}
	for _, up := range f.Upvalues {
		if up != nil {
			r.upvalues[up] = true
			r.add(up.Value())
		}
	}
}

func (r *reach) code(proto *lua.FunctionProto) {
	if r.protos[proto] {
		return
	}
	r.protos[proto] = true
	r.bytes += int64(codeBytes + len(proto.Code)*slotBytes)
	for _, constant := range proto.Constants {
		r.add(constant)
	}
	for _, inner := range proto.FunctionPrototypes {
		r.code(inner)
	}
}

// freeze makes all that a table reaches read-only.
func (in *Interpreter) freeze(root *lua.LTable) {
	r := newReach()
	r.add(root)
	r.finish()
	for v := range r.seen {
		if t, ok := v.(*lua.LTable); ok {
			in.frozenTables[t] = struct{}{}
		}
	}
	for up := range r.upvalues {
		in.frozenUpvalues[up] = struct{}{}
	}
}
