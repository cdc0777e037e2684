package tiletool_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

func TestACellsFieldsFollowTheCell(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("abc")
	row := func(from, to int) *edit.Region { return edit.RegionIn(image.Rect(from, 0, to, 1)) }
	name := func(x int, text string) {
		ed.Must(ed.Do("Add field", func(tx *undo.Tx) {
			edit.ChangeCellFields(tx, ed.Ground, row(x, x+1), func(_ image.Point, own document.Fields) document.Fields {
				return own.With("note", document.Value{Text: text})
			})
		}))
	}
	expect := func(what string, want map[image.Point]string) {
		t.Helper()
		got := map[image.Point]string{}
		for _, c := range ed.Level().Layer(ed.Ground).CellFields {
			got[c.At] = c.Fields[0].Value.Text
		}
		leveltest.Same(t, what, got, want)
	}
	ed.Use(tiletool.SelectRect)
	ed.Drag(ed.Cell(1, 0))
	leveltest.Same(t, "a click selects one cell", ed.Selection.Region().Bounds(), image.Rect(1, 0, 2, 1))
	ed.Drag(ed.Cell(4, 4))
	leveltest.Same(t, "and the next drops it", ed.Selection.Any(), false)

	name(1, "b")
	name(2, "c")
	name(5, "empty")
	expect("named", map[image.Point]string{{1, 0}: "b", {2, 0}: "c"})

	ed.Must(command.MoveCells(ed.Session, ed.Ground, row(0, 2), image.Pt(1, 0)))
	expect("moved over another", map[image.Point]string{{2, 0}: "b"})

	copied, err := command.CopyCells(ed.Session, ed.Ground, row(1, 3))
	ed.Must(err)
	ed.Must(tool.Paste(ed.Controller, copied, false))
	ed.Drag(ed.Cell(6, 2))
	expect("pasted", map[image.Point]string{{2, 0}: "b", {6, 2}: "b"})

	ed.Stamp.Set(edit.Single(tooltest.Tile('d')))
	ed.Drag(ed.Cell(6, 2))
	ed.Use(tiletool.Eraser)
	ed.Drag(ed.Cell(2, 0))
	expect("one repainted and one erased", map[image.Point]string{{6, 2}: "b"})
	ed.History.Undo()
	expect("undone", map[image.Point]string{{2, 0}: "b", {6, 2}: "b"})

	ed.Must(ed.Do("Crop", func(tx *undo.Tx) { edit.Reframe(tx, image.Rect(4, 1, 8, 4)) }))
	expect("cropped", map[image.Point]string{{2, 1}: "b"})
	leveltest.Same(t, "it is marked", len(ed.MarksAt(ed.Cell(0, 0)).Triangles) > 0, true)
}
