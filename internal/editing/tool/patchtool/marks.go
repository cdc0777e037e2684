package patchtool

import (
	"fio-editor/document"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// maxMarkedPoints is how many control points the marked patches may have together.
const maxMarkedPoints = 4096

// Marks shows which way the selected patches face. While the vertex tool is active, it also joins
// their control points: rows in one colour and columns in another.
type Marks struct{}

// Mark implements [tool.Marker].
func (Marks) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	if _, shifted := ctl.Selection.Shifted(); shifted || ctl.Background.Busy() {
		return
	}
	points := 0
	for _, p := range ctl.Selection.Extent().Patches {
		points += len(p.Points)
		if points > maxMarkedPoints {
			return
		}
		markFacing(marks, view.Camera, p)
		if ctl.Active() == brushtool.Vertices {
			markNet(marks, p)
		}
	}
}

// markFacing draws a short line out of the front of each piece.
func markFacing(marks *overlay.List, cam camera.Camera, p *document.Patch) {
	const length = 18 // in points
	mesh := p.Mesh(2) // which has as many rows and columns as the patch
	for i, at := range mesh.Positions {
		if _, seen := cam.Project(at); seen && i/p.Columns%2 == 1 && i%p.Columns%2 == 1 {
			tip := at.Add(mesh.Normals[i].Mul(length * mark.PointSize(cam, at)))
			marks.Lines = append(marks.Lines, overlay.Line{From: at, To: tip, Role: overlay.Guide, Width: 2})
		}
	}
}

func markNet(marks *overlay.List, p *document.Patch) {
	for i, point := range p.Points {
		if (i+1)%p.Columns != 0 {
			marks.Line(overlay.AxisX, point.Pos, p.Points[i+1].Pos)
		}
		if below := i + p.Columns; below < len(p.Points) {
			marks.Line(overlay.AxisY, point.Pos, p.Points[below].Pos)
		}
	}
}
