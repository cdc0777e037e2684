package classedit

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tilepick"
)

// enumRows appends how the fields of the chosen enum hold its values.
func (e *editor) enumRows() {
	f := e.classForm
	option := func(name string, at func(*document.Enum) *bool) kit.Binding[int] {
		return property(e, name, func(c class) int { return indexOf(*at(&c.Enum)) }, func(c class, i int) error {
			*at(&c.Enum) = i == 1
			return checkEnum(c.Enum)
		})
	}
	f.Choice("A field has", option("flags", func(x *document.Enum) *bool { return &x.Flags }), "One value", "Any number (flags)")
	f.Choice("Stored as", option("storage", func(x *document.Enum) *bool { return &x.Numbered }), "Names", "Numbers").
		Help("What your game reads: a value's name, or its place in the list from 0. Flags are names with commas, or bits")
	f.Note("Give a class a field of this type with + Field. " +
		"If you rename or move a value, the open levels follow, and closed ones do not.")
}

func checkEnum(e document.Enum) error {
	if e.Flags && e.Numbered && len(e.Values) > document.MaxEnumFlags {
		return fmt.Errorf("a number holds at most %d flags", document.MaxEnumFlags)
	}
	return nil
}

// value returns the chosen value of an enum; one with none has a blank one.
func (e *editor) value(c class) *document.EnumValue {
	if e.field < len(c.Enum.Values) {
		return &c.Enum.Values[e.field]
	}
	return &document.EnumValue{}
}

func (e *editor) valueLine(i int) kit.Line {
	enum := e.chosen.class.Enum
	line := kit.Line{Text: enum.Values[i].Name, Picture: e.icons.OfValue(e.work.Assets, enum.Values[i]), Selected: i == e.field}
	switch {
	case enum.Numbered && enum.Flags && i < document.MaxEnumFlags:
		line.Detail = fmt.Sprint(int64(1) << i)
	case enum.Numbered:
		line.Detail = fmt.Sprint(i)
	}
	return line
}

func hasValue(c class, name string) bool {
	return slices.ContainsFunc(c.Enum.Values, func(v document.EnumValue) bool { return v.Name == name })
}

func (e *editor) addValuesButton() fyne.CanvasObject {
	return e.kit.Button(kit.ButtonSpec{Icon: themes.IconAdd, Text: "Values", Tip: "Add values", Enabled: e.editable, Run: func() {
		e.kit.AskText("New values, with commas between", "Add", "", e.addValues)
	}})
}

func (e *editor) addValues(text string) error {
	grown := document.Copy(e.chosen.class)
	for name := range strings.SplitSeq(strings.Trim(text, ", "), ",") {
		name, err := checkName(name, "value", func(name string) bool { return hasValue(grown, name) })
		if err != nil {
			return err
		}
		value := fieldtype.NewValue(grown.Enum, name)
		value.Color = edit.ValueColor(1 + len(grown.Enum.Values)%8)
		grown.Enum.Values = append(slices.Clip(grown.Enum.Values), value)
	}
	if err := checkEnum(grown.Enum); err != nil {
		return err
	}
	e.field = len(e.chosen.class.Enum.Values)
	e.change("values", func(c class) error {
		c.Enum.Values = grown.Enum.Values
		return nil
	})
	e.fields.Reveal(e.field)
	return nil
}

func (e *editor) buildValueForm() {
	if !e.editable() {
		return
	}
	f := e.fieldForm
	f.Text("Name", property(e, "value's name", func(c class) string { return e.value(c).Name }, func(c class, name string) (err error) {
		if strings.Contains(name, ",") {
			return fmt.Errorf("%q has a comma, which parts one value from the next", name)
		}
		name, err = checkName(name, "value", func(name string) bool { return name != e.value(c).Name && hasValue(c, name) })
		*e.value(c) = fieldtype.RenamedValue(*e.value(c), name)
		return err
	}))
	f.Color("Colour", member(e, "value's colour", func(c class) *document.Color { return &e.value(c).Color }), "None")
	f.Row("Icon", e.picker().Button("Icon of the value", property(e, "icon", func(c class) tilepick.Part {
		return tilepick.Part{Image: e.value(c).Icon, Rect: e.value(c).IconRect}
	}, func(c class, part tilepick.Part) error {
		e.value(c).Icon, e.value(c).IconRect = part.Image, part.Rect
		return nil
	}))).Help("Shown in the inspector, and on the map by a class whose look follows the enum")
}
