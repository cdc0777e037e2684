package terrain_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/fetch"
	"fio-editor/internal/testkit/terraintest"
)

// serve puts terrain on a server of the test's own. With trouble set, that may answer in its place.
func serve(
	t *testing.T, fake *terraintest.Terrain, trouble func(http.ResponseWriter, *http.Request) bool,
) (document.TerrainDataset, terrain.Sources) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !trouble(w, r) {
			fake.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	dataset := fake.Dataset
	dataset.Heights = document.TileSource(server.URL) + dataset.Heights
	if dataset.Imagery != "" {
		dataset.Imagery = document.TileSource(server.URL) + dataset.Imagery
	}
	client := fetch.New(fetch.Options{Pause: time.Millisecond})
	client.Allow(terrain.Hosts(dataset)...)
	return dataset, terrain.Sources{Client: client}
}

func TestAFlightOverABadServerShowsNoHoleAndKeepsItsBudgets(t *testing.T) {
	fake := terraintest.New(9, 14, terraintest.Hills)
	fake.Dataset.Imagery, fake.Paint = "/imagery/{z}/{x}/{y}.png", func(terrain.Key) color.NRGBA { return color.NRGBA{A: 255} }
	fake.Lacks = func(id terrain.ID) bool { return id.Zoom > 9 && (id.X+3*id.Y)%11 == 0 }
	var mu sync.Mutex
	var answers, failures atomic.Int64
	random := rand.New(rand.NewPCG(1, 2))
	dataset, sources := serve(t, fake, func(w http.ResponseWriter, _ *http.Request) bool {
		defer answers.Add(1)
		mu.Lock()
		delay, fate := time.Duration(random.ExpFloat64()*float64(time.Millisecond)), random.IntN(20)
		mu.Unlock()
		time.Sleep(delay)
		switch fate {
		case 0, 1:
			w.WriteHeader(http.StatusInternalServerError)
		case 2:
			w.WriteHeader(http.StatusTooManyRequests)
		case 3:
			_, _ = w.Write([]byte("\x89PNG\r\n\x1a\nbroken"))
		case 4:
			panic(http.ErrAbortHandler)
		default:
			return false
		}
		failures.Add(1)
		return true
	})
	const memory, uploads, frames = 4 << 20, 6, 400
	s := terrain.NewStreamer(dataset, sources, terrain.Settings{
		Streaming: terrain.Streaming{Memory: memory, Uploads: uploads}, Workers: terrain.Workers{Pause: time.Millisecond},
	})
	defer s.Close()

	heading := 0.3
	e := &eye{heading: &heading, at: document.Vec3{0, 0, 2000}}
	var held []*terrain.Tile
	frame := func() []terrain.Patch {
		s.Update()
		n := 0
		s.Upload(func(tile *terrain.Tile) { n, held = n+1, append(held, tile) })
		bytes := 0 // counted apart from the streamer: the pixels with their mipmaps, and the heights
		for _, tile := range held {
			if !tile.Evicted() {
				bytes += 4*tile.Side*tile.Side*4/3 + 4*len(tile.Heights)
			}
		}
		if n > uploads || bytes > memory || s.Status().Bytes > memory {
			t.Fatalf("a frame had %d uploads, and %d bytes of tiles: %+v", n, bytes, s.Status())
		}
		return e.draw(s)
	}
	holes := func(patches []terrain.Patch) (n int) {
		for distance := 10.0; distance < 2.99*s.Layout().Width(9); distance *= 1.3 {
			for turn := -0.75; turn < 0.8; turn += 0.15 {
				sin, cos := math.Sincos(heading + turn)
				if len(over(patches, e.at.Vec2().Add(vec2{cos, sin}.Mul(distance)))) == 0 {
					n++
				}
			}
		}
		return n
	}
	until(t, "the first load", func() bool { return holes(frame()) == 0 && s.Status().Loading == 0 })

	finest := 0
	for i := range frames { // 500 m each, in a long curve, with a look all round on the way
		course := 0.3 + float64(i)/frames
		heading = course
		if i > 200 && i < 220 {
			heading += float64(i-200) * math.Pi / 10
		}
		e.at = e.at.Add(document.Vec3{math.Cos(course), math.Sin(course), 0}.Mul(500))
		e.at[2] = terraintest.Hills(e.at.Vec2()) + 60
		// The server's answers are the clock, so that the flight is as fast on any machine.
		start := answers.Load()
		until(t, "answers", func() bool {
			patches := frame()
			if n := holes(patches); n > 0 {
				t.Fatalf("%d holes at %.1f km", n, float64(i)/2)
			}
			if patches[0].Parts[terrain.Heights].Tile.Zoom == 14 {
				finest++
			}
			return answers.Load() >= start+8 || s.Status().Loading == 0
		})
	}
	evicted := 0
	for _, tile := range held {
		if tile.Evicted() {
			evicted++
		}
	}
	t.Logf("%d answers, %d failures, %d uploads, %d evicted", answers.Load(), failures.Load(), len(held), evicted)
	if failures.Load() < 100 || evicted < 100 || finest == 0 {
		t.Error("the flight was too easy, or never saw the finest ground")
	}
}

func TestAStaleRequestIsCancelled(t *testing.T) {
	var stalled, cancelled atomic.Int64
	var stalling atomic.Bool
	stalling.Store(true)
	dataset, sources := serve(t, terraintest.New(12, 12, terraintest.Hills), func(_ http.ResponseWriter, r *http.Request) bool {
		if !stalling.Load() {
			return false
		}
		stalled.Add(1)
		<-r.Context().Done()
		cancelled.Add(1)
		return true
	})
	s, e := terrain.NewStreamer(dataset, sources, terrain.Settings{}), &eye{}
	defer s.Close()
	until(t, "four requests", func() bool {
		e.draw(s)
		s.Update()
		return stalled.Load() == 4
	})
	stalling.Store(false)
	e.at[0] = 1e6
	complete(s, e)
	until(t, "their end", func() bool { return cancelled.Load() == 4 })
	if _, ok := s.HeightAt(e.at.Vec2()); !ok || s.Faults() != nil {
		t.Errorf("ground %v, faults %v", ok, s.Faults())
	}
}

func TestAFailedTileIsReportedAndTriedAgainAfterEverLongerPauses(t *testing.T) {
	var requests atomic.Int64
	dataset, sources := serve(t, terraintest.New(0, 0, terraintest.Hills), func(w http.ResponseWriter, _ *http.Request) bool {
		if requests.Add(1) <= 3 {
			w.WriteHeader(http.StatusInternalServerError)
		}
		return requests.Load() <= 3
	})
	dataset.Longitude = 0
	s := terrain.NewStreamer(dataset, sources, terrain.Settings{})
	e := &eye{}
	clock := time.Unix(0, 0)
	s.SetClock(func() time.Time { return clock })
	complete(s, e)
	if faults := s.Faults(); len(faults) != 1 || !strings.Contains(faults[0], "500 Internal Server Error") || s.Status().Failed != 1 {
		t.Fatalf("%q, %+v", faults, s.Status())
	}
	for i, pause := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second} {
		clock = clock.Add(pause - 1)
		s.Update()
		if s.Busy() {
			t.Fatalf("try %d came before %v had passed", i+2, pause)
		}
		clock = clock.Add(1)
		until(t, "the next try", func() bool {
			s.Update()
			return !s.Busy()
		})
	}
	complete(s, e)
	if requests.Load() != 4 || s.Faults() != nil || s.Status().Resident != 1 {
		t.Errorf("after %d requests: %q, %+v", requests.Load(), s.Faults(), s.Status())
	}
}
