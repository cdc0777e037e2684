package undo_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/undo"
)

// A running game follows commits, and must feel a prefab or a map image that has changed on disk.
func TestWhatIsAbsorbedCountsAsCommitted(t *testing.T) {
	settings := document.NewSettings(document.NewID())
	h, layer := undo.New(document.NewLevel(settings)), document.NewLayer(document.NewID(), document.ObjectLayer, "things", settings)
	follower := h.Level().Snapshot()
	h.Observe(undo.Observer{Committed: follower.Apply})
	if err := h.Absorb(func(tx *undo.Tx) { tx.Add(layer) }); err != nil || follower.Layer(layer.ID) == nil || h.Modified() {
		t.Errorf("the follower has %v, and modified is %t: %v", follower.Layer(layer.ID), h.Modified(), err)
	}
}
