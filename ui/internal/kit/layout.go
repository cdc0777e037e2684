package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fio-editor/internal/base/panics"
)

type layoutFuncs struct {
	minSize func([]fyne.CanvasObject) fyne.Size
	arrange func([]fyne.CanvasObject, Rect)
}

func (l layoutFuncs) MinSize(objects []fyne.CanvasObject) fyne.Size {
	defer panics.Log()
	if l.minSize == nil {
		return fyne.Size{}
	}
	return l.minSize(objects)
}

func (l layoutFuncs) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	defer panics.Log()
	if l.arrange != nil {
		l.arrange(objects, Rect{0, 0, size.Width, size.Height})
	}
}

// Free returns a container that asks for no room, and whose objects arrange
// places, unless it is nil.
func Free(arrange func(Rect), objects ...fyne.CanvasObject) *fyne.Container {
	l := &layoutFuncs{}
	if arrange != nil {
		l.arrange = func(_ []fyne.CanvasObject, r Rect) { arrange(r) }
	}
	return container.New(l, objects...)
}

// Grow marks an object as one that takes the room left over in a [Row] or [Column].
func Grow(o fyne.CanvasObject) fyne.CanvasObject { return container.New(growLayout{}, o) }

// Spacer returns an empty object that takes the room left over.
func Spacer() fyne.CanvasObject { return container.New(growLayout{}) }

// growLayout asks for no room along the line, so that no panel can widen the window.
type growLayout struct{}

func (growLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (growLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for _, o := range objects {
		Rect{0, 0, size.Width, size.Height}.Place(o)
	}
}

func grows(o fyne.CanvasObject) (*fyne.Container, bool) {
	c, ok := o.(*fyne.Container)
	if ok {
		_, ok = c.Layout.(growLayout)
	}
	return c, ok
}

// Row lines objects up from the left, a gap apart.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container { return line(gap, false, objects) }

// Column lines objects up from the top, a gap apart.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return line(gap, true, objects)
}

func line(gap float32, down bool, objects []fyne.CanvasObject) *fyne.Container {
	turned := func(s fyne.Size) fyne.Size {
		if down {
			return fyne.NewSize(s.Height, s.Width)
		}
		return s
	}
	measure := func(objects []fyne.CanvasObject) (need fyne.Size, growers int) {
		need.Width = -gap
		for _, o := range objects {
			if !o.Visible() {
				continue
			}
			size := turned(o.MinSize())
			if c, ok := grows(o); ok {
				growers++
				if len(c.Objects) > 0 && !down {
					size.Height = c.Objects[0].MinSize().Height
				}
			}
			need = fyne.NewSize(need.Width+size.Width+gap, max(need.Height, size.Height))
		}
		need.Width = max(need.Width, 0)
		return need, growers
	}
	return container.New(&layoutFuncs{
		minSize: func(objects []fyne.CanvasObject) fyne.Size {
			need, _ := measure(objects)
			return turned(need)
		},
		arrange: func(objects []fyne.CanvasObject, r Rect) {
			need, growers := measure(objects)
			spare := max(turned(fyne.NewSize(r.W, r.H)).Width-need.Width, 0)
			for _, o := range objects {
				if !o.Visible() {
					continue
				}
				length := turned(o.MinSize()).Width
				if _, ok := grows(o); ok {
					length = spare / float32(growers)
				}
				if down {
					r.CutTop(length).Place(o)
					r.CutTop(gap)
				} else {
					r.CutLeft(length).Place(o)
					r.CutLeft(gap)
				}
			}
		},
	}, objects...)
}

// Pad leaves a margin around an object.
func Pad(dx, dy float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(&layoutFuncs{
		minSize: func([]fyne.CanvasObject) fyne.Size { return o.MinSize().AddWidthHeight(2*dx, 2*dy) },
		arrange: func(_ []fyne.CanvasObject, r Rect) { r.Inset(dx, dy).Place(o) },
	}, o)
}

// Sized gives an object a size; a zero width or height stays the object's own.
func Sized(w, h float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(&layoutFuncs{
		minSize: func([]fyne.CanvasObject) fyne.Size {
			size := o.MinSize()
			if w > 0 {
				size.Width = w
			}
			if h > 0 {
				size.Height = h
			}
			return size
		},
		arrange: func(_ []fyne.CanvasObject, r Rect) { r.Place(o) },
	}, o)
}

// On puts an object on a colour of the theme.
func On(c fyne.ThemeColorName, o fyne.CanvasObject) *fyne.Container {
	return container.NewStack(Painted(Fixed(0, 0), func(p *Pen, r Rect) { p.Fill(r, c) }), o)
}

// Divider returns a short upright line, to part groups of buttons in a [Row].
func Divider() fyne.CanvasObject {
	return Painted(Fixed(9, 9), func(p *Pen, r Rect) {
		if r.H >= r.W {
			p.Fill(r.Centered(1, 14), Border)
		} else {
			p.Fill(r.Centered(18, 1), Border)
		}
	})
}

// Show shows or hides an object, and does nothing if it already is so.
func Show(o fyne.CanvasObject, visible bool) {
	switch {
	case visible == o.Visible():
	case visible:
		o.Show()
	default:
		o.Hide()
	}
}

// Relayout arranges a container's objects anew without refreshing them.
func Relayout(c *fyne.Container) { c.Layout.Layout(c.Objects, c.Size()) }

// Label is one line of text that is read from a function at each refresh.
type Label struct {
	Widget
	Style Style
}

// NewLabel returns a label.
func NewLabel(text func() string, style Style) *Label {
	l := &Label{Style: style}
	l.Init(l, func() fyne.Size { return fyne.NewSize(l.Style.Width(text()), RowHeight) },
		func(p *Pen, r Rect) { p.Text(r, text(), l.Style) })
	return l
}

// Text returns a label that never changes.
func Text(text string, style Style) *Label { return NewLabel(func() string { return text }, style) }

// Note returns a paragraph that wraps to its width and is read from a function
// at each refresh. Without text it takes no room.
func Note(text func() string, style Style) *Widget {
	const lineHeight = 17
	var f *Widget
	var wrapped struct {
		text  string
		width float32
		lines []string
	}
	lines := func() []string {
		now, width := text(), max(f.Size().Width, 120)
		if now == "" {
			return nil
		}
		if now != wrapped.text || width != wrapped.width {
			wrapped.text, wrapped.width = now, width
			wrapped.lines = style.Wrap(now, width)
		}
		return wrapped.lines
	}
	f = Painted(func() fyne.Size { return fyne.NewSize(0, lineHeight*float32(len(lines()))) }, func(p *Pen, r Rect) {
		for _, line := range lines() {
			p.Text(r.CutTop(lineHeight), line, style)
		}
	})
	return f
}
