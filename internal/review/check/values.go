package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

var kindNouns = [...]string{
	"text", "yes or no", "a whole number", "a number", "a colour", "a vector", "a file", "an entity", "a list", "a record",
	"a point", "a tile",
}

// defsOf lists the fields of an entity's class, then those of the built-in class that it behaves as.
func (x *objectCheck) defsOf(e *document.Entity) (defs []document.FieldDef) {
	class := x.classOf(e)
	if class == nil {
		return nil
	}
	if builtin := classes.Read(x.level, e).Builtin(); builtin != nil &&
		builtin.ID != class.ID && (e.Class == builtin.Name || classes.QuakeBehavior(e.Class) == "") {
		return slices.Concat(class.Defs, builtin.Defs)
	}
	return class.Defs
}

// declared checks a value against its declaration.
func (x *objectCheck) declared(def document.FieldDef, given document.Value) {
	kind := def.Default.Kind
	if behavior.IsLookField(def) && given.Kind == document.TileValue {
		kind = document.TileValue
	}
	v, ok := classes.Convert(given, kind)
	if given.Kind == document.TextValue && (given.Text == "" || x.fromQuake() && (!ok || kind == document.RefValue)) {
		return // those games make what they can of any text
	}
	reset := x.removing("Use the default", def.Name)
	switch {
	case !ok && given.Kind == document.TextValue && given.Type != "" && given.Type == def.Default.Type:
		// It names a value that a numbered enum has lost, which is reported with the other typed values.
	case !ok:
		x.report(Warning, BadValue, reset, "%s should be %s, and is %s", def.Name, kindNouns[kind], describe(given))
	case kind == document.RefValue && v.Text != "" && len(x.withName(v.Text)) == 0 && !x.arrivesElsewhere(def.Name):
		x.report(Error, DeadEnd, x.removing("Clear the reference", def.Name), "%s leads to %q, and no entity has that name",
			def.Name, v.Text)
		x.noteLink(def.Name, Link{Name: v.Text, Field: def.Name})
	case kind == document.TextValue && len(def.Choices) > 0 && !slices.Contains(def.Choices, v.Text) && !x.fromQuake():
		x.report(Warning, BadValue, reset, "%s is %q, which is not one of %s", def.Name, v.Text, strings.Join(def.Choices, ", "))
	default:
		x.limits(def, v)
		x.references(def.Name, v, Error)
	}
}

func describe(v document.Value) string {
	if v.Kind == document.TextValue {
		return fmt.Sprintf("the text %.40q", v.Text)
	}
	return kindNouns[v.Kind]
}

func (x *objectCheck) limits(def document.FieldDef, v document.Value) {
	if def.Min >= def.Max {
		return
	}
	clamp := func(n float64) float64 { return min(max(n, def.Min), def.Max) }
	held, shown := v, ""
	switch v.Kind {
	case document.IntValue:
		if n := float64(v.Int); n != clamp(n) {
			held.Int, shown = int64(min(max(n, math.Ceil(def.Min)), math.Floor(def.Max))), fmt.Sprint(v.Int)
		}
	case document.FloatValue:
		held.Float, shown = clamp(v.Float), fmt.Sprintf("%.6g", v.Float)
	case document.VectorValue:
		held.Vector, shown = document.Vec3{clamp(v.Vector[0]), clamp(v.Vector[1]), clamp(v.Vector[2])}, fmt.Sprintf("%.6g", v.Vector)
	case document.TextValue, document.BoolValue, document.ColorValue, document.FileValue, document.RefValue, document.ListValue,
		document.RecordValue, document.PointValue, document.TileValue:
		// These have no range.
	}
	if !held.Equal(v) {
		fix := x.changing("Clamp the value", func(o document.Object) { o.Head().Fields = o.Head().Fields.With(def.Name, held) })
		x.report(Warning, BadValue, fix, "%s is %s, outside %.10g to %.10g", def.Name, shown, def.Min, def.Max)
	}
}
