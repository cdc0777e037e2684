package cli

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/terrarium"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
)

// inEmptyFolder moves into one, and has the settings and the cache of tiles there too.
func inEmptyFolder(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "HOME", "LocalAppData", "AppData"} {
		t.Setenv(name, dir)
	}
	t.Chdir(dir)
}

// plateau serves level ground at 123.5 m.
func plateau(t *testing.T) (host string, requests *atomic.Int64) {
	read := terrarium.HeightFunc(func(document.Vec2) float64 { return 123.5 }).Files(document.TerrainDataset{}, 4)
	requests = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		data, _ := read(document.Path(r.URL.Path))
		_, _ = w.Write(data)
	}))
	t.Cleanup(server.Close)
	return strings.TrimPrefix(server.URL, "http://"), requests
}

func TestTerrainHeightAgreesWithTheKnownPixelsOfRealTiles(t *testing.T) {
	folder := corpus.Path(t, "terrain/terrarium")
	for _, c := range []struct {
		zoom, x, y int
		pixels     map[float64]float64 // along the diagonal
	}{
		{11, 385, 803, map[float64]float64{0: 1796.125, 128: 1179.0390625, 255: 1454.296875}},
		{12, 646, 1400, map[float64]float64{0: 1049.00390625, 128: 438.53515625, 255: 13.19140625}},
	} {
		for pixel, want := range c.pixels {
			share := func(tile int) float64 { return math.Ldexp(float64(tile)+(pixel+0.5)/256, -c.zoom) }
			at := fmt.Sprint(math.Atan(math.Sinh(math.Pi*(1-2*share(c.y))))*180/math.Pi, ",", share(c.x)*360-180)
			line := fmt.Sprintf("terrain height --zoom %d --at %s --tiles %s", c.zoom, at, folder)
			var got sounding
			if err := json.Unmarshal([]byte(succeed(t, line+"/{z}/{x}/{y}.png --json").stdout), &got); err != nil {
				t.Fatal(err)
			}
			if math.Abs(got.Height-want) > 1e-6 || got.X != c.x || got.Y != c.y {
				t.Errorf("pixel %v of %d/%d/%d gives %+v, not %v", pixel, c.zoom, c.x, c.y, got, want)
			}
			contains(t, succeed(t, line).stdout, fmt.Sprintf("%.2f", math.Floor(want*100)/100))
		}
	}
}

func TestTerrainHeightAsksTheServerThatIsTyped(t *testing.T) {
	inEmptyFolder(t)
	host, _ := plateau(t)
	for _, at := range []string{"-33.9,18.4", "85.0511287798,180", "-85.0511287798,-180"} {
		leveltest.Same(t, at, succeed(t, "terrain height --zoom 9 --at "+at+" --tiles http://"+host+"/{z}/{y}/{x}").stdout, "123.500\n")
	}
}

func TestTerrainHeightTrustsTheAuthoritiesInTheUsersSettings(t *testing.T) {
	inEmptyFolder(t)
	tile := terrarium.HeightFunc(func(document.Vec2) float64 { return 7 }).Tile(terrain.Area{}, 4)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(tile) }))
	defer server.Close()
	folder, err := os.UserConfigDir()
	if err != nil {
		t.Fatal(err)
	}
	leveltest.WriteFile(t, ".", "ours.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	leveltest.WriteFile(t, folder, "fio-editor/settings.json", `{"terrain": {"certificate_authorities": "ours.pem"}}`)
	leveltest.Same(t, "height", succeed(t, "terrain height --zoom 9 --at 1,1 --tiles "+server.URL+"/{z}/{x}/{y}").stdout, "7.000\n")
}

func TestTerrainHeightSaysWhatIsWrong(t *testing.T) {
	inEmptyFolder(t)
	leveltest.WriteFile(t, ".", "0-0-0.png", "no picture")
	for _, c := range []struct {
		line string
		code int
		want string
	}{
		{"height --tiles gone --zoom 1 --at 10,10", exitFault, "gone/1/1/0.png: "},
		{"height --tiles {z}-{x}-{y}.png --zoom 0 --at 10,10", exitFault, "0-0-0.png: it is not a PNG"},
		{"height --tiles {z}/{x}.png --zoom 1 --at 10,10", exitUsage, "has no {y}"},
		{"height --tiles= --zoom 1 --at 10,10", exitUsage, "no source of heights"},
		{"height --tiles a --zoom 23 --at 10,10", exitUsage, "--zoom 23 is not between"},
		{"height --tiles a --zoom 1 --at 10", exitUsage, "not a latitude and a longitude"},
		{"height --tiles a --zoom 1 --at -112,36", exitUsage, "latitude, -112, is not between"},
		{"height --tiles a --zoom 1 --at NaN,36", exitUsage, "latitude, NaN"},
		{"height --tiles a --at 1,1", exitUsage, `"zoom" not set`},
		{"depth", exitUsage, `"depth"`},
		{"", exitUsage, "height"},
	} {
		r := run("terrain " + c.line)
		leveltest.Same(t, c.line, r.code, c.code)
		contains(t, r.stderr, c.want)
	}
}

func TestALevelsHostIsAskedOnlyWhenItIsAllowed(t *testing.T) {
	inEmptyFolder(t)
	host, requests := plateau(t)
	leveltest.WriteFile(t, ".", "far.fio", `{"format": "fio-level", "version": 1, "layers": [
		{"type": "terrainLayer", "name": "Land", "heights": "http://`+host+`/{z}/{x}/{y}.png", "minZoom": 14}]}`)
	const standing = "player      0.00 0.00 3952.00\non ground   true"

	contains(t, succeed(t, "play far.fio --headless --ticks 5").stderr, "--allow-host "+host, "its host has not been allowed")
	refused := run("export far.fio -o far.fiogame")
	leveltest.Same(t, "exit code", refused.code, exitFault)
	contains(t, refused.stderr, "--allow-host "+host)
	leveltest.Same(t, "requests", requests.Load(), 0)

	online := succeed(t, "--allow-host "+host+" play far.fio --headless").stdout
	contains(t, online, standing)
	succeed(t, "export far.fio -o far.fiogame --allow-host http://"+host+"/")
	before := requests.Load()
	leveltest.Same(t, "from the cache", succeed(t, "play far.fio --headless").stdout, online)
	leveltest.Same(t, "from the bundle", succeed(t, "play far.fiogame --headless").stdout, online)
	leveltest.Same(t, "further requests", requests.Load(), before)
}
