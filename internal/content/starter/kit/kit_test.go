package kit_test

import (
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
)

func TestTerrainSetsHaveATileForEveryNeighbourhood(t *testing.T) {
	for _, set := range slices.Concat(kit.TopDown("").Terrains, kit.SideScroller("").Terrains) {
		for bits := range 512 {
			filled := func(p image.Point) bool { return bits>>(p.Y*3+p.X+4)&1 == 1 }
			want := kit.Joins(set.Kind, filled)
			if set.Kind == document.CornerAutotile {
				want = kit.Corners(filled)
			}
			if !slices.ContainsFunc(set.Marks, func(m document.AutotileMark) bool { return m.Wang == want }) {
				t.Fatalf("%s has no tile for %v", set.Name, want)
			}
		}
	}
}

func TestTheBlobHas47DifferentTiles(t *testing.T) {
	tiles, wangs := map[document.TileID]bool{}, map[document.Wang]bool{}
	for _, m := range kit.BlobBlock(0) {
		tiles[m.Tile], wangs[m.Wang] = true, true
	}
	if len(tiles) != 47 || len(wangs) != 47 {
		t.Errorf("%d tiles with %d different marks", len(tiles), len(wangs))
	}
}
