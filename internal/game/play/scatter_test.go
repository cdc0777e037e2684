package play

import (
	"testing"

	"fio-editor/document"
)

func TestScatteredTrunksBlockTheWayAsSoonAsTheyArePlanted(t *testing.T) {
	o := onTerrain(t, level(100))
	wood := document.NewLayer(id("wood"), document.ObjectLayer, "Wood", o.builder.Level().Settings())
	wood.Scatter = []document.ScatterKind{
		{Key: 1, File: "/pine.obj", Scale: 2, Solid: document.Vec2{10, 100}}, {Key: 2, File: "/fern.obj", Scale: 1},
	}
	o.put(wood)
	o.start(v3{})
	at, fern := document.LocateScattered(document.Vec2{100, 0})
	_, pine := document.LocateScattered(document.Vec2{300, 0})
	fern.Kind, pine.Kind = 2, 1
	pine.Size = 32
	planted := document.ChangeSet{Chunks: []document.ChunkChange{
		{Layer: wood.ID, At: at, New: document.ChunkOfScattered([]document.Scattered{fern, pine})},
	}}
	o.hold(5)
	o.edit(planted)
	o.near("the player's front, past the fern and at the trunk", o.hold(200, forward).Pos[0]+o.Tuning().Width/2, 300-20, 0.1)
	o.edit(planted.Inverse())
	is(o.lab, "past the erased tree", o.hold(60, forward).Pos[0] > 350, true)
}
