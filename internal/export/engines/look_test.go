package engines_test

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/mappicture"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/io/assets"
	"fio-editor/projection"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

func newView(t *testing.T) *viewport.View {
	t.Helper()
	r, err := viewport.Headless()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r.NewView()
}

func tablesOf(level *document.Level, src asset.Source) *projection.Tables {
	tables := projection.New(src)
	tables.Reconcile(level, level.Everything())
	return tables
}

// asModel returns a level that is nothing but an exported file, where the level was.
func asModel(t *testing.T, file string) *projection.Tables {
	t.Helper()
	s := drawtest.New(t)
	prop := s.Thing(s.Layer(document.ObjectLayer).ID, "prop", vec{}, "model", string(document.PathOf(file)))
	drawtest.Change(s, prop, func(e *document.Entity) { e.Yaw = -90 }) // a model's front is its +Z, which is the level's south
	drawtest.Change(s, s.Sheet, func(sheet *document.Sheet) { sheet.Tileset = &document.Tileset{} })
	tables := tablesOf(s.Level, assets.New())
	if missing := tables.Missing(); len(missing) > 0 {
		t.Fatal(missing)
	}
	return tables
}

// looksAlike exports a level both ways, reads the files back as models, and wants
// so many percent of the pixels that show anything to be as in the level.
func looksAlike(t *testing.T, view *viewport.View, e format.Job, percent float64, frame func(*projection.Tables) viewport.Frame) {
	t.Helper()
	tables := tablesOf(e.Level, e.Assets)
	f := frame(tables)
	want := *view.Draw(tables, f)
	want.Pix = slices.Clone(want.Pix)
	for _, name := range []string{"a.glb", "a.obj"} {
		file, _ := export(t, e, t.TempDir(), name)
		got := view.Draw(asModel(t, file), f)
		var shown, alike float64
		for i := 0; i < len(want.Pix); i += 4 {
			a, b := want.Pix[i:i+4], got.Pix[i:i+4]
			if a[3] == 0 && b[3] == 0 {
				continue
			}
			shown++
			var worst uint8
			for c := range 4 {
				worst = max(worst, max(a[c], b[c])-min(a[c], b[c]))
			}
			if worst <= 6 {
				alike++
			}
		}
		if 100*alike < percent*shown || shown < 500 {
			t.Errorf("%s: %.2f %% of %v pixels are as in the level, want %v %%", name, 100*alike/shown, shown, percent)
		}
	}
}

func wholeMap(t *projection.Tables) viewport.Frame {
	c, _ := mappicture.Camera(t, image.Point{})
	return viewport.Frame{Camera: c, MapOnly: true}
}

func from(yaw, pitch float64) func(*projection.Tables) viewport.Frame {
	return func(t *projection.Tables) viewport.Frame {
		c := camera.New(camera.Perspective, image.Pt(640, 480))
		c.Yaw, c.Pitch = yaw, pitch
		c.Frame(t.Bounds())
		return viewport.Frame{Camera: c, MapOnly: true}
	}
}

func TestEveryGridOrientationAndPaletteLooksAsInTheEditor(t *testing.T) {
	view := newView(t)
	for i, grid := range []document.Grid{
		{Cell: image.Pt(16, 16)}, {Cell: image.Pt(12, 8), Order: document.LeftUp}, {Kind: document.Isometric, Cell: image.Pt(16, 8)},
		{Kind: document.Staggered, Cell: image.Pt(16, 8), StaggerX: true},
		{Kind: document.Hexagonal, Cell: image.Pt(16, 16), HexSide: 8, StaggerEven: true},
	} {
		t.Run(fmt.Sprint("grid", i), func(t *testing.T) {
			s := drawtest.New(t)
			drawtest.Change(s, s.Level.Settings(), func(s *document.Settings) {
				s.Grid = grid
				s.Plane = document.Plane(i % 2)
				s.Bounds = image.Rect(0, 0, 8, 8)
			})
			drawtest.Add(s, document.ID{}, &document.Palette{
				Key: 1, Transparent: -1, Colors: []color.NRGBA{drawtest.White, {R: 90, G: 20, B: 140, A: 255}},
			})
			s.Describe(document.Tile{ID: drawtest.QuarteredTile.Tile(), Weight: 1, HasSide: true, Side: drawtest.BlueTile.Tile()})
			s.Layer(document.ImageLayer, func(l *document.Layer) {
				l.Image = "quartered"
				l.WrapY = document.WrapRepeat
				l.ImageOffset = document.Vec2{4, 8}
			})
			under, over := s.Layer(document.TileLayer), s.Layer(document.TileLayer, func(l *document.Layer) { l.Tint.G = 128 })
			for n := range 64 {
				cell := drawtest.QuarteredTile.WithOrient(document.Orient(n % 16)).WithPalette(document.PaletteKey(n % 3 % 2))
				if grid.Kind != document.Orthogonal {
					cell = cell.WithHeight(n % 5 / 2)
				}
				s.Paint(under, n%8, n/8, cell)
			}
			s.Paint(over, 2, 2, drawtest.HalfTile.WithOrient(document.FlipDiagonal))
			s.Paint(s.Layer(document.ValueLayer), 5, 5, document.ValueCell(3))
			things := s.Layer(document.ObjectLayer, func(l *document.Layer) { l.Sorting = document.SortAmongTiles })
			for _, at := range []document.Vec2{{40, 44}, {46, 38}} {
				s.Sprite(things.ID, "quartered", things.Plane.ToWorld(at), func(e *document.Entity) { e.Yaw, e.Roll = 30, 90 })
			}
			looksAlike(t, view, staged(s), 99.5, wholeMap)
		})
	}
}

func TestBrushesColumnsAndModelsLookAsInTheEditor(t *testing.T) {
	s := drawtest.New(t)
	things, ground := s.Layer(document.ObjectLayer).ID, s.Layer(document.TileLayer)
	s.Box(things, "quartered", vec{-96, -64, 0}, vec{-16, 0, 48})
	s.Box(things, "blue", vec{-64, -80, 8}, vec{-32, -32, 72})
	s.Box(drawtest.Add(s, things, &document.Entity{Class: "door", Yaw: 40, Pitch: 10}).ID, "quartered", vec{-64, 32, 0}, vec{-32, 48, 64})
	drawtest.Change(s, s.Thing(things, "prop", vec{32, 64, 0}, "model", "green.obj"), func(e *document.Entity) {
		e.Yaw = 120
		e.Pitch = 20
		e.Scale = vec{1, -2, 3}
	})
	for n := range 16 {
		s.Paint(ground, n%4, n/4, drawtest.QuarteredTile.WithHeight(n%7))
	}
	view := newView(t)
	for _, yaw := range []float64{40, 220} {
		t.Run(fmt.Sprint("yaw", yaw), func(t *testing.T) { looksAlike(t, view, staged(s), 99, from(yaw, -35)) })
	}
}

func TestTheExamplesLookAsInTheEditor(t *testing.T) {
	view := newView(t)
	for name, c := range map[string]struct {
		percent float64
		frame   func(*projection.Tables) viewport.Frame
	}{"hills": {99, wholeMap}, "cliffs": {99, wholeMap}, "village": {97, wholeMap}, "keep": {90, from(60, -30)}} {
		t.Run(name, func(t *testing.T) {
			looksAlike(t, view, format.Job{Level: open(t, "../../../examples/"+name+".fio"), Assets: assets.New()}, c.percent, c.frame)
		})
	}
}

func TestRealMapsLookAsInTheEditor(t *testing.T) {
	view := newView(t)
	for _, name := range []string{
		"tiled/examples/rpg/island.tmx", "tiled/examples/perspective_walls.tmx", "tiled/examples/hexagonal-mini.tmx",
		"ldtk/Typical_2D_platformer_example.ldtk",
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			looksAlike(t, view, format.Job{Level: open(t, corpus.Path(t, name)), Assets: assets.New()}, 99, wholeMap)
		})
	}
}
