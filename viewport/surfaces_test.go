package viewport

import (
	"image"
	"math/rand/v2"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/pick"
)

var middle = image.Pt(64, 64)

// above looks straight down on the origin in 3D, with north up, and returns a new object layer.
func (r *rig) above() d.ID {
	r.look(camera.Perspective, d.Vec3{})
	r.Camera.Yaw, r.Camera.Pitch = 90, -89.9
	return r.Layer(d.ObjectLayer).ID
}

// slab adds a brush of 8 units' thickness over the origin, with its top at z.
func (r *rig) slab(parent d.ID, material d.Path, z float64) *d.Brush {
	return r.Box(parent, material, d.Vec3{-60, -60, z - 8}, d.Vec3{60, 60, z})
}

func TestNamedMaterialsFollowTheLibraries(t *testing.T) {
	r := newRig(t)
	r.Images["first/brick"], r.Images["second/brick"] = r.Images["red"], r.Images["blue"]
	r.slab(r.above(), d.NamedMaterial("brick"), 0)
	if n, _ := where(r.draw(), is(d.Color{R: 255, B: 255, A: 255})); n == 0 || len(r.Tables.Missing()) != 1 {
		t.Errorf("without a library, %d pixels are loud and %v is missing", n, r.Tables.Missing())
	}
	for want, libraries := range map[d.Color][]d.Path{red: {"empty", "first", "second"}, blue: {"second", "first"}} {
		drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.Libraries = libraries })
		r.want("resolved", pixels{middle: want})
		leveltest.Same(t, "missing", len(r.Tables.Missing()), 0)
	}
}

func TestSurfacesShowWhatIsBehindThem(t *testing.T) {
	half := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	half.SetNRGBA(0, 0, d.Color{B: 255, A: 128})
	for name, c := range map[string]struct {
		material     d.Path
		kind         d.SurfaceKind
		owner        string
		editor, game bool // whether the floor shows through, and whether the surface is gone
	}{
		"plain":             {material: "blue"},
		"glow":              {kind: d.GlowSurface, material: "blue"},
		"water":             {kind: d.WaterSurface, material: "blue", editor: true},
		"glass":             {kind: d.GlassSurface, material: "blue", editor: true},
		"fog":               {kind: d.FogSurface, material: "blue", editor: true},
		"a blended picture": {material: "half", editor: true},
		"clip":              {material: "name:clip", editor: true, game: true},
		"a trigger's brush": {material: "blue", owner: "trigger_once", editor: true, game: true},
	} {
		r := newRig(t)
		layer := r.above()
		r.Images["half"] = asset.NewImage(half)
		r.slab(layer, "red", 0)
		if c.owner != "" {
			layer = r.Thing(layer, c.owner, d.Vec3{}).ID
		}
		drawtest.Change(r.Stage, r.slab(layer, c.material, 20), func(b *d.Brush) { b.Surface.Kind = c.kind })
		editor := colorAt(r.draw(), middle)
		r.Game = true
		if game := colorAt(r.draw(), middle); editor.B == 0 || (editor.R > 40) != c.editor || (game == red) != c.game {
			t.Errorf("%s over red is %v in the editor and %v in the game", name, editor, game)
		}
	}
}

func TestSeeThroughFacesAreSortedAndHolesAreCut(t *testing.T) {
	r := newRig(t)
	layer := r.above()
	glass := func(c d.Color, z float64) {
		drawtest.Change(r.Stage, r.slab(layer, "", z), func(b *d.Brush) { b.Surface = d.Surface{Kind: d.GlassSurface, Color: c} })
	}
	glass(d.Color{R: 255, A: 128}, 20)
	glass(d.Color{G: 255, A: 128}, 0)
	r.want("two panes", pixels{middle: {R: 128, G: 64, A: 255}})
	r.Images["grate"] = drawtest.Picture(16, 16, func(x, _ int) d.Color { return [2]d.Color{{}, blue}[x/8] })
	r.slab(layer, "grate", 40)
	r.want("a grate", pixels{r.at(4, 0, 40): {R: 128, G: 64, A: 255}, r.at(12, 0, 40): blue})
}

func TestAPoolOfTwoBrushesHasNoWallInIt(t *testing.T) {
	r := newRig(t)
	layer := r.above()
	r.Bare = true
	r.Camera.Yaw = 0
	r.Camera.Pitch = -40
	water := func(from, to float64) {
		b := r.Box(layer, "", d.Vec3{from, -60, -40}, d.Vec3{to, 60, 0})
		drawtest.Change(r.Stage, b, func(b *d.Brush) { b.Surface.Kind = d.WaterSurface })
	}
	water(-200, 200)
	at := r.at(-10, 0, 0)
	one := colorAt(r.draw(), at)
	r.History.Jump(r.History.Position() - 2)
	water(-200, 0)
	water(0, 200)
	r.want("two", pixels{at: one})
	still := r.draw()
	r.Tables.SetTicks(40)
	if same(still, r.draw()) {
		t.Error("the water does not move with the ticks")
	}
}

func TestASkyIsNoLidFromOutsideAndASkyFromWithin(t *testing.T) {
	r := newRig(t)
	layer := r.above()
	r.slab(layer, "red", 0)
	drawtest.Change(r.Stage, r.slab(layer, "blue", 60), func(b *d.Brush) { b.Surface.Kind = d.SkySurface })
	if got := colorAt(r.draw(), middle); got.R < 220 {
		t.Errorf("from above the floor is %v", got)
	}
	r.Camera.Target = d.Vec3{0, 0, 40}
	r.Camera.Pitch = 80
	r.Camera.Distance = 20
	r.want("from within, unshaded", pixels{middle: blue})
}

func TestPatchesAreDrawnFromBothSidesPickedAndBounded(t *testing.T) {
	r := newRig(t)
	arch := r.Arch(r.above(), "quartered")
	r.Bare, r.Camera.Target = true, d.Vec3{32, 0, 0}
	leveltest.Same(t, "bounds", r.Tables.Bounds(), d.Box{Min: d.Vec3{0, -32, 0}, Max: d.Vec3{64, 32, 16}})
	for _, r.Camera.Pitch = range []float64{-89, 89} {
		m := r.draw()
		leveltest.Same(t, "its corners", [2]d.Color{
			hue(colorAt(m, r.at(16, -16, 12))), hue(colorAt(m, r.at(48, 16, 12))),
		}, [2]d.Color{red, yellow})
	}
	v := pick.View{Tables: r.Tables, Camera: r.Camera}
	if hit, ok := v.Object(d.Vec2{64, 64}); !ok || hit.ID != arch.ID || hit.Face != -1 || hit.Point[2] < 15.9 || hit.Normal[2] > -0.9 {
		t.Errorf("from below it is hit as %+v", hit)
	}
	leveltest.Same(t, "a marquee", v.Marquee(d.Vec2{60, 60}, d.Vec2{70, 70}), []d.ID{arch.ID})
	r.Bare = false
	plain := r.draw()
	r.Tables.Select(r.Level, []d.ID{arch.ID})
	if same(plain, r.draw()) {
		t.Error("selecting it does not show")
	}
}

func TestViewModes(t *testing.T) {
	r := newRig(t)
	r.slab(r.above(), "quartered", 0)
	at := r.at(4, -4, 0)
	for mode, want := range map[Mode]d.Color{Textured: red, Flat: {R: 127, G: 127, B: 63, A: 255}, Wireframe: black} {
		r.Mode = mode
		r.want(mode.String(), pixels{at: want})
	}
	r.Mode = Wireframe
	if n, _ := where(r.draw(), isNot(black)); n < 600 {
		t.Errorf("the wireframe has %d pixels", n)
	}
}

func TestIsolationAndOpenGroups(t *testing.T) {
	r := newRig(t)
	layer := r.above()
	group := drawtest.Add(r.Stage, layer, &d.Group{})
	floor, roof := r.slab(group.ID, "red", 0), r.slab(layer, "blue", 20)
	check := func(what string, color d.Color, picked d.ID) {
		t.Helper()
		r.want(what, pixels{middle: color})
		hit, _ := pick.View{Tables: r.Tables, Camera: r.Camera}.Object(d.Vec2{64, 64})
		leveltest.Same(t, what, hit, pick.Hit{ID: picked, Point: hit.Point, Normal: d.Vec3{0, 0, 1}, Face: 5})
	}
	r.Tables.Isolate(r.Level, []d.ID{group.ID})
	check("isolated", red, floor.ID)
	added := r.slab(layer, "green", 10)
	check("with a new brush", green, added.ID)
	end := r.History.Position()
	r.History.Jump(end - 3)
	r.History.Jump(end)
	check("undone and redone", green, added.ID)
	r.Tables.Isolate(r.Level, nil)
	check("no longer", blue, roof.ID)
	r.Tables.OpenGroup(r.Level, group.ID)
	check("open", shaded(blue, 0.35), floor.ID)
	r.Tables.OpenGroup(r.Level, d.ID{})
	check("closed", blue, roof.ID)
}

// Picking knows nothing of what drawing leaves out as hidden, so it is the judge.
func TestBrushesThatShowAreNeverDroppedAsHidden(t *testing.T) {
	r := newRig(t)
	layer, random := r.above(), rand.New(rand.NewPCG(1, 2))
	colors := map[d.ID]d.Color{}
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	for i := range 900 {
		at, size := d.Vec3{between(-600, 600), between(-600, 600), between(-100, 100)}, d.Vec3{
			between(4, 20), between(4, 20), between(4, 20),
		}
		if i%12 == 0 {
			size[i/12%2], size[2] = 200, 120
		}
		colors[r.Box(layer, [3]d.Path{"red", "green", "blue"}[i/7%3], at, at.Add(size)).ID] = [3]d.Color{red, green, blue}[i/7%3]
	}
	r.Bare = true
	for range 4 {
		r.Camera.Target = d.Vec3{between(-200, 200), between(-200, 200), 20}
		r.Camera.Yaw = between(0, 360)
		r.Camera.Pitch = between(-20, 20)
		m := r.draw()
		v := pick.View{Tables: r.Tables, Camera: r.Camera}
		wrong := 0
		for i := 0; i < 128*128; i += 3 {
			hit, _ := v.Object(d.Vec2{float64(i%128) + 0.5, float64(i/128) + 0.5})
			if want := colors[hit.ID]; hue(want) != hue(colorAt(m, image.Pt(i%128, i/128))) {
				wrong++
			}
		}
		if wrong > 8 {
			t.Errorf("%+v: %d pixels differ", r.Camera, wrong)
		}
	}
}
