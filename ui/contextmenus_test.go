package ui

import (
	"image"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/document"
	"fio-editor/internal/content/starter"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/pick"
)

// choose right-clicks a point, and clicks an item of the menu that opens.
func (h *harness) choose(at fyne.Position, item string) {
	h.t.Helper()
	under := func() (front desktop.Mouseable, e *desktop.MouseEvent) {
		for _, o := range h.visible() {
			if m, ok := o.CanvasObject.(desktop.Mouseable); ok && o.box.Has(at) {
				point := fyne.PointEvent{AbsolutePosition: at, Position: at.SubtractXY(o.box.X, o.box.Y)}
				front, e = m, &desktop.MouseEvent{PointEvent: point, Button: desktop.MouseButtonSecondary}
			}
		}
		return front, e
	}
	pressed, e := under()
	pressed.MouseDown(e)
	released, up := under()
	released.MouseUp(up)
	if o, ok := pressed.(fyne.SecondaryTappable); ok {
		o.TappedSecondary(&e.PointEvent)
	}
	h.settle()
	h.click(item)
}

func openTemplate(t *testing.T, template int) *harness {
	h := &harness{newTestShell(t), t}
	h.Window.Resize(fyne.NewSize(1600, 1000))
	h.start(t, starter.Templates()[template])
	return h
}

func TestContextMenusOfATileLevel(t *testing.T) {
	h := openTemplate(t, 0)
	d, layer := h.Doc(), h.Doc().Layer()
	h.choose(fyne.NewPos(100, h.activeRow()), "Hide Other Layers")
	for _, l := range d.Level().Layers() {
		leveltest.Same(t, l.Name+" is hidden", l.Hidden, l.ID != layer.ID)
	}
	h.choose(h.find("Start"), "Go to This Step")
	leveltest.Same(t, "position", d.History.Position(), 0)

	h.choose(h.find("Entities").AddXY(-30, 50), "Select Its Cells on This Layer")
	tile, want := d.Stamp.Pattern().Cells[0].Cell.Art(), 0
	for _, c := range d.Level().Cells(layer.ID) {
		if c.Art() == tile {
			want++
		}
	}
	for at := range d.Selection.Region().All() {
		want--
		leveltest.Same(t, "selected cell", d.Level().Cell(layer.ID, at).Art(), tile)
	}
	leveltest.Same(t, "cells left out", want, 0)

	h.Panels.Show("entities")
	h.choose(h.find("player_start"), "Select Its Entities")
	start := d.Selection.IDs()[0]
	h.choose(h.find("light"), "Give It to the Selected Entities")
	leveltest.Same(t, "class", d.Level().Entity(start).Class, "light")

	h.Panels.Show("problems")
	h.settle()
	h.choose(h.find("The level has no player start"), "Copy")
	leveltest.Same(t, "clipboard", fyne.CurrentApp().Clipboard().Content(), "the level has no player start")
	h.Work.Log.Notef("Something said")
	h.Panels.Show("console")
	h.settle()
	h.choose(h.find("Something said"), "Clear")
	leveltest.Same(t, "lines", len(h.Work.Log.Lines()), 0)
}

// activeRow returns how far down the outliner shows the active layer.
func (h *harness) activeRow() float32 {
	h.run("edit.rename")
	defer h.Kit.Commit()
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(h.Window.Canvas().Focused().(fyne.CanvasObject)).Y + 8
}

func TestATabsMenuClosesTheOthers(t *testing.T) {
	h := openExample(t, "village.fio")
	village := h.Doc()
	h.start(t, starter.Templates()[0])
	h.start(t, starter.Templates()[1])
	h.choose(h.find("village.fio"), "Close Others")
	if docs := h.Work.Docs(); len(docs) != 1 || docs[0] != village {
		t.Fatalf("%d levels are open", len(docs))
	}
	h.choose(h.find("village.fio"), "Copy Path")
	if got := fyne.CurrentApp().Clipboard().Content(); !strings.HasSuffix(got, "village.fio") {
		t.Errorf("copied %q", got)
	}
}

func TestAViewsMenuAddsAnEntityWhereItWasOpened(t *testing.T) {
	h := openTemplate(t, 0)
	d, c := h.Doc(), camera.New(camera.Top, image.Pt(100, 100))
	c.Target = document.Vec3{40, -72, 0}
	d.Use(objecttool.Select)
	d.Move(tool.Pointer{View: pick.View{Tables: d.Tables, Camera: c}, Pos: document.Vec2{50, 50}})
	h.Views.OnMenu(fyne.NewPos(500, 300))
	d.Leave()
	h.click("Add Entity Here…")
	h.enter("light")
	e := d.Level().Entity(d.Selection.IDs()[0])
	if e.Class != "light" || e.Pos.Vec2().Sub(c.Target.Vec2()).Len() > 12 || d.Active() != objecttool.Select {
		t.Errorf("%s at %v, with the tool %s", e.Class, e.Pos, d.Active().Name)
	}
}
