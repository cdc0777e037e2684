package edit

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/undo"
)

// Outputs lists what an entity can fire: those of its class, and of the
// built-in class that it behaves as. A nil entity has none.
func Outputs(level *document.Level, e *document.Entity) []string {
	return ports(level, e, func(c *document.Class) []string { return c.Outputs })
}

// Inputs lists what an entity can be told, as [Outputs] does.
func Inputs(level *document.Level, e *document.Entity) []string {
	return ports(level, e, func(c *document.Class) []string { return c.Inputs })
}

func ports(level *document.Level, e *document.Entity, of func(*document.Class) []string) (names []string) {
	if e == nil {
		return nil
	}
	for _, c := range []*document.Class{level.Class(level.Effective(e).Class), classes.Read(level, e).Builtin()} {
		if c == nil {
			continue
		}
		for _, name := range of(c) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Retargeted returns w leading to another entity, with an input that this one has.
func Retargeted(level *document.Level, w document.Wire, to document.ID) document.Wire {
	w.Target, w.TargetName = to, ""
	if inputs := Inputs(level, level.Entity(to)); len(inputs) > 0 && !slices.Contains(inputs, w.Input) {
		w.Input = inputs[0]
	}
	return w
}

// Connect adds a wire from the first output of one entity to the first input of another.
// An entity that [UsesTargets] gets a target instead.
func Connect(tx *undo.Tx, from, to document.ID) { ConnectAcross(tx, from, tx.Level(), to) }

// ConnectAcross is [Connect] to an entity of any level, such as another room of a world.
func ConnectAcross(tx *undo.Tx, from document.ID, other *document.Level, to document.ID) {
	if UsesTargets(tx.Level(), tx.Level().Entity(from)) && tx.Level().Entity(to) != nil {
		SetTarget(tx, from, TargetKey, to)
		return
	}
	Change(tx, from, func(e *document.Entity) {
		w := Retargeted(other, document.Wire{ID: document.NewID()}, to)
		if outputs := Outputs(tx.Level(), e); len(outputs) > 0 {
			w.Output = outputs[0]
		}
		e.Wires = append(slices.Clip(e.Wires), w)
	})
}

// Link is a wire or a reference that leads to an entity.
type Link struct {
	From document.ID
	// How is the wire's output and input, or the name of the field.
	How string
}

// Incoming lists what leads to an entity, by its ID or by its name. It looks
// at the whole level.
func Incoming(level *document.Level, target *document.Entity) (links []Link) {
	for o := range level.Walk(document.ID{}) {
		e, ok := o.(*document.Entity)
		if !ok {
			continue
		}
		for _, w := range e.Wires {
			if w.Target == target.ID || w.Target.IsZero() && w.TargetName == target.Name && target.Name != "" {
				links = append(links, Link{e.ID, w.Output + " → " + w.Input})
			}
		}
		for _, f := range e.Fields {
			byName := (f.Name == TargetKey || f.Name == KillTargetKey) && f.Value.Text == target.Name && target.Name != ""
			if f.Value.Ref == target.ID || byName {
				links = append(links, Link{e.ID, f.Name})
			}
		}
	}
	return links
}

// Refer points the first reference that an entity's class declares at another
// entity: a portal's target, a path's next stop, a monster's patrol.
func Refer(tx *undo.Tx, from, to document.ID) {
	Change(tx, from, func(e *document.Entity) {
		if class := tx.Level().Class(tx.Level().Effective(e).Class); class != nil {
			for _, def := range class.Defs {
				if def.Default.Kind == document.RefValue {
					e.Fields = e.Fields.With(def.Name, document.Value{Kind: document.RefValue, Ref: to})
					return
				}
			}
		}
		tx.Fail(fmt.Errorf("the class %q has no field that names an entity", e.Class))
	})
}
