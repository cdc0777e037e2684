package uvedit

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/ui/internal/kit"
)

// sheetView shows the strips of a dialog on their picture. A drag marks a new strip, or moves the edge of one.
type sheetView struct {
	kit.Hover
	dialog  *stripsDialog
	picture *image.NRGBA
}

// edgeReach is how near to an edge, in points, a press takes hold of it.
const edgeReach = 4

func newSheetView(d *stripsDialog, picture *image.NRGBA) *sheetView {
	v := &sheetView{Hover: kit.Hover{Kit: d.env.Kit}, dialog: d, picture: picture}
	v.Init(v, kit.Fixed(0, 0), v.paint)
	return v
}

// frame returns where the picture lies, and the points that a texel takes.
func (v *sheetView) frame() (kit.Rect, float32) {
	room, size := kit.Rect{W: v.Size().Width, H: v.Size().Height}, v.picture.Rect.Size()
	scale := min(room.W/float32(size.X), room.H/float32(size.Y))
	if scale >= 1 {
		scale = float32(int(scale))
	}
	return room.Centered(float32(size.X)*scale, float32(size.Y)*scale), scale
}

func (v *sheetView) paint(p *kit.Pen, r kit.Rect) {
	frame, scale := v.frame()
	p.Fill(r, kit.InputBackground)
	p.Picture(r, v.picture)
	for _, strip := range v.dialog.strips {
		band, extent := frame, v.dialog.extent()
		start := min(strip.Start, extent)
		from, size := float32(start)*scale, float32(min(strip.Size, extent-start))*scale
		if v.dialog.vertical {
			band.X, band.W = frame.X+from, size
		} else {
			band.Y, band.H = frame.Y+from, size
		}
		p.Outline(band, kit.Accent)
		p.Outline(band.Inset(1, 1), kit.Accent)
		style := kit.Style{Size: 11}
		label := kit.Rect{X: band.X + 2, Y: band.Y + 2, W: min(style.Width(strip.Name)+8, band.W-4), H: 15}
		p.Fill(label, kit.Panel)
		p.Text(label.Inset(4, 0), strip.Name, style)
	}
}

// texelAt returns how far across the strips a place is, in texels.
func (v *sheetView) texelAt(at fyne.Position) float64 {
	frame, scale := v.frame()
	if v.dialog.vertical {
		return float64((at.X - frame.X) / scale)
	}
	return float64((at.Y - frame.Y) / scale)
}

// lineAt returns the line between texels at a place, in steps of a power of two that the pointer can tell apart.
func (v *sheetView) lineAt(at fyne.Position) int {
	_, scale := v.frame()
	step := max(math.Exp2(math.Ceil(math.Log2(edgeReach/float64(scale)))), 1)
	return clamp(math.Round(v.texelAt(at)/step)*step, v.dialog.extent())
}

// edgeAt returns the strip whose edge is at a place, and its other edge. Only a place inside a strip
// counts, so that a new one can start where another ends. The index is -1 if there is none.
func (v *sheetView) edgeAt(at fyne.Position) (index, other int) {
	_, scale := v.frame()
	texel, reach := v.texelAt(at), edgeReach/float64(scale)
	for i, strip := range v.dialog.strips {
		switch start, end := float64(strip.Start), float64(strip.Start+strip.Size); {
		case texel < start || texel >= end:
		case texel-start < reach:
			return i, strip.Start + strip.Size
		case end-texel < reach:
			return i, strip.Start
		}
	}
	return -1, 0
}

// MouseUp implements [desktop.Mouseable].
func (v *sheetView) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable].
func (v *sheetView) MouseDown(e *desktop.MouseEvent) {
	d, origin := v.dialog, e.AbsolutePosition.Subtract(e.Position)
	index, anchor := v.edgeAt(e.Position)
	isNew := index < 0
	if isNew {
		anchor = v.lineAt(e.Position)
	}
	moved := func(at fyne.Position) {
		line := v.lineAt(at.Subtract(origin))
		if line == anchor {
			return
		}
		if index < 0 {
			index = d.add(anchor, 1)
		}
		d.strips[index].Start, d.strips[index].Size = min(line, anchor), max(line, anchor)-min(line, anchor)
		d.rows.Update()
		v.Refresh()
	}
	v.Kit.Capture(e.Button, e.AbsolutePosition, kit.Drag{Moved: moved, Released: func(fyne.Position) {
		if isNew && index >= 0 {
			v.Kit.Later(func() { d.editName(index) })
		}
	}})
}
