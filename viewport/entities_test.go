package viewport

import (
	"fmt"
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/pick"
)

func TestModelsAreInstancedPosedAndPickedByTheirTriangles(t *testing.T) {
	r := newRig(t)
	layer := r.above()
	r.Bare = true
	colors := map[d.ID]d.Color{}
	for i, pose := range []d.Entity{{}, {Yaw: 90}, {Yaw: 200, Pitch: 30, Scale: d.Vec3{1.5, -2, 0}}} {
		e := r.Thing(layer, "prop", d.Vec3{float64(8 - 12*i), float64(8 * i), 0}, "model", [2]string{"red.obj", "green.obj"}[i/2])
		drawtest.Change(r.Stage, e, func(e *d.Entity) {
			e.Yaw = pose.Yaw
			e.Pitch = pose.Pitch
			e.Scale = pose.Scale
		})
		colors[e.ID] = [2]d.Color{red, green}[i/2]
	}
	r.want("east and north", pixels{r.at(32, 0, 0): red, r.at(-4, 32, 0): red, r.at(32, 12, 0): black})
	leveltest.Same(t, "calls", r.view.Stats().DrawCalls, 2)
	for _, kind := range camera.Kinds() {
		r.look(kind, d.Vec3{})
		r.Camera.Zoom = 1.13 // so that no edge runs through the middles of pixels
		r.agree(func(v pick.View, pixel d.Vec2) d.Color {
			hit, _ := v.Object(pixel)
			return hue(colors[hit.ID])
		})
	}
	r.look(camera.Top, d.Vec3{})
	v := pick.View{Tables: r.Tables, Camera: r.Camera}
	leveltest.Same(t, "marquees", [2]int{
		len(v.Marquee(d.Vec2{94, 62}, d.Vec2{98, 66})), len(v.Marquee(d.Vec2{98, 54}, d.Vec2{104, 58})),
	}, [2]int{1, 0})
}

func TestIconsHideBehindWallsAndShrinkInACrowd(t *testing.T) {
	r := newRig(t)
	layer := r.above()
	r.History.Announce(r.Level.ShareClasses([]*d.Class{
		{Node: d.Node{Name: "spot"}, Marker: true, Sprite: d.Sprite{Image: "red", Anchor: d.Vec2{0.5, 0.5}}},
	}))
	spot := r.Thing(layer, "spot", d.Vec3{})
	r.Box(layer, "blue", d.Vec3{-900, -900, -8}, d.Vec3{900, 900, 0})
	r.Camera.Pitch, r.Camera.Distance = -15, 800
	shown := func() int { n, _ := where(r.draw(), is(red)); return n }
	picked := func() bool {
		hit, _ := pick.View{Tables: r.Tables, Camera: r.Camera}.Object(d.Vec2{64, 70})
		return hit.ID == spot.ID
	}
	if n := shown(); n != 18*18 || !picked() {
		t.Errorf("on a far floor it has %d pixels, and is picked: %t", n, picked())
	}
	r.Box(layer, "blue", d.Vec3{-40, -20, 0}, d.Vec3{40, -12, 40})
	if n := shown(); n != 0 || picked() {
		t.Errorf("behind a wall it has %d pixels, and is picked: %t", n, picked())
	}
	for i := range 900 {
		r.Thing(layer, "spot", d.Vec3{9000, float64(i), 0})
	}
	r.look(camera.Top, d.Vec3{})
	r.Camera.Zoom = 0.05
	leveltest.Same(t, "in a crowd", shown(), 4*4)
}

func TestNamesAreCappedAndTheNearestWin(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.ObjectLayer).ID
	r.Camera.Size, r.Camera.Target = image.Pt(900, 900), d.Vec3{}
	for i := range 21 * 21 {
		r.Sprite(layer, "red", d.Vec3{float64(i%21*60 - 600), float64(i/21*60 - 600), 0}, func(e *d.Entity) { e.Name = fmt.Sprint(i) })
	}
	r.draw()
	calls := r.view.Stats().DrawCalls
	r.Names = true
	_, around := where(r.draw(), func(c d.Color) bool { return c.G > 128 })
	if labels := r.view.Stats().DrawCalls - calls; labels != 40 || around.Dx() < 200 || !around.In(image.Rect(190, 210, 710, 730)) {
		t.Errorf("%d labels cover %v", labels, around)
	}
}

func TestTheGamesViewFollowsWarmStateAndHasNoMarks(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.ObjectLayer).ID
	r.look(camera.Top, d.Vec3{})
	r.Game, r.GridStep = true, 16
	door, monster := r.Thing(layer, "door", d.Vec3{}), r.Thing(layer, "monster", d.Vec3{40, 40, 0}, "model", "green.obj")
	r.Box(door.ID, "red", d.Vec3{-8, -8, 0}, d.Vec3{8, 8, 8})
	r.Thing(layer, "light", d.Vec3{-40, 0, 0})
	r.Sprite(layer, "blue", d.Vec3{0, -48, 0}, func(e *d.Entity) { e.Class = "path_node" })
	r.want("at first", pixels{middle: red, r.at(48, 40, 0): green, r.at(-40, 0, 0): black, r.at(0, -40, 0): black})
	r.Tables.SetOffset(r.Slot(door), d.Vec3{0, 32, 0})
	r.Tables.SetPosition(r.Slot(monster), d.Vec3{40, -40, 0})
	r.Tables.SetSprite(r.Slot(monster), d.Sprite{Image: "blue"})
	r.want("moved", pixels{middle: black, r.at(0, 32, 0): red, r.at(48, 40, 0): black, r.at(48, -48, 0): blue})
	leveltest.Same(t, "uploads", r.view.Stats().VerticesUploaded, 0)
	if hit, _ := (pick.View{Tables: r.Tables, Camera: r.Camera}).Surface(d.Vec2{64, 32}); hit.Point != (d.Vec3{0, 32, 8}) {
		t.Errorf("the moved door is hit at %v", hit.Point)
	}
	r.Tables.SetHidden(r.Slot(door), true)
	r.want("parked", pixels{r.at(0, 32, 0): black})
}

func TestInATopDownGameWallsStandOverTheTileFloor(t *testing.T) {
	r := newRig(t)
	r.Game = true
	layer := r.Layer(d.ObjectLayer).ID
	r.Box(layer, "red", d.Vec3{0, -32, 0}, d.Vec3{32, 0, 16})
	r.Box(layer, "red", d.Vec3{64, -32, -8}, d.Vec3{96, 0, 0})
	r.Fill(r.Layer(d.TileLayer), image.Rect(0, 0, 8, 8), drawtest.BlueTile)
	r.Sprite(r.Layer(d.ObjectLayer).ID, "green", d.Vec3{88, -32, 0})
	r.want("a wall, a floor under the tiles and a sprite", pixels{{16, 16}: red, {70, 16}: blue, {88, 24}: green})
}

// night makes the level dark and the view lit.
func (r *rig) night() {
	r.Mode = Lit
	r.Bare = true
	r.Images["white"] = drawtest.Plain(4, 4, white)
	r.Models["white.obj"] = drawtest.Wedge(white)
	r.weather(d.Lighting{Ambient: black, SunColor: black})
}

func (r *rig) weather(l d.Lighting) {
	drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.Lighting = l })
}

func TestALampLightsBrushesTilesSpritesAndModels(t *testing.T) {
	for name, add := range map[string]func(r *rig, layer d.ID){
		"a brush": func(r *rig, layer d.ID) { r.slab(layer, "white", 0) },
		"tiles": func(r *rig, _ d.ID) {
			r.Fill(r.Layer(d.TileLayer), image.Rect(-4, -4, 4, 4), r.Lone(drawtest.Plain(16, 16, white)))
		},
		"a sprite": func(r *rig, layer d.ID) {
			r.Sprite(layer, "white", d.Vec3{0, -8, 0}, func(e *d.Entity) { e.Sprite.Size = d.Vec2{16, 16} })
		},
		"a model": func(r *rig, layer d.ID) { r.Thing(layer, "prop", d.Vec3{-12, 0, 0}, "model", "white.obj") },
	} {
		r := newRig(t)
		layer := r.above()
		r.night()
		add(r, layer)
		lamp := r.Thing(layer, "light", d.Vec3{0, 0, 40}, "color", "255 0 0", "radius", "80")
		for _, kind := range []camera.Kind{camera.Top, camera.Perspective} {
			r.Camera.Kind, r.Game = kind, true
			if got := colorAt(r.draw(), middle); hue(got) != red || got.R < 120 {
				t.Errorf("%s in %v is %v", name, kind, got)
			}
		}
		bright := colorAt(r.draw(), middle)
		r.Set(lamp, "intensity", "0.25")
		r.want(name+" at a quarter of the light", pixels{middle: shaded(bright, 0.5)})
		r.Set(lamp, "radius", "20")
		r.want(name+" beyond its radius", pixels{middle: black})
	}
}

func TestSixtyFourLampsShineAtOnce(t *testing.T) {
	r := newRig(t)
	layer, want := r.above(), pixels{}
	r.night()
	r.slab(layer, "white", 0)
	for i := range 64 {
		x, y := float64(i%8*14-49), float64(i/8*14-49)
		r.Thing(layer, "light", d.Vec3{x, y, 2}, "color", [2]string{"255 0 0", "0 255 0"}[i%2], "radius", "7", "intensity", "4")
		want[r.at(x, y, 0)], want[r.at(x+7, y+7, 0)] = [2]d.Color{red, green}[i%2], black
	}
	r.want("lamps", want)
}

func TestShadowsFallAndAreDrawnOnlyWhenStale(t *testing.T) {
	for _, quality := range []Quality{Fast, Fine} {
		r := newRig(t)
		layer := r.above()
		r.night()
		r.view.renderer.SetQuality(quality)
		r.slab(layer, "white", 0)
		door := r.Thing(layer, "door", d.Vec3{})
		r.Box(door.ID, "white", d.Vec3{16, -8, 0}, d.Vec3{20, 8, 24})
		r.Thing(layer, "prop", d.Vec3{-16, 0, 0}, "model", "white.obj")
		far := r.Box(layer, "white", d.Vec3{900, 0, 0}, d.Vec3{908, 8, 8})
		r.Thing(layer, "light", d.Vec3{0, 0, 20}, "radius", "200", "intensity", "8", "shadows", "true")
		check := func(what string, drawn int, want pixels) {
			t.Helper()
			r.want(what, want)
			leveltest.Same(t, what+": maps drawn", r.view.Stats().ShadowsDrawn, drawn)
		}
		check("at first", 6, pixels{r.at(45, 0, 0): black, r.at(-30, 0, 0): black, r.at(0, 45, 0): white, r.at(40, -40, 0): white})
		r.Camera.Target[0] += 5
		drawtest.Change(r.Stage, far, func(b *d.Brush) { b.Solid = b.Solid.Moved(d.Vec3{8, 0, 0}) })
		check("after the eye and a far brush moved", 0, pixels{r.at(45, 0, 0): black})
		r.Tables.SetOffset(r.Slot(door), d.Vec3{0, 0, -40})
		check("after the door opened", 6, pixels{r.at(45, 0, 0): white})
	}
}

func TestSunAmbientGlowAndFog(t *testing.T) {
	r := newRig(t)
	layer := r.above()
	r.night()
	r.slab(layer, "white", 0)
	drawtest.Change(r.Stage, r.Box(layer, "green", d.Vec3{-50, 40, 0}, d.Vec3{-30, 60, 1}), func(b *d.Brush) {
		b.Surface.Kind = d.GlowSurface
	})
	r.Box(layer, "white", d.Vec3{-4, -20, 0}, d.Vec3{4, 20, 20})
	r.weather(d.Lighting{Ambient: d.Color{B: 200, A: 255}, SunColor: red, SunPitch: 30})
	sky := d.Color{B: 214, A: 255}
	r.want("a low sun in the east", pixels{r.at(-24, 0, 0): sky, r.at(24, 0, 0): {R: 180, B: 214, A: 255}, r.at(-40, 50, 1): green})
	r.weather(d.Lighting{FogColor: yellow, FogDistance: 64})
	r.want("thick fog", pixels{r.at(24, 0, 0): yellow})
}

func TestASelectedLightShowsItsRadius(t *testing.T) {
	r := newRig(t)
	lamp := r.Thing(r.Layer(d.ObjectLayer).ID, "light", r.Camera.Target, "radius", "50")
	r.Tables.Select(r.Level, []d.ID{lamp.ID})
	if _, around := where(r.draw(), isNot(black)); around.Dx() < 100 || around.Dx() > 103 {
		t.Errorf("it covers %v", around)
	}
}

func TestAPortalShowsTheViewFromItsTarget(t *testing.T) {
	for _, kind := range []camera.Kind{camera.Perspective, camera.Isometric} {
		r := newRig(t)
		layer := r.above()
		r.Bare = true
		near := r.Thing(layer, "portal", d.Vec3{}, "target", "far", "color", "255 255 255")
		far := r.Thing(layer, "portal", d.Vec3{5000, 0, 0})
		drawtest.Change(r.Stage, far, func(e *d.Entity) { e.Name, e.Yaw = "far", 90 })
		r.Box(layer, "red", d.Vec3{4900, 40, -200}, d.Vec3{5000, 48, 200})
		r.Box(layer, "green", d.Vec3{5000, 40, -200}, d.Vec3{5100, 48, 200})
		r.Box(layer, "blue", d.Vec3{4900, -8, -200}, d.Vec3{5100, 0, 200}) // the wall on which it hangs
		r.look(kind, d.Vec3{})
		r.Camera.Yaw, r.Camera.Pitch = 180, -10
		left, right := r.at(0, -12, 0), r.at(0, 12, 0)
		r.Set(near, "rim", "false")
		r.want("through", pixels{left: shaded(red, 0.82), right: shaded(green, 0.82), r.at(0, 40, 0): black})
		r.Set(near, "fade", "0.5")
		r.want("faded", pixels{left: {R: 232, G: 128, B: 128, A: 255}})
		r.Set(near, "rim", "true")
		if rim := colorAt(r.draw(), r.at(0, -31, 0)); rim.G < 145 {
			t.Errorf("%v: its rim is %v", kind, rim)
		}
		r.Set(near, "direction", "reverse")
		r.want("the wrong way", pixels{middle: shaded(white, 0.5)})
		r.Tables.SetPortalActive(r.Slot(near), false)
		r.want("closed", pixels{middle: black})
	}
}

func TestFacingPortalsEndAtTheCap(t *testing.T) {
	r := newRig(t)
	layer := r.above()
	r.Thing(layer, "portal", d.Vec3{}, "target", "far")
	drawtest.Change(r.Stage, r.Thing(layer, "portal", d.Vec3{200, 0, 0}), func(e *d.Entity) { e.Name, e.Yaw = "far", 180 })
	r.Camera.Yaw, r.Camera.Pitch = 180, 0
	for quality, want := range map[Quality]int{Fast: 1, Fine: 3} {
		r.view.renderer.SetQuality(quality)
		for _, r.Mode = range []Mode{Textured, Lit} {
			r.draw()
			leveltest.Same(t, "views through portals", r.view.Stats().Portals, want)
		}
	}
}

func TestTheGameDrawsAnEntityWithoutArtAsItsShapeInItsColour(t *testing.T) {
	r := newRig(t)
	r.Game = true
	layer := r.Layer(d.ObjectLayer).ID
	drawtest.Add(r.Stage, d.ID{}, &d.Class{Node: d.Node{Name: "crate"}, Color: red, Box: d.Box{Min: d.Vec3{0, -32, 0}, Max: d.Vec3{32, 0, 0}}})
	r.Thing(layer, "crate", d.Vec3{})
	drawtest.Add(r.Stage, layer, &d.Entity{Class: "region", Pos: d.Vec3{64, 0, 0}, Shape: d.Shape{Kind: d.RectShape, Size: d.Vec2{32, 32}}})
	r.want("a crate, and nothing of a shape with an unknown class", pixels{{16, 16}: {R: 153, A: 255}, {80, 16}: black})
}

func TestAFadedEntityIsSeeThrough(t *testing.T) {
	r := newRig(t)
	r.Bare = true
	r.Paint(r.Layer(d.TileLayer), 0, 0, drawtest.RedTile)
	r.Images["own.png"] = drawtest.Plain(64, 64, drawtest.Blue)
	sprite := r.Sprite(r.Layer(d.ObjectLayer).ID, "own.png", d.Vec3{8, -32, 0})
	opaque := colorAt(r.draw(), image.Pt(8, 8))
	drawtest.Change(r.Stage, r.Level.Entity(sprite.ID), func(e *d.Entity) { e.Fade = 0.5 })
	half := (int(drawtest.Red.R) + int(drawtest.Blue.R)) / 2
	if got := colorAt(r.draw(), image.Pt(8, 8)); opaque.B != drawtest.Blue.B || max(int(got.R)-half, half-int(got.R)) > 2 {
		t.Errorf("blue over red went from %v to %v", opaque, got)
	}
}
