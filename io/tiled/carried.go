package tiled

// What play needs, and Tiled has no place for, is carried in forms that Tiled
// keeps and engines can read. This file has both directions of each.

import (
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/tree"
)

// The names of properties.
const (
	planeProperty      = "fio:plane"
	controllerProperty = "fio:controller"
	yawProperty        = "fio:yaw"
	liftProperty       = "fio:lift"
	wireProperty       = "fio:wire"
)

func textField(name, text string) document.Field {
	return document.Field{Name: name, Value: document.Value{Text: text}}
}

func floatField(name string, v float64) document.Field {
	return document.Field{Name: name, Value: document.Value{Kind: document.FloatValue, Float: v}}
}

// take removes a field from a list that the caller owns, if it has the right kind.
func take(list *document.Fields, name string, kind document.ValueKind) (document.Value, bool) {
	v, ok := list.Get(name)
	if !ok || v.Kind != kind {
		return document.Value{}, false
	}
	*list = list.Without(name)
	return v, true
}

// controllerNames are the values of the controller's property.
var controllerNames = []string{document.FirstPerson: "firstPerson", document.TopDown: "topDown", document.Platformer: "platformer"}

func carriedByMap(s *document.Settings) (list document.Fields) {
	if c := s.Play.Controller; c != document.AutoController {
		list = append(list, textField(controllerProperty, controllerNames[c]))
	}
	return append(list, either(s.Plane == document.Wall, document.Fields{textField(planeProperty, "wall")}, nil)...)
}

func restoreMap(s *document.Settings) {
	if v, _ := s.Fields.Get(controllerProperty); v.Text != "" && slices.Contains(controllerNames, v.Text) {
		s.Play.Controller = document.Controller(slices.Index(controllerNames, v.Text))
		s.Fields = s.Fields.Without(controllerProperty)
	}
	if v, _ := s.Fields.Get(planeProperty); v.Text == "wall" {
		s.Plane, s.Fields = document.Wall, s.Fields.Without(planeProperty)
	}
}

func wirePrefix(i int) string { return wireProperty + strconv.Itoa(i+1) + "." }

func carriedByEntity(e *document.Entity, plane document.Plane) (list document.Fields) {
	add := func(needed bool, f document.Field) {
		if needed {
			list = append(list, f)
		}
	}
	lift := e.Pos.Dot(plane.Normal())
	add(lift != 0, floatField(liftProperty, lift))
	for i, w := range e.Wires {
		name := wirePrefix(i)
		add(w.Delay != 0, floatField(name+"delay", w.Delay))
		add(true, textField(name+"input", w.Input))
		add(w.Once, document.Field{Name: name + "once", Value: document.Value{Kind: document.BoolValue, Bool: true}})
		add(true, textField(name+"output", w.Output))
		add(w.Parameter != "", textField(name+"parameter", w.Parameter))
		add(!w.Target.IsZero(), document.Field{Name: name + "target", Value: document.Value{Kind: document.RefValue, Ref: w.Target}})
		add(w.TargetName != "", textField(name+"targetname", w.TargetName))
	}
	add(e.Yaw != 0, floatField(yawProperty, e.Yaw))
	return list
}

func restoreEntity(e *document.Entity, plane document.Plane) {
	if !slices.ContainsFunc(e.Fields, func(f document.Field) bool { return strings.HasPrefix(f.Name, "fio:") }) {
		return
	}
	get := func(name string, kind document.ValueKind) document.Value {
		v, _ := take(&e.Fields, name, kind)
		return v
	}
	e.Yaw = get(yawProperty, document.FloatValue).Float
	if lift := get(liftProperty, document.FloatValue).Float; lift != 0 {
		e.Pos = e.Pos.Add(plane.Normal().Mul(min(max(lift, -maxDistance), maxDistance)))
	}
	for i := range maxWires {
		name := wirePrefix(i)
		output, ok := take(&e.Fields, name+"output", document.TextValue)
		if !ok {
			return
		}
		e.Wires = append(e.Wires, document.Wire{
			ID: e.ID.Derive(name), Output: output.Text, Input: get(name+"input", document.TextValue).Text,
			Target: get(name+"target", document.RefValue).Ref, TargetName: get(name+"targetname", document.TextValue).Text,
			Parameter: get(name+"parameter", document.TextValue).Text, Delay: max(get(name+"delay", document.FloatValue).Float, 0),
			Once: get(name+"once", document.BoolValue).Bool,
		})
	}
}

// maxWires is the most wires that are read of one object. Any more stay fields.
const maxWires = 256

func vectorText(v document.Vec3) string {
	return tree.Number(v[0]) + " " + tree.Number(v[1]) + " " + tree.Number(v[2])
}

// wholeTileClasses gives the class of the rectangle that stands for a kind of collision.
var wholeTileClasses = map[document.Collision]string{document.SolidTile: "solid", document.OneWay: "one-way"}

// shapesOf returns a tile's collision as Tiled has it.
func (t *tileset) shapesOf(tile document.Tile) []document.TileShape {
	if class := wholeTileClasses[tile.Collision]; class != "" {
		return []document.TileShape{{Class: class, Shape: document.Shape{Kind: document.RectShape, Size: t.sizeOf(tile)}}}
	}
	return either(tile.Collision == document.ShapedSolid, tile.Shapes, nil)
}

func (t *tileset) restoreCollision(tile *document.Tile) {
	if len(tile.Shapes) != 1 {
		return
	}
	s := tile.Shapes[0]
	plain := s.Name == "" && s.Pos == document.Vec2{} &&
		s.Roll == 0 && len(s.Fields) == 0 && slices.Equal(s.Extra, document.Extras{extra("id", "1")})
	for collision, class := range wholeTileClasses {
		if plain && s.Class == class && s.Shape.Kind == document.RectShape && s.Shape.Size == t.sizeOf(*tile) {
			tile.Collision, tile.Shapes = collision, nil
		}
	}
}
