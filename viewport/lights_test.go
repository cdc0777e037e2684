package viewport

import (
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/viewport/camera"
)

// nightFloor returns a rig that looks down on a white floor in the dark, and its layer.
func nightFloor(t *testing.T) (*rig, d.ID) {
	r := newRig(t)
	layer := r.above()
	r.night()
	r.slab(layer, "white", 0)
	return r, layer
}

// brightLamp adds a light that shows the floor in full white.
func (r *rig) brightLamp(layer d.ID, at d.Vec3, fields ...string) *d.Entity {
	return r.Thing(layer, "light", at, append(fields, "radius", "400", "intensity", "8")...)
}

func TestASpotLightsOnlyItsCone(t *testing.T) {
	for _, shadows := range []string{"false", "true"} {
		r, layer := nightFloor(t)
		spot := r.brightLamp(layer, d.Vec3{0, 0, 40}, "cone", "60", "softness", "0", "shadows", shadows) // its rim is 23 from the middle
		r.Thing(layer, "light", d.Vec3{-45, 45, 2}, "radius", "9", "intensity", "16")
		drawtest.Change(r.Stage, spot, func(e *d.Entity) { e.Pitch = -90 })
		r.want("down", pixels{middle: white, r.at(20, 0, 0): white, r.at(0, -26, 0): black, r.at(-45, 45, 0): white})
		r.Set(spot, "softness", "1")
		if edge := colorAt(r.draw(), r.at(20, 0, 0)); edge.R < 40 || edge.R > 230 {
			t.Errorf("its soft edge is %v", edge)
		}

		r.Set(spot, "cone", "20")
		r.Set(spot, "aim", "mark")
		mark := r.Thing(layer, "path_node", d.Vec3{40, 0, 0})
		r.want("aimed at nothing", pixels{middle: white, r.at(40, 0, 0): black})
		drawtest.Change(r.Stage, mark, func(e *d.Entity) { e.Name = "mark" })
		r.want("aimed", pixels{middle: black, r.at(40, 0, 0): white})
		r.Tables.SetPosition(r.Slot(mark), d.Vec3{0, -40, 0})
		r.want("following", pixels{r.at(40, 0, 0): black, r.at(0, -40, 0): white})
	}
}

func TestQuakesKeysMakeSpots(t *testing.T) {
	for name, c := range map[string]struct {
		keys       []string
		east, west d.Color
	}{
		"a target":       {[]string{"target", "mark"}, white, black},
		"a wide angle":   {[]string{"target", "mark", "angle", "179", "_softangle", "179"}, white, white},
		"a lost target":  {[]string{"target", "nothing"}, white, white},
		"a mangle":       {[]string{"mangle", "180 -53 0"}, black, white},
		"an angle alone": {[]string{"angle", "10"}, white, white},
	} {
		r, layer := nightFloor(t)
		drawtest.Add(r.Stage, layer, &d.Entity{Node: d.Node{Name: "mark"}, Class: "info_null", Pos: d.Vec3{30, 0, 0}})
		r.brightLamp(layer, d.Vec3{0, 0, 40}, c.keys...)
		r.want(name, pixels{r.at(30, 0, 0): c.east, r.at(-30, 0, 0): c.west})
	}
}

func TestASelectedSpotShowsItsCone(t *testing.T) {
	r := newRig(t)
	spot := r.Thing(r.Layer(d.ObjectLayer).ID, "light", d.Vec3{32, -64, 0}, "radius", "80", "cone", "60")
	r.Tables.Select(r.Level, []d.ID{spot.ID})
	if _, around := where(r.draw(), isNot(black)); around.Min.X < 14 || around.Max.X < 111 || around.Dy() < 80 || around.Dy() > 84 {
		t.Errorf("it covers %v", around)
	}
}

func TestALightFlickersByTheTick(t *testing.T) {
	r, layer := nightFloor(t)
	lamp := r.Thing(layer, "light", d.Vec3{0, 0, 40}, "radius", "80")
	steady := colorAt(r.draw(), middle)
	r.Set(lamp, "pattern", "A g, m")
	r.Tables.SetTicks(6)
	r.want("without a preview", pixels{middle: steady})
	for ticks, want := range map[int64]d.Color{1: black, 6: shaded(steady, 0.5), 17: steady, 18: black} {
		r.Game, r.FlickerTicks = false, ticks
		r.want("previewed", pixels{middle: want})
		r.Game, r.FlickerTicks = true, 0
		r.Tables.SetTicks(ticks)
		r.want("in a game", pixels{middle: want})
	}
	r.Set(lamp, "pattern", "")
	leveltest.Same(t, "it flickers", r.Tables.Entities.Flickers(), false)
	for field, value := range map[string]string{"style": "4", "flicker": "fast strobe"} {
		drawtest.Change(r.Stage, lamp, func(e *d.Entity) { e.Fields = lamp.Fields.With(field, d.Value{Text: value}) })
		for ticks, want := range map[int64]d.Color{3: steady, 9: black} {
			r.Tables.SetTicks(ticks)
			r.want(field, pixels{middle: want})
		}
	}
}

func TestTheSunHasAStrength(t *testing.T) {
	r, _ := nightFloor(t)
	r.weather(d.Lighting{Ambient: black, SunColor: white, SunPitch: 90, SunStrength: 0.25})
	r.want("a quarter of the light", pixels{middle: shaded(white, 0.5)})
}

// holed is 16×16, clear on the left and white on the right.
func holed() *asset.Image {
	return drawtest.Picture(16, 16, func(x, _ int) d.Color { return [2]d.Color{{}, white}[x/8] })
}

// Each caster is 40 over the floor, clear from x = -48 to -40 and solid from there to -32, with y from -8 to 8 or so.
func TestWhatHasHolesCastsShadowsByItsAlpha(t *testing.T) {
	for name, add := range map[string]func(r *rig, layer d.ID){
		"a face": func(r *rig, layer d.ID) { r.Box(layer, "holed", d.Vec3{-48, -8, 39.9}, d.Vec3{-32, 8, 40}) },
		"tiles": func(r *rig, _ d.ID) {
			r.Fill(r.Layer(d.TileLayer, func(l *d.Layer) { l.Origin = d.Vec3{0, 0, 40} }), image.Rect(-3, -1, -2, 1), drawtest.HalfTile)
		},
		"a model": func(r *rig, layer d.ID) {
			part := asset.Part{Color: white, Alpha: asset.CutOut, Image: holed(), Indices: []uint32{0, 1, 2, 2, 1, 3}}
			for i := range 4 {
				x, y := float32(i&1), float32(i>>1)
				part.Vertices = append(part.Vertices, asset.Vertex{Pos: [3]float32{16 * x, 16*y - 8, 0}, UV: [2]float32{x, y}, Color: white})
			}
			r.Models["grate.obj"] = &asset.Model{Parts: []asset.Part{part}, Bounds: d.Box{Min: d.Vec3{0, -8, 0}, Max: d.Vec3{16, 8, 0}}}
			r.Thing(layer, "prop", d.Vec3{-48, 0, 40}, "model", "grate.obj")
		},
	} {
		r, layer := nightFloor(t)
		r.Images["holed"] = holed()
		add(r, layer)
		r.weather(d.Lighting{Ambient: black, SunColor: white, SunYaw: 180, SunPitch: 45, SunStrength: 4})
		r.want(name+" in the sun", pixels{r.at(-4, 0, 0): white, r.at(4, 0, 0): black, r.at(12, 0, 0): white})
		r.night()
		r.brightLamp(layer, d.Vec3{-80, 0, 80}, "shadows", "true")
		r.want(name+" by a lamp", pixels{r.at(-8, 0, 0): white, r.at(8, 0, 0): black, r.at(24, 0, 0): white})
	}
}

func TestRaisedTilesCastShadowsThatFollowEdits(t *testing.T) {
	for _, kind := range []camera.Kind{camera.Top, camera.Perspective} {
		r := newRig(t)
		r.above()
		r.night()
		r.Camera.Kind = kind
		r.weather(d.Lighting{Ambient: black, SunColor: white, SunYaw: 180, SunPitch: 45, SunStrength: 4})
		tiles, tile := r.Layer(d.TileLayer, func(l *d.Layer) { l.HeightStep = 16 }), r.Lone(drawtest.Plain(16, 16, white))
		r.Fill(tiles, image.Rect(-4, -4, 4, 4), tile)
		r.want("flat", pixels{r.at(8, -8, 0): white})
		leveltest.Same(t, "maps drawn for a flat picture", r.view.Stats().ShadowsDrawn, 0)
		r.Paint(tiles, -1, 0, tile.WithHeight(1))
		r.want("a column", pixels{r.at(8, -8, 0): black, r.at(24, -8, 0): white, r.at(-8, -8, 16): white, r.at(-40, 40, 0): white})
		r.draw()
		leveltest.Same(t, "maps drawn again", r.view.Stats().ShadowsDrawn, 0)
		r.Paint(tiles, -1, 0, tile.WithHeight(2))
		r.want("a taller one", pixels{r.at(24, -8, 0): black})
	}
}

func TestAPropsSpriteCastsAShadowButNotOnItself(t *testing.T) {
	r, layer := nightFloor(t)
	r.Camera.Pitch = -40
	r.Images["holed"] = holed()
	r.Sprite(layer, "holed", d.Vec3{}, func(e *d.Entity) { e.Class, e.Sprite.Size = "prop", d.Vec2{32, 32} })
	r.weather(d.Lighting{Ambient: black, SunColor: white, SunYaw: 180, SunPitch: 30, SunStrength: 4})
	r.want("in the sun", pixels{r.at(40, -8, 0): black, r.at(40, 8, 0): white, r.at(8, 0, 16): white, r.at(14, 0, 28): white})
}

func TestAPortalInTheFloorShowsTheViewFromItsTarget(t *testing.T) {
	for name, c := range map[string]struct {
		yaw, pitch  float64
		lo, hi      d.Vec3 // of a red box beyond the exit
		red, behind d.Vec3 // on the entry
	}{
		"out of a ceiling": {180, -90, d.Vec3{5000, -200, -60}, d.Vec3{5200, 200, -50}, d.Vec3{20, 0, 0}, d.Vec3{-20, 0, 0}},
		"out of a wall":    {0, 0, d.Vec3{5050, -200, 0}, d.Vec3{5060, 200, 200}, d.Vec3{-20, 0, 0}, d.Vec3{20, 0, 0}},
	} {
		r := newRig(t)
		layer := r.above()
		r.Bare = true
		r.slab(layer, "blue", 0)
		drawtest.Change(r.Stage, r.Thing(layer, "portal", d.Vec3{}, "target", "far", "rim", "false"), func(e *d.Entity) { e.Pitch = 90 })
		drawtest.Change(r.Stage, r.Thing(layer, "portal", d.Vec3{5000, 0, 0}), func(e *d.Entity) {
			e.Name = "far"
			e.Yaw, e.Pitch = c.yaw, c.pitch
		})
		r.Box(layer, "red", c.lo, c.hi)
		m := r.draw()
		if got := colorAt(m, r.at(c.red.Elem())); hue(got) != red {
			t.Errorf("%s: the box is %v", name, got)
		}
		r.want(name, pixels{r.at(c.behind.Elem()): black, r.at(0, 40, 0): blue})
	}
}
