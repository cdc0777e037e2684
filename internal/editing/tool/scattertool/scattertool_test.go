package scattertool_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/scatter"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/scattertool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/viewport/camera"
)

// onFloor returns an editor with the Scatter tool over a floor at the height 16, on which stands a block.
func onFloor(t *testing.T) *tooltest.Editor {
	ed := tooltest.New(t)
	ed.AddBox(document.Vec3{-256, -256, 0}, document.Vec3{256, 256, 16})
	ed.AddBox(document.Vec3{0, 0, 16}, document.Vec3{128, 128, 80})
	ed.Use(scattertool.Scatter)
	scattertool.Size.Set(ed.Controller, 400)
	scattertool.Density.Set(ed.Controller, 100)
	scattertool.Spacing.Set(ed.Controller, 0.5)
	return ed
}

func feet(ed *tooltest.Editor) (all []document.Vec3) {
	for _, l := range scatter.Layers(ed.Level()) {
		for _, at := range ed.Level().ChunkPositions(l.ID) {
			for _, thing := range ed.Level().Chunk(l.ID, at).Scattered {
				all = append(all, thing.Place(at).Vec3(float64(thing.Z)))
			}
		}
	}
	return all
}

func TestAStrokeOnBrushesIsOneStepAndPlantsOnTheirTops(t *testing.T) {
	for _, view := range []camera.Kind{camera.Top, camera.Isometric} {
		ed := onFloor(t)
		ed.Look(view)
		ed.OneStep("Scatter", func() { ed.Drag(document.Vec3{-200, -100, 16}, document.Vec3{200, -100, 16}) })
		heights := map[float64]int{}
		for _, p := range feet(ed) {
			heights[p[2]]++
			want := 16.0
			if min(p[0], p[1]) >= 0 && max(p[0], p[1]) <= 128 {
				want = 80
			}
			if p[2] != want || max(p[0], -p[0], p[1], -p[1]) > 256 {
				t.Errorf("%v: a thing stands at %v", view, p)
			}
		}
		if heights[16] < 100 || heights[80] < 5 {
			t.Errorf("%v: the heights are %v", view, heights)
		}
		leveltest.Same(t, "the layer", scattertool.Target(ed.Controller).Name, "Scatter")
	}
}

func TestCtrlErasesAndShiftErasesOnlyTheChosenKinds(t *testing.T) {
	ed, spot := onFloor(t), document.Vec3{-100, -100, 16}
	ed.Drag(spot)
	trees := len(feet(ed))
	scattertool.Choose(ed.Controller, "builtin:models/grass.glb", false)
	ed.Drag(spot)
	if len(feet(ed)) <= trees {
		t.Fatal("no grass grew among the trees")
	}
	ed.With(tool.Shift, func() { ed.OneStep("Erase scattered things", func() { ed.Drag(spot) }) })
	leveltest.Same(t, "things after Shift", len(feet(ed)), trees)
	ed.With(tool.Ctrl, func() { ed.Drag(spot) })
	leveltest.Same(t, "things after Ctrl", len(feet(ed)), 0)
}

func TestAStrokeThatCannotPlantSaysWhyAndChangesNothing(t *testing.T) {
	ed, spot := onFloor(t), document.Vec3{-100, -100, 16}
	leveltest.WantError(t, ed.Press(ed.PointerAt(document.Vec3{290, 0, 0}), tool.Left), "no terrain or brush")
	steps := ed.History.Len()
	scattertool.MinSlope.Set(ed.Controller, 60)
	leveltest.Same(t, "the upper slope", scattertool.MaxSlope.Get(ed.Controller), 60.0)
	click := func() error {
		ed.Hold(tool.Left, spot)
		return ed.Release(ed.PointerAt(spot))
	}
	leveltest.WantError(t, click(), "slopes by 0° to 0°, and Slope in the Models panel is 60° to 60°")
	leveltest.Same(t, "steps", ed.History.Len(), steps)
	scattertool.MinSlope.Set(ed.Controller, 0)
	scattertool.Spacing.Set(ed.Controller, 100)
	ed.Must(click())
	leveltest.WantError(t, click(), "the place is full")
	scattertool.Choose(ed.Controller, "/nowhere/tree.obj", false)
	leveltest.WantError(t, ed.Press(ed.PointerAt(spot), tool.Left), "tree.obj")
}

func TestAChosenModelIsPlacedAsAProp(t *testing.T) {
	ed := onFloor(t)
	kind, err := scatter.NewKind("builtin:models/oak.glb", ed.Assets.Model)
	ed.Must(err)
	entitytool.ChooseProp(ed.Controller, kind)
	ed.Drag(document.Vec3{-100, -100, 16})
	model, _ := ed.SelectedEntity().Fields.Get("model")
	solid, _ := ed.SelectedEntity().Fields.Get("solid")
	leveltest.Same(t, "its model", model.File, kind.File)
	leveltest.Same(t, "solid", solid.Bool, true)
	entitytool.ChooseClass(ed.Controller, "prop")
	leveltest.Same(t, "the model of a plain prop", entitytool.PropFile(ed.Controller), "")
}

func TestTreesKeepTheirCrownsOutOfWallsButGrassDoesNot(t *testing.T) {
	ed := tooltest.New(t)
	ed.AddBox(document.Vec3{0, -500, 0}, document.Vec3{8, 500, 128})
	ed.AddBox(document.Vec3{300, -500, 0}, document.Vec3{400, 500, 8})
	flat := func(document.Vec2) (scatter.Spot, bool) { return scatter.Spot{}, true }
	for model, want := range map[document.Path][]bool{"pine.glb": {false, false, true, true}, "grass.glb": {true, true, true, true}} {
		kind, err := scatter.NewKind("builtin:models/"+model, ed.Assets.Model)
		ed.Must(err)
		room, err := scatter.RoomFor(scatter.Brush{Kinds: []document.ScatterKind{kind}, MaxScale: 1}, ed.Assets.Model)
		ed.Must(err)
		var open []bool
		for _, x := range []float64{-20, 30, 200, 290} {
			_, ok := scatter.ClearOfWalls(flat, ed.Tables, room)(document.Vec2{x, 0})
			open = append(open, ok)
		}
		leveltest.Same(t, "the places for "+string(model), open, want)
	}
}
