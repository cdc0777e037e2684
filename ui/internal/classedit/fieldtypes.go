package classedit

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
)

// fieldType is a kind of value, and for some of them a way to choose it.
type fieldType struct {
	title                string
	kind                 document.ValueKind
	choices, flags, path bool
	// named is the first value of one of the user's enums or records.
	named *document.Value
}

var fieldTypes = []fieldType{
	{title: "Yes or no", kind: document.BoolValue}, {title: "Whole number", kind: document.IntValue},
	{title: "Number", kind: document.FloatValue},
	{title: "Text", kind: document.TextValue}, {title: "Colour", kind: document.ColorValue},
	{title: "Choice", kind: document.TextValue, choices: true}, {title: "Flags", kind: document.IntValue, flags: true},
	{title: "Vector", kind: document.VectorValue}, {title: "File", kind: document.FileValue}, {title: "Entity", kind: document.RefValue},
	{title: "Point", kind: document.PointValue}, {title: "Path", kind: document.ListValue, path: true},
	{title: "Tile", kind: document.TileValue},
	{title: "List", kind: document.ListValue}, {title: "Record", kind: document.RecordValue},
}

// typeOf returns the index of a field's type in fieldTypes, whatever enum or record it names.
func typeOf(d def) int {
	isPath := d.Default.Kind == document.ListValue && d.Item != nil && d.Item.Kind == document.PointValue
	return max(slices.IndexFunc(fieldTypes, func(t fieldType) bool {
		return t.kind == d.Default.Kind && t.choices == (t.kind == document.TextValue && len(d.Choices) > 0) &&
			t.flags == (t.kind == document.IntValue && len(d.Flags) > 0) && t.path == isPath
	}), 0)
}

// typeTitle names a field's type in a list.
func typeTitle(d def) string {
	t := fieldTypes[typeOf(d)]
	if d.Item != nil && t.kind == document.ListValue && !t.path {
		return "List of " + typeTitle(&document.FieldDef{Default: *d.Item})
	}
	return cmp.Or(d.Default.Type, t.title)
}

// types lists fieldTypes, and then the enums and records that the level knows.
func (e *editor) types() []fieldType {
	all := slices.Clone(fieldTypes)
	for _, t := range inspector.NamedTypes(e.doc.Level()) {
		all = append(all, fieldType{title: t.Title, kind: t.Blank.Kind, named: &t.Blank})
	}
	return all
}

// indexAmong returns the index of a field's type in a list of [editor.types].
func indexAmong(types []fieldType, d def) int {
	if i := slices.IndexFunc(types, func(t fieldType) bool { return t.named != nil && t.named.Type == d.Default.Type }); i >= 0 {
		return i
	}
	return typeOf(d)
}

// retyped returns a field of another type, with its default if that can be one.
func retyped(d document.FieldDef, t fieldType) document.FieldDef {
	out := document.FieldDef{Name: d.Name, Label: d.Label, Help: d.Help, Extra: d.Extra, Default: inspector.Blank(t.kind)}
	switch v, ok := classes.Convert(d.Default, t.kind); {
	case t.named != nil:
		out.Default = *t.named
	case t.path:
		out.Item = &document.Value{Kind: document.PointValue}
	case t.choices:
		out.Choices, out.Default.Text = []string{"first", "second"}, "first"
	case t.flags:
		out.Flags = []document.Flag{{Bit: 1, Label: "First"}, {Bit: 2, Label: "Second"}}
	case ok && d.Default.Kind != document.TextValue && (t.kind == document.IntValue || t.kind == document.FloatValue):
		out.Default = v
		out.Default.Type = ""
		out.Min = d.Min
		out.Max = d.Max
	}
	return out
}

// typeRows appends the type of the chosen field, and that of its items if it is a list.
func (e *editor) typeRows() {
	types := e.types()
	var titles []string
	for _, t := range types {
		titles = append(titles, t.title)
	}
	index := func(c class) int { return indexAmong(types, e.def(c)) }
	e.fieldForm.Choice("Type", property(e, "field's type", index, func(c class, i int) error {
		if i != index(c) {
			*e.def(c) = retyped(*e.def(c), types[i])
		}
		return nil
	}), titles...)
	if t := types[index(e.chosen.class)]; t.kind == document.ListValue && !t.path {
		e.itemType()
	}
}

func (e *editor) itemType() {
	types := slices.DeleteFunc(inspector.ValueTypes(e.doc.Level()), func(t inspector.ValueType) bool {
		return t.Blank.Kind == document.ListValue
	})
	titles := []string{"Anything"}
	for _, t := range types {
		titles = append(titles, t.Title)
	}
	index := func(c class) int {
		item := e.def(c).Item
		return 1 + slices.IndexFunc(types, func(t inspector.ValueType) bool {
			return item != nil && t.Blank.Type == item.Type && (item.Type != "" || t.Blank.Kind == item.Kind)
		})
	}
	e.fieldForm.Choice("Of", property(e, "type of items", index, func(c class, i int) error {
		d := e.def(c)
		if i == index(c) {
			return nil
		}
		*d = retyped(*d, fieldType{kind: document.ListValue})
		if i > 0 {
			d.Item = &types[i-1].Blank
		}
		return nil
	}), titles...).Help("The type of each item")
}

// listRows appends the length of a list, and how points are joined.
func (e *editor) listRows(t fieldType) {
	f := e.fieldForm
	if t.kind == document.ListValue {
		f.Numbers("Length", "From To", kit.Range{Max: 1 << 20, Whole: true},
			kit.Float(part(e, "length", func(d def) *int { return &d.MinItems })),
			kit.Float(part(e, "length", func(d def) *int { return &d.MaxItems })),
		).Help("How many items it may have; 0 is no limit")
	}
	if t.path {
		f.Choice("Lines", kit.Index(part(e, "lines", func(d def) *document.PointLines { return &d.Lines })),
			"Through the points", "A closed loop", "To each point", "None").Help("How the points are joined on the map")
	}
}
