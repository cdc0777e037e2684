package rules_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

func TestToolsPaintThroughRulesEvenOnAHiddenSource(t *testing.T) {
	ed := tooltest.New(t, tooltest.Sized(5, 1))
	var source document.ID
	ed.Must(ed.Do("Add rules", func(tx *undo.Tx) {
		source = edit.AddLayer(tx, document.ValueLayer, document.ID{})
		edit.Change(tx, source, func(l *document.Layer) { l.Hidden = true })
		set := rules.AddSet(tx, "edges", tx.Level().Sheets()[0].ID, oneGroup(rule(".../_1./...", "b", flipsX), rule("1", "c")))
		edit.Change(tx, ed.Ground, func(l *document.Layer) { l.Rules = &document.LayerRules{Source: source, Set: set} })
	}))
	expect := func(want string) {
		t.Helper()
		active := ed.LayerID()
		ed.SetLayer(ed.Ground)
		ed.Expect(want, tooltest.TileLetters)
		ed.SetLayer(active)
	}
	ed.SetLayer(source)
	ed.Stamp.Set(edit.Single(document.ValueCell(1)))
	ed.Use(tiletool.Stamp)
	ed.Drag(ed.Cell(0, 0), ed.Cell(2, 0))
	expect("bcb..")
	ed.Use(tiletool.Bucket)
	ed.Drag(ed.Cell(4, 0))
	expect("bcccb")

	ground, row := ed.Level().Layer(ed.Ground), edit.RegionIn(image.Rect(1, 0, 3, 1))
	ed.Must(ed.Do("Move", func(tx *undo.Tx) { edit.MoveCells(tx, ground, row, image.Pt(1, 0), false) }))
	ed.Must(ed.Do("Erase", func(tx *undo.Tx) { edit.Erase(tx, ed.Ground, edit.RegionIn(image.Rect(4, 0, 5, 1))) }))
	leveltest.Same(t, "pins", rules.Pins(ed.Level(), ground), []image.Point{{1, 0}, {4, 0}})
}
