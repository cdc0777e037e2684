package kit

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"fio-editor/themes"
)

// Field is a line of text that can be edited. At rest it is only painted, which
// keeps forms light and lets the wheel scroll them. Enter, Tab or a click
// elsewhere keeps the text, and Esc restores it.
type Field struct {
	Widget
	Placeholder string
	// Prefix is a muted word before the value, such as an axis.
	Prefix string
	Icon   themes.Icon
	// Live makes each keystroke a change, as in a search box.
	Live bool
	// Ignored is a character that cannot be typed.
	Ignored rune
	// OnKey, if set, sees keys first and reports whether it took one.
	OnKey func(*fyne.KeyEvent) bool
	// OnDone, if set, is called when editing ends.
	OnDone func()

	kit   *Kit
	value Binding[string]
	rest  *idleEntry
	entry *entry
	// shown is the text that the entry was given; an untouched field changes nothing.
	shown   string
	editing bool
	// valid, if set, says whether a text can be kept.
	valid func(string) bool
	// placeholder, if set, takes the place of Placeholder, and start gives the number that an empty field stands for.
	placeholder func() string
	start       func() float64
	// instead, if set, may edit the value another way, and reports whether it did.
	instead func() bool
}

// Field returns a text field.
func (k *Kit) Field(value Binding[string]) *Field {
	f := &Field{kit: k, value: value}
	f.rest = &idleEntry{Hover: Hover{Kit: k}, field: f}
	f.rest.Init(f.rest, Fixed(0, 0), f.drawIdle)
	f.Init(f, Fixed(40, RowHeight), func(p *Pen, r Rect) {
		r = r.Centered(r.W, min(r.H, RowHeight+2))
		if f.editing {
			p.Child(r.Centered(r.W, max(r.H, f.entry.MinSize().Height)), f.entry)
			return
		}
		p.Child(r, f.rest)
		f.rest.Refresh()
	})
	return f
}

// Search returns a field that reports each keystroke.
func (k *Kit) Search(placeholder string, value Binding[string]) *Field {
	f := k.Field(value)
	f.Placeholder = placeholder
	f.Icon = themes.IconSearch
	f.Live = true
	return f
}

// SetTip gives the field a tooltip.
func (f *Field) SetTip(text string) { f.rest.TipAt = func(fyne.Position) string { return text } }

func (f *Field) drawIdle(p *Pen, r Rect) {
	border := Rule
	if f.rest.Part() == 0 {
		border = Border
	}
	p.Round(r, InputBackground, border)
	r = r.Inset(fieldMargin, 0)
	if f.Icon != "" {
		p.Icon(r.CutLeft(16), f.Icon, Muted)
		r.CutLeft(3)
	}
	text, uniform := f.value.Get()
	if f.Prefix != "" && (Style{}).Width(f.Prefix+" "+cmp.Or(text, f.placeholderText())) <= r.W {
		p.Text(r.CutLeft(Style{}.Width(f.Prefix)+4), f.Prefix, Style{Color: Faint})
	}
	switch {
	case !uniform && r.W < 40:
		p.Text(r, "–", Style{Color: Faint})
	case !uniform:
		p.Text(r, "mixed", Style{Color: Faint})
	case text == "":
		f.drawPlaceholder(p, r)
	default:
		p.Text(r, text, fitNumber(text, r.W))
	}
}

// Edit gives the field the keyboard, with all its text selected.
func (f *Field) Edit() {
	if f.instead != nil && f.instead() {
		return
	}
	if f.entry == nil {
		f.entry = &entry{field: f}
		f.entry.Wrapping, f.entry.Scroll = fyne.TextWrapOff, fyne.ScrollHorizontalOnly
		f.entry.ExtendBaseWidget(f.entry)
		f.entry.MinSize() // makes its renderer, without which it takes no keys
		f.entry.OnChanged = func(text string) {
			if f.Live && f.editing {
				f.keep(text)
			}
		}
	}
	f.Reload()
	f.editing = true
	f.Refresh()
	f.kit.Canvas.Focus(f.entry)
	f.entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// Reload shows the bound value in a field that is being edited.
func (f *Field) Reload() {
	text, uniform := f.value.Get()
	if !uniform {
		text = ""
	}
	f.shown = text
	if f.entry != nil {
		f.entry.SetPlaceHolder(f.placeholderText())
		f.entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyHome}) // drops the selection
		f.entry.SetText(text)
		f.entry.CursorColumn = len([]rune(text))
	}
	f.Refresh()
}

func (f *Field) keep(text string) {
	if text != f.shown && (f.valid == nil || f.valid(text)) {
		f.shown = text
		f.kit.Try(func() { f.value.Set(text) })
	}
}

func (f *Field) finish() {
	if f.editing {
		f.editing = false
		f.keep(f.entry.Text)
		f.Refresh()
		if f.OnDone != nil {
			f.OnDone()
		}
	}
}

// idleEntry stands for the entry until a click or Tab reaches it.
type idleEntry struct {
	Hover
	field *Field
}

func (r *idleEntry) Tapped(*fyne.PointEvent) { r.field.Edit() }
func (r *idleEntry) FocusLost()              {}
func (r *idleEntry) TypedRune(rune)          {}
func (r *idleEntry) TypedKey(*fyne.KeyEvent) {}
func (r *idleEntry) Cursor() desktop.Cursor  { return desktop.TextCursor }

func (r *idleEntry) FocusGained() {
	// A field that edits elsewhere would open again whenever its dialog closed.
	if text, _ := r.field.value.Get(); !strings.Contains(text, "\n") {
		r.field.Edit()
	}
}

// entry is Fyne's, with the keys of a field.
type entry struct {
	widget.Entry
	field *Field // nil in a text area
	kit   *Kit
}

func (e *entry) owner() *Kit {
	if e.field != nil {
		return e.field.kit
	}
	return e.kit
}

func (e *entry) FocusGained() {
	if f := e.field; f != nil && !f.editing { // the window has the keyboard again
		f.editing = true
		f.Refresh()
	}
	e.Entry.FocusGained()
}

func (e *entry) FocusLost() {
	e.Entry.FocusLost()
	// The entry's own menu of Cut, Copy and Paste is an overlay that the kit did not open.
	if f := e.field; f != nil && len(f.kit.Canvas.Overlays().List()) <= len(f.kit.layers) {
		f.finish()
	}
}

func (e *entry) TypedKey(key *fyne.KeyEvent) {
	f, k := e.field, e.owner()
	switch {
	case f != nil && f.editing && f.OnKey != nil && f.OnKey(key):
	case key.Name == fyne.KeyEscape:
		if f != nil && !f.Live {
			e.SetText(f.shown)
		} else if f != nil && f.Icon == themes.IconSearch {
			e.SetText("")
		}
		k.Canvas.Unfocus()
		k.TypedKey(key)
	case f != nil && (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter):
		k.Canvas.Unfocus()
		k.TypedKey(key)
	case len(key.Name) > 1 && key.Name[0] == 'F' && !k.HasPopUp(): // F1 to F12 mean nothing in text
		k.Canvas.Unfocus()
		if typed := k.Canvas.OnTypedKey(); typed != nil {
			typed(key)
		}
	default:
		e.Entry.TypedKey(key)
	}
}

func (e *entry) TypedRune(r rune) {
	if e.field == nil || r != e.field.Ignored {
		e.Entry.TypedRune(r)
	}
}

func (e *entry) TypedShortcut(s fyne.Shortcut) {
	if custom, ok := s.(*desktop.CustomShortcut); ok && len(custom.KeyName) == 1 {
		e.owner().Commit()
		e.owner().TypedShortcut(s)
		return
	}
	e.Entry.TypedShortcut(s)
}

// TextArea returns a box for several lines of text, which writes each change to text.
func (k *Kit) TextArea(text *string) fyne.CanvasObject {
	e := &entry{kit: k}
	e.MultiLine = true
	e.Wrapping = fyne.TextWrapWord
	e.Text = *text
	e.OnChanged = func(s string) { *text = s }
	e.ExtendBaseWidget(e)
	return e
}

// Range limits a number. The zero Range allows any.
type Range struct {
	Min, Max float64 // they apply when Min < Max
	Whole    bool
	// Step is what the up and down arrows add; zero means 1.
	Step float64
}

// Clamp returns the allowed number nearest to v.
func (r Range) Clamp(v float64) float64 {
	if r.Min >= r.Max {
		r.Min, r.Max = -1e15, 1e15
	}
	if r.Whole {
		v = math.Round(v)
	}
	return min(max(v, r.Min), r.Max)
}

// ParseNumber reads a number as people type it: with a point or a comma, or as
// a sum, difference, product or quotient of two.
func ParseNumber(text string) (float64, bool) {
	text = strings.NewReplacer(",", ".", " ", "", "−", "-").Replace(text)
	v, err := strconv.ParseFloat(text, 64)
	if i := strings.LastIndexAny(text, "+-*/"); err != nil && i > 0 {
		a, errA := strconv.ParseFloat(text[:i], 64)
		b, errB := strconv.ParseFloat(text[i+1:], 64)
		if errA == nil && errB == nil {
			v, err = map[byte]float64{'+': a + b, '-': a - b, '*': a * b, '/': a / b}[text[i]], nil
		}
	}
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}

// FormatNumber writes a number without trailing zeros or rounding noise.
func FormatNumber(v float64) string {
	return strconv.FormatFloat(math.Round(v*1e6)/1e6+0, 'f', -1, 64)
}

// Number returns a field for a number. Text that is no number is not kept.
func (k *Kit) Number(value Binding[float64], limits Range) *Field {
	f := k.Field(Convert(value, FormatNumber, func(text string) float64 {
		v, _ := ParseNumber(text)
		return limits.Clamp(v)
	}))
	f.valid = func(text string) bool {
		_, ok := ParseNumber(text)
		return ok
	}
	f.OnKey = func(key *fyne.KeyEvent) bool {
		step := map[fyne.KeyName]float64{fyne.KeyUp: 1, fyne.KeyDown: -1}[key.Name]
		v, ok := ParseNumber(f.entry.Text)
		if f.entry.Text == "" && f.start != nil {
			v, ok = f.start(), true
		}
		if step == 0 || !ok {
			return false
		}
		if limits.Step > 0 {
			step *= limits.Step
		}
		value.Set(limits.Clamp(v + step))
		f.Reload()
		return true
	}
	return f
}

// Slider is a bar for a number within a range.
type Slider struct {
	Hover
	value  Binding[float64]
	limits Range
}

// Slider returns a slider that shows its value through format.
func (k *Kit) Slider(value Binding[float64], limits Range, format func(float64) string) *Slider {
	s := &Slider{Hover: Hover{Kit: k}, value: value, limits: limits}
	s.Init(s, Fixed(60, RowHeight), func(p *Pen, r Rect) {
		r = r.Centered(r.W, RowHeight)
		p.Round(r, InputBackground, Rule)
		v, uniform := value.Get()
		text, bar := "mixed", r.Inset(1, 1)
		if uniform {
			text = format(v)
			const stub = 6 // without it, a slider at its least looks like a text field
			p.Fill(bar.CutLeft(max(bar.W*float32((limits.Clamp(v)-limits.Min)/(limits.Max-limits.Min)), stub)), SelectionColor)
		}
		p.Text(r, text, Style{Align: fyne.TextAlignCenter})
	})
	return s
}

// MouseUp implements [desktop.Mouseable].
func (s *Slider) MouseUp(*desktop.MouseEvent) {}

// MouseDown implements [desktop.Mouseable].
func (s *Slider) MouseDown(e *desktop.MouseEvent) {
	left := e.AbsolutePosition.X - e.Position.X
	slide := func(at fyne.Position) {
		v := s.limits.Min + float64((at.X-left)/s.Size().Width)*(s.limits.Max-s.limits.Min)
		if step := s.limits.Step; step > 0 {
			v = math.Round(math.Round(v/step)*step*1e6) / 1e6
		}
		s.value.Set(s.limits.Clamp(v))
		s.Refresh()
	}
	s.Kit.Capture(e.Button, e.AbsolutePosition, Drag{Moved: slide})
	slide(e.AbsolutePosition)
}
