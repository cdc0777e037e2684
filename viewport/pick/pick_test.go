package pick

import (
	"image"
	"slices"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/viewport/camera"
)

func look(s *drawtest.Stage, kind camera.Kind) View {
	c := camera.New(kind, image.Pt(800, 600))
	c.Zoom = 2
	return View{Tables: s.Tables, Camera: c}
}

func (v View) at(x, y, z float64) d.Vec2 {
	p, _ := v.Camera.Project(d.Vec3{x, y, z})
	return p
}

func ids(hits []Hit) (out []d.ID) {
	for _, h := range hits {
		out = append(out, h.ID)
	}
	return out
}

func TestFlatViewsPreferEntitiesThenTheSmallestBrush(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer)
	roof := s.Box(layer.ID, "", d.Vec3{-64, -64, 64}, d.Vec3{64, 64, 80})
	crate := s.Box(layer.ID, "", d.Vec3{-8, -8, 0}, d.Vec3{8, 8, 16})
	floor := s.Box(layer.ID, "", d.Vec3{-64, -64, -16}, d.Vec3{64, 64, 0})
	sprite := s.Sprite(layer.ID, "red", d.Vec3{0, -4, 0})
	zone := drawtest.Add(s, layer.ID, &d.Entity{Pos: d.Vec3{-40, 40, 0}, Shape: d.Shape{Kind: d.RectShape, Size: d.Vec2{80, 80}}})
	v := look(s, camera.Top)
	leveltest.Same(t, "from the top", ids(v.Objects(v.at(0, 0, 0))), []d.ID{sprite.ID, zone.ID, crate.ID, roof.ID, floor.ID})

	v = look(s, camera.Perspective)
	v.Camera.Pitch = -85
	hits := v.Objects(v.at(0, 0, 0))
	leveltest.Same(t, "in 3D", ids(hits), []d.ID{roof.ID, crate.ID, sprite.ID, zone.ID, floor.ID})
	leveltest.Same(t, "the roof's normal", hits[0].Normal, d.Vec3{0, 0, 1})
}

func TestLockedAndHiddenThingsAreNotPickedButLockedOnesBear(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer)
	group := drawtest.Add(s, layer.ID, &d.Group{})
	brush := s.Box(group.ID, "", d.Vec3{-8, -8, 0}, d.Vec3{8, 8, 16})
	s.Sprite(group.ID, "red", d.Vec3{0, -4, 0})
	v := look(s, camera.Top)
	for name, c := range map[string]struct {
		edit  func()
		bears bool
	}{
		"a locked group": {func() { drawtest.Change(s, group, func(g *d.Group) { g.Locked = true }) }, true},
		"a locked layer": {func() { drawtest.Change(s, layer, func(l *d.Layer) { l.Locked = true }) }, true},
		"a hidden group": {func() { drawtest.Change(s, group, func(g *d.Group) { g.Hidden = true }) }, false},
		"a hidden layer": {func() { drawtest.Change(s, layer, func(l *d.Layer) { l.Hidden = true }) }, false},
	} {
		c.edit()
		_, picked := v.Object(v.at(0, 0, 0))
		surface, bears := v.Surface(v.at(0, 0, 0))
		if picked || len(v.Marquee(d.Vec2{}, d.Vec2{800, 600})) > 0 ||
			bears != c.bears || bears && (surface.ID != brush.ID || surface.Point[2] != 16) {
			t.Errorf("%s: picked: %t, surface: %+v", name, picked, surface)
		}
		s.History.Undo()
	}
}

func TestAPathIsPickedWithinAFewPoints(t *testing.T) {
	s := drawtest.New(t)
	drawtest.Add(s, s.Layer(d.ObjectLayer).ID, &d.Entity{Shape: d.Shape{Kind: d.PathShape, Points: []d.Vec2{{}, {100, 0}, {100, 100}}}})
	v := look(s, camera.Top)
	for _, c := range []struct {
		scale, pixels float64
		want          bool
	}{{1, 3, true}, {1, 6, false}, {2, 6, true}, {1, 60, false}} {
		v.Camera.Scale = c.scale
		if _, got := v.Object(v.at(60, 0, 0).Add(d.Vec2{0, c.pixels})); got != c.want {
			t.Errorf("%+v: picked is %t", c, got)
		}
	}
}

func TestMarqueeTakesWhatItTouchesInEveryView(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer)
	brush, sprite := s.Box(layer.ID, "", d.Vec3{60, 0, 0}, d.Vec3{90, 30, 30}), s.Sprite(layer.ID, "red", d.Vec3{-60, -100, 0})
	for _, kind := range camera.Kinds() {
		v := look(s, kind)
		for id, at := range map[d.ID]d.Vec2{brush.ID: v.at(60, 0, 30), sprite.ID: v.at(-60, -100, 0)} {
			leveltest.Same(t, kind.String(), v.Marquee(at.Add(d.Vec2{2, 2}), at.Sub(d.Vec2{2, 2})), []d.ID{id})
		}
		if all, none := v.Marquee(d.Vec2{}, d.Vec2{800, 600}),
			v.Marquee(d.Vec2{}, d.Vec2{40, 40}); !slices.Equal(all, []d.ID{sprite.ID, brush.ID}) || len(none) > 0 {
			t.Errorf("%v: the whole view takes %v, and a corner %v", kind, all, none)
		}
	}
}

func TestCellsAreFoundOnEveryGridUnlessEdgeOn(t *testing.T) {
	s := drawtest.New(t)
	for _, g := range []d.Grid{{}, {Kind: d.Isometric}, {Kind: d.Staggered}, {Kind: d.Hexagonal, HexSide: 8}} {
		g.Cell = image.Pt(32, 16)
		layer := s.Layer(d.TileLayer, func(l *d.Layer) {
			l.Grid = g
			l.Origin = d.Vec3{5, 7, 9}
			l.Parallax = d.Vec2{0.5, 0.5}
		})
		s.Paint(layer, 2, 3, drawtest.RedTile.WithHeight(3))
		for _, kind := range camera.Kinds() {
			v := look(s, kind)
			v.Parallax, v.Camera.Target = true, d.Vec3{40, -20, 0}
			for cell, height := range map[image.Point]int{{2, 3}: 3, {-2, 5}: 0} {
				p := s.Level.Placement(layer).ToWorld(g.Center(cell)).Add(layer.Lift(height)).Add(v.Shift(layer.ID))
				hit, ok := v.Cell(layer.ID, v.at(p.Elem()))
				if edgeOn := kind == camera.Front || kind == camera.Side; ok == edgeOn ||
					ok && (hit.Cell != cell || hit.Picture.Sub(g.Center(cell)).Len() > 1e-6) {
					t.Errorf("%v of %+v: cell %v is found as %+v, %t", kind, g, cell, hit, ok)
				}
			}
		}
	}
}

func TestColumnsAreSurfaces(t *testing.T) {
	s := drawtest.New(t)
	layer := s.Layer(d.TileLayer)
	s.Fill(layer, image.Rect(-2, -2, 3, 3), drawtest.RedTile)
	s.Paint(layer, 0, 0, drawtest.RedTile.WithHeight(4))
	for _, c := range []struct {
		kind          camera.Kind
		point, normal d.Vec3
	}{
		{camera.Top, d.Vec3{4, -4, 32}, d.Vec3{0, 0, 1}}, {camera.Perspective, d.Vec3{4, -4, 32}, d.Vec3{0, 0, 1}},
		{camera.Front, d.Vec3{4, -16, 9}, d.Vec3{0, -1, 0}}, {camera.Isometric, d.Vec3{16, -4, 9}, d.Vec3{1, 0, 0}},
	} {
		v := look(s, c.kind)
		if hit, ok := v.Surface(v.at(c.point.Elem())); !ok ||
			hit.ID != layer.ID || hit.Point.Sub(c.point).Len() > 1e-6 || hit.Normal != c.normal {
			t.Errorf("%+v: found %+v, %t", c, hit, ok)
		}
	}
}
