package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/edit"
)

// OverLimit is the rule that a class has no more entities than its limit allows.
const OverLimit Rule = "over-limit"

// typeNamed looks a record or an enum up once for all its values.
func (x *objectCheck) typeNamed(name string) *document.Class {
	if name == "" {
		return nil
	}
	x.watch(key{kind: byType, name: name})
	t, known := x.types[name]
	if !known {
		t = x.level.Type(name)
		x.types[name] = t
	}
	return t
}

// followTypes marks as stale what holds values of the types that have changed.
func (c *Checker) followTypes(stale set) {
	for name, was := range c.types {
		if c.level.Type(name) != was {
			delete(c.types, name)
			stale.addAll(c.watchers[key{kind: byType, name: name}])
		}
	}
}

// typedValues checks the values of enums, lists and records in an object's fields, and in those of its cells.
func (x *objectCheck) typedValues(defs []document.FieldDef) {
	holder := &document.Class{Defs: defs}
	switch o := x.object.(type) {
	case *document.Settings:
		holder = x.typeNamed(o.Class)
	case *document.Layer:
		holder = x.typeNamed(o.Class)
		for _, cell := range o.CellFields {
			first := len(x.problems)
			for _, f := range cell.Fields {
				x.typed(fmt.Sprintf("%s of the cell %d, %d", f.Name, cell.At.X, cell.At.Y), document.FieldDef{}, f.Value, Fix{})
			}
			for i := range x.problems[first:] {
				x.problems[first+i].Cells = append(x.problems[first+i].Cells, document.CellRect(cell.At))
			}
		}
	case *document.Brush, *document.Catalog, *document.Class, *document.Entity, *document.Group,
		*document.Palette, *document.Patch, *document.RuleSet, *document.Sheet, *document.Stamp:
		// Only the class of an entity declares its fields.
	}
	fields := x.object.Head().Fields
	for _, f := range fields {
		def, _ := holder.Def(f.Name)
		if f.Value.Type != "" || def.Default.Type != "" || f.Value.Kind == document.ListValue || f.Value.Kind == document.RecordValue {
			x.typed(f.Name, def, f.Value, x.removing("Use the default", f.Name))
		}
	}
	for i := range defs {
		if def := &defs[i]; def.MinItems > 0 {
			if _, given := fields.Get(def.Name); !given {
				x.length(def.Name, *def, def.Default)
			}
		}
	}
}

func (x *objectCheck) typed(name string, def document.FieldDef, v document.Value, reset Fix) {
	t := x.typeNamed(cmp.Or(v.Type, def.Default.Type))
	if t != nil && t.Kind == document.EnumClass && (v.Kind == document.TextValue || v.Kind == document.IntValue) {
		if _, known := t.Enum.Chosen(v); !known {
			x.report(Warning, BadValue, reset, "%s is %q, which the enum %s does not have", name, cmp.Or(v.Text, fmt.Sprint(v.Int)), t.Name)
		}
	}
	if v.Kind == document.ListValue {
		x.length(name, def, v)
	}
	for i, item := range v.List {
		x.part(fmt.Sprintf("item %d of %s", i+1, name), fieldtype.Item(def), def.Item != nil, item, reset)
	}
	for _, f := range v.Record {
		member, declared := t.Def(f.Name)
		x.part(name+"."+f.Name, member, declared, f.Value, reset)
	}
}

// part checks an item of a list or a member of a record.
func (x *objectCheck) part(name string, def document.FieldDef, declared bool, given document.Value, reset Fix) {
	v, fits := classes.Convert(given, def.Default.Kind)
	number, isNumber := classes.Convert(v, document.FloatValue)
	switch {
	case !declared:
		x.typed(name, def, given, reset)
	case !fits:
		x.report(Warning, BadValue, reset, "%s should be %s, and is %s", name, kindNouns[def.Default.Kind], describe(given))
	case v.Kind == document.TextValue && len(def.Choices) > 0 && !slices.Contains(def.Choices, v.Text):
		x.report(Warning, BadValue, reset, "%s is %q, which is not one of %s", name, v.Text, strings.Join(def.Choices, ", "))
	case isNumber && def.Min < def.Max && (number.Float < def.Min || number.Float > def.Max):
		x.report(Warning, BadValue, reset, "%s is %.6g, outside %.10g to %.10g", name, number.Float, def.Min, def.Max)
	default:
		x.typed(name, def, given, reset)
	}
}

func (x *objectCheck) length(name string, def document.FieldDef, list document.Value) {
	switch n := len(list.List); {
	case list.Kind != document.ListValue:
	case n < def.MinItems:
		x.report(Warning, BadValue, Fix{}, "the length of %s is %d, and %d is the least", name, n, def.MinItems)
	case def.MaxItems > 0 && n > def.MaxItems:
		x.report(Warning, BadValue, Fix{}, "the length of %s is %d, and %d is the most", name, n, def.MaxItems)
	}
}

// overLimits reports each class that has too many entities in the level or on a layer, at the last of them.
func (c *Checker) overLimits() (problems []Problem) {
	if !slices.ContainsFunc(c.level.Classes(), func(class *document.Class) bool { return class.Limit.Count > 0 }) {
		return nil
	}
	type group struct {
		class *document.Class
		layer *document.Layer // nil unless the limit is per layer
	}
	members := map[group][]document.ID{}
	for o := range c.level.Walk(document.ID{}) {
		e, ok := o.(*document.Entity)
		if !ok {
			continue
		}
		if g := (group{class: fieldtype.ClassOf(c.level, e)}); g.class != nil && g.class.Limit.Count > 0 {
			if g.class.Limit.Scope == document.PerLayer {
				g.layer = c.level.LayerOf(e.ID)
			}
			members[g] = append(members[g], e.ID)
		}
	}
	for g, ids := range members {
		where := "the level"
		if g.layer != nil {
			where = document.Describe(g.layer)
		}
		if len(ids) > g.class.Limit.Count {
			problems = append(problems, Problem{
				Severity: Warning, Rule: OverLimit, Object: ids[len(ids)-1],
				Message: fmt.Sprintf("%s: %s has %d, and %s", g.class.Name, where, len(ids), edit.DescribeLimit(g.class.Limit)),
			})
		}
	}
	return problems
}
