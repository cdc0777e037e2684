package terrain_test

import (
	"math"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/testkit/terraintest"
)

type vec2 = document.Vec2

// eye is a view in which a unit is a metre. It sees all round, or a quarter turn about its heading.
type eye struct {
	viewer  terrain.Viewer
	at      document.Vec3
	heading *float64
	// only, if set, is all that it sees.
	only *terrain.Area
	// The rest is that of a [terrain.View].
	edits      terrain.Edits
	thresholds []float64
	radius     float64
}

func (e *eye) sides() [2]vec2 {
	sin, cos := math.Sincos(*e.heading + math.Pi/4)
	return [2]vec2{{cos, sin}, {sin, -cos}}
}

func (e *eye) SeesBox(b *document.Box, _ float64) bool {
	if e.only != nil {
		_, overlaps := e.only.Within(terrain.Area{Min: b.Min.Vec2(), Max: b.Max.Vec2()})
		return overlaps
	}
	for i := 0; e.heading != nil && i < 2; i++ {
		inside := false
		for corner := range 4 {
			inside = inside || b.Corner(corner).Sub(e.at).Vec2().Dot(e.sides()[i]) >= 0
		}
		if !inside {
			return false
		}
	}
	return true
}

func (e *eye) draw(s *terrain.Streamer) []terrain.Patch {
	return s.Draw(&e.viewer, terrain.View{
		Rendering: terrain.Rendering{UnitsPerMeter: 1, HeightScale: 1}, Eye: e.at, Frustum: e, Cells: cells,
		Edits: e.edits, Thresholds: e.thresholds, Radius: e.radius,
	})
}

// cells is how many a mesh has each way.
const cells = 16

func upload(*terrain.Tile) {}

// complete loads all that some eyes want.
func complete(s *terrain.Streamer, eyes ...*eye) {
	s.Complete(func() {
		s.Upload(upload)
		for _, e := range eyes {
			e.draw(s)
		}
	})
}

func stream(t *testing.T, fake *terraintest.Terrain, settings terrain.Settings) *terrain.Streamer {
	s := terrain.NewStreamer(fake.Dataset, terrain.Sources{Read: fake.Read}, settings)
	t.Cleanup(s.Close)
	return s
}

// over returns the patches that cover a place.
func over(patches []terrain.Patch, at vec2) (found []terrain.Patch) {
	for _, p := range patches {
		if p.Area.Holds(at) {
			found = append(found, p)
		}
	}
	return found
}

// until runs frames until something is so. Its limit only ends a test that hangs.
func until(t *testing.T, what string, frame func() bool) {
	t.Helper()
	for start := time.Now(); !frame(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}
