package inspector

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// The depth and the count of rows at which records stop showing the members that they do not
// set, since types may hold each other without end.
const (
	maxDefaultDepth = 5
	maxDefaultRows  = 400
)

// items appends a row for each item of a list.
func (e ValueEditor) items(def document.FieldDef, slot Slot) {
	count := len(slot.first().List)
	for i := range count {
		item := fieldtype.Item(def)
		item.Name = fmt.Sprint(i + 1)
		remove := removal(slot, func(v *document.Value) {
			v.List = slices.Delete(slices.Clone(v.List), min(i, len(v.List)), min(i+1, len(v.List)))
		})
		remove.Enabled = func() bool { return count > def.MinItems }
		e.Add(item, slot.inner(func(v *document.Value) *document.Value {
			if i >= len(v.List) {
				return nil
			}
			return &v.List[i]
		}), remove)
	}
}

// members appends a row for each member of a record: those that its type declares, and then any others.
func (e ValueEditor) members(def document.FieldDef, slot Slot) {
	record := slot.first()
	if record.Kind != document.RecordValue {
		return
	}
	class := e.recordType(def, record)
	if class != nil {
		for _, member := range class.Defs {
			if _, set := record.Record.Get(member.Name); set || e.depth < maxDefaultDepth && e.Form.Rows() < maxDefaultRows {
				e.declaredMember(member, slot, class.Name)
			}
		}
	}
	for _, f := range record.Record {
		if _, declared := class.Def(f.Name); declared {
			continue
		}
		e.Add(document.FieldDef{Name: f.Name}, slot.inner(func(v *document.Value) *document.Value {
			if i := slices.IndexFunc(v.Record, func(x document.Field) bool { return x.Name == f.Name }); i >= 0 {
				return &v.Record[i].Value
			}
			return nil
		}), removal(slot, func(v *document.Value) { v.Record = v.Record.Without(f.Name) }))
	}
}

// recordType returns the type that a record names, or else the one that its field is declared with, or nil.
func (e ValueEditor) recordType(def document.FieldDef, record document.Value) *document.Class {
	if record.Type == "" {
		record.Type = def.Default.Type
	}
	return fieldtype.Record(e.Types(), record.Type)
}

// declaredMember appends a member that shows its default until it is set, and is stored only then.
func (e ValueEditor) declaredMember(def document.FieldDef, record Slot, typeName string) {
	get := func(v document.Value) document.Value {
		if member, ok := v.Record.Get(def.Name); ok {
			return member
		}
		return def.Default
	}
	slot := Slot{
		Each: func(visit func(document.Value)) { record.Each(func(v document.Value) { visit(get(v)) }) },
		Change: func(change func(document.Value) document.Value) {
			record.alter(func(v *document.Value) { v.Type, v.Record = typeName, v.Record.With(def.Name, change(get(*v))) })
		},
	}
	e.Add(def, slot, kit.ButtonSpec{
		Icon: themes.IconReset, Tip: "Back to the default",
		Enabled: func() bool {
			_, set := record.first().Record.Get(def.Name)
			return set
		},
		Run: func() { record.alter(func(v *document.Value) { v.Record = v.Record.Without(def.Name) }) },
	})
}

// listControl returns the button that adds an item.
func (e ValueEditor) listControl(def document.FieldDef, slot Slot) fyne.CanvasObject {
	hasRoom := func() bool { return def.MaxItems == 0 || len(slot.first().List) < def.MaxItems }
	add := func(item document.Value) {
		slot.alter(func(v *document.Value) { v.List = append(slices.Clip(v.List), item) })
	}
	button, items := kit.ButtonSpec{Icon: themes.IconAdd, Text: "Item", Enabled: hasRoom}, slot.first().List
	switch {
	case fieldtype.IsPath(def, slot.first()) && e.pickPoints != nil:
		button.Icon, button.Look = themes.IconPicker, kit.Raised
		button.Text, button.Tip = "Add Points", "Click them in a view, and press Esc after the last"
		button.Run = func() {
			var last document.Vec3
			if now := slot.first().List; len(now) > 0 && def.Lines != document.StarLines {
				last = now[len(now)-1].Vector
			}
			e.pickPoints(last, func(at document.Vec3) bool {
				add(fieldtype.Point(at))
				return hasRoom()
			})
		}
	case def.Item != nil:
		button.Run = func() { add(*def.Item) }
	case len(items) > 0: // a list goes on in the type that it has
		next := Blank(items[len(items)-1].Kind)
		next.Type = items[len(items)-1].Type
		button.Run = func() { add(next) }
	default:
		button.Menu = func() (menu []kit.Item) {
			for _, t := range ValueTypes(e.Types()) {
				menu = append(menu, kit.Item{Title: t.Title, Run: func() { add(t.Blank) }})
			}
			return menu
		}
	}
	return e.Form.Kit.Button(button)
}

// recordControl names a record's type, or without one is the button that adds a member.
func (e ValueEditor) recordControl(def document.FieldDef, slot Slot) fyne.CanvasObject {
	if class := e.recordType(def, slot.first()); class != nil {
		return kit.Pad(6, 0, kit.Text(class.Name, kit.Style{Color: kit.Muted}))
	}
	k := e.Form.Kit
	return k.Button(kit.ButtonSpec{Icon: themes.IconAdd, Text: "Member", Run: func() {
		AskForField(k, e.Types(), func(name string) bool {
			_, has := slot.first().Record.Get(name)
			return has
		}, func(f document.Field) {
			slot.alter(func(v *document.Value) { v.Record = v.Record.With(f.Name, f.Value) })
		})
	}})
}
