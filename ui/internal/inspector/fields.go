package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/template"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/undo"
)

func writeFieldsShape(s *strings.Builder, fields document.Fields) {
	for _, f := range fields {
		s.WriteString(f.Name)
		writeValueShape(s, f.Value)
	}
}

func writeValueShape(s *strings.Builder, v document.Value) {
	fmt.Fprint(s, v.Kind, v.Type, "(")
	for _, item := range v.List {
		writeValueShape(s, item)
	}
	writeFieldsShape(s, v.Record)
	s.WriteString(")")
}

// effective returns an object with what it inherits from its tile, if it is an entity.
func (g *page) effective(o document.Object) document.Object {
	if e, ok := o.(entity); ok {
		return g.level().Effective(e)
	}
	return o
}

func (g *page) classOf(e entity) string { return g.level().Effective(e).Class }

// fromTile reports whether the tile of an object has a field.
func (g *page) fromTile(o document.Object, name string) bool {
	e, ok := o.(entity)
	if !ok {
		return false
	}
	_, has := g.level().Effective(&document.Entity{Sprite: e.Sprite}).Fields.Get(name)
	return has
}

// fieldSlot returns the slot of a field in the page's objects; those that lack it have fallback.
func (g *page) fieldSlot(name string, fallback document.Value) Slot {
	get := func(o document.Object) document.Value {
		if v, ok := g.effective(o).Head().Fields.Get(name); ok {
			return v
		}
		return fallback
	}
	// Each may leave out a value that it has given before.
	values := remembered(g, func() (distinct []document.Value) {
		for _, o := range g.subjects() {
			if v := get(o); !slices.ContainsFunc(distinct[:min(len(distinct), 8)], v.Equal) {
				distinct = append(distinct, v)
			}
		}
		return distinct
	})
	return Slot{
		Each: func(visit func(document.Value)) {
			for _, v := range values() {
				visit(v)
			}
		},
		Change: func(change func(document.Value) document.Value) {
			g.do(name, func(tx *undo.Tx) {
				for _, id := range g.ids {
					edit.Change(tx, id, func(o document.Object) { o.Head().Fields = o.Head().Fields.With(name, change(get(o))) })
				}
			})
		},
	}
}

// declaringClass returns the class that declares an object's fields, or nil. For a Quake map that is its FGD's worldspawn.
func declaringClass(level *document.Level, o document.Object) *document.Class {
	if s, ok := o.(settings); ok && s.Class == worldspawn {
		return level.Class(worldspawn)
	}
	return fieldtype.ClassOf(level, o)
}

// sharedClass returns the class that declares the fields of the page's objects, if they have one and the same.
func (g *page) sharedClass() *document.Class {
	if class, uniform := common(g, func(o document.Object) *document.Class { return declaringClass(g.level(), o) }, same); uniform {
		return class
	}
	return nil
}

// turnedBy reports whether the angles of a selected entity were read from a key of a Quake map.
func (g *page) turnedBy(key string) bool {
	return slices.ContainsFunc(g.subjects(), func(o document.Object) bool {
		e, ok := o.(*document.Entity)
		if !ok {
			return false
		}
		own, _ := quakemap.FacingKey(e)
		return own == key
	})
}

func (g *page) anyHas(name string) bool {
	return slices.ContainsFunc(g.subjects(), func(o document.Object) bool {
		_, has := o.Head().Fields.Get(name)
		return has
	})
}

func (g *page) remover(name, verb string, icon themes.Icon, tip string) kit.ButtonSpec {
	if g.fromTemplate(name) {
		return g.inheritor(template.Field(name))
	}
	return kit.ButtonSpec{Icon: icon, Tip: tip, Enabled: remembered(g, func() bool { return g.anyHas(name) }), Run: func() {
		each(g, verb+" "+name, func(o document.Object) { o.Head().Fields = o.Head().Fields.Without(name) })
	}}
}

func (g *page) editor() ValueEditor {
	pick := func(picked func(document.ID)) { entitytool.AskForEntity(g.doc.Controller, picked) }
	pickPoints := func(from document.Vec3, chosen func(document.Vec3) bool) {
		entitytool.AskForPoints(g.doc.Controller, entitytool.PointRequest{Owner: g.ids[0], From: from, Chosen: chosen})
	}
	return ValueEditor{
		Form: g.Form, Level: g.level, Types: g.level, Assets: g.doc.Assets,
		pick: pick, pickPoints: pickPoints, nameOf: g.nameOf, others: g.otherRooms(),
		frameOf: func(id document.ID) coords.Frame { return g.doc.Frame(id) }, owner: ownerOfPoints(g),
		ownSprite: func() document.Sprite { return shownSprite(g) },
	}
}

// ownerOfPoints returns the page's one object, or the zero ID if it has several.
func ownerOfPoints(g *page) document.ID {
	if len(g.ids) != 1 {
		return document.ID{}
	}
	return g.ids[0]
}

// typesShape sums up the enums and records that rows may show, and the class of a level or a layer.
func typesShape(g *page) string {
	var s strings.Builder
	for _, t := range g.level().Types() {
		fmt.Fprintf(&s, "%p", t)
	}
	if len(g.ids) == 1 {
		fmt.Fprintf(&s, "%p", g.sharedClass())
	}
	return s.String()
}

// offersField reports whether a field of the page's class has a row. One that is set always has.
func offersField(g *page, class *document.Class, def document.FieldDef) bool {
	// An FGD declares these, and the rows above already edit them.
	own := def.Name == "targetname" || def.Name == "origin" || def.Name == "angle" && !class.Solid && class.Name != "light"
	needless := own && all[entity](g) || g.turnedBy(def.Name) || def.Name == "model" && def.Default.Kind == document.FileValue && g.doc.Flat()
	return !needless || g.anyHas(def.Name)
}

// classFields appends the fields that the page's class declares.
func classFields(g *page) {
	class := g.sharedClass()
	if class == nil || !slices.ContainsFunc(class.Defs, func(def document.FieldDef) bool { return offersField(g, class, def) }) {
		return
	}
	g.Section("class", kit.Words(class.Name))
	labels := labelSet{}
	for _, def := range class.Defs {
		if !offersField(g, class, def) {
			continue
		}
		reset := g.remover(def.Name, "Reset", themes.IconReset, "Back to the default")
		reset.Quiet = true
		if !addArrivalRow(g, def, reset) {
			editor := g.editor()
			editor.defaultOf = func(value kit.Binding[float64]) (kit.Default, bool) { return defaultOf(g, def, value) }
			editor.isOffset = isOffset(g, def.Name)
			editor.Add(labels.distinct(def), g.fieldSlot(def.Name, def.Default), reset)
		}
	}
}

// isOffset reports whether a vector field is one that play reads as a way through the level, such as a door's travel.
func isOffset(g *page, name string) bool {
	e := g.level().Entity(g.ids[0])
	if e == nil {
		return false
	}
	def, declared := classes.Read(g.level(), e).Builtin().Def(name)
	return declared && def.Default.Kind == document.VectorValue
}

// customFields appends the fields that no class declares.
func customFields(g *page) {
	key, title := "custom", "Custom fields"
	if showsWorldspawn(g) && g.sharedClass() == nil {
		key, title = "class", "Worldspawn"
	}
	g.Section(key, title, kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a field", Run: func() {
		AskForField(g.Kit, g.level(), g.anyHas, func(f document.Field) {
			each(g, "Add field "+f.Name, func(o document.Object) { o.Head().Fields = o.Head().Fields.With(f.Name, f.Value) })
			g.Kit.Later(func() { // once the dialog has closed
				g.work.Flush()
				if !g.Kit.HasPopUp() {
					g.EditLast(key)
				}
			})
		})
	}})
	seen, labels := map[string]bool{}, labelSet{}
	for _, id := range g.ids[:min(len(g.ids), manyObjects)] {
		o := g.level().Object(id)
		class := declaringClass(g.level(), o)
		for _, f := range g.effective(o).Head().Fields {
			if _, declared := class.Def(f.Name); !declared && !seen[f.Name] && !holdsItsTiles(o, f.Name) && !isLinkKey(f.Name) {
				seen[f.Name] = true
				customField(g, o, f, labels.distinct(document.FieldDef{Name: f.Name}))
			}
		}
	}
}

func customField(g *page, owner document.Object, f document.Field, def document.FieldDef) {
	button := g.remover(f.Name, "Remove field", themes.IconClose, "Remove this field")
	if g.fromTile(owner, f.Name) {
		button = g.remover(f.Name, "Reset", themes.IconReset, "Back to the tile's value")
	}
	blank := document.Value{Kind: f.Value.Kind, Type: f.Value.Type}
	slot, buttons := g.fieldSlot(f.Name, blank), []kit.ButtonSpec{button}
	if convert, ok := g.converter(f, slot); ok {
		buttons = []kit.ButtonSpec{convert, button}
	}
	editor := g.editor()
	editor.isOffset = isOffset(g, f.Name)
	editor.Add(def, slot, buttons...)
}

func (g *page) nameOf(id document.ID) string {
	if g.level().Entity(id) == nil {
		g.work.Log.Warnf("A name leads only to an entity of the same room")
		return ""
	}
	if e := g.level().Entity(id); e.Name == "" {
		g.work.Edit("Name "+e.Class, func(tx *undo.Tx) {
			edit.Change(tx, id, func(e entity) { e.Name = e.Class + "_" + id.String()[:4] })
		})
	}
	return g.level().Entity(id).Name
}
