package tool_test

import (
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/viewport/camera"
)

type vec = document.Vec3

func TestTextureLockDecidesWhetherMaterialsMoveAlong(t *testing.T) {
	for _, lock := range []bool{true, false} {
		ed, id := tooltest.NewWithCube(t, camera.Top, objecttool.Select)
		ed.SetOptions(func(o *session.Options) { o.TextureLock = lock })
		ed.Must(tool.Nudge(ed.Controller, ed.Camera, vec{1, 0, 0}))
		s := ed.Level().Brush(id).Solid
		if offset := s.Faces()[solid.Facing(s, vec{0, 0, 1})].Mapping.Offset; (offset[0] != 0) != lock {
			t.Errorf("lock %v: the offset is %v", lock, offset)
		}
	}
}

func TestSavedStampsComeBack(t *testing.T) {
	ed := tooltest.New(t)
	ed.Stamp.Set(edit.Single(tooltest.Tile('d')))
	ed.Must(command.SaveStamp(ed.Session, 3, ed.Stamp.Pattern()))
	ed.Stamp.Set(edit.Single(tooltest.Tile('a')))
	ed.Use(tiletool.Eraser)
	ed.Must(tool.RecallStamp(ed.Controller, 3))
	ed.Drag(ed.Cell(0, 0))
	ed.Expect("d", tooltest.TileLetters)
	if tool.RecallStamp(ed.Controller, 4) == nil {
		t.Fatal("an empty slot is not reported")
	}
}

func TestAMaterialGoesToTheSelectedFaceAndFollowsTheArrowKeys(t *testing.T) {
	ed, id := tooltest.NewWithCube(t, camera.Front, objecttool.Select)
	front := solid.Facing(ed.Level().Brush(id).Solid, vec{0, -1, 0})
	ed.Selection.SetFaces(session.FaceRef{Brush: id, Face: front})
	ed.Must(command.UseMaterial(ed.Session, "name:brick"))
	ed.Must(tool.Nudge(ed.Controller, ed.Camera, vec{1, 0, 0}))
	ed.Must(tool.Nudge(ed.Controller, ed.Camera, vec{0, 1, 0}))
	for i, f := range ed.Level().Brush(id).Solid.Faces() {
		if (f.Material == "name:brick") != (i == front) {
			t.Errorf("face %d wears %q", i, f.Material)
		}
	}
	if got := ed.Level().Brush(id).Solid.Faces()[front].Mapping.Texel(vec{16, 0, 16}); got != (document.Vec2{}) {
		t.Fatalf("the texel one step right and up is %v, not the first", got)
	}
}

func TestNudgesFollowTheViewAndUndoTogether(t *testing.T) {
	ed := tooltest.New(t)
	id := ed.PlaceEntity("light", ed.Cell(0, 0))
	ed.Selection.Set(id)
	ed.Must(tool.Nudge(ed.Controller, ed.Camera, vec{1, 0, 0}))
	ed.Look(camera.Front)
	ed.Must(tool.Nudge(ed.Controller, ed.Camera, vec{0, 1, 0}))
	ed.ExpectAt(id, vec{24, -8, 16})
	ed.History.Undo()
	ed.ExpectAt(id, ed.Cell(0, 0))
}

func TestTheLengthsOfASmallBrushDoNotCoverEachOther(t *testing.T) {
	ed := tooltest.New(t)
	ed.AddBox(vec{}, vec{16, 16, 96})
	ed.Use(objecttool.Select)
	ed.Look(camera.Perspective)
	for ed.Camera.Yaw = 10; ed.Camera.Yaw < 360; ed.Camera.Yaw += 20 {
		ed.Camera.Distance = 3000
		labels := ed.MarksAt(vec{400, 400, 0}).Labels
		leveltest.Same(t, "labels", len(labels), 3)
		for i, a := range labels {
			for _, b := range labels[:i] {
				from, _ := ed.Camera.Project(a.At)
				to, _ := ed.Camera.Project(b.At)
				if apart := to.Sub(from); math.Abs(apart[0]) < 24 && math.Abs(apart[1]) < 18 {
					t.Errorf("at yaw %g, %s and %s are %v apart", ed.Camera.Yaw, a.Text, b.Text, apart)
				}
			}
		}
	}
}
