package tool_test

import (
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/editing/tool/toolset"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// newRowTool returns a tool that the editor does not have: a drag paints a row
// of cells to the right of the pointer, as long as an option says.
func newRowTool() (*tool.Descriptor, *tool.Setting[int]) {
	length := tool.NewBoundedSetting(2, 1, 4)
	return &tool.Descriptor{
		ID: "row", Name: "Row", Section: "paint",
		Layers:  []document.LayerKind{document.TileLayer},
		Levels:  tool.Levels2D,
		Options: []*tool.Option{{Label: "Length", Control: tool.Number{Value: tool.Float(length.Bind()), Min: 1, Max: 4, Whole: true}}},
		New:     func() tool.Tool { return rowTool{length} },
	}, length
}

type rowTool struct{ length *tool.Setting[int] }

func (rowTool) Hint(*tool.Controller) string { return "Drag: paint a row" }

func (rowTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if at, err := tool.PaintCursorAt(ctl, p); err == nil {
		at.Mark(marks)
	}
}

func (t rowTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err != nil {
		return nil, err
	}
	return &rowDrag{tool.BeginLiveEdit(ctl.Session, "Paint a row"), at, t.length.Get(ctl)}, nil
}

type rowDrag struct {
	tool.LiveEdit
	at     tool.Cursor
	length int
}

func (g *rowDrag) Mark(marks *overlay.List, _ bool) { g.at.Mark(marks) }

func (g *rowDrag) Update(p tool.Pointer) {
	at := g.at.Follow(p)
	g.Apply(func(tx *undo.Tx) {
		for x := range g.length {
			tx.SetCell(at.Layer.ID, at.Cell.Add(image.Pt(x, 0)), tooltest.Tile('b'))
		}
	})
}

func TestAToolFromOutsideTakesOneRegistration(t *testing.T) {
	ed := tooltest.New(t)
	row, length := newRowTool()
	ed.Must(ed.Registry.Register(row))
	ed.SetLayer(ed.Objects)
	ed.Use(ed.Registry.Get("row"))
	if ed.LayerID() != ed.Ground || ed.Hint() != "Drag: paint a row" || len(ed.MarksAt(ed.Cell(0, 0)).Lines) != 4 {
		t.Fatalf("the layer is %q, and the hint %q", ed.Layer().Name, ed.Hint())
	}
	length.Set(ed.Controller, 9)
	ed.OneStep("Paint a row", func() { ed.Drag(ed.Cell(0, 0), ed.Cell(1, 1)) })
	ed.Hold(tool.Left, ed.Cell(0, 0))
	ed.Expect("bbbb.. .bbbb.", tooltest.TileLetters)
	tool.Escape(ed.Controller)
	ed.Expect("...... .bbbb.", tooltest.TileLetters)
	if other := tooltest.New(t); length.Get(other.Controller) != 2 || other.Registry.Get("row") != nil {
		t.Error("another editor has the setting or the tool")
	}
}

func TestAToolIsActiveOnlyOnTheLayersAndLevelsThatItServes(t *testing.T) {
	ed := tooltest.New(t)
	row, _ := newRowTool()
	ed.Must(ed.Registry.Register(row))
	ed.Use(row)
	expect := func(layer document.ID, want *tool.Descriptor) {
		t.Helper()
		ed.SetLayer(layer)
		if ed.Active() != want {
			t.Fatalf("on %q the tool is %s, want %s", ed.Layer().Name, ed.Active().Name, want.Name)
		}
	}
	expect(ed.Objects, objecttool.Select)
	expect(ed.Ground, row)
	ed.Must(command.AddLayer(ed.Session, document.ValueLayer, ed.Ground))
	expect(ed.LayerID(), tiletool.Stamp)
	if !row.Suits(ed.Session) {
		t.Error("a 2D tool does not suit a 2D level")
	}
	ed.AddBox(document.Vec3{}, document.Vec3{16, 16, 16})
	if row.Suits(ed.Session) {
		t.Error("a 2D tool suits a level of brushes")
	}
}

func TestAnIncompleteOrRepeatedToolIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*tool.Descriptor){
		"already":        func(d *tool.Descriptor) { d.ID = "stamp" },
		"kinds of layer": func(d *tool.Descriptor) { d.Layers = nil },
		"New function":   func(d *tool.Descriptor) { d.New = nil },
		"yields the key": func(d *tool.Descriptor) { d.Yields = "B" },
	} {
		row, _ := newRowTool()
		spoil(row)
		if err := toolset.Builtin().Register(row); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
