package batch

import (
	"cmp"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/internal/scene"
	"fio-editor/viewport/overlay"
)

func TestRadixSortIsStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mask := rapid.Uint64().Draw(t, "mask")
		var items []item
		for i, key := range rapid.SliceOfN(rapid.Uint64(), rapid.IntRange(0, 3*fewItems).Draw(t, "least"), -1).Draw(t, "keys") {
			items = append(items, item{key & mask, int32(i)})
		}
		want := slices.SortedStableFunc(slices.Values(items), func(a, b item) int { return cmp.Compare(a.key, b.key) })
		new(sorter).sort(items)
		if !slices.Equal(items, want) {
			t.Fatalf("got %v, want %v", items, want)
		}
	})
}

// town has a little of everything, over side×side cells and from several sheets.
func town(t testing.TB, side int) (*drawtest.Stage, Options) {
	s := drawtest.New(t)
	s.Describe(d.Tile{ID: 1, HasSide: true, Side: 2})
	other, tall := s.Lone(drawtest.Plain(16, 16, drawtest.Blue)), s.Lone(drawtest.Plain(16, 40, drawtest.Blue))
	s.Layer(d.ImageLayer, func(l *d.Layer) { l.Image, l.WrapX = "quartered", d.WrapRepeat })
	flat := s.Layer(d.TileLayer)
	values := s.Layer(d.ValueLayer)
	hills := s.Layer(d.TileLayer)
	iso := s.Layer(d.TileLayer, func(l *d.Layer) { l.Grid.Kind = d.Isometric })
	objects := s.Layer(d.ObjectLayer, func(l *d.Layer) { l.Sorting = d.SortAmongTiles })
	for i := range side * side {
		x, y := i%side, i/side
		s.Do(func(tx *undo.Tx) {
			tx.SetCell(flat.ID, image.Pt(x, y), [2]d.Cell{drawtest.RedTile, other}[i%2])
			tx.SetCell(values.ID, image.Pt(x, y), d.ValueCell(uint32(i)))
			tx.SetCell(hills.ID, image.Pt(x, y), [2]d.Cell{drawtest.GreenTile, tall}[i%2].WithHeight(i%3))
			tx.SetCell(iso.ID, image.Pt(x, y), drawtest.GreenTile.WithHeight(i%3))
		})
	}
	var last d.ID
	for i := range side {
		at := d.Vec3{float64(16 * i), float64(-8 * i), 0}
		last = s.Sprite(objects.ID, [2]d.Path{"red", "blue"}[i%2], at, func(e *d.Entity) { e.Wires = []d.Wire{{Target: last}} }).ID
		drawtest.Add(s, objects.ID, &d.Entity{Pos: at})
		drawtest.Add(s, objects.ID, &d.Entity{Pos: at, Shape: d.Shape{Kind: d.EllipseShape, Size: d.Vec2{9, 9}}})
		s.Box(objects.ID, [4]d.Path{"red", "", "trigger", "name:*water"}[i%4], at, at.Add(d.Vec3{8, 8, 8}))
		s.Thing(objects.ID, "prop", at, "model", "red.obj")
	}
	s.Thing(objects.ID, "light", d.Vec3{0, 0, 40}, "shadows", "true")
	s.Thing(objects.ID, "portal", d.Vec3{})
	drawtest.Add(s, objects.ID, &d.Entity{Shape: d.Shape{Kind: d.TextShape, Size: d.Vec2{40, 20}, Text: &d.Text{Content: "inn", Size: 12}}})
	s.Tables.Select(s.Level, []d.ID{last})
	marks := &overlay.List{
		Labels: []overlay.Label{{Text: "here"}}, Ghost: overlay.Ghost{Layer: flat.ID, Cells: []d.PlacedCell{{Cell: other}}},
	}
	marks.Box(overlay.Hover, d.Box{Max: d.Vec3{9, 9, 9}})
	return s, Options{Colors: overlay.Dark(), Overlay: marks, GridStep: 16, Focus: iso.ID}
}

func framed(s *drawtest.Stage, kind camera.Kind) *scene.View {
	c := camera.New(kind, image.Pt(1600, 900))
	c.Frame(s.Tables.Bounds().Add(d.Vec3{-700, 100, 0}).Add(d.Vec3{700, -700, 0}))
	v := scene.New(s.Tables, c, true)
	return &v
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	s, options := town(t, 36)
	for _, kind := range camera.Kinds() {
		for _, options.CellGrid = range []d.ID{{}, options.Focus} {
			b, v := NewBuilder(), framed(s, kind)
			options.Mode, options.Shadows = (options.Mode+1)%(Wireframe+1), new(Shadows)
			options.Tier = Tier{Lamps: 64, Casters: 4, LampMap: 256, SunMap: 1024}
			options.Shadows.Begin(s.Tables, options.Tier)
			b.Build(v, &options)
			if n := testing.AllocsPerRun(3, func() { b.Build(v, &options) }); n != 0 || len(b.Quads) == 0 {
				t.Errorf("%v: %v allocations for %d quads", kind, n, len(b.Quads))
			}
		}
	}
}

func TestDrawCallsDoNotGrowWithTheLevel(t *testing.T) {
	small, smallOptions := town(t, 4)
	large, largeOptions := town(t, 40)
	for _, kind := range camera.Kinds() {
		few, many := NewBuilder(), NewBuilder()
		few.Build(framed(small, kind), &smallOptions)
		many.Build(framed(large, kind), &largeOptions)
		if len(many.Draws) != len(few.Draws) || len(many.Quads) < 10*len(few.Quads) {
			t.Errorf("%v: %d calls for %d quads, but %d for %d", kind, len(few.Draws), len(few.Quads), len(many.Draws), len(many.Quads))
		}
	}
}
