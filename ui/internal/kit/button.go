package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"image"

	"fio-editor/themes"
)

// Look is how much a button stands out.
type Look uint8

// The looks.
const (
	Flat    Look = iota // no background until the pointer is over it
	Raised              // an ordinary button
	Primary             // what Enter does
)

// ButtonSpec describes a button. Of its functions, only Run is required.
type ButtonSpec struct {
	Icon themes.Icon
	Text string
	Tip  string
	Look Look
	// Title gives a text that changes.
	Title   func() string
	On      func() bool
	Enabled func() bool
	// Needs, if set, gives what the tooltip adds while the button is disabled.
	Needs func() string
	Run   func()
	// Menu, if set in place of Run, gives the items that a click offers.
	Menu func() []Item
	// Picture, if set, gives what stands before the text, or nil.
	Picture func() image.Image
	// Foreground, if set, gives the colour of the text.
	Foreground func() fyne.ThemeColorName
	// Quiet keeps the button from being drawn while it is disabled. It keeps its room.
	Quiet bool
	// Side is the least width and height; zero means [RowHeight].
	Side float32
}

// Button runs a function, toggles, or opens a menu.
type Button struct {
	Hover
	Spec ButtonSpec
}

// Button returns a button.
func (k *Kit) Button(spec ButtonSpec) *Button {
	b := &Button{Hover: Hover{Kit: k}, Spec: spec}
	b.TipAt = func(fyne.Position) string {
		if b.Spec.Quiet && !b.enabled() {
			return ""
		}
		if b.Spec.Needs != nil && !b.enabled() {
			return b.Spec.Tip + "\n" + b.Spec.Needs()
		}
		return b.Spec.Tip
	}
	b.Init(b, b.measure, b.draw)
	return b
}

func (b *Button) title() string {
	if b.Spec.Title != nil {
		return b.Spec.Title()
	}
	return b.Spec.Text
}

func (b *Button) picture() image.Image {
	if b.Spec.Picture == nil {
		return nil
	}
	return b.Spec.Picture()
}

func (b *Button) enabled() bool { return b.Spec.Enabled == nil || b.Spec.Enabled() }

func (b *Button) measure() fyne.Size {
	side := max(b.Spec.Side, RowHeight)
	if b.title() == "" {
		return fyne.NewSize(side, side)
	}
	return fyne.NewSize(b.contentWidth()+2*b.margin(), side)
}

func (b *Button) margin() float32 {
	if b.Spec.Look == Flat || b.Spec.Menu != nil {
		return 6
	}
	return 12
}

func (b *Button) contentWidth() float32 {
	width := Style{}.Width(b.title())
	if b.Spec.Icon != "" || b.picture() != nil {
		width += 20
	}
	if b.Spec.Menu != nil {
		width += 16
	}
	return width
}

func (b *Button) draw(p *Pen, r Rect) {
	if b.Spec.Quiet && !b.enabled() {
		return
	}
	r = r.Centered(r.W, min(r.H, max(b.Spec.Side, RowHeight+2)))
	ink, on := Foreground, b.Spec.On != nil && b.Spec.On()
	if b.Spec.Foreground != nil {
		ink = b.Spec.Foreground()
	}
	switch {
	case on:
		p.Round(r, SelectionColor, "")
	case b.Spec.Look == Primary && b.enabled():
		p.Round(r, Accent, "")
		ink = theme.ColorNameForegroundOnPrimary
	case b.Spec.Look != Flat:
		p.Round(r, theme.ColorNameButton, "")
	}
	if !b.enabled() {
		ink = Faint
	} else if b.Part() == 0 {
		p.Round(r, Hovered, "")
	}
	if b.title() == "" {
		p.Icon(r, b.Spec.Icon, ink)
		return
	}
	r = r.Inset(b.margin(), 0)
	if b.Spec.Menu != nil {
		r.W += 3
		p.Icon(r.CutRight(16), themes.IconChevronDown, Muted)
	} else {
		r = r.Centered(min(b.contentWidth(), r.W+b.margin()), r.H)
	}
	if b.Spec.Icon != "" {
		p.Icon(r.CutLeft(16), b.Spec.Icon, ink)
		r.CutLeft(4)
	}
	if picture := b.picture(); picture != nil {
		p.Picture(r.CutLeft(16).Centered(16, 16), picture)
		r.CutLeft(4)
	}
	p.Text(r, b.title(), Style{Color: ink})
}

// Tapped implements [fyne.Tappable].
func (b *Button) Tapped(*fyne.PointEvent) {
	b.Kit.Commit()
	b.Kit.hideTip()
	switch {
	case !b.enabled():
	case b.Spec.Menu != nil:
		b.setPart(-1) // the menu hides the pointer's leaving
		b.Kit.Menu(Below(b), b.Spec.Menu())
	default:
		b.Spec.Run()
		b.Refresh()
	}
}

// Check is a box that is ticked, clear, or mixed.
type Check struct {
	Hover
	// Wraps gives a text that is too long further lines. It is for a box whose width does not depend on its text.
	Wraps bool

	value Binding[bool]
}

// Check returns a tick box with a text after it.
func (k *Kit) Check(text string, value Binding[bool]) *Check {
	c := &Check{Hover: Hover{Kit: k}, value: value}
	lines := func() []string {
		if room := c.Size().Width - 21; c.Wraps && room > 60 && (Style{}).Width(text) > room {
			return Style{}.Wrap(text, room)
		}
		return []string{text}
	}
	height := func() float32 { return RowHeight + labelLineHeight*float32(len(lines())-1) }
	c.Init(c, func() fyne.Size { return fyne.NewSize(Style{}.Width(text)+24, height()) }, func(p *Pen, r Rect) {
		r = r.Centered(r.W, height())
		r.H = RowHeight
		box, border := r.CutLeft(16).Centered(16, 16), Border
		if c.Part() == 0 {
			border = Accent
		}
		p.Round(box, InputBackground, border)
		if on, uniform := value.Get(); !uniform {
			p.Fill(box.Centered(8, 2), Muted)
		} else if on {
			p.Icon(box, themes.IconCheck, Accent)
		}
		r.CutLeft(5)
		for _, line := range lines() {
			p.Text(r, line, Style{})
			r.Y += labelLineHeight
		}
	})
	return c
}

// Tapped implements [fyne.Tappable].
func (c *Check) Tapped(*fyne.PointEvent) {
	c.Kit.Commit()
	on, uniform := c.value.Get()
	c.value.Set(!on || !uniform)
	c.Refresh()
}
