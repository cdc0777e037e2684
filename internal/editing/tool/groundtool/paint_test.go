package groundtool_test

import (
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/groundtool"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/terrain/paint"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func newCanvas(t testing.TB) field {
	f := newField(t, flat)
	f.Use(groundtool.Paint)
	return f
}

func (f field) materials() []document.TerrainMaterial { return f.Level().Layer(f.land).Look.Materials }

// weights takes a place in metres.
func (f field) weights(x, y float64) [document.GroundMaterials]float64 {
	return edits.Of(f.Level(), f.Level().Layer(f.land)).Weights(document.Vec2{x, y})
}

// rub goes to and fro over the origin with a built-in material.
func (f field) rub(material int, step string) {
	f.T.Helper()
	groundtool.Material.Set(f.Controller, paint.Builtin()[material])
	west, east := vec{-200, 0, 0}, vec{200, 0, 0}
	f.OneStep(step, func() { f.Drag(west, east, west, east, west, east) })
}

func TestAStrokeAddsItsMaterialAndCoversWhatWasThere(t *testing.T) {
	f := newCanvas(t)
	f.rub(3, "Paint ground")
	f.rub(3, "Paint ground")
	if len(f.materials()) != 1 || f.materials()[0].Name != "Dirt" || f.weights(0, 0)[0] < 0.95 || f.weights(0, 20)[0] != 0 {
		t.Fatalf("the layer has %v, with %v under the stroke and %v beside it", f.materials(), f.weights(0, 0), f.weights(0, 20))
	}
	f.expect(0, 0, 0, 0.02)
	f.rub(5, "Paint ground")
	if got := f.weights(0, 0); got[0] > 0.1 || got[1] < 0.9 {
		t.Errorf("sand over dirt gives %v", got)
	}
	f.With(tool.Ctrl, func() { f.rub(7, "Erase paint") })
	if got := f.weights(0, 0); got[0]+got[1] > 0.1 || len(f.materials()) != 2 {
		t.Errorf("erasing leaves %v of %d materials", got, len(f.materials()))
	}
}

func TestANinthMaterialWaitsUntilOneIsRemovedWithItsPaint(t *testing.T) {
	f := newCanvas(t)
	for material := range document.GroundMaterials {
		f.rub(material, "Paint ground")
	}
	groundtool.Material.Set(f.Controller, paint.Builtin()[8])
	if _, err := groundtool.Paint.New().Press(f.Controller, f.PointerAt(vec{})); err == nil {
		t.Error("a ninth material is taken")
	}
	f.Must(f.Do("Remove", func(tx *undo.Tx) { sculpt.RemoveMaterial(tx, f.land, 7) }))
	leveltest.Same(t, "the paint of the removed material", f.weights(0, 0)[7], 0)
	f.rub(8, "Paint ground")
	leveltest.Same(t, "the material in its slot", f.materials()[7].Name, "Red rock")
}

func TestTheSavedCopyOfABuiltInPictureIsStillThatMaterial(t *testing.T) {
	f := newCanvas(t)
	f.rub(3, "Paint ground")
	f.Must(f.Do("Save", func(tx *undo.Tx) {
		sculpt.ChangeLook(tx, f.land, func(look *document.TerrainLook) { look.Materials[0].Image = "/game/art/ground/dirt.png" })
	}))
	f.rub(3, "Paint ground")
	leveltest.Same(t, "materials", len(f.materials()), 1)
	leveltest.Same(t, "others on offer", len(sculpt.UnusedMaterials(f.Level().Layer(f.land))), len(paint.Builtin())-1)
}

func TestPaintNeverCoversMoreThanTheWholeGround(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var weights document.GroundWeights
		for range 20 {
			slot := rapid.IntRange(0, document.GroundMaterials-1).Draw(t, "slot")
			after, sum := sculpt.Painted(weights, slot, rapid.Float64Range(0, 1).Draw(t, "share")), 0
			for _, weight := range after {
				sum += int(weight)
			}
			if sum > 255 || after[slot] < weights[slot] {
				t.Fatalf("painting slot %d makes %v of %v", slot, after, weights)
			}
			weights = after
		}
	})
}

func TestARoadIsCarvedAndPaintedInOneStep(t *testing.T) {
	f := newField(t, hills)
	groundtool.Material.Set(f.Controller, paint.Builtin()[3])
	groundtool.PaintRoad.Set(f.Controller, true)
	f.stroke(groundtool.Road, "Carve a road", vec{-1500, 0, 0}, vec{}, vec{1500, 0, 0})
	if len(f.materials()) != 1 || f.weights(10, 0)[0] != 1 || f.weights(10, 6)[0] != 0 {
		t.Errorf("the layer has %v, with %v on the bed and %v on the bank", f.materials(), f.weights(10, 0), f.weights(10, 6))
	}
	f.expect(320, 60, f.height(320, -60), 0.1)
}
