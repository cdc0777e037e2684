package kit

import (
	"slices"

	"fyne.io/fyne/v2"
)

// Page is one of the panels that share a dock.
type Page struct {
	Title   string
	Content fyne.CanvasObject
	// Tools, if set, stands at the right of the tabs while the page is shown.
	Tools fyne.CanvasObject
	// OnShow, if set, is called when the page comes to the front.
	OnShow func()
	// Menu and Drag are those of its [Tab].
	Menu func() []Item
	Drag func() Drag
}

// Dock shows one of its pages under a strip of their titles.
type Dock struct {
	Object fyne.CanvasObject

	pages        []Page
	shown        string
	tabs         *Tabs
	header, body *fyne.Container
}

// Dock returns a dock that shows its first page.
func (k *Kit) Dock(pages ...Page) *Dock {
	d := &Dock{}
	d.tabs = k.Tabs(func() (tabs []Tab) {
		for _, page := range d.pages {
			tabs = append(tabs, Tab{
				Title: page.Title, Active: page.Title == d.shown, Choose: func() { d.Show(page.Title) }, Menu: page.Menu, Drag: page.Drag,
			})
		}
		return tabs
	})
	d.header = Row(0, Grow(d.tabs))
	d.body = Free(func(r Rect) {
		for _, page := range d.pages {
			r.Place(page.Content)
		}
	})
	d.Object = Column(0, On(Bar, d.header), Grow(d.body))
	d.SetPages(pages)
	return d
}

// SetPages replaces the pages. The one in front stays there if it is among them, and otherwise the first is shown.
func (d *Dock) SetPages(pages []Page) {
	d.pages = pages
	d.header.Objects = d.header.Objects[:1:1]
	d.body.Objects = nil
	for _, page := range pages {
		d.body.Objects = append(d.body.Objects, page.Content)
		if page.Tools != nil {
			d.header.Objects = append(d.header.Objects, page.Tools)
		}
	}
	Relayout(d.body)
	switch {
	case d.Empty():
		d.shown = ""
	case d.index(d.shown) < 0:
		d.Show(pages[0].Title)
	default:
		d.hideOthers()
	}
}

// Empty reports whether there are no pages.
func (d *Dock) Empty() bool { return len(d.pages) == 0 }

func (d *Dock) index(title string) int {
	return slices.IndexFunc(d.pages, func(page Page) bool { return page.Title == title })
}

// RefreshHeader lays out and draws the tabs and the tools again.
func (d *Dock) RefreshHeader() { d.header.Refresh() }

// Shown returns the title of the page in front.
func (d *Dock) Shown() string { return d.shown }

// Show brings the page with a title to the front, if there is one.
func (d *Dock) Show(title string) {
	i := d.index(title)
	if i < 0 {
		return
	}
	d.shown = title
	d.hideOthers()
	if onShow := d.pages[i].OnShow; onShow != nil {
		onShow()
	}
}

func (d *Dock) hideOthers() {
	for _, page := range d.pages {
		Show(page.Content, page.Title == d.shown)
		if page.Tools != nil {
			Show(page.Tools, page.Title == d.shown)
		}
	}
	d.RefreshHeader()
}
