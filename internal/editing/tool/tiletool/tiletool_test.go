package tiletool_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

type vec = document.Vec3

func TestAFastStrokeLeavesNoGapAndIsOneStep(t *testing.T) {
	ed := tooltest.New(t)
	ed.Drag(ed.Cell(0, 0), ed.Cell(4, 0), ed.Cell(4, 2))
	ed.Expect("aaaaa ....a ....a", tooltest.TileLetters)
	ed.History.Undo()
	if ed.History.Len() != 1 || ed.CountCells() != 0 {
		t.Fatalf("%d steps, %d cells after undo", ed.History.Len(), ed.CountCells())
	}
}

func TestAStrokeShowsDuringTheDragAndEscapeTakesItBack(t *testing.T) {
	ed := tooltest.New(t)
	ed.Hold(tool.Left, ed.Cell(0, 0), ed.Cell(2, 0))
	if got := ed.Tables.Tiles.Cell(ed.Tables.Layer(ed.Ground), image.Pt(1, 0)); got != tooltest.Tile('a') {
		t.Fatal("the tables do not have the stroke yet")
	}
	tool.Escape(ed.Controller)
	if ed.CountCells() != 0 || ed.History.Len() != 0 {
		t.Fatal("the stroke stayed")
	}
}

func TestShiftDrawsLines(t *testing.T) {
	ed := tooltest.New(t)
	ed.With(tool.Shift, func() {
		ed.Drag(ed.Cell(0, 0), ed.Cell(0, 2), ed.Cell(3, 0))
		ed.Expect("aaaa .... ....", tooltest.TileLetters)
		ed.Drag(ed.Cell(1, 2))
	})
	ed.Expect("aaaa ..a. .a..", tooltest.TileLetters)
}

func TestPaintingHitsTheCellUnderThePointerOnEveryGridAndInEveryView(t *testing.T) {
	for _, grid := range []document.Grid{
		{Cell: image.Pt(16, 16)}, {Kind: document.Isometric, Cell: image.Pt(32, 16)},
		{Kind: document.Staggered, Cell: image.Pt(32, 16)}, {Kind: document.Hexagonal, Cell: image.Pt(28, 24), HexSide: 12, StaggerX: true},
	} {
		for _, view := range []camera.Kind{camera.Top, camera.Perspective, camera.Isometric} {
			ed := tooltest.New(t, func(s *document.Settings) { s.Grid = grid })
			ed.Look(view)
			ed.Drag(ed.Cell(2, 1))
			ed.Expect("... ..a", tooltest.TileLetters)
			if ed.CountCells() != 1 {
				t.Errorf("grid %d in %v: %d cells", grid.Kind, view, ed.CountCells())
			}
		}
	}
}

func TestACapturedStampFlipsTurnsAndShowsAsAGhost(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("ab cd")
	ed.DragWith(tool.Right, ed.Cell(0, 0), ed.Cell(1, 1))
	ed.Stamp.Flip(document.FlipX)
	ghost := ed.MarksAt(ed.Cell(3, 1)).Ghost.Cells
	ed.Drag(ed.Cell(3, 1))
	for _, c := range ghost {
		if ed.Level().Cell(ed.Ground, c.At) != c.Cell || c.Cell.Orient() != document.FlipX || len(ghost) != 4 {
			t.Fatalf("the ghost %v is not what was painted", ghost)
		}
	}
	ed.Stamp.Flip(document.FlipX)
	ed.Stamp.Turn(true)
	ed.Drag(ed.Cell(5, 1))
	ed.Expect("abbaca cddcdb", tooltest.TileLetters)
}

func TestAStampKeepsItsShapeOnZigzagRows(t *testing.T) {
	ed := tooltest.New(t, func(s *document.Settings) { s.Grid = document.Grid{Kind: document.Staggered, Cell: image.Pt(32, 16)} })
	ed.Paint("a b")
	ed.DragWith(tool.Right, ed.Cell(0, 0), ed.Cell(0, 1))
	ed.Drag(ed.Cell(3, 2)) // b lies down to the right of a, on a row of the other stagger
	ed.Expect("a... b.a. ...b", tooltest.TileLetters)
}

func TestRandomModeFollowsWeights(t *testing.T) {
	ed := tooltest.New(t, tooltest.Sized(40, 40))
	ed.Must(ed.Do("weigh", func(tx *undo.Tx) {
		edit.Change(tx, ed.Level().Sheet(tooltest.SheetKey).ID, func(s *document.Sheet) {
			s.Tileset = s.Tileset.WithTile(document.Tile{ID: tooltest.Tile('b').Tile(), Weight: 3}).
				WithTile(document.Tile{ID: tooltest.Tile('c').Tile()})
		})
	}))
	ed.Stamp.Set(edit.Pattern{
		Cells: []document.PlacedCell{
			{Cell: tooltest.Tile('c')}, {At: image.Pt(1, 0), Cell: tooltest.Tile('a')}, {At: image.Pt(2, 0), Cell: tooltest.Tile('b')},
		},
	})
	ed.Stamp.SetRandom(true)
	ed.Use(tiletool.Bucket)
	ed.Drag(ed.Cell(0, 0))
	counts := map[document.Cell]int{}
	for _, c := range ed.Level().Cells(ed.Ground) {
		counts[c]++
	}
	// 400 are expected, with a deviation of 17.
	if a := counts[tooltest.Tile('a')]; a < 280 || a > 520 || counts[tooltest.Tile('b')] != 1600-a {
		t.Fatalf("got %v", counts)
	}
}

func TestFigures(t *testing.T) {
	for _, c := range []struct {
		kind   *tool.Descriptor
		hollow bool
		want   string
	}{
		{tiletool.Rectangle, false, "aaaaa. aaaaa. aaaaa. aaaaa. aaaaa."},
		{tiletool.Rectangle, true, "aaaaa. a...a. a...a. a...a. aaaaa."},
		{tiletool.Ellipse, false, ".aaa.. aaaaa. aaaaa. aaaaa. .aaa.."},
	} {
		ed := tooltest.New(t)
		ed.Use(c.kind)
		tiletool.OutlineOnly.Set(ed.Controller, c.hollow)
		ed.Drag(ed.Cell(4, 4), ed.Cell(9, 9), ed.Cell(0, 0))
		ed.Expect(c.want, tooltest.TileLetters)
	}
}

func TestTheBucketStopsAtWallsAndAtWhatIsPaintedOnAnInfiniteLayer(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("b.b. ..b. bbbb")
	ed.Use(tiletool.Bucket)
	ed.Drag(ed.Cell(1, 1))
	ed.Expect("bab.. aab.. bbbb.", tooltest.TileLetters)
	if ed.CountCells() != 10 {
		t.Fatalf("%d cells are painted", ed.CountCells())
	}
}

func TestTheEraser(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("aaaa aaaa aaaa")
	ed.Use(tiletool.Eraser)
	ed.Drag(ed.Cell(0, 0), ed.Cell(3, 0))
	ed.DragWith(tool.Right, ed.Cell(2, 1), ed.Cell(3, 2))
	ed.Expect(".... aa.. aa..", tooltest.TileLetters)
}

func TestSelectionsCombineAndLimitPainting(t *testing.T) {
	ed := tooltest.New(t, tooltest.Sized(4, 2))
	ed.Paint("bbcb bccc")
	ed.Use(tiletool.Wand)
	ed.Drag(ed.Cell(0, 0))
	ed.Expect("##.. #...", ed.SelectedMarks)
	ed.Use(tiletool.SelectSame)
	ed.Drag(ed.Cell(3, 0))
	ed.Expect("##.# #...", ed.SelectedMarks)
	ed.Use(tiletool.SelectRect)
	ed.With(tool.Ctrl, func() { ed.Drag(ed.Cell(0, 0), ed.Cell(0, 1)) })
	ed.With(tool.Shift, func() { ed.Drag(ed.Cell(3, 1)) })
	ed.Expect(".#.# ...#", ed.SelectedMarks)
	ed.Use(tiletool.Stamp)
	ed.Drag(ed.Cell(0, 0), ed.Cell(3, 0))
	ed.Expect("baca bccc", tooltest.TileLetters)
}

func TestDraggingASelectionMovesItsTiles(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("abc")
	ed.Use(tiletool.SelectRect)
	ed.Drag(ed.Cell(0, 0), ed.Cell(1, 0))
	ed.Drag(ed.Cell(0, 0), ed.Cell(2, 0), ed.Cell(1, 1))
	ed.Expect("..c .ab", tooltest.TileLetters)
	ed.Expect("... .##", ed.SelectedMarks)
	ed.With(tool.Alt, func() { ed.Drag(ed.Cell(1, 1), ed.Cell(0, 0)) })
	ed.Expect("abc .ab", tooltest.TileLetters)
}

func TestALargeStampIsPreviewedAroundThePointerAndPaintedWhole(t *testing.T) {
	ed := tooltest.New(t, tooltest.Sized(300, 300))
	var stamp edit.Pattern
	for p := range edit.Rectangle(image.Rect(-150, -150, 150, 150)) {
		stamp.Cells = append(stamp.Cells, document.PlacedCell{At: p, Cell: tooltest.Tile('a' + rune(p.X&1))})
	}
	ed.Use(tiletool.Stamp)
	ed.Stamp.Set(stamp)
	if got := ed.Stamp.Tiles(); !slices.Equal(got, []document.Cell{tooltest.Tile('a'), tooltest.Tile('b')}) {
		t.Errorf("the stamp's tiles are %v", got)
	}
	under := document.PlacedCell{At: image.Pt(150, 150), Cell: tooltest.Tile('a')}
	if !slices.Contains(ed.MarksAt(ed.Cell(150, 150)).Ghost.Cells, under) {
		t.Error("nothing is previewed under the pointer")
	}
	ed.Drag(ed.Cell(150, 150))
	if ed.CountCells() != len(stamp.Cells) {
		t.Errorf("%d cells of %d are painted", ed.CountCells(), len(stamp.Cells))
	}
}

func TestHeightBrushes(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("aaaaa aaaaa aaaaa")
	ed.Use(tiletool.Raise)
	ed.Drag(ed.Cell(0, 1), ed.Cell(2, 1), ed.Cell(0, 1))
	ed.Expect("00000 11100 00000", tooltest.HeightDigits)
	for range 8 {
		ed.Drag(ed.Cell(2, 1))
	}
	ed.Use(tiletool.Lower)
	ed.Drag(ed.Cell(0, 1))
	ed.Expect("00000 01900 00000", tooltest.HeightDigits)
	ed.Use(tiletool.Flatten)
	ed.Drag(ed.Cell(1, 1), ed.Cell(1, 2))
	ed.Use(tiletool.Smooth)
	ed.Drag(ed.Cell(2, 1))
	ed.Expect("00000 01100 01000", tooltest.HeightDigits)
}

func TestPaintLandsOnTopOfAColumnAndKeepsItsHeight(t *testing.T) {
	ed := tooltest.New(t)
	ed.Paint("aaaa aaaa aaaa aaaa")
	ed.Use(tiletool.Raise)
	for range 6 {
		ed.Drag(ed.Cell(2, 2))
	}
	ed.Look(camera.Isometric)
	tool.PaintWith(ed.Controller, edit.Single(tooltest.Tile('b')))
	ed.Drag(ed.Cell(2, 2))
	ed.Expect("aaaa aaaa aaba", tooltest.TileLetters)
	ed.Expect("0000 0000 0060", tooltest.HeightDigits)
}

func TestValueLayersTakeValues(t *testing.T) {
	ed := tooltest.New(t)
	ed.Must(ed.Do("add", func(tx *undo.Tx) { ed.Ground = edit.AddLayer(tx, document.ValueLayer, ed.Ground) }))
	ed.SetLayer(ed.Ground)
	ed.Drag(ed.Cell(1, 0))
	if got := ed.Level().Cell(ed.Ground, image.Pt(1, 0)); got != document.ValueCell(1) {
		t.Fatalf("got %x", uint64(got))
	}
}

func TestTheAutotileBrushMendsItsNeighbours(t *testing.T) {
	ed := tooltest.New(t)
	set := document.AutotileSet{Terrains: []document.Autotile{{Weight: 1}}}
	for bits := 1; bits < 16; bits++ {
		corner := func(i int) uint8 { return uint8(bits >> i & 1) }
		set.Marks = append(set.Marks, document.AutotileMark{
			Tile: document.TileAt(bits, 0), Wang: document.Wang{1: corner(0), 3: corner(1), 5: corner(2), 7: corner(3)},
		})
	}
	ed.Must(ed.Do("mark", func(tx *undo.Tx) {
		edit.Change(tx, ed.Level().Sheet(tooltest.SheetKey).ID, func(s *document.Sheet) {
			s.Tileset = &document.Tileset{Image: s.Tileset.Image, TileSize: image.Pt(4, 4), Terrains: []document.AutotileSet{set}}
		})
	}))
	tiletool.ChooseAutotile(ed.Controller, session.AutotileChoice{Sheet: tooltest.SheetKey, Autotile: 1})
	ed.With(tool.Ctrl, func() { ed.Drag(ed.Cell(1, 1)) })
	ed.Expect("cge dpm bji", tooltest.TileLetters)
}

func TestALockedLayerSaysSo(t *testing.T) {
	ed := tooltest.New(t)
	ed.Must(ed.Do("lock", func(tx *undo.Tx) { edit.Change(tx, ed.Ground, func(l *document.Layer) { l.Locked = true }) }))
	if err := ed.Press(ed.PointerAt(ed.Cell(0, 0)), tool.Left); err == nil ||
		!strings.Contains(err.Error(), `"ground" is locked`) || ed.Busy() {
		t.Fatalf("got %v", err)
	}
}

func TestMissingAutotileShapesAreMarkedAndNamedUntilTheNextEdit(t *testing.T) {
	for _, kind := range []*tool.Descriptor{tiletool.Rectangle, tiletool.Autotile} {
		ed := tooltest.New(t)
		set := document.AutotileSet{Terrains: []document.Autotile{{Weight: 1}}}
		for i, wang := range []document.Wang{{3: 1}, {5: 1}, {1: 1, 3: 1}, {5: 1, 7: 1}, {1: 1}, {7: 1}} {
			set.Marks = append(set.Marks, document.AutotileMark{Tile: document.TileAt(i, 0), Wang: wang})
		}
		ed.ChangeTileset(func(ts *document.Tileset) { ts.Terrains = []document.AutotileSet{set} })
		ed.Use(kind)
		tiletool.ChooseAutotile(ed.Controller, session.AutotileChoice{Sheet: tooltest.SheetKey, Autotile: 1})
		ed.With(tool.Ctrl, func() { ed.Drag(ed.Cell(1, 1), ed.Cell(4, 1)) })
		marked := func() bool {
			var marks overlay.List
			ed.Mark(&marks, ed.PointerAt(vec{}).View, false)
			return slices.ContainsFunc(marks.Lines, func(l overlay.Line) bool { return l.Role == overlay.Danger })
		}
		if used := ed.Level().UsedBounds(ed.Ground); used != image.Rect(0, 0, 6, 3) || ed.CountCells() != 18 {
			t.Errorf("%d cells are painted, in %v", ed.CountCells(), used)
		}
		if !marked() || !strings.Contains(ed.Hint(), "bottom edge, middle, top edge") {
			t.Errorf("marked: %t, with the hint %q", marked(), ed.Hint())
		}
		ed.History.Undo()
		if marked() || strings.Contains(ed.Hint(), "lacks") {
			t.Errorf("after undo the gaps still show: %q", ed.Hint())
		}
	}
}

func TestAClickMarksTheGapsThatItsPreviewShowed(t *testing.T) {
	ed := tooltest.New(t, tooltest.Sized(4, 4))
	// Dirt on grass, without the tiles that have dirt in one top corner only.
	set := document.AutotileSet{Terrains: []document.Autotile{{Weight: 1}, {Weight: 1}}}
	for bits := range 16 {
		corner := func(i int) uint8 { return uint8(1 + bits>>i&1) }
		if bits != 1 && bits != 8 {
			wang := document.Wang{1: corner(0), 3: corner(1), 5: corner(2), 7: corner(3)}
			set.Marks = append(set.Marks, document.AutotileMark{Tile: document.TileAt(bits, 0), Wang: wang})
		}
	}
	ed.ChangeTileset(func(ts *document.Tileset) { ts.Terrains = []document.AutotileSet{set} })
	ed.Paint("aaaa aaaa aaaa aaaa")
	tiletool.ChooseAutotile(ed.Controller, session.AutotileChoice{Sheet: tooltest.SheetKey, Autotile: 2})
	red := func(marks *overlay.List) []overlay.Line {
		return slices.DeleteFunc(marks.Lines, func(l overlay.Line) bool { return l.Role != overlay.Danger })
	}
	corner := ed.Cell(1, 1).Add(ed.Cell(2, 2).Sub(ed.Cell(1, 1)).Mul(0.4))
	previewed := red(ed.MarksAt(corner))

	ed.Drag(corner)
	var after overlay.List
	ed.Mark(&after, ed.PointerAt(vec{}).View, false)
	if marked := red(&after); len(previewed) == 0 || !slices.Equal(marked, previewed) {
		t.Errorf("the preview has %d red lines, and the click leaves %d", len(previewed), len(marked))
	}
	if hint := ed.Hint(); !strings.Contains(hint, "bottom left corner, bottom right corner") {
		t.Errorf("the hint is %q", hint)
	}
}
