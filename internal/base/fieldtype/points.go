package fieldtype

import (
	"slices"

	"fio-editor/document"
)

// Points is a field of an entity, or a member of one, that holds a point or a list of points.
type Points struct {
	Name string
	// At is measured from the entity. It is empty for a single point that lies on the entity, which counts as not set.
	At    []document.Vec3
	Lines document.PointLines
	// IsList is set for a list, which keeps between MinItems and MaxItems unless those are zero.
	IsList             bool
	MinItems, MaxItems int

	// field is the entity's field, with its whole value.
	field document.Field
	// path leads from there to the points, by the index of an item or a member at each step.
	path []int
}

// PointsOf lists the points in an entity's fields, with those that it has from its tile or its class.
func PointsOf(level *document.Level, e *document.Entity) (found []Points) {
	e = level.Effective(e)
	class := level.Class(e.Class)
	for i := range e.Fields {
		if f := &e.Fields[i]; holdsPoints(&f.Value) {
			def, _ := class.Def(f.Name)
			found = appendPoints(found, level, Points{Name: f.Name, field: *f}, def, f.Value)
		}
	}
	if class == nil {
		return found
	}
	for i := range class.Defs {
		def := &class.Defs[i]
		if !holdsPoints(&def.Default) {
			continue
		}
		if _, own := e.Fields.Get(def.Name); !own {
			from := Points{Name: def.Name, field: document.Field{Name: def.Name, Value: def.Default}}
			found = appendPoints(found, level, from, *def, def.Default)
		}
	}
	return found
}

func holdsPoints(v *document.Value) bool {
	for i := range v.List {
		if holdsPoints(&v.List[i]) {
			return true
		}
	}
	for i := range v.Record {
		if holdsPoints(&v.Record[i].Value) {
			return true
		}
	}
	return v.Kind == document.PointValue
}

// IsPath reports whether a value is a list of points: by its items, or while it has none by its declaration.
func IsPath(def document.FieldDef, v document.Value) bool {
	if len(v.List) == 0 {
		return v.Kind == document.ListValue && def.Item != nil && def.Item.Kind == document.PointValue
	}
	return !slices.ContainsFunc(v.List, func(item document.Value) bool { return item.Kind != document.PointValue })
}

func appendPoints(found []Points, level *document.Level, p Points, def document.FieldDef, v document.Value) []Points {
	p.Lines = def.Lines
	switch {
	case v.Kind == document.PointValue && v.Vector == document.Vec3{}:
		return found
	case v.Kind == document.PointValue:
		p.At = []document.Vec3{v.Vector}
		return append(found, p)
	case IsPath(def, v):
		p.IsList = true
		p.MinItems, p.MaxItems = def.MinItems, def.MaxItems
		for _, item := range v.List {
			p.At = append(p.At, item.Vector)
		}
		return append(found, p)
	}
	within := func(i int) Points {
		inner := p
		inner.path = append(slices.Clip(p.path), i)
		return inner
	}
	for i, item := range v.List {
		found = appendPoints(found, level, within(i), Item(def), item)
	}
	for i, member := range v.Record {
		def, _ := Record(level, v.Type).Def(member.Name)
		found = appendPoints(found, level, within(i), def, member.Value)
	}
	return found
}

// Set returns an entity's own fields with other points in the place of p's.
func (p Points) Set(own document.Fields, at []document.Vec3) document.Fields {
	whole, ok := own.Get(p.field.Name)
	if !ok {
		whole = p.field.Value
	}
	return own.With(p.field.Name, p.replaced(whole, p.path, at))
}

func (p Points) replaced(v document.Value, path []int, at []document.Vec3) document.Value {
	switch {
	case len(path) > 0 && v.Kind == document.ListValue:
		v.List = slices.Clone(v.List)
		v.List[path[0]] = p.replaced(v.List[path[0]], path[1:], at)
	case len(path) > 0:
		v.Record = slices.Clone(v.Record)
		v.Record[path[0]].Value = p.replaced(v.Record[path[0]].Value, path[1:], at)
	case p.IsList:
		v.List = nil
		for _, point := range at {
			v.List = append(v.List, Point(point))
		}
	case len(at) == 0:
		v.Vector = document.Vec3{}
	default:
		v.Vector = at[0]
	}
	return v
}

// Point returns the value of a point.
func Point(at document.Vec3) document.Value {
	return document.Value{Kind: document.PointValue, Vector: at}
}

// Segments returns the lines that join p's points and their entity.
func (p Points) Segments() (segments [][2]document.Vec3) {
	if p.Lines == document.NoLines {
		return nil
	}
	var from document.Vec3
	for _, to := range p.At {
		segments = append(segments, [2]document.Vec3{from, to})
		if p.Lines != document.StarLines {
			from = to
		}
	}
	if p.Lines == document.LoopLines && len(p.At) > 1 {
		segments = append(segments, [2]document.Vec3{from, {}})
	}
	return segments
}
