package play

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/geom/patch"
)

func TestACylinderPatchBlocksThePlayer(t *testing.T) {
	l := room(t)
	bounds := document.Box{Min: v3{64, -512, 0}, Max: v3{192, 512, 128}}
	pillar := patch.Build(patch.Spec{Shape: patch.Cylinder, Bounds: bounds, Axis: v3{0, 0, 1}})
	pillar.Node = document.Node{ID: id("pillar"), Parent: l.objects.ID}
	l.put(pillar)
	l.near("x", l.hold(60, forward).Pos[0], 48, 1)
}
