package tiled

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/tiledproject"
)

// TypeMembers gives the members of records the types that their classes declare, in a level that was
// just read from file and has been given its project's classes. A map in JSON does not state them.
func TypeMembers(level *document.Level, file document.Path) {
	t := memberTyper{level: level, dir: file.Dir()}
	var changes document.ChangeSet
	retype := func(o document.Object) {
		fields := o.Head().Fields
		if !slices.ContainsFunc(fields, func(f document.Field) bool { return len(f.Value.Record)+len(f.Value.List) > 0 }) {
			return
		}
		typed := o.Clone()
		typed.Head().Fields = fields.Map(func(v document.Value) document.Value { return t.record(v, 0) })
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: o.Head().ID, Old: o, New: typed})
	}
	retype(level.Settings())
	for o := range level.Walk(document.ID{}) {
		retype(o)
	}
	level.Apply(changes)
}

type memberTyper struct {
	level   *document.Level
	dir     document.Path
	objects targets // made when first needed
}

func (t *memberTyper) record(v document.Value, depth int) document.Value {
	class := t.level.Type(v.Type)
	if v.Kind != document.RecordValue || class == nil || depth > tiledproject.MaxDepth {
		return v
	}
	v.Record = slices.Clone(v.Record)
	for i, f := range v.Record {
		if def, declared := class.Def(f.Name); declared && f.Value.Type == "" {
			v.Record[i].Value = t.record(t.member(f.Value, def.Default), depth+1)
		}
	}
	return v
}

// member returns v with the type of declared, or as it is if it cannot be one of that type.
func (t *memberTyper) member(v, declared document.Value) document.Value {
	typed := document.Value{Kind: declared.Kind, Type: declared.Type}
	ok := false
	switch text, whole := v.Kind == document.TextValue, v.Kind == document.IntValue; {
	case v.Kind == declared.Kind:
		v.Type = declared.Type
	case text && declared.Kind == document.FileValue:
		typed.File, ok = t.dir.Resolve(v.Text), true
	case text && declared.Kind == document.ColorValue:
		typed.Color, ok = foreign.TiledColor(v.Text)
		ok = ok && hexColor(typed.Color, true) == v.Text && v.Text != clearColor || v.Text == ""
	case whole && declared.Kind == document.FloatValue:
		typed.Float, ok = float64(v.Int), fitsInt(v.Int)
	case whole && declared.Kind == document.RefValue:
		typed.Ref, ok = t.object(int(v.Int))
	}
	return either(ok, typed, v)
}

func (t *memberTyper) object(number int) (document.ID, bool) {
	if t.objects == nil {
		t.objects = targets{}
		for o := range t.level.Walk(document.ID{}) {
			if e, ok := o.(*document.Entity); ok {
				t.objects[keptInt(e.Extra, "id")] = e.ID
			}
		}
		t.objects[0] = document.ID{}
	}
	id, ok := t.objects[number]
	return id, ok
}
