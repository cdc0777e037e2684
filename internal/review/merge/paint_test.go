package merge_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestFirstStrokesWithDifferentMaterialsMergeCleanly(t *testing.T) {
	base := meadow(t)
	offered := sculpt.UnusedMaterials(base.Layer(id("land")))
	stroke := func(m document.TerrainMaterial, x float64) *document.Level {
		return after(t, base, func(tx *undo.Tx) {
			slot := sculpt.UseMaterial(tx, tx.Level().Layer(id("land")), m).Slot
			w := sculpt.NewWriter(tx, id("land"))
			w.Paint(document.Vec3{32 * x, -320, 0}, sculpt.Brush{Radius: 100, Strength: 1}, slot)
			w.Flush()
		})
	}
	level, conflicts := merged(t, base, stroke(offered[3], 5), stroke(offered[5], 20))
	if len(conflicts) > 0 {
		t.Fatal(conflicts[0].What)
	}
	land, painted := level.Layer(id("land")), map[float64]string{}
	for _, m := range land.Look.Materials {
		for _, x := range []float64{5, 20} {
			if edits.Of(level, land).Weights(document.Vec2{x, -10})[m.Slot] > 0.99 {
				painted[x] += m.Name
			}
		}
	}
	leveltest.Same(t, "paint", painted, map[float64]string{5: "Dirt", 20: "Sand"})
}
