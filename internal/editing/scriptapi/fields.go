package scriptapi

import (
	"errors"
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/script"
)

// fieldAccess reads and writes the fields of one object. To write, owner must be the caller's own copy.
type fieldAccess struct {
	run   *Run
	call  *call
	owner document.Object
}

// fieldFunctions returns get, set and fields. Read and write make them functions of an object.
func fieldFunctions(prefix string, read, write func(func(*Run, *call, document.Object) error) func(*Run, *call) error) []function {
	return []function{
		{
			Name: prefix + "get", Doc: "Returns one of its fields, or the default that its class gives, or nil.",
			Params: params("field", "string"), Results: params("value", "any"),
			Run: read(func(r *Run, c *call, o document.Object) error {
				access, name := fieldAccess{r, c, o}, c.Arg(0).String()
				if v, ok := access.all().Get(name); ok {
					return c.Return(access.toLua(v, access.isOffset(name)))
				}
				return c.Return(script.Value{})
			}),
		},
		{
			Name: prefix + "set", Doc: "Sets a field, which keeps its type. With nil, it goes back to its default or is removed.",
			Params: params("field", "string", "value", "any"),
			Run: write(func(r *Run, c *call, o document.Object) error {
				return fieldAccess{r, c, o}.set(c.Arg(0).String(), c.Arg(1))
			}),
		},
		{
			Name: prefix + "fields", Doc: "Returns a copy of all its fields, defaults included.", Results: params("fields", "table<string, any>"),
			Run: read(func(r *Run, c *call, o document.Object) error {
				access, t := fieldAccess{r, c, o}, r.in.NewTable()
				for _, f := range access.all() {
					t.Set(f.Name, access.toLua(f.Value, access.isOffset(f.Name)))
				}
				return c.Return(t.Value())
			}),
		},
	}
}

func fieldMethods() []function {
	return fieldFunctions("", reads[document.Object], changes[document.Object])
}

func levelFieldFunctions() []function {
	read := func(run func(*Run, *call, document.Object) error) func(*Run, *call) error {
		return reading(func(r *Run, c *call) error { return run(r, c, r.target.Level.Settings()) })
	}
	write := func(change func(*Run, *call, document.Object) error) func(*Run, *call) error {
		return editing(func(r *Run, c *call) error {
			settings := r.target.Level.Settings().Clone()
			err := change(r, c, settings)
			if err == nil {
				r.tx.Put(settings)
			}
			return err
		})
	}
	return fieldFunctions("level.", read, write)
}

func (a fieldAccess) level() *document.Level { return a.run.target.Level }

// all returns the defaults of the owner's class, under its tile's fields and its own.
func (a fieldAccess) all() (fields document.Fields) {
	if class := fieldtype.ClassOf(a.level(), a.owner); class != nil {
		for _, def := range class.Defs {
			fields = append(fields, document.Field{Name: def.Name, Value: def.Default})
		}
	}
	own := a.owner.Head().Fields
	if e, ok := a.owner.(*document.Entity); ok {
		own = a.level().Effective(e).Fields
	}
	a.call.Spend(4 * (len(fields) + len(own)))
	return fields.Overridden(own)
}

// isOffset reports whether a vector is a way through the level, such as a door's travel, which the inspector shows in its axes.
func (a fieldAccess) isOffset(name string) bool {
	e, ok := a.owner.(*document.Entity)
	if !ok {
		return false
	}
	def, declared := classes.Read(a.level(), e).Builtin().Def(name)
	return declared && def.Default.Kind == document.VectorValue
}

// pointFrame returns the axes of the owner's points, and the place from which the level measures them.
func (a fieldAccess) pointFrame() (frame coords.Frame, origin document.Vec3) {
	if e, ok := a.owner.(*document.Entity); ok {
		return a.run.frame(e.Parent), e.Pos
	}
	return a.run.frame(a.owner.Head().ID), document.Vec3{}
}

func (a fieldAccess) toLua(v document.Value, isOffset bool) script.Value {
	if v.Kind == document.VectorValue && isOffset {
		frame, _ := a.pointFrame()
		v.Vector = frame.Offset(v.Vector)
	}
	return a.plain(fieldtype.Filled(a.level(), v))
}

func (a fieldAccess) plain(v document.Value) script.Value {
	r := a.run
	a.call.Spend(4)
	switch v.Kind {
	case document.TextValue:
		return script.String(v.Text)
	case document.BoolValue:
		return script.Bool(v.Bool)
	case document.IntValue:
		return script.Number(float64(v.Int))
	case document.FloatValue:
		return script.Number(v.Float)
	case document.ColorValue:
		return script.String(formatColor(v.Color))
	case document.VectorValue:
		return r.point(v.Vector)
	case document.PointValue:
		frame, origin := a.pointFrame()
		return r.point(frame.Position(origin.Add(v.Vector)))
	case document.FileValue:
		return r.path(v.File)
	case document.RefValue:
		return r.reference(v.Ref)
	case document.ListValue:
		return listOf(a.call, v.List, a.plain)
	case document.TileValue:
		t := r.table(r.cellPoint(v.Rect.Min.X, v.Rect.Min.Y))
		t.Set("file", r.path(v.File))
		t.Set("width", script.Int(v.Rect.Dx()))
		t.Set("height", script.Int(v.Rect.Dy()))
		return t.Value()
	case document.RecordValue:
	}
	t := r.in.NewTable()
	for _, f := range v.Record {
		t.Set(f.Name, a.plain(f.Value))
	}
	return t.Value()
}

func formatColor(c document.Color) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

func (a fieldAccess) set(name string, to script.Value) error {
	node := a.owner.Head()
	if name == "" {
		return errors.New("a field needs a name")
	}
	if to.IsNil() {
		node.Fields = node.Fields.Without(name)
		return nil
	}
	def, typed := fieldtype.ClassOf(a.level(), a.owner).Def(name)
	if !typed {
		def.Default, typed = a.all().Get(name)
	}
	v, err := a.fromLua(to, def, typed, 0)
	if err != nil {
		return fmt.Errorf("the field %.60q %w", name, err)
	}
	if v.Kind == document.VectorValue && a.isOffset(name) {
		frame, _ := a.pointFrame()
		v.Vector = frame.WorldOffset(v.Vector)
	}
	a.call.Spend(len(node.Fields))
	node.Fields = node.Fields.With(name, v)
	return a.run.grow(a.call, len(name))
}

// fieldBytes estimates what a copy of some fields takes.
func fieldBytes(fields document.Fields) (bytes int) {
	fields.Map(func(v document.Value) document.Value {
		bytes += valueBytes + len(v.Text)
		return v
	})
	return bytes
}
