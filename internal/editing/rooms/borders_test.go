package rooms_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

// ruled is a world of two rooms, whose one rule draws on a solid cell that has an empty one on its right.
type ruled struct {
	*worldtest.World
	left, right, values, drawn, set document.ID
}

func newRuled(t *testing.T) *ruled {
	w := &ruled{World: worldtest.New(t)}
	content, _, err := fio.DecodeRules([]byte(`{"format": "fio-rules", "version": 1,
		"groups": [{"id": 1, "rules": [{"id": 2, "pattern": [". . .", ". 1 !1", ". . ."], "tiles": ["3"]}]}]}`), "edge.fiorules")
	w.Must(err)
	w.left = w.InHand
	w.Must(w.Session(w.left).Do("Add rules", func(tx *undo.Tx) {
		w.set = rules.AddSet(tx, "edge", tx.Level().Sheets()[0].ID, content)
		edit.Change(tx, w.set, func(s *document.RuleSet) { s.File = "/nowhere/edge.fiorules" })
		w.values = edit.AddLayer(tx, document.ValueLayer, document.ID{})
		w.drawn = rules.AddLayer(tx, document.TileLayer, w.values, w.set)
	}))
	w.Must(w.AddBeside(world.East))
	w.right = w.InHand
	w.fill(w.left, image.Pt(9, 2))
	return w
}

func (w *ruled) fill(room document.ID, at image.Point) {
	w.Must(w.Session(room).Do("Fill", func(tx *undo.Tx) { tx.SetCell(w.values, at, document.ValueCell(1)) }))
}

// edge returns the tile that the rules draw on the left room's cell at the border, or 0.
func (w *ruled) edge() document.TileID {
	w.Settle()
	return w.Level(w.left).Cell(w.drawn, image.Pt(9, 2)).Tile()
}

func TestRulesSeeAcrossTheBorderAndFollowTheOtherRoom(t *testing.T) {
	w := newRuled(t)
	seen := []document.TileID{w.edge()}
	history := w.Session(w.left).History
	history.MarkSaved(history.State())
	for _, change := range []func(){
		func() { w.fill(w.right, image.Pt(0, 2)) },
		func() { w.Must(w.Move(w.right, image.Pt(160, 16))) },
		func() { w.fill(w.left, image.Pt(0, 0)) },
		w.Steps.Undo, w.Steps.Undo, w.Steps.Undo, w.Steps.Redo,
	} {
		change()
		seen = append(seen, w.edge())
	}
	leveltest.Same(t, "the edge", seen, []document.TileID{3, 0, 3, 3, 3, 0, 3, 0})
	leveltest.Same(t, "the left room has to be saved", history.Modified(), true)
}

func TestUndoLeavesNoRoomModifiedWhoseBorderIsAsItWasSaved(t *testing.T) {
	w := newRuled(t)
	w.Settle()
	left, right := w.Session(w.left).History, w.Session(w.right).History
	left.MarkSaved(left.State())
	right.MarkSaved(right.State())
	var seen [][2]bool
	for _, change := range []func(){
		func() { w.fill(w.left, image.Pt(0, 0)) },
		func() { w.fill(w.right, image.Pt(0, 2)) },
		w.Steps.Undo, w.Steps.Undo,
		func() { w.fill(w.right, image.Pt(0, 2)) },
		w.Steps.Undo, w.Steps.Redo,
		func() { left.MarkSaved(left.State()) },
		w.Steps.Undo, w.Steps.Redo,
	} {
		change()
		w.Settle()
		seen = append(seen, [2]bool{left.Modified(), right.Modified()})
	}
	leveltest.Same(t, "modified", seen, [][2]bool{
		{true, false}, {true, true}, {true, false}, {false, false},
		{true, true}, {false, false}, {true, true},
		{false, true}, {true, false}, {false, true},
	})
}

func TestAnEditOfSharedRulesReachesTheOtherRoomsAndSoDoesItsUndo(t *testing.T) {
	w := newRuled(t)
	w.Must(w.Session(w.right).Do("Edit", func(tx *undo.Tx) {
		rules.ChangeSet(tx, w.set, func(r *document.Rules) { r.Groups[0].Rules[0].Variants[0].Tiles[0].Tile = 5 })
	}))
	seen := []document.TileID{w.edge()}
	w.fill(w.left, image.Pt(0, 0))
	for range 2 {
		w.Steps.Undo()
		seen = append(seen, w.edge())
	}
	leveltest.Same(t, "the edge", seen, []document.TileID{5, 5, 3})
}
