package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/base/quakemap"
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

// sharedClass returns the class that declares the fields of the page's objects, if they have one and the same.
func (g *page) sharedClass() *document.Class {
	if class, uniform := common(g, func(o document.Object) *document.Class { return fieldtype.ClassOf(g.level(), o) }, same); uniform {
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
		pick: pick, pickPoints: pickPoints, flat: g.doc.Flat(), nameOf: g.nameOf, others: g.otherRooms(),
	}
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

func (g *page) classFields() {
	class := g.sharedClass()
	if class == nil || len(class.Defs) == 0 {
		return
	}
	g.Heading(kit.Sentence(strings.ReplaceAll(class.Name, "_", " ")))
	for _, def := range class.Defs {
		// An FGD declares these, and the rows above already edit them.
		own := def.Name == "targetname" || def.Name == "origin" || def.Name == "angle" && !class.Solid && class.Name != "light"
		own = own && all[entity](g)
		if (own || g.turnedBy(def.Name)) && !g.anyHas(def.Name) {
			continue
		}
		reset := g.remover(def.Name, "Reset", themes.IconReset, "Back to the default")
		if !addArrivalRow(g, def, reset) {
			g.editor().Add(def, g.fieldSlot(def.Name, def.Default), reset)
		}
	}
}

// fields appends the fields that no class declares.
func (g *page) fields() {
	g.Heading("Custom fields", kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a field", Run: func() {
		AskForField(g.Kit, g.level(), g.anyHas, func(f document.Field) {
			each(g, "Add field "+f.Name, func(o document.Object) { o.Head().Fields = o.Head().Fields.With(f.Name, f.Value) })
			g.Kit.Later(g.editLast) // once the dialog has closed
		})
	}})
	seen := map[string]bool{}
	for _, id := range g.ids[:min(len(g.ids), manyObjects)] {
		o := g.level().Object(id)
		class := fieldtype.ClassOf(g.level(), o)
		for _, f := range g.effective(o).Head().Fields {
			if _, declared := class.Def(f.Name); !declared && !seen[f.Name] {
				seen[f.Name] = true
				button := g.remover(f.Name, "Remove field", themes.IconClose, "Remove this field")
				if g.fromTile(o, f.Name) {
					button = g.remover(f.Name, "Reset", themes.IconReset, "Back to the tile's value")
				}
				blank := document.Value{Kind: f.Value.Kind, Type: f.Value.Type}
				slot, buttons := g.fieldSlot(f.Name, blank), []kit.ButtonSpec{button}
				if convert, ok := g.converter(f, slot); ok {
					buttons = []kit.ButtonSpec{convert, button}
				}
				g.editor().Add(document.FieldDef{Name: f.Name}, slot, buttons...)
			}
		}
	}
}

// editLast scrolls to the last row and gives it the keyboard.
func (g *page) editLast() {
	g.work.Flush()
	if rows := g.Object.Objects; len(rows) > 0 && !g.Kit.HasPopUp() {
		g.ScrollToEnd()
		kit.EditFirst(rows[len(rows)-1])
	}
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
