package document_test

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
)

func TestACellKeepsEachOfItsParts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sheet := document.SheetKey(rapid.IntRange(1, document.MaxSheetKey).Draw(t, "sheet"))
		place := image.Pt(rapid.IntRange(0, document.MaxTileIndex).Draw(t, "column"),
			rapid.IntRange(0, document.MaxTileIndex).Draw(t, "row"))
		palette, orient := document.PaletteKey(rapid.Byte().Draw(t, "palette")), document.Orient(rapid.IntRange(0, 15).Draw(t, "orient"))
		height := int(rapid.Int16().Draw(t, "height"))
		c := document.TileCell(1, 0).WithHeight(height).
			WithOrient(orient).WithPalette(palette).WithTile(sheet, document.TileAt(place.X, place.Y))
		if c.Sheet() != sheet || c.Tile().Place() != place ||
			c.Palette() != palette || c.Orient() != orient || c.Height() != height || c.IsValue() {
			t.Fatalf("%x lost a part", uint64(c))
		}
	})
}

func TestTheValueZeroIsNotAnEmptyCell(t *testing.T) {
	if c := document.ValueCell(0); c.Empty() || !c.IsValue() || c.Value() != 0 {
		t.Fatalf("got %x", uint64(c))
	}
}

func TestTurnsAndMirrorsReachEveryOrientation(t *testing.T) {
	for hex, want := range map[bool]int{false: 8, true: 12} {
		seen := map[document.Orient]bool{}
		for _, start := range []document.Orient{0, document.Orient(0).Mirrored(document.FlipX, hex)} {
			o := start
			for range want / 2 {
				seen[o], o = true, o.Turned(1, hex)
			}
			if o != start {
				t.Errorf("hex %v: a whole turn of %d gives %d", hex, start, o)
			}
		}
		if len(seen) != want {
			t.Errorf("hex %v: %d orientations, want %d", hex, len(seen), want)
		}
	}
	if got := document.Orient(0).Turned(1, false); got != document.FlipDiagonal|document.FlipX {
		t.Errorf("a clockwise turn is %d, and Tiled's is the diagonal flip with the horizontal", got)
	}
}

func TestAnimationsFollowTheTick(t *testing.T) {
	run := document.Animation{Frames: make([]document.Frame, 4), FrameTicks: 2}
	timed := document.Animation{Frames: []document.Frame{{Millis: 100}, {Millis: 400}}}
	for _, c := range []struct {
		a           document.Animation
		ticks, want int
	}{
		{run, 1, 0}, {run, 2, 1}, {run, 7, 3}, {run, 8, 0}, {timed, 5, 0}, {timed, 6, 1}, {timed, 29, 1}, {timed, 30, 0},
		{document.Animation{}, 9, 0},
	} {
		if got := c.a.FrameAt(int64(c.ticks)); got != c.want {
			t.Errorf("%+v after %d ticks shows frame %d, want %d", c.a, c.ticks, got, c.want)
		}
	}
}

func TestASheetNeedsNoSpacingAfterItsLastTile(t *testing.T) {
	set := document.Tileset{Image: "a.png", TileSize: image.Pt(31, 31), Margin: 1, Spacing: 1}
	if got := set.Span(image.Pt(256, 255)); got != image.Pt(8, 7) {
		t.Fatalf("got %v", got)
	}
}
