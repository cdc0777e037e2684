package game_test

import (
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/game"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/terrarium"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

// slowGround returns a run on terrain of which each tile takes a value from the gate.
func slowGround(t *testing.T, attribution string, o game.Options) (r *game.Run, gate chan struct{}) {
	settings := document.NewSettings(document.ID{}.Derive("level"))
	layer := document.NewLayer(document.ID{}.Derive("land"), document.TerrainLayer, "Land", settings)
	layer.Land.Heights, layer.Land.Attribution = "/{z}/{x}/{y}.png", attribution
	b := must[*document.Builder](t)(document.NewBuilder(settings))
	if err := b.Add(layer); err != nil {
		t.Fatal(err)
	}
	gate, library := make(chan struct{}), assets.New()
	read := terrarium.HeightFunc(func(document.Vec2) float64 { return 10 }).Files(layer.Land.Site, 4)
	library.Terrain().Sources = terrain.Sources{Read: func(p document.Path) ([]byte, error) {
		<-gate
		return read(p)
	}}
	o.Assets = library
	return must[*game.Run](t)(game.Start(b.Level(), o)), gate
}

func hud(t *testing.T, r *game.Run) []byte {
	m := image.NewRGBA(image.Rect(0, 0, 320, 200))
	if err := new(game.HUD).Draw(m, r, 0, 1); err != nil {
		t.Fatal(err)
	}
	return m.Pix
}

func TestTicksArePutOffUntilTheTerrainIsThere(t *testing.T) {
	for name, o := range map[string]game.Options{
		"by hand": {}, "replayed": {Replay: &replay.Replay{Steps: []replay.Step{{Command: "teleport 900000 0 0"}, {Ticks: 9}}}},
	} {
		r, gate := slowGround(t, "", o)
		usual := hud(t, r)
		for range 5 {
			r.Advance(time.Second)
		}
		leveltest.Same(t, name+": waiting at tick 0", r.Waiting() && r.Game.Tick() == 0, true)
		leveltest.Same(t, name+": a note shows", slices.Equal(hud(t, r), usual), false)
		for close(gate); r.Waiting(); runtime.Gosched() {
			r.Advance(time.Millisecond)
		}
		leveltest.Same(t, name+": ticks after the wait", r.Game.Tick(), 1)
		leveltest.Same(t, name+": the note has gone", slices.Equal(hud(t, r), usual), true)
		leveltest.Same(t, name+": standing", r.Game.Player(0).OnGround, true)
	}
}

func TestAStepThatMustWaitIsMadeOnce(t *testing.T) {
	r, gate := slowGround(t, "", game.Options{})
	r.Step()
	for close(gate); r.Stream(); runtime.Gosched() {
		r.Advance(time.Second)
	}
	r.Advance(time.Second)
	leveltest.Same(t, "ticks", r.Game.Tick(), 1)
}

func TestTheHUDCreditsTheTerrain(t *testing.T) {
	credited, _ := slowGround(t, "© The survey", game.Options{})
	plain, _ := slowGround(t, "", game.Options{})
	leveltest.Same(t, "the same picture", slices.Equal(hud(t, credited), hud(t, plain)), false)
}
