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
)

func TestAFastStrokeLeavesNoGapAndIsOneStep(t *testing.T) {
	d := newDesk(t)
	d.drag(d.cell(0, 0), d.cell(4, 0), d.cell(4, 2))
	d.expect("aaaaa ....a ....a", tiles)
	if d.History.Undo(); d.History.Len() != 1 || d.count() != 0 {
		t.Fatalf("%d steps, %d cells after undo", d.History.Len(), d.count())
	}
}

func TestAStrokeShowsDuringTheDragAndEscapeTakesItBack(t *testing.T) {
	d := newDesk(t)
	d.hold(tool.Left, d.cell(0, 0), d.cell(2, 0))
	if got := d.Tables.Tiles.Cell(d.Tables.Layer(d.ground), image.Pt(1, 0)); got != tile('a') {
		t.Fatal("the tables do not have the stroke yet")
	}
	if d.Escape(); d.count() != 0 || d.History.Len() != 0 {
		t.Fatal("the stroke stayed")
	}
}

func TestShiftDrawsLines(t *testing.T) {
	d := newDesk(t)
	d.with(tool.Shift, func() {
		d.drag(d.cell(0, 0), d.cell(0, 2), d.cell(3, 0))
		d.expect("aaaa .... ....", tiles)
		d.drag(d.cell(1, 2))
	})
	d.expect("aaaa ..a. .a..", tiles)
}

func TestPaintingHitsTheCellUnderThePointerOnEveryGridAndInEveryView(t *testing.T) {
	for _, grid := range []document.Grid{
		{Cell: image.Pt(16, 16)}, {Kind: document.Isometric, Cell: image.Pt(32, 16)},
		{Kind: document.Staggered, Cell: image.Pt(32, 16)}, {Kind: document.Hexagonal, Cell: image.Pt(28, 24), HexSide: 12, StaggerX: true},
	} {
		for _, view := range []camera.Kind{camera.Top, camera.Perspective, camera.Isometric} {
			d := newDesk(t, func(s *document.Settings) { s.Grid = grid })
			d.look(view)
			d.drag(d.cell(2, 1))
			if d.expect("... ..a", tiles); d.count() != 1 {
				t.Errorf("grid %d in %v: %d cells", grid.Kind, view, d.count())
			}
		}
	}
}

func TestACapturedStampFlipsTurnsAndShowsAsAGhost(t *testing.T) {
	d := newDesk(t)
	d.paint("ab cd")
	d.dragWith(tool.Right, d.cell(0, 0), d.cell(1, 1))
	d.FlipStamp(document.FlipX)
	ghost := d.marksAt(d.cell(3, 1)).Ghost.Cells
	d.drag(d.cell(3, 1))
	for _, c := range ghost {
		if d.Level().Cell(d.ground, c.At) != c.Cell || c.Cell.Orient() != document.FlipX || len(ghost) != 4 {
			t.Fatalf("the ghost %v is not what was painted", ghost)
		}
	}
	d.FlipStamp(document.FlipX)
	d.TurnStamp(true)
	d.drag(d.cell(5, 1))
	d.expect("abbaca cddcdb", tiles)
}

func TestAStampKeepsItsShapeOnZigzagRows(t *testing.T) {
	d := newDesk(t, func(s *document.Settings) { s.Grid = document.Grid{Kind: document.Staggered, Cell: image.Pt(32, 16)} })
	d.paint("a b")
	d.dragWith(tool.Right, d.cell(0, 0), d.cell(0, 1))
	d.drag(d.cell(3, 2)) // b lies down to the right of a, on a row of the other stagger
	d.expect("a... b.a. ...b", tiles)
}

func TestRandomModeFollowsWeights(t *testing.T) {
	d := newDesk(t, sized(40, 40))
	d.must(d.Do("weigh", func(tx *undo.Tx) {
		edit.Change(tx, d.Level().Sheet(sheetKey).ID, func(s *document.Sheet) {
			s.Tileset = s.Tileset.WithTile(document.Tile{ID: tile('b').Tile(), Weight: 3}).WithTile(document.Tile{ID: tile('c').Tile()})
		})
	}))
	d.SetStamp(edit.Pattern{Cells: []document.PlacedCell{{Cell: tile('c')}, {At: image.Pt(1, 0), Cell: tile('a')}, {At: image.Pt(2, 0), Cell: tile('b')}}})
	d.SetOptions(func(o *tool.Options) { o.Random = true })
	d.SetTool(tool.Bucket)
	d.drag(d.cell(0, 0))
	counts := map[document.Cell]int{}
	for _, c := range d.Level().Cells(d.ground) {
		counts[c]++
	}
	// 400 are expected, with a deviation of 17.
	if a := counts[tile('a')]; a < 280 || a > 520 || counts[tile('b')] != 1600-a {
		t.Fatalf("got %v", counts)
	}
}

func TestFigures(t *testing.T) {
	for _, c := range []struct {
		kind   tool.Kind
		hollow bool
		want   string
	}{
		{tool.Rectangle, false, "aaaaa. aaaaa. aaaaa. aaaaa. aaaaa."},
		{tool.Rectangle, true, "aaaaa. a...a. a...a. a...a. aaaaa."},
		{tool.Ellipse, false, ".aaa.. aaaaa. aaaaa. aaaaa. .aaa.."},
	} {
		d := newDesk(t)
		d.SetTool(c.kind)
		d.SetOptions(func(o *tool.Options) { o.Hollow = c.hollow })
		d.drag(d.cell(4, 4), d.cell(9, 9), d.cell(0, 0))
		d.expect(c.want, tiles)
	}
}

func TestTheBucketStopsAtWallsAndAtWhatIsPaintedOnAnInfiniteLayer(t *testing.T) {
	d := newDesk(t)
	d.paint("b.b. ..b. bbbb")
	d.SetTool(tool.Bucket)
	d.drag(d.cell(1, 1))
	if d.expect("bab.. aab.. bbbb.", tiles); d.count() != 10 {
		t.Fatalf("%d cells are painted", d.count())
	}
}

func TestTheEraser(t *testing.T) {
	d := newDesk(t)
	d.paint("aaaa aaaa aaaa")
	d.SetTool(tool.Eraser)
	d.drag(d.cell(0, 0), d.cell(3, 0))
	d.dragWith(tool.Right, d.cell(2, 1), d.cell(3, 2))
	d.expect(".... aa.. aa..", tiles)
}

func TestSelectionsCombineAndLimitPainting(t *testing.T) {
	d := newDesk(t, sized(4, 2))
	d.paint("bbcb bccc")
	d.SetTool(tool.Wand)
	d.drag(d.cell(0, 0))
	d.expect("##.. #...", d.selected)
	d.SetTool(tool.SelectSame)
	d.drag(d.cell(3, 0))
	d.expect("##.# #...", d.selected)
	d.SetTool(tool.SelectRect)
	d.with(tool.Ctrl, func() { d.drag(d.cell(0, 0), d.cell(0, 1)) })
	d.with(tool.Shift, func() { d.drag(d.cell(3, 1)) })
	d.expect(".#.# ...#", d.selected)
	d.SetTool(tool.Stamp)
	d.drag(d.cell(0, 0), d.cell(3, 0))
	d.expect("baca bccc", tiles)
}

func TestDraggingASelectionMovesItsTiles(t *testing.T) {
	d := newDesk(t)
	d.paint("abc")
	d.SetTool(tool.SelectRect)
	d.drag(d.cell(0, 0), d.cell(1, 0))
	d.drag(d.cell(0, 0), d.cell(2, 0), d.cell(1, 1))
	d.expect("..c .ab", tiles)
	d.expect("... .##", d.selected)
	d.with(tool.Alt, func() { d.drag(d.cell(1, 1), d.cell(0, 0)) })
	d.expect("abc .ab", tiles)
}

func TestCutTilesPasteIntoAnotherLevelWithTheirTileset(t *testing.T) {
	from, to := newDesk(t), newDesk(t)
	to.must(to.Do("remove", func(tx *undo.Tx) { edit.RemoveSheet(tx, sheetKey) }))
	from.paint(".bc")
	from.must(from.SelectAll())
	clip, err := from.Copy()
	from.must(err)
	from.must(from.Delete("Cut"))
	to.must(to.Paste(clip, true))
	to.must(to.Paste(clip, false))
	to.drag(to.cell(1, 1))
	to.expect(".bc bc.", tiles)
	if sheets := to.Level().Sheets(); len(sheets) != 1 || to.Level().Cell(to.ground, image.Pt(1, 0)).Sheet() != sheets[0].Key || from.count() != 0 {
		t.Fatalf("%d tilesets, %d cells left behind", len(sheets), from.count())
	}
}

func TestTheClipboardKeepsWhatWasSelectedWhenItWasCopied(t *testing.T) {
	d := newDesk(t)
	d.paint("abc")
	d.SetTool(tool.SelectRect)
	d.drag(d.cell(0, 0), d.cell(1, 0))
	clip, err := d.Copy()
	d.must(err)
	d.with(tool.Shift, func() { d.drag(d.cell(2, 0), d.cell(2, 1)) })
	d.must(d.Delete("Delete"))
	d.expect("...", tiles)
	d.must(d.Paste(clip, true))
	d.expect("ab.", tiles)
}

func TestALargeStampIsPreviewedAroundThePointerAndPaintedWhole(t *testing.T) {
	d := newDesk(t, sized(300, 300))
	var stamp edit.Pattern
	for p := range edit.Rectangle(image.Rect(-150, -150, 150, 150)) {
		stamp.Cells = append(stamp.Cells, document.PlacedCell{At: p, Cell: tile('a' + rune(p.X&1))})
	}
	d.SetTool(tool.Stamp)
	d.SetStamp(stamp)
	if got := d.StampTiles(); !slices.Equal(got, []document.Cell{tile('a'), tile('b')}) {
		t.Errorf("the stamp's tiles are %v", got)
	}
	under := document.PlacedCell{At: image.Pt(150, 150), Cell: tile('a')}
	if !slices.Contains(d.marksAt(d.cell(150, 150)).Ghost.Cells, under) {
		t.Error("nothing is previewed under the pointer")
	}
	if d.drag(d.cell(150, 150)); d.count() != len(stamp.Cells) {
		t.Errorf("%d cells of %d are painted", d.count(), len(stamp.Cells))
	}
}

func TestSavedStampsComeBack(t *testing.T) {
	d := newDesk(t)
	d.SetStamp(edit.Single(tile('d')))
	d.must(d.SaveStamp(3))
	d.SetStamp(edit.Single(tile('a')))
	d.SetTool(tool.Eraser)
	d.must(d.RecallStamp(3))
	d.drag(d.cell(0, 0))
	if d.expect("d", tiles); d.RecallStamp(4) == nil {
		t.Fatal("an empty slot is not reported")
	}
}

func TestHeightBrushes(t *testing.T) {
	d := newDesk(t)
	d.paint("aaaaa aaaaa aaaaa")
	d.SetTool(tool.Raise)
	d.drag(d.cell(0, 1), d.cell(2, 1), d.cell(0, 1))
	d.expect("00000 11100 00000", heights)
	for range 8 {
		d.drag(d.cell(2, 1))
	}
	d.SetTool(tool.Lower)
	d.drag(d.cell(0, 1))
	d.expect("00000 01900 00000", heights)
	d.SetTool(tool.Flatten)
	d.drag(d.cell(1, 1), d.cell(1, 2))
	d.SetTool(tool.Smooth)
	d.drag(d.cell(2, 1))
	d.expect("00000 01100 01000", heights)
}

func TestPaintLandsOnTopOfAColumnAndKeepsItsHeight(t *testing.T) {
	d := newDesk(t)
	d.paint("aaaa aaaa aaaa aaaa")
	d.SetTool(tool.Raise)
	for range 6 {
		d.drag(d.cell(2, 2))
	}
	d.look(camera.Isometric)
	d.TakeUp(edit.Single(tile('b')))
	d.drag(d.cell(2, 2))
	d.expect("aaaa aaaa aaba", tiles)
	d.expect("0000 0000 0060", heights)
}

func TestValueLayersTakeValues(t *testing.T) {
	d := newDesk(t)
	d.must(d.Do("add", func(tx *undo.Tx) { d.ground = edit.AddLayer(tx, document.ValueLayer, d.ground) }))
	d.SetLayer(d.ground)
	d.drag(d.cell(1, 0))
	if got := d.Level().Cell(d.ground, image.Pt(1, 0)); got != document.ValueCell(1) {
		t.Fatalf("got %x", uint64(got))
	}
}

func TestTheTerrainBrushMendsItsNeighbours(t *testing.T) {
	d := newDesk(t)
	set := document.TerrainSet{Terrains: []document.Terrain{{Weight: 1}}}
	for bits := 1; bits < 16; bits++ {
		corner := func(i int) uint8 { return uint8(bits >> i & 1) }
		set.Marks = append(set.Marks, document.TerrainMark{Tile: document.TileAt(bits, 0), Wang: document.Wang{1: corner(0), 3: corner(1), 5: corner(2), 7: corner(3)}})
	}
	d.must(d.Do("mark", func(tx *undo.Tx) {
		edit.Change(tx, d.Level().Sheet(sheetKey).ID, func(s *document.Sheet) {
			s.Tileset = &document.Tileset{Image: s.Tileset.Image, TileSize: image.Pt(4, 4), Terrains: []document.TerrainSet{set}}
		})
	}))
	d.ChooseTerrain(tool.TerrainChoice{Sheet: sheetKey, Terrain: 1})
	d.with(tool.Ctrl, func() { d.drag(d.cell(1, 1)) })
	d.expect("cge dpm bji", tiles)
}

func TestALockedLayerSaysSo(t *testing.T) {
	d := newDesk(t)
	d.must(d.Do("lock", func(tx *undo.Tx) { edit.Change(tx, d.ground, func(l *document.Layer) { l.Locked = true }) }))
	if err := d.Press(d.pointer(d.cell(0, 0)), tool.Left); err == nil || !strings.Contains(err.Error(), `"ground" is locked`) || d.Busy() {
		t.Fatalf("got %v", err)
	}
}
