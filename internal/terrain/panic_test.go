package terrain_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/terraintest"
)

func TestAPanicOnAWorkerIsAFaultOfTheTerrain(t *testing.T) {
	sources := terrain.Sources{Read: func(document.Path) ([]byte, error) { panic("a slip") }}
	tiles := terraintest.New(9, 10, terraintest.Hills).Dataset
	for name, dataset := range map[string]document.TerrainDataset{"tiles": tiles, "a heightmap": {Heights: "/heights.png", Spacing: 1}} {
		s := terrain.NewStreamer(dataset, sources, terrain.Settings{})
		e := &eye{at: document.Vec3{0, 0, 1000}}
		until(t, "the fault of "+name, func() bool {
			s.Update()
			e.draw(s)
			return strings.Contains(strings.Join(s.Faults(), "\n"), "an internal error: a slip")
		})
		s.Close()
	}

	pyramid, err := terrain.Open(tiles, sources)
	if err != nil {
		t.Fatal(err)
	}
	heights := terrain.NewHeightfield(pyramid)
	heights.OnFailure = func(failure error) { err = failure }
	if _, ok := heights.Height(vec2{}); ok {
		t.Error("there is ground")
	}
	leveltest.WantError(t, err, "an internal error: a slip")
}
