package scripting

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/script"
)

// openTable is a table of self as Lua has it. What the handler does to it is copied back when the outermost handler ends.
type openTable struct {
	actor  *behavior.Actor
	script *scripted
	name   string
	table  script.Value
	before behavior.Data
}

// maxOpenTables is how many tables of self one handler can use.
const maxOpenTables = 4096

func (rt *Runtime) findOpen(c *script.Call, s *scripted, name string) int {
	c.Spend(len(rt.open) / 8)
	return slices.IndexFunc(rt.open, func(t openTable) bool { return t.script == s && t.name == name })
}

// getValue reads a name that an entity has no property or method for: from what its script
// has kept, else from its built-in behaviour, else from its fields.
func getValue(rt *Runtime, c *script.Call) error {
	a, name := rt.self(c), c.Arg(0).String()
	s := scriptOf(a.Behavior)
	var data behavior.Data
	if s != nil {
		if i := rt.findOpen(c, s, name); i >= 0 {
			return c.Return(rt.open[i].table)
		}
		data = s.own.values.Get(name)
	}
	if data.Kind() == behavior.NoData {
		data = rt.field(c, a, name)
	}
	value := rt.toLua(c, data)
	if s != nil && data.Kind() == behavior.TableData {
		if err := rt.openTable(openTable{a, s, name, value, data}); err != nil {
			return err
		}
	}
	return c.Return(value)
}

func (rt *Runtime) openTable(t openTable) error {
	if len(rt.open) >= maxOpenTables {
		return fmt.Errorf("one handler cannot use more than %d tables of entities", maxOpenTables)
	}
	rt.lua.Keep(t.table)
	rt.open = append(rt.open, t)
	return nil
}

// setValue changes a field of the entity's built-in behaviour, or else keeps a value in self.
func setValue(rt *Runtime, c *script.Call) error {
	a, name, value := rt.self(c), c.Arg(0).String(), c.Arg(1)
	data, size, err := rt.toData(value)
	c.Spend(size / bytesPerInstruction)
	if err != nil {
		return fmt.Errorf("%.60s: %w", name, err)
	}
	s := scriptOf(a.Behavior)
	if s == nil || s.own.values.Get(name).Kind() == behavior.NoData {
		known, err := setBuiltin(c, a, name, data)
		if known {
			return err
		}
		if s == nil {
			return fmt.Errorf("%s has no script to keep %.60q in, and no such field that play reads", document.Describe(a.Entity), name)
		}
		c.Spend(len(s.own.values))
	}
	if err := rt.keep(s, name, data); err != nil {
		return err
	}
	if i := rt.findOpen(c, s, name); i >= 0 {
		rt.lua.Release(rt.open[i].table)
		rt.open = slices.Delete(rt.open, i, i+1)
	}
	if data.Kind() == behavior.TableData {
		return rt.openTable(openTable{a, s, name, value, data})
	}
	return nil
}

// maxNames is how many values one entity can keep, and maxNameBytes the length of their names and those of variables and items.
const (
	maxNames     = 256
	maxNameBytes = 200
)

func checkName(name string) error {
	if len(name) > maxNameBytes || behavior.Shorten(name) != name {
		return fmt.Errorf("a name must be text of at most %d bytes", maxNameBytes)
	}
	return nil
}

func (rt *Runtime) keep(s *scripted, name string, data behavior.Data) error {
	old := s.own.values.Get(name)
	growth := data.Size() - old.Size()
	if old.Kind() == behavior.NoData && data.Kind() != behavior.NoData {
		if err := checkName(name); err != nil {
			return err
		}
		if len(s.own.values) >= maxNames {
			return fmt.Errorf("an entity cannot keep more than %d names; put the values in a table", maxNames)
		}
		growth = data.Size() + behavior.Text(name).Size()
	}
	if err := rt.grow(growth); err != nil {
		return err
	}
	s.own.set(name, data)
	return nil
}

// closeTables copies the open tables back, and returns the instructions that this counts as.
func (rt *Runtime) closeTables(handler string) (instructions int64) {
	for _, t := range rt.open {
		rt.lua.Release(t.table)
		var data behavior.Data
		err := errors.New("the handler has changed too many large tables")
		if instructions <= TickInstructions {
			var size int
			data, size, err = rt.toData(t.table)
			instructions += int64(size / bytesPerInstruction)
		}
		if err == nil && data.Compare(t.before) != 0 {
			err = rt.keep(t.script, t.name, data)
		}
		if err != nil {
			blamed := rt.running
			rt.stop(blamed.actor, blamed.script, Fault{
				File: blamed.script.own.file.path, Line: rt.scripts[blamed.script.own.file].Line(handler),
				Message: fmt.Sprintf("after %s, self.%s: %v", handler, t.name, err),
			})
		}
	}
	clear(rt.open)
	rt.open = rt.open[:0]
	return instructions
}

// builtinOf returns an actor's behaviour without its script, or nil if it has no other.
func builtinOf(a *behavior.Actor) behavior.Behavior {
	b := a.Behavior
	if s := scriptOf(b); s != nil {
		b = s.builtin
	}
	if _, none := b.(behavior.Base); none {
		return nil
	}
	return b
}

// bindCost is the instructions that a look through a built-in behaviour's fields counts as.
const bindCost = 40

// setBuiltin changes a field of an actor's built-in behaviour, and reports whether it has one of that name.
func setBuiltin(c *script.Call, a *behavior.Actor, name string, data behavior.Data) (known bool, err error) {
	builtin := builtinOf(a)
	if builtin == nil {
		return false, nil
	}
	c.Spend(bindCost)
	given := document.Value{Text: data.String()}
	if data.Kind() == behavior.EntityData {
		given = document.Value{Kind: document.RefValue, Ref: data.Entity()}
	}
	builtin.Bind(a, &behavior.Binder{Load: func(field string, kind document.ValueKind) (document.Value, bool) {
		if field != name {
			return document.Value{}, false
		}
		known = true
		v, ok := classes.Convert(given, kind)
		ok = ok && kind != document.FileValue && kind != document.VectorValue && len(v.Text) <= behavior.MaxTextBytes
		if !ok {
			err = fmt.Errorf("a script cannot set the field %s to %.40q", name, data.String())
		}
		return v, ok
	}})
	if known {
		roomOf(a).Refresh(a)
	}
	return known, err
}
