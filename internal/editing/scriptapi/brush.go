package scriptapi

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/script"
)

// maxBrushPoints bounds the work of one hull.
const maxBrushPoints = 256

var faceRecord = script.Record{Name: "Face", Doc: "A side of a brush.", Fields: []script.Param{
	field("material", "string", "Its material."),
	field("normal", "Point", "The direction in which it faces."),
	field("points", "Point[]", "Its corners, in order around it."),
}}

func brushFunctions() []function {
	rest := params("material", "string?", "layer", "Layer?")
	return []function{
		{
			Name: "level.brushes", Doc: "Lists all brushes, with those of entities.", Results: params("brushes", "Brush[]"),
			Run: reading(func(r *Run, c *call) error { return c.Return(objectsOf[*document.Brush](r, c, r.under(document.ID{}))) }),
		},
		{
			Name: "level.add_box", Doc: "Adds a box between two corners. Its material is the chosen one unless you name another.",
			Params: slices.Concat(params("from", "Point", "to", "Point"), rest), Results: params("brush", "Brush"),
			Run: editing((*Run).addBox),
		},
		{
			Name: "level.add_brush", Doc: fmt.Sprintf("Adds the smallest convex brush that holds 4 to %d points.", maxBrushPoints),
			Params: slices.Concat(params("points", "Point[]"), rest), Results: params("brush", "Brush"),
			Run: editing(func(r *Run, c *call) error {
				var points []document.Vec3
				for _, p := range r.items(c.Arg(0)) {
					points = append(points, r.vectorOf(p))
				}
				if len(points) < 4 || len(points) > maxBrushPoints {
					return fmt.Errorf("a brush is made of 4 to %d points", maxBrushPoints)
				}
				c.Spend(len(points) * len(points) * editCost)
				return r.addBrush(c, points, 1, func(world []document.Vec3) (document.Solid, error) { return solid.Hull(world) })
			}),
		},
	}
}

func (r *Run) addBox(c *call) error {
	box := document.EmptyBox().Add(r.vectorOf(c.Arg(0))).Add(r.vectorOf(c.Arg(1)))
	if size := box.Size(); min(size[0], size[1], size[2]) <= 0 {
		return errors.New("the corners of a box must differ in x, y and z")
	}
	corners := make([]document.Vec3, 8)
	for i := range corners {
		corners[i] = box.Corner(i)
	}
	return r.addBrush(c, corners, 2, func(world []document.Vec3) (document.Solid, error) {
		bounds := document.EmptyBox()
		for _, p := range world {
			bounds = bounds.Add(p)
		}
		return document.NewBox(bounds, "")
	})
}

// addBrush adds what build makes of some points. The material and the layer are the arguments from rest on.
func (r *Run) addBrush(c *call, points []document.Vec3, rest int, build func([]document.Vec3) (document.Solid, error)) error {
	layer, err := r.layerForNew(c.Arg(rest + 1))
	if err != nil {
		return err
	}
	world := make([]document.Vec3, len(points))
	for i, p := range points {
		world[i] = r.frame(layer).WorldPosition(p)
		if err := checkPosition(world[i]); err != nil {
			return err
		}
	}
	shape, err := build(world)
	if err != nil {
		return err
	}
	material := r.target.material
	if named := c.Arg(rest); !named.IsNil() {
		material = r.target.Folder.Resolve(named.String())
	}
	if err := r.grow(c, len(material)+faceBytes*len(shape.Faces())); err != nil {
		return err
	}
	return r.returnAdded(c, edit.AddBrushes(r.tx, layer, shape.WithMaterials(func(document.Path) document.Path { return material })))
}

func (r *Run) path(p document.Path) script.Value { return script.String(p.RelativeTo(r.target.Folder)) }

func brushClass() class {
	return class{
		Name: "Brush", Doc: "A convex solid. A material is a path from the level's folder, or `name:` and a name in one of its libraries.",
		Properties: append(nodeProperties(), layerProperty(), property{
			Name: "entity", Type: "Entity?", Doc: "The entity whose body it is.",
			Get: gets(func(r *Run, b *document.Brush) script.Value {
				if r.target.Level.Entity(b.Parent) == nil {
					return script.Value{}
				}
				return r.object(b.Parent)
			}),
		}),
		Methods: append([]function{
			{
				Name: "bounds", Doc: "Returns the corners of the box around it.", Results: params("min", "Point", "max", "Point"),
				Run: reads(func(r *Run, c *call, b *document.Brush) error {
					box := document.EmptyBox()
					for i := range 8 {
						box = box.Add(r.frame(b.ID).Position(b.Solid.Bounds().Corner(i)))
					}
					return c.Return(r.point(box.Min), r.point(box.Max))
				}),
			},
			{Name: "faces", Doc: "Lists its sides.", Results: params("faces", "Face[]"), Run: reads((*Run).faces)},
			{
				Name: "set_material", Doc: "Gives a material to one face by its place in `faces()`, or to all.",
				Params: params("material", "string", "face", "integer?"), Run: changes((*Run).setMaterial),
			},
		}, placedMethods("Brush")...),
	}
}

func (r *Run) faces(c *call, b *document.Brush) error {
	frame, list := r.frame(b.ID), r.in.NewTable()
	for i, f := range b.Solid.Faces() {
		c.Spend(editCost)
		normal, _ := f.Plane()
		t := r.in.NewTable()
		t.Set("material", r.path(f.Material))
		t.Set("normal", r.point(frame.Upright().Offset(normal)))
		t.Set("points", listOf(c, b.Solid.Polygon(i), func(p document.Vec3) script.Value { return r.point(frame.Position(p)) }))
		list.Append(t.Value())
	}
	return c.Return(list.Value())
}

func (r *Run) setMaterial(c *call, b *document.Brush) error {
	only, count := c.Arg(1), len(b.Solid.Faces())
	if !only.IsNil() && (only.Int() < 1 || only.Int() > count) {
		return fmt.Errorf("the brush has the faces 1 to %d", count)
	}
	material, face := r.target.Folder.Resolve(c.Arg(0).String()), 0
	b.Solid = b.Solid.WithMaterials(func(old document.Path) document.Path {
		face++
		if only.IsNil() || only.Int() == face {
			return material
		}
		return old
	})
	return r.grow(c, len(material))
}
