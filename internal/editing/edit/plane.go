package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

// TurnLevel stands a level on another plane, so that its picture is the same when seen face-on. A top-down
// level becomes a platformer, and the other way round. Layers that are on that plane already stay as they are.
func TurnLevel(tx *undo.Tx, to document.Plane) {
	before := tx.Level().Snapshot()
	t := planeTurn{tx: tx, before: before, from: before.Settings().Plane, to: to}
	if t.from == to {
		return
	}
	t.matrix = mgl64.Mat3FromCols(to.Axes()).Mul3(mgl64.Mat3FromRows(t.from.Axes()))
	t.turnSettings()
	for _, o := range slices.Collect(paths.Objects(before)) {
		if l := before.LayerOf(o.Head().ID); l == nil || l.Plane == t.from || l.Kind == document.FolderLayer {
			t.turn(o)
		}
	}
	if classes.Controller(before) != document.FirstPerson && classes.Controller(tx.Level()) == document.FirstPerson {
		Change(tx, before.Settings().ID, func(s *document.Settings) { s.Play.Controller = document.TopDown }) // in spite of its brushes
	}
}

// planeTurn makes the edits of one [TurnLevel].
type planeTurn struct {
	tx       *undo.Tx
	before   *document.Level
	from, to document.Plane
	matrix   mgl64.Mat3
}

func (t planeTurn) vector(v document.Vec3) document.Vec3 {
	return t.matrix.Mul3x1(v).Add(document.Vec3{}) // adding clears negative zeros
}

func (t planeTurn) point(v document.Value) document.Value {
	if v.Kind == document.PointValue {
		v.Vector = t.vector(v.Vector)
	}
	return v
}

func (t planeTurn) turnSettings() {
	Change(t.tx, t.before.Settings().ID, func(s *document.Settings) {
		s.Plane, s.Fields = t.to, s.Fields.Map(t.point)
		if s.Play.Controller != document.FirstPerson {
			s.Play.Controller = document.AutoController
		}
	})
}

func (t planeTurn) turn(o document.Object) {
	m := t.matrix.Mat4()
	switch o := o.(type) {
	case *document.Layer:
		t.turnLayer(document.Copy(o))
	case *document.Entity:
		t.turnEntity(document.Copy(o))
	case *document.Class:
		t.turnClass(document.Copy(o))
	case *document.Brush:
		Reshape(t.tx, o.ID, func(s document.Solid) (document.Solid, error) { return solid.Transform(s, m, true) })
	case *document.Patch:
		t.tx.Put(o.Transformed(m))
	case *document.Group:
		if o.Instance != nil && len(o.Instance.Tiles) > 0 {
			t.tx.Fail(fmt.Errorf("%s is an instance of a prefab whose tiles lie on the other plane; unlink it first", document.Describe(o)))
		}
		t.tx.Put(transformedGroup(o, m))
	case *document.Catalog, *document.Palette, *document.RuleSet, *document.Settings, *document.Sheet, *document.Stamp:
		// These lie on no plane.
	}
}

func (t planeTurn) turnLayer(l *document.Layer) {
	if l.Kind == document.TerrainLayer {
		t.tx.Fail(errors.New("a level with terrain cannot stand on a wall"))
	}
	l.Plane, l.Origin = t.to, t.vector(l.Origin)
	l.Fields = l.Fields.Map(t.point)
	l.CellFields = slices.Clone(l.CellFields)
	for i := range l.CellFields {
		l.CellFields[i].Fields = l.CellFields[i].Fields.Map(t.point)
	}
	t.tx.Put(l)
}

// turnEntity leaves its angles alone, since sprites and shapes turn with their layer, and models stay upright.
func (t planeTurn) turnEntity(e *document.Entity) {
	reader := classes.Read(t.before, t.before.Entity(e.ID))
	e.Pos, e.Fields = t.vector(e.Pos), e.Fields.Map(t.point)
	if builtin := reader.Builtin(); builtin != nil {
		for _, def := range builtin.Defs {
			if def.Default.Kind != document.VectorValue {
				continue
			}
			// A default that leads out of the picture is not a way that anybody has drawn.
			v := reader.Value(def.Name)
			if _, own := e.Fields.Get(def.Name); t.vector(v.Vector) != v.Vector && (own || v.Vector.Dot(t.from.Normal()) == 0) {
				v.Vector = t.vector(v.Vector)
				e.Fields = e.Fields.With(def.Name, v)
			}
		}
	}
	t.tx.Put(e)
}

// turnClass turns the points of a class, and its box if that is a rectangle in the picture.
func (t planeTurn) turnClass(c *document.Class) {
	if !c.Box.Empty() && c.Box.Size().Dot(t.from.Normal()) == 0 {
		c.Box = document.EmptyBox().Add(t.vector(c.Box.Min)).Add(t.vector(c.Box.Max))
	}
	c.Defs = slices.Clone(c.Defs)
	for i := range c.Defs {
		c.Defs[i].Default = document.Fields{{Value: c.Defs[i].Default}}.Map(t.point)[0].Value
	}
	t.tx.Put(c)
}
