package kit

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"fio-editor/themes"
)

// Item is one line of a menu. The zero Item is a separator.
type Item struct {
	Title string
	// Detail is muted text at the right, such as a shortcut.
	Detail string
	// Tip is a tooltip. That of a disabled item says what it needs.
	Tip  string
	Icon themes.Icon
	// Picture, if set, stands before the title.
	Picture           image.Image
	Checked, Disabled bool
	Run               func()
	Sub               func() []Item
}

func (i Item) height() float32 {
	if i.Title == "" {
		return 7
	}
	return RowHeight
}

func (i Item) live() bool { return i.Title != "" && !i.Disabled }

// menus is an open menu with its open submenus.
type menus struct {
	Widget
	kit   *Kit
	layer *layer
	open  []*menuBox
	// beside is told where the pointer is when it is on no menu, and sideways of
	// the left and right keys that no menu uses. A menu bar sets them.
	beside   func(fyne.Position)
	sideways func(step int)
	closed   func()
}

// Menu offers items at a point of the window. A list too long for the window
// becomes a searchable one.
func (k *Kit) Menu(at fyne.Position, items []Item) {
	if float32(len(items)+2)*RowHeight > k.Canvas.Size().Height {
		k.Pick("Search", items)
	} else if len(items) > 0 {
		k.openMenus().show(0, at, items)
	}
}

func (k *Kit) openMenus() *menus {
	m := &menus{kit: k}
	m.Init(m, Fixed(0, 0), m.draw)
	m.layer = newLayer(m)
	m.layer.key = m.key
	k.push(m.layer)
	return m
}

func (m *menus) close() {
	m.kit.hideTip()
	m.kit.remove(m.layer)
	if m.closed != nil {
		m.closed()
	}
}

// show opens a menu in place of the one at depth and those after it.
func (m *menus) show(depth int, at fyne.Position, items []Item) {
	box := m.kit.layOutMenu(items)
	size := fyne.NewSize(box.frame.W, box.frame.H)
	if depth > 0 && at.X+size.Width > m.kit.Canvas.Size().Width {
		at.X = m.open[depth-1].frame.X - size.Width + 2
	}
	at = m.kit.fit(at, size)
	box.frame.X, box.frame.Y = at.X, at.Y
	m.open = append(m.open[:depth], box)
	m.Refresh()
}

func (m *menus) draw(p *Pen, _ Rect) {
	for _, box := range m.open {
		DrawPopUp(p, box.frame, theme.ColorNameMenuBackground)
		for i, item := range box.items {
			r := box.row(i)
			ink := Foreground
			muted := Muted
			if item.Title == "" {
				if r.H > 0 {
					p.Fill(r.Centered(r.W-8, 1), Border)
				}
				continue
			}
			if item.Disabled {
				ink, muted = Faint, Faint
			} else if i == box.active {
				p.Round(r, SelectionColor, "")
			}
			if icon := r.CutLeft(26); item.Checked {
				p.Icon(icon, themes.IconCheck, Accent)
			} else if item.Icon != "" {
				p.Icon(icon, item.Icon, muted)
			}
			if item.Picture != nil {
				p.Picture(r.CutLeft(22).Centered(16, 16), item.Picture)
			}
			r.CutRight(6)
			if item.Sub != nil {
				p.Icon(r.CutRight(12), themes.IconChevronRight, muted)
			}
			p.Text(r.CutRight(min(Style{}.Width(item.Detail), max(r.W/2, r.W-Style{}.Width(item.Title)-16))), item.Detail,
				Style{Color: muted})
			p.Text(r, item.Title, Style{Color: ink})
		}
	}
}

// DrawPopUp paints the background of something that floats over the window.
func DrawPopUp(p *Pen, r Rect, background fyne.ThemeColorName) {
	p.Round(Rect{r.X - 1, r.Y, r.W + 4, r.H + 4}, theme.ColorNameShadow, "")
	p.Round(r, background, Border)
}

// at returns the depth of the menu and the item under a point; each is -1 for none.
func (m *menus) at(p fyne.Position) (depth, item int) {
	for depth, box := range slices.Backward(m.open) {
		if !box.frame.Has(p) {
			continue
		}
		for i := range box.items {
			if box.row(i).Has(p) && box.items[i].live() {
				return depth, i
			}
		}
		return depth, -1
	}
	return -1, -1
}

func (m *menus) point(depth, i int) {
	box := m.open[depth]
	if box.active == i {
		return
	}
	box.active, m.open = i, m.open[:depth+1]
	if i >= 0 && box.items[i].Sub != nil {
		row := box.row(i)
		m.show(depth+1, fyne.NewPos(row.X+row.W+1, row.Y-4), box.items[i].Sub())
	}
	m.Refresh()
}

func (m *menus) run(depth, i int) {
	if i >= 0 && m.open[depth].items[i].Sub == nil {
		m.close()
		m.open[depth].items[i].Run()
	}
}

func (m *menus) MouseIn(e *desktop.MouseEvent) { m.MouseMoved(e) }
func (m *menus) MouseOut()                     {}

// tipAt returns the tooltip of the item under a point, which may be disabled.
func (m *menus) tipAt(p fyne.Position) string {
	if depth, _ := m.at(p); depth >= 0 {
		for i, item := range m.open[depth].items {
			if m.open[depth].row(i).Has(p) {
				return item.Tip
			}
		}
	}
	return ""
}

func (m *menus) MouseMoved(e *desktop.MouseEvent) {
	m.kit.Tip(m.tipAt(e.Position), e.Position)
	if depth, i := m.at(e.Position); depth >= 0 {
		m.point(depth, i)
	} else if m.beside != nil {
		m.beside(e.Position)
	}
}

func (m *menus) TappedSecondary(e *fyne.PointEvent) { m.Tapped(e) }

func (m *menus) Tapped(e *fyne.PointEvent) {
	if depth, i := m.at(e.Position); depth >= 0 {
		m.point(depth, i)
		m.run(depth, i)
	} else {
		m.close()
	}
}

func (m *menus) key(e *fyne.KeyEvent) {
	depth := len(m.open) - 1
	if depth > 0 && m.open[depth].active < 0 {
		depth-- // a submenu is open but not entered
	}
	entered := depth == len(m.open)-1
	switch {
	case e.Name == fyne.KeyEscape:
		m.close()
	case e.Name == fyne.KeyDown:
		m.step(depth, 1)
	case e.Name == fyne.KeyUp:
		m.step(depth, -1)
	case !entered && (e.Name == fyne.KeyRight || e.Name == fyne.KeyReturn):
		m.step(depth+1, 1)
	case e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter:
		m.run(depth, m.open[depth].active)
	case e.Name == fyne.KeyLeft && depth > 0:
		m.point(depth, -1)
	case e.Name == fyne.KeyLeft && m.sideways != nil:
		m.sideways(-1)
	case e.Name == fyne.KeyRight && m.sideways != nil:
		m.sideways(1)
	}
}

func (m *menus) step(depth, by int) {
	box := m.open[depth]
	i, n := box.active, len(box.items)
	if i < 0 && by < 0 {
		i = 0
	}
	for range n {
		i = (i + by + n) % n
		if box.items[i].live() {
			m.point(depth, i)
			return
		}
	}
}

// MenuBar is a row of menus. Their items are asked for as they open, so they
// always show the present state.
type MenuBar struct {
	Hover
	// Shows, if set, says whether the bar has the menu of a title now.
	Shows func(title string) bool

	menus []Item
	open  int
}

// MenuBar returns a bar of the titles of menus, each with Sub set.
func (k *Kit) MenuBar(menus []Item) *MenuBar {
	b := &MenuBar{Hover: Hover{Kit: k}, menus: menus, open: -1}
	b.PartAt = func(p fyne.Position) int {
		return slices.IndexFunc(menus, func(m Item) bool { return b.shows(m) && b.title(m.Title).Has(p) })
	}
	b.Init(b, func() fyne.Size {
		last := b.title(menus[len(menus)-1].Title)
		return fyne.NewSize(last.X+last.W, RowHeight+2)
	}, func(p *Pen, _ Rect) {
		for i, m := range menus {
			if !b.shows(m) {
				continue
			}
			r := b.title(m.Title)
			if i == b.open {
				p.Round(r.Inset(0, 1), SelectionColor, "")
			} else if i == b.Part() && b.open < 0 {
				p.Round(r.Inset(0, 1), Hovered, "")
			}
			p.Text(r, m.Title, Style{Align: fyne.TextAlignCenter})
		}
	})
	return b
}

func (b *MenuBar) shows(m Item) bool { return b.Shows == nil || b.Shows(m.Title) }

// neighbor returns the next menu that shows beside the open one, going round at the ends.
func (b *MenuBar) neighbor(step int) int {
	i := b.open
	for range b.menus {
		i = (i + step + len(b.menus)) % len(b.menus)
		if b.shows(b.menus[i]) {
			break
		}
	}
	return i
}

func (b *MenuBar) title(name string) Rect {
	r := Rect{X: 2, H: b.Size().Height}
	for _, m := range b.menus {
		if b.shows(m) {
			r.X, r.W = r.X+r.W, (Style{}).Width(m.Title)+16
		}
		if m.Title == name {
			break
		}
	}
	return r
}

// Tapped implements [fyne.Tappable].
func (b *MenuBar) Tapped(e *fyne.PointEvent) { b.Open(b.PartAt(e.Position)) }

// Open opens the menu at an index.
func (b *MenuBar) Open(index int) {
	if index < 0 || !b.shows(b.menus[index]) {
		return
	}
	m, origin := b.Kit.openMenus(), PositionOf(b)
	show := func(i int) {
		if i >= 0 && i != b.open {
			b.open = i
			m.show(0, origin.AddXY(b.title(b.menus[i].Title).X, b.Size().Height), b.menus[i].Sub())
			b.Refresh()
		}
	}
	m.beside = func(p fyne.Position) { show(b.PartAt(p.Subtract(origin))) }
	m.sideways = func(step int) { show(b.neighbor(step)) }
	m.closed = func() {
		b.open = -1
		b.Refresh()
	}
	show(index)
}

// Choice returns a drop-down that sets a position in a list of names.
func (k *Kit) Choice(value Binding[int], names ...string) *Button {
	var b *Button
	b = k.Button(ButtonSpec{
		Look: Raised,
		Title: func() string {
			if i, uniform := value.Get(); uniform && i >= 0 && i < len(names) {
				return names[i]
			}
			return "mixed"
		},
		Menu: func() []Item {
			current, uniform := value.Get()
			items := make([]Item, len(names))
			for i, name := range names {
				items[i] = Item{Title: name, Checked: uniform && i == current, Run: func() {
					value.Set(i)
					b.Refresh()
				}}
			}
			return items
		},
	})
	return b
}
