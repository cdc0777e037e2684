package cordontool_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/cordon"
	"fio-editor/internal/editing/tool/cordontool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/viewport/camera"
)

type v3 = document.Vec3

func TestTheCordonIsDrawnResizedAndSwitchedOff(t *testing.T) {
	ed, cube := tooltest.NewWithCube(t, camera.Top, cordontool.Tool)
	expect := func(want cordon.Cordon) {
		t.Helper()
		got, _ := cordon.Of(ed.Level())
		leveltest.Same(t, "cordon", got, want)
	}
	ed.OneStep("Draw the cordon", func() { ed.Drag(v3{-31, -30, 0}, v3{0, 0, 0}, v3{33, 95, 0}) })
	box := document.Box{Min: v3{-32, -32, -16}, Max: v3{32, 96, 80}}
	expect(cordon.Cordon{Box: box})

	dot := ed.Beside(v3{32, 32, 0}, v3{1, 0, 0}, 10)
	ed.OneStep("Resize the cordon", func() { ed.Drag(dot, dot.Add(v3{20, 0, 0}), dot.Add(v3{65, 0, 0})) })
	box.Max[0] = 96
	expect(cordon.Cordon{Box: box})
	ed.ExpectBox(cube, document.Box{Max: v3{64, 64, 64}})

	ed.Must(cordontool.Switch(ed.Controller, false))
	expect(cordon.Cordon{Box: box, Off: true})
	ed.History.Jump(ed.History.Position() - 3)
	leveltest.Same(t, "fields after undoing", len(ed.Level().Settings().Fields), 0)
}

func TestABoxNeedsTwoCornersWithinTheWorld(t *testing.T) {
	for _, text := range []string{"", "1 2 3", "0 0 0 9 9 9 9", "0 0 0 9 9 x", "0 0 0 9 9 0", "0 0 0 9 9 NaN", "0 0 0 9 9 1e30"} {
		if box, err := cordon.ParseBox(text); err == nil {
			t.Errorf("%q is read as %v", text, box)
		}
	}
	box, err := cordon.ParseBox("8,8,8, -8,0,0 ")
	leveltest.Same(t, "error", err, nil)
	leveltest.Same(t, "box", box, document.Box{Min: v3{-8, 0, 0}, Max: v3{8, 8, 8}})
}
