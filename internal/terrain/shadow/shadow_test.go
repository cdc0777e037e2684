package shadow_test

import (
	"image"
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/terrain/shadow"
	"fio-editor/internal/testkit/terraintest"
)

type everywhere struct{}

func (everywhere) SeesBox(*document.Box, float64) bool { return true }

// plain returns level ground, on which a unit is a metre, with a cliff of 1,000 m at 2 km to the west.
func plain(tb testing.TB) []shadow.Caster {
	fake := terraintest.New(13, 13, func(at document.Vec2) float64 { return min(max(-2000-at[0], 0)*20, 1000) })
	fake.Side = 128
	s := terrain.NewStreamer(fake.Dataset, terrain.Sources{Read: fake.Read}, terrain.Settings{})
	tb.Cleanup(s.Close)
	view := terrain.View{Rendering: terrain.Rendering{UnitsPerMeter: 1, HeightScale: 1}, Frustum: everywhere{}, Cells: 16, Radius: 1}
	var viewer terrain.Viewer
	s.Complete(func() {
		s.Upload(func(*terrain.Tile) {})
		s.Draw(&viewer, view)
	})
	none := edits.Drawn{Grid: document.GroundGrid{Step: 1}, Table: &edits.Table{}}
	return []shadow.Caster{{Rendering: view.Rendering, Streamer: s, Edits: none}}
}

func sunAt(yaw, pitch float64) document.Vec3 {
	return (&document.Lighting{SunYaw: yaw, SunPitch: pitch}).ToSun()
}

func TestAFarCliffShadesTheGroundAsFarAsTheSunsHeightSays(t *testing.T) {
	casters := plain(t)
	var m shadow.Map
	for _, c := range []struct{ yaw, pitch float64 }{{180, 20}, {180, 35}, {160, 15}, {0, 10}} {
		if !m.Update(casters, sunAt(c.yaw, c.pitch), document.Vec2{}, 64) {
			t.Fatal("there is no map")
		}
		way := 2050 / -math.Cos(c.yaw*math.Pi/180)
		want := 1000 - way*math.Tan(c.pitch*math.Pi/180)
		got := float64(m.Cascades[0].At(document.Vec2{}).Depth)
		if shaded := way > 0 && want > 0; shaded && math.Abs(got-want) > 30 || !shaded && got >= 0 {
			t.Errorf("with the sun at %v, the shadow is %.0f m deep; the cliff gives %.0f m", c, got, want)
		}
	}
	if m.Update(casters, sunAt(0, 90), document.Vec2{}, 64) || m.Update(nil, sunAt(0, 20), document.Vec2{}, 64) {
		t.Error("there is a map for a sun overhead, or for no terrain")
	}
}

func mound(meters int32) *document.GroundChunk {
	chunk := new(document.GroundChunk)
	for i := range chunk.Offsets {
		chunk.Offsets[i] = meters * document.OffsetsPerMeter
	}
	return chunk
}

func TestSculptedGroundCastsAShadowAndChangesOnlyItsOwnRows(t *testing.T) {
	casters := plain(t)
	var m shadow.Map
	update := func() (rows int) {
		m.Update(casters, sunAt(0, 45), document.Vec2{}, 128)
		from, to := m.Cascades[0].TakeChanges()
		return to - from
	}
	depthAt := func(node image.Point) float32 {
		return m.Cascades[0].At(m.ToAxes(casters[0].Edits.Grid.Place(node))).Depth
	}
	if first, again := update(), update(); first != shadow.Side || again != 0 {
		t.Errorf("%d rows changed at first, and then %d", first, again)
	}
	casters[0].Edits.Table.Set(document.ChunkPos{}, mound(10))
	if rows := update(); rows < 31 || rows > 34 {
		t.Errorf("a mound of 32 m changed %d rows of 1 m", rows)
	}
	if behind, beyond, before := depthAt(image.Pt(-4, 16)), depthAt(image.Pt(-14, 16)), depthAt(image.Pt(40, 16)); behind < 4 ||
		behind > 7 || beyond > 0 || before > 0 {
		t.Errorf("the shadow is %v m deep behind the mound, %v beyond that and %v before it", behind, beyond, before)
	}
	casters[0].Edits.Table.Set(document.ChunkPos{}, nil)
	update()
	if depthAt(image.Pt(-4, 16)) > 0 {
		t.Error("the shadow has outlasted the mound")
	}
}

func BenchmarkShadow(b *testing.B) {
	casters := plain(b)
	var m shadow.Map
	b.Run("the sun turns", func(b *testing.B) {
		for yaw := 0.0; b.Loop(); yaw++ {
			m.Update(casters, sunAt(yaw, 20), document.Vec2{}, 64)
		}
	})
	b.Run("a chunk changes", func(b *testing.B) {
		for i := int32(0); b.Loop(); i++ {
			casters[0].Edits.Table.Set(document.ChunkPos{}, mound(1+i%9))
			m.Update(casters, sunAt(30, 20), document.Vec2{}, 64)
		}
	})
}
