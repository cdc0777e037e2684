package viewport

import (
	"image"
	"math"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

// bothWays runs a test on a layer that is drawn from pages, then on one drawn as quads.
func bothWays(t *testing.T, test func(*rig, *d.Layer)) {
	for _, way := range []string{"pages", "quads"} {
		t.Run(way, func(t *testing.T) {
			r := newRig(t)
			layer := r.Layer(d.TileLayer)
			if way == "quads" {
				r.forceQuads(layer)
			}
			test(r, layer)
		})
	}
}

func TestTilesAreTurnedAsTheirThumbnailsAre(t *testing.T) {
	bothWays(t, func(r *rig, layer *d.Layer) {
		want := pixels{}
		for o := range 8 {
			cell := drawtest.QuarteredTile.WithOrient(d.Orient(o))
			r.Paint(layer, o, 0, cell)
			thumbnail, _ := asset.TilePicture(r.Images, r.Level, cell).(*image.NRGBA)
			for i := range 256 {
				want[image.Pt(16*o+i%16, i/16)] = thumbnail.NRGBAAt(i%16, i/16)
			}
		}
		r.want("orientations", want)
	})
}

func TestASparseLayerIsDrawnTileByTile(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.TileLayer)
	r.Paint(layer, 0, 0, drawtest.RedTile)
	r.Paint(layer, 7, 7, drawtest.BlueTile)
	r.want("sparse", pixels{{15, 15}: red, {16, 16}: black, {112, 112}: blue})
	if r.view.Stats() != (Stats{DrawCalls: 1, Quads: 2}) {
		t.Errorf("two far tiles take %+v", r.view.Stats())
	}
	r.Fill(layer, image.Rect(0, 1, 8, 7), drawtest.GreenTile)
	r.want("dense", pixels{{15, 15}: red, {16, 16}: green})
	if r.view.Stats() != (Stats{DrawCalls: 1, Quads: 1, PagesUploaded: 1}) {
		t.Errorf("fifty tiles take %+v", r.view.Stats())
	}
}

func TestNoSeamOrBleedAtAnyZoom(t *testing.T) {
	bothWays(t, func(r *rig, layer *d.Layer) {
		r.Fill(layer, image.Rect(-64, -64, 64, 64), drawtest.GreenTile) // between red and blue on its sheet
		if r.Bare {                                                     // the fill has flattened the cell that forced quads
			r.Paint(layer, -1, -1, drawtest.GreenTile.WithHeight(1))
		}
		drawtest.Change(r.Stage, layer, func(l *d.Layer) { l.Origin, l.Opacity = d.Vec3{1e6 + 0.3, 0.7, 0}, 0.5 })
		for i := range 40 {
			r.look(camera.Top, d.Vec3{1e6 + float64(i)*0.37, float64(i) * 0.61, 0})
			r.Camera.Zoom = 0.11 * math.Pow(1.17, float64(i))
			if n, around := where(r.draw(), isNot(shaded(green, 0.5))); n > 0 {
				r.t.Errorf("at zoom %v, %d pixels in %v are not the tile's colour", r.Camera.Zoom, n, around)
			}
		}
	})
}

func TestAPaletteRecoloursWithNoUpload(t *testing.T) {
	bothWays(t, func(r *rig, layer *d.Layer) {
		palette := drawtest.Add(r.Stage, d.ID{}, &d.Palette{Key: 7, Colors: []d.Color{{}, white}, Transparent: 2})
		keyed := r.Lone(r.Images["quartered"], func(ts *d.Tileset) { ts.ColorKey = red })
		for x, cell := range []d.Cell{
			drawtest.QuarteredTile, drawtest.QuarteredTile.WithPalette(7), keyed.WithPalette(7), drawtest.HalfTile.WithPalette(7),
		} {
			r.Paint(layer, x, 0, cell)
		}
		r.want("at first", pixels{
			{0, 0}: red, {8, 0}: green, {16, 0}: white, {24, 0}: black, {16, 8}: blue, {32, 0}: black, {32, 8}: blue, {48, 0}: black,
		})
		drawtest.Change(r.Stage, palette, func(p *d.Palette) { p.Colors, p.Transparent = []d.Color{blue, yellow}, -1 })
		r.want("edited", pixels{{0, 0}: red, {16, 0}: yellow, {24, 0}: green, {32, 0}: black, {48, 0}: blue})
		if n := r.view.Stats().PagesUploaded; n != 0 {
			r.t.Errorf("the edit uploaded %d pages", n)
		}
	})
}

func TestAnimationNeedsNoUpload(t *testing.T) {
	bothWays(t, func(r *rig, layer *d.Layer) {
		r.Describe(d.Tile{ID: 1, Animation: d.Animation{FrameTicks: 5, Frames: []d.Frame{{Tile: 2}, {Tile: 4}}}})
		r.Paint(layer, 0, 0, drawtest.GreenTile)
		r.want("first frame", pixels{{0, 0}: blue, {15, 0}: blue})
		r.Tables.SetTicks(5)
		r.want("second frame", pixels{{0, 0}: black, {15, 0}: white})
		if r.view.Stats().PagesUploaded != 0 {
			r.t.Errorf("the step uploaded pages: %+v", r.view.Stats())
		}
	})
}

func TestTintOpacityAndBlend(t *testing.T) {
	bothWays(t, func(r *rig, layer *d.Layer) {
		drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.Background = d.Color{R: 100, G: 100, B: 100, A: 255} })
		r.Paint(layer, 0, 0, drawtest.HalfTile)
		for blend, want := range map[d.Blend]d.Color{
			d.BlendNormal: {R: 178, G: 100, B: 50, A: 255}, d.BlendAdd: {R: 228, G: 150, B: 100, A: 255},
			d.BlendMultiply: {R: 100, G: 70, B: 50, A: 255}, d.BlendScreen: {R: 178, G: 130, B: 100, A: 255},
		} {
			drawtest.Change(r.Stage, layer, func(l *d.Layer) {
				l.Blend = blend
				l.Opacity = 0.5
				l.Tint = d.Color{R: 255, G: 100, A: 255}
			})
			r.want("blended", pixels{{12, 4}: want, {4, 4}: r.Tables.Background})
		}
	})
}

func TestBoundedLayersWrap(t *testing.T) {
	for _, height := range []int{0, 1} { // a height makes it draw as quads
		r := newRig(t)
		r.Bare = true
		layer := r.Layer(d.TileLayer, func(l *d.Layer) { l.Bounds = image.Rect(3, 3, 5, 5) })
		r.Paint(layer, 3, 3, drawtest.RedTile.WithHeight(height))
		r.Paint(layer, 4, 3, drawtest.GreenTile)
		r.Paint(layer, 4, 4, drawtest.QuarteredTile)
		for wrap, want := range map[[2]d.Wrap]pixels{
			{d.WrapRepeat, d.WrapBlank}:  {{0, 48}: green, {16, 48}: red, {127, 48}: red, {48, 40}: black, {48, 90}: black},
			{d.WrapRepeat, d.WrapRepeat}: {{16, 16}: red, {0, 0}: red, {8, 8}: yellow, {16, 0}: black},
			{d.WrapClamp, d.WrapClamp}:   {{0, 0}: red, {127, 0}: green, {0, 127}: black, {127, 127}: yellow, {112, 120}: blue},
			{d.WrapClamp, d.WrapRepeat}:  {{0, 16}: red, {127, 112}: green, {0, 0}: black},
		} {
			drawtest.Change(r.Stage, layer, func(l *d.Layer) { l.WrapX, l.WrapY = wrap[0], wrap[1] })
			r.want("wrapped", want)
		}
	}
}

func TestImageLayersWrapScrollAndLag(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.ImageLayer, func(l *d.Layer) {
		l.Image = "quartered"
		l.Origin = d.Vec3{32, -32, 0}
		l.ColorKey = blue
	})
	r.want("blank", pixels{{31, 32}: black, {32, 32}: red, {47, 47}: yellow, {48, 47}: black, {32, 47}: black})
	drawtest.Change(r.Stage, layer, func(l *d.Layer) {
		l.WrapX = d.WrapRepeat
		l.WrapY = d.WrapClamp
		l.Scroll = d.Vec2{4, 0}
	})
	r.want("wrapped", pixels{{0, 0}: red, {8, 0}: green, {127, 127}: yellow})
	r.Tables.SetTicks(60)
	r.want("scrolled", pixels{{3, 0}: green, {4, 0}: red})

	drawtest.Change(r.Stage, layer, func(l *d.Layer) { l.Parallax = d.Vec2{} })
	r.Parallax = true
	before := r.draw()
	r.Camera.Pan(d.Vec2{5, 9})
	if !same(r.draw(), before) {
		t.Error("a layer with parallax 0 moved on the screen")
	}
	r.Parallax = false
	if same(r.draw(), before) {
		t.Error("parallax shows without being previewed")
	}
}

func TestImageLayersAreScaledAndCutToTheirFrame(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.ImageLayer, func(l *d.Layer) {
		l.Image = "quartered"
		l.Origin = d.Vec3{32, -32, 0}
		l.ImageOffset = d.Vec2{-8, 0}
		l.ImageScale = d.Vec2{2, 2}
		l.Frame = d.Vec2{16, 64}
	})
	r.want("image", pixels{{31, 32}: black, {39, 47}: red, {40, 47}: green, {47, 63}: yellow, {48, 63}: black, {47, 64}: black})
	drawtest.Change(r.Stage, layer, func(l *d.Layer) { l.Image, l.Tint = "", blue })
	r.want("no image", pixels{{31, 32}: black, {32, 32}: blue, {47, 95}: blue, {48, 95}: black, {47, 96}: black})
}

func TestTilesThatDoNotFitTheirCell(t *testing.T) {
	r := newRig(t)
	layer, wide := r.Layer(d.TileLayer), drawtest.Plain(32, 8, red)
	for name, c := range map[string]struct {
		cell d.Cell
		want image.Rectangle
	}{
		"from the bottom left": {r.Lone(wide), image.Rect(32, 40, 64, 48)},
		"on its side":          {r.Lone(wide).WithOrient(d.FlipDiagonal), image.Rect(32, 16, 40, 48)},
		"offset":               {r.Lone(wide, func(ts *d.Tileset) { ts.Offset = d.Vec2{-3, 5} }), image.Rect(29, 45, 61, 53)},
		"stretched":            {r.Lone(wide, func(ts *d.Tileset) { ts.FitGrid = true }), image.Rect(32, 32, 48, 48)},
		"fitted":               {r.Lone(wide, func(ts *d.Tileset) { ts.FitGrid, ts.KeepAspect = true, true }), image.Rect(32, 38, 48, 42)},
		"missing":              {d.TileCell(99, 0), image.Rect(32, 32, 48, 48)},
	} {
		r.Paint(layer, 2, 2, c.cell)
		if n, got := where(r.draw(), isNot(black)); got != c.want || n != got.Dx()*got.Dy() {
			t.Errorf("%s: %d pixels in %v, not all of %v", name, n, got, c.want)
		}
	}
}

func TestLooseTilesCoverTheirCellEvenFromAfar(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.TileLayer)
	stacked := &d.Chunk{Loose: []d.LooseTile{{Offset: d.Vec2{8, 0}, Cell: drawtest.GreenTile}}}
	stacked.Cells[0] = drawtest.RedTile
	r.Do(func(tx *undo.Tx) {
		tx.SetChunk(layer.ID, d.ChunkPos{}, stacked)
		tx.SetChunk(layer.ID, d.ChunkPos{X: 4}, &d.Chunk{Loose: []d.LooseTile{{Offset: d.Vec2{-2000, 0}, Cell: drawtest.BlueTile}}})
	})
	r.want("loose", pixels{{7, 0}: red, {8, 0}: green, {23, 0}: green, {24, 0}: black, {48, 0}: blue})
}

func TestValuesFillTheirCellsOnEveryGrid(t *testing.T) {
	for _, g := range []d.Grid{
		{}, {Kind: d.Isometric}, {Kind: d.Staggered, StaggerX: true},
		{Kind: d.Hexagonal, HexSide: 12}, {Kind: d.Hexagonal, HexSide: 12, StaggerX: true},
	} {
		r := newRig(t)
		g.Cell = image.Pt(32, 24)
		layer := r.Layer(d.ValueLayer, func(l *d.Layer) { l.Grid, l.Values = g, []d.NamedValue{{Value: 0, Color: red}} })
		r.Paint(layer, 2, 1, d.ValueCell(0))
		r.Paint(layer, 3, 1, d.ValueCell(5))
		m := r.draw()
		for i := range 128 * 128 {
			at := image.Pt(i%128, i/128)
			cell, got := g.CellAt(d.Vec2{float64(at.X) + 0.5, float64(at.Y) + 0.5}), colorAt(m, at)
			if near(got, shaded(red, 0.82)) != (cell == image.Pt(2, 1)) || (got == black) != r.Level.Cell(layer.ID, cell).Empty() {
				t.Fatalf("%+v: pixel %v in cell %v is %v", g, at, cell, got)
			}
		}
	}
}

// vast fills side×side chunks: red in the western half and blue in the eastern.
func (r *rig) vast(layer *d.Layer, side int32) {
	var halves [2]d.Chunk
	for i := range halves[0].Cells {
		halves[0].Cells[i], halves[1].Cells[i] = drawtest.RedTile, drawtest.BlueTile
	}
	r.Do(func(tx *undo.Tx) {
		for i := range side * side {
			tx.SetChunk(layer.ID, d.ChunkPos{X: i % side, Y: i / side}, &halves[i%side*2/side])
		}
	})
}

func TestAVastLayerCostsWhatShows(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.TileLayer)
	r.vast(layer, 128)
	uploads := func(what string, most int) {
		t.Helper()
		if s := r.view.Stats(); s.PagesUploaded > most || s.DrawCalls != 1 {
			t.Errorf("%s: %+v", what, s)
		}
	}
	r.want("near", pixels{{64, 64}: red})
	uploads("near", 1)
	r.Camera.Target, r.Camera.Zoom = d.Vec3{32768, -32768, 0}, 1.0/512
	r.want("far", pixels{{0, 0}: red, {63, 64}: red, {64, 64}: blue, {127, 127}: blue})
	uploads("far", 16)
	r.draw()
	uploads("again", 0)
	r.Fill(layer, image.Rect(0, 0, 32, 32), drawtest.GreenTile)
	r.want("edited", pixels{{0, 0}: green, {1, 0}: red})
	uploads("edited", 1)
}

func TestPanningFarReusesThePool(t *testing.T) {
	r := newRig(t)
	r.vast(r.Layer(d.TileLayer), 64)
	r.Camera.Size, r.Camera.Zoom = image.Pt(512, 512), 0.125
	for i := range 32 { // far more pages than the pool holds
		r.Camera.Target = d.Vec3{float64(2048 + i%8*4096), float64(-2048 - i/8*4096), 0}
		if n, _ := where(r.draw(), isNot([2]d.Color{red, blue}[i%8/4])); n > 0 {
			t.Fatalf("step %d: %d pixels are wrong", i, n)
		}
	}
}

func TestFocusDimsTheOtherLayers(t *testing.T) {
	r := newRig(t)
	folder, other := r.Layer(d.FolderLayer), r.Layer(d.TileLayer)
	r.Paint(r.Layer(d.TileLayer, func(l *d.Layer) { l.Parent = folder.ID }), 0, 0, drawtest.RedTile)
	r.Paint(other, 1, 0, drawtest.RedTile)
	r.Focus = folder.ID
	r.want("focused", pixels{{0, 0}: red, {16, 0}: shaded(red, 0.35)})
}

func BenchmarkPanThreeVastLayers(b *testing.B) {
	r := newRig(b)
	for range 3 {
		r.vast(r.Layer(d.TileLayer), 128)
	}
	for name, zoom := range map[string]float64{"100%": 1, "10%": 0.1, "whole": 0.013} {
		b.Run(name, func(b *testing.B) {
			r.Camera.Size = image.Pt(1600, 900)
			r.Camera.Target = d.Vec3{32768, -32768, 0}
			r.Camera.Zoom = zoom
			r.view.Draw(r.Tables, r.Frame)
			for b.Loop() {
				r.Camera.Pan(d.Vec2{3, 1})
				r.view.Draw(r.Tables, r.Frame)
			}
		})
	}
}
