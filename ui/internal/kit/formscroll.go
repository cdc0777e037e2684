package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// The margins of a form that scrolls, in points.
const (
	formMarginX = 7
	formMarginY = 5
)

// Scrolling returns the form in a scroller, with a margin.
func (f *Form) Scrolling() fyne.CanvasObject {
	f.scroll = container.NewVScroll(Pad(formMarginX, formMarginY, f.Object))
	f.scroll.OnScrolled = func(fyne.Position) {
		f.Kit.hideTip() // another row is under the pointer now
		f.placePin()
	}
	return container.New(&layoutFuncs{
		minSize: func([]fyne.CanvasObject) fyne.Size { return f.scroll.MinSize() },
		arrange: func(_ []fyne.CanvasObject, r Rect) {
			resized := f.scroll.Size().Width != r.Rounded().W
			r.Place(f.scroll)
			if resized { // labels and notes have wrapped anew
				Relayout(f.Object)
				f.scroll.Refresh()
			}
			f.placePin()
		},
	}, f.scroll, f.pin)
}

// placePin shows the pinned heading while its own place is not wholly in sight.
func (f *Form) placePin() {
	r := Rect{W: f.scroll.Size().Width, H: f.scroll.Size().Height}
	below := f.pinned != nil && formMarginY+f.pinned.heading.Position().Y+RowHeight > f.scroll.Offset.Y+r.H
	Show(f.pin, below && r.H > 4*RowHeight)
	r.CutBottom(RowHeight + 4).Place(f.pin)
	f.pin.Refresh()
}

// Rescroll fits the scroller to new rows, and goes to the first if toTop is set.
func (f *Form) Rescroll(toTop bool) {
	f.scroll.Refresh()
	Relayout(f.Object)
	if toTop {
		f.scroll.ScrollToTop()
	}
	if f.wanted > 0 && f.wanted < len(f.Object.Objects) {
		f.Update()
		f.scrollTo(f.Object.Objects[f.wanted])
	}
	f.wanted = 0
	f.placePin()
}

// scrollTo brings a row as near to the top as it can come.
func (f *Form) scrollTo(row fyne.CanvasObject) {
	f.scroll.Refresh()
	if row.Visible() {
		room := f.scroll.Content.MinSize().Height - f.scroll.Size().Height
		f.scroll.ScrollToOffset(fyne.NewPos(0, max(min(row.Position().Y, room), 0)))
	}
	f.placePin()
}

// Reveal has the next [Form.Rescroll] show a row and those after it.
func (f *Form) Reveal(row int) { f.wanted = row }
