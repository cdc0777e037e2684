package inspector

import (
	"cmp"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/ui/internal/kit"
)

// turns returns what has an effect on one of the first entities, or has a value to take back.
func (g *page) turns() (t coords.Turns) {
	flat := g.doc.Flat()
	for _, id := range g.ids[:min(len(g.ids), manyObjects)] {
		if e := g.level().Entity(id); e != nil {
			own := coords.FlatTurns(g.level(), e)
			t.Yaw = t.Yaw || own.Yaw || e.Yaw != 0
			t.Pitch = t.Pitch || own.Pitch || e.Pitch != 0
			t.Roll = t.Roll || own.Roll || e.Roll != 0
			// Stretching a selection scales its icons too, which among tiles is worth no row.
			t.Scale = t.Scale || own.Scale || !flat && e.Scale != document.Vec3{}
		}
	}
	return t
}

// angles appends the rows that turn and scale entities. A 2D level has only those that count there.
func (g *page) angles() {
	limits, turns := kit.Range{Min: -360, Max: 360, Step: 15}, g.turns()
	yaw := member(g, "yaw", func(e entity) *float64 { return &e.Yaw })
	roll := member(g, "roll", func(e entity) *float64 { return &e.Roll })
	if turns.Pitch || !g.doc.Flat() {
		g.Numbers("Angles", "Y P R", limits, yaw, member(g, "pitch", func(e entity) *float64 { return &e.Pitch }), roll).
			Help("Yaw is where it faces, counter-clockwise from east. Pitch tips a model or portal up. Roll turns a picture clockwise")
	} else {
		if turns.Yaw {
			g.Number("Facing", yaw, limits).Help("Degrees counter-clockwise from the right")
		}
		if turns.Roll {
			g.Number("Rotation", roll, limits).Help("Turns its picture or shape clockwise, in degrees")
		}
	}
	if turns.Scale {
		var scale []kit.Binding[float64]
		for axis := range 3 {
			scale = append(scale, property(g, "scale", func(e entity) float64 {
				return cmp.Or(e.Scale[axis], 1)
			}, func(e entity, v float64) { e.Scale[axis] = v }))
		}
		g.Numbers("Model scale", "X Y Z", kit.Range{Min: -1e4, Max: 1e4, Step: 0.25}, scale...)
	}
}
