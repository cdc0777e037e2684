package scripting

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/script"
)

func entityDefinition() script.Class[*Runtime] {
	return script.Class[*Runtime]{
		Name: entityClass,
		Doc: "An entity of the running game, such as `self`. Any other name reads what its script has kept under that name, " +
			"or else its field. Assigning to such a name changes a field of its built-in behaviour, or else keeps the value.",
		Properties: slices.Concat(motionProperties(), entityProperties(), scriptedProperties()),
		Methods:    slices.Concat(motionMethods(), entityMethods(), timerMethods()),
		GetOther:   getValue, SetOther: setValue,
	}
}

func entityProperties() []property {
	// send sets a switch through the two inputs that every entity has for it.
	send := func(on, off string) func(*Runtime, *script.Call) error {
		return func(rt *Runtime, c *script.Call) error {
			if c.Arg(0).Bool() {
				return rt.send(c, on, "")
			}
			return rt.send(c, off, "")
		}
	}
	return []property{{
		Name: "name", Type: "string", Doc: "Its name.",
		Get: func(rt *Runtime, c *script.Call) error { return c.Return(script.String(rt.self(c).Entity.Name)) },
	}, {
		Name: "class", Type: "string", Doc: "The name of its class.",
		Get: func(rt *Runtime, c *script.Call) error { return c.Return(script.String(rt.self(c).Entity.Class)) },
	}, {
		Name: "hidden", Type: "boolean", Doc: "Whether it is hidden, and so neither drawn, solid nor usable.",
		Get: func(rt *Runtime, c *script.Call) error { return c.Return(script.Bool(rt.self(c).Look.Hidden)) },
		Set: send("Hide", "Show"),
	}, {
		Name: "enabled", Type: "boolean", Doc: "Whether it acts. Timers run either way.",
		Get: func(rt *Runtime, c *script.Call) error { return c.Return(script.Bool(!rt.self(c).Disabled)) },
		Set: send("Enable", "Disable"),
	}}
}

var errNoScript = errors.New("it works only for an entity that has a script")

// withScript makes a method or a setter that is only for entities with a script, whose state can hold what it does.
func withScript(run func(a *behavior.Actor, s *scripted, c *script.Call) error) func(*Runtime, *script.Call) error {
	return func(rt *Runtime, c *script.Call) error {
		a := rt.self(c)
		if s := scriptOf(a.Behavior); s != nil {
			return run(a, s, c)
		}
		return errNoScript
	}
}

func scriptedProperties() []property {
	return []property{{
		Name: "solid", Type: "boolean", Doc: "Whether it blocks the way.",
		Get: func(rt *Runtime, c *script.Call) error { return c.Return(script.Bool(rt.self(c).Solid)) },
		Set: withScript(func(a *behavior.Actor, s *scripted, c *script.Call) error {
			c.Spend(moveCost)
			s.own.setsSolid, s.own.solid = true, c.Arg(0).Bool()
			roomOf(a).Refresh(a)
			return nil
		}),
	}, {
		Name: "look", Type: "string",
		Doc: "The look that it shows. `\"open\"` is its field `open_sprite`, or the Aseprite tag `open`; `\"\"` is its usual one.",
		Get: func(rt *Runtime, c *script.Call) error { return c.Return(script.String(rt.self(c).Look.Name)) },
		Set: withScript(func(a *behavior.Actor, s *scripted, c *script.Call) error {
			s.own.look = behavior.Shorten(c.Arg(0).String())
			a.SetLook(s.own.look)
			return nil
		}),
	}, {
		Name: "mirrored", Type: "boolean", Doc: "Whether its picture faces left.",
		Get: func(rt *Runtime, c *script.Call) error { return c.Return(script.Bool(rt.self(c).Look.Mirrored)) },
		Set: withScript(func(a *behavior.Actor, _ *scripted, c *script.Call) error {
			a.SetMirrored(c.Arg(0).Bool())
			return nil
		}),
	}, {
		Name: "prompt", Type: "string", Doc: "What the game says that the use key will do. With `\"\"` it cannot be used.",
		Get: func(rt *Runtime, c *script.Call) error {
			a := rt.self(c)
			return c.Return(script.String(a.Behavior.Prompt(a)))
		},
		Set: withScript(func(_ *behavior.Actor, s *scripted, c *script.Call) error {
			s.own.setsPrompt, s.own.prompt = true, behavior.Shorten(c.Arg(0).String())
			return nil
		}),
	}}
}

// signalCost is the instructions that an input or an output counts as.
const signalCost = 200

func entityMethods() []function {
	const plain = "string|number|boolean?"
	return []function{{
		Name: "field", Doc: "Returns a field, even one that has the name of a property or of a value that the script has kept.",
		Params: params{script.P("name", "string")}, Results: params{script.P("value", "any")},
		Run: func(rt *Runtime, c *script.Call) error {
			return c.Return(rt.toLua(c, rt.field(c, rt.self(c), c.Arg(0).String())))
		},
	}, {
		Name: "fire", Doc: "Fires one of its outputs.", Params: params{script.P("output", "string"), script.P("value", plain)},
		Run: func(rt *Runtime, c *script.Call) error {
			a, output := rt.self(c), c.Arg(0).String()
			c.Spend(signalCost * (1 + len(a.Entity.Wires)))
			if err := checkOutput(a, output); err != nil {
				return err
			}
			roomOf(a).FireOwn(a, output, behavior.Shorten(textOf(c.Arg(1))), rt.running.by)
			return nil
		},
	}, {
		Name: "send", Doc: "Sends it an input, as a wire does.", Params: params{script.P("input", "string"), script.P("parameter", plain)},
		Run: func(rt *Runtime, c *script.Call) error { return rt.send(c, c.Arg(0).String(), textOf(c.Arg(1))) },
	}, {
		Name: "hurt", Doc: "Attacks it, as a player does with 50.", Params: params{script.P("amount", "integer")},
		Run: func(rt *Runtime, c *script.Call) error {
			c.Spend(signalCost)
			if a := rt.self(c); !a.Disabled {
				a.Behavior.Damage(a, rt.running.by, int64(bounded(c.Arg(0))))
			}
			return nil
		},
	}, {
		Name: "remove", Doc: "Takes it out of the game. Where it was kept in `self` or in a variable, it then reads as `nil`.",
		Run: func(rt *Runtime, c *script.Call) error { return rt.send(c, "Kill", "") },
	}, {
		Name: "play_sound", Doc: "Plays the WAV file in one of its fields, once. It falls silent at the radius, which is 512 if left out.",
		Params: params{script.P("field", "string"), script.P("volume", "number?"), script.P("radius", "number?")},
		Run:    playSound,
	}}
}

func (rt *Runtime) send(c *script.Call, input, parameter string) error {
	c.Spend(signalCost)
	a, now := rt.self(c), rt.running
	return roomOf(a).Send(a, behavior.Call{Input: input, Parameter: behavior.Shorten(parameter), Source: now.actor.Entity.ID, By: now.by})
}

func playSound(rt *Runtime, c *script.Call) error {
	c.Spend(signalCost)
	a, name := rt.self(c), c.Arg(0).String()
	v, found := roomOf(a).Level().FieldOf(a.Entity, name)
	if !found || v.Kind != document.FileValue {
		return fmt.Errorf("%s has no file field %.60q", document.Describe(a.Entity), name)
	}
	a.Host.Sound(a, behavior.Sound{File: v.File, Volume: numberOr(c.Arg(1), 1), Radius: numberOr(c.Arg(2), 512)}, true)
	return nil
}

// checkFunction finds a misspelt handler at the line that names it, and not only once it is due.
func (rt *Runtime) checkFunction(s *scripted, name string) error {
	loaded, err := rt.load(s.own.file)
	if err == nil && loaded.Global(name).Kind() != script.FunctionKind {
		err = fmt.Errorf("%s has no global function %.60q", s.own.file.path.Base(), name)
	}
	return errors.Join(err, checkName(name))
}

func timerMethods() []function {
	return []function{{
		Name:   "after",
		Doc:    "Calls the script's global function of that name with `self`, once, after some time. Naming it again starts the time anew.",
		Params: params{script.P("seconds", "number"), script.P("handler", "string")},
		Run: withScript(func(a *behavior.Actor, s *scripted, c *script.Call) error {
			c.Spend(signalCost)
			name, due := c.Arg(1).String(), a.Host.Now()+max(behavior.Ticks(bounded(c.Arg(0))), 1)
			if err := roomOf(a).Runtime().checkFunction(s, name); err != nil {
				return err
			}
			timers := s.own.timers.With(name, behavior.Number(float64(due)))
			if len(timers) > maxTimers {
				return fmt.Errorf("an entity cannot have more than %d timers", maxTimers)
			}
			s.own.timers = timers
			s.wakeAt(a, due)
			return nil
		}),
	}, {
		Name: "cancel", Doc: "Stops the timer of a function.", Params: params{script.P("handler", "string")},
		Run: withScript(func(_ *behavior.Actor, s *scripted, c *script.Call) error {
			c.Spend(len(s.own.timers))
			s.own.timers = s.own.timers.With(c.Arg(0).String(), behavior.Data{})
			return nil
		}),
	}}
}

// checkOutput refuses an output that neither the entity's class nor its built-in behaviour declares, which no wire could leave.
func checkOutput(a *behavior.Actor, output string) error {
	declared := classes.ReadOwn(roomOf(a).Level(), a.Entity).Outputs()
	if !slices.ContainsFunc(declared, func(s string) bool { return strings.EqualFold(s, output) }) {
		return fmt.Errorf("the class %s has no output %.60q; add it under Wiring in the class editor", a.Entity.Class, output)
	}
	return nil
}
