package check_test

import (
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

func TestProblemsFollowWhatAnEntityInheritsFromItsTile(t *testing.T) {
	s := newSite(t)
	var key document.SheetKey
	s.do(t, func() {
		key = edit.AddSheet(s.tx, "art", &document.Tileset{Image: "/art.png", TileSize: image.Pt(16, 16)})
		target := s.add("", func(e *document.Entity) { e.Sprite.Tile = document.TileCell(key, 0) })
		s.add("", wire(document.Wire{Output: "Go", Target: target, Input: "Sing"}))
	})
	for _, tile := range []document.Tile{
		{Weight: 1},
		{Weight: 1, Class: "light", Fields: document.Fields{{Name: "radius", Value: text("wide")}}},
		{Weight: 1},
	} {
		s.do(t, func() {
			edit.Change(s.tx, s.Level().Sheet(key).ID, func(o *document.Sheet) { o.Tileset = o.Tileset.WithTile(tile) })
		})
		said := strings.Join(lines(s.checker.Problems(), false), "\n")
		for _, problem := range []string{`radius should be a number, and is the text "wide" []`, "an input that light does not have"} {
			if strings.Contains(said, problem) != (tile.Class != "") {
				t.Errorf("with the class %q, for %q there is:\n%s", tile.Class, problem, said)
			}
		}
	}
}
