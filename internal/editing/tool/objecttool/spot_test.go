package objecttool_test

import (
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

func TestHandlesAimAndWidenASpot(t *testing.T) {
	ed := tooltest.New(t)
	at := ed.Cell(0, 0)
	id := ed.PlaceEntity("light", at)
	ed.Must(ed.Do("set up", func(tx *undo.Tx) {
		edit.Change(tx, id, func(e *document.Entity) {
			e.Fields = e.Fields.With("cone", document.Value{Kind: document.FloatValue, Float: 60}).
				With("radius", document.Value{Kind: document.FloatValue, Float: 100})
		})
	}))
	ed.Use(objecttool.Select)
	ed.Selection.Set(id)
	ed.OneStep("Set cone", func() { ed.Drag(at.Add(vec{50 * math.Sqrt(3), 50, 0}), at.Add(vec{60, 71, 0})) })
	cone, _ := ed.Level().FieldOf(ed.SelectedEntity(), "cone")
	leveltest.Same(t, "cone", cone.Float, 90.0)
	ed.OneStep("Aim", func() { ed.Drag(at.Add(vec{75, 0, 0}), at.Add(vec{-50, 51, 0})) })
	leveltest.Same(t, "yaw", ed.SelectedEntity().Yaw, 135.0)
	ed.Look(camera.Front)
	ed.Drag(at.Add(vec{-53, 53, 0}), at.Add(vec{0, 53, -53}))
	leveltest.Same(t, "yaw and pitch", [2]float64{ed.SelectedEntity().Yaw, ed.SelectedEntity().Pitch}, [2]float64{90, -45})
}

func TestAPortalIsLaidInAFloorAndResizedThere(t *testing.T) {
	ed := tooltest.New(t)
	ed.AddBox(vec{-256, -256, 0}, vec{256, 256, 16})
	ed.Look(camera.Perspective)
	entitytool.InFloor.Set(ed.Controller, true)
	id := ed.PlaceEntity("portal", vec{0, 0, 16})
	ed.ExpectAt(id, vec{0, 0, 16})
	leveltest.Same(t, "pitch", ed.Level().Entity(id).Pitch, 90.0)
	ed.Selection.Set(id)
	ed.Look(camera.Top)
	ed.Drag(vec{-48, 0, 16}, vec{-80, 0, 16})
	height, _ := ed.Level().FieldOf(ed.Level().Entity(id), "height")
	leveltest.Same(t, "height", height.Float, 160.0)
}
