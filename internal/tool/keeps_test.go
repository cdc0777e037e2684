package tool_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/tool"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

func (d *desk) changeTileset(change func(*document.Tileset)) {
	d.t.Helper()
	d.must(d.Do("change the tileset", func(tx *undo.Tx) {
		edit.Change(tx, d.Level().Sheet(sheetKey).ID, func(s *document.Sheet) {
			changed := *s.Tileset
			change(&changed)
			s.Tileset = &changed
		})
	}))
}

func TestAFlippedTileObjectKeepsItsPositionAndItsPlace(t *testing.T) {
	for _, anchor := range []document.Vec2{{0, 1}, {0, 0}, {0.5, 1}, {1, 0.25}} {
		for _, offset := range []document.Vec2{{}, {2, -3}} {
			for _, vertically := range []bool{false, true} {
				d := newDesk(t)
				d.changeTileset(func(ts *document.Tileset) { ts.Offset = offset })
				e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: d.objects}, Pos: vec{40, -24, 0}}
				e.Sprite = document.Sprite{Tile: tile('b'), Size: document.Vec2{32, 16}, Anchor: anchor}
				d.must(d.Do("set up", func(tx *undo.Tx) { tx.Add(e) }))
				d.Select(e.ID)
				before := d.SelectionBounds()
				d.must(d.Flip(d.camera, vertically))
				got := d.Level().Entity(e.ID)
				if got.Pos != e.Pos || got.Sprite.Anchor != anchor || got.Sprite.Tile.Orient() == 0 || d.SelectionBounds() != before {
					t.Errorf("anchor %v, offset %v, vertically %t: at %v with %+v", anchor, offset, vertically, got.Pos, got.Sprite)
				}
			}
		}
	}
}

func TestADuplicateTurnsAboutTheSamePivot(t *testing.T) {
	d, id := cube(t, camera.Top, tool.Rotate)
	d.drag(vec{32, 32, 32}, vec{-63, -2, 32})
	pivot := d.Pivot()
	d.must(d.Duplicate())
	if pivot != (vec{-64, 0, 32}) || d.Pivot() != pivot || d.Selection()[0] == id {
		t.Fatalf("the pivot went from %v to %v", pivot, d.Pivot())
	}
	d.must(d.Transform(vec{}, vec{0, 0, 180}, vec{1, 1, 1}))
	d.expectBox(d.Selection()[0], between(vec{-192, -64, 0}, vec{-128, 0, 64}))
}

func TestMissingTerrainShapesAreMarkedAndNamedUntilTheNextEdit(t *testing.T) {
	for _, kind := range []tool.Kind{tool.Rectangle, tool.Terrain} {
		d := newDesk(t)
		set := document.TerrainSet{Terrains: []document.Terrain{{Weight: 1}}}
		for i, wang := range []document.Wang{{3: 1}, {5: 1}, {1: 1, 3: 1}, {5: 1, 7: 1}, {1: 1}, {7: 1}} {
			set.Marks = append(set.Marks, document.TerrainMark{Tile: document.TileAt(i, 0), Wang: wang})
		}
		d.changeTileset(func(ts *document.Tileset) { ts.Terrains = []document.TerrainSet{set} })
		d.SetTool(kind)
		d.ChooseTerrain(tool.TerrainChoice{Sheet: sheetKey, Terrain: 1})
		d.with(tool.Ctrl, func() { d.drag(d.cell(1, 1), d.cell(4, 1)) })
		marked := func() bool {
			var marks overlay.List
			d.Mark(&marks, d.pointer(vec{}).View, false)
			return slices.ContainsFunc(marks.Lines, func(l overlay.Line) bool { return l.Role == overlay.Danger })
		}
		if used := d.Level().UsedBounds(d.ground); used != image.Rect(0, 0, 6, 3) || d.count() != 18 {
			t.Errorf("%d cells are painted, in %v", d.count(), used)
		}
		if !marked() || !strings.Contains(d.Hint(), "bottom edge, middle, top edge") {
			t.Errorf("marked: %t, with the hint %q", marked(), d.Hint())
		}
		d.History.Undo()
		if marked() || strings.Contains(d.Hint(), "lacks") {
			t.Errorf("after undo the gaps still show: %q", d.Hint())
		}
	}
}
