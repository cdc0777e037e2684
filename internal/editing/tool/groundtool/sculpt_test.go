package groundtool_test

import (
	"fmt"
	"math"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/groundtool"
	"fio-editor/internal/terrain"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

type vec = document.Vec3

// field is an editor with the Sculpt tool on generated terrain. Flat ground lies at 0.
type field struct {
	*tooltest.Editor
	land document.ID
}

type everything struct{}

func (everything) SeesBox(*document.Box, float64) bool { return true }

func newField(t testing.TB, heights document.GeneratedHeights) field {
	f := field{Editor: tooltest.New(t, func(s *document.Settings) { s.Play.Controller = document.FirstPerson })}
	f.Must(f.Do("Add terrain", func(tx *undo.Tx) {
		f.land = edit.AddLayer(tx, document.TerrainLayer, document.ID{})
		edit.Change(tx, f.land, func(l *document.Layer) {
			l.Land.Generated = heights
			l.Land.Black, l.Land.White = -5, 20
		})
	}))
	land := &f.Tables.Layer(f.land).Land
	var viewer terrain.Viewer
	land.Streamer.Complete(func() {
		land.Streamer.Upload(func(*terrain.Tile) {})
		land.Streamer.Draw(&viewer, terrain.View{Rendering: land.Rendering, Frustum: everything{}, Cells: 16})
	})
	f.Camera.Zoom = 0.25
	f.Use(groundtool.Sculpt)
	return f
}

var (
	flat  = document.GeneratedHeights{Side: 128}
	hills = document.GeneratedHeights{Side: 128, HillWidth: 30, Seed: 4}
)

func (f field) height(x, y float64) float64 {
	ground, ok := f.Tables.TerrainUnder(vec{x, y, 0})
	if !ok {
		return math.NaN()
	}
	return ground[2]
}

func (f field) expect(x, y, want, within float64) {
	f.T.Helper()
	if got := f.height(x, y); !(math.Abs(got-want) <= within) {
		f.T.Errorf("the ground at %v, %v is at %.2f, not %.2f ± %v", x, y, got, want, within)
	}
}

func (f field) stroke(mode groundtool.Mode, step string, path ...vec) {
	f.T.Helper()
	groundtool.SculptMode.Set(f.Controller, mode)
	f.OneStep(step, func() { f.Drag(path...) })
}

// roughness is the mean change of slope from one node to the next, along the X axis.
func (f field) roughness() (sum float64) {
	for x := -160.0; x <= 160; x += 32 {
		sum += math.Abs(f.height(x-32, 0)-2*f.height(x, 0)+f.height(x+32, 0)) / 11
	}
	return sum
}

func TestAClickRaisesAMoundThatFadesAtTheRing(t *testing.T) {
	f := newField(t, flat)
	f.stroke(groundtool.Raise, "Raise the ground", vec{})
	f.expect(0, 0, 12.8, 0.02)
	f.expect(64, 0, 12.8, 0.02)
	f.expect(0, -160, 7, 0.2)
	f.expect(256, 0, 0, 0.001)
	f.With(tool.Ctrl, func() { f.stroke(groundtool.Raise, "Lower the ground", vec{}) })
	leveltest.Same(t, "chunks left", len(f.Level().ChunkPositions(f.land)), 0)
}

func TestAStrokeDoesTheSameHoweverFastItIsDrawn(t *testing.T) {
	quick, slow := newField(t, flat), newField(t, flat)
	quick.Drag(vec{-1000, 0, 0}, vec{1000, 0, 0})
	var path []vec
	for x := -1000.0; x <= 1000; x += 40 {
		path = append(path, vec{x, 0, 0})
	}
	slow.Drag(path...)
	for x := -1200.0; x < 1200; x += 50 {
		slow.expect(x, 40, quick.height(x, 40), 0.1)
	}
	quick.expect(0, 0, 67, 2)
}

func TestEscapeTakesAStrokeBackWithItsGrid(t *testing.T) {
	f := newField(t, flat)
	before := f.Level().Snapshot()
	f.Hold(tool.Left, vec{}, vec{500, 0, 0})
	f.expect(256, 0, 67, 2)
	f.Cancel()
	f.expect(256, 0, 0, 0.001)
	leveltest.Same(t, "difference", leveltest.Diff(before, f.Level()), "")
}

func TestFlattenLevelsHillsAndRestoreBringsThemBack(t *testing.T) {
	f := newField(t, hills)
	start, beside := f.height(0, 0), f.height(400, 20)
	groundtool.Strength.Set(f.Controller, 100)
	f.stroke(groundtool.Flatten, "Flatten the ground", vec{}, vec{600, 0, 0})
	if math.Abs(start-beside) < 10 {
		t.Fatal("the hills are level already")
	}
	f.expect(400, 20, start, 0.02)
	f.stroke(groundtool.Restore, "Restore the ground", vec{}, vec{600, 0, 0})
	f.expect(400, 20, beside, 0.001)
}

func TestNoiseRoughensAndShiftSmooths(t *testing.T) {
	f := newField(t, flat)
	f.stroke(groundtool.Noise, "Roughen the ground", vec{-300, 0, 0}, vec{300, 0, 0})
	rough := f.roughness()
	f.With(tool.Shift, func() {
		f.stroke(groundtool.Noise, "Smooth the ground", vec{-300, 0, 0}, vec{300, 0, 0}, vec{-300, 0, 0})
	})
	if smooth := f.roughness(); rough < 1 || smooth > rough/2 {
		t.Errorf("the roughness went from %.2f to %.2f", rough, smooth)
	}
}

func TestARampIsAnEvenSlopeBetweenItsEnds(t *testing.T) {
	f := newField(t, hills)
	low, high, away := f.height(-900, -300), f.height(900, 300), f.height(0, 400)
	f.stroke(groundtool.Ramp, "Make a ramp", vec{-900, -300, 0}, vec{0, 900, 0}, vec{900, 300, 0})
	for share := 0.1; share < 0.95; share += 0.1 {
		f.expect(-900+1800*share, -300+600*share, low+(high-low)*share, 0.1)
	}
	f.expect(0, 400, away, 0.001)
}

func TestARoadIsLevelFromSideToSide(t *testing.T) {
	carvers := map[string]func(field){
		"dragged": func(f field) { f.stroke(groundtool.Road, "Carve a road", vec{-1500, 0, 0}, vec{}, vec{1500, 0, 0}) },
		"along a path": func(f field) {
			path := &document.Entity{
				Node: document.Node{ID: document.NewID(), Parent: f.Objects}, Pos: vec{-1500, 0, 0},
				Shape: document.Shape{Kind: document.PathShape, Points: []document.Vec2{{}, {3000, 0}}},
			}
			f.Must(f.Do("Add", func(tx *undo.Tx) { tx.Add(path) }))
			f.Must(command.CarveRoad(f.Session, []document.ID{path.ID}, sculpt.Road{Width: 150, Bank: 100}))
		},
	}
	for name, carve := range carvers {
		t.Run(name, func(t *testing.T) {
			f := newField(t, hills)
			end, rough := f.height(-1500, 0), f.roughness()
			carve(f)
			for x := -1400.0; x < 1400; x += 100 {
				f.expect(x, 60, f.height(x, -60), 0.1)
			}
			f.expect(-1500, 0, end, 3)
			if f.roughness() > rough/2 {
				t.Errorf("the roughness went from %.2f to %.2f", rough, f.roughness())
			}
		})
	}
}

func TestAHoleIsLookedThroughAndCanBeFilled(t *testing.T) {
	f := newField(t, flat)
	floor := f.AddBox(vec{-2000, -2000, -300}, vec{2000, 2000, -280})
	f.Use(groundtool.Sculpt)
	f.stroke(groundtool.Holes, "Cut holes", vec{})
	for _, kind := range []camera.Kind{camera.Perspective, camera.Top} {
		f.Look(kind)
		p := f.PointerAt(vec{10, 10, 0})
		hit, _ := p.View.Surface(p.Pos)
		leveltest.Same(t, "what is seen", hit.ID, floor)
	}
	leveltest.Same(t, "no ground", math.IsNaN(f.height(-240, 10)) && math.IsNaN(f.height(240, -10)), true)
	f.expect(270, 0, 0, 0.001)
	f.With(tool.Ctrl, func() { f.stroke(groundtool.Holes, "Fill holes", vec{}) })
	f.expect(0, 0, 0, 0.001)
}

func TestTheRingLiesOnTheGround(t *testing.T) {
	f := newField(t, hills)
	lines := f.MarksAt(vec{100, 50, 0}).Lines
	if len(lines) < 64 {
		t.Fatalf("%d lines are no ring", len(lines))
	}
	for _, line := range lines {
		f.expect(line.From[0], line.From[1], line.From[2], 0.001)
	}
	leveltest.Same(t, "radius", math.Round(lines[0].From.Vec2().Sub(document.Vec2{100, 50}).Len()), 256)
}

func TestSculptSaysWhyItCannotWork(t *testing.T) {
	f := newField(t, flat)
	leveltest.WantError(t, f.Press(f.PointerAt(vec{5000, 0, 0}), tool.Left), "no ground under the pointer")
	f.Must(f.Do("Lock", func(tx *undo.Tx) { edit.Change(tx, f.land, func(l *document.Layer) { l.Locked = true }) }))
	leveltest.WantError(t, f.Press(f.PointerAt(vec{}), tool.Left), "is locked")
	f.Must(f.Do("Delete", func(tx *undo.Tx) { tx.Delete(f.land) }))
	leveltest.Same(t, "offered without terrain", groundtool.Sculpt.Suits(f.Session), false)
}

func TestFlattenUnderSeatsEachBuildingAndHolesStayWithinIt(t *testing.T) {
	f := newField(t, hills)
	hut, shed := f.AddBox(vec{-200, -150, 100}, vec{210, 150, 250}), f.AddBox(vec{400, 0, 300}, vec{500, 100, 400})
	far := f.height(-3000, 0)
	f.Must(command.FlattenUnder(f.Session, []document.ID{hut, shed}))
	for _, at := range []vec{{-200, -150, 100}, {210, 150, 100}, {7, 9, 100}, {400, 0, 300}, {500, 100, 300}} {
		f.expect(at[0], at[1], at[2], 0.02)
	}
	f.expect(-3000, 0, far, 0.001)

	f.Must(command.CutHoles(f.Session, []document.ID{hut}))
	leveltest.Same(t, "cut out", math.IsNaN(f.height(-190, -120)) && math.IsNaN(f.height(190, 120)), true)
	f.expect(-199, 0, 100, 0.02)
	leveltest.WantError(t, command.CutHoles(f.Session, []document.ID{f.AddBox(vec{0, 900, 5000}, vec{200, 1200, 5100})}), "no whole square")
}

func TestACopyOfALayerHasItsEdits(t *testing.T) {
	f := newField(t, flat)
	f.Drag(vec{})
	f.Must(command.Duplicate(f.Session, []document.ID{f.land}, vec{}))
	f.Must(f.Do("Delete", func(tx *undo.Tx) { tx.Delete(f.land) }))
	f.expect(0, 0, 12.8, 0.02)
}

// BenchmarkStroke draws and undoes one stroke of 40 dabs, on terrains of different sizes with more and more edits elsewhere.
func BenchmarkStroke(b *testing.B) {
	for _, c := range []struct{ side, chunks int }{{128, 0}, {1024, 1000}, {4096, 10000}} {
		b.Run(fmt.Sprintf("%d m, %d edited chunks", 2*c.side, c.chunks), func(b *testing.B) {
			f := newField(b, document.GeneratedHeights{Side: c.side})
			f.Drag(vec{})
			edited := f.Level().Chunk(f.land, document.ChunkPos{})
			f.Must(f.Do("Edit elsewhere", func(tx *undo.Tx) {
				for i := range int32(c.chunks) {
					tx.SetChunk(f.land, document.ChunkPos{X: 10 + i%100, Y: i / 100}, edited)
				}
			}))
			var path []vec
			for i := range 40 {
				path = append(path, vec{float64(i)*64.1 - 1280, 0, 0})
			}
			for b.Loop() {
				f.Drag(path...)
				f.History.Undo()
			}
		})
	}
}
