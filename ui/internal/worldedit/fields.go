package worldedit

import (
	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/themes"
	"fio-editor/ui/internal/inspector"
	"fio-editor/ui/internal/kit"
)

// fields returns those of the world in front, if there is one.
func (p *properties) fields() document.Fields {
	if wd := p.world(); wd != nil {
		return wd.World().Fields
	}
	return nil
}

// fieldsShape sums up the names and kinds of some fields, which decide their rows.
func fieldsShape(fields document.Fields) (shape []string) {
	for _, f := range fields {
		shape = append(shape, f.Name, string(rune('a'+f.Value.Kind)), f.Value.Type, "(")
		for _, item := range f.Value.List {
			shape = append(shape, fieldsShape(document.Fields{{Value: item}})...)
		}
		shape = append(append(shape, fieldsShape(f.Value.Record)...), ")")
	}
	return shape
}

func (p *properties) changeFields(step string, change func(document.Fields) document.Fields) {
	if wd := p.world(); wd != nil {
		p.Work.Log.Report(wd.Do(step, func(w *world.World) error {
			w.Fields = change(w.Fields)
			return nil
		}))
	}
}

// typesLevel returns the level whose enums, records and entities the world's fields can name.
func (p *properties) typesLevel() *document.Level {
	if d := p.Work.Doc(); d != nil {
		return d.Level()
	}
	return document.NewLevel(document.NewSettings(document.ID{}.Derive("no level")))
}

// fieldRows appends the world's own fields.
func (p *properties) fieldRows() {
	p.form.Heading("World's fields", kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a field to the world", Run: p.askForField})
	values := inspector.ValueEditor{Form: p.form, Types: p.typesLevel, Assets: p.Work.Assets}
	for _, f := range p.fields() {
		value := func() document.Value {
			v, _ := p.fields().Get(f.Name)
			return v
		}
		values.Add(document.FieldDef{Name: f.Name}, inspector.Slot{
			Each: func(visit func(document.Value)) { visit(value()) },
			Change: func(change func(document.Value) document.Value) {
				p.changeFields("Set "+f.Name, func(all document.Fields) document.Fields { return all.With(f.Name, change(value())) })
			},
		}, kit.ButtonSpec{Icon: themes.IconClose, Tip: "Remove this field", Run: func() {
			p.changeFields("Remove field "+f.Name, func(all document.Fields) document.Fields { return all.Without(f.Name) })
		}})
	}
}

func (p *properties) askForField() {
	taken := func(name string) bool {
		_, has := p.fields().Get(name)
		return has
	}
	inspector.AskForField(p.Kit, p.typesLevel(), taken, func(f document.Field) {
		p.changeFields("Add field "+f.Name, func(all document.Fields) document.Fields { return all.With(f.Name, f.Value) })
	})
}
