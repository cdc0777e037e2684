package kit

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Thumb is one item of a grid.
type Thumb struct {
	Picture   image.Image
	Text, Tip string
	Selected  bool
}

// Grid shows any number of captioned pictures, painting only those in sight.
type Grid struct {
	virtual
	OnClick func(Click)
	// OnMenu gets right clicks; its Index is -1 beside the items.
	OnMenu func(Click)
	// Empty, if set, gives what to say when there are no items.
	Empty func() string

	length func() int
	thumb  func(int) Thumb
	least  fyne.Size
}

// Grid returns a grid of cells that are at least of a size.
func (k *Kit) Grid(cell fyne.Size, length func() int, thumb func(int) Thumb) *Grid {
	g := &Grid{length: length, thumb: thumb, least: cell}
	g.setUp(g, k, func() float32 { return float32((length()+g.columns()-1)/g.columns()) * cell.Height }, g.draw)
	g.PartAt = g.indexAt
	g.TipAt = func(at fyne.Position) string {
		if i := g.indexAt(at); i >= 0 {
			return thumb(i).Tip
		}
		return ""
	}
	g.pressed = func(e *desktop.MouseEvent) {
		if i := g.indexAt(e.Position); i >= 0 && e.Button == desktop.MouseButtonPrimary {
			click := g.click(i, e)
			g.whenReleased(e, nil, func() {
				g.OnClick(click)
				g.Refresh()
			})
		} else if e.Button == desktop.MouseButtonSecondary && g.OnMenu != nil {
			click := g.click(i, e)
			g.whenReleased(e, nil, func() { g.OnMenu(click) })
		}
	}
	return g
}

func (g *Grid) columns() int { return max(int(g.scroll.Size().Width/g.least.Width), 1) }

func (g *Grid) cell(i int) Rect {
	width := g.Size().Width / float32(g.columns())
	return Rect{float32(i%g.columns()) * width, float32(i/g.columns()) * g.least.Height, width, g.least.Height}
}

func (g *Grid) indexAt(p fyne.Position) int {
	column := int(p.X / g.cell(0).W)
	if i := int(p.Y/g.least.Height)*g.columns() + column; p.X >= 0 && p.Y >= 0 && column < g.columns() && i < g.length() {
		return i
	}
	return -1
}

func (g *Grid) draw(p *Pen, seen Rect) {
	if g.length() == 0 && g.Empty != nil {
		drawEmpty(p, seen, g.Empty())
	}
	for i := max(int(seen.Y/g.least.Height), 0) * g.columns(); i < g.length() && g.cell(i).Y < seen.Y+seen.H; i++ {
		thumb, r := g.thumb(i), g.cell(i).Inset(2, 2)
		if thumb.Selected {
			p.Round(r, SelectionColor, Accent)
		} else if i == g.Part() {
			p.Round(r, Hovered, "")
		}
		if g.least.Height <= 32 { // too low for a caption underneath
			r = r.Inset(2, 1)
			picture := r.CutLeft(r.H)
			r.CutLeft(4)
			p.Text(r, thumb.Text, Style{Size: 11})
			r = picture
		} else {
			r = r.Inset(2, 3)
			if thumb.Text != "" {
				p.Text(r.CutBottom(16), thumb.Text, Style{Size: 11, Align: fyne.TextAlignCenter})
			}
		}
		if thumb.Picture != nil {
			p.Picture(r, thumb.Picture)
		}
	}
}
