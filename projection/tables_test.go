package projection_test

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"slices"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/projection"
	"fio-editor/undo"
)

func TestAHeightEditKeysOneCellAndAllocatesNothing(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.TileLayer, func(l *d.Layer) { l.Grid.Kind = d.Isometric })
	s.Fill(layer, image.Rect(0, 0, 64, 64), drawtest.RedTile)
	row := s.Tables.Layer(layer.ID)
	chunk := s.Tables.Tiles.ChunkAt(row, d.ChunkPos{})
	before, raised := *chunk.Depths(row), *chunk.Chunk
	raised.Cells[70] = raised.Cells[70].WithHeight(3)
	raise := d.ChangeSet{Chunks: []d.ChunkChange{{Layer: layer.ID, Old: chunk.Chunk, New: &raised}}}
	lower := raise.Inverse()

	if n := testing.AllocsPerRun(10, func() { s.Tables.Reconcile(s.Level, raise); s.Tables.Reconcile(s.Level, lower) }); n != 0 {
		t.Errorf("a height edit allocates %v times", n)
	}
	s.Tables.Reconcile(s.Level, raise)
	for i, key := range chunk.Depths(row) {
		if (key != before[i]) != (i == 70) || key < before[i] {
			t.Errorf("the key of cell %d went from %d to %d", i, before[i], key)
		}
	}
}

func TestDepthKeysPutNearerBeforeHigherBeforeAlong(t *testing.T) {
	for _, g := range []d.Grid{
		{Kind: d.Orthogonal}, {Kind: d.Isometric}, {Kind: d.Staggered}, {Kind: d.Staggered, StaggerX: true},
		{Kind: d.Hexagonal, HexSide: 4, StaggerX: true, StaggerEven: true},
	} {
		g.Cell = image.Pt(16, 16)
		for i := range 36 * 36 {
			a, b := image.Pt(i%6-3, i/6%6-3), image.Pt(i/36%6-3, i/216-3)
			p, q := g.Center(a), g.Center(b)
			if p[1] < q[1] && projection.StandingKey(g, a) >= projection.DepthKey(g, b, d.MinHeight) {
				t.Fatalf("%+v: %v covers the nearer %v", g, a, b)
			}
			if p[1] == q[1] && (projection.DepthKey(g, a, 1) <= projection.DepthKey(g, b, 0) ||
				projection.DepthKey(g, a, 0) < projection.DepthKey(g, b, 0) != (p[0] < q[0])) {
				t.Fatalf("%+v: %v and %v of one row are out of order", g, a, b)
			}
		}
	}
}

func TestTicksChangeOnlyWhatShows(t *testing.T) {
	s := drawtest.New(t)
	s.Describe(d.Tile{ID: 0, Animation: d.Animation{FrameTicks: 10, Frames: []d.Frame{{Tile: 0}, {Tile: 1}}}})
	layer, ticks := s.Layer(d.TileLayer), int64(0)
	check := func(what string, animated bool) {
		t.Helper()
		ticks += 10
		if stepped := s.Tables.SetTicks(ticks); stepped != animated || s.Tables.Animated() != animated {
			t.Errorf("%s: changed is %t and Animated %t", what, stepped, s.Tables.Animated())
		}
	}
	check("unused", false)
	s.Paint(layer, 0, 0, drawtest.RedTile)
	check("painted", true)
	if s.Tables.SetTicks(ticks + 9) {
		t.Error("a tick within one frame counts as a change")
	}
	if n := testing.AllocsPerRun(20, func() { ticks += 10; s.Tables.SetTicks(ticks) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
	drawtest.Change(s, layer, func(l *d.Layer) { l.Hidden = true })
	check("hidden", false)
	drawtest.Add(s, s.Layer(d.ObjectLayer).ID, &d.Entity{Sprite: d.Sprite{Tile: drawtest.RedTile}})
	check("as a sprite", true)
	s.History.Undo()
	check("the sprite undone", false)
	s.Layer(d.ImageLayer, func(l *d.Layer) { l.Image, l.Scroll = "red", d.Vec2{6, 0} })
	check("a scrolling image", true)
}

func TestClassBitsFollowWhatAnEntityHas(t *testing.T) {
	s := drawtest.New(t)
	layer, art := s.Layer(d.ObjectLayer), d.Sprite{Image: "red"}
	s.History.Announce(s.Level.ShareClasses([]*d.Class{
		{Node: d.Node{Name: "light"}, Sprite: art, Marker: true}, {Node: d.Node{Name: "tree"}, Sprite: art},
	}))
	const generic, looks = projection.HasIcon, projection.HasIcon | projection.HasSprite | projection.HasShape | projection.OwnsBrushes
	box := d.Shape{Kind: d.RectShape, Size: d.Vec2{4, 4}}
	for name, c := range map[string]struct {
		entity d.Entity
		owns   bool
		want   projection.ClassBits
	}{
		"nothing":               {want: generic},
		"an unknown class":      {entity: d.Entity{Class: "ghost"}, want: generic},
		"a point":               {entity: d.Entity{Class: "light", Shape: d.Shape{Kind: d.PointShape}}, want: generic},
		"a class's icon":        {entity: d.Entity{Class: "light"}, want: projection.HasIcon},
		"a class's sprite":      {entity: d.Entity{Class: "tree"}, want: projection.HasSprite},
		"its own over an icon":  {entity: d.Entity{Class: "light", Sprite: art}, want: projection.HasSprite},
		"a shape over an icon":  {entity: d.Entity{Class: "light", Shape: box}, want: projection.HasShape},
		"brushes over the icon": {entity: d.Entity{Class: "light"}, owns: true, want: projection.OwnsBrushes},
	} {
		e := drawtest.Add(s, layer.ID, &c.entity)
		if c.owns {
			s.Box(e.ID, "", d.Vec3{}, d.Vec3{8, 8, 8})
		}
		slot, _ := s.Tables.Entities.Slot(e.ID)
		leveltest.Same(t, name, s.Tables.Entities.Class[slot]&looks, c.want)
	}
}

func TestSelectionReachesChildrenThatComeLater(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer)
	group := drawtest.Add(s, layer.ID, &d.Group{})
	outside := s.Sprite(layer.ID, "red", d.Vec3{})
	s.Tables.Select(s.Level, []d.ID{outside.ID})
	s.Tables.Select(s.Level, []d.ID{group.ID})
	s.Box(group.ID, "", d.Vec3{}, d.Vec3{8, 8, 8})
	leveltest.Same(t, "the brush", s.Tables.Brushes.State, []projection.State{projection.Selected})
	leveltest.Same(t, "the former selection", s.Tables.Entities.State, []projection.State{0})
}

func TestBoundsHoldWhatIsVisible(t *testing.T) {
	s := drawtest.New(t)
	if !s.Tables.Bounds().Empty() {
		t.Error("an empty level has bounds")
	}
	tiles, objects := s.Layer(d.TileLayer), s.Layer(d.ObjectLayer)
	s.Paint(tiles, -40, 2, drawtest.RedTile.WithHeight(3))
	sprite := s.Sprite(objects.ID, "red", d.Vec3{100, 0, 0})
	brush := s.Box(objects.ID, "", d.Vec3{0, 0, -64}, d.Vec3{8, 8, 8})
	drawtest.Change(s, brush, func(b *d.Brush) { b.Hidden = true })
	leveltest.Same(t, "all", s.Tables.Bounds(), d.Box{Min: d.Vec3{-640, -48, 0}, Max: d.Vec3{108, 16, 24}})
	leveltest.Same(t, "the sprite", s.Tables.BoundsOf(s.Level, []d.ID{sprite.ID}), d.Box{Min: d.Vec3{92, 0, 0}, Max: d.Vec3{108, 16, 0}})
	leveltest.Same(t, "its layer", s.Tables.BoundsOf(s.Level, []d.ID{objects.ID}), d.Box{Min: d.Vec3{0, 0, -64}, Max: d.Vec3{108, 16, 8}})
}

func TestMissingListsWhatIsNamedNowAndReloadFindsIt(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer)
	s.Sprite(layer.ID, "b", d.Vec3{})
	s.Box(layer.ID, "a", d.Vec3{}, d.Vec3{8, 8, 8})
	s.Layer(d.ImageLayer, func(l *d.Layer) { l.Image = "undone" })
	s.History.Undo()
	missing := s.Tables.Missing()
	if len(missing) != 2 || missing[0].Path != "a" || missing[1].Path != "b" || !errors.Is(missing[0].Err, fs.ErrNotExist) {
		t.Errorf("missing: %v", missing)
	}
	s.Images["a"], s.Images["b"] = s.Images["red"], drawtest.Plain(40, 8, drawtest.Red)
	s.Tables.Reload(s.Level)
	if missing, card := s.Tables.Missing(), s.Tables.Entities.Card[0]; len(missing) != 0 || card.U[0] != 40 {
		t.Errorf("after a reload %v is missing and the sprite is %v", missing, card)
	}
}

func TestASharedTilesetArrivesLater(t *testing.T) {
	s := drawtest.New(t)
	drawtest.Add(s, d.ID{}, &d.Sheet{Key: 9, File: "shared.fiotiles"})
	cell := d.TileCell(9, 1)
	leveltest.Same(t, "before", s.Tables.Art.RegionOf(cell), projection.MissingRegion)
	s.History.Announce(s.Level.ShareTileset("shared.fiotiles", s.Sheet.Tileset))
	leveltest.Same(t, "after", s.Tables.Art.Regions[s.Tables.Art.RegionOf(cell)].Rect, image.Rect(16, 0, 32, 16))
}

func TestLinksFollowIDsAndNames(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer)
	named := func(e *d.Entity) { e.Name = "lamp" }
	first, second := s.Sprite(layer.ID, "red", d.Vec3{}, named), s.Sprite(layer.ID, "red", d.Vec3{}, named)
	s.Sprite(layer.ID, "red", d.Vec3{}, func(e *d.Entity) {
		e.Wires = []d.Wire{{TargetName: "lamp"}, {Target: s.NewID()}}
		e.Fields = d.Fields{{Name: "path", Value: d.Value{Kind: d.ListValue, List: []d.Value{{Kind: d.RefValue, Ref: second.ID}}}}}
	})
	leveltest.Same(t, "links", s.Tables.Entities.Links(), []projection.Link{{From: 2, To: 1}, {From: 2, To: 0}, {From: 2, To: 1}})
	s.Do(func(tx *undo.Tx) { tx.Delete(first.ID) })
	leveltest.Same(t, "after slots moved", s.Tables.Entities.Links(), []projection.Link{{From: 0, To: 1}, {From: 0, To: 1}})
}

func TestAConcaveShapeIsFilledExactly(t *testing.T) {
	s := drawtest.New(t)
	comb := []d.Vec2{{0, 0}, {0, 9}, {3, 9}, {3, 3}, {6, 3}, {6, 9}, {9, 9}, {9, 4}, {9, 0}}
	for range 2 {
		slices.Reverse(comb)
		drawtest.Add(s, s.Layer(d.ObjectLayer).ID, &d.Entity{Shape: d.Shape{Kind: d.PolygonShape, Points: slices.Clone(comb)}})
	}
	for _, f := range s.Tables.Entities.Figure {
		var area float64
		for c := range slices.Chunk(f.Fill, 3) {
			area += math.Abs(c[1].Sub(c[0]).Vec3(0).Cross(c[2].Sub(c[0]).Vec3(0))[2]) / 2
		}
		leveltest.Same(t, "areas", [2]float64{area, f.Area}, [2]float64{63, 63})
	}
}

// BenchmarkMoveOne goes from an edit to the tables. It should cost the same however
// many objects there are. Each move is far enough to change places in the index.
func BenchmarkMoveOne(b *testing.B) {
	for _, count := range []int{1000, 100_000} {
		s := drawtest.New(b)
		layer := s.Layer(d.ObjectLayer)
		brush, entity := s.Box(layer.ID, "red", d.Vec3{}, d.Vec3{8, 8, 8}), s.Sprite(layer.ID, "red", d.Vec3{})
		s.Do(func(tx *undo.Tx) {
			for i := range count {
				at := d.Vec3{float64(i % 317 * 48), float64(i / 317 * 48), 0}
				other := d.Copy(brush)
				neighbor := d.Copy(entity)
				other.ID = s.NewID()
				other.Solid = brush.Solid.Moved(at)
				neighbor.ID = s.NewID()
				neighbor.Pos = at
				tx.Add(other)
				tx.Add(neighbor)
			}
		})
		// The steps are never committed, as in a drag, so that no history piles up.
		move := func(name string, moved func(by d.Vec3) d.Object) {
			b.Run(fmt.Sprint(name, " among ", count), func(b *testing.B) {
				tx := s.History.Begin("drag")
				defer tx.Rollback()
				for i := 0; b.Loop(); i++ {
					tx.Put(moved(d.Vec3{float64(i % 64 * 160), 16, 0}))
					tx.Update()
				}
			})
		}
		move("entity", func(by d.Vec3) d.Object { e := d.Copy(entity); e.Pos = by; return e })
		move("brush", func(by d.Vec3) d.Object { o := d.Copy(brush); o.Solid = o.Solid.Moved(by); return o })
	}
}
