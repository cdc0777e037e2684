package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
)

const tipDelay = 450 * time.Millisecond

type tooltip struct {
	text  string
	at    fyne.Position
	due   time.Time
	shown fyne.CanvasObject
	on    *layer
}

// Tip shows text near a point of the window once the pointer has rested. An
// empty text takes the tooltip away.
func (k *Kit) Tip(text string, at fyne.Position) {
	if k.Expand != nil {
		text = k.Expand(text)
	}
	if text != k.tip.text {
		k.hideTip()
		k.tip = tooltip{text: text, due: time.Now().Add(tipDelay)}
	}
	k.tip.at = at
}

// TipBounds returns where in the window a tooltip shows. It is empty if none does.
func (k *Kit) TipBounds() Rect {
	if k.tip.shown == nil {
		return Rect{}
	}
	at, size := k.tip.shown.Position(), k.tip.shown.Size()
	return Rect{at.X, at.Y, size.Width, size.Height}
}

func (k *Kit) hideTip() {
	if k.tip.shown != nil {
		k.tip.on.top.Remove(k.tip.shown)
		canvas.Refresh(k.tip.on.top)
	}
	k.tip = tooltip{}
}

func (k *Kit) showTipIfDue(now time.Time) {
	t := &k.tip
	if t.text == "" || t.shown != nil || now.Before(t.due) || k.topLayer() == nil {
		return
	}
	lines, size := Style{}.Wrap(t.text, 320), fyne.NewSize(0, 8)
	for _, line := range lines {
		size = fyne.NewSize(max(size.Width, Style{}.Width(line)+16), size.Height+17)
	}
	t.shown, t.on = Painted(Fixed(0, 0), func(p *Pen, r Rect) {
		p.Round(r, theme.ColorNameMenuBackground, Border)
		r = r.Inset(8, 4)
		for _, line := range lines {
			p.Text(r.CutTop(17), line, Style{})
		}
	}), k.topLayer()
	at := t.at.AddXY(6, 20)
	if at.Y+size.Height > k.Canvas.Size().Height {
		at.Y = t.at.Y - size.Height - 8
	}
	t.shown.Resize(size)
	t.shown.Move(k.fit(at, size))
	t.on.top.Add(t.shown)
	canvas.Refresh(t.on.top)
}

// Hover is a [Widget] that knows where the pointer is over it, and has a tooltip.
type Hover struct {
	Widget
	Kit *Kit
	// TipAt, if set, gives the tooltip for a point of the widget.
	TipAt func(fyne.Position) string
	// PartAt, if set, numbers the parts of the widget that light up by
	// themselves. It gives -1 for none. Without it the whole widget is part 0.
	PartAt func(fyne.Position) int

	part int // one more than the part under the pointer
}

// Part returns the part under the pointer, or -1.
func (h *Hover) Part() int { return h.part - 1 }

func (h *Hover) setPart(part int) {
	if part != h.Part() {
		h.part = part + 1
		h.Refresh()
	}
}

// MouseIn implements [desktop.Hoverable].
func (h *Hover) MouseIn(e *desktop.MouseEvent) { h.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable].
func (h *Hover) MouseMoved(e *desktop.MouseEvent) {
	if h.PartAt != nil {
		h.setPart(h.PartAt(e.Position))
	} else {
		h.setPart(0)
	}
	if h.TipAt != nil {
		h.Kit.Tip(h.TipAt(e.Position), e.AbsolutePosition)
	}
}

// MouseOut implements [desktop.Hoverable].
func (h *Hover) MouseOut() {
	h.setPart(-1)
	h.Kit.hideTip()
}
