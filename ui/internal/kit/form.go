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

	// Folded, if set, makes headings fold their rows away, and lists the keys of the sections that are folded.
	Folded *[]string

	last     *formLabel
	sections []*Section
	scroll   *container.Scroll
	// wanted is the row that the next Rescroll brings to the top; zero is none.
	wanted int
	// pin holds a copy of the heading of the pinned section.
	pin    *fyne.Container
	pinned *Section
}

// Form returns an empty form.
func (k *Kit) Form() *Form {
	f := &Form{Object: Column(3), Kit: k, pin: container.NewStack()}
	f.pin.Hide()
	return f
}

// Rows returns how many rows there are.
func (f *Form) Rows() int { return len(f.Object.Objects) }

// Clear removes all rows.
func (f *Form) Clear() {
	if e, ok := f.Kit.Canvas.Focused().(*entry); ok && e.field != nil && e.field.editing && holds(f.Object, e.field) {
		f.Kit.Canvas.Unfocus() // or it would keep the keyboard, unseen
	}
	f.Object.Objects = nil
	f.sections = nil
	f.pinned, f.pin.Objects = nil, nil
	f.pin.Hide()
}

func holds(o fyne.CanvasObject, field *Field) bool {
	c, ok := o.(*fyne.Container)
	return o == field || ok && slices.ContainsFunc(c.Objects, func(child fyne.CanvasObject) bool { return holds(child, field) })
}

// Update shows the present values.
func (f *Form) Update() {
	for _, section := range f.sections {
		folded := section.folded() // another form may share the list
		for _, row := range section.rows {
			Show(row, !folded)
		}
	}
	f.Object.Refresh()
	if f.pinned != nil {
		f.placePin()
	}
}

// Add appends any object, across the whole width.
func (f *Form) Add(o fyne.CanvasObject) {
	f.Object.Objects = append(f.Object.Objects, o)
	if len(f.sections) > 0 {
		s := f.sections[len(f.sections)-1]
		s.rows = append(s.rows, o)
		if s.folded() {
			o.Hide()
		}
	}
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
	chosen := func() bool {
		file, uniform := value.Get()
		return file != "" || !uniform
	}
	row = Row(2, Grow(choose), k.Button(ButtonSpec{
		Icon: themes.IconClose, Tip: "Clear", Quiet: true, Enabled: chosen, Run: func() { set("") },
	}))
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
