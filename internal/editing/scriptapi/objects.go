package scriptapi

import (
	"errors"
	"fmt"
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/script"
)

// What additions count as towards MaxGrowth, in bytes.
const (
	objectBytes = 1 << 10
	faceBytes   = 1 << 10
	valueBytes  = 256
	chunkBytes  = 8 * document.ChunkSide * document.ChunkSide
	// editCost is the instructions that one change of an object counts as.
	editCost = 50
)

// objectIDs numbers the objects that a script has been given.
type objectIDs struct {
	ids     []document.ID
	numbers map[document.ID]int64
}

func (o *objectIDs) number(id document.ID) int64 {
	n, known := o.numbers[id]
	if !known {
		o.ids = append(o.ids, id)
		n = int64(len(o.ids))
		o.numbers[id] = n
	}
	return n
}

func (o *objectIDs) id(handle script.Handle) document.ID { return o.ids[handle.ID-1] }

// object returns a layer, an entity or a brush for a script, and nil for anything else.
func (r *Run) object(id document.ID) script.Value {
	var name string
	switch r.target.Level.Object(id).(type) {
	case *document.Layer:
		name = "Layer"
	case *document.Entity:
		name = "Entity"
	case *document.Brush:
		name = "Brush"
	default:
		return script.Value{}
	}
	return r.in.Object(script.Handle{Class: name, ID: r.objects.number(id)})
}

// objectsOf lists those of some objects that are a T.
func objectsOf[T document.Object](r *Run, c *call, objects []document.Object) script.Value {
	c.Spend(len(objects))
	list := r.in.NewTable()
	for _, o := range objects {
		if _, ok := o.(T); ok {
			list.Append(r.object(o.Head().ID))
		}
	}
	return list.Value()
}

var errGone = errors.New("the object has been deleted, or belongs to another level")

// find returns the object that a script holds.
func find[T document.Object](r *Run, handle script.Handle) (T, error) {
	o, ok := r.target.Level.Object(r.objects.id(handle)).(T)
	if !ok {
		return o, errGone
	}
	return o, nil
}

func (r *Run) findValue(v script.Value) (document.Object, error) {
	handle, _ := r.in.Handle(v)
	return find[document.Object](r, handle)
}

// reads makes a method or a getter of an object.
func reads[T document.Object](run func(*Run, *call, T) error) func(*Run, *call) error {
	return reading(func(r *Run, c *call) error {
		o, err := find[T](r, c.Self())
		if err != nil {
			return err
		}
		return run(r, c, o)
	})
}

// gets makes a getter that cannot fail.
func gets[T document.Object](get func(*Run, T) script.Value) func(*Run, *call) error {
	return reads(func(r *Run, c *call, o T) error { return c.Return(get(r, o)) })
}

// edits makes a method or a setter that changes an object, unless that is locked.
func edits[T document.Object](run func(*Run, *call, T) error) func(*Run, *call) error {
	return editing(reads(func(r *Run, c *call, o T) error {
		if err := r.checkUnlocked(o); err != nil {
			return err
		}
		return run(r, c, o)
	}))
}

// changes is edits for a function that writes to a copy of the object, which then takes its place.
func changes[T document.Object](change func(*Run, *call, T) error) func(*Run, *call) error {
	return edits(func(r *Run, c *call, o T) error {
		c.Spend(editCost)
		o = document.Copy(o)
		err := change(r, c, o)
		if err == nil {
			r.tx.Put(o)
		}
		return err
	})
}

func (r *Run) checkUnlocked(o document.Object) error {
	if r.target.Level.Locked(o.Head().ID) {
		return fmt.Errorf("%s is locked", document.Describe(o))
	}
	return nil
}

// keep returns a script's string for the level to hold.
func (r *Run) keep(c *call, v script.Value) (string, error) { return text(v), r.grow(c, len(text(v))) }

// nodeProperties are those of every object.
func nodeProperties() []property {
	return []property{
		{
			Name: "id", Type: "string", Doc: "The UUID that it keeps for life.",
			Get: gets(func(_ *Run, o document.Object) script.Value { return script.String(o.Head().ID.String()) }),
		},
		{
			Name: "name", Type: "string", Doc: "Its name, which may be empty.",
			Get: gets(func(_ *Run, o document.Object) script.Value { return script.String(o.Head().Name) }),
			Set: changes(func(r *Run, c *call, o document.Object) (err error) {
				o.Head().Name, err = r.keep(c, c.Arg(0))
				return err
			}),
		},
		{
			Name: "locked", Type: "boolean", Doc: "Whether it, or what holds it, is locked. A script cannot change what is locked.",
			Get: gets(func(r *Run, o document.Object) script.Value { return script.Bool(r.target.Level.Locked(o.Head().ID)) }),
		},
	}
}

func layerProperty() property {
	return property{Name: "layer", Type: "Layer", Doc: "The layer that it is on.", Get: gets(func(r *Run, o document.Object) script.Value {
		return r.object(r.target.Level.LayerOf(o.Head().ID).ID)
	})}
}

func deleteMethod() function {
	return function{Name: "delete", Doc: "Deletes it, with all that it holds.", Run: edits(func(r *Run, c *call, o document.Object) error {
		c.Spend(editCost)
		edit.Delete(r.tx, []document.ID{o.Head().ID})
		return nil
	})}
}

// placedMethods are those of entities and brushes.
func placedMethods(name string) []function {
	return []function{
		{
			Name: "move", Doc: "Moves it by an offset.", Params: params("x", "number", "y", "number", "z", "number?"),
			Run: edits(func(r *Run, c *call, o document.Object) error {
				offset := document.Vec3{c.Arg(0).Number(), c.Arg(1).Number(), c.Arg(2).Number()}
				return r.move(c, o, r.frame(o.Head().ID).WorldOffset(offset))
			}),
		},
		{Name: "duplicate", Doc: "Adds a copy of it in the same place.", Results: params("copy", name), Run: edits((*Run).duplicate)},
		deleteMethod(),
	}
}

func (r *Run) move(c *call, o document.Object, offset document.Vec3) error {
	ids := []document.ID{o.Head().ID}
	c.Spend(editCost * len(edit.Subtrees(r.target.Level, ids)))
	if e, ok := o.(*document.Entity); ok {
		if err := checkPosition(e.Pos.Add(offset)); err != nil {
			return err
		}
	}
	edit.Move(r.tx, ids, offset)
	return nil
}

func (r *Run) duplicate(c *call, o document.Object) error {
	ids := []document.ID{o.Head().ID}
	for _, part := range edit.Subtrees(r.target.Level, ids) {
		bytes := objectBytes + fieldBytes(part.Head().Fields)
		switch part := part.(type) {
		case *document.Brush:
			bytes += faceBytes * len(part.Solid.Faces())
		case *document.Entity:
			bytes += valueBytes * len(part.Wires)
		}
		if err := r.grow(c, bytes); err != nil {
			return err
		}
	}
	return r.returnAdded(c, edit.Duplicate(r.tx, ids, document.Vec3{}))
}

// returnAdded applies its class's limit to the object that was added, and returns what then stands for it.
func (r *Run) returnAdded(c *call, added []document.ID) error {
	if r.tx.Err() == nil {
		added = edit.HoldLimits(r.tx, added, r.target.elsewhere)
	}
	if len(added) == 0 {
		return nil
	}
	return c.Return(r.object(added[0]))
}

var pointRecord = script.Record{Name: "Point", Doc: "A position, an offset or a cell.", Fields: []script.Param{
	field("x", "number", "To the right in a 2D level, and east in a 3D one."),
	field("y", "number", "Down in a 2D level, and north in a 3D one."),
	field("z", "number?", "Off the plane in a 2D level, and up in a 3D one. A cell has none."),
}}

func (r *Run) frame(id document.ID) coords.Frame { return r.target.Frame(id) }

func checkPosition(p document.Vec3) error {
	if farthest := max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])); math.IsNaN(farthest) || farthest > document.WorldLimit {
		return errors.New("the position is past the edge of the world")
	}
	return nil
}

func (r *Run) cellPoint(x, y int) script.Value {
	t := r.in.NewTable()
	t.Set("x", script.Int(x))
	t.Set("y", script.Int(y))
	return t.Value()
}

func (r *Run) point(p document.Vec3) script.Value {
	t := r.in.NewTable()
	for axis, name := range [3]string{"x", "y", "z"} {
		t.Set(name, script.Number(p[axis]))
	}
	return t.Value()
}

// vectorOf reads a table with x, y and perhaps z.
func (r *Run) vectorOf(v script.Value) document.Vec3 {
	t := r.table(v)
	return document.Vec3{t.Get("x").Number(), t.Get("y").Number(), t.Get("z").Number()}
}

func (r *Run) cellOf(v script.Value) image.Point {
	return cellAt(r.table(v).Get("x"), r.table(v).Get("y"))
}

// cellAt keeps a cell just outside the largest layer, so that no sum of coordinates overflows.
func cellAt(x, y script.Value) image.Point {
	const beyond = 4 * document.MaxCoordinate
	return image.Pt(min(max(x.Int(), -beyond), beyond), min(max(y.Int(), -beyond), beyond))
}
