package script

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Cause says why a script ended early.
type Cause uint8

// The causes. A script can catch only Failed with pcall.
const (
	Failed Cause = iota
	Syntax
	OutOfInstructions
	OutOfMemory
	Cancelled
)

// Error is a script's failure, with the place where it happened.
type Error struct {
	File    string // the name that its chunk was compiled with
	Line    int    // 0 if it is not known
	Message string
	Cause   Cause

	thrown  lua.LValue // what the script gave to error, if that was no string
	wrapped error
}

// Error returns "file:line: message".
func (e *Error) Error() string {
	switch {
	case e.File == "":
		return e.Message
	case e.Line == 0:
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Unwrap returns the error of the host's function or context that ended the script, if one did.
func (e *Error) Unwrap() error { return e.wrapped }

// maxMessage is the most bytes that are kept of an error's text.
const maxMessage = 2000

// addresses would make the text of an error differ from run to run.
var addresses = regexp.MustCompile(`(table|function|userdata): 0x[0-9a-f]+`)

// Where returns the file and line that are running, or nothing outside a call.
func (in *Interpreter) Where() (file string, line int) { return in.where(1) }

// where counts Lua functions from the innermost, which is level 1.
func (in *Interpreter) where(level int) (file string, line int) {
	for f := *in.vm.frame; f != nil; f = f.Parent {
		if f.Fn.IsG {
			continue
		}
		level--
		if level == 0 {
			return f.Fn.Proto.SourceName, f.Fn.Proto.DbgSourcePositions[max(f.Pc-1, 0)]
		}
	}
	return "", 0
}

func (in *Interpreter) newError(cause Cause, message string) *Error {
	file, line := in.Where()
	return &Error{File: file, Line: line, Cause: cause, Message: shorten(message)}
}

// failf ends the running function with an error that pcall can catch.
func (in *Interpreter) failf(format string, args ...any) {
	panic(in.newError(Failed, fmt.Sprintf(format, args...)))
}

// raised is how gopher-lua reports its own errors, with the place already written before the text.
func (in *Interpreter) raised(state *lua.LState) {
	if message := in.explain(); message != "" {
		panic(in.newError(Failed, message))
	}
	file, line := in.Where()
	text := strings.TrimPrefix(state.Get(-1).String(), file+":"+strconv.Itoa(line)+":")
	panic(in.newError(Failed, addresses.ReplaceAllString(shorten(strings.TrimSpace(text)), "$1")))
}

func shorten(message string) string {
	if len(message) > maxMessage {
		return strings.ToValidUTF8(message[:maxMessage], "") + "…"
	}
	return message
}
