package tiletool

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
)

// The tools that drag out a figure and fill it.
var (
	Rectangle = &tool.Descriptor{
		ID: "rectangle", Name: "Rectangle", Icon: "rectangle", Section: "paint", Keys: []string{"P"},
		Layers: tool.CellLayers(), Requires: tool.SomethingToPaint, Panel: tool.TilesPanel, Options: figureOptions,
		New: func() tool.Tool { return &figureTool{} },
	}
	Ellipse = &tool.Descriptor{
		ID: "ellipse", Name: "Ellipse", Icon: "ellipse", Section: "paint", Keys: []string{"Shift+P"},
		Layers: tool.CellLayers(), Requires: tool.SomethingToPaint, Panel: tool.TilesPanel, Options: figureOptions,
		New: func() tool.Tool { return &figureTool{round: true} },
	}
)

// OutlineOnly draws only the border of rectangles and ellipses.
var OutlineOnly = tool.NewSetting(false)

var figureOptions = withMirror(
	stampButtons, &tool.Option{Label: "Outline only", Control: tool.Check{Value: OutlineOnly.Bind()}}, fillOption, savedStamps,
)

type figureTool struct {
	filler
	round bool
}

func (t *figureTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err == nil {
		err = fillReady(ctl)
	}
	return &figure{span: span{at, at.Cell}, owner: t}, err
}

func (*figureTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if at, err := tool.PaintCursorAt(ctl, p); err == nil {
		at.Ghost(marks, fillCells(at, edit.RegionIn(document.CellRect(at.Cell)), at.Cell))
		at.Mark(marks)
	}
}

func (t *figureTool) Hint(ctl *tool.Controller) string {
	return t.hint(ctl, "Drag: draw   Shift: equal sides   Alt or G: from the centre   Esc: cancel")
}

type figure struct {
	span
	owner     *figureTool
	modifiers tool.Modifiers
}

func (f *figure) Update(p tool.Pointer) {
	f.span.Update(p)
	f.modifiers = p.Modifiers
}

func (f *figure) bounds() image.Rectangle {
	d := f.at.Cell.Sub(f.first)
	if f.modifiers&tool.Shift != 0 {
		side := max(d.X, -d.X, d.Y, -d.Y)
		toward := func(v int) int {
			if v < 0 {
				return -side
			}
			return side
		}
		d = image.Pt(toward(d.X), toward(d.Y))
	}
	if f.modifiers&tool.Alt != 0 {
		return edit.Span(f.first.Sub(d), f.first.Add(d))
	}
	return edit.Span(f.first, f.first.Add(d))
}

func (f *figure) region() *edit.Region {
	region := edit.RegionIn(f.bounds())
	if f.owner.round {
		region = edit.RegionOf(edit.Ellipse(f.bounds()))
	}
	if OutlineOnly.Get(f.at.Controller) {
		region = edit.Border(f.at.Layer.Grid, region)
	}
	return region
}

func (f *figure) End() error {
	if err := command.CheckArea(f.bounds()); err != nil {
		return err
	}
	name := "Rectangle"
	if f.owner.round {
		name = "Ellipse"
	}
	return f.owner.fill(f.at, name, f.region(), f.bounds().Min)
}

func (f *figure) Mark(marks *overlay.List, _ bool) {
	r := f.bounds()
	if r.Dx()*r.Dy() <= session.PreviewLimit {
		previewFill(f.at, marks, f.region(), r.Min)
	}
	f.at.MarkRange(marks, overlay.Hover, r, false)
}
