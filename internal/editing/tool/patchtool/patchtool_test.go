package patchtool_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/editing/tool/patchtool"
	"fio-editor/internal/geom/patch"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/io/quake"
	"fio-editor/viewport/camera"
)

type v3 = document.Vec3

func selected(ed *tooltest.Editor) *document.Patch { return ed.Selection.Extent().Patches[0] }

// withCylinder returns an editor in which one has been drawn, 128 units wide and 64 high.
func withCylinder(t *testing.T) *tooltest.Editor {
	ed := tooltest.New(t)
	ed.Use(patchtool.Draw)
	ed.OneStep("Draw cylinder patch", func() { ed.Drag(v3{1, 2, 0}, v3{60, 60, 0}, v3{126, 130, 0}) })
	return ed
}

func TestADrawnPatchFillsItsBoxOnTheGrid(t *testing.T) {
	ed := withCylinder(t)
	leveltest.Same(t, "bounds", selected(ed).Bounds(), document.Box{Max: v3{128, 128, 64}})
	patchtool.Shape.Set(ed.Controller, patch.Bevel)
	ed.Hold(tool.Left, v3{-200, 0, 0}, v3{-100, 100, 0})
	ed.Cancel()
	leveltest.Same(t, "patches after a cancelled drag", ed.Tables.Brushes.Len(), 1)
}

func TestDraggingASeamMovesBothOfItsSides(t *testing.T) {
	ed := withCylinder(t)
	before := selected(ed)
	ed.Use(brushtool.Vertices)
	ed.OneStep("Move vertices", func() { ed.Drag(v3{128, 64, 0}, v3{150, 64, 0}, v3{163, 66, 0}) })
	for i, point := range selected(ed).Points {
		want := before.Points[i]
		if i%9 == 0 || i%9 == 8 {
			want.Pos[0] = 160
		}
		leveltest.Same(t, "point", point, want)
	}
	ed.History.Jump(ed.History.Position() - 1)
	leveltest.Same(t, "after undoing", selected(ed).Points, before.Points)
}

func TestARowIsSelectedAndRowsAreAddedThere(t *testing.T) {
	ed := withCylinder(t)
	ids := ed.Selection.IDs()
	ed.Use(brushtool.Vertices)
	ed.Look(camera.Front)
	ed.Must(command.AddPatchLines(ed.Session, ids, patch.Rows, nil))
	ed.Drag(v3{0, 0, 16})
	brushtool.PickPatchLines(ed.Controller, patch.Rows)
	picked := brushtool.PickedControlPoints(ed.Controller)
	leveltest.Same(t, "points of the row", len(picked), 9)
	ed.OneStep("Add rows", func() { ed.Must(command.AddPatchLines(ed.Session, ids, patch.Rows, picked)) })
	var heights []float64
	for row := range slices.Chunk(selected(ed).Points, 9) {
		heights = append(heights, row[0].Pos[2])
	}
	leveltest.Same(t, "heights", heights, []float64{64, 48, 32, 24, 16, 8, 0})
}

func TestACappedCylinderComesBackFromAMap(t *testing.T) {
	ed := withCylinder(t)
	ed.OneStep("Cap patch", func() { ed.Must(command.CapPatches(ed.Session, ed.Selection.IDs(), false)) })
	var text bytes.Buffer
	ed.Must(quake.Encode(&text, ed.Level(), "/maps"))
	leveltest.Same(t, "patches", strings.Count(text.String(), "patchDef2"), 3)
	read, _, err := quake.Decode(text.Bytes(), "/maps/a.map")
	ed.Must(err)
	var got, want []document.PatchPoint
	for o := range read.Walk(document.ID{}) {
		if p, ok := o.(*document.Patch); ok {
			got = append(got, p.Points...)
		}
	}
	for _, p := range ed.Selection.Extent().Patches {
		want = append(want, p.Points...)
	}
	leveltest.Same(t, "points", got, want)
}
