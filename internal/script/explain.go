package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// absentLibraries are those of standard Lua that the sandbox leaves out.
var absentLibraries = []string{"io", "os", "debug", "coroutine", "package", "require", "dofile", "loadfile"}

// explain says which value has made the running instruction fail, in the words of standard Lua.
// gopher-lua's own errors name no variable. It returns nothing if it cannot tell.
func (in *Interpreter) explain() string {
	f := *in.vm.frame
	if f == nil || f.Fn.IsG || f.Pc == 0 {
		return ""
	}
	switch i := instruction(f.Fn.Proto.Code[f.Pc-1]); i.op() {
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		return in.blame(f, "index", canIndex, i.b())
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		return in.blame(f, "index", canIndex, i.a())
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
		return in.blame(f, "do arithmetic on", isScalar, i.b(), i.c())
	case lua.OP_UNM:
		return in.blame(f, "do arithmetic on", isScalar, i.b())
	case lua.OP_LT, lua.OP_LE:
		return in.blame(f, "compare", isScalar, i.b(), i.c())
	case lua.OP_LEN:
		return in.blame(f, "get the length of", canIndex, i.b())
	case lua.OP_CONCAT:
		var registers []int
		for r := i.b(); r <= i.c(); r++ {
			registers = append(registers, r)
		}
		return in.blame(f, "concatenate", isScalar, registers...)
	}
	return ""
}

func canIndex(k Kind) bool { return k == TableKind || k == ObjectKind || k == StringKind }
func isScalar(k Kind) bool { return k == NumberKind || k == StringKind }

// blame describes the first operand that is of no use to an operation.
func (in *Interpreter) blame(f *callFrame, verb string, usable func(Kind) bool, operands ...int) string {
	for _, operand := range operands {
		v := Value{in.operand(f, operand)}
		if usable(v.Kind()) {
			continue
		}
		if name := in.origin(f.Fn.Proto, f.Pc-1, operand); name != "" {
			return fmt.Sprintf("attempt to %s %s, which is %s%s", verb, name, v.describe(), absence(name))
		}
		return fmt.Sprintf("attempt to %s %s", verb, v.describe())
	}
	return ""
}

// absence tells one who has used a quoted name that it is left out on purpose, if it is.
func absence(quoted string) string {
	if slices.ContainsFunc(absentLibraries, func(name string) bool { return quoted == "'"+name+"'" }) {
		return "; the sandbox leaves that part of Lua out"
	}
	return ""
}

// origin names what a register was loaded from before an instruction, or nothing if that is not certain.
// It does not use gopher-lua's list of local variables, whose scopes are wrong after the first block.
func (in *Interpreter) origin(proto *lua.FunctionProto, pc, register int) string {
	in.meter.fuel -= int64(pc / 4) // the next instruction stops a script that is over its budget
	at, certain := lastWrite(proto, pc, register)
	switch {
	case at < 0 && register < int(proto.NumParameters):
		return "'" + proto.DbgLocals[register].Name + "'"
	case at < 0 || !certain:
		return ""
	}
	switch i := instruction(proto.Code[at]); {
	case i.a() != register:
	case i.op() == lua.OP_GETGLOBAL:
		return "'" + proto.Constants[i.bx()].String() + "'"
	case i.op() == lua.OP_GETUPVAL:
		return "'" + proto.DbgUpvalues[i.b()] + "'"
	case i.op() == lua.OP_GETTABLEKS && i.c()&constantOperand != 0:
		return "'" + proto.Constants[i.c()&^constantOperand].String() + "'"
	case i.op() == lua.OP_MOVE && i.b() < int(proto.NumParameters):
		return "'" + proto.DbgLocals[i.b()].Name + "'"
	case i.op() == lua.OP_CALL:
		if n := slices.IndexFunc(proto.DbgCalls, func(c lua.DbgCall) bool { return c.Pc == at && c.Name != "?" }); n >= 0 {
			return "the result of '" + proto.DbgCalls[n].Name + "'"
		}
	}
	return ""
}

// lastWrite finds the last instruction before end that may write a register, or -1. It is not certain if a jump can pass it.
func lastWrite(proto *lua.FunctionProto, end, register int) (at int, certain bool) {
	const jumpBias = 1<<17 - 1
	at, joined := -1, 0
	for pc := 0; pc < end; pc++ {
		writes := false
		switch i := instruction(proto.Code[pc]); i.op() {
		case lua.OP_JMP:
			if target := pc + 1 + i.bx() - jumpBias; target <= end {
				joined = max(joined, target)
			}
		case lua.OP_SETGLOBAL, lua.OP_SETUPVAL, lua.OP_SETTABLE, lua.OP_SETTABLEKS, lua.OP_SETLIST,
			lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_RETURN, lua.OP_CLOSE, lua.OP_NOP:
		case lua.OP_CALL, lua.OP_LOADNIL, lua.OP_SELF, lua.OP_VARARG, lua.OP_TFORLOOP, lua.OP_FORPREP:
			writes = register >= i.a()
		case lua.OP_CLOSURE:
			if i.a() == register {
				at, certain = pc, false
			}
			pc += int(proto.FunctionPrototypes[i.bx()].NumUpvalues) // these words list its upvalues
		default:
			writes = register == i.a()
		}
		if writes {
			at, certain = pc, pc >= joined
		}
	}
	return at, certain
}
