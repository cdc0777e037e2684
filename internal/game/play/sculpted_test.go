package play

import (
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
	"fio-editor/undo"
)

// sculpt edits the ground, also while the game runs, and returns it.
func (o *outdoors) sculpt(shape func(*sculpt.Shaper)) *edits.Surface {
	pyramid, err := terrain.Open(o.layer.Land.Site, o.sources)
	o.must(err)
	level, heights := o.builder.Level(), terrain.NewHeightfield(pyramid)
	history := undo.New(level)
	history.Observe(undo.Observer{Committed: func(c document.ChangeSet) {
		if o.Game != nil {
			o.Apply(level.Snapshot(), c)
		}
	}})
	o.must(history.Do("Sculpt", func(tx *undo.Tx) error {
		shape(sculpt.NewShaper(tx, o.layer.ID, heights))
		return nil
	}))
	return edits.SurfaceOf(level, level.Layer(o.layer.ID), heights)
}

// The views draw an [edits.Surface], which the tests of the terrain's meshes show.
func TestFeetAreOnSculptedGround(t *testing.T) {
	for name, source := range map[string]func(*document.TerrainSettings){
		"tiles":        func(*document.TerrainSettings) {},
		"coarse tiles": func(l *document.TerrainSettings) { l.MinZoom, l.MaxZoom = 12, 12 },
		"generated": func(l *document.TerrainSettings) {
			l.Heights, l.White = "", 10
			l.Generated = document.GeneratedHeights{Side: 64, HillWidth: 40}
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := onTerrain(t, func(at document.Vec2) float64 { return rugged(at) / 8 })
			o.layer.Origin = v3{1210, -1230, 9} // the walk stays within one tile, since tiles differ a little where they meet
			source(&o.layer.Land)
			ground := o.sculpt(func(s *sculpt.Shaper) {
				s.Raise(v3{}, sculpt.Brush{Radius: 1500, Strength: 1, Falloff: 1})
				s.Roughen(v3{}, sculpt.Brush{Radius: 900, Strength: 0.4, Falloff: 0.5}, 1)
			})
			o.start(v3{0, -380, -999}).hold(5)
			for range 600 {
				p := o.hold(1, Input{Move: forward.Move, Look: document.Vec2{-0.6}})
				under, _ := ground.Under(p.Pos)
				o.near("units over the ground", p.Pos[2]-under[2], 0, 0.1)
				is(o.lab, "on the mound", ground.Offset(ground.Place(p.Pos)) > 0.5, true)
			}
		})
	}
}

func TestAStrokeIsLiveInPlay(t *testing.T) {
	o := onTerrain(t, level(0)).start(v3{})
	o.hold(5)
	for _, z := range []float64{90, -200} {
		o.sculpt(func(s *sculpt.Shaper) { s.Flatten(v3{}, sculpt.Brush{Radius: 200, Strength: 1}, z) })
		o.near("height", o.hold(90).Pos[2], z, 0.05)
	}
}

func TestStairsLeadThroughAHoleIntoACellarAndOutAgain(t *testing.T) {
	o := onTerrain(t, level(0))
	for step := 0.0; step < 10; step++ {
		o.wall(v3{100 + 24*step, -64, -200}, v3{124 + 24*step, 64, -12 * step})
	}
	o.wall(v3{340, -64, -200}, v3{900, 64, -120})
	o.wall(v3{340, -64, -30}, v3{900, 64, -10})
	o.wall(v3{900, -64, -200}, v3{916, 64, -10})
	o.sculpt(func(s *sculpt.Shaper) { s.CutHoles(document.Box{Min: v3{100, -64, -120}, Max: v3{345, 64, 0}}) })
	p := o.start(v3{}).hold(300, forward)
	o.near("height in the cellar", p.Pos[2], -120, 0.05)
	is(o.lab, "under the ground", p.Pos[0] > 800, true)
	p = o.hold(300, down)
	is(o.lab, "back on the ground", p.Pos[0] < 0 && math.Abs(p.Pos[2]) < 0.05 && p.Deaths == 0, true)
}

func TestAPlayerFallsThroughAHoleWithNoFloor(t *testing.T) {
	o := onTerrain(t, level(0))
	o.sculpt(func(s *sculpt.Shaper) { s.SetHoles(v3{300, 0, 0}, sculpt.Brush{Radius: 150}, true) })
	o.start(v3{}).hold(55, forward)
	is(o.lab, "deaths", o.hold(400).Deaths, 1)
}
