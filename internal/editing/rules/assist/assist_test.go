package assist_test

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/assist"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/testkit/leveltest"
)

func TestOneCornerAndOneEdgeServeTheWholeBox(t *testing.T) {
	picks := assist.Picks{Value: 1, MirrorX: true, MirrorY: true, Turn: true}
	picks.Tiles[assist.Top|assist.Left] = []document.RuleTile{{Tile: 1}}
	picks.Tiles[assist.Top] = []document.RuleTile{{Tile: 2}}
	leveltest.Same(t, "corner", picks.Resolve(assist.Bottom|assist.Right).Tiles, []document.RuleTile{{Tile: 1, Orient: assist.HalfTurn}})
	turned := document.Orient(0).Turned(1, false)
	leveltest.Same(t, "side", picks.Resolve(assist.Right).Tiles, []document.RuleTile{{Tile: 2, Orient: turned}})
	leveltest.Same(t, "fill", len(picks.Resolve(assist.Fill).Tiles), 0)
	if corners := picks.Rules()[0]; !corners.FlipX || !corners.FlipY {
		t.Error("the four corners do not share a rule")
	}
}

func TestEveryPartHasAPlaceOfItsOwn(t *testing.T) {
	leveltest.Same(t, "parts", len(assist.InOrder()), assist.PartCount)
	for _, part := range assist.InOrder() {
		found, _ := assist.PartInLayout(part.Layout())
		leveltest.Same(t, "part", found, part)
	}
}

func TestEachPartIsDrawnWithTheTileThatItsSlotShows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		picks := assist.Picks{
			Value: 1, MirrorX: rapid.Bool().Draw(t, "x"), MirrorY: rapid.Bool().Draw(t, "y"), Turn: rapid.Bool().Draw(t, "turn"),
		}
		for _, part := range rapid.SliceOfN(rapid.Uint8Max(uint8(assist.Above)-1), 1, 8).Draw(t, "picked") {
			picks.Tiles[part] = []document.RuleTile{{Tile: document.TileID(part)}}
		}
		for part := range assist.Above {
			want := picks.Resolve(part).Tiles
			if len(want) == 0 {
				continue
			}
			sample := rulecmd.Sample{Grid: document.Grid{Cell: image.Pt(8, 8)}, Bounds: image.Rect(-1, -1, 2, 2)}
			sample.Value = func(p image.Point) document.Cell {
				for _, open := range part.Open() {
					if p == open {
						return 0
					}
				}
				return document.ValueCell(1)
			}
			tiles, err := rulecmd.Try(sample, 1, picks.Rules())
			var got document.RuleTile
			for _, tile := range tiles {
				if tile.At == (image.Point{}) {
					got = document.RuleTile{Tile: tile.Cell.Tile(), Orient: tile.Cell.Orient()}
				}
			}
			if err != nil || got != want[0] {
				t.Fatalf("%v is drawn with %v, and not %v: %v", part, got, want[0], err)
			}
		}
	})
}
