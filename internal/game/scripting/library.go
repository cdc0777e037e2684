package scripting

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/script"
)

// Extension ends the name of a script's file.
const Extension = ".lua"

// IsFile reports whether a file is named as a script.
func IsFile(file document.Path) bool { return strings.EqualFold(path.Ext(string(file)), Extension) }

// Reader returns the content of a script's file.
type Reader func(document.Path) ([]byte, error)

// ReadFile is the Reader of the disk.
func ReadFile(file document.Path) ([]byte, error) {
	return textfile.Read(file.File(), script.MaxSource)
}

// Fault says why a script cannot run, or was stopped.
type Fault struct {
	File document.Path
	// Line is 0 if it is not known.
	Line    int
	Message string
	cause   error
}

// Error returns "file:line: message", with the file's name alone.
func (f Fault) Error() string {
	return (&script.Error{File: f.File.Base(), Line: f.Line, Message: f.Message}).Error()
}

// Unwrap returns the error of the reader, if the file could not be read.
func (f Fault) Unwrap() error { return f.cause }

func faultOf(file document.Path, err error) Fault {
	if known, ok := errors.AsType[Fault](err); ok {
		return known
	}
	e, ok := errors.AsType[*script.Error](err)
	switch {
	case !ok:
		return Fault{File: file, Message: strings.TrimPrefix(err.Error(), file.File()+": "), cause: err}
	case e.Cause == script.OutOfInstructions:
		return Fault{File: file, Line: e.Line, Message: fmt.Sprintf(
			"the script has used up its %d instructions for this tick; it may be in an endless loop", TickInstructions)}
	}
	return Fault{File: file, Line: e.Line, Message: e.Message}
}

// program is one version of a script. It never changes.
type program struct {
	source []byte
	// chunk is nil if there is a fault.
	chunk   *script.Chunk
	fault   Fault
	handles [handlerCount]bool
}

// compile reads a script and runs it once without a game, to learn its handlers.
func compile(file document.Path, read Reader) *program {
	if !IsFile(file) {
		return &program{fault: Fault{File: file, Message: "the name of a script must end in " + Extension}}
	}
	source, err := read(file)
	if err != nil {
		return &program{fault: faultOf(file, err)}
	}
	p := &program{source: source}
	chunk, err := script.Compile(file.Base(), textfile.Text(source))
	var loaded *script.Script
	if err == nil {
		loaded, err = NewRuntime().lua.Load(chunk)
	}
	if err == nil {
		err = checkSpelling(chunk, loaded, textfile.Text(source))
	}
	if err != nil {
		p.fault = faultOf(file, err)
		return p
	}
	p.chunk = chunk
	for h, name := range handlerNames {
		p.handles[h] = loaded.Global(name).Kind() == script.FunctionKind
	}
	return p
}

// Check returns the [Fault] that keeps a script from running, or nil.
func Check(file document.Path, read Reader) error {
	if p := compile(file, read); p.chunk == nil {
		return p.fault
	}
	return nil
}

// File is a script of a game, in its last good version. It is safe for concurrent use.
type File struct {
	path    document.Path
	program atomic.Pointer[program]
	// seen is the version that was last read, good or not. The library's mutex guards it.
	seen *program
}

// Library holds the scripts of a game and its copies. It is safe for concurrent use, and its zero value is empty.
type Library struct {
	mutex sync.Mutex
	files map[document.Path]*File
}

// File returns a script, which it reads the first time.
func (l *Library) File(file document.Path, read Reader) *File {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.files[file] == nil {
		if l.files == nil {
			l.files = map[document.Path]*File{}
		}
		f := &File{path: file, seen: compile(file, read)}
		f.program.Store(f.seen)
		l.files[file] = f
	}
	return l.files[file]
}

// Reload reads every script again. It returns those that have a new version, and
// the faults of those that have changed and cannot run, which keep their last good one.
func (l *Library) Reload(read Reader) (renewed []document.Path, faults []Fault) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, name := range slices.Sorted(maps.Keys(l.files)) {
		f, p := l.files[name], compile(name, read)
		if bytes.Equal(p.source, f.seen.source) && p.fault.Message == f.seen.fault.Message {
			continue
		}
		f.seen = p
		if p.chunk == nil {
			faults = append(faults, p.fault)
			continue
		}
		f.program.Store(p)
		renewed = append(renewed, name)
	}
	return renewed, faults
}
