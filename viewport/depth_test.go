package viewport

import (
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/viewport/camera"
)

func TestLayersInOnePlaneDoNotFight(t *testing.T) {
	r := newRig(t)
	r.Bare = true
	all := image.Rect(-48, -48, 48, 48)
	r.Box(r.Layer(d.ObjectLayer).ID, "red", d.Vec3{-700, -700, -16}, d.Vec3{700, 700, 0})
	r.Fill(r.Layer(d.TileLayer), all.Inset(4), drawtest.RedTile)
	r.Fill(r.Layer(d.TileLayer), all.Inset(4), r.Lone(drawtest.Plain(24, 24, red)))
	overlapping := r.Layer(d.TileLayer)
	r.Fill(overlapping, all, drawtest.GreenTile)
	r.Fill(overlapping, image.Rect(-40, 0, 40, 1), r.Lone(drawtest.Plain(16, 16, red)))
	r.Fill(overlapping, image.Rect(-42, 1, 42, 2), r.Lone(drawtest.Plain(16, 40, green))) // covers the red row
	for i := range 24 {
		r.look([2]camera.Kind{camera.Perspective, camera.Isometric}[i%2], d.Vec3{float64(i), 0, 0})
		r.Camera.Yaw, r.Camera.Pitch = float64(37*i), -8-float64(i*3)
		r.Camera.Distance, r.Camera.Zoom = float64(40+i*i), 4/float64(i+1)
		m := r.draw()
		if n, around := where(m, func(c d.Color) bool { return c.R > 0 && c.G == 0 && c.R > 250 }); n > 0 ||
			colorAt(m, image.Pt(64, 64)) != green {
			t.Errorf("%+v: %d pixels in %v show what lies beneath", r.Camera, n, around)
		}
	}
}

func TestDepthBeatsLayerOrder(t *testing.T) {
	r := newRig(t)
	r.Bare = true
	r.Box(r.Layer(d.ObjectLayer).ID, "blue", d.Vec3{16, -32, -8}, d.Vec3{32, -16, 2})
	r.Paint(r.Layer(d.TileLayer, func(l *d.Layer) { l.Origin[2] = 2 }), 4, 1, drawtest.RedTile)
	r.Fill(r.Layer(d.TileLayer), image.Rect(0, 0, 8, 8), drawtest.GreenTile)
	for _, kind := range []camera.Kind{camera.Perspective, camera.Isometric} {
		r.look(kind, d.Vec3{48, -24, 0})
		r.want(kind.String(), pixels{r.at(24, -24, 2): blue, r.at(72, -24, 2): red, r.at(48, -24, 0): green})
	}
}

func TestWallLayersFaceTheFront(t *testing.T) {
	r := newRig(t)
	r.Paint(r.Layer(d.TileLayer, func(l *d.Layer) { l.Plane = d.Wall }), 1, 2, drawtest.QuarteredTile)
	r.look(camera.Front, d.Vec3{64, 0, -64})
	r.want("front", pixels{{16, 32}: red, {31, 32}: green, {16, 47}: blue, {15, 32}: black})
	r.look(camera.Perspective, d.Vec3{24, 0, -40})
	r.want("3D", pixels{r.at(20, 0, -36): red, r.at(28, 0, -44): yellow})
}

func TestARaisedCellIsAColumn(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.TileLayer)
	r.Describe(d.Tile{ID: 1, HasSide: true, Side: 3})
	r.Fill(layer, image.Rect(28, 0, 36, 8), drawtest.BlueTile)
	r.Paint(layer, 31, 4, drawtest.GreenTile.WithHeight(4)) // at the edge of a chunk
	r.Paint(layer, 34, 4, drawtest.RedTile.WithHeight(2))

	r.look(camera.Isometric, d.Vec3{512, -72, 0})
	r.want("isometric", pixels{
		r.at(504, -72, 32): green, r.at(500, -80, 28): shaded(red, 0.82), r.at(512, -68, 4): shaded(yellow, 0.66),
		r.at(552, -72, 16): red, r.at(552, -80, 8): shaded(red, 0.82), r.at(504, -100, 0): blue,
	})
	r.look(camera.Front, d.Vec3{512, 0, 0})
	r.want("edge-on", pixels{
		r.at(500, 0, 28): shaded(red, 0.82), r.at(508, 0, 20): shaded(yellow, 0.82), r.at(500, 0, 12): shaded(red, 0.82),
		r.at(500, 0, 34): black,
	})

	r.look(camera.Top, d.Vec3{512, -72, 0})
	if foot := colorAt(r.draw(), r.at(512.5, -72, 0)); foot.B > 200 {
		t.Errorf("from the top there is no shadow at its foot: %v", foot)
	}
	r.Bare = true
	r.want("bare", pixels{r.at(512.5, -72, 0): blue, r.at(511.5, -72, 0): green})
}

// isometric adds a layer of diamonds of 32×16 whose tile 1 has tile 2 for its side.
func (r *rig) isometric() *d.Layer {
	r.Describe(d.Tile{ID: 1, HasSide: true, Side: 2})
	drawtest.Change(r.Stage, r.Sheet, func(s *d.Sheet) { s.Tileset = s.Tileset.WithTile(d.Tile{}); s.Tileset.Offset[0] = 8 })
	return r.Layer(d.TileLayer, func(l *d.Layer) {
		l.Grid, l.Origin = d.Grid{Kind: d.Isometric, Cell: image.Pt(32, 16)}, d.Vec3{64, -32, 0}
	})
}

func TestALiftedTileStandsOnItsSidesAndCoversWhatIsBehind(t *testing.T) {
	r := newRig(t)
	layer := r.isometric()
	r.Paint(layer, 1, 1, r.Lone(drawtest.Plain(32, 16, red)))
	r.Paint(layer, 2, 2, drawtest.GreenTile.WithHeight(5))
	r.Paint(layer, 3, 3, r.Lone(drawtest.Plain(32, 20, yellow)))
	r.want("cliff", pixels{
		{64, 23}: black, {64, 24}: green, {64, 39}: green, {64, 40}: blue, {64, 56}: blue, {50, 56}: red, {64, 75}: blue, {64, 76}: yellow,
	})
}

func TestSpritesSortAmongTiles(t *testing.T) {
	r := newRig(t)
	tiles := r.Layer(d.TileLayer)
	r.Fill(tiles, image.Rect(0, 0, 8, 8), drawtest.BlueTile)
	r.Fill(tiles, image.Rect(0, 4, 8, 5), r.Lone(drawtest.Plain(8, 40, green)))
	objects := r.Layer(d.ObjectLayer, func(l *d.Layer) { l.Sorting = d.SortAmongTiles })
	r.Sprite(objects.ID, "red", d.Vec3{24, -64, 0})
	r.Sprite(objects.ID, "red", d.Vec3{56, -66, 0})
	r.want("behind and before a tree", pixels{{20, 56}: green, {28, 56}: red, {52, 56}: red})
	drawtest.Change(r.Stage, objects, func(l *d.Layer) { l.Sorting = d.SortByDepth })
	r.want("over all tiles", pixels{{20, 56}: red})
}

func TestASpriteStandsOnTheHillUnderItsFoot(t *testing.T) {
	r := newRig(t)
	layer := r.isometric()
	r.Paint(layer, 2, 2, drawtest.GreenTile.WithHeight(4))
	objects := r.Layer(d.ObjectLayer, func(l *d.Layer) { l.Sorting = d.SortAmongTiles })
	r.Sprite(objects.ID, "red", d.Vec3{64, -40, 0})
	r.Sprite(objects.ID, "red", d.Vec3{52, -64, 0})
	r.want("on it, and behind it", pixels{{64, 36}: red, {58, 56}: blue, {50, 56}: red})
}
