package leveltest_test

import (
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestEditsLeaveAValidLevel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		for range 8 {
			leveltest.Edit(t, h)
		}
		if h.Busy() {
			t.Fatal("a transaction was left open")
		}
		for o := range h.Level().Walk(document.ID{}) {
			if err := h.Level().Admit(o); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestSameDrawsGiveTheSameLevel(t *testing.T) {
	levels := rapid.Custom(leveltest.Level)
	if diff := leveltest.Diff(levels.Example(1), levels.Example(1)); diff != "" {
		t.Error(diff)
	}
	if leveltest.Diff(levels.Example(1), levels.Example(2)) == "" {
		t.Error("Diff sees no difference between two levels")
	}
}
