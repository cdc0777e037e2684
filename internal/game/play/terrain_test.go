package play

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"
	"runtime"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/terrarium"
)

// outdoors is a lab on terrain, at 32 units a metre. Four of its tiles, which are
// 76 m wide and have 32 pixels a side, meet at the origin.
type outdoors struct {
	*lab
	layer   *document.Layer
	sources terrain.Sources
	// before, if set, comes before each read of a tile, and can fail it.
	before func(terrain.Key) error
}

const metre = 32

func onTerrain(t testing.TB, relief terrarium.HeightFunc) *outdoors {
	o := &outdoors{lab: newLab(t, func(*document.Settings) {})}
	o.layer = document.NewLayer(id("land"), document.TerrainLayer, "Land", o.builder.Level().Settings())
	o.layer.Land.Heights = "/tiles/{z}/{x}/{y}.png"
	o.layer.Land.MinZoom = 17
	o.layer.Land.MaxZoom = 19
	o.put(o.layer)
	layout := terrain.Globe(o.layer.Land.Site)
	o.sources.Read = func(p document.Path) ([]byte, error) {
		key, err := terrarium.KeyOf(string(p))
		if err == nil && o.before != nil {
			err = o.before(key)
		}
		return relief.Tile(layout.Area(key), 32), err
	}
	return o
}

func (o *outdoors) start(feet v3) *outdoors {
	o.begin(Options{Start: &Start{Pos: feet}, Terrain: &o.sources})
	return o
}

func (o *outdoors) change(edit func(*document.Layer)) {
	old := o.layer
	o.layer = document.Copy(old)
	edit(o.layer)
	o.edit(swap(old, o.layer))
}

func level(height float64) terrarium.HeightFunc { return func(document.Vec2) float64 { return height } }

// bank rises eastwards from 10 m east of the origin.
func bank(slope float64) terrarium.HeightFunc {
	return func(at document.Vec2) float64 { return slope * max(at[0]-10, 0) }
}

func rugged(at document.Vec2) float64 {
	return 9*math.Abs(math.Sin(at[0]/13+math.Sin(at[1]/7))) + 3*math.Sin(at[1]/3)*math.Cos(at[0]/5) + math.Sin(at[0]*at[1])/2
}

func TestAStartAboveOrUnderTerrainEndsOnIt(t *testing.T) {
	for _, z := range []float64{2000, 100*metre + 500, 100*metre - 3, -50000} {
		o := onTerrain(t, level(100)).start(v3{0, 0, z})
		p := o.hold(120)
		is(o.lab, "controller", o.Tuning().Controller, document.FirstPerson)
		is(o.lab, "standing alive", p.OnGround && p.Deaths == 0, true)
		o.near("height", p.Pos[2], 100*metre, 0.01)
		is(o.lab, "warnings", len(o.told(Warning)), 0)
	}
}

func TestSlopesOfTerrainAreWalkedUpAndDownAtFullSpeed(t *testing.T) {
	o := onTerrain(t, bank(0.9)).start(v3{})
	o.hold(10, forward)
	for i := range 1500 { // over the border of a tile, and back
		if i == 750 {
			o.hold(30, down)
		}
		p := o.hold(1, [2]Input{forward, down}[i/750])
		if !p.OnGround || math.Abs(math.Abs(p.Eye[0]-p.EyeBefore[0])-4) > 0.01 {
			t.Fatalf("at %.1f, on the ground is %t and the step %v", p.Pos, p.OnGround, p.Eye.Sub(p.EyeBefore))
		}
		if p.Pos[0] > 14*metre {
			o.near("height", p.Pos[2], 0.9*(p.Pos[0]-10*metre), 0.3)
		}
	}
	is(o.lab, "deaths", o.Player(0).Deaths, 0)
}

func TestSteepTerrainStopsAWalkerAndThrowsOneOff(t *testing.T) {
	o := onTerrain(t, bank(2)).start(v3{})
	o.hold(150, forward)
	for range 60 {
		p := o.hold(1, forward)
		is(o.lab, "standing at its foot", p.OnGround && p.Pos[0] < 12*metre, true)
	}
	o.do("teleport 1500 0 0")
	o.near("height, lifted", o.hold(1).Pos[2], 2*(1500-10*metre), 1)
	p := o.hold(400)
	is(o.lab, "slid down, alive", p.OnGround && p.Pos[0] < 12*metre && p.Deaths == 0, true)
}

func TestAJumpOnTerrainReachesItsHeight(t *testing.T) {
	o := onTerrain(t, level(-400)).start(v3{})
	o.hold(600)
	o.near("peak", o.peak(60, jumping(idle)), -400*metre+45, 0.2)
	is(o.lab, "deaths after the long fall", o.Player(0).Deaths, 0)
}

func TestRandomInputNeverEndsUnderTerrain(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		o := onTerrain(t, rugged)
		o.layer.Land.HeightScale = rapid.Float64Range(0.1, 4).Draw(r, "height scale")
		o.layer.Land.UnitsPerMeter = rapid.SampledFrom([]float64{2, 32, 100}).Draw(r, "units")
		o.layer.Origin[0] = rapid.SampledFrom([]float64{0, 3e7}).Draw(r, "origin")
		o.before = func(k terrain.Key) error {
			return map[bool]error{true: fs.ErrNotExist}[k.Zoom == 19 && (k.X+k.Y)%3 == 0]
		}
		o.start(o.layer.Origin.Add(v3{rapid.Float64Range(-200, 200).Draw(r, "x"), 0, 0})).hold(1)
		paths := len(o.Trail(0).Paths)
		for range 12 {
			in := Input{
				Move: document.Vec2{float64(rapid.IntRange(-1, 1).Draw(r, "right")), 1},
				Look: document.Vec2{rapid.Float64Range(-4, 4).Draw(r, "turn")},
				Jump: rapid.Bool().Draw(r, "jump"), Sprint: rapid.Bool().Draw(r, "sprint"), Crouch: rapid.Bool().Draw(r, "crouch"),
			}
			for range 40 {
				p := o.hold(1, in)
				// Lifting a buried player would begin a new path.
				if _, buried := o.here.space.Surface(o.players[0].Box()); buried || p.Deaths > 0 || len(o.Trail(0).Paths) != paths {
					r.Fatalf("under the ground at %v", p.Pos)
				}
			}
		}
	})
}

func TestFeetAreOnTheGroundThatTheTilesHold(t *testing.T) {
	o := onTerrain(t, func(at document.Vec2) float64 { return rugged(at) / 8 }).start(v3{999, 999, 0})
	pyramid, err := terrain.Open(o.layer.Land.Site, o.sources)
	o.must(err)
	ground := terrain.NewHeightfield(pyramid)
	for range 600 {
		p := o.hold(1, Input{Move: forward.Move, Look: document.Vec2{0.6}})
		height, _ := ground.Height(p.Pos.Vec2().Mul(1.0 / metre))
		o.near("metres over the ground", p.Pos[2]/metre-height, 0, 0.1)
	}
}

func TestACellarUnderTerrainIsNotLeftForTheSurface(t *testing.T) {
	o := onTerrain(t, level(20))
	o.wall(v3{-200, -200, -16}, v3{200, 200, 0})
	o.wall(v3{-200, -200, 100}, v3{200, 200, 116})
	o.near("height in the cellar", o.start(v3{}).hold(30).Pos[2], 0, 0.01)
	o.near("height after walking out of it", o.hold(90, forward).Pos[2], 20*metre, 0.01)
}

func TestAPlayerIsLiftedClearOfABrushOnTheTerrain(t *testing.T) {
	o := onTerrain(t, level(20))
	o.wall(v3{-200, -200, 20 * metre}, v3{200, 200, 20*metre + 80})
	o.near("height", o.start(v3{}).hold(60).Pos[2], 20*metre+80, 0.01)
}

func TestMonstersWalkOnTerrainAndDoNotSeeThroughIt(t *testing.T) {
	o := onTerrain(t, func(at document.Vec2) float64 { return max(6-math.Abs(at[0]-15)*0.6, 0) })
	o.entity("monster", "beast", v3{30 * metre, 0, -100}, "sight=2000")
	o.start(v3{}).hold(60)
	is(o.lab, "behind the ridge, it is", o.live("beast", "doing").Text, "patrolling")
	o.near("its height", o.poses[id("beast")].Pos[2], 0, 0.01)
	o.do("teleport 480 0 0")
	o.hold(300)
	is(o.lab, "on the ridge, the player is hurt", o.Player(0).Health < 100, true)
	o.near("its height there", o.poses[id("beast")].Pos[2], 5*metre, metre)
}

func TestATopDownPlayerWalksOnTerrain(t *testing.T) {
	o := onTerrain(t, func(at document.Vec2) float64 { return -10 + at[0]/2 })
	o.builder.Level().Settings().Play.Controller = document.TopDown
	o.start(v3{}).hold(60)
	p := o.hold(120, right)
	o.near("x", p.Pos[0], 160, 5)
	o.near("height", p.Pos[2], -10*metre+p.Pos[0]/2, 0.2)
}

func TestEditsOfTerrainTakeEffect(t *testing.T) {
	o := onTerrain(t, level(10)).start(v3{})
	o.hold(5)
	o.change(func(l *document.Layer) { l.Land.HeightScale = 2 })
	o.near("height when scaled", o.hold(1).Pos[2], 20*metre, 0.01)
	o.change(func(l *document.Layer) { l.Land.Datum = 15 })
	o.near("height under the datum", o.hold(120).Pos[2], -10*metre, 0.01)
	o.change(func(l *document.Layer) { l.Hidden = true })
	is(o.lab, "deaths once it is hidden", o.hold(30).Deaths, 1)
	o.change(func(l *document.Layer) { l.Hidden = false })
	o.near("height once it shows again", o.hold(150).Pos[2], -10*metre, 0.01)
}

func TestAHeightmapEndsAtItsEdge(t *testing.T) {
	var file bytes.Buffer
	o := onTerrain(t, nil)
	o.must(png.Encode(&file, image.NewGray16(image.Rect(0, 0, 20, 20))))
	o.layer.Land.Heights, o.layer.Land.Black = "/map.png", 3
	o.sources.Read = func(document.Path) ([]byte, error) { return file.Bytes(), nil }
	p := o.start(v3{19.9 * metre, -19.9 * metre, 0}).hold(10)
	is(o.lab, "standing at its corner", p.OnGround, true)
	o.near("height", p.Pos[2], 3*metre, 0.01)
	is(o.lab, "deaths past it", o.hold(80, forward).Deaths, 1)
}

func TestTerrainThatCannotBeReadIsAWarning(t *testing.T) {
	for want, fail := range map[string]func(terrain.Key) error{
		`"Land": /tiles/19/262144/262144.png: out of order`: func(k terrain.Key) error {
			return map[bool]error{true: errors.New("out of order")}[k.Zoom == 19]
		},
		"there is no such tile, and none above it down to zoom 17": func(terrain.Key) error { return fs.ErrNotExist },
	} {
		o := onTerrain(t, level(0))
		o.before = fail
		p := o.start(v3{100, -100, 0}).hold(20)
		if told := o.told(Warning); len(told) != 1 || !strings.Contains(told[0].Text, want) {
			t.Errorf("the warnings are %+v, not one with %q", told, want)
		}
		is(o.lab, "standing on an ancestor", p.OnGround, strings.Contains(want, "order"))
	}
}

func TestTerrainTooSmallToWalkOnIsAWarning(t *testing.T) {
	o := onTerrain(t, rugged)
	o.layer.Land.UnitsPerMeter = 0.001
	o.start(v3{}).hold(5)
	o.change(func(l *document.Layer) { l.Name = "Land" })
	o.hold(5)
	if told := o.told(Warning); len(told) != 1 || !strings.Contains(told[0].Text, "more units a metre") {
		t.Errorf("the warnings are %+v", told)
	}
}

// A tick that needed a tile which Ready had not asked for would hang on the gate.
func TestAReadyTickNeverWaitsAndTheRunIsTheSame(t *testing.T) {
	run := func(gate *sync.RWMutex) string {
		o := onTerrain(t, func(at document.Vec2) float64 { return rugged(at) / 8 })
		o.entity("path_node", "far", v3{40000, 9000, 0})
		o.entity("trigger", "booth", v3{0, 0, 5000}, "action=teleport", "destination=far")
		o.entity("logic_relay", "relay", v3{})
		o.link("relay.OnTrigger booth.Use").Delay = 1
		o.entity("monster", "near", v3{300, 300, 0})
		o.entity("monster", "parked", v3{44000, 9000, 0}, "patrol=far")
		o.before = func(terrain.Key) error {
			if gate != nil {
				gate.RLock()
				defer gate.RUnlock()
			}
			return nil
		}
		o.start(v3{100, 0, 0}).do("fire relay Trigger")
		for range 900 {
			if gate == nil {
				o.hold(1, forward)
				continue
			}
			for !o.Ready() {
				runtime.Gosched()
			}
			gate.Lock()
			o.hold(1, forward)
			gate.Unlock()
		}
		is(o.lab, "teleported", o.Player(0).Pos[0] > 40000, true)
		return o.Hash()
	}
	if waiting, polling := run(nil), run(&sync.RWMutex{}); waiting != polling {
		t.Errorf("the state is %s when ticks wait, and %s when they are put off", waiting, polling)
	}
}

func BenchmarkTickOnTerrain(b *testing.B) {
	o := onTerrain(b, func(at document.Vec2) float64 { return rugged(at) / 8 })
	o.entity("path_node", "a", v3{1900, 900, 0}, "next=b")
	o.entity("path_node", "b", v3{-1900, 900, 0}, "next=a")
	for i := range 500 {
		o.entity(map[bool]string{true: "monster", false: "pickup"}[i%5 == 0], fmt.Sprint(i), v3{
			float64(i%25)*100 - 1200, 600 + float64(i/25)*50, 0,
		}, "patrol=a")
	}
	o.start(v3{}).hold(2)
	for b.Loop() {
		o.Ready()
		o.Step(idle)
		o.Changes()
	}
}
