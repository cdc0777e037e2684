package scriptapi

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/script"
)

var newEntityRecord = script.Record{Name: "NewEntity", Doc: "What `level.add_entity` makes.", Fields: []script.Param{
	field("class", "string", "Its class."),
	field("x", "number?", "Its position; 0 if it is left out."),
	field("y", "number?", "Its position."),
	field("z", "number?", "Its position."),
	field("name", "string?", "Its name."),
	field("layer", "Layer?", "Its layer; otherwise the active object layer, or the first."),
	field("fields", "table<string, any>?", "Values for its fields."),
	field("brushes", "Brush[]?", "Brushes that become its body, as for a door. It then takes their place and layer."),
}}

func entityFunctions() []function {
	return []function{
		{
			Name: "level.entities", Doc: "Lists the entities of a class, or all of them.", Params: params("class", "string?"),
			Results: params("entities", "Entity[]"),
			Run: reading(func(r *Run, c *call) error {
				all := r.under(document.ID{})
				c.Spend(len(all))
				return c.Return(objectsOf[*document.Entity](r, c, slices.DeleteFunc(all, func(o document.Object) bool {
					e, ok := o.(*document.Entity)
					return ok && !c.Arg(0).IsNil() && r.target.Level.Effective(e).Class != c.Arg(0).String()
				})))
			}),
		},
		{
			Name: "level.entity", Doc: "Finds an entity by its name or its `id`.", Params: params("name", "string"),
			Results: params("entity", "Entity?"), Run: reading((*Run).findEntity),
		},
		{
			Name: "level.add_entity", Doc: "Adds an entity.", Params: params("entity", "NewEntity"), Results: params("entity", "Entity"),
			Run: editing((*Run).addEntity),
		},
	}
}

func (r *Run) findEntity(c *call) error {
	name := c.Arg(0).String()
	if id, err := document.ParseID(name); err == nil && r.target.Level.Entity(id) != nil {
		return c.Return(r.object(id))
	}
	for o := range r.target.Level.Walk(document.ID{}) {
		c.Spend(1)
		if e, ok := o.(*document.Entity); ok && e.Name == name {
			return c.Return(r.object(e.ID))
		}
	}
	return c.Return(script.Value{})
}

func (r *Run) addEntity(c *call) error {
	spec := c.Table(0)
	if err := r.grow(c, objectBytes+len(text(spec.Get("name")))+len(text(spec.Get("class")))); err != nil {
		return err
	}
	e, err := r.placeEntity(spec)
	if err != nil {
		return err
	}
	e.Name = text(spec.Get("name"))
	if fields, ok := r.in.Table(spec.Get("fields")); ok {
		c.Spend(fields.Slots())
		for name, v := range fields.All() {
			if err := (fieldAccess{r, c, e}).set(name.String(), v); err != nil {
				return err
			}
		}
	}
	if r.target.Level.Object(e.ID) == nil {
		r.tx.Add(e)
	} else {
		r.tx.Put(e)
	}
	return r.returnAdded(c, []document.ID{e.ID})
}

// placeEntity returns the caller's own copy of a new entity. It is in the level already only if it has brushes.
func (r *Run) placeEntity(spec script.Table) (*document.Entity, error) {
	class := spec.Get("class").String()
	body, err := r.idsOf(spec.Get("brushes"))
	if err != nil {
		return nil, err
	}
	if len(body) > 0 {
		for _, id := range body {
			if err := r.checkUnlocked(r.target.Level.Object(id)); err != nil {
				return nil, err
			}
		}
		if id := edit.Own(r.tx, body, class); r.tx.Err() == nil {
			return document.Copy(r.target.Level.Entity(id)), nil
		}
		return nil, r.tx.Err()
	}
	layer, err := r.layerForNew(spec.Get("layer"))
	if err != nil {
		return nil, err
	}
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: layer}, Class: class}
	e.Pos = r.frame(layer).WorldPosition(r.vectorOf(spec.Value()))
	return e, checkPosition(e.Pos)
}

// idsOf returns the IDs of a list of objects, all of which must still exist.
func (r *Run) idsOf(list script.Value) (ids []document.ID, err error) {
	for _, item := range r.items(list) {
		o, err := r.findValue(item)
		if err != nil {
			return nil, err
		}
		ids = append(ids, o.Head().ID)
	}
	return ids, nil
}

func entityClass() class {
	return class{
		Name: "Entity", Doc: "An entity.",
		Properties: append(nodeProperties(),
			property{
				Name: "class", Type: "string", Doc: "Its class.",
				Get: gets(func(r *Run, e *document.Entity) script.Value { return script.String(r.target.Level.Effective(e).Class) }),
				Set: changes(func(r *Run, c *call, e *document.Entity) (err error) {
					e.Class, err = r.keep(c, c.Arg(0))
					return err
				}),
			},
			positionProperty(0, "x"), positionProperty(1, "y"), positionProperty(2, "z"),
			rotationProperty(), sizeProperty(0, "width"), sizeProperty(1, "height"),
			layerProperty(),
			property{
				Name: "tile", Type: "Tile?", Doc: "The tile that is its picture, if it has one of its own.",
				Get: gets(func(r *Run, e *document.Entity) script.Value { return r.content(e.Sprite.Tile) }),
			},
		),
		Methods: slices.Concat(fieldMethods(), wireMethods(), []function{
			{
				Name: "cell", Doc: "Returns the cell of its layer's grid that it is in.", Results: params("x", "integer", "y", "integer"),
				Run: reads(func(r *Run, c *call, e *document.Entity) error {
					at := coords.Flat(r.target.Level, e.ID).CellOf(r.target.Level, e)
					return c.Return(script.Int(at.X), script.Int(at.Y))
				}),
			},
			{
				Name: "brushes", Doc: "Lists the brushes of its body.", Results: params("brushes", "Brush[]"),
				Run: reads(func(r *Run, c *call, e *document.Entity) error {
					return c.Return(objectsOf[*document.Brush](r, c, r.under(e.ID)))
				}),
			},
		}, placedMethods("Entity")),
	}
}

func positionProperty(axis int, name string) property {
	return property{
		Name: name, Type: "number", Doc: "Its position, as the inspector shows it.",
		Get: gets(func(r *Run, e *document.Entity) script.Value {
			return script.Number(r.frame(e.ID).Position(e.Pos)[axis])
		}),
		Set: edits(func(r *Run, c *call, e *document.Entity) error {
			var offset document.Vec3
			frame := r.frame(e.ID)
			offset[axis] = c.Arg(0).Number() - frame.Position(e.Pos)[axis]
			return r.move(c, e, frame.WorldOffset(offset))
		}),
	}
}

func rotationProperty() property {
	return property{
		Name: "rotation", Type: "number", Doc: "In degrees: clockwise in a 2D level, and its yaw in a 3D one.",
		Get: gets(func(r *Run, e *document.Entity) script.Value {
			if r.target.flat {
				return script.Number(coords.Rotation(r.target.Level, e))
			}
			return script.Number(e.Yaw)
		}),
		Set: changes(func(r *Run, c *call, e *document.Entity) error {
			if r.target.flat {
				coords.SetRotation(r.target.Level, e, c.Arg(0).Number())
			} else {
				e.Yaw = c.Arg(0).Number()
			}
			return nil
		}),
	}
}

func sizeProperty(axis int, name string) property {
	return property{
		Name: name, Type: "number", Doc: "That of its rectangle or ellipse, or 0. Setting it gives a point a rectangle.",
		Get: gets(func(_ *Run, e *document.Entity) script.Value { return script.Number(e.Shape.Size[axis]) }),
		Set: changes(func(_ *Run, c *call, e *document.Entity) error {
			size := c.Arg(0).Number()
			switch {
			case size < 0 || size > document.WorldLimit:
				return errors.New("a size is 0 or more, and fits into the world")
			case e.Shape.Kind == document.PolygonShape || e.Shape.Kind == document.PathShape:
				return errors.New("a polygon or a path has no size to set")
			case e.Shape.Kind <= document.PointShape:
				e.Shape.Kind = document.RectShape
			}
			e.Shape.Size[axis] = size
			return nil
		}),
	}
}
