package kit

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/themes"
)

// Tab is one title of a strip of tabs.
type Tab struct {
	Title, Tip string
	Active     bool
	// Modified puts a dot in the place of the close button.
	Modified bool
	Choose   func()
	// Close, if set, gives the tab a close button; a middle click runs it too.
	Close func()
	// Menu, if set, gives the items that a right click offers.
	Menu func() []Item
	// Drag, if set, is called when the tab is pulled from its place, and gives what follows the pointer.
	Drag func() Drag
}

// Tabs is a strip of titles that shrink to fit.
type Tabs struct {
	Hover
	tabs func() []Tab
}

// Tabs returns a strip whose tabs are asked for at each refresh.
func (k *Kit) Tabs(tabs func() []Tab) *Tabs {
	t := &Tabs{Hover: Hover{Kit: k}, tabs: tabs}
	t.PartAt = t.partAt
	t.TipAt = func(at fyne.Position) string {
		if part := t.partAt(at); part >= 0 {
			return tabs()[part/2].Tip
		}
		return ""
	}
	t.Init(t, func() fyne.Size {
		size := fyne.NewSize(0, RowHeight+2)
		for _, tab := range tabs() {
			size.Width += tab.width()
		}
		return size
	}, t.draw)
	return t
}

func (t Tab) width() float32 {
	if t.Close != nil {
		return min(Style{}.Width(t.Title), 200) + 38
	}
	return Style{}.Width(t.Title) + 16
}

// frames takes room from the margins of tabs that cannot be closed, and then from the widest tabs. Where they
// would become unreadable, the strip shows as many as fit around the active one, and the others are empty.
func (t *Tabs) frames(tabs []Tab) []Rect {
	const narrowest, spareMargin = 90, 10
	r, frames := Rect{0, 0, t.Size().Width, t.Size().Height}, make([]Rect, len(tabs))
	var squeeze float32
	total := func(widest float32) (sum float32) {
		for _, tab := range tabs {
			sum += min(tab.width()-squeeze, widest)
		}
		return sum
	}
	widest := float32(240)
	if len(tabs) > 0 && tabs[0].Close == nil {
		squeeze = min(max(float32(math.Ceil(float64(total(widest)-r.W)/float64(len(tabs)))), 0), spareMargin)
	}
	for widest > 16 && total(widest) > r.W {
		widest -= 2
	}
	first, count := 0, len(tabs)
	if widest < narrowest && count > 0 && tabs[0].Close != nil {
		count = max(int(r.W/narrowest), 1)
		widest, first = r.W/float32(count), max(slices.IndexFunc(tabs, func(t Tab) bool { return t.Active })-count+1, 0)
	}
	for i := first; i < min(first+count, len(tabs)); i++ {
		frames[i] = r.CutLeft(min(tabs[i].width()-squeeze, widest))
	}
	return frames
}

// partAt numbers each tab's title evenly and its close button oddly.
func (t *Tabs) partAt(at fyne.Position) int {
	tabs := t.tabs()
	for i, r := range t.frames(tabs) {
		if tabs[i].Close != nil && r.W > 0 && r.CutRight(24).Has(at) {
			return 2*i + 1
		}
		if r.Has(at) {
			return 2 * i
		}
	}
	return -1
}

func (t *Tabs) draw(p *Pen, _ Rect) {
	tabs := t.tabs()
	for i, r := range t.frames(tabs) {
		tab := tabs[i]
		ink := Muted
		hovered := t.Part() >= 0 && t.Part()/2 == i
		if r.W == 0 {
			continue
		}
		if tab.Active {
			ink = Foreground
			p.Fill(r, Panel)
			p.Fill(Rect{r.X, r.Y, r.W, 2}, Accent)
		} else if hovered {
			p.Fill(r, Hovered)
		}
		if tab.Close == nil {
			p.Text(r.Inset(1, 0), tab.Title, Style{Color: ink, Align: fyne.TextAlignCenter})
			continue
		}
		switch button := r.CutRight(24); {
		case t.Part() == 2*i+1:
			p.Round(button.Centered(18, 18), Hovered, "")
			p.Icon(button, themes.IconClose, Foreground)
		case tab.Modified:
			p.Round(button.Centered(7, 7), Foreground, "")
		case tab.Active || hovered:
			p.Icon(button, themes.IconClose, Muted)
		}
		r.CutLeft(11)
		p.Text(r, tab.Title, Style{Color: ink})
	}
}

// MouseDown implements [desktop.Mouseable].
func (t *Tabs) MouseDown(e *desktop.MouseEvent) {
	const slack = 8 // how far a click may slip
	part := t.partAt(e.Position)
	if part < 0 || e.Button != desktop.MouseButtonPrimary || t.tabs()[part/2].Drag == nil {
		return
	}
	tab := t.tabs()[part/2]
	var drag Drag
	t.Kit.Capture(e.Button, e.AbsolutePosition, Drag{
		Moved: func(at fyne.Position) {
			if d := at.Subtract(e.AbsolutePosition); drag.Moved == nil && max(d.X, -d.X, d.Y, -d.Y) > slack {
				drag = tab.Drag()
			}
			if drag.Moved != nil {
				drag.Moved(at)
			}
		},
		Released: func(at fyne.Position) {
			if drag.Released != nil {
				drag.Released(at)
			}
		},
	})
	tab.Choose()
}

// MouseUp implements [desktop.Mouseable].
func (t *Tabs) MouseUp(e *desktop.MouseEvent) {
	if part := t.partAt(e.Position); part >= 0 && e.Button == desktop.MouseButtonTertiary && t.tabs()[part/2].Close != nil {
		t.tabs()[part/2].Close()
	}
}

// TappedSecondary implements [fyne.SecondaryTappable].
func (t *Tabs) TappedSecondary(e *fyne.PointEvent) {
	if part := t.partAt(e.Position); part >= 0 && t.tabs()[part/2].Menu != nil {
		t.Kit.Commit()
		t.Kit.Menu(e.AbsolutePosition, t.tabs()[part/2].Menu())
	}
}

// Tapped implements [fyne.Tappable].
func (t *Tabs) Tapped(e *fyne.PointEvent) {
	t.Kit.Commit()
	switch part := t.partAt(e.Position); {
	case part < 0 || t.tabs()[part/2].Drag != nil: // the press has chosen it
	case part%2 == 1:
		t.tabs()[part/2].Close()
	default:
		t.tabs()[part/2].Choose()
	}
	t.Refresh()
}
