package pack

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/bake"
	"fio-editor/internal/terrain/fetch"
	"fio-editor/internal/terrain/terrarium"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/bundle"
)

// valley is a level whose terrain comes from a server of its own, in the order z/y/x.
type valley struct {
	*testing.T
	layer    *document.Layer
	start    *document.Entity
	server   *httptest.Server
	client   *fetch.Client
	requests atomic.Int64
	// answer, if set, may give a status in place of a tile.
	answer func(terrain.Key) int
}

func valleyFloor(at document.Vec2) float64 { return 900 + 20*math.Sin(at[0]/90)*math.Cos(at[1]/70) }

func newValley(t *testing.T) *valley {
	v := &valley{T: t, client: fetch.New(fetch.Options{})}
	v.layer = document.NewLayer(document.ID{}.Derive("land"), document.TerrainLayer, "Land", document.NewSettings(document.ID{}))
	v.layer.Origin = document.Vec3{640, -320, 16}
	l := &v.layer.Land
	l.Latitude = 46.5
	l.Longitude = 8
	l.MinZoom = 14
	l.MaxZoom = 17
	l.Datum = 880
	l.HeightScale = 1.5
	l.BakeSize = document.Vec2{400, 300}
	heights := terrarium.HeightFunc(valleyFloor).Files(l.Site, 32)
	v.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v.requests.Add(1)
		key, _ := terrarium.KeyOf(r.URL.Path)
		key.X, key.Y = key.Y, key.X
		switch {
		case v.answer != nil && v.answer(key) != 0:
			w.WriteHeader(v.answer(key))
		case strings.HasPrefix(r.URL.Path, "/photo"):
			_ = jpeg.Encode(w, image.NewRGBA(image.Rect(0, 0, 8, 8)), nil)
		default:
			data, _ := heights(document.Path(key.String()))
			_, _ = w.Write(data)
		}
	}))
	t.Cleanup(v.server.Close)
	l.Heights, l.Imagery = document.TileSource(v.server.URL+"/dem/{z}/{y}/{x}"), document.TileSource(v.server.URL+"/photo/{z}/{y}/{x}")
	v.client.Allow(terrain.Hosts(l.Site)...)
	v.start = &document.Entity{Node: document.Node{ID: document.ID{}.Derive("start"), Name: "Start"}, Class: "player_start", Yaw: 20}
	return v
}

func (v *valley) check(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func (v *valley) level() *document.Level {
	settings := document.NewSettings(document.ID{}.Derive("valley"))
	b, err := document.NewBuilder(settings)
	things := document.NewLayer(document.ID{}.Derive("things"), document.ObjectLayer, "Things", settings)
	v.start.Parent = things.ID
	v.check(errors.Join(err, b.Add(document.Copy(v.layer)), b.Add(things), b.Add(document.Copy(v.start))))
	b.Level().ShareClasses(classes.Builtin())
	return b.Level()
}

func (v *valley) build(o Options) (*Package, error) {
	o.Open, o.Client = map[document.Path]*document.Level{"": v.level()}, v.client
	return Build("", o)
}

func (v *valley) export() []byte {
	v.Helper()
	p, err := v.build(Options{})
	v.check(err)
	var data bytes.Buffer
	v.check(p.Write(&data))
	return data.Bytes()
}

func (v *valley) open() *unpack.Game {
	v.Helper()
	g, err := unpack.Open(leveltest.WriteFile(v.T, v.TempDir(), "valley.fiogame", string(v.export())))
	v.check(err)
	v.Cleanup(func() { _ = g.Close() })
	return g
}

func (v *valley) sources() terrain.Sources {
	return terrain.Sources{Read: assets.ReadFile, Client: v.client}
}

func (v *valley) walk(level *document.Level, sources terrain.Sources) string {
	g, err := play.New(level, play.Options{Terrain: &sources})
	v.check(err)
	for range 1000 {
		g.Step(play.Input{Move: document.Vec2{0, 1}, Sprint: true})
	}
	if p := g.Player(0); !p.OnGround || p.Deaths > 0 {
		v.Errorf("the walk ends at %.1f, off the ground", p.Pos)
	}
	return g.Hash()
}

// sameGround plays the bundle with the server gone, and asks its loader for heights.
func (v *valley) sameGround() *bundle.Terrain {
	pyramid, err := terrain.Open(v.layer.Land.Site, v.sources())
	v.check(err)
	game := v.open()
	want := v.walk(v.level(), v.sources())
	source := terrain.NewHeightfield(pyramid)
	ready, err := game.Level(game.Levels[0].File)
	v.check(err)
	baked, at := ready.Layers[0].Terrain, terrain.RenderingOf(v.layer.Land, v.layer.Origin)
	ground := game.Ground(baked)
	for i := range 2000 {
		place := document.Vec2{float64(i%50)*8 - 199.9, float64(i/50)*7.6 - 149}
		height, _ := source.Height(place)
		p := at.ToWorld(place, height)
		if z, err := ground.Height(p.Vec2()); err != nil || math.Abs(z-p[2]) > 0.01 {
			v.Fatalf("the loader's height at %.1f is %v, %v", p, z, err)
		}
	}
	_, err = ground.Height(bundle.Vec2{1e8, 0})
	leveltest.Same(v.T, "no ground far away", errors.Is(err, bundle.ErrNoGround), true)

	v.server.Close()
	level, err := game.Load(game.First())
	v.check(err)
	leveltest.Same(v.T, "state hash", v.walk(level.Level, terrain.Sources{Read: game.Read}), want)
	return baked
}

func TestBakedTerrainPlaysTheSameWithoutItsServer(t *testing.T) {
	v := newValley(t)
	v.answer = func(k terrain.Key) int { return map[bool]int{true: http.StatusNotFound}[k.Zoom == 17 && k.X%2 == 0] }
	first := v.export()
	leveltest.Same(t, "requests", int(v.requests.Load()), bake.Count(v.layer.Land))
	leveltest.Same(t, "the same bytes again", bytes.Equal(first, v.export()), true)
	tiles := v.sameGround().Tiles
	leveltest.Same(t, "imagery", filepath.Ext(tiles[0].Imagery), ".jpg")
	if west := (tiles[0].Min[0] - v.layer.Origin[0]) / 32; west > -3000 {
		t.Errorf("the horizon is at %.0f m", west)
	}
}

func TestAHeightmapIsCopiedWhole(t *testing.T) {
	v, m := newValley(t), image.NewGray16(image.Rect(0, 0, 300, 160))
	for i := range 300 * 160 {
		binary.BigEndian.PutUint16(m.Pix[2*i:], uint16(i%300*50+i/300*i/300))
	}
	var file bytes.Buffer
	v.check(png.Encode(&file, m))
	l := &v.layer.Land
	l.Heights, l.Imagery = document.TileSource(document.PathOf(leveltest.WriteFile(t, t.TempDir(), "map.png", file.String()))), ""
	l.Black, l.White = 850, 950
	copied, err := v.open().ReadFile(v.sameGround().Tiles[0].Heights)
	v.check(err)
	leveltest.Same(t, "the same file", bytes.Equal(copied, file.Bytes()), true)
}

func TestABakeThatCannotBeReadFailsWithAList(t *testing.T) {
	for want, spoil := range map[string]func(*valley){
		"and the limit is 4096":             func(v *valley) { v.layer.Land.BakeSize = document.Vec2{1e7, 1e7} },
		"of its tiles are not in the cache": func(v *valley) { v.client.Allow() },
		"there is no tile of heights in or a": func(v *valley) {
			v.layer.Land.Heights, v.layer.Land.Imagery = "/nowhere/{z}/{x}/{y}.png", ""
		},
	} {
		v := newValley(t)
		spoil(v)
		if _, err := v.build(Options{}); !strings.Contains(fmt.Sprint(err), want) || v.requests.Load() > 0 {
			t.Errorf("after %d requests the error is %v, without %q", v.requests.Load(), err, want)
		}
	}
	v := newValley(t)
	layout := terrain.Globe(v.layer.Land.Site)
	broken, _, _ := layout.Locate(16, document.Vec2{})
	v.answer = func(k terrain.Key) int { return map[bool]int{true: http.StatusInternalServerError}[k == broken] }
	_, err := v.build(Options{})
	if missing, _ := errors.AsType[MissingError](err); len(missing) != 2 ||
		!strings.Contains(err.Error(), fmt.Sprintf("/dem/16/%d/%d: the server answers 500", broken.Y, broken.X)) {
		t.Errorf("the error is %v", err)
	}
}

func TestABakeIsCancelledWhileAServerHangs(t *testing.T) {
	v := newValley(t)
	hang := make(chan struct{})
	cancelled := errors.New("cancelled")
	defer close(hang)
	v.answer = func(terrain.Key) int { <-hang; return 0 }
	total := 0
	_, err := v.build(Options{
		OnBake:   func(_, all int) { total = all },
		Progress: func() error { return map[bool]error{true: cancelled}[total > 0] },
	})
	leveltest.Same(t, "cancelled", errors.Is(err, cancelled), true)
	leveltest.Same(t, "total", total, bake.Count(v.layer.Land))
}

func TestAnEntityOutsideTheBakedAreaIsAWarning(t *testing.T) {
	for x, want := range map[float64]bool{640 + 199*32: false, 640 + 201*32: true} {
		v := newValley(t)
		v.start.Pos[0] = x
		p, err := v.build(Options{})
		v.check(err)
		if got := strings.Join(p.Warnings, "\n"); (got != "") != want || strings.Contains(got, `"Start"`) != want {
			t.Errorf("at %v the warnings are %q", x, got)
		}
	}
}
