package script

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// The limits of a script's text.
const (
	MaxSource    = 256 << 10 // bytes in a file
	MaxLoad      = 16 << 10  // bytes given to load
	MaxNesting   = 200       // expressions and blocks inside one another
	MaxConstants = 8000      // different names, numbers and strings
)

// Chunk is a compiled script. It never changes, so interpreters on several goroutines can share it.
type Chunk struct {
	proto *lua.FunctionProto
}

// Name returns the name that the chunk's errors give as their file.
func (c *Chunk) Name() string { return c.proto.SourceName }

// Compile checks and compiles a script without running it. Its error is an *Error with the cause Syntax.
func Compile(name string, source []byte) (chunk *Chunk, err error) {
	if len(source) > MaxSource {
		return nil, &Error{File: name, Cause: Syntax, Message: fmt.Sprintf("the script is larger than %d KiB", MaxSource>>10)}
	}
	defer func() {
		if r := recover(); r != nil {
			err = &Error{File: name, Cause: Syntax, Message: fmt.Sprint("the script cannot be compiled: ", r)}
		}
	}()
	source = bytes.TrimPrefix(source, []byte("\ufeff"))
	statements, err := parse.Parse(bytes.NewReader(source), name)
	if err != nil {
		return nil, syntaxError(name, source, err)
	}
	if err := prepare(name, statements); err != nil {
		return nil, err
	}
	proto, err := lua.Compile(statements, name)
	if err != nil {
		return nil, syntaxError(name, source, err)
	}
	dropArgTables(proto)
	return &Chunk{proto: proto}, nil
}

// dropArgTables turns off Lua 5.0's table "arg", which a call would allocate uncounted.
func dropArgTables(proto *lua.FunctionProto) {
	proto.IsVarArg &^= lua.VarArgNeedsArg
	for _, inner := range proto.FunctionPrototypes {
		dropArgTables(inner)
	}
}

func syntaxError(name string, source []byte, err error) *Error {
	result := &Error{File: name, Cause: Syntax, Message: strings.TrimSpace(err.Error())}
	if e, ok := errors.AsType[*lua.CompileError](err); ok {
		result.Line, result.Message = e.Line, e.Message
	}
	if e, ok := errors.AsType[*parse.Error](err); ok {
		result.Line, result.Message = e.Pos.Line, shorten(fmt.Sprintf("%s near '%s'", e.Message, e.Token))
		if e.Pos.Line == parse.EOF {
			result.Line = 1 + bytes.Count(bytes.TrimRight(source, " \t\r\n"), []byte("\n"))
			result.Message = e.Message + " at the end of the script; an 'end', a bracket or a quote may be missing"
		}
	}
	return result
}
