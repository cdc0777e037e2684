package windowtest

import (
	"fmt"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/testkit/terraintest"
)

func TestTerrainStreamsOnceAllowedAndTakesABrush(t *testing.T) {
	land := terraintest.New(12, 13, func(document.Vec2) float64 { return 110 })
	land.Paint = func(terrain.Key) color.NRGBA { return color.NRGBA{R: 255, B: 255, A: 255} }
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1)%7 == 0 {
			w.WriteHeader(http.StatusInternalServerError)
		} else {
			land.ServeHTTP(w, r)
		}
	}))
	defer server.Close()
	s := newFixture(t, 1)
	// In ambient light of this strength, level ground shows its imagery a little over full.
	s.write("far.fio",
		fmt.Sprintf(`{"format": "fio-level", "version": 1, "lighting": {"ambient": "#ffffff", "sunColor": "#000000"}, "layers": [
		{"type": "terrainLayer", "heights": "%[1]s/heights/{z}/{x}/{y}.png", "imagery": "%[1]s/imagery/{z}/{x}/{y}.png",
		"minZoom": 12, "maxZoom": 13, "datum": 100, "bakeSize": [40, 40]}]}`, server.URL))
	e := s.start(nil, s.path("far.fio"))
	e.AwaitTitle("far.fio")
	var allow image.Rectangle
	e.Await("the question", func() bool {
		var count int
		allow, count = e.Find(color.RGBA{R: 0x4c, G: 0x9a, B: 0xff, A: 255}, e.points(640, 280, 900, 420))
		return count > 800
	})
	if requests.Load() != 0 {
		t.Fatal("the server was asked without leave")
	}
	e.Click(1, allow.Min.Add(image.Pt(-40, allow.Dy()/2))) // it stands left of the button that Enter gives
	top := image.Pt(830, 210)
	e.Await("the imagery in the Top view", func() bool {
		c := e.Picture().RGBAAt(top.X, top.Y+40)
		return c.R > 200 && c.G == 0 && c.B > 200
	})
	e.command("Draw Brush")
	e.Drag(1, top, top.Add(image.Pt(20, 20)), top.Add(image.Pt(40, 40)))
	e.saveAs("built.fio")
	if brushes := all[*document.Brush](s.saved("built.fio")); len(brushes) != 1 || brushes[0].Solid.Bounds().Min[2] != 320 {
		t.Errorf("the level has %d brushes, and not one on the ground", len(brushes))
	}
}
