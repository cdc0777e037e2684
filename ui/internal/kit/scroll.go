package kit

import (
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
)

// Click describes a press on an item of a list or grid.
type Click struct {
	Index int
	// Add and Range are Ctrl and Shift.
	Add, Range bool
	Double     bool
	// At is in the window's coordinates, for a menu.
	At fyne.Position
}

// virtual is the base of lists and grids: a tall widget in a scroller, of which
// only the part in sight is painted.
type virtual struct {
	Hover
	scroll *container.Scroll
	// pressed and released are told of the mouse, in the face's coordinates.
	pressed func(e *desktop.MouseEvent)

	lastClick time.Time
	lastIndex int
}

func (v *virtual) setUp(self fyne.Widget, k *Kit, height func() float32, paint func(p *Pen, seen Rect)) {
	v.Kit = k
	v.scroll = container.NewVScroll(self)
	v.scroll.OnScrolled = func(fyne.Position) {
		k.hideTip()
		v.Refresh()
	}
	v.Init(self, func() fyne.Size { return fyne.NewSize(0, height()) }, func(p *Pen, r Rect) {
		paint(p, Rect{0, v.scroll.Offset.Y, r.W, v.scroll.Size().Height})
	})
}

// Object returns what to put in a layout.
func (v *virtual) Object() fyne.CanvasObject {
	return Free(func(r Rect) {
		r.Place(v.scroll)
		v.Refresh()
	}, v.scroll)
}

// Update shows the present items.
func (v *virtual) Update() { v.scroll.Refresh() }

// reveal scrolls as little as it takes to show a band of the widget.
func (v *virtual) reveal(top, height float32) {
	v.Update()
	offset := max(min(v.scroll.Offset.Y, top), top+height-max(v.scroll.Size().Height, height))
	if offset != v.scroll.Offset.Y && v.scroll.Size().Height > 0 {
		v.scroll.ScrollToOffset(fyne.NewPos(0, offset))
		v.Refresh()
	}
}

func (v *virtual) click(index int, e *desktop.MouseEvent) Click {
	c := Click{
		Index: index, At: e.AbsolutePosition,
		Add: e.Modifier&fyne.KeyModifierControl != 0, Range: e.Modifier&fyne.KeyModifierShift != 0,
	}
	now := time.Now()
	c.Double = index == v.lastIndex && now.Sub(v.lastClick) < 400*time.Millisecond && e.Button == desktop.MouseButtonPrimary
	v.lastIndex, v.lastClick = index, now
	if c.Double {
		v.lastClick = time.Time{}
	}
	return c
}

// MouseDown implements [desktop.Mouseable].
func (v *virtual) MouseDown(e *desktop.MouseEvent) { v.pressed(e) }

// MouseUp implements [desktop.Mouseable].
func (v *virtual) MouseUp(*desktop.MouseEvent) {}

// whenReleased runs act after the button of e is released, and after Fyne has
// taken the keyboard from whatever had it, so that act may give it to a field.
func (v *virtual) whenReleased(e *desktop.MouseEvent, moved func(fyne.Position), act func()) {
	origin := e.AbsolutePosition.Subtract(e.Position)
	offset := v.scroll.Offset
	v.Kit.Capture(e.Button, e.AbsolutePosition, Drag{
		Moved: func(at fyne.Position) {
			if moved != nil {
				moved(at.Subtract(origin).Add(v.scroll.Offset.Subtract(offset)))
			}
		},
		Scrolled: func(d fyne.Delta) { v.scroll.Scrolled(&fyne.ScrollEvent{Scrolled: d}) },
		Released: func(fyne.Position) { v.Kit.Later(act) },
	})
}

func drawEmpty(p *Pen, r Rect, text string) {
	r = r.Inset(12, 12)
	for _, line := range (Style{}).Wrap(text, r.W) {
		p.Text(r.CutTop(17), line, Style{Color: Muted, Align: fyne.TextAlignCenter})
	}
}

// WheelSteps adds scrolling to what is left over from before, and returns how
// many whole notches of a wheel that makes.
func WheelSteps(leftOver *float32, scrolled float32) int {
	notch := float32(25) // as Fyne reports one
	if runtime.GOOS == "darwin" {
		notch = 10
	}
	*leftOver += min(max(scrolled/notch, -4), 4)
	steps := int(*leftOver)
	*leftOver -= float32(steps)
	return steps
}
