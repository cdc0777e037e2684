package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// objectCheck is one look at one object. Whatever it reads of the rest of the level
// goes through its methods, which note the dependency.
type objectCheck struct {
	*Checker
	object   document.Object
	watches  []key
	watched  map[key]bool // the same keys, once there are more than fewWatches
	problems []Problem
}

func (x *objectCheck) run() {
	x.conflicts()
	x.namedTiles()
	x.terrainLayer()
	e, isEntity := x.object.(*document.Entity)
	var defs []document.FieldDef
	if isEntity {
		defs = x.defsOf(e)
		for _, w := range e.Wires {
			x.wire(e, w)
		}
	}
	x.typedValues(defs)
	for _, f := range x.object.Head().Fields {
		i := slices.IndexFunc(defs, func(d document.FieldDef) bool { return d.Name == f.Name })
		switch {
		case isEntity && x.quakeTarget(e, f):
		case i >= 0:
			x.declared(defs[i], f.Value)
		default:
			x.references(f.Name, f.Value, Warning)
		}
	}
}

// fewWatches is how many keys are quicker to search than to index.
const fewWatches = 16

func (x *objectCheck) watch(k key) {
	if x.watched[k] || x.watched == nil && slices.Contains(x.watches, k) {
		return
	}
	x.watches = append(x.watches, k)
	if x.watched != nil {
		x.watched[k] = true
	} else if len(x.watches) > fewWatches {
		x.watched = map[key]bool{}
		for _, k := range x.watches {
			x.watched[k] = true
		}
	}
}

func (x *objectCheck) classOf(e *document.Entity) *document.Class {
	name := x.className(e)
	x.watch(key{kind: byClass, name: name})
	return x.class(name)
}

// className returns the class that an entity states, or else that of its tile.
func (x *objectCheck) className(e *document.Entity) string {
	if e.Class == "" && !e.Sprite.Tile.Empty() {
		x.watch(sheetKey(e.Sprite.Tile.Sheet()))
	}
	return x.level.Effective(e).Class
}

func (x *objectCheck) withID(id document.ID) document.Object {
	x.watch(key{id: id})
	return x.level.Object(id)
}

func (x *objectCheck) withName(name string) set {
	x.watch(key{kind: byName, name: name})
	return x.holders[key{kind: byName, name: name}]
}

// onePerClass lists, by ID, the first entity of each class among those with a name, and
// of each tile among those that state no class. It is worked out once for all the wires to that name.
func (x *objectCheck) onePerClass(name string) []document.ID {
	holders := x.withName(name)
	if len(holders) <= 1 {
		return holders.sorted()
	}
	if x.samples[name] == nil {
		seen := map[identity]bool{}
		for _, id := range holders.sorted() {
			if kind := identityOf(x.level.Entity(id)); !seen[kind] {
				seen[kind] = true
				x.samples[name] = append(x.samples[name], id)
			}
		}
	}
	return x.samples[name]
}

// fromQuake reports whether the level follows the rules of the Quake family of
// games, where all values are text and entities are linked by name.
func (x *objectCheck) fromQuake() bool {
	x.watch(key{kind: bySettings})
	return x.level.Settings().Class == "worldspawn"
}

func (x *objectCheck) report(severity Severity, rule Rule, fix Fix, format string, a ...any) {
	x.problems = append(x.problems, Problem{
		Severity: severity, Rule: rule, Object: x.object.Head().ID, Message: title(x.object) + ": " + fmt.Sprintf(format, a...), Fix: fix,
	})
}

// title names an object as a level designer knows it.
func title(o document.Object) string {
	e, ok := o.(*document.Entity)
	switch {
	case !ok || e.Class == "":
		return document.Describe(o)
	case e.Name == "":
		return e.Class
	}
	return fmt.Sprintf("%s %q", e.Class, e.Name)
}

// changing returns the fix that alters the object being checked.
func (x *objectCheck) changing(title string, change func(document.Object)) Fix {
	id := x.object.Head().ID
	return Fix{Title: title, Apply: func(tx *undo.Tx) { edit.Change(tx, id, change) }}
}

// removing returns no fix for a field that the object only inherits.
func (x *objectCheck) removing(title, field string) Fix {
	if _, own := x.level.Object(x.object.Head().ID).Head().Fields.Get(field); !own {
		return Fix{}
	}
	return x.changing(title, func(o document.Object) { o.Head().Fields = o.Head().Fields.Without(field) })
}

func (x *objectCheck) wire(e *document.Entity, w document.Wire) {
	remove := x.changing("Remove the wire", func(o document.Object) {
		if e, ok := o.(*document.Entity); ok {
			e.Wires = slices.DeleteFunc(slices.Clone(e.Wires), func(other document.Wire) bool { return other == w })
			if len(e.Wires) == 0 {
				e.Wires = nil
			}
		}
	})
	wire := fmt.Sprintf("the wire %s → %s", cmp.Or(w.Output, "?"), cmp.Or(w.Input, "?"))
	if outputs := edit.Outputs(x.level, e); lacks(outputs, w.Output) {
		x.report(Error, UnknownPort, remove, "%s starts at an output that its class does not have", wire)
	}
	var targets []document.ID
	switch {
	case !w.Target.IsZero():
		if _, ok := x.withID(w.Target).(*document.Entity); !ok {
			x.report(Error, DeadEnd, remove, "%s leads to an entity that is gone", wire)
			x.noteLink(wire, Link{ID: w.Target, Input: w.Input})
			return
		}
		targets = []document.ID{w.Target}
	case w.TargetName == "":
		x.report(Warning, DeadEnd, remove, "%s has no target", wire)
		return
	case strings.HasPrefix(w.TargetName, "!"): // such as !player, whom only the game knows
		return
	default:
		targets = x.onePerClass(w.TargetName)
		if len(targets) == 0 {
			x.report(Error, DeadEnd, remove, "%s leads to %q, and no entity has that name", wire, w.TargetName)
			x.noteLink(wire, Link{Name: w.TargetName, Input: w.Input})
			return
		}
	}
	takes := func(id document.ID) bool {
		x.classOf(x.level.Entity(id))
		return !lacks(edit.Inputs(x.level, x.level.Entity(id)), w.Input)
	}
	if !slices.ContainsFunc(targets, takes) {
		first := x.level.Effective(x.level.Entity(targets[0]))
		x.report(Error, UnknownPort, remove, "%s ends at an input that %s does not have", wire, title(first))
	}
}

// lacks reports whether a port is not in a list. An empty list says nothing: its
// class is unknown, or leaves its ports to the game.
func lacks(ports []string, name string) bool {
	return len(ports) > 0 && !slices.ContainsFunc(ports, func(p string) bool { return strings.EqualFold(p, name) })
}

var quakeTargets = []string{"target", "killtarget", "target2", "target3", "target4", "pathtarget", "deathtarget", "combattarget"}

// quakeTarget reports whether a field is one of Quake's links, and checks it if so.
func (x *objectCheck) quakeTarget(e *document.Entity, f document.Field) bool {
	if f.Value.Kind != document.TextValue || !slices.Contains(quakeTargets, f.Name) {
		return false
	}
	if !x.fromQuake() && (e.Class == "light" || classes.QuakeBehavior(e.Class) == "") {
		return false
	}
	if name := f.Value.Text; name != "" && len(x.withName(name)) == 0 {
		x.report(Error, DeadEnd, x.removing("Remove the "+f.Name, f.Name), "its %s is %q, and no entity has that name", f.Name, name)
	}
	return true
}

// references checks that the references in a value lead somewhere.
func (x *objectCheck) references(field string, v document.Value, severity Severity) {
	if gone := v.Ref; !gone.IsZero() && x.withID(gone) == nil && !x.arrivesElsewhere(field) {
		forget := x.changing("Clear the reference", func(o document.Object) {
			o.Head().Fields = o.Head().Fields.Map(func(v document.Value) document.Value {
				if v.Ref == gone {
					v.Ref = document.ID{}
				}
				return v
			})
		})
		x.report(severity, DeadEnd, forget, "%s leads to an entity that is gone", field)
		x.noteLink(field, Link{ID: gone, Field: field})
	}
	for _, item := range v.List {
		x.references(field, item, severity)
	}
	for _, f := range v.Record {
		x.references(field, f.Value, severity)
	}
}
