package command_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

func TestOffsetMovesCellsAndWrapsThemIfAsked(t *testing.T) {
	for want, offset := range map[string]edit.Offset{
		"... .ab": {By: image.Pt(1, 1)},
		"... cab": {By: image.Pt(1, 1), WrapX: true},
		"efd bca": {By: image.Pt(-4, 3), WrapX: true, WrapY: true},
		"bac def": {By: image.Pt(1, 0), WrapX: true, Within: image.Rect(0, 0, 2, 1)},
	} {
		ed := tooltest.New(t, func(s *document.Settings) { s.Bounds = image.Rect(0, 0, 3, 2) })
		ed.Paint("abc def")
		ed.OneStep("Offset", func() { ed.Must(command.OffsetLayers(ed.Session, []document.ID{ed.Ground}, offset)) })
		ed.Expect(want, tooltest.TileLetters)
	}
}

func TestOffsetTakesObjectsAndTheFieldsOfCellsAlong(t *testing.T) {
	ed := tooltest.New(t, func(s *document.Settings) { s.Bounds = image.Rect(0, 0, 3, 2) })
	ed.Paint("abc")
	fields := document.Fields{{Name: "secret", Value: document.Value{Kind: document.BoolValue, Bool: true}}}
	ed.Must(ed.Do("Fields", func(tx *undo.Tx) { tx.Put(ed.Level().Layer(ed.Ground).WithFieldsAt(image.Pt(2, 0), fields)) }))
	coin := ed.PlaceEntity("pickup", ed.Cell(2, 0))
	before := ed.Level().Entity(coin).Pos
	ed.Must(command.OffsetLayers(ed.Session, []document.ID{ed.Ground, ed.Objects}, edit.Offset{By: image.Pt(1, 0), WrapX: true}))
	ed.ExpectAt(coin, before.Sub(document.Vec3{32, 0, 0}))
	leveltest.Same(t, "fields", ed.Level().Layer(ed.Ground).CellFields, []document.CellFields{{Fields: fields}})
}
