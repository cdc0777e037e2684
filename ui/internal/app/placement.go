package app

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/prefs"
)

// movableSides has the sides to which a user can move a panel: how the settings file names each, and how a menu does.
var movableSides = [...]struct{ key, title string }{
	UpperLeft:  {"upper_left", "Upper Left"},
	LowerLeft:  {"lower_left", "Lower Left"},
	UpperRight: {"upper_right", "Upper Right"},
	LowerRight: {"lower_right", "Lower Right"},
	Bottom:     {"bottom", "Bottom"},
}

// moveOf returns the place of a panel in the list of those that the user has moved, or -1.
func (p *Panels) moveOf(panel *dockedPanel) int {
	return slices.IndexFunc(p.env.Prefs.Window.Moved, func(m prefs.MovedPanel) bool { return m.ID == panel.ID })
}

// sideOf returns where a panel stands now.
func (p *Panels) sideOf(panel *dockedPanel) Side {
	if panel == p.enlarged || panel.Side == Wide {
		return Wide
	}
	if i := p.moveOf(panel); i >= 0 {
		for side, s := range movableSides {
			if s.key == p.env.Prefs.Window.Moved[i].Side {
				return Side(side)
			}
		}
	}
	return panel.Side
}

// inTabOrder lists the panels as they were registered, but those that were moved last.
func (p *Panels) inTabOrder() []*dockedPanel {
	return slices.SortedStableFunc(slices.Values(p.all), func(a, b *dockedPanel) int { return cmp.Compare(p.moveOf(a), p.moveOf(b)) })
}

// holdsPanelsFromTheRight reports whether one of some sides has a panel that was made for the greater width there.
func (p *Panels) holdsPanelsFromTheRight(sides ...Side) bool {
	return slices.ContainsFunc(p.all, func(panel *dockedPanel) bool {
		return panel.offered && (panel.Side == UpperRight || panel.Side == LowerRight) && slices.Contains(sides, p.sideOf(panel))
	})
}

// move makes a panel the last tab of a side, and shows it there.
func (p *Panels) move(panel *dockedPanel, to Side) {
	window := &p.env.Prefs.Window
	if i := p.moveOf(panel); i >= 0 {
		window.Moved = slices.Delete(window.Moved, i, i+1)
	}
	window.Moved = append(window.Moved, prefs.MovedPanel{ID: panel.ID, Side: movableSides[to].key})
	p.SetLarge(panel.ID, false)
	p.fillDocks()
	p.Show(panel.ID)
}

// IsLarge reports whether the user wants a panel to take the wide side whenever it is asked for.
func (p *Panels) IsLarge(id string) bool { return slices.Contains(p.env.Prefs.Window.Large, id) }

// SetLarge makes a panel large and shows it, or sends it back to its own side.
func (p *Panels) SetLarge(id string, large bool) {
	window := &p.env.Prefs.Window
	window.Large = slices.DeleteFunc(window.Large, func(other string) bool { return other == id })
	switch panel := p.offered(id); {
	case panel == nil:
	case large:
		window.Large = append(window.Large, id)
		p.openWide(panel)
	case panel == p.enlarged:
		p.CloseWide()
	}
}

// ResetLayout gives the panels the places and sizes of a first run.
func (p *Panels) ResetLayout() {
	if p.enlarged != nil {
		p.CloseWide()
	}
	p.env.Prefs.Window = prefs.DefaultWindow()
	p.fillDocks()
}

func (p *Panels) tabMenu(panel *dockedPanel) (items []kit.Item) {
	for i, side := range movableSides {
		items = append(items, kit.Item{
			Title: "Move to " + side.title, Disabled: p.sideOf(panel) == Side(i), Run: func() { p.move(panel, Side(i)) },
		})
	}
	items = append(items, kit.Item{})
	if panel.Enlarges {
		large := panel == p.enlarged
		items = append(items, kit.Item{Title: "Large", Checked: large, Run: func() { p.SetLarge(panel.ID, !large) }})
	}
	return append(items, kit.Item{Title: "Reset Layout", Run: p.ResetLayout})
}

// dragTab marks the side under the pointer, and moves a panel to where it is let go.
func (p *Panels) dragTab(panel *dockedPanel) kit.Drag {
	mark := p.env.Kit.DropMark()
	target := func(at fyne.Position) (Side, kit.Rect, bool) {
		for i := range movableSides {
			if area := p.dropArea(Side(i)); area.Has(at) {
				return Side(i), area, Side(i) != p.sideOf(panel)
			}
		}
		return 0, kit.Rect{}, false
	}
	return kit.Drag{
		Moved: func(at fyne.Position) {
			if side, area, ok := target(at); ok {
				mark.Show(area, panel.Title+": move to "+movableSides[side].title, at)
			} else {
				mark.Hide()
			}
		},
		Released: func(at fyne.Position) {
			mark.Hide()
			if side, _, ok := target(at); ok {
				p.move(panel, side)
			}
		},
	}
}

// dropArea returns the part of the window in which a dragged tab goes to a side. For a side
// that does not show, that is where it would be.
func (p *Panels) dropArea(side Side) kit.Rect {
	const edge = 160 // how far into the views the area of such a side reaches
	bounds := func(o fyne.CanvasObject) kit.Rect {
		at := kit.PositionOf(o)
		return kit.Rect{X: at.X, Y: at.Y, W: o.Size().Width, H: o.Size().Height}
	}
	whole, views := bounds(p.whole), bounds(p.env.Views.Object)
	if side == Bottom {
		if p.docks[Bottom].Object.Visible() {
			return bounds(p.docks[Bottom].Object)
		}
		return views.CutBottom(edge)
	}
	column, upper, lower := p.left, UpperLeft, LowerLeft
	area := whole.CutLeft(edge)
	if side == UpperRight || side == LowerRight {
		column, upper, lower = p.right, UpperRight, LowerRight
		area = kit.Rect{X: views.X + views.W - edge, Y: whole.Y, W: edge, H: whole.H}
	}
	if p.docks[upper].Object.Visible() && p.docks[lower].Object.Visible() {
		return bounds(p.docks[side].Object)
	}
	if column.Visible() {
		area = bounds(column)
	}
	if side == upper {
		return area.CutTop(area.H / 2)
	}
	return area.CutBottom(area.H / 2)
}
