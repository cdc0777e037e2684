package scriptapi

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/script"
)

var wireRecord = script.Record{Name: "Wire", Doc: "A wire from an output of one entity to an input of another.", Fields: []script.Param{
	field("output", "string", "The output that fires it."),
	field("target", "Entity|string", "The entity, or the name of all the entities that it reaches, or the `id` of one in another room."),
	field("input", "string", "The input that it fires."),
	field("parameter", "string?", "What it passes to the input."),
	field("delay", "number?", "In seconds."),
	field("once", "boolean?", "Whether it fires only the first time."),
}}

func wireMethods() []function {
	return []function{
		{
			Name: "wires", Doc: "Lists the wires that lead from it.", Results: params("wires", "Wire[]"),
			Run: reads(func(r *Run, c *call, e *document.Entity) error { return c.Return(listOf(c, e.Wires, r.wire)) }),
		},
		{Name: "add_wire", Doc: "Adds a wire from it.", Params: params("wire", "Wire"), Run: changes((*Run).addWire)},
		{
			Name: "remove_wire", Doc: "Removes a wire by its place in `wires()`.", Params: params("index", "integer"),
			Run: changes(func(_ *Run, c *call, e *document.Entity) error {
				i := c.Arg(0).Int()
				if i < 1 || i > len(e.Wires) {
					return errors.New("the entity has no such wire")
				}
				c.Spend(len(e.Wires))
				e.Wires = slices.Concat(e.Wires[:i-1], e.Wires[i:])
				return nil
			}),
		},
	}
}

// reference returns the object with an ID, or the ID as text if the level does not have it.
func (r *Run) reference(id document.ID) script.Value {
	if o := r.object(id); !o.IsNil() || id.IsZero() {
		return o
	}
	return script.String(id.String())
}

func (r *Run) wire(w document.Wire) script.Value {
	t := r.in.NewTable()
	t.Set("output", script.String(w.Output))
	t.Set("target", r.reference(w.Target))
	if w.Target.IsZero() {
		t.Set("target", script.String(w.TargetName))
	}
	t.Set("input", script.String(w.Input))
	t.Set("parameter", script.String(w.Parameter))
	t.Set("delay", script.Number(w.Delay))
	t.Set("once", script.Bool(w.Once))
	return t.Value()
}

func (r *Run) addWire(c *call, e *document.Entity) error {
	spec := c.Table(0)
	w := document.Wire{
		ID: document.NewID(), Output: text(spec.Get("output")), Input: text(spec.Get("input")), Parameter: text(spec.Get("parameter")),
		Delay: spec.Get("delay").Number(), Once: spec.Get("once").Bool(),
	}
	if w.Delay < 0 {
		return errors.New("a delay is 0 or more")
	}
	target := spec.Get("target")
	if handle, ok := r.in.Handle(target); ok {
		w.Target = r.objects.id(handle)
	} else if id, err := document.ParseID(target.String()); err == nil {
		w.Target = id
	} else {
		w.TargetName = target.String()
	}
	c.Spend(len(e.Wires))
	e.Wires = append(slices.Clip(e.Wires), w)
	return r.grow(c, valueBytes+len(w.Output)+len(w.Input)+len(w.Parameter)+len(w.TargetName))
}
