package inspector

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/ui/internal/kit"
)

// turning says which of the rows that turn and scale entities a page has.
type turning struct {
	// rotation is the one angle of a 2D level, and facing the choice of left or right in one that is seen from the side.
	rotation, facing bool
	scale            bool
}

// turningOf returns what has an effect on one of the first entities, or has a value to take back.
func turningOf(g *page) (t turning) {
	for _, id := range g.ids[:min(len(g.ids), manyObjects)] {
		if e := g.level().Entity(id); e != nil {
			own := coords.FlatTurns(g.level(), e)
			t.rotation = t.rotation || own.Roll || e.Roll != 0 || coords.RotatesByYaw(g.level(), e)
			t.facing = t.facing || own.Yaw && !own.Pitch && g.level().LayerOf(id).Plane == document.Wall
			t.scale = t.scale || own.Scale || e.Scale != document.Vec3{}
		}
	}
	return t
}

var degrees = kit.Range{Min: -360, Max: 360, Step: 15}

// angles appends the rows that turn and scale entities.
func angles(g *page) {
	if g.doc.Flat() {
		flatAngles(g)
		return
	}
	g.Numbers("Angles", "Y P R", degrees,
		member(g, "yaw", func(e entity) *float64 { return &e.Yaw }),
		member(g, "pitch", func(e entity) *float64 { return &e.Pitch }),
		member(g, "roll", func(e entity) *float64 { return &e.Roll }),
	).Help("Yaw is where it faces, counter-clockwise from east. Pitch tips a model, spot or portal up. " +
		"Roll turns a picture clockwise")
	if !turningOf(g).scale {
		return
	}
	var scale []kit.Binding[float64]
	for axis := range 3 {
		scale = append(scale, property(g, "scale", func(e entity) float64 {
			return cmp.Or(e.Scale[axis], 1)
		}, func(e entity, v float64) { e.Scale[axis] = v }))
	}
	g.Numbers("Model scale", "X Y Z", kit.Range{Min: -1e4, Max: 1e4, Step: 0.25}, scale...)
}

func flatAngles(g *page) {
	t := turningOf(g)
	if t.rotation {
		g.Number("Rotation", property(g, "rotation",
			func(e entity) float64 { return coords.Rotation(g.level(), e) },
			func(e entity, to float64) { coords.SetRotation(g.level(), e, to) },
		), degrees).Help("Clockwise, in degrees")
	}
	if t.facing {
		g.Choice("Facing", property(g, "facing", func(e entity) int {
			if math.Cos(mgl64.DegToRad(e.Yaw)) < -1e-9 {
				return 1
			}
			return 0
		}, func(e entity, left int) { e.Yaw = 180 * float64(left) }), "Right", "Left")
	}
}
