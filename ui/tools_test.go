package ui

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/messages"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/shortcuts"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// lineTool is one that the editor does not have: a click paints cells in a line.
type lineTool struct{ length *tool.Setting[int] }

func (lineTool) Hint(*tool.Controller) string { return "Click: paint a line" }

func (lineTool) Hover(*tool.Controller, tool.Pointer, *overlay.List) {}

func (t lineTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err != nil {
		return nil, err
	}
	return nil, ctl.Do("Paint a line", func(tx *undo.Tx) {
		for x := range t.length.Get(ctl) {
			tx.SetCell(at.Layer.ID, at.Cell.Add(image.Pt(x, 0)), document.TileCell(ctl.Level().Sheets()[0].Key, document.TileAt(1, 1)))
		}
	})
}

// openWithLineTool opens a window whose registry has the line tool too.
func openWithLineTool(t *testing.T) (*harness, *tool.Setting[int]) {
	length := tool.NewSetting(2)
	ext := builtinExtensions()
	err := ext.tools.Register(&tool.Descriptor{
		ID: "line", Name: "Straight Line", Icon: string(themes.IconMove), Section: "paint", Keys: []string{"G"},
		Layers:  []document.LayerKind{document.TileLayer},
		Levels:  tool.Levels2D,
		Options: []*tool.Option{{Label: "Length", Control: tool.Number{Value: tool.Float(length.Bind()), Min: 1, Max: 9, Whole: true}}},
		Actions: []tool.Action{{
			ID: "line.shortest", Title: "Shortest Line", Keys: []string{"Ctrl+Alt+G"},
			Run: func(ctl *tool.Controller) error { return length.Bind().Set(ctl, 1) },
		}},
		New: func() tool.Tool { return lineTool{length} },
	})
	if err != nil {
		t.Fatal(err)
	}
	h := &harness{newExtendedShell(t, prefs.Default(), ext), t}
	h.Window.Resize(fyne.NewSize(1600, 1000))
	return h, length
}

// toolButton returns the middle of the button in the rail whose tooltip begins with a name.
func (h *harness) toolButton(name string) (fyne.Position, bool) {
	for _, o := range h.visible() {
		if b, ok := o.CanvasObject.(*kit.Button); ok && o.box.X < 30 && strings.HasPrefix(b.Spec.Tip, name+" (") {
			return fyne.NewPos(o.box.X+o.box.W/2, o.box.Y+o.box.H/2), true
		}
	}
	return fyne.Position{}, false
}

func TestARegisteredToolAppearsInTheWindow(t *testing.T) {
	h, length := openWithLineTool(t)
	h.start(t, starter.Templates()[0])
	d := h.Doc()
	button, inRail := h.toolButton("Straight Line")
	if !inRail {
		t.Fatal("the rail has no button for the tool")
	}
	for way, choose := range map[string]func(){
		"the rail": func() { h.clickAt(button) },
		"the menu": func() { h.click("Tools", "Straight Line") },
		"its key":  func() { h.press("G") },
	} {
		h.run("tool.eraser")
		choose()
		leveltest.Same(t, "the tool after "+way, d.Active().ID, "line")
	}
	h.find("Straight Line")
	leveltest.Same(t, "hint", h.status.shown.hint, "Click: paint a line")
	h.fill("Length", "5")
	leveltest.Same(t, "length", length.Get(d.Controller), 5)
	h.press("Ctrl+Alt+G")
	leveltest.Same(t, "length after the tool's own action", length.Get(d.Controller), 1)
	view := pick.View{Tables: d.Tables, Camera: camera.New(camera.Top, image.Pt(400, 400))}
	leveltest.Same(t, "error", d.Press(tool.Pointer{View: view, Pos: document.Vec2{240, 240}}, tool.Left), nil)
	leveltest.Same(t, "step", d.History.Name(d.History.Position()-1), "Paint a line")
	if page := shortcuts.ManualPage(h.Actions); !strings.Contains(page, "| Straight Line | `G` |") {
		t.Errorf("the page of shortcuts lacks the tool:\n%s", page)
	}
	h.run("tool.eraser")
	if slices.Contains(h.texts(), "Length") || h.Actions.Get("line.shortest").Available() {
		t.Error("the tool's option or action stays after another tool is chosen")
	}
}

func TestAToolIsNotOfferedInALevelThatItDoesNotServe(t *testing.T) {
	h, _ := openWithLineTool(t)
	h.start(t, starter.Templates()[0])
	h.run("view.3d-tools")
	h.run("tool.stamp")
	_, hasEraser := h.toolButton("Eraser")
	_, hasLine := h.toolButton("Straight Line")
	if !hasEraser || hasLine || h.Actions.Get("tool.line").Available() {
		t.Errorf("in a level that is shown in 3D, the rail has the eraser: %v, and the 2D tool: %v", hasEraser, hasLine)
	}
}

// Users' key bindings are stored under these IDs, and those without bindings know these keys.
func TestToolsKeepTheirActionIDsAndKeys(t *testing.T) {
	s := newTestShell(t)
	for id, want := range map[string]string{
		"tool.select": "V S", "tool.entity": "N", "tool.shape": "O", "tool.wire": "I", "tool.box": "Shift+B B",
		"tool.rotate": "R", "tool.scale": "T", "tool.clip": "C", "tool.vertices": "Shift+V", "tool.edges": "E", "tool.faces": "Shift+F",
		"tool.stamp": "B", "tool.terrain": "T", "tool.bucket": "F", "tool.rectangle": "P", "tool.ellipse": "Shift+P", "tool.eraser": "E",
		"tool.select-rect": "R", "tool.wand": "W", "tool.select-same": "S",
		"tool.raise": "U", "tool.lower": "J", "tool.flatten": "K", "tool.smooth": "L", "tool.smaller": "[", "tool.larger": "]",
		"clip.apply": "Enter", "clip.keep": "Ctrl+Enter", "shape.finish": "Enter",
	} {
		if a := s.Actions.Get(id); a == nil || fmt.Sprint(a.Keys) != "["+want+"]" {
			t.Errorf("%s is %+v, want the keys %s", id, a, want)
		}
	}
}

// A descriptor names icons and actions by text, which the compiler cannot check.
func TestEveryToolHasAnIconAndShowsItsOptions(t *testing.T) {
	h := &harness{newTestShell(t), t}
	h.start(t, starter.Templates()[0])
	h.run("view.3d-tools")
	blank := string(themes.Icon("no such icon").Resource().Content())
	for _, section := range h.Work.Tools.Sections() {
		for _, d := range section {
			if string(themes.Icon(d.Icon).Resource().Content()) == blank {
				t.Errorf("%s names the icon %q, which the theme lacks", d.Name, d.Icon)
			}
			h.Doc().Use(d)
			h.settle()
			h.find(d.Name)
			for _, m := range h.Work.Log.Lines() {
				if m.Severity == messages.Failure {
					t.Fatalf("choosing %s: %s", d.Name, m.Text)
				}
			}
		}
	}
}
