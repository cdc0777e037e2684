package viewport

import (
	"image"
	"math"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/terraintest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

// editGround sets the nodes of a terrain layer that lie within some metres of a place.
func (r *rig) editGround(l *d.Layer, middle d.Vec2, radius float64, node func(image.Point) edits.Node) {
	r.Do(func(tx *undo.Tx) {
		w := sculpt.NewWriter(tx, l.ID)
		for p := range w.Under(middle.Mul(32).Vec3(0), sculpt.Brush{Radius: 32 * radius}) {
			w.Set(p, node(p))
		}
		w.Flush()
	})
}

func TestPaintLiesOverRulesAndRulesOverTheImageryOrTheRamp(t *testing.T) {
	r := newRig(t)
	r.Images["/green.png"], r.Images["/white.png"] = drawtest.Plain(8, 8, green), drawtest.Plain(8, 8, white)
	// The ground is level in the west, and rises at 45° from 10 m east of the origin.
	fake := painted(terraintest.New(17, 17, func(at d.Vec2) float64 { return max(at[0]-10, 0) }), plainRed)
	l := r.outdoors(fake)
	drawtest.Change(r.Stage, l, func(l *d.Layer) {
		steepAndLow := d.TerrainRule{On: true, Heights: d.Vec2{-5, 30}, Slopes: d.Vec2{30, 90}}
		l.Look.Materials = []d.TerrainMaterial{
			{Slot: 6, Image: "/white.png", Size: 4, Tint: blue}, {Slot: 1, Image: "/green.png", Size: 4, Rule: steepAndLow},
		}
	})
	r.editGround(l, d.Vec2{10, 30}, 20, func(image.Point) edits.Node { return edits.Node{Weights: d.GroundWeights{6: 255}} })
	r.look(camera.Top, d.Vec3{})
	r.Camera.Zoom = 1.0 / 32
	expect := func(under string) {
		m := r.draw()
		for at, want := range map[d.Vec2]string{{-30, -30}: under, {25, -30}: "g", {55, -30}: under, {0, 30}: "b", {22, 30}: "b"} {
			c, got := colorAt(m, r.at(32*at[0], 32*at[1], 0)), ""
			for i, channel := range []uint8{c.R, c.G, c.B} {
				if channel > 60 {
					got += "rgb"[i : i+1]
				}
			}
			if got != want {
				t.Errorf("the ground at %v is %v, not %q", at, c, want)
			}
		}
	}
	expect("r")
	drawtest.Change(r.Stage, r.Level.Layer(l.ID), func(l *d.Layer) {
		yellow := d.Color{R: 255, G: 255, A: 255}
		l.Land.Imagery, l.Look.Ramp.Stops = "", []d.RampStop{{Level: yellow, Steep: yellow}}
	})
	expect("rg")
}

func TestNoSkyShowsBetweenEditedAndUneditedGroundFromAnyDistance(t *testing.T) {
	r := newRig(t)
	l := r.outdoors(painted(terraintest.New(12, 15, terraintest.Hills), plainRed))
	drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.Lighting.Ambient = white })
	r.editGround(l, d.Vec2{}, 60, func(p image.Point) edits.Node {
		return edits.Node{Offset: int32(p.X*p.X*7+p.Y*p.Y*3) % 5 * d.OffsetsPerMeter}
	})
	rim := d.Vec2{60, 0}
	r.look(camera.Perspective, rim.Vec3(terraintest.Hills(rim)).Mul(32))
	r.Camera.Pitch = -60
	for step := range 8 {
		r.Camera.Distance, r.Camera.Yaw = 32*math.Exp2(float64(4+step)), 50*float64(step)
		if holes, where := where(r.draw(), func(c d.Color) bool { return !reddish(c) }); holes > 0 {
			t.Errorf("from %v m, %d pixels in %v are not ground", r.Camera.Distance/32, holes, where)
		}
	}
	r.editGround(l, rim, 5, func(image.Point) edits.Node { return edits.Node{Hole: true} })
	r.Camera.Distance, r.Camera.Pitch = 32*40, -89
	if c := colorAt(r.draw(), image.Pt(64, 64)); reddish(c) {
		t.Errorf("a hole that was cut shows %v", c)
	}
}

func TestARidgeShadesTheGroundBehindIt(t *testing.T) {
	r := newRig(t)
	l := r.outdoors(painted(terraintest.New(15, 15, func(at d.Vec2) float64 { return max(100-math.Abs(at[0]), 0) }), plainRed))
	drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.Lighting.SunYaw, s.Lighting.SunPitch = 0, 20 })
	r.Mode = Lit
	r.look(camera.Top, d.Vec3{})
	r.Camera.Zoom = 1.0 / 256
	// The shadow of 100 m is 275 m long.
	brightness := func(x float64) uint8 { return colorAt(r.draw(), r.at(32*x, 0, 0)).R }
	if shaded, beyond, sunny := brightness(-200), brightness(-350), brightness(200); shaded > 20 || beyond < 100 || sunny < 100 {
		t.Errorf("the plain is %d behind the ridge, %d further behind it, and %d before it", shaded, beyond, sunny)
	}
	drawtest.Change(r.Stage, l, func(l *d.Layer) { l.Look.NoShadow = true })
	if got := brightness(-200); got < 100 {
		t.Errorf("without its shadow, the plain behind the ridge is %d", got)
	}
}
