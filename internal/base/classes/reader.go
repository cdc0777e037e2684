package classes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// Behavior returns the name of the built-in class that an entity is or behaves
// as, or "" if there is none.
func Behavior(level *document.Level, e *document.Entity) string { return Read(level, e).Behavior() }

// Reader gives an entity's fields as its built-in class declares them. A value
// comes from the entity, else from its class, else from the built-in class.
// Text is converted, and the keys of the Quake family are translated; what
// cannot be converted counts as not given. Numbers are not held to their range.
type Reader struct {
	level   *document.Level
	entity  *document.Entity
	class   *document.Class // nil when unknown
	entry   *behavior.Entry // nil when it has no behaviour
	builtin *document.Class // the class of entry, or nil
	quake   bool
}

// Read returns the reader of an entity, which need not be in the level, with the
// class and fields that it inherits from its tile.
func Read(level *document.Level, e *document.Entity) Reader {
	return ReadOwn(level, level.Effective(e))
}

// ReadOwn is [Read] without the entity's tile.
func ReadOwn(level *document.Level, e *document.Entity) Reader {
	r := Reader{level: level, entity: e, class: level.Class(e.Class)}
	registry := RegistryOf(level)
	if r.class != nil {
		r.entry = registry.Lookup(r.class.BehavesAs)
	}
	fromQuake := registry.Lookup(QuakeBehavior(e.Class))
	r.entry = cmp.Or(r.entry, registry.Lookup(e.Class), fromQuake)
	if r.entry != nil {
		r.builtin = r.entry.SharedClass
		r.quake = r.entry == fromQuake
	}
	return r
}

// Entry returns the entity's behaviour as it is registered, or nil.
func (r Reader) Entry() *behavior.Entry { return r.entry }

// Traits returns the traits of the entity's behaviour.
func (r Reader) Traits() behavior.Traits {
	if r.entry == nil {
		return behavior.Plain
	}
	return r.entry.Traits
}

// Has reports whether the entity has any of some traits.
func (r Reader) Has(some behavior.Traits) bool { return r.Traits().Has(some) }

// IsTrigger reports whether the entity's brushes only mark a volume: a game neither draws them nor bumps into them.
// That goes for all of Quake's trigger classes, including those that have no behaviour here.
func (r Reader) IsTrigger() bool {
	return r.Has(behavior.Trigger) || strings.HasPrefix(strings.ToLower(r.entity.Class), "trigger_")
}

// Behavior is the entity's [Behavior].
func (r Reader) Behavior() string {
	if r.builtin == nil {
		return ""
	}
	return r.builtin.Name
}

// Builtin returns the class that [Reader.Behavior] names, or nil. The caller
// must not write to it.
func (r Reader) Builtin() *document.Class { return r.builtin }

// Bool returns a switch.
func (r Reader) Bool(name string) bool { return r.as(name, document.BoolValue).Bool }

// Int returns a whole number.
func (r Reader) Int(name string) int64 { return r.as(name, document.IntValue).Int }

// Float returns a finite number.
func (r Reader) Float(name string) float64 { return r.as(name, document.FloatValue).Float }

// Text returns a text or a choice.
func (r Reader) Text(name string) string { return r.as(name, document.TextValue).Text }

// Color returns a colour.
func (r Reader) Color(name string) document.Color { return r.as(name, document.ColorValue).Color }

// Vector returns a vector.
func (r Reader) Vector(name string) document.Vec3 { return r.as(name, document.VectorValue).Vector }

// File returns a file. One that was given as text is found by the level's [document.Locator].
func (r Reader) File(name string) document.Path { return r.as(name, document.FileValue).File }

// FileAsGiven is [Reader.File] without the search, so it may be relative.
func (r Reader) FileAsGiven(name string) document.Path {
	return r.stated(name, document.FileValue).File
}

// FileFields lists the fields from which play and drawing take the entity's files.
func (r Reader) FileFields() []string {
	names := []string{"model"}
	if r.builtin != nil {
		for _, def := range r.builtin.Defs {
			if def.Default.Kind != document.FileValue || def.Name == "model" {
				continue
			}
			if _, isTile := r.tileValue(def.Name); !isTile {
				names = append(names, def.Name)
			}
		}
	}
	return names
}

// IsModel reports whether a file is an OBJ or glTF model. A map may also name those
// of a game (see [ShowsModel]) or of other engines, or a brush model such as "*3".
func IsModel(file document.Path) bool {
	return slices.Contains(modelExtensions, strings.ToLower(path.Ext(string(file))))
}

var modelExtensions = modelField().Extensions

// Target returns a reference as it was authored: an ID, or else the name of an entity.
func (r Reader) Target(name string) (document.ID, string) {
	v := r.as(name, document.RefValue)
	return v.Ref, v.Text
}

// Ref returns the entity that a reference leads to, or the zero ID. A name is
// searched for in the whole level; with many, index what [Reader.Target] gives.
func (r Reader) Ref(name string) document.ID {
	id, target := r.Target(name)
	if target != "" {
		for o := range r.level.Walk(document.ID{}) {
			if e, ok := o.(*document.Entity); ok && e.Name == target {
				return e.ID
			}
		}
	}
	return id
}

// Value returns a field of the built-in class in the type that it declares.
func (r Reader) Value(name string) document.Value {
	def, _ := r.builtin.Def(name)
	if behavior.IsLookField(def) {
		return r.lookValue(name)
	}
	return r.as(name, def.Default.Kind)
}

// Wires returns the entity's own wires, and then those that Quake's target and
// killtarget keys stand for, which lead by name to the inputs Use and Kill.
func (r Reader) Wires() []document.Wire {
	if !r.quake {
		return r.entity.Wires
	}
	return append(slices.Clip(r.entity.Wires), r.quakeWires()...)
}

func (r Reader) as(name string, kind document.ValueKind) document.Value {
	v := r.stated(name, kind)
	if name == "model" && kind == document.FileValue {
		v.File = r.model(v.File)
	} else if locator := r.level.Locator(); locator != nil && v.File != "" {
		v.File = locator.Locate(v.File)
	}
	return v
}

func (r Reader) stated(name string, kind document.ValueKind) document.Value {
	own, given := r.entity.Fields.Get(name)
	if r.quake && (!given || own.Kind == document.TextValue && kind != document.TextValue) {
		if v, ok := r.translate(name); ok {
			own, given = v, true
		}
	}
	if given {
		if v, ok := Convert(own, kind); ok {
			return v
		}
	}
	if name == "model" && r.class != nil && r.class.Model != "" {
		return document.Value{Kind: kind, File: r.class.Model}
	}
	for _, c := range [2]*document.Class{r.class, r.builtin} {
		if def, ok := c.Def(name); ok {
			if v, ok := Convert(def.Default, kind); ok {
				return v
			}
		}
	}
	return document.Value{Kind: kind}
}
