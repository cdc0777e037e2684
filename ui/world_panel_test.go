package ui

import (
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestAWorldsTitleAndFieldsAreEditedAndUndone(t *testing.T) {
	h := openExample(t, "undercroft.fioworld")
	wd := h.Work.World()
	h.run("world.show")
	h.typeInto("Title", "Deep Down")
	h.clickTip("Add a field to the world")
	h.fill("Name", "act")
	h.typeInto("Act", "two")
	act, _ := wd.World().Fields.Get("act")
	leveltest.Same(t, "title, field and modified", []any{wd.World().Name, act.Text, wd.Modified()}, []any{"Deep Down", "two", true})
	h.run("edit.undo")
	h.run("edit.undo")
	leveltest.Same(t, "the field after undo", []any{len(wd.World().Fields), h.shows("Add field act")}, []any{0, true})
}
