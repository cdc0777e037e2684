package ui

import (
	"slices"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

// dragWireFrom adds an entity and a counter to a level without wires, and drags from the one to the other in the Logic panel.
func dragWireFrom(t *testing.T, class string, fields document.Fields) (h *harness, source, counter document.ID) {
	h = openExample(t, "village.fio")
	d := h.Doc()
	source, counter = document.NewID(), document.NewID()
	leveltest.Same(t, "adding", d.Do("Add", func(tx *undo.Tx) {
		for o := range tx.Level().Snapshot().Walk(document.ID{}) {
			if e, ok := o.(*document.Entity); ok && len(e.Wires) > 0 {
				tx.Delete(e.ID)
			}
		}
		tx.Add(&document.Entity{Node: document.Node{ID: source, Parent: d.ParentForNew(tx), Name: "bell", Fields: fields}, Class: class})
		tx.Add(&document.Entity{Node: document.Node{ID: counter, Parent: d.ParentForNew(tx), Name: "tally"}, Class: "logic_counter"})
	}), nil)
	d.Selection.Set(source, counter)
	h.run("view.logic")
	h.drag(h.find("bell"), h.find("tally"))
	return h, source, counter
}

func TestTheLogicPanelWiresEntitiesAndCountsWhatFires(t *testing.T) {
	h, relay, counter := dragWireFrom(t, "logic_relay", nil)
	d := h.Doc()
	h.click("OnTrigger", "Add")
	wires := d.Level().Entity(relay).Wires
	if len(wires) != 1 || wires[0].Target != counter || wires[0].Output != "OnTrigger" || wires[0].Input != "Add" {
		t.Fatalf("the drag made %v", wires)
	}

	h.run("play.toggle")
	h.Player.Command("fire bell Trigger")
	h.Player.Run().Advance(time.Second / 10)
	h.settle()
	if !slices.Contains(h.texts(), "(1×)") {
		t.Errorf("the wire is not counted among %q", h.texts())
	}
	h.run("play.toggle")

	h.choose(h.find("(1×)").AddXY(0, 9), "Remove Wire")
	leveltest.Same(t, "wires", len(d.Level().Entity(relay).Wires), 0)
}

func TestTheLogicPanelOffersTheChoicesOfADialogueByTheirWords(t *testing.T) {
	h, guard, _ := dragWireFrom(t, "game_dialogue", document.Fields{{Name: "choices", Value: document.Value{Text: "Pay | Leave"}}})
	leveltest.Same(t, "a third choice", slices.Contains(h.texts(), "OnChoice3"), false)
	h.click("OnChoice2: Leave", "Add")
	leveltest.Same(t, "the output", h.Doc().Level().Entity(guard).Wires[0].Output, "OnChoice2")
}
