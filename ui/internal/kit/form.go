package kit

import (
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fio-editor/themes"
)

// Form is a column of labelled controls, each bound to a value.
type Form struct {
	// Object is what to put in a layout.
	Object *fyne.Container
	Kit    *Kit
	// LabelWidth is in points; zero makes it follow the form's width.
	LabelWidth float32

	last   *formLabel
	scroll *container.Scroll
	// wanted is the row that the next Rescroll brings to the top; zero is none.
	wanted int
}

// Form returns an empty form.
func (k *Kit) Form() *Form { return &Form{Object: Column(3), Kit: k} }

// Scrolling returns the form in a scroller, with a margin.
func (f *Form) Scrolling() fyne.CanvasObject {
	f.scroll = container.NewVScroll(Pad(7, 5, f.Object))
	f.scroll.OnScrolled = func(fyne.Position) { f.Kit.hideTip() } // another row is under the pointer now
	return f.scroll
}

// Rescroll fits the scroller to new rows, and goes to the first if toTop is set.
func (f *Form) Rescroll(toTop bool) {
	f.scroll.Refresh()
	if toTop {
		f.scroll.ScrollToTop()
	}
	if f.wanted > 0 && f.wanted < len(f.Object.Objects) {
		f.Update()
		room := f.scroll.Content.MinSize().Height - f.scroll.Size().Height
		f.scroll.ScrollToOffset(fyne.NewPos(0, max(min(f.Object.Objects[f.wanted].Position().Y, room), 0)))
	}
	f.wanted = 0
}

// Rows returns how many rows there are.
func (f *Form) Rows() int { return len(f.Object.Objects) }

// Reveal has the next [Form.Rescroll] show a row and those after it.
func (f *Form) Reveal(row int) { f.wanted = row }

// ScrollToEnd shows the last row of a form that scrolls.
func (f *Form) ScrollToEnd() {
	f.scroll.Refresh()
	f.scroll.ScrollToBottom()
}

// Clear removes all rows.
func (f *Form) Clear() {
	if e, ok := f.Kit.Canvas.Focused().(*entry); ok && e.field != nil && e.field.editing && holds(f.Object, e.field) {
		f.Kit.Canvas.Unfocus() // or it would keep the keyboard, unseen
	}
	f.Object.Objects = nil
}

func holds(o fyne.CanvasObject, field *Field) bool {
	c, ok := o.(*fyne.Container)
	return o == field || ok && slices.ContainsFunc(c.Objects, func(child fyne.CanvasObject) bool { return holds(child, field) })
}

// Update shows the present values.
func (f *Form) Update() { f.Object.Refresh() }

// Add appends any object, across the whole width.
func (f *Form) Add(o fyne.CanvasObject) { f.Object.Objects = append(f.Object.Objects, o) }

type formLabel struct {
	Hover
	help string
}

// Row appends a label and a control. The row asks for no width.
func (f *Form) Row(label string, control fyne.CanvasObject) *Form {
	l := &formLabel{Hover: Hover{Kit: f.Kit}}
	l.TipAt = func(fyne.Position) string {
		if l.help == "" && (Style{}).Width(label) > l.Size().Width {
			return label
		}
		return l.help
	}
	l.Init(l, Fixed(0, 0), func(p *Pen, r Rect) { p.Text(r.CutTop(RowHeight), label, Style{Color: Muted}) })
	f.last = l
	f.Add(container.New(&layoutFuncs{
		minSize: func([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, control.MinSize().Height) },
		arrange: func(_ []fyne.CanvasObject, r Rect) {
			width := f.LabelWidth
			if width == 0 {
				width = min(max(r.W*0.32, 64), 130)
			}
			r.CutLeft(width - 4).Place(l)
			r.CutLeft(4)
			r.Place(control)
		},
	}, l, control))
	return f
}

// Help gives the row last added a tooltip.
func (f *Form) Help(text string) { f.last.help = text }

// Heading appends a title, with small buttons at its right.
func (f *Form) Heading(title string, buttons ...ButtonSpec) {
	row := Row(0, Grow(Text(title, Style{Bold: true})))
	for _, b := range buttons {
		row.Add(f.Kit.Button(b))
	}
	if len(f.Object.Objects) > 0 {
		f.Add(Painted(Fixed(0, 5), func(p *Pen, r Rect) { p.Fill(r.CutBottom(1), Rule) }))
	}
	f.Add(row)
}

// Note appends a muted paragraph.
func (f *Form) Note(text string) { f.Add(Note(func() string { return text }, Style{Color: Muted})) }

// Value appends a text that cannot be edited.
func (f *Form) Value(label string, text func() string) *Form {
	return f.Row(label, NewLabel(text, Style{}))
}

// Text appends a text field.
func (f *Form) Text(label string, value Binding[string]) *Form {
	return f.Row(label, f.Kit.Field(value))
}

// Number appends a number field.
func (f *Form) Number(label string, value Binding[float64], limits Range) *Form {
	return f.Row(label, f.Kit.Number(value, limits))
}

// Numbers appends several number fields; prefixes has a word for each.
func (f *Form) Numbers(label, prefixes string, limits Range, values ...Binding[float64]) *Form {
	return f.Row(label, f.Kit.Numbers(prefixes, limits, values...))
}

// Percent appends a slider from 0 to 1.
func (f *Form) Percent(label string, value Binding[float64]) *Form {
	return f.Row(label, f.Kit.Slider(value, Range{Max: 1, Step: 0.01}, func(v float64) string { return fmt.Sprintf("%.0f %%", v*100) }))
}

// Check appends a tick box.
func (f *Form) Check(label string, value Binding[bool]) *Form {
	return f.Row(label, f.Kit.Check("", value))
}

// Choice appends a drop-down.
func (f *Form) Choice(label string, value Binding[int], names ...string) *Form {
	return f.Row(label, f.Kit.Choice(value, names...))
}

// Color appends a colour field; see [Kit.ColorField].
func (f *Form) Color(label string, value Binding[color.NRGBA], none string) *Form {
	return f.Row(label, f.Kit.ColorField(value, none))
}

// File appends a file field; see [Kit.FileField].
func (f *Form) File(label string, value Binding[string], extensions []string) *Form {
	return f.Row(label, f.Kit.FileField(label, value, extensions))
}

// FileField returns a button that names a file and chooses another, beside one that clears it.
func (k *Kit) FileField(title string, value Binding[string], extensions []string) fyne.CanvasObject {
	var row *fyne.Container
	set := func(file string) {
		value.Set(file)
		row.Refresh()
	}
	choose := k.Button(ButtonSpec{Look: Raised, Icon: themes.IconOpen, Title: func() string {
		switch file, uniform := value.Get(); {
		case !uniform:
			return "mixed"
		case file == "":
			return "Choose…"
		default:
			return filepath.Base(file)
		}
	}, Run: func() {
		file, _ := value.Get()
		k.ChooseFile(FileSpec{Title: title, Verb: "Choose", Extensions: extensions, Start: file, Chosen: func(file string) error {
			set(file)
			return nil
		}})
	}})
	choose.TipAt = func(fyne.Position) string {
		file, _ := value.Get()
		return file
	}
	row = Row(2, Grow(choose), k.Button(ButtonSpec{Icon: themes.IconClose, Tip: "Clear", Run: func() { set("") }}))
	return row
}

// LongField returns a text field beside a button that edits the text on several lines.
func (k *Kit) LongField(title string, value Binding[string]) fyne.CanvasObject {
	field := k.Field(value)
	expand := func() {
		text, _ := value.Get()
		area := k.TextArea(&text)
		k.Dialog(DialogSpec{
			Title: title, Size: fyne.NewSize(480, 320), Body: area, Answers: []Answer{Cancel(), {Title: "OK", Run: func() error {
				value.Set(text)
				field.Refresh()
				return nil
			}}},
		})
		if f, ok := area.(fyne.Focusable); ok {
			k.Canvas.Focus(f)
		}
	}
	// A field has one line, and would lose the others.
	field.instead = func() bool {
		text, _ := value.Get()
		if strings.Contains(text, "\n") {
			expand()
		}
		return strings.Contains(text, "\n")
	}
	return Row(0, Grow(field), k.Button(ButtonSpec{Icon: themes.IconMore, Tip: "Edit on several lines", Run: expand}))
}

// EditFirst gives the keyboard to the first text field within an object, if there is one.
func EditFirst(o fyne.CanvasObject) bool {
	switch o := o.(type) {
	case *Field:
		o.Edit()
		return true
	case *fyne.Container:
		return slices.ContainsFunc(o.Objects, EditFirst)
	}
	return false
}
