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
}

// Dock shows one of its pages under a strip of their titles.
type Dock struct {
	Object fyne.CanvasObject

	pages  []Page
	shown  int
	hidden map[string]bool // by title
	tabs   *Tabs
	header *fyne.Container
}

// Dock returns a dock that shows its first page.
func (k *Kit) Dock(pages ...Page) *Dock {
	d := &Dock{pages: pages, hidden: map[string]bool{}}
	d.tabs = k.Tabs(func() (tabs []Tab) {
		for i, page := range pages {
			if !d.hidden[page.Title] {
				tabs = append(tabs, Tab{Title: page.Title, Active: i == d.shown, Choose: func() { d.Show(page.Title) }})
			}
		}
		return tabs
	})
	d.header = Row(0, Grow(d.tabs))
	var contents []fyne.CanvasObject
	for _, page := range pages {
		contents = append(contents, page.Content)
		if page.Tools != nil {
			d.header.Add(page.Tools)
		}
	}
	d.Object = Column(0, On(Bar, d.header), Grow(Free(func(r Rect) {
		for _, o := range contents {
			r.Place(o)
		}
	}, contents...)))
	d.Show(pages[0].Title)
	return d
}

// Hidden reports whether the page with a title has no tab.
func (d *Dock) Hidden(title string) bool { return d.hidden[title] }

// SetHidden takes a page's tab away or gives it back. If the page in front has no tab then, the first that has one is shown.
func (d *Dock) SetHidden(title string, hidden bool) {
	d.hidden[title] = hidden
	if d.hidden[d.Shown()] && !d.Empty() {
		d.Show(d.pages[d.firstWithTab()].Title)
	}
	d.RefreshHeader()
}

// Empty reports whether all pages are hidden.
func (d *Dock) Empty() bool { return d.firstWithTab() < 0 }

func (d *Dock) firstWithTab() int {
	return slices.IndexFunc(d.pages, func(page Page) bool { return !d.hidden[page.Title] })
}

// RefreshHeader lays out and draws the tabs and the tools again.
func (d *Dock) RefreshHeader() { d.header.Refresh() }

// Shown returns the title of the page in front.
func (d *Dock) Shown() string { return d.pages[d.shown].Title }

// Show brings the page with a title to the front.
func (d *Dock) Show(title string) {
	for i, page := range d.pages {
		if page.Title == title {
			d.shown = i
		}
	}
	for i, page := range d.pages {
		Show(page.Content, i == d.shown)
		if page.Tools != nil {
			Show(page.Tools, i == d.shown)
		}
	}
	Relayout(d.header)
	d.tabs.Refresh()
	if onShow := d.pages[d.shown].OnShow; onShow != nil {
		onShow()
	}
}
