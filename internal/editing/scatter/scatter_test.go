package scatter_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/scatter"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/terrain/edits"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

var (
	pine  = document.ScatterKind{File: "/pine.obj", Scale: 1, Solid: document.Vec2{16, 200}}
	rock  = document.ScatterKind{File: "/rock.obj", Scale: 1, Solid: document.Vec2{40, 40}}
	grass = document.ScatterKind{File: "/grass.png", Type: document.ScatterSprite, Scale: 1}
)

// field is a level with a terrain layer, and an object layer that is off the origin.
type field struct {
	*undo.History
	t             rapid.TB
	terrain, wood document.ID
}

func newField(t rapid.TB) *field {
	settings := document.NewSettings(document.NewID())
	terrain := document.NewLayer(document.NewID(), document.TerrainLayer, "ground", settings)
	terrain.Land.Generated.Side = 64
	wood := document.NewLayer(document.NewID(), document.ObjectLayer, "wood", settings)
	wood.Origin = document.Vec3{100, -50, 8}
	f := &field{History: undo.New(document.NewLevel(settings)), t: t, terrain: terrain.ID, wood: wood.ID}
	f.Derive(scatter.FollowGround)
	f.do(func(tx *undo.Tx) {
		tx.Add(terrain)
		tx.Add(wood)
	})
	return f
}

func (f *field) try(edit func(*undo.Tx)) error {
	return f.Do("edit", func(tx *undo.Tx) error {
		edit(tx)
		return nil
	})
}

func (f *field) do(edit func(*undo.Tx)) {
	f.t.Helper()
	if err := f.try(edit); err != nil {
		f.t.Fatal(err)
	}
}

func flat(document.Vec2) (scatter.Spot, bool) { return scatter.Spot{}, true }

func brush(density, spacing float64, kinds ...document.ScatterKind) scatter.Brush {
	b := scatter.NewBrush()
	b.Kinds, b.Density = kinds, density
	b.Spacing = spacing
	return b
}

func (f *field) plant(b scatter.Brush, area scatter.Area, ground scatter.Ground) (count int) {
	f.t.Helper()
	f.do(func(tx *undo.Tx) { count = scatter.Plant(tx, f.wood, b, area, ground) })
	return count
}

type placed struct {
	document.Scattered
	at document.Vec2
}

func (f *field) things() (all []placed) {
	for _, at := range f.Level().ChunkPositions(f.wood) {
		for _, thing := range f.Level().Chunk(f.wood, at).Scattered {
			all = append(all, placed{thing, thing.Place(at).Add(f.Level().Layer(f.wood).Origin.Vec2())})
		}
	}
	return all
}

func TestThingsKeepToTheAreaTheSpacingAndTheRanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, b := newField(t), brush(rapid.Float64Range(1, 40).Draw(t, "density"), rapid.Float64Range(0, 4).Draw(t, "spacing"), pine, rock)
		b.Seed, b.Turn = rapid.Uint64().Draw(t, "seed"), 90
		center := document.Vec2{rapid.Float64Range(-3000, 3000).Draw(t, "x"), 0}
		f.plant(b, scatter.Disc(center, 300), flat)
		b.Seed++
		f.plant(b, scatter.Disc(center, 400), flat)
		all := f.things()
		for i, a := range all {
			if a.at.Sub(center).Len() > 400 || a.Scale() < 0.79 || a.Scale() > 1.26 || math.Abs(math.Remainder(a.Yaw(), 360)) > 45 {
				t.Fatalf("%+v is out of range", a)
			}
			for _, other := range all[:i] {
				if gap := a.at.Sub(other.at).Len(); gap < b.Spacing*scatter.Meter {
					t.Fatalf("two things are %g apart", gap)
				}
			}
		}
	})
}

func TestPlantingFillsUpToTheDensityAndNoFurther(t *testing.T) {
	f, b := newField(t), brush(5, 0, pine, grass)
	area := scatter.Disc(document.Vec2{}, 50*scatter.Meter)
	want := 5 * math.Pi * 50 * 50 / 100
	if got := float64(f.plant(b, area, flat)); math.Abs(got/want-1) > 0.05 {
		t.Errorf("%g things, not about %g", got, want)
	}
	b.Seed++
	leveltest.Same(t, "things added by a second stroke", f.plant(b, scatter.Disc(document.Vec2{}, 40*scatter.Meter), flat), 0)
	for key, count := range scatter.Counts(f.Level(), f.Level().Layer(f.wood)) {
		if math.Abs(float64(count)/want-0.5) > 0.1 {
			t.Errorf("the kind %d has %d things, not about half", key, count)
		}
	}
}

func TestThingsStandOnlyWithinTheSlopes(t *testing.T) {
	bowl := scatter.Terrain(func(p document.Vec3) (document.Vec3, bool) {
		return document.Vec3{p[0], p[1], p[0] * p[0] / 2000}, p[1] > 0
	})
	f, b := newField(t), brush(20, 0, pine)
	b.MinSlope, b.MaxSlope = 20, 45
	if f.plant(b, scatter.Disc(document.Vec2{}, 1500), bowl) == 0 {
		t.Fatal("nothing was planted")
	}
	for _, thing := range f.things() {
		if slope := math.Atan(math.Abs(thing.at[0])/1000) * 180 / math.Pi; slope < 19 || slope > 46 || thing.at[1] <= 0 {
			t.Fatalf("a thing stands at %v, on a slope of %g°", thing.at, slope)
		}
	}
}

func TestErasingTakesOnlyTheChosenKindsInTheArea(t *testing.T) {
	f, all := newField(t), scatter.Disc(document.Vec2{}, 1000)
	pines, tufts := f.plant(brush(3, 2, pine), all, flat), f.plant(brush(10, 0, grass), all, flat)
	erased, part := 0, scatter.Disc(document.Vec2{200, 0}, 500)
	f.do(func(tx *undo.Tx) {
		erased = scatter.Erase(tx, f.wood, scatter.Eraser{Files: []document.Path{pine.File}}, part)
	})
	kinds := f.Level().Layer(f.wood).Scatter
	leveltest.Same(t, "what is left", scatter.Counts(f.Level(), f.Level().Layer(f.wood)),
		map[uint32]int{kinds[0].Key: pines - erased, kinds[1].Key: tufts})
	for _, thing := range f.things() {
		if thing.Kind == kinds[0].Key && part.Holds(thing.at) {
			t.Errorf("a pine is left at %v", thing.at)
		}
	}
	f.do(func(tx *undo.Tx) { scatter.Erase(tx, f.wood, scatter.Eraser{}, all) })
	leveltest.Same(t, "chunks", len(f.Level().ChunkPositions(f.wood)), 0)
}

func TestScatteredPrefabsFollowTheGroundAndAreErased(t *testing.T) {
	f, b := newField(t), brush(2, 3, document.ScatterKind{File: "/lamp.fioprefab", Type: document.ScatterPrefab, Scale: 1})
	b.Prefabs = prefab.NewLibrary(func(document.Path) (*document.Level, error) {
		lamp := newField(t)
		lamp.do(func(tx *undo.Tx) {
			tx.Delete(lamp.terrain)
			tx.Add(&document.Entity{Node: document.Node{ID: document.NewID(), Parent: lamp.wood}, Class: "light", Pos: document.Vec3{0, 0, 40}})
		})
		return lamp.Level(), nil
	}, fio.EncodePrefab).Get
	b.MinScale, b.MaxScale = 1, 1
	area := scatter.Disc(document.Vec2{}, 500)
	count := f.plant(b, area, flat)
	f.do(func(tx *undo.Tx) {
		w := sculpt.NewWriter(tx, f.terrain)
		for i := range 64 * 64 {
			node, _, _ := w.Grid.Locate(document.Vec2{float64(i%64 - 32), float64(i/64 - 32)})
			w.Set(node, edits.Node{Offset: 2 * document.OffsetsPerMeter})
		}
		w.Flush()
	})
	lamps := 0
	for o := range f.Level().Walk(f.wood) {
		if e, ok := o.(*document.Entity); ok && e.Class == "light" {
			lamps++
			leveltest.Same(t, "a lamp's height", e.Pos[2], 40.0+2*scatter.Meter)
		}
	}
	if lamps == 0 || lamps != count {
		t.Errorf("%d lamps of %d", lamps, count)
	}
	f.do(func(tx *undo.Tx) { scatter.Erase(tx, f.wood, scatter.Eraser{}, area) })
	leveltest.Same(t, "anything is left", f.Level().HasChildren(f.wood), false)
}

func TestABrushThatWouldPlantMillionsIsRefused(t *testing.T) {
	f := newField(t)
	err := f.try(func(tx *undo.Tx) {
		scatter.Plant(tx, f.wood, brush(1000, 0, grass), scatter.Disc(document.Vec2{}, 8192), flat)
	})
	leveltest.WantError(t, err, "use a smaller brush or a lower density")
}

func TestTreesAndRocksAreSolidWhereTheyMeetTheGround(t *testing.T) {
	for name, width := range map[string][2]float64{"pine": {10, 20}, "oak": {18, 32}, "rock": {40, 90}, "bush": {}, "grass": {}} {
		kind, err := scatter.NewKind(document.Path("builtin:models/"+name+".glb"), assets.New().Model)
		if err != nil || kind.Solid[0] < width[0] || kind.Solid[0] > width[1] {
			t.Errorf("%s is solid for %v: %v", name, kind.Solid, err)
		}
	}
}

// BenchmarkDab plants and erases a disc of 16 m in woods of several sizes.
func BenchmarkDab(b *testing.B) {
	for _, radius := range []float64{100, 1000} {
		f, trees := newField(b), brush(3.2, 2.5, pine, rock)
		count := f.plant(trees, scatter.Disc(document.Vec2{}, radius*scatter.Meter), flat)
		b.Run(fmt.Sprint(count, " things"), func(b *testing.B) {
			for b.Loop() {
				f.do(func(tx *undo.Tx) {
					scatter.Erase(tx, f.wood, scatter.Eraser{}, scatter.Disc(document.Vec2{}, 256))
					scatter.Plant(tx, f.wood, trees, scatter.Disc(document.Vec2{}, 256), flat)
				})
			}
		})
	}
}
