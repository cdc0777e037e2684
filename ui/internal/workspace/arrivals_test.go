package workspace_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestAnArrivalIsSoughtInTheOpenLevelOrElseInItsFile(t *testing.T) {
	f := &watched{fixture: newFixture(t)}
	far := f.saved("far.fio")
	arrival := f.addEntity(far, "light")
	f.doc = f.saved("near.fio")
	f.addEntity(f.doc, "level_changer",
		document.Field{Name: "level", Value: document.Value{Kind: document.FileValue, File: f.path("far.fio")}},
		document.Field{Name: "arrival", Value: document.Value{Kind: document.RefValue, Ref: arrival}})
	lost := func() bool {
		f.doc.Problems() // which has a closed level read
		f.settle()
		return f.hasProblem("its arrival is not in far.fio")
	}
	seen := []bool{lost()}
	f.must(far.Do("Delete", func(tx *undo.Tx) { edit.Delete(tx, []document.ID{arrival}) }))
	seen = append(seen, lost())
	far.History.Undo()
	seen = append(seen, lost())
	f.Close(far)
	leveltest.Same(t, "placed, deleted, undone, and closed unsaved", append(seen, lost()), []bool{false, true, false, true})
}
