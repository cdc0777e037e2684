package ui

import (
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestTheInspectorHasOnlyTheAnglesThatCount(t *testing.T) {
	const tiles, brushes = 0, 3
	sprite := document.Sprite{Image: "builtin:art/slime-dead.png"}
	model := document.Fields{}.With("model", document.Value{Kind: document.FileValue, File: "/none/well.obj"})
	for name, c := range map[string]struct {
		template int
		entity   document.Entity
		rows     []string
	}{
		"a stretched icon": {tiles, document.Entity{Class: "light", Scale: document.Vec3{2, 2, 1}}, nil},
		"a sprite":         {tiles, document.Entity{Class: "pickup", Sprite: sprite}, []string{"Rotation"}},
		"a player's start": {tiles, document.Entity{Class: "player_start"}, []string{"Rotation"}},
		"a turned icon":    {tiles, document.Entity{Class: "light", Roll: 90}, []string{"Rotation"}},
		"a model":          {tiles, document.Entity{Node: document.Node{Fields: model}, Class: "prop"}, []string{"Rotation"}},
		"an icon in 3D":    {brushes, document.Entity{Class: "monster"}, []string{"Angles"}},
	} {
		h := openTemplate(t, c.template)
		h.selectNew(c.entity)
		var rows []string
		for _, text := range h.texts() {
			if slices.Contains([]string{"Angles", "Facing", "Rotation", "Model scale"}, text) {
				rows = append(rows, text)
			}
		}
		leveltest.Same(t, name, rows, c.rows)
	}
}

func TestADoorOfBrushesIsOfferedNoSpriteOrShape(t *testing.T) {
	h := openTemplate(t, 3)
	for o := range h.Doc().Level().Walk(document.ID{}) {
		if o.Head().Name == "Crate" {
			h.Doc().Selection.Set(o.Head().ID)
		}
	}
	h.run("edit.own")
	h.enter("door")
	leveltest.Same(t, "rows", []bool{h.shows("By hand"), h.shows("Sprite"), h.shows("Shape")}, []bool{true, false, false})
}

// selectNew adds an entity to the first object layer, and selects it.
func (h *harness) selectNew(e document.Entity) {
	layers := h.Doc().Level().Layers()
	e.ID = document.NewID()
	e.Parent = layers[slices.IndexFunc(layers, func(l *document.Layer) bool { return l.Kind == document.ObjectLayer })].ID
	h.Work.Edit("Add", func(tx *undo.Tx) { tx.Add(&e) })
	h.Doc().Selection.Set(e.ID)
	h.settle()
}

func TestAVectorOfA2DLevelHasAZOnlyIfItUsesOne(t *testing.T) {
	h := openTemplate(t, 0)
	for _, z := range []float64{0, 3} {
		wind := document.Value{Kind: document.VectorValue, Vector: document.Vec3{71, 72, z}}
		h.selectNew(document.Entity{Node: document.Node{Fields: document.Fields{}.With("wind", wind)}})
		leveltest.Same(t, "the row and its Z", []bool{h.shows("Wind"), slices.Contains(h.texts(), "Z")}, []bool{true, z != 0})
	}
}

func TestTheOutlinerCallsAnUnnamedPickupByItsItem(t *testing.T) {
	h := openTemplate(t, 0)
	h.selectNew(document.Entity{Node: document.Node{Fields: document.Fields{}.With("item", document.Value{Text: "health"})}, Class: "pickup"})
	h.Doc().Selection.Set() // so that the inspector does not say it
	h.settle()
	leveltest.Same(t, "its row", slices.Contains(h.texts(), "health"), true)
}
