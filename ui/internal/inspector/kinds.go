package inspector

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/ui/internal/kit"
)

// ValueType is a kind of value, or one of the user's enums and records.
type ValueType struct {
	Title string
	// Blank is the value that a new field of the type starts with.
	Blank document.Value
}

var kindNames = [...]string{
	"Text", "Yes or no", "Whole number", "Number", "Colour", "Vector", "File", "Entity", "List", "Record", "Point", "Tile",
}

// Blank returns the value that a new field of a kind starts with.
func Blank(kind document.ValueKind) document.Value {
	v := document.Value{Kind: kind}
	if kind == document.ColorValue {
		v.Color = document.Color{R: 255, G: 255, B: 255, A: 255}
	}
	return v
}

// NamedTypes lists the enums and records that a level knows. An enum starts at its first value, and one with flags at none.
func NamedTypes(level *document.Level) (types []ValueType) {
	for _, c := range level.Types() {
		t := ValueType{c.Name + " (" + c.Kind.String() + ")", document.Value{Kind: document.RecordValue, Type: c.Name}}
		if c.Kind == document.EnumClass {
			t.Blank = c.EnumValue(0)
			if c.Enum.Flags {
				t.Blank = c.EnumValue()
			}
		}
		types = append(types, t)
	}
	return types
}

// ValueTypes lists all the types that a value can have in a level.
func ValueTypes(level *document.Level) (types []ValueType) {
	for kind, name := range kindNames {
		types = append(types, ValueType{name, Blank(document.ValueKind(kind))})
	}
	return append(types, NamedTypes(level)...)
}

// AskForField asks for the name and type of a new field.
func AskForField(k *kit.Kit, level *document.Level, taken func(name string) bool, add func(document.Field)) {
	var name string
	var chosen int
	var titles []string
	types := ValueTypes(level)
	for _, t := range types {
		titles = append(titles, t.Title)
	}
	form, field := k.Form(), k.Field(kit.Bind(&name))
	form.Row("Name", field).Choice("Type", kit.Bind(&chosen), titles...)
	k.Dialog(kit.DialogSpec{Title: "Add a field", Body: form.Object, Size: fyne.NewSize(320, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Add", Run: func() error {
			name = strings.TrimSpace(name)
			if name == "" || taken(name) {
				return errors.New("type a name that no other field has")
			}
			add(document.Field{Name: name, Value: types[chosen].Blank})
			return nil
		}},
	}})
	field.Edit()
}
