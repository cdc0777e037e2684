package rules_test

import (
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

func TestPinsAndLinksOfPlacedObjectsMoveWhenTheLevelIsResized(t *testing.T) {
	lamp := painted(t, "1", rule("1", "", places(document.RuleObject{Class: "light"})))
	lamp.do(func(tx *undo.Tx) {
		rules.Detach(tx, objects)
		tx.Delete(values)
	})
	library := prefab.NewLibrary(func(document.Path) (*document.Level, error) { return lamp.Level(), nil }, fio.EncodePrefab)
	for _, what := range []document.RuleObject{{Class: "torch"}, {Prefab: "/lamp.fioprefab"}} {
		c := painted(t, "....", rule("1", "", places(what)))
		c.deriver.Prefabs = library.Get
		for x := range 3 {
			c.set(values, x, 0, document.ValueCell(1))
		}
		placed := slices.Clone(c.Level().Children(objects))
		c.do(func(tx *undo.Tx) { edit.Move(tx, placed[:1], document.Vec3{1, 0, 0}) })
		c.do(func(tx *undo.Tx) { edit.Delete(tx, placed[1:2]) })
		c.do(func(tx *undo.Tx) {
			edit.Change(tx, mask, func(l *document.Layer) {
				l.Fields = l.Fields.With("lamp", document.Value{Kind: document.RefValue, Ref: placed[0]})
			})
		})

		c.do(func(tx *undo.Tx) { edit.Reframe(tx, image.Rect(-1, 0, 4, 1)) })
		layer := c.Level().Layer(objects)
		leveltest.Same(t, "pins", layer.Rules.Pinned, []image.Point{{1, 0}, {2, 0}})
		leveltest.Same(t, "entities", c.positions(objects), []document.Vec3{{25, -8, 0}, {56, -8, 0}})
		leveltest.Same(t, "the link", c.Level().Layer(mask).Fields[0].Value.Ref, c.Level().Children(objects)[0])
		c.set(values, 0, 0, document.ValueCell(1))
		c.do(func(tx *undo.Tx) { rules.SetPinned(tx, layer, slices.Values(layer.Rules.Pinned), false) })
		leveltest.Same(t, "unpinned", c.positions(objects), []document.Vec3{{8, -8, 0}, {24, -8, 0}, {40, -8, 0}, {56, -8, 0}})
	}
}

func TestRulesFollowARenamedClassFieldAndPalette(t *testing.T) {
	fields := document.Fields{{Name: "heat", Value: document.Value{Text: "low"}}}
	c := painted(t, "1", rule("1", "a", places(document.RuleObject{Class: "torch", Fields: fields}), func(r *document.Rule) {
		r.Palette = "night"
	}))
	class := func(name, field string) *document.Class {
		return &document.Class{Node: document.Node{ID: id("class"), Name: name}, Defs: []document.FieldDef{{Name: field}}}
	}
	old, now := class("torch", "heat"), class("lamp", "glow")
	c.do(func(tx *undo.Tx) { tx.Add(old) })
	c.do(func(tx *undo.Tx) {
		tx.Put(now)
		edit.FollowClass(tx, old, now)
	})
	c.do(func(tx *undo.Tx) { edit.RenamePalette(tx, id("night"), "dusk") })
	leveltest.Same(t, "the tile's palette", c.Level().Cell(tiles, image.Point{}).Palette(), 7)
	entity := document.Find[*document.Entity](c.Level(), c.Level().Children(objects)[0])
	leveltest.Same(t, "the entity", []string{entity.Class, entity.Fields[0].Name}, []string{"lamp", "glow"})
	leveltest.Same(t, "pins", len(c.Level().Layer(objects).Rules.Pinned), 0)
	c.Undo()
	c.Undo()
	was := c.Level().RuleSets()[0].Rules.Groups[0].Rules[0]
	leveltest.Same(t, "the rule after undo", []string{was.Object.Class, was.Palette}, []string{"torch", "night"})
}
