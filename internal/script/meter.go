package script

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

const (
	// pollEvery is the number of instructions between two looks at the context.
	pollEvery = 4096
	// bytesPerInstruction is how much copying, comparing or hashing counts as one instruction.
	bytesPerInstruction = 32
	// registersPerInstruction charges for gopher-lua's walk over the open upvalues.
	registersPerInstruction = 128
)

// meter counts instructions. The budget is handed out in portions, so that most instructions only count fuel down.
type meter struct {
	fuel    int64 // what is left of the portion
	granted int64 // the sum of all portions
	end     int64 // the value of Used at which the running call is stopped
	ctx     context.Context
}

func (in *Interpreter) startBudget() {
	m := &in.meter
	m.granted -= m.fuel
	m.fuel = 0
	m.end = m.granted + in.options.Instructions
}

func (in *Interpreter) spend(instructions int) {
	in.meter.fuel -= int64(instructions)
	if in.meter.fuel < 0 {
		in.refuel()
	}
}

func (in *Interpreter) refuel() {
	m := &in.meter
	used := in.Used()
	if used > m.end {
		message := fmt.Sprintf("the script was stopped after %d instructions; it may be in an endless loop", in.options.Instructions)
		panic(in.newError(OutOfInstructions, message))
	}
	if err := in.poll(); err != nil {
		stop := in.newError(Cancelled, "the script was cancelled")
		stop.wrapped = err
		panic(stop)
	}
	m.fuel = min(pollEvery, m.end-used)
	m.granted = used + m.fuel
}

func (in *Interpreter) poll() error {
	if ctx := in.meter.ctx; ctx != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if in.options.Poll != nil {
		return in.options.Poll()
	}
	return nil
}

// hook is the context that gopher-lua asks for Done before each instruction.
type hook struct {
	context.Context
	in *Interpreter
}

// Done counts and checks the instruction that is about to run, and panics to stop it.
func (h hook) Done() <-chan struct{} {
	in := h.in
	in.spend(1)
	f := *in.vm.frame
	i := instruction(f.Fn.Proto.Code[f.Pc-1])
	if f.Idx > MaxDepth {
		in.tooDeep()
	}
	if guarded&(1<<i.op()) != 0 {
		in.guard(f, i)
	}
	return nil
}

func (in *Interpreter) tooDeep() {
	in.failf("stack overflow: functions call one another more than %d deep", MaxDepth)
}

// instruction is one word of gopher-lua's bytecode.
type instruction uint32

func (i instruction) op() int { return int(i >> 26) }
func (i instruction) a() int  { return int(i>>18) & 0xff }
func (i instruction) b() int  { return int(i) & 0x1ff }
func (i instruction) c() int  { return int(i>>9) & 0x1ff }
func (i instruction) bx() int { return int(i) & 0x3ffff }

// guarded has a bit for each operation that may allocate, write, or take long.
const guarded uint64 = (1<<64 - 1) &^ (1<<lua.OP_MOVE | 1<<lua.OP_MOVEN | 1<<lua.OP_LOADK | 1<<lua.OP_LOADBOOL | 1<<lua.OP_LOADNIL |
	1<<lua.OP_GETUPVAL | 1<<lua.OP_NOT | 1<<lua.OP_JMP | 1<<lua.OP_TEST | 1<<lua.OP_TESTSET | 1<<lua.OP_FORLOOP | 1<<lua.OP_FORPREP)

// constantOperand is the bit that marks an operand as the index of a constant.
const constantOperand = 1 << 8

// operand returns a register, or a constant if the index says so.
func (in *Interpreter) operand(f *callFrame, index int) lua.LValue {
	if index&constantOperand != 0 {
		return f.Fn.Proto.Constants[index&^constantOperand]
	}
	return in.vm.registers.array[f.LocalBase+index]
}

func (in *Interpreter) guard(f *callFrame, i instruction) {
	top := in.vm.registers.top
	switch i.op() {
	case lua.OP_GETGLOBAL:
		in.scan(f.Fn.Proto.Constants[i.bx()])
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		in.scan(in.operand(f, i.c()))
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
		in.scan(in.operand(f, i.b()))
		in.scan(in.operand(f, i.c()))
	case lua.OP_UNM:
		in.scan(in.operand(f, i.b()))
	case lua.OP_LEN:
		if t, ok := in.operand(f, i.b()).(*lua.LTable); ok {
			length(t)
		}
	case lua.OP_SETGLOBAL:
		in.beforeAssignment(f.Fn.Env, f.Fn.Proto.Constants[i.bx()], in.operand(f, i.a()))
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		in.beforeAssignment(in.operand(f, i.a()), in.operand(f, i.b()), in.operand(f, i.c()))
	case lua.OP_SETUPVAL:
		if _, frozen := in.frozenUpvalues[f.Fn.Upvalues[i.b()]]; frozen {
			in.failFrozen(f.Fn.Proto.DbgUpvalues[i.b()])
		}
	case lua.OP_NEWTABLE:
		in.allocate(tableBytes + i.b()*slotBytes)
	case lua.OP_SETLIST:
		if i.b() == 0 {
			in.allocate(max(top-f.LocalBase-i.a(), 0) * slotBytes)
		} else {
			in.allocate(i.b() * slotBytes)
		}
	case lua.OP_CLOSURE:
		upvalues := int(f.Fn.Proto.FunctionPrototypes[i.bx()].NumUpvalues)
		in.spend(upvalues * (top / registersPerInstruction))
		in.allocate(functionBytes + upvalues*upvalueBytes)
	case lua.OP_CONCAT:
		in.allocate(in.joinedSize(f, i.b(), i.c()))
	case lua.OP_VARARG:
		in.spend(f.NArgs / 4)
	case lua.OP_CALL:
		in.checkCallable(f, in.operand(f, i.a()))
	case lua.OP_TAILCALL:
		in.checkCallable(f, in.operand(f, i.a()))
		in.spend(top / registersPerInstruction)
		f.TailCall = -1 // gopher-lua adds one, and finds the line of an error only if the count is 0
	case lua.OP_RETURN, lua.OP_CLOSE:
		in.spend(top / registersPerInstruction)
	}
}

// scan charges for reading the whole of a string.
func (in *Interpreter) scan(v lua.LValue) {
	if s, ok := v.(lua.LString); ok && len(s) >= bytesPerInstruction {
		in.spend(len(s) / bytesPerInstruction)
	}
}

func (in *Interpreter) joinedSize(f *callFrame, first, last int) int {
	const longestNumber = 24
	size := stringBytes
	for register := first; register <= last; register++ {
		if s, ok := in.operand(f, register).(lua.LString); ok {
			size += len(s)
		} else {
			size += longestNumber
		}
	}
	return size
}

// checkCallable names the function that is missing, which gopher-lua's own error does not.
func (in *Interpreter) checkCallable(f *callFrame, callee lua.LValue) {
	if _, ok := callee.(*lua.LFunction); ok || in.state.GetMetaField(callee, "__call") != lua.LNil {
		return
	}
	calls := f.Fn.Proto.DbgCalls
	in.spend(len(calls) / 8)
	for _, call := range calls {
		if call.Pc == f.Pc-1 && call.Name != "?" {
			in.failf("attempt to call '%s', which is %s%s", call.Name, Value{callee}.describe(), absence("'"+call.Name+"'"))
		}
	}
	in.failf("attempt to call %s", Value{callee}.describe())
}
