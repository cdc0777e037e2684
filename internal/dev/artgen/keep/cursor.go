package keep

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/field"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/terrain/edits"
)

type vec = document.Vec3

// levelBuilder is the level in the making. It keeps the first error.
type levelBuilder struct {
	builder *document.Builder
	art     document.Path
	named   map[string]int
	// ground is nil in a level without terrain.
	ground *edits.Surface
	err    error
}

// cursor is where things are added: under which parent, and measured from what
// place and facing. Its methods that return a cursor leave it as it is.
type cursor struct {
	*levelBuilder
	parent  document.ID
	origin  vec
	yaw     float64
	surface document.Surface
}

func newCursor(settings *document.Settings, art document.Path) cursor {
	w := &levelBuilder{art: art, named: map[string]int{}}
	w.builder, w.err = document.NewBuilder(settings)
	return cursor{levelBuilder: w}
}

func (w *levelBuilder) fail(err error) { w.err = cmp.Or(w.err, err) }

// id returns the ID of the object with a name, whether or not it is there yet.
func (w *levelBuilder) id(name string) document.ID {
	return w.builder.Level().Settings().ID.Derive(name)
}

// node heads a new object, numbering its name if that is taken.
func (s cursor) node(name string) document.Node {
	s.named[name]++
	if s.named[name] > 1 {
		name = fmt.Sprint(name, " ", s.named[name])
	}
	return document.Node{ID: s.id(name), Parent: s.parent, Name: name}
}

// add puts an object in the level, and returns the cursor inside it.
func (s cursor) add(o document.Object) cursor {
	s.fail(s.builder.Add(o))
	s.parent = o.Head().ID
	return s
}

func (s cursor) newLayer(kind document.LayerKind, name string) *document.Layer {
	return document.NewLayer(s.id("layer "+name), kind, name, s.builder.Level().Settings())
}

func (s cursor) layer(name string) cursor { return s.add(s.newLayer(document.ObjectLayer, name)) }

func (s cursor) group(name string) cursor { return s.add(&document.Group{Node: s.node(name)}) }

func (s cursor) place() mgl64.Mat4 {
	return mgl64.Translate3D(s.origin.Elem()).Mul4(solid.Rotation(vec{}, vec{0, 0, 1}, s.yaw))
}

func (s cursor) at(x, y, z float64) cursor {
	s.origin = solid.Apply(s.place(), vec{x, y, z})
	return s
}

// turned is by degrees counter-clockwise. Brushes stay on the grid only at quarter turns.
func (s cursor) turned(degrees float64) cursor {
	s.yaw = float64(int(s.yaw+degrees+360) % 360)
	return s
}

// of gives brushes a kind of surface, with an opacity where that counts.
func (s cursor) of(kind document.SurfaceKind, opacity uint8) cursor {
	s.surface = document.Surface{Kind: kind}
	if opacity < 255 {
		s.surface.Color = document.Color{R: 255, G: 255, B: 255, A: opacity}
	}
	return s
}

// entity adds one at the cursor's origin and facing, and returns the cursor of its brushes.
func (s cursor) entity(class, name string, fields ...document.Field) (*document.Entity, cursor) {
	e := &document.Entity{Node: s.node(name), Class: class, Pos: s.origin, Yaw: s.yaw}
	e.Fields = fields
	return e, s.add(e)
}

func (s cursor) model(file string) document.Field {
	return document.Field{Name: "model", Value: document.Value{Kind: document.FileValue, File: s.art.Resolve(file)}}
}

func (s cursor) prop(name, file string, scale float64, more ...document.Field) {
	e, _ := s.entity("prop", name, append(document.Fields{s.model(file)}, more...)...)
	if scale != 1 {
		e.Scale = vec{scale, scale, scale}
	}
}

func (s cursor) light(name string, color uint32, intensity, radius float64, more ...document.Field) {
	s.entity("light", name, append(document.Fields{
		colour("color", color), field.Number("intensity", intensity), field.Number("radius", radius),
	}, more...)...)
}

func (s cursor) wire(from *document.Entity, output, target, input string, delay float64) {
	from.Wires = append(from.Wires, document.Wire{
		ID: from.ID.Derive(output + target + input), Output: output, Target: s.id(target), Input: input, Delay: delay,
	})
}

func (s cursor) reference(name, target string) document.Field {
	return document.Field{Name: name, Value: document.Value{Kind: document.RefValue, Ref: s.id(target)}}
}

func colour(name string, v uint32) document.Field {
	return document.Field{Name: name, Value: document.Value{Kind: document.ColorValue, Color: kit.RGB(v)}}
}

func travel(way vec) document.Field {
	return document.Field{Name: "travel", Value: document.Value{Kind: document.VectorValue, Vector: way}}
}
