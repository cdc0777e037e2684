package edit_test

import (
	"cmp"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

var everyGrid = []document.GridKind{document.Orthogonal, document.Isometric, document.Staggered, document.Hexagonal}

// expectAlike makes two edits of the same level, and compares what they leave.
func (w randomMap) expectAlike(t *rapid.T, whole, cellByCell func(*undo.Tx)) {
	result := func(change func(*undo.Tx)) *document.Level {
		before := w.Position()
		w.do(t, change)
		defer w.Jump(before)
		return w.Level().Snapshot()
	}
	got := result(whole)
	want := result(cellByCell)
	id := w.layer.ID
	if !slices.Equal(got.ChunkPositions(id), want.ChunkPositions(id)) {
		t.Fatalf("the chunks are %v, not %v", got.ChunkPositions(id), want.ChunkPositions(id))
	}
	byCell := func(c *document.Chunk) []document.LooseTile {
		return slices.SortedStableFunc(slices.Values(c.Loose), func(a, b document.LooseTile) int { return cmp.Compare(a.Index, b.Index) })
	}
	for _, at := range want.ChunkPositions(id) {
		if a, b := got.Chunk(id, at), want.Chunk(id, at); a.Cells != b.Cells || !slices.Equal(byCell(a), byCell(b)) {
			t.Fatalf("chunk %v differs", at)
		}
	}
}

func TestMovingCellsIsCuttingAndPastingThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawRandomMap(t, everyGrid...)
		region := edit.RegionOf(edit.Ellipse(drawRange(t)))
		d := drawRange(t).Min
		keep := rapid.Bool().Draw(t, "keep")
		w.expectAlike(t, func(tx *undo.Tx) { edit.MoveCells(tx, w.layer, region, d, keep) }, func(tx *undo.Tx) {
			cut := edit.Cutout{Level: tx.Level(), Layer: w.layer, Region: region}
			pattern, center := cut.Pattern(), cut.Center()
			for p := range region.All() {
				if !keep {
					tx.SetCell(w.layer.ID, p, 0)
				}
			}
			pattern.Paste(tx, w.layer, w.layer.Grid.Step(center, d))
		})
		shifted := region.Shifted(w.layer.Grid, d)
		for p := range region.All() {
			if !shifted.Has(w.layer.Grid.Step(p, d)) {
				t.Fatalf("the shifted region has lost %v", p)
			}
		}
		if shifted.Len() != region.Len() {
			t.Fatalf("%d cells have become %d", region.Len(), shifted.Len())
		}
	})
}

func TestPastingInPlaceIsStampingWhereItWasCopied(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawRandomMap(t, everyGrid...)
		cut := edit.Cutout{Level: w.Level().Snapshot(), Layer: w.layer, Region: edit.RegionOf(edit.Ellipse(drawRange(t)))}
		pattern, since := cut.Pattern(), drawRange(t)
		if cells, loose := cut.Count(); cells != len(pattern.Cells) || loose != len(pattern.Loose) {
			t.Fatalf("%d and %d are counted, of %d and %d", cells, loose, len(pattern.Cells), len(pattern.Loose))
		}
		w.do(t, func(tx *undo.Tx) { edit.MoveCells(tx, w.layer, cut.Region, since.Min, false) })
		w.expectAlike(t, func(tx *undo.Tx) { cut.PasteInPlace(tx, w.layer) }, func(tx *undo.Tx) {
			pattern.Paste(tx, w.layer, cut.Center())
		})
	})
}

func TestFillingIsPaintingEachCellOnTheGround(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, cells := drawRandomMap(t, everyGrid...), drawRange(t)
		far := image.Pt(rapid.IntRange(1, 12).Draw(t, "width"), rapid.IntRange(0, 12).Draw(t, "height"))
		stamp := edit.Pattern{Cells: []document.PlacedCell{{Cell: document.TileCell(1, 2)}, {At: far, Cell: document.TileCell(1, 3)}}}
		grid := w.layer.Grid
		w.expectAlike(t, func(tx *undo.Tx) {
			edit.Fill(tx, w.layer, edit.RegionIn(cells), stamp.Tiled(grid, cells.Min))
		}, func(tx *undo.Tx) {
			ground := edit.Ground(tx.Level().Snapshot(), w.layer)
			for p := range edit.Rectangle(cells) {
				for _, c := range stamp.Cells {
					if grid.ToLattice(p).Sub(grid.ToLattice(cells.Min)).Mod(stamp.Bounds()) == c.At {
						tx.SetCell(w.layer.ID, p, c.Cell.WithHeight(ground(p)))
					}
				}
			}
		})
	})
}

func TestValuesAreNotFilledOnATileLayer(t *testing.T) {
	settings := document.NewSettings(document.NewID())
	layer := document.NewLayer(document.NewID(), document.TileLayer, "Tiles", settings)
	tx := undo.New(document.NewLevel(settings)).Begin("Fill")
	tx.Add(layer)
	edit.Fill(tx, layer, edit.RegionIn(image.Rect(0, 0, 2, 2)), edit.Single(document.ValueCell(1)).Tiled(layer.Grid, image.Point{}))
	if tx.Commit() == nil {
		t.Error("the fill was taken")
	}
}
