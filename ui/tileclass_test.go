package ui

import (
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestTheInspectorShowsWhatAnEntityInheritsFromItsTile(t *testing.T) {
	h := openTemplate(t, 0)
	level := h.Doc().Level()
	layers := level.Layers()
	objects := layers[slices.IndexFunc(layers, func(l *document.Layer) bool { return l.Kind == document.ObjectLayer })]
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: objects.ID, Name: "box"}}
	loot := document.Fields{{Name: "loot", Value: document.Value{Text: "rubies"}}}
	h.Work.Edit("Add", func(tx *undo.Tx) {
		set := level.Tileset(level.Sheets()[0].Key).WithTile(document.Tile{Class: "chest", Weight: 1, Fields: loot})
		e.Sprite.Tile = document.TileCell(edit.AddSheet(tx, "chests", set), 0)
		tx.Add(e)
	})
	h.Doc().Selection.Set(e.ID)
	h.settle()
	for _, text := range []string{"chest", "rubies"} {
		if !slices.Contains(h.texts(), text) {
			t.Errorf("%q is not among %q", text, h.texts())
		}
	}
	leveltest.Same(t, "its own class", level.Entity(e.ID).Class, "")
}
