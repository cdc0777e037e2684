package map2d_test

import (
	"image"
	"maps"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/pixeltest"
	"fio-editor/io/assets"
	"fio-editor/projection"
	"fio-editor/undo"
)

var grids = []document.Grid{
	{Cell: image.Pt(16, 16)},
	{Cell: image.Pt(16, 16), Skew: image.Pt(4, 2)},
	{Kind: document.Isometric, Cell: image.Pt(16, 8)},
	{Kind: document.Staggered, Cell: image.Pt(16, 8)},
	{Kind: document.Staggered, Cell: image.Pt(16, 8), StaggerX: true, StaggerEven: true},
	{Kind: document.Hexagonal, Cell: image.Pt(16, 16), HexSide: 8, StaggerEven: true},
	{Kind: document.Hexagonal, Cell: image.Pt(16, 14), HexSide: 6, StaggerX: true},
	{Kind: document.Hexagonal, Cell: image.Pt(14, 12), HexSide: 4},
}

// addCard adds a picture as the editor draws it.
func (all texels) addCard(art *projection.Art, look projection.Look, card projection.Card, at document.Vec2) {
	picture := art.Texels(look)
	u, v := card.U.Mul(1/float64(picture.Rect.Dx())), card.V.Mul(1/float64(picture.Rect.Dy()))
	all.add(picture, picture.Rect, mgl64.Mat3FromCols(u.Vec3(0), v.Vec3(0), at.Add(card.Corner).Vec3(1)))
}

func TestEveryTexelOfASceneLandsWhereTheEditorDrawsIt(t *testing.T) {
	for _, g := range grids {
		s := drawtest.New(t)
		tall := s.Lone(lopsided(12, 22), func(ts *document.Tileset) { ts.Offset = document.Vec2{3, -2} })
		fitted := s.Lone(lopsided(8, 8), func(ts *document.Tileset) { ts.FitGrid = true })
		night := drawtest.Add(s, document.ID{}, &document.Palette{Key: 1, Colors: []document.Color{{}, drawtest.White}})
		l := s.Layer(document.TileLayer, func(l *document.Layer) { l.Grid, l.Origin, l.HeightStep = g, document.Vec3{5, -7, 0}, 4 })
		want, art := texels{}, &s.Tables.Art
		expect := func(at image.Point, c document.Cell, offset document.Vec2) {
			corner := g.Corner(at).Add(offset).Add(l.Plane.ToPicture(l.Origin.Add(l.Lift(c.Height()))))
			want.addCard(art, art.Look(c), art.Place(&g, art.RegionOf(c), c.Orient()), corner)
		}
		for row, c := range []document.Cell{tall, drawtest.QuarteredTile.WithPalette(night.Key), fitted, tall.WithHeight(3)} {
			for orient := range document.Orient(16) {
				at := image.Pt(int(orient)-5, row-2)
				s.Paint(l, at.X, at.Y, c.WithOrient(orient))
				expect(at, c.WithOrient(orient), document.Vec2{})
			}
		}
		s.Paint(l, 40000, 0, tall) // beyond Godot's cells
		expect(image.Pt(40000, 0), tall, document.Vec2{})
		loose := document.LooseTile{Cell: drawtest.HalfTile, Offset: document.Vec2{3, 1}}
		s.Do(func(tx *undo.Tx) { tx.AddLoose(l.ID, image.Point{}, loose.Offset, loose.Cell) })
		expect(image.Point{}, loose.Cell, loose.Offset)
		e := drawtest.Add(s, s.Layer(document.ObjectLayer).ID, &document.Entity{Pos: document.Vec3{30, -9, 0}, Roll: 30, Sprite: document.Sprite{
			Tile: tall.WithOrient(document.FlipX), Size: document.Vec2{24, 11}, Anchor: document.Vec2{0.5, 1},
		}})
		want.addCard(art, s.Tables.Entities.Look[s.Slot(e)], s.Tables.Entities.Card[s.Slot(e)], document.Vec2{30, 9})

		for _, o := range []preset.Options{{}, {Extrude: 1}} {
			file, warnings := export(t, s.Level, s, "a.tscn", o)
			scene := readScene(t, file)
			if got := scene.draw(); !maps.Equal(got, want) {
				t.Errorf("on %+v with %+v, the scene draws %d texels, and the editor %d or others", g, o, len(got), len(want))
			}
			wantIn(t, warnings, "become sprites")
			if cells := len(scene.cells(scene.byPath["unnamed"])); cells < 12 != g.Oblique() {
				t.Errorf("on %+v, the TileMapLayer has %d cells", g, cells)
			}
		}
	}
}

func TestALiftedTileStandsOnItsCliffInAScene(t *testing.T) {
	s := drawtest.New(t)
	s.Describe(document.Tile{ID: drawtest.GreenTile.Tile(), Weight: 1, Side: drawtest.BlueTile.Tile(), HasSide: true})
	l := s.Layer(document.TileLayer, func(l *document.Layer) { l.Name, l.Grid = "Hill", grids[2] })
	s.Paint(l, 0, 0, drawtest.GreenTile.WithHeight(2))
	file, _ := export(t, s.Level, s, "a.tscn", preset.Options{})
	scene := readScene(t, file)
	for name, want := range map[string]sceneCell{
		"Hill": {AtlasX: 2}, "Hill/Stacked_1": {AtlasX: 2, Alternative: 1}, "Hill/Stacked_2": {AtlasX: 1, Alternative: 1},
	} {
		leveltest.Same(t, name, scene.cells(scene.byPath[name]), []sceneCell{want})
		leveltest.Same(t, "sorting", scene.byPath[name].values["y_sort_enabled"], "true")
	}
}

func TestAnAnimatedTileHasItsFramesSideBySideInAScene(t *testing.T) {
	s, _ := busyStage(t)
	file, _ := export(t, s.Level, s, "a.tscn", preset.Options{})
	scene := readScene(t, file)
	layer := scene.byPath["unnamed"]
	first := strconv.Itoa(int(scene.cells(layer)[0].Source))
	source := scene.resources[scene.resources[layer.values["tile_set"]].values["sources/"+first]]
	for key, want := range map[string]string{
		"0:0/animation_columns": "2", "0:0/animation_frame_0/duration": "0.1", "0:0/animation_frame_1/duration": "0.25",
		"0:0/1/custom_data_0": `"slope"`,
	} {
		leveltest.Same(t, key, source.values[key], want)
	}
	frames := drawtest.Picture(32, 16, func(x, y int) document.Color {
		return [2][4]document.Color{
			{drawtest.Red, drawtest.Green, drawtest.Blue, drawtest.Blue}, {drawtest.Blue, drawtest.Yellow, drawtest.Blue, drawtest.Blue},
		}[y/8][x/8]
	})
	if !pixeltest.Alike(scene.textures[source.values["texture"]], frames.RGBA) {
		t.Error("the picture is not the two frames")
	}
}

func TestASceneHasEntitiesWithTheirFieldsAndUsersTextStaysText(t *testing.T) {
	s := drawtest.New(t)
	l := s.Layer(document.ObjectLayer, func(l *document.Layer) { l.Name = "a/b.c" })
	fields := document.Fields{
		textField(awkward, awkward), {Name: "speed", Value: document.Value{Kind: document.FloatValue, Float: 2}},
		{Name: "to", Value: document.Value{Kind: document.PointValue, Vector: document.Vec3{8, -4, 0}}},
	}
	drawtest.Add(s, l.ID, &document.Entity{Node: document.Node{Name: "Gate", Fields: fields}, Class: awkward, Pos: document.Vec3{3, -5, 0}})
	drawtest.Add(s, l.ID, &document.Entity{
		Node: document.Node{Name: "Gate"}, Shape: document.Shape{Kind: document.RectShape, Size: document.Vec2{4, 2}},
	})
	s.Box(l.ID, "red", document.Vec3{}, document.Vec3{8, 8, 8})
	file, warnings := export(t, s.Level, s, "a.tscn", preset.Options{})
	wantIn(t, warnings, "brushes and patches are left out")
	scene := readScene(t, file)
	const spelled = `"\"]] .. os.exit() --\\\n\u000d\u0009\u0001 7 é [node]"`
	gate := scene.byPath["a_b_c/Gate"]
	leveltest.Same(t, "the groups", gate.heading["groups"], "["+spelled+"]")
	leveltest.Same(t, "the position", gate.values["position"], "Vector2(3, 5)")
	leveltest.Same(t, "the fields", gate.values["metadata/fields"], "{"+spelled+": "+spelled+`, "speed": 2.0, "to": Vector2(8, 4)}`)
	leveltest.Same(t, "the area", scene.byPath["a_b_c/Gate_2/Polygon"].values["polygon"], "PackedVector2Array(0, 0, 4, 0, 4, 2, 0, 2)")
}

func TestTheSceneOfAnExampleHasBodiesAreasAndParallax(t *testing.T) {
	file, _ := export(t, open(t, "../../../examples/cliffs.fio"), assets.New(), "cliffs.tscn", preset.Options{})
	scene := readScene(t, moved(t, file))
	for place, kind := range map[string]string{
		"Collision/solid": "StaticBody2D", "Collision/one-way": "StaticBody2D", "Collision/hazard": "Area2D", "Clouds": "Parallax2D",
		"Entities/Player/Sprite": "AnimatedSprite2D", "Ground": "TileMapLayer",
	} {
		leveltest.Same(t, place, scene.byPath[place].attribute("type"), kind)
	}
	leveltest.Same(t, "one way", scene.byPath["Collision/one-way/Polygon"].values["one_way_collision"], "true")
	// With the 320×180 view centred on the parallax centre, 480 from the left, the layer is where it was drawn.
	forest := scene.byPath["Forest"]
	leveltest.Same(t, "the shift", (480-160)*(1-forest.vector("scroll_scale")[0])+forest.vector("scroll_offset")[0], 0)
}
