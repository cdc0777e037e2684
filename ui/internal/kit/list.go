package kit

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/themes"
)

// Line is one row of a list.
type Line struct {
	Text, Detail string
	Tip          string
	Color        fyne.ThemeColorName // of the text; empty is Ink
	// At most one of Icon, Picture and Swatch comes before the text.
	Icon    themes.Icon
	Picture image.Image
	Swatch  color.Color
	// Depth indents the row in a tree, where a Folder can be Open.
	Depth        int
	Folder, Open bool
	// Selected rows are highlighted, and Active ones marked at the left.
	Selected, Active bool
	Toggles          []Toggle
	// Draw, if set, paints what stands in place of the text and its detail.
	Draw func(*Pen, Rect)
}

// Toggle is a small button at the right of a row.
type Toggle struct {
	Icon themes.Icon
	Text string // in place of the icon
	Tip  string
	// Dimmed toggles are faint unless the pointer is on their row.
	Dimmed bool
	// OnlyOnHover toggles show only then, and otherwise leave their room to the text. They come first.
	OnlyOnHover bool
	Run         func()
}

func (t Toggle) width() float32 {
	if t.Text != "" {
		return Style{Size: 11}.Width(t.Text) + 18
	}
	return 20
}

// Drop is where dragged rows are let go.
type Drop struct {
	Index int
	// Side is -1 above the row, 1 below it, and 0 on it.
	Side int
}

// List shows any number of rows, painting only those in sight. Len and Line are
// required. Call Update when they would answer differently.
type List struct {
	virtual
	Len  func() int
	Line func(i int) Line
	// Tree leaves room for the arrows of folders.
	Tree bool
	// Empty, if set, gives what to say when there are no rows.
	Empty func() string
	// Height is that of a row.
	Height float32

	OnClick func(Click)
	// OnMenu gets right clicks; its Index is -1 below the last row.
	OnMenu func(Click)
	OnFold func(i int)
	// CanDrop, with OnDrop, lets rows be dragged.
	CanDrop func(from int, to Drop) bool
	OnDrop  func(from int, to Drop)

	drop     *Drop
	renaming *Field
	renamed  int
}

// List returns a list.
func (k *Kit) List(length func() int, line func(int) Line) *List {
	l := &List{Len: length, Line: line, Height: RowHeight}
	l.setUp(l, k, func() float32 { return float32(l.Len()) * l.Height }, l.draw)
	l.pressed = l.press
	l.PartAt = l.indexAt
	l.TipAt = l.tipAt
	return l
}

// Reveal scrolls to a row.
func (l *List) Reveal(i int) { l.reveal(float32(i)*l.Height, l.Height) }

// Rename lets the user edit a name in place on a row.
func (l *List) Rename(i int, name Binding[string]) {
	l.Reveal(i)
	l.renaming, l.renamed = l.Kit.Field(name), i
	l.renaming.OnDone = func() {
		l.renaming = nil
		l.Refresh()
	}
	l.Refresh()
	l.renaming.Edit()
}

func (l *List) indexAt(p fyne.Position) int {
	if i := int(p.Y / l.Height); p.Y >= 0 && i < l.Len() {
		return i
	}
	return -1
}

// lineParts is the layout of one row.
type lineParts struct {
	whole, arrow, icon, text Rect
	toggles                  []Rect
}

func (l *List) parts(i int, line Line) lineParts {
	parts := lineParts{whole: Rect{0, float32(i) * l.Height, l.Size().Width, l.Height}}
	r := parts.whole.Inset(5, 0)
	r.CutLeft(float32(line.Depth) * 12)
	if l.Tree {
		parts.arrow = r.CutLeft(14)
	}
	if line.Icon != "" || line.Picture != nil || line.Swatch != nil {
		parts.icon = r.CutLeft(l.Height - 2)
		r.CutLeft(3)
	}
	r.CutRight(4)
	parts.toggles = make([]Rect, len(line.Toggles))
	for j := len(line.Toggles) - 1; j >= 0; j-- {
		parts.toggles[j] = r.CutRight(line.Toggles[j].width())
	}
	parts.text = r
	if len(line.Toggles) > 0 && line.Toggles[0].OnlyOnHover && i != l.Part() {
		parts.text.W += 20
	}
	return parts
}

func (l *List) draw(p *Pen, seen Rect) {
	if l.Len() == 0 && l.Empty != nil {
		drawEmpty(p, seen, l.Empty())
	}
	for i := max(int(seen.Y/l.Height), 0); i < l.Len() && float32(i)*l.Height < seen.Y+seen.H; i++ {
		l.drawLine(p, i, l.Line(i))
	}
	if d := l.drop; d != nil {
		row := Rect{2, float32(d.Index) * l.Height, seen.W - 4, l.Height}
		if d.Side == 0 {
			p.Outline(row, Accent)
		} else {
			p.Fill(Rect{row.X, row.Y + row.H*float32(d.Side+1)/2 - 1, row.W, 2}, Accent)
		}
	}
}

func (l *List) drawLine(p *Pen, i int, line Line) {
	parts := l.parts(i, line)
	if line.Selected {
		p.Fill(parts.whole, SelectionColor)
	} else if i == l.Part() && l.OnClick != nil {
		p.Fill(parts.whole, Hovered)
	}
	if line.Active {
		p.Fill(Rect{0, parts.whole.Y, 2, l.Height}, Accent)
	}
	if line.Folder && line.Open {
		p.Icon(parts.arrow, themes.IconChevronDown, Muted)
	} else if line.Folder {
		p.Icon(parts.arrow, themes.IconChevronRight, Muted)
	}
	switch {
	case line.Picture != nil:
		p.Picture(parts.icon.Centered(l.Height-4, l.Height-4), line.Picture)
	case line.Swatch != nil:
		p.Paint(parts.icon.Centered(14, 14), line.Swatch)
	case line.Icon != "" && line.Color == Faint:
		p.Icon(parts.icon, line.Icon, Faint)
	case line.Icon != "":
		p.Icon(parts.icon, line.Icon, Muted)
	}
	for j, t := range line.Toggles {
		switch {
		case t.Text != "":
			p.Round(parts.toggles[j].Inset(2, 2), InputBackground, Border)
			p.Text(parts.toggles[j], t.Text, Style{Size: 11, Align: fyne.TextAlignCenter})
		case i == l.Part() || !t.Dimmed && !t.OnlyOnHover:
			p.Icon(parts.toggles[j], t.Icon, Foreground)
		case !t.OnlyOnHover:
			p.Icon(parts.toggles[j], t.Icon, Muted)
		}
	}
	r := parts.text
	if l.renaming != nil && l.renamed == i {
		p.Child(r, l.renaming)
		return
	}
	if line.Draw != nil {
		line.Draw(p, r)
		return
	}
	style := Style{Color: line.Color, Bold: line.Active}
	if room := r.W - min(style.Width(line.Text), r.W*0.7) - 8; line.Detail != "" && room > 24 {
		detail := Muted
		if line.Color == Faint {
			detail = Faint
		}
		p.Text(r.CutRight(min(Style{}.Width(line.Detail), room)), line.Detail, Style{Color: detail, Align: fyne.TextAlignTrailing})
		r.CutRight(8)
	}
	p.Text(r, line.Text, style)
}

func (l *List) tipAt(at fyne.Position) string {
	i := l.indexAt(at)
	if i < 0 {
		return ""
	}
	line := l.Line(i)
	parts := l.parts(i, line)
	for j, r := range parts.toggles {
		if r.Has(at) {
			return line.Toggles[j].Tip
		}
	}
	if line.Tip == "" && (Style{}).Width(line.Text) > parts.text.W {
		return line.Text
	}
	return line.Tip
}

func (l *List) press(e *desktop.MouseEvent) {
	l.Kit.Commit()
	i := l.indexAt(e.Position)
	click := l.click(i, e)
	if e.Button == desktop.MouseButtonSecondary && l.OnMenu != nil {
		l.whenReleased(e, nil, func() { l.OnMenu(click) })
	}
	if i < 0 || e.Button != desktop.MouseButtonPrimary {
		return
	}
	line := l.Line(i)
	parts := l.parts(i, line)
	for j, r := range parts.toggles {
		if r.Has(e.Position) {
			l.whenReleased(e, nil, line.Toggles[j].Run) // a dialog opened during the press would lose the keyboard
			return
		}
	}
	if line.Folder && parts.arrow.Inset(-4, 0).Has(e.Position) {
		l.OnFold(i)
		return
	}
	dragged := false
	l.whenReleased(e, func(at fyne.Position) {
		if dy := at.Y - e.Position.Y; l.OnDrop != nil && (dragged || max(dy, -dy) > 6) {
			dragged, l.drop = true, l.dropAt(i, at)
			l.Refresh()
		}
	}, func() {
		to := l.drop
		l.drop = nil
		switch {
		case i >= l.Len():
		case to != nil:
			l.OnDrop(i, *to)
		case !dragged && l.OnClick != nil:
			l.OnClick(click)
		}
		l.Refresh()
	})
}

func (l *List) dropAt(from int, at fyne.Position) *Drop {
	i := min(max(int(at.Y/l.Height), 0), l.Len()-1)
	within, side := at.Y/l.Height-float32(i), 1
	if within < 0.5 {
		side = -1
	}
	choices := []Drop{{i, side}, {i, 0}}
	if within > 0.25 && within < 0.75 {
		choices[0], choices[1] = choices[1], choices[0]
	}
	for _, d := range choices {
		if l.CanDrop(from, d) {
			return &d
		}
	}
	return nil
}
