package tileset

import (
	"fmt"
	"strings"

	"fio-editor/document"
	"fio-editor/themes"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
)

// fieldLists is the typed properties of one or several things.
type fieldLists struct {
	all    func() []document.Fields
	change func(step string, change func(document.Fields) document.Fields)
}

// union lists the fields that any of them has.
func (l fieldLists) union() (union document.Fields) {
	for _, fields := range l.all() {
		for _, f := range fields {
			if _, ok := union.Get(f.Name); !ok {
				union = append(union, f)
			}
		}
	}
	return union
}

func (l fieldLists) shape() string {
	var s strings.Builder
	document.Fields{{Value: document.Value{Record: l.union()}}}.Map(func(v document.Value) document.Value {
		fmt.Fprint(&s, v.Kind, len(v.List), ";")
		for _, f := range v.Record {
			s.WriteString(f.Name + ",")
		}
		return v
	})
	return s.String()
}

func (e *editor) fieldRows(f *kit.Form, l fieldLists) {
	f.Heading("Properties", kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a property", Run: func() {
		inspector.AskForField(e.Kit, e.Doc.Level(), func(name string) bool {
			_, taken := l.union().Get(name)
			return taken
		}, func(field document.Field) {
			l.change("Add property", func(fields document.Fields) document.Fields { return fields.With(field.Name, field.Value) })
		})
	}})
	if len(l.union()) == 0 {
		f.Note("None yet.")
	}
	values := inspector.ValueEditor{Form: f, Types: e.Doc.Level, Assets: e.Doc.Assets}
	if e.file == "" {
		values.Level = e.Doc.Level
	}
	for _, field := range l.union() {
		get := func(fields document.Fields) document.Value {
			if v, ok := fields.Get(field.Name); ok && v.Kind == field.Value.Kind {
				return v
			}
			return inspector.Blank(field.Value.Kind)
		}
		values.Add(document.FieldDef{Name: field.Name, Default: field.Value}, inspector.Slot{
			Each: func(visit func(document.Value)) {
				for _, fields := range l.all() {
					visit(get(fields))
				}
			},
			Change: func(change func(document.Value) document.Value) {
				l.change("Set "+field.Name, func(fields document.Fields) document.Fields {
					return fields.With(field.Name, change(get(fields)))
				})
			},
		}, kit.ButtonSpec{Icon: themes.IconClose, Tip: "Remove the property", Run: func() {
			l.change("Remove property", func(fields document.Fields) document.Fields { return fields.Without(field.Name) })
		}})
	}
}
