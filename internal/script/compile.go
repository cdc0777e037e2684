package script

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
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

// foreignSyntax lists what people bring from other languages: the tokens at which the parser stops, and the look of the line.
var foreignSyntax = []struct {
	tokens string
	line   *regexp.Regexp
	hint   string
}{
	{"!", regexp.MustCompile(`!`), `Lua writes ~= for "not equal", and "not" for !`},
	{"&|", regexp.MustCompile(`&&|\|\|`), `Lua writes "and" and "or"`},
	{"+-*/=", regexp.MustCompile(`[-+*/]=|\+\+`), "Lua has no += or ++, so write x = x + 1"},
	{"/", regexp.MustCompile(`//|/\*`), "a comment begins with --, and math.floor(a / b) divides without a remainder"},
	{"=", regexp.MustCompile(`^\s*(if|elseif|while|until)\b`), "compare with =="},
}

func syntaxHint(source []byte, e *parse.Error) string {
	lines := bytes.Split(source, []byte("\n"))
	if e.Pos.Line < 1 || e.Pos.Line > len(lines) || len(e.Token) != 1 {
		return ""
	}
	for _, habit := range foreignSyntax {
		if strings.Contains(habit.tokens, e.Token) && habit.line.Match(lines[e.Pos.Line-1]) {
			return "; " + habit.hint
		}
	}
	return ""
}

func syntaxError(name string, source []byte, err error) *Error {
	result := &Error{File: name, Cause: Syntax, Message: strings.TrimSpace(err.Error())}
	if e, ok := errors.AsType[*lua.CompileError](err); ok {
		result.Line, result.Message = e.Line, e.Message
	}
	if e, ok := errors.AsType[*parse.Error](err); ok {
		if e.Message == "Invalid token" || e.Message == "parse error" {
			e.Message = "syntax error"
		}
		result.Line, result.Message = e.Pos.Line, shorten(fmt.Sprintf("%s near '%s'%s", e.Message, e.Token, syntaxHint(source, e)))
		if e.Pos.Line == parse.EOF {
			result.Line = 1 + bytes.Count(bytes.TrimRight(source, " \t\r\n"), []byte("\n"))
			result.Message = e.Message + " at the end of the script; an 'end', a bracket or a quote may be missing"
		}
	}
	return result
}
