package scripting

import (
	"fmt"
	"math/rand/v2"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/script"
)

// The limits of game scripts.
const (
	// TickInstructions is the budget of one script in one tick, for all its entities together.
	TickInstructions = 1_000_000
	// MaxValueBytes is the size of one value in self or in a variable, and MaxStateBytes that of all together.
	MaxValueBytes = 256 << 10
	MaxStateBytes = 16 << 20
	// maxTickLines is how many lines all scripts can print in one tick.
	maxTickLines = 50
)

// Runtime runs the scripts of one game, on that game's goroutine. It holds none of the game's state.
type Runtime struct {
	lua     *script.Interpreter
	scripts map[*File]*loadedScript
	running activation
	// open lists the tables of self that the running handlers have been given.
	open []openTable
	tick tickTotals
	// flat is the answer of is2D for the level that it was last asked about.
	asked *document.Level
	flat  bool
}

// activation is a handler that is running. It is zero while a script loads.
type activation struct {
	actor  *behavior.Actor
	script *scripted
	room   Room
	number int64
	// by is the player who has caused the call, or nil.
	by *behavior.Player
}

// tickTotals is counted afresh in each tick.
type tickTotals struct {
	serial int64
	lines  int
	// stateBytes is 0 until something has grown.
	stateBytes int
	reported   map[Fault]bool
}

// loadedScript is a program in the runtime's interpreter.
type loadedScript struct {
	*script.Script
	program *program
	// used is its instructions in the tick with that serial.
	used, serial int64
}

// NewRuntime returns a runtime that has loaded no script.
func NewRuntime() *Runtime {
	rt := &Runtime{scripts: map[*File]*loadedScript{}}
	rt.lua = script.New(guardedAPI(), rt, script.Options{Instructions: TickInstructions, Freeze: true, Print: rt.print, Random: rt.random})
	return rt
}

// BeginTick renews the budgets. It takes a nil runtime.
func (rt *Runtime) BeginTick() {
	if rt != nil {
		rt.tick = tickTotals{serial: rt.tick.serial + 1}
	}
}

func (rt *Runtime) load(file *File) (*loadedScript, error) {
	p, old := file.program.Load(), rt.scripts[file]
	switch {
	case old != nil && old.program == p:
		return old, nil
	case p.chunk == nil:
		return nil, p.fault
	case old != nil:
		old.Close()
		delete(rt.scripts, file)
	}
	outer := rt.running
	rt.running = activation{}
	rt.lua.SetInstructions(TickInstructions)
	s, err := rt.lua.Load(p.chunk)
	rt.running = outer
	if err != nil {
		return nil, err
	}
	rt.scripts[file] = &loadedScript{Script: s, program: p}
	return rt.scripts[file], nil
}

// call runs a function of an actor's script with self and some more arguments. If
// it fails, the script is stopped for that actor, and the result is nil.
func (rt *Runtime) call(a *behavior.Actor, s *scripted, name string, by *behavior.Player, args ...script.Value) script.Value {
	if s.own.stopped != "" {
		return script.Value{}
	}
	loaded, err := rt.load(s.own.file)
	var result script.Value
	if err == nil {
		room := roomOf(a)
		result, err = rt.run(loaded, activation{a, s, room, room.Number(a), by}, name, args)
	}
	if err != nil {
		rt.stop(a, s, faultOf(s.own.file.path, err))
	}
	return result
}

// run charges a call that another handler has caused to that handler's script.
func (rt *Runtime) run(loaded *loadedScript, now activation, name string, args []script.Value) (script.Value, error) {
	function := loaded.Global(name)
	if function.Kind() != script.FunctionKind {
		return script.Value{}, fmt.Errorf("the script has no function %.60q any more", name)
	}
	if loaded.serial != rt.tick.serial {
		loaded.used, loaded.serial = 0, rt.tick.serial
	}
	outer, before := rt.running, rt.lua.Used()
	rt.running = now
	rt.lua.SetInstructions(TickInstructions - loaded.used)
	all := append(make([]script.Value, 0, 4), rt.lua.Object(script.Handle{Class: entityClass, ID: now.number}))
	result, err := rt.lua.Call(function, append(all, args...)...)
	if outer.actor == nil {
		loaded.used += rt.lua.Used() - before
		loaded.used += rt.closeTables(name)
	}
	rt.running = outer
	return result, err
}

// stop ends an actor's script. Of many actors that fail alike in one tick, only the first is reported.
func (rt *Runtime) stop(a *behavior.Actor, s *scripted, fault Fault) {
	s.own.stopped = fault.Error()
	key := Fault{File: fault.File, Line: fault.Line, Message: fault.Message}
	if rt.tick.reported[key] || len(rt.tick.reported) >= maxTickLines {
		return
	}
	if rt.tick.reported == nil {
		rt.tick.reported = map[Fault]bool{}
	}
	rt.tick.reported[key] = true
	roomOf(a).Report(a, fault)
}

// print drops the lines of a script that is loading, since each copy of a game loads it anew.
func (rt *Runtime) print(line string) {
	now := rt.running
	if now.actor == nil {
		return
	}
	rt.tick.lines++
	if rt.tick.lines <= maxTickLines {
		file, number := rt.lua.Where()
		now.room.Print(now.actor, fmt.Sprintf("%s:%d: %s", file, number, behavior.Shorten(line)))
	} else if rt.tick.lines == maxTickLines+1 {
		now.room.Print(now.actor, "The further lines of this tick are left out")
	}
}

// random depends on the entity, the tick and how many numbers that entity has drawn. While a script loads it is constant.
func (rt *Runtime) random() uint64 {
	now := rt.running
	if now.actor == nil {
		return 1 << 63
	}
	now.script.own.draws++
	const odd = 0x9e3779b97f4a7c15
	source := rand.NewPCG(uint64(now.number+1)*odd, uint64(now.actor.Host.Now()<<24+now.script.own.draws)*odd)
	source.Uint64()
	return source.Uint64()
}

// releaseIfGone frees the state of a removed entity the second time that it is asked, by when no handler can be using it.
func (rt *Runtime) releaseIfGone(a *behavior.Actor, s *scripted) {
	if s.own.gone {
		s.own.values, s.own.size = nil, 0
	} else if a.Disabled {
		s.own.gone = roomOf(a).WithID(a.Entity.ID) != a
	}
}

// grow makes sure that the state of all scripts has room for so many more bytes.
func (rt *Runtime) grow(bytes int) error {
	if bytes <= 0 {
		return nil
	}
	if rt.tick.stateBytes == 0 {
		progress := rt.running.actor.Host.Progress()
		rt.tick.stateBytes = progress.Variables.Size() + progress.Items.Size()
		for a := range rt.running.room.AllActors() {
			if s := scriptOf(a.Behavior); s != nil {
				rt.tick.stateBytes += s.own.size
				rt.releaseIfGone(a, s)
			}
		}
	}
	if rt.tick.stateBytes+bytes > MaxStateBytes {
		return fmt.Errorf("the scripts of a game cannot keep more than %d MiB in self and in variables", MaxStateBytes>>20)
	}
	rt.tick.stateBytes += bytes
	return nil
}
