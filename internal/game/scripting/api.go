package scripting

import (
	"errors"
	"slices"
	"sync"

	"fio-editor/internal/script"
)

type (
	function = script.Function[*Runtime]
	property = script.Property[*Runtime]
	params   = []script.Param
)

// API returns all that game scripts can use. A later version may add functions, methods and
// handlers, but no property of an Entity, since that would hide a value which a script keeps in self.
func API() *script.API[*Runtime] {
	return &script.API[*Runtime]{
		Name: "game", Version: 1,
		Handlers:  handlers(),
		Functions: slices.Concat(gameFunctions(), levelFunctions(), cellFunctions(), cameraFunctions()),
		Classes:   []script.Class[*Runtime]{entityDefinition(), playerDefinition()},
		Records:   []script.Record{pointRecord(), dialogueRecord(), tileRecord()},
	}
}

// guardedAPI is the API with a [guard] around all that can act on the game.
var guardedAPI = sync.OnceValue(func() *script.API[*Runtime] {
	api := API()
	for i := range api.Functions {
		guard(&api.Functions[i].Run)
	}
	for i := range api.Classes {
		class := &api.Classes[i]
		guard(&class.SetOther)
		for j := range class.Methods {
			guard(&class.Methods[j].Run)
		}
		for j := range class.Properties {
			guard(&class.Properties[j].Set)
		}
	}
	return api
})

// cellsPerInstruction is how much collision counts as one instruction.
const cellsPerInstruction = 8

// guard makes a function, which may be nil, refuse to run while a script loads, and charges it for the collision that it causes.
func guard(function *func(*Runtime, *script.Call) error) {
	run := *function
	if run == nil {
		return
	}
	*function = func(rt *Runtime, c *script.Call) error {
		room := rt.running.room
		if room == nil {
			return errors.New("the game can be used only inside a handler, such as on_start")
		}
		before := room.Work()
		err := run(rt, c)
		c.Spend(int(max(room.Work()-before, 0) / cellsPerInstruction))
		return err
	}
}

// handler is a function that a script may define for the game to call.
type handler uint8

const (
	onStart handler = iota
	onTick
	onTouch
	onLeave
	onUse
	onDamage
	onInput
	onOutput
	onAnswer
	handlerCount
)

var handlerNames = [handlerCount]string{
	"on_start", "on_tick", "on_touch", "on_leave", "on_use", "on_damage", "on_input", "on_output", "on_answer",
}

func handlers() []function {
	describe := func(h handler, doc string, more ...script.Param) function {
		return function{Name: handlerNames[h], Doc: doc, Params: append(params{script.P("self", entityClass)}, more...)}
	}
	refusable := func(f function) function {
		f.Results = params{{Name: "passes_on", Type: "boolean?", Doc: "`false` keeps it from the built-in behaviour."}}
		return f
	}
	player, cause := script.P("player", playerClass), script.P("player", playerClass+"?")
	return []function{
		describe(onStart, "Runs once, when the entity's room starts or the entity is spawned."),
		describe(onTick, "Runs 60 times a second while the entity is enabled and its room is in sight.", script.P("seconds", "number")),
		refusable(describe(onTouch, "A player has begun to touch the entity.", player)),
		describe(onLeave, "A player has stopped touching it.", player),
		refusable(describe(onUse, "A player has pressed the use key at it.", player)),
		refusable(describe(onDamage, "A player or a script has attacked it.", cause, script.P("amount", "integer"))),
		refusable(describe(onInput, "A wire or a script has sent it one of its class's inputs.",
			cause, script.P("input", "string"), script.P("parameter", "string"))),
		describe(onOutput, "Its built-in behaviour has fired an output.", cause, script.P("output", "string"), script.P("value", "string")),
		describe(onAnswer, "A player has closed a dialogue of this entity. Choices count from 1.",
			player, script.P("choice", "integer?"), script.P("text", "string?")),
	}
}

func pointRecord() script.Record {
	return script.Record{Name: "Point", Doc: "A position, with the numbers that the inspector shows.", Fields: params{
		{Name: "x", Type: "number", Doc: "To the right in 2D, and east in 3D."},
		{Name: "y", Type: "number", Doc: "Down in 2D, and north in 3D."},
		{Name: "z", Type: "number?", Doc: "Up in 3D."},
	}}
}

// numberOr returns an argument that may be left out.
func numberOr(v script.Value, usual float64) float64 {
	if v.IsNil() {
		return usual
	}
	return bounded(v)
}

// textOf returns a value as text, and nil as none.
func textOf(v script.Value) string {
	if v.IsNil() {
		return ""
	}
	return v.String()
}
