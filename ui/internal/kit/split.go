package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// GripWidth is the thickness of the bar between two panes.
const GripWidth = 3

// Grip is a bar that is dragged to resize what is beside it.
type Grip struct {
	Hover
	upright bool
	dragged func(by float32)
}

// Grip returns an upright or level bar that reports how far it is pulled from
// where it stands.
func (k *Kit) Grip(upright bool, dragged func(by float32)) *Grip {
	g := &Grip{Hover: Hover{Kit: k}, upright: upright, dragged: dragged}
	g.Init(g, Fixed(GripWidth, GripWidth), func(p *Pen, r Rect) {
		if g.Part() == 0 {
			p.Fill(r, Accent)
		} else {
			p.Fill(r, Bar)
		}
	})
	return g
}

// Cursor implements [desktop.Cursorable].
func (g *Grip) Cursor() desktop.Cursor {
	if g.upright {
		return desktop.HResizeCursor
	}
	return desktop.VResizeCursor
}

// MouseUp implements [desktop.Mouseable].
func (g *Grip) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable].
func (g *Grip) MouseDown(e *desktop.MouseEvent) {
	held := e.Position
	g.Kit.Capture(e.Button, e.AbsolutePosition, Drag{Cursor: g.Cursor(), Moved: func(at fyne.Position) {
		if d := at.Subtract(PositionOf(g)).Subtract(held); g.upright {
			g.dragged(d.X)
		} else {
			g.dragged(d.Y)
		}
	}})
}

// SplitSpec describes a split.
type SplitSpec struct {
	// Down puts the second pane below the first instead of to its right.
	Down bool
	// Size is that of the first pane, or of the second if FromEnd is set: a part
	// of the whole when below 1, and otherwise points. Dragging writes to it.
	Size    *float32
	FromEnd bool
	// Usual gives the points for a Size of 0, which has never been dragged.
	Usual func() float32
}

// Split puts a grip between two panes. A hidden pane leaves all to the other.
func (k *Kit) Split(spec SplitSpec, first, second fyne.CanvasObject) *fyne.Container {
	const least = 60
	var box *fyne.Container
	measure := func() (length, whole float32) {
		whole = box.Size().Width
		if spec.Down {
			whole = box.Size().Height
		}
		length = *spec.Size
		if length == 0 && spec.Usual != nil {
			length = spec.Usual()
		} else if length < 1 {
			length *= whole
		}
		return max(min(length, whole-2*least), least), whole
	}
	grip := k.Grip(!spec.Down, func(by float32) {
		length, whole := measure()
		if spec.FromEnd {
			by = -by
		}
		length = max(min(length+by, whole-2*least), least)
		if *spec.Size < 1 && (*spec.Size != 0 || spec.Usual == nil) {
			length /= whole
		}
		*spec.Size = length
		Relayout(box)
	})
	box = Free(func(r Rect) {
		both := first.Visible() && second.Visible()
		Show(grip, both)
		if !both {
			r.Place(first)
			r.Place(second)
			return
		}
		length, whole := measure()
		if spec.FromEnd {
			length = whole - length - GripWidth
		}
		cut := r.CutLeft
		if spec.Down {
			cut = r.CutTop
		}
		cut(length).Place(first)
		cut(GripWidth).Place(grip)
		r.Place(second)
	}, first, grip, second)
	return box
}
