package edit_test

import (
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// sheetLevel is a level with one tileset.
type sheetLevel struct {
	*undo.History
	key document.SheetKey
}

func newSheetLevel(t *testing.T) *sheetLevel {
	l := &sheetLevel{History: undo.New(document.NewLevel(document.NewSettings(document.NewID())))}
	l.must(t, func(tx *undo.Tx) {
		l.key = edit.AddSheet(tx, "Ground", &document.Tileset{Image: "/ground.png", TileSize: image.Pt(16, 16)})
	})
	return l
}

func (l *sheetLevel) try(change func(*undo.Tx)) error {
	return l.Do("edit", func(tx *undo.Tx) error {
		change(tx)
		return nil
	})
}

func (l *sheetLevel) must(t *testing.T, change func(*undo.Tx)) {
	t.Helper()
	if err := l.try(change); err != nil {
		t.Fatal(err)
	}
}

func wantSame[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestTilesetEditsUndoAndIdleOnesMakeNoStep(t *testing.T) {
	l := newSheetLevel(t)
	for range 2 {
		l.must(t, func(tx *undo.Tx) {
			edit.ChangeTileset(tx, l.Level().Sheet(l.key).ID, func(s *document.Tileset) {
				edit.ChangeTiles(s, []document.TileID{3, 1}, func(t *document.Tile) { t.Collision = document.OneWay })
			})
		})
	}
	wantSame(t, "steps", l.Len(), 2)
	wantSame(t, "collision", l.Level().Tileset(l.key).Tile(3).Collision, document.OneWay)
	l.Undo()
	wantSame(t, "tiles after undo", len(l.Level().Tileset(l.key).Tiles), 0)
}

func TestRemovedImagesLeaveNoReferences(t *testing.T) {
	var set document.Tileset
	for _, p := range []document.Path{"/a.png", "/b.png", "/a.png"} {
		edit.AddImage(&set, p, image.Pt(8, 24))
	}
	edit.ChangeTiles(&set, []document.TileID{0}, func(t *document.Tile) {
		t.Animation = edit.WithFrames(t.Animation, 0, 1)
		t.Side = 1
		t.HasSide = true
	})
	edit.RemoveTiles(&set, []document.TileID{1})
	wantSame(t, "tiles", len(set.Tiles), 1)
	wantSame(t, "frames", set.Tile(0).Animation.Frames, []document.Frame{{Tile: 0}})
	wantSame(t, "side", set.Tile(0).HasSide, false)
}

func TestGuessCutLeavesNothingOver(t *testing.T) {
	for size, want := range map[image.Point][3]int{{256, 320}: {32, 0, 0}, {265, 199}: {32, 1, 1}, {48, 80}: {16, 0, 0}} {
		cut := edit.GuessCut(size, image.Pt(32, 32))
		wantSame(t, size.String(), [3]int{cut.TileSize.X, cut.Margin, cut.Spacing}, want)
	}
}

func TestSetCellSizeSparesPaintedLayers(t *testing.T) {
	l := newSheetLevel(t)
	var empty, painted document.ID
	l.must(t, func(tx *undo.Tx) {
		empty, painted = edit.AddLayer(tx, document.TileLayer, document.ID{}), edit.AddLayer(tx, document.ValueLayer, document.ID{})
		tx.SetCell(painted, image.Point{}, document.ValueCell(1))
		edit.SetCellSize(tx, image.Pt(32, 32))
	})
	wantSame(t, "widths", [3]int{
		l.Level().Settings().Grid.Cell.X, l.Level().Layer(empty).Grid.Cell.X, l.Level().Layer(painted).Grid.Cell.X,
	}, [3]int{32, 32, 16})
}

func TestAnimationEditsKeepPaceAndOriginal(t *testing.T) {
	run := edit.WithFrames(document.Animation{FrameTicks: 6}, 1, 2, 3)
	own := edit.WithFrameMoved(edit.WithFrames(edit.Timed(run, true), 4), 0, 99)
	wantSame(t, "frames", edit.WithoutFrame(own, 1), document.Animation{
		Frames: []document.Frame{{Tile: 2, Millis: 100}, {Tile: 4, Millis: 100}, {Tile: 1, Millis: 100}},
	})
	wantSame(t, "original", run.Frames, []document.Frame{{Tile: 1}, {Tile: 2}, {Tile: 3}})
	wantSame(t, "no frames left", edit.WithoutFrame(edit.WithFrames(document.Animation{}, 1), 0), document.Animation{})
	for run.FrameTicks = 1; run.FrameTicks < 100; run.FrameTicks++ {
		wantSame(t, "ticks there and back", edit.Timed(edit.Timed(run, true), false).FrameTicks, run.FrameTicks)
	}
}

func TestLayoutsGiveEveryShape(t *testing.T) {
	for _, layout := range autotile.Layouts()[1:] {
		s := document.AutotileSet{Kind: layout.Kind}
		missing, total := edit.MissingShapes(&s, 1)
		wantSame(t, "shapes of an empty set", [2]int{len(missing), total}, [2]int{total, [3]int{15, 16, 47}[s.Kind]})
		edit.PutMarks(&s, layout.Marks(image.Pt(2, 1), 1, 0)...)
		missing, _ = edit.MissingShapes(&s, 1)
		wantSame(t, layout.Name, missing, nil)
	}
}

func TestMarksGoWithTheirLastAutotileButLoneTilesStay(t *testing.T) {
	s := document.AutotileSet{Terrains: make([]document.Autotile, 2)}
	edit.PutMarks(&s, document.AutotileMark{Tile: 5})
	edit.Mark(&s, 9, 2, 0, 1)
	edit.Mark(&s, 2, 1, 3)
	edit.Mark(&s, 7, 2, 3)
	edit.Mark(&s, 7, 0, 3)
	edit.Mark(&s, 5, 0, 3)
	edit.RemoveAutotile(&s, 1)
	wantSame(t, "marks", s.Marks, []document.AutotileMark{{Tile: 5}, {Tile: 9, Wang: document.Wang{1: 1}}})
	edit.SetAutotileSetKind(&s, document.EdgeAutotile)
	wantSame(t, "marks of edges", s.Marks, []document.AutotileMark{{Tile: 5}})
}

func TestReshapingABoxKeepsItsOppositeCorner(t *testing.T) {
	for _, roll := range []float64{0, 30} {
		box := edit.BoxShape(document.EllipseShape, document.Vec2{10, 8}, document.Vec2{2, 4})
		box.Roll = roll
		to := document.Vec2{-1, -2}
		before, after := edit.ShapeHandles(box), edit.ShapeHandles(edit.Reshaped(box, 0, to))
		if after[0].Sub(to).Len() > 1e-9 || after[2].Sub(before[2]).Len() > 1e-9 {
			t.Errorf("at %v°, %v became %v", roll, before, after)
		}
	}
}

func TestPolygonsArePickedAndGainAndLosePoints(t *testing.T) {
	slope := edit.Slopes()[0].Shape(document.Vec2{16, 16})
	wantSame(t, "slope", edit.ShapeOutline(slope), []document.Vec2{{0, 16}, {16, 0}, {16, 16}})
	shapes := []document.TileShape{edit.BoxShape(document.RectShape, document.Vec2{4, 4}, document.Vec2{16, 16}), slope}
	for p, want := range map[document.Vec2]int{{12, 12}: 1, {5, 5}: 0, {1, 1}: -1} {
		wantSame(t, "picked", edit.ShapeAt(shapes, p, 0.5), want)
	}
	bent, i := edit.WithPointOnEdge(slope, document.Vec2{8, 8}, 0.5)
	bent = edit.Reshaped(bent, i, document.Vec2{4, 4})
	wantSame(t, "bent", edit.ShapeOutline(bent), []document.Vec2{{0, 16}, {4, 4}, {16, 0}, {16, 16}})
	wantSame(t, "three points stay", edit.WithoutPoint(edit.WithoutPoint(bent, i), 0), slope)
}

func TestCatalogIDsStayUniqueAndSorted(t *testing.T) {
	l := newSheetLevel(t)
	a, b := document.TileCell(l.key, 1), document.TileCell(l.key, 2)
	var id document.ID
	l.must(t, func(tx *undo.Tx) {
		id = edit.AddCatalog(tx, "Map", []document.CatalogEntry{{ID: 2}})
		edit.AddEntries(tx, id, 1, a, b)
		edit.ReplaceEntry(tx, id, 1, document.CatalogEntry{ID: 900, Cell: a})
	})
	for want, change := range map[string]func(*undo.Tx){
		"id 2 is already in": func(tx *undo.Tx) { edit.ReplaceEntry(tx, id, 3, document.CatalogEntry{ID: 2}) },
		"too few free ids":   func(tx *undo.Tx) { edit.AddEntries(tx, id, 65535, a, b) },
	} {
		if err := l.try(change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	wantSame(t, "entries", l.Level().Catalogs()[0].Entries, []document.CatalogEntry{{ID: 2}, {ID: 3, Cell: b}, {ID: 900, Cell: a}})
}

func TestImportingACatalogTwiceReusesItAndTheSheet(t *testing.T) {
	art, l := newSheetLevel(t), newSheetLevel(t)
	art.must(t, func(tx *undo.Tx) {
		edit.AddCatalog(tx, "Map", []document.CatalogEntry{{ID: 7, Cell: document.TileCell(art.key, 3)}})
	})
	for range 2 {
		l.must(t, func(tx *undo.Tx) { edit.ImportCatalog(tx, art.Level()) })
	}
	wantSame(t, "sheets and catalogs", [2]int{len(l.Level().Sheets()), len(l.Level().Catalogs())}, [2]int{1, 1})
	wantSame(t, "cell", l.Level().Catalogs()[0].Entries[0].Cell, document.TileCell(l.key, 3))
}

func TestAMapLayerHoldsAllOfAnImageLargerThanTheLevel(t *testing.T) {
	l := newSheetLevel(t)
	tile := document.TileCell(l.key, 1)
	l.must(t, func(tx *undo.Tx) {
		edit.Change(tx, l.Level().Settings().ID, func(s *document.Settings) { s.Bounds = image.Rect(0, 0, 1, 1) })
		edit.AddMapLayer(tx, document.TileLayer, document.ID{}, "map", image.Pt(2, 2), []document.Cell{tile, 0, tile, tile})
	})
	wantSame(t, "tiles", edit.CountTile(l.Level(), l.Level().Layers(), tile), 3)
}
