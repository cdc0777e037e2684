package script

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

// The limits of every interpreter, and the defaults of Options.
const (
	MaxDepth            = 200  // calls inside one another
	MaxValues           = 8000 // results of unpack or string.byte
	DefaultInstructions = 1_000_000
	DefaultMemory       = 16 << 20
	// Unlimited as Options.Instructions leaves it to a context to end a call.
	Unlimited = 1 << 60

	maxRegisters = 64 << 10
)

// Options are the limits and services of an interpreter. The zero value is the default.
type Options struct {
	// Instructions is the budget of one Load or Call, with the calls that its host makes inside it.
	// Library functions count as the instructions that their work is worth.
	Instructions int64
	// Memory is the most bytes that all scripts of the interpreter may hold together.
	Memory int64
	// Freeze makes everything that a script can reach when it has loaded read-only: its globals,
	// the locals that its functions use, and the tables in them.
	Freeze bool
	// Print takes each line of print. Without it, lines are dropped.
	Print func(line string)
	// Random gives math.random its numbers, for a host that keeps the generator with its own state;
	// math.randomseed then fails. Without it, the interpreter has a generator with the seed 0.
	Random func() uint64
	// Poll, if set, is called every few thousand instructions. An error from it ends the call with the cause Cancelled.
	Poll func() error
}

// Interpreter runs scripts. It stays usable after any of them has failed or been stopped.
type Interpreter struct {
	options Options
	state   *lua.LState
	vm      vmState
	meter   meter
	memory  memory
	random  *rand.PCG
	library *lua.LTable // what each script's globals start as
	objects objects
	call    Call
	depth   int // protected calls in progress

	frozenTables   map[*lua.LTable]struct{}
	frozenUpvalues map[*lua.Upvalue]struct{}
}

// New returns an interpreter whose scripts can call an API. Each function of the API is handed host.
func New[H any](api *API[H], host H, options Options) *Interpreter {
	options.Instructions = cmp.Or(options.Instructions, DefaultInstructions)
	options.Memory = cmp.Or(options.Memory, DefaultMemory)
	state := lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: MaxDepth + 8, RegistrySize: 256, RegistryGrowStep: 2048, RegistryMaxSize: maxRegisters,
	})
	in := &Interpreter{
		options:        options,
		state:          state,
		vm:             stateOf(state),
		memory:         memory{kept: map[lua.LValue]int{}},
		random:         rand.NewPCG(0, 0),
		library:        state.CreateTable(0, 48),
		objects:        newObjects(),
		frozenTables:   map[*lua.LTable]struct{}{},
		frozenUpvalues: map[*lua.Upvalue]struct{}{},
	}
	in.call.in = in
	state.Panic = in.raised
	state.SetContext(hook{context.Background(), in})
	in.openBase()
	stringLibrary{in}.open()
	tableLibrary{in}.open()
	mathLibrary{in}.open()
	api.install(in, host)
	in.freeze(in.library)
	return in
}

// SetContext makes calls end with the cause Cancelled once ctx is done. Nil removes it.
func (in *Interpreter) SetContext(ctx context.Context) { in.meter.ctx = ctx }

// SetInstructions changes [Options.Instructions] for the calls that begin from now on.
func (in *Interpreter) SetInstructions(budget int64) { in.options.Instructions = budget }

// Used returns the instructions that all calls have used so far. A host with a budget for many calls takes differences.
func (in *Interpreter) Used() int64 { return in.meter.granted - in.meter.fuel }

// Script is a loaded chunk with its globals.
type Script struct {
	in      *Interpreter
	globals *lua.LTable
}

// NewScript returns a script that has run nothing yet. It counts towards the memory until it is closed.
func (in *Interpreter) NewScript() *Script {
	globals := in.NewTable()
	for _, name := range partsOf(in.library).keys {
		globals.Put(Value{name}, Value{in.library.RawGet(name)})
	}
	globals.Set("_G", globals.Value())
	in.Keep(globals.Value())
	return &Script{in, globals.table}
}

// Load runs a chunk with globals of its own, and then freezes them if the options say so.
func (in *Interpreter) Load(chunk *Chunk) (*Script, error) {
	s := in.NewScript()
	if _, err := s.Run(chunk); err != nil {
		s.Close()
		return nil, err
	}
	if in.options.Freeze {
		in.freeze(s.globals)
	}
	return s, nil
}

// Run runs a chunk in the script's globals, as a console does, and returns what the chunk returns.
func (s *Script) Run(chunk *Chunk) ([]Value, error) {
	in := s.in
	base := in.state.GetTop()
	if err := in.enter(&lua.LFunction{Proto: chunk.proto, Env: s.globals}, nil, lua.MultRet); err != nil {
		return nil, err
	}
	results := make([]Value, in.state.GetTop()-base)
	for i := range results {
		results[i] = Value{in.state.Get(base + 1 + i)}
	}
	in.state.Pop(len(results))
	return results, nil
}

// Global returns one of the script's globals. Look a handler up once, and keep it for Call.
func (s *Script) Global(name string) Value { return Value{s.globals.RawGetString(name)} }

// Line returns the line at which a global function begins, or 0.
func (s *Script) Line(function string) int {
	if f, ok := s.globals.RawGetString(function).(*lua.LFunction); ok && !f.IsG {
		return f.Proto.LineDefined
	}
	return 0
}

// Globals returns the table of the script's globals.
func (s *Script) Globals() Table { return Table{s.in, s.globals} }

// Close lets go of the script's memory.
func (s *Script) Close() { s.in.Release(Value{s.globals}) }

// Call calls a Lua function and returns its first result. Its error is an *Error.
// A host's function may use it too, and should return that error so that a stop ends the outer call.
func (in *Interpreter) Call(function Value, args ...Value) (Value, error) {
	if err := in.enter(function.lua(), args, 1); err != nil {
		return Value{}, err
	}
	result := in.state.Get(-1)
	in.state.Pop(1)
	return Value{result}, nil
}

func (in *Interpreter) enter(function lua.LValue, args []Value, results int) *Error {
	if in.depth == 0 {
		in.startBudget()
	}
	in.state.Push(function)
	for _, arg := range args {
		in.state.Push(arg.lua())
	}
	return in.protect(len(args), results)
}

// protect calls the function that lies under its arguments on the stack. If it fails, they are all gone.
func (in *Interpreter) protect(args, results int) (failure *Error) {
	frame, depth, top := *in.vm.frame, in.vm.stack.Sp(), in.vm.registers.top-args-1
	in.depth++
	defer func() {
		in.depth--
		r := recover()
		if r == nil {
			return
		}
		failure, _ = r.(*Error)
		if failure == nil {
			failure = in.newError(Failed, fmt.Sprint("internal error: ", r))
		}
		in.vm.unwind(frame, depth, top)
	}()
	in.state.Call(args, results)
	return nil
}
