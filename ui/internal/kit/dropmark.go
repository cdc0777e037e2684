package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// DropMark shows where something that is being dragged would go.
type DropMark struct {
	kit  *Kit
	area *Widget
}

// DropMark returns a mark that does not show yet.
func (k *Kit) DropMark() *DropMark {
	return &DropMark{kit: k, area: Painted(Fixed(0, 0), func(p *Pen, r Rect) {
		p.Fill(r, Hovered)
		p.Outline(r, Accent)
		p.Outline(r.Inset(1, 1), Accent)
	})}
}

// Show outlines a part of the window, and says beside the pointer what a drop there would do.
func (m *DropMark) Show(area Rect, text string, pointer fyne.Position) {
	m.Hide()
	area.Place(m.area)
	m.kit.base.top.Add(m.area)
	m.kit.tip = tooltip{text: text, at: pointer}
	m.kit.showTipIfDue(time.Now())
}

// Hide takes the mark away.
func (m *DropMark) Hide() {
	m.kit.hideTip()
	m.kit.base.top.Remove(m.area)
	canvas.Refresh(m.kit.base.top)
}
