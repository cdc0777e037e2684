package terrain_test

import (
	"image"
	"image/color"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/terraintest"
)

func readFile(p document.Path) ([]byte, error) { return os.ReadFile(p.File()) }

func TestGroundHeightHasTheKnownPixelsOfRealTiles(t *testing.T) {
	for _, c := range []struct {
		key                 terrain.Key
		latitude, longitude float64
		width, low, high    float64
		pixels              [3]float64
	}{
		{terrain.Key{Zoom: 11, X: 385, Y: 803}, 36.1024, -112.2363, 15810, 715.16796875, 2488.953125, [3]float64{
			1796.125, 1179.0390625, 1454.296875,
		}},
		{terrain.Key{Zoom: 12, X: 646, Y: 1400}, 49.3538, -123.1787, 6373, -3.609375, 1062.21484375, [3]float64{
			1049.00390625, 438.53515625, 13.19140625,
		}},
	} {
		template := document.TileSource(document.PathOf(corpus.Path(t, "terrain/terrarium")) + "/{z}/{x}/{y}.png")
		s := terrain.NewStreamer(document.TerrainDataset{
			Heights: template, Latitude: c.latitude, Longitude: c.longitude, MinZoom: 9, MaxZoom: 14,
		}, terrain.Sources{Read: readFile}, terrain.Settings{})
		complete(s, &eye{at: document.Vec3{0, 0, 3000}})
		area := s.Layout().Area(c.key)
		width := area.Max[0] - area.Min[0]
		if math.Abs(width-c.width) > 1 || area.Min.Add(area.Max).Len() > 30 {
			t.Errorf("%v lies at %v, not about the origin and %g m wide", c.key, area, c.width)
		}
		for i, pixel := range [3]float64{0.5, 128.5, 255.5} {
			got, ok := s.HeightAt(vec2{area.Min[0] + pixel*width/256, area.Max[1] - pixel*width/256})
			if !ok || math.Abs(got-c.pixels[i]) > 1e-6 {
				t.Errorf("%v: pixel %v is %v m, not %v", c.key, pixel, got, c.pixels[i])
			}
		}
		if low, high, _ := s.HeightRange(); low > c.low || high < c.high || low < c.low-200 || high > c.high+200 {
			t.Errorf("%v: the relief is %v to %v", c.key, low, high)
		}
		if _, ok := s.HeightAt(vec2{2 * width, 0}); ok || s.Status().Failed != 0 || s.Faults() != nil {
			t.Errorf("beside the only tile: ground %v, %+v, %v", ok, s.Status(), s.Faults())
		}
	}
}

func TestPatchesCoverTheGroundOnce(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		fake, sparse := terraintest.New(10, 13, terraintest.Hills), rapid.IntRange(2, 7).Draw(rt, "sparse")
		fake.Side, fake.Lacks = 8, func(id terrain.ID) bool { return id.Zoom > 10 && (id.X*7+id.Y*3+id.Zoom)%sparse == 0 }
		s := stream(t, fake, terrain.Settings{Streaming: terrain.Streaming{Radius: 1, Uploads: 1000, UploadTime: time.Hour}})
		place := rapid.Float64Range(-2e4, 2e4)
		e := &eye{at: document.Vec3{place.Draw(rt, "x"), place.Draw(rt, "y"), rapid.Float64Range(200, 9000).Draw(rt, "z")}}
		complete(s, e)
		patches := e.draw(s)
		for _, p := range patches {
			middle, half := p.Area.Min.Add(p.Area.Max).Mul(0.5), (p.Area.Max[0]-p.Area.Min[0])/2
			for edge, out := range [4]vec2{{-1, 0}, {1, 0}, {0, 1}, {0, -1}} {
				at := middle.Add(out.Mul(half)).Add(vec2{out[1], out[0]}.Mul(0.37 * half))
				beyond := over(patches, at.Add(out.Mul(0.01)))
				if len(beyond) > 1 || len(beyond) == 0 && at.Sub(e.at.Vec2()).Len() < 0.99*s.Layout().Width(10) {
					rt.Fatalf("%d patches lie beyond edge %d of %v", len(beyond), edge, p.Key)
				}
			}
		}
	})
}

func TestALowEyeGetsTheFinestGroundAndOnlyWhatItFaces(t *testing.T) {
	s, east := stream(t, terraintest.New(9, 14, terraintest.Hills), terrain.Settings{}), 0.0
	e := &eye{at: document.Vec3{0, 0, terraintest.Hills(vec2{}) + 2}, heading: &east}
	complete(s, e)
	patches := e.draw(s)
	if got, _ := s.HeightAt(vec2{5, 1}); math.Abs(got-terraintest.Hills(vec2{5, 1})) > 8 {
		t.Errorf("the ground is at %v", got)
	}
	zoomAt := func(at vec2) int { return over(patches, at)[0].Parts[terrain.Heights].Tile.Zoom }
	if near, far := zoomAt(vec2{5, 1}), zoomAt(vec2{150_000, 1}); near != 14 || far != 9 {
		t.Errorf("the zoom is %d near and %d far", near, far)
	}
	if behind := over(patches, vec2{-100_000, 0}); behind != nil {
		t.Errorf("%v is drawn behind the eye", behind[0].Key)
	}
	if first, last := patches[0], patches[len(patches)-1]; !first.Area.Holds(vec2{}) || last.Key.Zoom != 9 {
		t.Errorf("the patches run from %v to %v", first.Key, last.Key)
	}
}

func TestThresholdsSayWhereEachZoomSplits(t *testing.T) {
	thresholds := make([]float64, 12)
	thresholds[11] = 100
	s := stream(t, terraintest.New(10, 14, func(vec2) float64 { return 0 }), terrain.Settings{})
	for height, want := range map[float64]int{90: 14, 110: 11} {
		e := &eye{at: document.Vec3{0, 0, height}, thresholds: thresholds, radius: 1}
		complete(s, e)
		if got := over(e.draw(s), vec2{1, 1})[0].Parts[terrain.Heights].Tile.Zoom; got != want {
			t.Errorf("from %v m the zoom is %d, not %d", height, got, want)
		}
	}
}

func TestAMissingTileFallsBackOnItsAncestorInEachChannel(t *testing.T) {
	fake := terraintest.New(10, 13, terraintest.Hills)
	fake.Dataset.Imagery, fake.Paint = "/imagery/{z}/{x}/{y}.png", func(terrain.Key) color.NRGBA { return color.NRGBA{A: 255} }
	fake.Lacks = func(id terrain.ID) bool {
		return id.Zoom == 10 || id.Channel == terrain.Heights && id.Zoom == 13 || id.Channel == terrain.Imagery && id.Zoom > 11
	}
	s, e := stream(t, fake, terrain.Settings{}), &eye{at: document.Vec3{0, 0, 1100}}
	complete(s, e)
	p := over(e.draw(s), vec2{1, 1})[0]
	if heights, imagery := p.Parts[terrain.Heights].Tile, p.Parts[terrain.Imagery].Tile; heights.Zoom != 12 ||
		imagery.Zoom != 11 || p.Parts[terrain.Normals].Tile != heights {
		t.Errorf("it shows %v with %v", heights.ID, imagery.ID)
	}
}

func TestViewsShareTilesAndReleaseThemWhenTheyLeave(t *testing.T) {
	fake := terraintest.New(11, 13, terraintest.Hills)
	const memory = 3 << 20
	s := stream(t, fake, terrain.Settings{Streaming: terrain.Streaming{Radius: 1, Memory: memory}})
	here := &eye{at: document.Vec3{0, 0, 1500}}
	near := &eye{at: document.Vec3{900, 0, 1500}}
	far := &eye{at: document.Vec3{4e5, 0, 1500}}
	complete(s, here, near, far)
	for _, e := range []*eye{here, near, far} {
		if len(over(e.draw(s), e.at.Vec2())) == 0 {
			t.Errorf("there is no ground under %v", e.at)
		}
	}
	under := func(e *eye, at vec2) *terrain.Tile { return over(e.draw(s), at)[0].Parts[terrain.Heights].Tile }
	if between := (vec2{450, 1}); under(here, between) != under(near, between) {
		t.Error("two views have a tile each for one place")
	}
	left := under(far, far.at.Vec2())
	far.viewer.Release()
	for range 5 {
		here.at[1] += 6e4
		complete(s, here, near)
	}
	if _, kept := s.HeightAt(near.at.Vec2()); !left.Evicted() || !kept || s.Status().Bytes > memory {
		t.Errorf("evicted %v, kept %v, %+v", left.Evicted(), kept, s.Status())
	}
}

func TestBaseTilesComeFirstAndThenTheNearest(t *testing.T) {
	fake := terraintest.New(12, 13, func(vec2) float64 { return 0 })
	var order []string
	s := terrain.NewStreamer(fake.Dataset, terrain.Sources{Read: func(p document.Path) ([]byte, error) {
		order = append(order, string(p))
		return fake.Read(p)
	}}, terrain.Settings{Workers: terrain.Workers{Count: 1}})
	complete(s, &eye{at: document.Vec3{0, 0, 10}})
	under := func(zoom int) string {
		key, _, _ := s.Layout().Locate(zoom, vec2{})
		return terrain.Fill(fake.Dataset.Heights, key)
	}
	fine := slices.IndexFunc(order, func(p string) bool { return strings.Contains(p, "/13/") })
	if order[0] != under(12) || order[fine] != under(13) ||
		slices.ContainsFunc(order[fine:], func(p string) bool { return strings.Contains(p, "/12/") }) {
		t.Errorf("the order is %v", order)
	}
}

func TestUploadsStopWhenTheFramesTimeIsSpent(t *testing.T) {
	s, clock := stream(t, terraintest.New(12, 12, terraintest.Hills), terrain.Settings{}), time.Unix(0, 0)
	s.SetClock(func() time.Time { return clock })
	new(eye).draw(s)
	until(t, "the tiles", func() bool { return s.Update() && !s.Busy() })
	for range 2 {
		n := 0
		for range 4 { // as four views would
			s.Upload(func(*terrain.Tile) { n, clock = n+1, clock.Add(700*time.Microsecond) })
		}
		if !s.Update() || n != 3 {
			t.Errorf("2 ms had room for %d uploads of 0.7 ms", n)
		}
	}
}

func TestAHeightmapIsCentredAndKeepsItsSixteenBits(t *testing.T) {
	m := image.NewGray16(image.Rect(0, 0, 600, 300))
	for i := range 600 * 300 {
		m.SetGray16(i%600, i/600, color.Gray16{Y: uint16(i%600*100 + i/600)})
	}
	dataset := document.TerrainDataset{Heights: "/isle.png", Imagery: "/isle.png", Spacing: 2, Black: -100, White: 65435}
	s := terrain.NewStreamer(dataset, terrain.Sources{
		Read: func(document.Path) ([]byte, error) { return terraintest.PNG(m), nil },
	}, terrain.Settings{})
	e := &eye{at: document.Vec3{0, 0, 29950}}
	complete(s, e)
	for _, p := range [][2]int{{300, 150}, {255, 140}, {256, 160}, {330, 1}} {
		got, _ := s.HeightAt(vec2{float64(2*p[0] + 1 - 600), float64(300 - 2*p[1] - 1)})
		if want := float64(p[0]*100 + p[1] - 100); math.Abs(got-want) > 1e-6 {
			t.Errorf("pixel %v is at %v m, not %v", p, got, want)
		}
	}
	if _, ok := s.HeightAt(vec2{0, -301}); ok || over(e.draw(s), vec2{})[0].Parts[terrain.Imagery].Tile == nil {
		t.Error("there is ground past its edge, or no imagery on it")
	}
}

func TestBadSourcesAreNamed(t *testing.T) {
	files := map[document.Path][]byte{
		"/text/0/0/0.png": []byte("<html>"), "/grey/0/0/0.png": terraintest.PNG(image.NewGray(image.Rect(0, 0, 4, 4))),
		"/wide/0/0/0.png": terraintest.PNG(image.NewRGBA(image.Rect(0, 0, 8, 4))),
		"/huge/0/0/0.png": terraintest.PNG(image.NewGray(image.Rect(0, 0, 2, 2000))),
		"/cut/0/0/0.png":  terraintest.PNG(image.NewRGBA(image.Rect(0, 0, 8, 8)))[:60],
	}
	read := func(p document.Path) ([]byte, error) {
		if files[p] == nil {
			return nil, &os.PathError{Op: "open", Path: string(p), Err: os.ErrNotExist}
		}
		return files[p], nil
	}
	for source, want := range map[document.TileSource]string{
		"/text/{z}/{x}/{y}.png": "heights: it is not a PNG, JPEG or WebP image: /text/0/0/0.png",
		"/grey/{z}/{x}/{y}.png": "no Terrarium heights", "/wide/{z}/{x}/{y}.png": "8×4 is not square", "/huge/{z}/{x}/{y}.png": "2×2000",
		"/cut/{z}/{x}/{y}.png": "damaged", "/none/{z}/{x}/{y}.png": "does not exist: /none/0/0/0.png", "/none.png": "/none.png",
		"/text/{z}/{x}.png": "has no {y}", "http:///{z}/{x}/{y}": "names no host", "": "no source of heights",
	} {
		s := terrain.NewStreamer(document.TerrainDataset{Heights: source, Spacing: 1}, terrain.Sources{Read: read}, terrain.Settings{})
		complete(s, &eye{})
		if len(s.Faults()) != 1 || !strings.Contains(s.Faults()[0], want) {
			t.Errorf("%s: %q does not say %q", source, s.Faults(), want)
		}
	}
}

func TestTilesGoOnRoundTheGlobe(t *testing.T) {
	layout := terrain.Globe(document.TerrainDataset{Latitude: -16.8, Longitude: 179.999})
	key, _, _ := layout.Locate(4, vec2{5000, 0})
	if _, longitude := layout.Degrees(vec2{5000, 0}); terrain.Fill("{y}-{x}-{z}", key) != "8-0-4" || math.Abs(longitude+179.954) > 0.001 {
		t.Errorf("5 km east is in %v, at %v°", key, longitude)
	}
}

func FuzzTile(f *testing.F) {
	seed, err := terraintest.New(0, 0, terraintest.Hills).Read("/heights/0/0/0.png")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add(terraintest.PNG(image.NewRGBA(image.Rect(0, 0, 3, 3))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if tile, err := terrain.DecodeTile(terrain.ID{}, data, 100); err == nil && !(math.Abs(tile.Height(1, 1)) < 3e5) {
			t.Errorf("the corner is at %v m", tile.Height(1, 1))
		}
	})
}

func BenchmarkGroundHeight(b *testing.B) {
	fake := terraintest.New(9, 15, terraintest.Hills)
	s := terrain.NewStreamer(fake.Dataset, terrain.Sources{Read: fake.Read}, terrain.Settings{})
	complete(s, &eye{at: document.Vec3{0, 0, 1200}})
	for b.Loop() {
		s.HeightAt(vec2{40, 40})
	}
}
