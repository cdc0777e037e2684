package fiomap

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// entity moves the keys of a brush or thing to the fields of a built-in class.
// Fio's defaults are written out, since those of the class may differ.
type entity struct {
	r   *reader
	in  *record
	out *document.Entity
}

func (e *entity) set(field string, v document.Value) { e.out.Fields = e.out.Fields.With(field, v) }
func (e *entity) text(field, text string)            { e.set(field, document.Value{Text: text}) }

func (e *entity) vector(field string, v document.Vec3) {
	e.set(field, document.Value{Kind: document.VectorValue, Vector: zUp(v)})
}

func (e *entity) number(field, key string, usual float64) {
	e.set(field, document.Value{Kind: document.FloatValue, Float: e.in.number(key, usual)})
}

func (e *entity) whole(field, key string, usual float64) {
	e.set(field, document.Value{Kind: document.IntValue, Int: int64(math.Round(e.in.number(key, usual)))})
}

func (e *entity) flag(field, key string, usual bool) {
	e.set(field, document.Value{Kind: document.BoolValue, Bool: e.in.flag(key, usual)})
}

func (e *entity) color(field, key string) {
	e.set(field, document.Value{Kind: document.ColorValue, Color: e.in.color(key, 255, document.Vec3{1, 1, 1})})
}

// pick takes a key that is one of some words, in any letter case. The first is its default.
func (e *entity) pick(key string, words ...string) string {
	return take(e.in, key, words[0], func(v document.Value) (string, bool) {
		i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, strings.TrimSpace(v.Text)) })
		return words[max(i, 0)], i >= 0
	})
}

func (e *entity) file(field string, file document.Path) {
	if file != "" {
		e.set(field, document.Value{Kind: document.FileValue, File: file})
	}
}

// ref takes a key that names an entity. A name that leads nowhere stays as text.
func (e *entity) ref(field, key string) {
	name := e.in.text(key, "")
	if holders := e.r.named[name]; len(holders) > 0 {
		e.set(field, document.Value{Kind: document.RefValue, Ref: holders[0]})
	} else if name != "" {
		e.r.c.Warnf("the %s %.60q does not exist", key, name)
		e.text(key, name)
	}
}

// finish adds the entity, with its wires and the keys that are left.
func (e *entity) finish(it item) {
	taken := namesOf(e.out.Fields)
	for _, f := range e.in.fields {
		if taken[f.Name] {
			f.Name = "fio_" + f.Name
		}
		e.out.Fields, taken[f.Name] = append(e.out.Fields, f), true
	}
	for i, v := range it.connections {
		c := e.r.record(v.Record)
		name, _ := c.fields.Get("target")
		w := document.Wire{
			ID: it.id.Derive("wire " + strconv.Itoa(i)), Target: e.r.targetOf(c),
			Output: signal(c.text("output", "")), Input: signal(c.text("input", "")),
			Parameter: c.text("parameter", ""), Delay: c.number("delay", 0), Once: c.flag("fire_once", false),
		}
		if w.Target.IsZero() {
			w.TargetName = name.Text
			e.r.c.Warnf("the target %.60q of a connection does not exist", name.Text)
		}
		e.out.Wires = append(e.out.Wires, w)
	}
	e.r.add(e.out)
}

// targetOf returns where a connection leads: to its UUID, or else to the first
// holder of its name.
func (r *reader) targetOf(connection *record) document.ID {
	if id := r.idOf(connection.text("target_id", "")); r.used[id] {
		return id
	}
	if holders := r.named[connection.text("target", "")]; len(holders) > 0 {
		return holders[0]
	}
	return document.ID{}
}

var builtinClasses = classes.Builtin()

// signal spells an input or output as the built-in classes do, since Fio ignores letter case.
func signal(name string) string {
	name = strings.TrimSpace(name)
	for _, c := range builtinClasses {
		for _, names := range [2][]string{c.Inputs, c.Outputs} {
			if i := slices.IndexFunc(names, func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 {
				return names[i]
			}
		}
	}
	return name
}

// asset returns a file that is named from a folder of the assets, or from above them.
func (r *reader) asset(folder, ref string) document.Path {
	base := r.home
	if !strings.HasPrefix(strings.ToLower(strings.ReplaceAll(ref, `\`, "/")), "assets/") {
		base = base.Resolve(folder)
	}
	if ref == "" {
		return ""
	}
	file, _ := r.finder.Find(base.Resolve(ref))
	return file
}
