package viewport

import (
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/terraintest"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/pick"
)

// outdoors adds a terrain layer, under a light that shows colours as they are on level ground.
func (r *rig) outdoors(fake *terraintest.Terrain) *d.Layer {
	r.TerrainPool.Sources.Read, r.AwaitTerrain = fake.Read, true
	r.TerrainPool.Settings.Streaming.Radius = 1
	drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) {
		s.Lighting = d.Lighting{Ambient: black, SunColor: white, SunPitch: 90}
	})
	return drawtest.Add(r.Stage, d.ID{}, d.NewLayer(d.ID{}, d.TerrainLayer, "Land", r.Level.Settings()), func(l *d.Layer) {
		l.Land.Site = fake.Dataset
	})
}

func painted(fake *terraintest.Terrain, paint func(terrain.Key) color.NRGBA) *terraintest.Terrain {
	fake.Dataset.Imagery, fake.Paint = "/imagery/{z}/{x}/{y}.png", paint
	return fake
}

func plainRed(terrain.Key) color.NRGBA { return red }

func reddish(c d.Color) bool { return c.R > 0 && c.G == 0 && c.B == 0 }

func TestTerrainShowsWherePickingFindsIt(t *testing.T) {
	r := newRig(t)
	fake := painted(terraintest.New(12, 14, terraintest.Hills), plainRed)
	fake.Lacks = func(id terrain.ID) bool {
		layout := terrain.Globe(fake.Dataset)
		home, _, _ := layout.Locate(12, d.Vec2{})
		return id.At(12) != home
	}
	r.outdoors(fake)
	for _, kind := range []camera.Kind{camera.Perspective, camera.Isometric, camera.Top} {
		for _, r.Mode = range []Mode{Textured, Lit} {
			r.look(kind, d.Vec3{0, 0, 32 * 1000})
			r.Camera.Zoom = 1.0 / 2048
			r.Camera.Distance = 32 * 5000
			r.Camera.Pitch = -20
			m := r.draw()
			differ := 0
			ground := 0
			for i := range 32 * 32 {
				at := image.Pt(i%32*4, i/32*4)
				_, hit := pick.View{Tables: r.Tables, Camera: r.Camera}.Surface(d.Vec2{float64(at.X) + 0.5, float64(at.Y) + 0.5})
				if hit != reddish(colorAt(m, at)) {
					differ++
				} else if hit {
					ground++
				}
			}
			if differ > 12 || ground < 100 || ground > 1000 {
				t.Errorf("%v, %v: of 1024 pixels %d show ground, and %d differ from picking", kind, r.Mode, ground, differ)
			}
		}
	}
}

func TestNoSkyShowsThroughTheSeamsOfRaggedTiles(t *testing.T) {
	r := newRig(t)
	fake := painted(terraintest.New(10, 15, terraintest.Hills), plainRed)
	fake.Lacks = func(id terrain.ID) bool { return id.Zoom > 10 && (id.X+2*id.Y)%3 == 0 }
	r.outdoors(fake)
	drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.Lighting.Ambient = white })
	for yaw := 0.0; yaw < 360; yaw += 45 {
		r.look(camera.Perspective, d.Vec3{0, 0, 32 * terraintest.Hills(d.Vec2{})})
		r.Camera.Size = image.Pt(256, 256)
		r.Camera.Yaw = yaw
		r.Camera.Pitch = -50
		r.Camera.Distance = 32 * 1500
		if holes, where := where(r.draw(), func(c d.Color) bool { return !reddish(c) }); holes > 0 {
			t.Errorf("towards %v°, %d pixels in %v are not ground", yaw, holes, where)
		}
	}
}

func TestTerrainsLookChangesLive(t *testing.T) {
	r := newRig(t)
	l := r.outdoors(terraintest.New(12, 12, func(at d.Vec2) float64 { return 600 + 0.2*at[0] }))
	r.look(camera.Perspective, d.Vec3{0, 0, 32 * 600})
	r.Camera.Distance, r.Camera.Pitch = 32*400, -70
	middle := func() d.Color { return colorAt(r.draw(), image.Pt(64, 64)) }
	light := func(edit func(*d.Lighting)) d.Color {
		drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { edit(&s.Lighting) })
		return middle()
	}
	if c := middle(); c.G <= c.R || c.G <= c.B {
		t.Errorf("a gentle lowland is %v, not green", c)
	}
	west, east := light(func(l *d.Lighting) { l.SunYaw, l.SunPitch = 180, 20 }), light(func(l *d.Lighting) { l.SunYaw = 0 })
	if west.G < east.G+30 {
		t.Errorf("a slope that faces west is %v in a western sun and %v in an eastern", west, east)
	}
	drawtest.Change(r.Stage, l, func(l *d.Layer) { l.Land.NormalScale = 3 })
	if c := middle(); !near(c, black) {
		t.Errorf("with steeper normals the low sun still gives %v", c)
	}
	if c := light(func(l *d.Lighting) { l.Ambient = blue }); c.B == 0 || c.R != 0 {
		t.Errorf("in blue ambient light it is %v", c)
	}
	if c := light(func(l *d.Lighting) { l.FogColor, l.FogDistance = yellow, 32*100 }); !near(c, yellow) {
		t.Errorf("in thick fog it is %v", c)
	}
	drawtest.Change(r.Stage, l, func(l *d.Layer) { l.Land.HeightScale = 0.5 })
	if hit, _ := r.Tables.TerrainUnder(d.Vec3{}); math.Abs(hit[2]-32*300) > 1 {
		t.Errorf("at half the height the ground is at %v", hit)
	}
}

func TestAGivenNormalMapLightsTheGround(t *testing.T) {
	r := newRig(t)
	fake := terraintest.New(12, 12, func(d.Vec2) float64 { return 500 })
	fake.Dataset.Normals = "/normals/{z}/{x}/{y}.png"
	fake.Paint = func(terrain.Key) color.NRGBA { return color.NRGBA{R: 128, G: 218, B: 218, A: 40} } // it faces north
	r.outdoors(fake)
	sun := func(yaw float64) d.Color {
		drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.Lighting.SunYaw, s.Lighting.SunPitch = yaw, 30 })
		return colorAt(r.draw(), image.Pt(64, 64))
	}
	if north, south := sun(90), sun(270); north.G < 100 || !near(south, black) {
		t.Errorf("it is %v in a northern sun and %v in a southern", north, south)
	}
}

func TestTheDetailOverlayColoursEachZoom(t *testing.T) {
	r := newRig(t)
	r.outdoors(painted(terraintest.New(10, 14, func(d.Vec2) float64 { return 0 }), func(terrain.Key) color.NRGBA { return black }))
	r.TerrainDetail, r.Camera.Target = true, d.Vec3{3000, 3000, 0}
	seen := map[d.Color]bool{}
	for _, r.Camera.Zoom = range []float64{1.0 / 256, 1.0 / 512, 1.0 / 1024} {
		seen[colorAt(r.draw(), image.Pt(40, 90))] = true
	}
	if len(seen) != 3 {
		t.Errorf("three zooms show as %v", seen)
	}
}

func TestNothingJittersAThousandKilometresOut(t *testing.T) {
	pictures := map[float64][]*image.RGBA{}
	for _, east := range []float64{0, 32 * 1024e3} { // whole repeats of the grain and of the material
		r := newRig(t)
		r.outdoors(terraintest.New(12, 15, func(d.Vec2) float64 { return 0.01 }))
		r.Box(r.Layer(d.ObjectLayer).ID, "quartered", d.Vec3{east - 8.25, -8, 0}, d.Vec3{east + 8.25, 8, 16})
		r.Bare = true
		for step := range 6 {
			r.look(camera.Perspective, d.Vec3{east + 0.37*float64(step), 0, 8})
			r.Camera.Distance, r.Camera.Pitch = 40, -50
			pictures[east] = append(pictures[east], r.draw())
		}
	}
	for step, near := range pictures[0] {
		differ := 0
		for i, v := range pictures[32*1024e3][step].Pix {
			if max(v, near.Pix[i])-min(v, near.Pix[i]) > 8 {
				differ++
			}
		}
		if reds, _ := where(near, reddish); differ > 40 || reds < 100 {
			t.Errorf("step %d: %d bytes differ from the same view at the origin, where %d pixels are red", step, differ, reds)
		}
	}
}

func TestTheGrandCanyonIsShadedAsItsOwnPixelsSay(t *testing.T) {
	folder := corpus.Path(t, "terrain/terrarium")
	file, err := os.Open(folder + "/11/385/803.png")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	tile, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	r := newRig(t)
	r.outdoors(&terraintest.Terrain{Dataset: d.TerrainDataset{
		Heights: d.TileSource(d.PathOf(folder) + "/{z}/{x}/{y}.png"), Latitude: 36.1024, Longitude: -112.2363, MinZoom: 9,
		MaxZoom: 15, Spacing: 1,
	}})
	r.TerrainPool = terrain.Pool{Sources: terrain.Sources{Read: func(p d.Path) ([]byte, error) { return os.ReadFile(p.File()) }}}
	drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.Lighting.SunYaw, s.Lighting.SunPitch = 180, 35 })
	r.Camera.Target = d.Vec3{}
	r.Camera.Size = image.Pt(256, 256)
	r.Camera.Zoom = 256 / (32 * 15810.0)
	m := r.draw()
	metres := func(x, y int) float64 {
		red, green, _, _ := tile.At(x, y).RGBA()
		return float64(red>>8*256 + green>>8)
	}
	// How the rise to the east goes with the brightness in a western sun.
	var n, a, b, aa, bb, ab float64
	for i := range 254 * 254 {
		x, y := 1+i%254, 1+i/254
		rise, bright := math.Atan((metres(x+1, y)-metres(x-1, y))/(2*15810.0/256)), float64(colorAt(m, image.Pt(x, y)).R)
		n++
		a += rise
		b += bright
		aa += rise * rise
		bb += bright * bright
		ab += rise * bright
	}
	if correlation := (n*ab - a*b) / math.Sqrt((n*aa-a*a)*(n*bb-b*b)); !(correlation > 0.8) {
		t.Errorf("the correlation is %.2f", correlation)
	}
}

func BenchmarkTerrain(b *testing.B) {
	r := newRig(b)
	fake := terraintest.New(9, 15, terraintest.Hills)
	fake.Side = 256
	r.outdoors(fake)
	r.look(camera.Perspective, d.Vec3{0, 0, 32 * (terraintest.Hills(d.Vec2{}) + 60)})
	r.Camera.Size, r.Camera.Pitch = image.Pt(800, 450), -10
	r.draw()
	r.AwaitTerrain = false
	for b.Loop() {
		r.view.Draw(r.Tables, r.Frame)
	}
}
