package undo_test

import (
	"testing"

	"pgregory.net/rapid"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestReplacingGivesTheOtherLevelAndCanBeUndone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		before, other := h.Level().Snapshot(), undo.New(h.Level().Snapshot())
		for range 5 {
			leveltest.Edit(t, other)
		}
		if err := h.Replace("Reload", other.Level()); err != nil || h.Modified() {
			t.Fatalf("%v, modified %v", err, h.Modified())
		}
		if diff := leveltest.Diff(other.Level(), h.Level()); diff != "" {
			t.Fatal(diff)
		}
		h.Undo()
		if diff := leveltest.Diff(before, h.Level()); diff != "" {
			t.Fatal(diff)
		}
	})
}
