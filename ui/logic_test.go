package ui

import (
	"slices"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestTheLogicPanelWiresEntitiesAndCountsWhatFires(t *testing.T) {
	h := openExample(t, "village.fio")
	d, relay, counter := h.Doc(), document.NewID(), document.NewID()
	leveltest.Same(t, "adding", d.Do("Add", func(tx *undo.Tx) {
		for o := range tx.Level().Snapshot().Walk(document.ID{}) {
			if e, ok := o.(*document.Entity); ok && len(e.Wires) > 0 {
				tx.Delete(e.ID)
			}
		}
		tx.Add(&document.Entity{Node: document.Node{ID: relay, Parent: d.ParentForNew(tx), Name: "bell"}, Class: "logic_relay"})
		tx.Add(&document.Entity{Node: document.Node{ID: counter, Parent: d.ParentForNew(tx), Name: "tally"}, Class: "logic_counter"})
	}), nil)
	d.Selection.Set(relay, counter)
	h.run("view.logic")
	h.drag(h.find("bell"), h.find("tally"))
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
