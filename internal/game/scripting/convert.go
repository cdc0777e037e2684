package scripting

import (
	"errors"
	"fmt"
	"math"

	"fio-editor/internal/base/behavior"
	"fio-editor/internal/script"
)

// bytesPerInstruction is how much converting of data counts as one instruction.
const bytesPerInstruction = 8

// The classes of the API.
const (
	entityClass = "Entity"
	playerClass = "Player"
)

// entityValue takes nil.
func (rt *Runtime) entityValue(a *behavior.Actor) script.Value {
	if a == nil {
		return script.Value{}
	}
	return rt.lua.Object(script.Handle{Class: entityClass, ID: roomOf(a).Number(a)})
}

// playerValue takes nil.
func (rt *Runtime) playerValue(p *behavior.Player) script.Value {
	if p == nil {
		return script.Value{}
	}
	return rt.lua.Object(script.Handle{Class: playerClass, ID: int64(p.Index + 1)})
}

func (rt *Runtime) actor(h script.Handle) *behavior.Actor {
	if h.ID == rt.running.number {
		return rt.running.actor
	}
	return rt.running.room.Numbered(h.ID)
}

// self returns the entity whose method or property was called.
func (rt *Runtime) self(c *script.Call) *behavior.Actor { return rt.actor(c.Self()) }

func (rt *Runtime) player(h script.Handle) *behavior.Player {
	return rt.running.actor.Host.Player(int(h.ID - 1))
}

// toLua gives nil for an entity that is gone.
func (rt *Runtime) toLua(c *script.Call, d behavior.Data) script.Value {
	switch d.Kind() {
	case behavior.NumberData:
		return script.Number(d.Number())
	case behavior.TextData:
		return script.String(d.String())
	case behavior.BoolData:
		return script.Bool(d.IsSet())
	case behavior.EntityData:
		return rt.entityValue(rt.running.room.WithID(d.Entity()))
	case behavior.PlayerData:
		return rt.playerValue(rt.running.actor.Host.Player(int(d.Number())))
	case behavior.TableData:
		return rt.tableToLua(c, d.Table())
	}
	return script.Value{}
}

func (rt *Runtime) tableToLua(c *script.Call, from behavior.Table) script.Value {
	const slotBytes = 24
	c.Spend(8 * (1 + len(from)))
	table := rt.lua.NewTable()
	for _, p := range from {
		if n := p.Key.Number(); n > float64(len(from)) && n < 1<<26 && n == math.Trunc(n) {
			c.Reserve(slotBytes * (int(n) - table.Len())) // Lua makes room for all the whole numbers below it
		}
		table.Put(rt.toLua(c, p.Key), rt.toLua(c, p.Value))
	}
	return table.Value()
}

// toData copies a value, and also returns about how many bytes it has looked at.
func (rt *Runtime) toData(v script.Value) (data behavior.Data, size int, err error) {
	c := dataCopy{rt: rt}
	data, err = c.value(v, 0)
	return data, c.size, err
}

type dataCopy struct {
	rt   *Runtime
	size int
}

func (c *dataCopy) value(v script.Value, depth int) (data behavior.Data, err error) {
	switch v.Kind() {
	case script.NumberKind:
		if math.IsNaN(v.Number()) {
			return data, errors.New("nan is not a number that can be kept")
		}
		data = behavior.Number(v.Number())
	case script.StringKind:
		data = behavior.Text(v.String())
	case script.BoolKind:
		data = behavior.Bool(v.Bool())
	case script.ObjectKind:
		h, _ := c.rt.lua.Handle(v)
		data = behavior.PlayerRef(int(h.ID - 1))
		if h.Class == entityClass {
			data = behavior.EntityRef(c.rt.actor(h).Entity.ID)
		}
	case script.FunctionKind:
		return data, errors.New("a function cannot be kept; keep its name instead")
	case script.NilKind, script.TableKind:
	}
	c.size += data.Size()
	if c.size > MaxValueBytes {
		return data, fmt.Errorf("one value cannot be larger than %d KiB", MaxValueBytes>>10)
	}
	if table, ok := c.rt.lua.Table(v); ok {
		return c.table(table, depth+1)
	}
	return data, nil
}

func (c *dataCopy) table(table script.Table, depth int) (behavior.Data, error) {
	if depth > behavior.MaxDataDepth {
		return behavior.Data{}, fmt.Errorf("a table holds itself, or tables lie more than %d deep in one another", behavior.MaxDataDepth)
	}
	c.size += table.Slots()
	var pairs []behavior.Pair
	for k, v := range table.All() {
		if k.Kind() > script.BoolKind {
			return behavior.Data{}, errors.New("the keys of a table that is kept must be numbers, strings or booleans")
		}
		key, err := c.value(k, depth)
		if err != nil {
			return key, err
		}
		value, err := c.value(v, depth)
		if err != nil {
			return value, err
		}
		pairs = append(pairs, behavior.Pair{Key: key, Value: value})
	}
	return behavior.NewTable(pairs).Data(), nil
}
