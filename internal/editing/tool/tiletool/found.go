package tiletool

import (
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// foundCell is a cell that the user has asked for, and the state of the level at that time.
type foundCell struct {
	layer document.ID
	cell  image.Point
	state undo.State
}

var found = tool.NewSetting[*foundCell](nil)

// PointOut marks a cell of a layer until the next edit.
func PointOut(ctl *tool.Controller, layer document.ID, cell image.Point) {
	found.Set(ctl, &foundCell{layer, cell, ctl.History.State()})
}

// FoundMarks draws the mark of [PointOut].
type FoundMarks struct{}

// Mark implements [tool.Marker].
func (FoundMarks) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	f := found.Get(ctl)
	if f == nil || f.state != ctl.History.State() {
		return
	}
	if l := ctl.Level().Layer(f.layer); l != nil {
		at := tool.Cursor{Controller: ctl, Layer: l, Origin: ctl.Level().Placement(l).Origin.Add(view.Shift(l.ID))}
		corners := at.Corners(f.cell)
		marks.Fill(overlay.Hover, corners...)
		marks.Outline(overlay.Hover, corners...)
		_, up, _ := view.Camera.Basis()
		middle := at.Origin.Add(l.Plane.ToWorld(l.Grid.Center(f.cell)))
		above := l.Grid.Size()[1]/2 + 14*view.Camera.Scale/view.Camera.PixelsPerUnit(middle)
		marks.Labels = append(marks.Labels, overlay.Label{At: middle.Add(up.Mul(above)), Text: fmt.Sprintf("%d, %d", f.cell.X, f.cell.Y)})
	}
}
