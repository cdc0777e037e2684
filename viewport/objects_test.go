package viewport

import (
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

func TestSpritesFollowAnchorSizeRollAndFlips(t *testing.T) {
	for name, c := range map[string]struct {
		sprite d.Sprite
		roll   float64
		want   pixels
	}{
		"from its top left": {d.Sprite{Image: "quartered"}, 0, pixels{{64, 64}: red, {79, 79}: yellow, {63, 64}: black}},
		"sized and centred": {d.Sprite{Image: "quartered", Size: d.Vec2{64, 8}, Anchor: d.Vec2{0.5, 0.5}}, 0, pixels{
			{32, 60}: red, {95, 67}: yellow, {95, 68}: black,
		}},
		"rolled clockwise": {d.Sprite{Image: "quartered"}, 90, pixels{{63, 64}: red, {63, 79}: green, {48, 64}: blue}},
		"a mirrored tile": {
			d.Sprite{Tile: drawtest.QuarteredTile.WithOrient(d.FlipX), Anchor: d.Vec2{0, 1}}, 0, pixels{{64, 48}: green, {79, 63}: blue},
		},
		"missing": {d.Sprite{Image: "gone"}, 0, pixels{{64, 64}: {R: 255, B: 255, A: 255}}},
	} {
		r := newRig(t)
		drawtest.Add(r.Stage, r.Layer(d.ObjectLayer).ID, &d.Entity{Pos: d.Vec3{64, -64, 0}, Sprite: c.sprite, Roll: c.roll})
		r.want(name, c.want)
	}
}

func TestSpritesDrawInLayerOrderThenAsTheLayerSays(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.ObjectLayer)
	r.Sprite(drawtest.Add(r.Stage, layer.ID, &d.Group{}).ID, "red", d.Vec3{64, -68, 0})
	r.Sprite(layer.ID, "green", d.Vec3{64, -64, 0})
	r.want("by depth", pixels{{64, 60}: red})
	drawtest.Change(r.Stage, layer, func(l *d.Layer) { l.Sorting = d.SortByOrder })
	r.want("by order", pixels{{64, 60}: green})
	r.Paint(r.Layer(d.TileLayer), 4, 3, drawtest.BlueTile)
	r.want("under a later layer", pixels{{64, 60}: blue, {60, 60}: green})
}

func TestFloorSpritesStandAndWallSpritesLie(t *testing.T) {
	r := newRig(t)
	r.Fill(r.Layer(d.TileLayer), image.Rect(-8, -8, 8, 8), drawtest.BlueTile)
	layer := r.Layer(d.ObjectLayer)
	r.Sprite(layer.ID, "red", d.Vec3{})
	for _, kind := range []camera.Kind{camera.Isometric, camera.Front, camera.Side} {
		r.look(kind, d.Vec3{})
		if n, around := where(r.draw(), is(red)); around != image.Rect(56, 48, 72, 64) || n != 256 {
			t.Errorf("%v: %d pixels in %v", kind, n, around)
		}
	}
	drawtest.Change(r.Stage, layer, func(l *d.Layer) { l.Plane = d.Wall })
	r.look(camera.Isometric, d.Vec3{})
	if _, around := where(r.draw(), is(red)); around.Dx() != 12 {
		t.Errorf("a wall's sprite at 45° covers %v", around)
	}
}

func TestIconsKeepAReadableSizeAndAreMarks(t *testing.T) {
	r := newRig(t)
	r.History.Announce(r.Level.ShareClasses([]*d.Class{
		{Node: d.Node{Name: "lamp"}, Marker: true, Sprite: d.Sprite{Image: "red", Anchor: d.Vec2{0.5, 0.5}}},
	}))
	drawtest.Add(r.Stage, r.Layer(d.ObjectLayer).ID, &d.Entity{Class: "lamp", Pos: r.Camera.Target})
	for _, c := range []struct{ zoom, scale, want float64 }{{0.01, 1, 18}, {2, 1, 32}, {50, 1, 40}, {0.01, 2, 36}, {50, 2, 80}} {
		r.Camera.Zoom, r.Camera.Scale = c.zoom, c.scale
		if _, around := where(r.draw(), is(red)); around.Dx() != int(c.want) {
			t.Errorf("%+v: the icon covers %v", c, around)
		}
	}
	r.Bare = true
	r.want("bare", pixels{{64, 64}: black})
}

func TestShapesSelectionsAndArrows(t *testing.T) {
	r := newRig(t)
	layer, selected := r.Layer(d.ObjectLayer, func(l *d.Layer) { l.Color = green }), r.Colors.Roles[overlay.Selection]
	zone := drawtest.Add(r.Stage, layer.ID, &d.Entity{Pos: d.Vec3{8, -8, 0}, Shape: d.Shape{Kind: d.RectShape, Size: d.Vec2{32, 16}}})
	r.want("a shape", pixels{{20, 8}: green, {20, 9}: shaded(green, 0.09), {20, 16}: shaded(green, 0.14), {20, 6}: black})
	sprite := r.Sprite(layer.ID, "red", d.Vec3{100, -24, 0}, func(e *d.Entity) { e.Wires = []d.Wire{{Target: zone.ID}} })
	r.want("an arrow", pixels{{80, 16}: shaded(r.Colors.Wire, 0.75), {80, 13}: black})
	r.Tables.Select(r.Level, []d.ID{zone.ID, sprite.ID})
	r.want("selected", pixels{{20, 8}: selected, {100, 4}: selected, {100, 12}: red})
	r.Bare = true
	r.want("bare", pixels{{20, 8}: black, {80, 16}: black, {100, 8}: red})
}

func TestTextShapesAreWrittenInTheirBox(t *testing.T) {
	r := newRig(t)
	r.Bare = true
	layer := r.Layer(d.ObjectLayer)
	ink := func(text d.Text) image.Rectangle {
		text.Content = "Old mill road"
		text.Size = 16
		text.Color = red
		drawtest.Add(r.Stage, layer.ID, &d.Entity{
			Pos: d.Vec3{8, -8, 0}, Shape: d.Shape{Kind: d.TextShape, Size: d.Vec2{80, 100}, Text: &text},
		})
		defer r.History.Undo()
		_, around := where(r.draw(), isNot(black))
		return around
	}
	line := ink(d.Text{})
	wrapped := ink(d.Text{Wrap: true})
	low := ink(d.Text{Wrap: true, AlignX: d.AlignEnd, AlignY: d.AlignEnd, Underline: true})
	if box := image.Rect(8, 8, 88, 108); line.Dy() < 10 ||
		line.Dy() > 16 || wrapped.Dy() < 28 || !line.In(box) || low.Max.X != 88 || low.Max.Y < 104 {
		t.Errorf("one line covers %v, wrapped lines %v, and at the bottom right %v", line, wrapped, low)
	}
}

func TestBrushesAreTexturedAndShaded(t *testing.T) {
	r := newRig(t)
	r.Bare = true
	layer := r.Layer(d.ObjectLayer)
	brush := r.Box(layer.ID, "quartered", d.Vec3{0, -32, 0}, d.Vec3{32, 0, 16})
	r.look(camera.Isometric, d.Vec3{16, -16, 8})
	r.Camera.Zoom = 2.5
	r.want("repeating", pixels{
		r.at(4, -4, 16): red, r.at(28, -28, 16): yellow, r.at(12, -32, 12): shaded(green, 0.82), r.at(32, -28, 4): shaded(blue, 0.66),
	})
	for material, want := range map[d.Path]d.Color{"": shaded(white, 0.66), "gone": {R: 255, B: 255, A: 255}} {
		drawtest.Change(r.Stage, brush, func(b *d.Brush) { b.Solid = b.Solid.WithMaterials(func(d.Path) d.Path { return material }) })
		r.want("material "+string(material), pixels{r.at(4, -4, 16): want})
	}
}

func TestOwnedBrushesTakeTheirClassColour(t *testing.T) {
	r := newRig(t)
	r.History.Announce(r.Level.ShareClasses([]*d.Class{{Node: d.Node{Name: "door"}, Color: green}}))
	door := drawtest.Add(r.Stage, r.Layer(d.ObjectLayer).ID, &d.Entity{Class: "door", Pos: d.Vec3{48, -48, 0}})
	r.Box(door.ID, "red", d.Vec3{32, -64, 0}, d.Vec3{64, -32, 16})
	r.want("from the top, with no icon", pixels{{32, 48}: green, {48, 48}: shaded(green, 0.14)})
	r.look(camera.Perspective, d.Vec3{48, -48, 16})
	r.want("in 3D", pixels{{64, 64}: {R: 217, G: 38, A: 255}})
}

func TestFlatViewsShowBrushesInsideBrushes(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.ObjectLayer)
	r.Box(layer.ID, "red", d.Vec3{40, -56, 0}, d.Vec3{56, -40, 16})
	r.Box(layer.ID, "red", d.Vec3{8, -120, 64}, d.Vec3{120, -8, 80})
	edge := shaded(r.Colors.Edge, 0.098)
	r.want("one faint fill", pixels{{20, 20}: edge, {48, 48}: edge, {4, 4}: black})
	if inner := colorAt(r.draw(), image.Pt(40, 48)); inner.B < 140 {
		t.Errorf("the edge under the roof is %v", inner)
	}
	r.MapOnly = true
	r.want("the map alone", pixels{{40, 48}: {}, {20, 20}: {}})
}

func TestEditingOneBrushUploadsThatOne(t *testing.T) {
	r := newRig(t)
	r.Bare = true
	layer := r.Layer(d.ObjectLayer)
	var brushes []*d.Brush
	for i := range 50 {
		brushes = append(brushes, r.Box(layer.ID, "red", d.Vec3{float64(32 * i), 0, 0}, d.Vec3{float64(32*i + 16), 16, 16}))
	}
	r.look(camera.Isometric, d.Vec3{})
	r.want("at first", pixels{r.at(8, 8, 16): red})
	r.Do(func(tx *undo.Tx) { tx.Delete(brushes[1].ID) })
	drawtest.Change(r.Stage, brushes[0], func(b *d.Brush) { b.Solid = b.Solid.Moved(d.Vec3{-40, 0, 0}) })
	r.want("moved", pixels{r.at(8, 8, 16): black, r.at(40, 8, 16): black, r.at(-32, 8, 16): red})
	if n := r.view.Stats().VerticesUploaded; n != 24 {
		t.Errorf("%d vertices were uploaded", n)
	}
}
