package scripting

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/script"
)

// scripted is the behaviour of an entity whose class names a script. The script is called
// first, and then the built-in behaviour, unless the script's handler has returned false.
type scripted struct {
	builtin behavior.Behavior
	own     ownState
}

// ticking is a scripted behaviour with work in every tick.
type ticking struct{ *scripted }

// Attach returns a behaviour that runs a script on top of another, which may be [behavior.Base].
func Attach(file *File, builtin behavior.Behavior) behavior.Behavior {
	return (&scripted{builtin: builtin, own: ownState{file: file}}).asBehavior()
}

// asBehavior makes it a [behavior.Ticker] only if it has to be one.
func (s *scripted) asBehavior() behavior.Behavior {
	if _, ticks := s.builtin.(behavior.Ticker); ticks || s.handles(onTick) {
		return ticking{s}
	}
	return s
}

// scriptOf returns nil for a behaviour that has no script.
func scriptOf(b behavior.Behavior) *scripted {
	switch b := b.(type) {
	case *scripted:
		return b
	case ticking:
		return b.scripted
	}
	return nil
}

// FileOf returns the script that a behaviour runs, or "".
func FileOf(b behavior.Behavior) document.Path {
	if s := scriptOf(b); s != nil {
		return s.own.file.path
	}
	return ""
}

// Renew follows a new version of an actor's script, which goes on with its state even if it had been stopped.
// The actor may gain or lose its [behavior.Ticker]. If its on_start has never succeeded, it is called at the next tick.
func Renew(a *behavior.Actor) {
	s := scriptOf(a.Behavior)
	s.own.stopped = ""
	a.Behavior = s.asBehavior()
	s.wakeAt(a, a.Host.Now()+1)
}

func (s *scripted) handles(h handler) bool {
	return s.own.stopped == "" && s.own.file.program.Load().handles[h]
}

// allows calls a handler with a player and more, and reports whether the built-in behaviour is to follow.
func (s *scripted) allows(a *behavior.Actor, h handler, p *behavior.Player, more ...script.Value) bool {
	if !s.handles(h) {
		return true
	}
	rt := roomOf(a).Runtime()
	result := rt.call(a, s, handlerNames[h], p, append([]script.Value{rt.playerValue(p)}, more...)...)
	return result.IsNil() || result.Bool()
}

func (s *scripted) Unwrap() behavior.Behavior { return s.builtin }

func (s *scripted) Copy() behavior.Behavior {
	if s.own.private { // a snapshot's own copy is never written to
		s.own.private = false
	}
	return (&scripted{builtin: behavior.Copy(s.builtin), own: s.own}).asBehavior()
}

func (s *scripted) Same(other behavior.Behavior) bool {
	o := scriptOf(other)
	return o != nil && behavior.SameBits(&s.own, &o.own) && behavior.Same(s.builtin, o.builtin)
}

func (s *scripted) Refresh(a *behavior.Actor) {
	s.builtin.Refresh(a)
	own := &s.own
	own.frame = &coords.Frame{}
	if room := roomOf(a); room.Runtime().is2D(room.Level()) {
		*own.frame = coords.Flat(room.Level(), a.Entity.Parent)
	}
	if own.setsSolid {
		a.Solid = own.solid
	}
	if own.look != "" {
		a.SetLook(own.look)
	}
}

func (s *scripted) Start(a *behavior.Actor) {
	s.builtin.Start(a)
	s.start(a)
}

func (s *scripted) start(a *behavior.Actor) {
	rt := roomOf(a).Runtime()
	if p := s.own.file.program.Load(); p.chunk == nil {
		rt.stop(a, s, p.fault)
	} else if s.handles(onStart) {
		rt.call(a, s, handlerNames[onStart], nil)
	}
	s.own.started = s.own.stopped == ""
}

func (t ticking) Tick(a *behavior.Actor) {
	if t.handles(onTick) {
		roomOf(a).Runtime().call(a, t.scripted, handlerNames[onTick], nil, tickSeconds)
	}
	if builtin, ticks := t.builtin.(behavior.Ticker); ticks && !a.Disabled {
		before := a.Look
		builtin.Tick(a)
		if t.own.look != "" {
			a.Look.Name, a.Look.Since = before.Name, before.Since
		}
	}
}

var tickSeconds = script.Number(behavior.TickSeconds)

func (s *scripted) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	refused := &s.own.refused[p.Index]
	switch stage {
	case behavior.Enter:
		*refused = !s.allows(a, onTouch, p)
	case behavior.Leave:
		s.allows(a, onLeave, p)
	case behavior.Stay:
	}
	if !*refused && (!a.Disabled || stage == behavior.Leave) {
		s.builtin.Touch(a, p, stage)
	}
	*refused = *refused && stage != behavior.Leave
}

func (s *scripted) Prompt(a *behavior.Actor) string {
	if s.own.setsPrompt {
		return s.own.prompt
	}
	if verb := s.builtin.Prompt(a); verb != "" || !s.handles(onUse) {
		return verb
	}
	return "Use"
}

func (s *scripted) Use(a *behavior.Actor, p *behavior.Player) bool {
	if s.own.setsPrompt && s.own.prompt == "" {
		return false
	}
	answers := s.handles(onUse)
	return s.allows(a, onUse, p) && !a.Disabled && s.builtin.Use(a, p) || answers
}

func (s *scripted) Damage(a *behavior.Actor, p *behavior.Player, amount int64) bool {
	answers := s.handles(onDamage)
	return s.allows(a, onDamage, p, script.Int(int(amount))) && !a.Disabled && s.builtin.Damage(a, p, amount) || answers
}

func (s *scripted) Input(a *behavior.Actor, c behavior.Call) bool {
	if slices.Contains(behavior.CommonInputs(), c.Input) {
		return s.builtin.Input(a, c)
	}
	known := s.own.stopped != "" || s.handles(onInput)
	if !a.Disabled && !s.allows(a, onInput, c.By, script.String(c.Input), script.String(c.Parameter)) {
		return true
	}
	return s.builtin.Input(a, c) || known
}

// Hear tells an actor's script, if it has one, of an output that its built-in behaviour has fired.
func Hear(a *behavior.Actor, output, value string, by *behavior.Player) {
	if s := scriptOf(a.Behavior); s != nil {
		s.allows(a, onOutput, by, script.String(output), script.String(value))
	}
}

// Answer implements [behavior.Talker]. The tag of a script's own dialogue names its handler.
func (s *scripted) Answer(a *behavior.Actor, p *behavior.Player, d behavior.Dialogue, choice int) {
	if talker, ok := s.builtin.(behavior.Talker); ok && d.Tag == "" {
		talker.Answer(a, p, d, choice)
		return
	}
	if d.Tag == handlerNames[onAnswer] && !s.handles(onAnswer) || d.Tag == "" {
		return
	}
	rt := roomOf(a).Runtime()
	args := []script.Value{rt.playerValue(p), {}, {}}
	if choice > 0 {
		args[1], args[2] = script.Int(choice), script.String(d.Choices[choice-1])
	}
	rt.call(a, s, d.Tag, p, args...)
}

// Inputs returns those that an entity's class adds to its built-in behaviour's, if it has a script to take them.
func Inputs(a *behavior.Actor) []string {
	if scriptOf(a.Behavior) == nil {
		return nil
	}
	return classes.ReadOwn(roomOf(a).Level(), a.Entity).OwnInputs()
}
