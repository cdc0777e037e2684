package classedit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/themes"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
)

type def = *document.FieldDef

// def returns the chosen field of a class; a class with none has a blank one.
func (e *editor) def(c class) def {
	if e.field < len(c.Defs) {
		return &c.Defs[e.field]
	}
	return &document.FieldDef{}
}

func (e *editor) fieldShape() string {
	d := e.def(e.chosen.class)
	shape := fmt.Sprint(e.field, partCount(e.chosen.class), typeTitle(d), d.Choices, d.Flags, d.Extensions, valueShape(d.Default))
	for _, t := range e.doc.Level().Types() {
		if t.ID != e.chosen.class.ID { // which changes with each edit of it
			shape += fmt.Sprintf("%p", t)
		}
	}
	return shape
}

// partCount returns how many rows a class has in the right pane: its fields, or the values of an enum.
func partCount(c class) int {
	switch {
	case c == nil:
		return 0
	case c.Kind == document.EnumClass:
		return len(c.Enum.Values)
	}
	return len(c.Defs)
}

func (e *editor) showsEnum() bool {
	return e.chosen.class != nil && e.chosen.class.Kind == document.EnumClass
}

// partsNoun says what the right pane lists.
func (e *editor) partsNoun() string {
	if e.showsEnum() {
		return "values"
	}
	return "fields"
}

func valueShape(v document.Value) string {
	shape := fmt.Sprint(v.Kind, "(")
	for _, item := range v.List {
		shape += valueShape(item)
	}
	for _, f := range v.Record {
		shape += f.Name + valueShape(f.Value)
	}
	return shape + ")"
}

func (e *editor) fieldPane() fyne.CanvasObject {
	count := func() int { return partCount(e.chosen.class) }
	e.fields = e.kit.List(count, func(i int) kit.Line {
		if e.showsEnum() {
			return e.valueLine(i)
		}
		d := &e.chosen.class.Defs[i]
		return kit.Line{Text: d.Name, Detail: typeTitle(d), Selected: i == e.field, Tip: d.Help}
	})
	e.fields.Empty = func() string {
		if !e.editable() {
			return "It has no " + e.partsNoun() + "."
		}
		return "It has no " + e.partsNoun() + ". Add one with +."
	}
	e.fields.OnClick = func(c kit.Click) {
		e.field = c.Index
		e.update()
	}
	e.fields.CanDrop = func(_ int, to kit.Drop) bool { return e.editable() && to.Side != 0 }
	e.fields.OnDrop = func(from int, to kit.Drop) {
		index := to.Index + max(to.Side, 0)
		if index > from {
			index--
		}
		e.moveField(from, index)
	}
	has := func(step int) func() bool {
		return func() bool { return e.editable() && e.field+step >= 0 && e.field+step < count() }
	}
	e.addField = e.kit.Button(kit.ButtonSpec{
		Icon: themes.IconAdd, Text: "Field", Tip: "Add a field", Enabled: e.editable, Menu: e.newFields,
	})
	e.addValue = e.addValuesButton()
	return kit.Column(4, e.bar(
		kit.Grow(kit.NewLabel(func() string { return kit.Sentence(e.partsNoun()) }, kit.Style{Bold: true})), e.addField, e.addValue,
		e.button(themes.IconUp, "Move up", has(-1), func() { e.moveField(e.field, e.field-1) }),
		e.button(themes.IconDown, "Move down", has(1), func() { e.moveField(e.field, e.field+1) }),
		e.button(themes.IconDelete, "Delete it; entities keep their values", has(0), func() {
			e.change(e.partsNoun(), func(c class) error {
				if e.showsEnum() {
					c.Enum.Values = slices.Delete(c.Enum.Values, e.field, e.field+1)
				} else {
					c.Defs = slices.Delete(c.Defs, e.field, e.field+1)
				}
				return nil
			})
		}),
	), kit.Sized(0, 180, kit.On(kit.InputBackground, e.fields.Object())), kit.Grow(e.fieldForm.Scrolling()))
}

func (e *editor) hasField(name string) bool {
	_, has := e.chosen.class.Def(name)
	return has
}

func (e *editor) newFields() (items []kit.Item) {
	for _, t := range e.types() {
		if t.named != nil && t.named.Type == e.chosen.class.Name && isType(e.chosen.class) {
			continue // a record can hold a list of its own kind, but not itself
		}
		items = append(items, kit.Item{Title: t.title, Run: func() {
			e.kit.AskText("New field: "+strings.ToLower(t.title), "Add", uniqueName("field", e.hasField), func(name string) error {
				name, err := checkName(name, "field", e.hasField)
				if err != nil {
					return err
				}
				e.field = len(e.chosen.class.Defs)
				e.change("fields", func(c class) error {
					c.Defs = append(c.Defs, retyped(document.FieldDef{Name: name}, t))
					return nil
				})
				e.fields.Reveal(e.field)
				return nil
			})
		}})
	}
	return items
}

func (e *editor) moveField(from, to int) {
	e.field = to
	e.change("order of "+e.partsNoun(), func(c class) error {
		if e.showsEnum() {
			c.Enum.Values = moved(c.Enum.Values, from, to)
		} else {
			c.Defs = moved(c.Defs, from, to)
		}
		return nil
	})
	e.fields.Reveal(to)
}

func moved[T any](list []T, from, to int) []T {
	item := list[from]
	return slices.Insert(slices.Delete(list, from, from+1), to, item)
}

// part binds a control to a member of the chosen field.
func part[T any](e *editor, name string, at func(def) *T) kit.Binding[T] {
	return member(e, name, func(c class) *T { return at(e.def(c)) })
}

// limit binds a control to one end of the chosen field's range, and brings its default inside.
func limit(e *editor, at func(def) *float64) kit.Binding[float64] {
	whole := part(e, "range", func(d def) def { return d })
	return kit.Convert(whole, func(d document.FieldDef) float64 { return *at(&d) }, func(v float64) document.FieldDef {
		d, _ := whole.Get()
		*at(&d) = v
		if d.Min < d.Max && d.Default.Kind == document.IntValue {
			d.Default.Int = min(max(d.Default.Int, int64(math.Ceil(d.Min))), int64(math.Floor(d.Max)))
		} else if d.Min < d.Max && d.Default.Kind == document.FloatValue {
			d.Default.Float = min(max(d.Default.Float, d.Min), d.Max)
		}
		return d
	})
}

func (e *editor) buildFieldForm() {
	f, d := e.fieldForm, e.def(e.chosen.class)
	f.Clear()
	kit.Show(e.addField, !e.showsEnum())
	kit.Show(e.addValue, e.showsEnum())
	if partCount(e.chosen.class) == 0 {
		return
	}
	if e.showsEnum() {
		e.buildValueForm()
		return
	}
	if !e.editable() {
		describeField(f, d)
		return
	}
	f.Text("Name", property(e, "field's name", func(c class) string { return e.def(c).Name }, func(c class, name string) (err error) {
		choosesLook := c.LookField == e.def(c).Name
		e.def(c).Name, err = checkName(name, "field", func(name string) bool { return name != e.def(c).Name && e.hasField(name) })
		if choosesLook {
			c.LookField = e.def(c).Name
		}
		return err
	}))
	e.typeRows()
	f.Text("Label", part(e, "label", func(d def) *string { return &d.Label })).Help("What the inspector shows in place of the name")
	f.Row("Help", f.Kit.LongField("Help", part(e, "help", func(d def) *string { return &d.Help })))
	e.listRows(fieldTypes[typeOf(d)])
	if limited := *cmp.Or(d.Item, &d.Default); limited.Type == "" && d.Item != nil {
		e.limits(fieldType{kind: limited.Kind})
	} else if limited.Type == "" {
		e.limits(fieldTypes[typeOf(d)])
	}
	value, shown := part(e, "default", func(d def) *document.Value { return &d.Default }), *d
	shown.Min, shown.Max = 0, 0 // the range may be typed after the default
	shown.Default.Text = ""     // so that an enum may start with no value
	shown.Name = "Default"
	shown.Label = ""
	shown.Help = "What an entity has until it is given a value"
	inspector.ValueEditor{Form: f, Types: e.doc.Level, Assets: e.work.Assets}.Add(shown, inspector.Slot{
		Each:   func(visit func(document.Value)) { visit(e.def(e.chosen.class).Default) },
		Change: func(change func(document.Value) document.Value) { value.Set(change(e.def(e.chosen.class).Default)) },
	}, kit.ButtonSpec{Icon: themes.IconReset, Tip: "Clear", Run: func() {
		blank := inspector.Blank(d.Default.Kind)
		blank.Type = d.Default.Type
		if len(d.Choices) > 0 && blank.Kind == document.TextValue {
			blank.Text = d.Choices[0]
		}
		value.Set(blank)
	}})
}

// limits appends the rows that say which values a field may have.
func (e *editor) limits(t fieldType) {
	f := e.fieldForm
	list := func(label, help string, get func(def) []string, set func(def, []string) error) {
		f.Row(label, f.Kit.LongField(label, words(property(e, strings.ToLower(label),
			func(c class) []string { return get(e.def(c)) }, func(c class, list []string) error { return set(e.def(c), list) })))).
			Help(help)
	}
	switch {
	case t.choices:
		list("Choices", "With commas between", func(d def) []string { return d.Choices }, setChoices)
	case t.flags:
		list("Flags", "With commas between. They are worth 1, 2, 4 and so on", flagLabels, setFlags)
	case t.kind == document.FileValue:
		list("Kinds", "Extensions such as .wav, with commas between; none allows any", func(d def) []string {
			return d.Extensions
		}, func(d def, list []string) error {
			for i, extension := range list {
				list[i] = "." + strings.ToLower(strings.TrimLeft(extension, "*."))
			}
			d.Extensions = list
			return nil
		})
	case t.kind == document.IntValue || t.kind == document.FloatValue || t.kind == document.VectorValue:
		f.Numbers("Range", "From To", kit.Range{Whole: t.kind == document.IntValue},
			limit(e, func(d def) *float64 { return &d.Min }), limit(e, func(d def) *float64 { return &d.Max }),
		).Help("It applies when the first is less than the second")
	}
}

func setChoices(d def, choices []string) error {
	if len(choices) == 0 {
		return errors.New("a choice needs something to choose")
	}
	var labels []string
	for _, choice := range choices {
		if i := slices.Index(d.Choices, choice); i >= 0 && len(d.ChoiceLabels) > 0 {
			choice = d.ChoiceLabels[i]
		}
		labels = append(labels, choice)
	}
	d.Choices, d.ChoiceLabels = choices, labels
	if slices.Equal(labels, choices) {
		d.ChoiceLabels = nil
	}
	if !slices.Contains(choices, d.Default.Text) {
		d.Default.Text = choices[0]
	}
	return nil
}

func flagLabels(d def) (labels []string) {
	for _, flag := range d.Flags {
		labels = append(labels, flag.Label)
	}
	return labels
}

// setFlags keeps the bit of each flag that stays or is only renamed, since entities hold those bits.
func setFlags(d def, labels []string) error {
	if len(labels) == 0 || len(labels) > 62 {
		return errors.New("a field has from 1 to 62 flags")
	}
	old := flagLabels(d)
	flags := make([]document.Flag, len(labels))
	used := int64(0)
	for i, label := range labels {
		flags[i].Label = label
		if j := slices.Index(old, label); j >= 0 {
			flags[i].Bit = d.Flags[j].Bit
		} else if i < len(old) && !slices.Contains(labels, old[i]) {
			flags[i].Bit = d.Flags[i].Bit
		}
		used |= flags[i].Bit
	}
	for i := range flags {
		if flags[i].Bit == 0 {
			flags[i].Bit = ^used & (used + 1)
			used |= flags[i].Bit
		}
	}
	d.Flags, d.Default.Int = flags, d.Default.Int&used
	return nil
}

// describeField shows a field that cannot be edited.
func describeField(f *kit.Form, d def) {
	f.Heading(cmp.Or(d.Label, d.Name))
	f.Note(d.Help)
	readOnlyRow(f, "Type", typeTitle(d))
	if text, ok := classes.Convert(d.Default, document.TextValue); ok {
		readOnlyRow(f, "Default", text.Text)
	}
	if d.Min < d.Max {
		readOnlyRow(f, "Range", kit.FormatNumber(d.Min)+" to "+kit.FormatNumber(d.Max))
	}
	readOnlyRow(f, "Kinds", strings.Join(d.Extensions, ", "))
	for i, choice := range d.Choices {
		if i < len(d.ChoiceLabels) {
			choice += ": " + d.ChoiceLabels[i]
		}
		readOnlyRow(f, "Choice", choice)
	}
	for _, flag := range d.Flags {
		readOnlyRow(f, fmt.Sprint("Flag ", flag.Bit), flag.Label)
	}
}
