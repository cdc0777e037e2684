package viewport

import (
	"image"
	"math/rand/v2"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/terraintest"
	"fio-editor/io/assets"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

// scatterAt adds a layer with one thing of a kind.
func (r *rig) scatterAt(kind d.ScatterKind, place d.Vec2, thing d.Scattered) {
	kind.Key = 1
	layer := r.Layer(d.ObjectLayer, func(l *d.Layer) { l.Scatter = []d.ScatterKind{kind} })
	at, located := d.LocateScattered(place)
	thing.Kind = 1
	thing.X, thing.Y = located.X, located.Y
	r.Do(func(tx *undo.Tx) { tx.SetChunk(layer.ID, at, d.ChunkOfScattered([]d.Scattered{thing})) })
}

func TestAScatteredModelLooksLikeAPropInItsPlace(t *testing.T) {
	for _, mode := range []Mode{Textured, Lit} {
		pictures := [2]*image.RGBA{}
		for i := range pictures {
			r := newRig(t)
			r.Game, r.Mode = true, mode
			r.look(camera.Perspective, d.Vec3{})
			r.Box(r.Layer(d.ObjectLayer).ID, "blue", d.Vec3{-99, -99, -8}, d.Vec3{99, 99, 0})
			if i == 0 {
				r.scatterAt(d.ScatterKind{File: "red.obj", Scale: 0.75}, d.Vec2{-8, 4}, d.Scattered{Turn: 64, Size: 32, Fixed: true, Z: 20})
			} else {
				prop := r.Thing(r.Layer(d.ObjectLayer).ID, "prop", d.Vec3{-8, 4, 20}, "model", "red.obj")
				drawtest.Change(r.Stage, prop, func(e *d.Entity) { e.Yaw, e.Scale = 90, d.Vec3{1.5, 1.5, 1.5} })
			}
			pictures[i] = r.draw()
		}
		count, around := where(pictures[0], reddish)
		if want, wantAround := where(pictures[1], reddish); count < 50 || count != want || around != wantAround {
			t.Errorf("%v: it covers %d pixels in %v, and the prop %d in %v", mode, count, around, want, wantAround)
		}
		// The two shadow maps are fitted differently, so only the size of the shadows is compared.
		floor := colorAt(pictures[1], image.Pt(4, 120))
		shadowed := func(c d.Color) bool { return c.R == 0 && c.B > 0 && int(c.B) < int(floor.B)-30 }
		shadow, _ := where(pictures[0], shadowed)
		if want, _ := where(pictures[1], shadowed); mode == Lit && (want < 50 || shadow < want*3/4 || shadow > want*4/3) {
			t.Errorf("its shadow has %d pixels, and the prop's %d", shadow, want)
		}
	}
}

func TestAScatteredThingFollowsTheGround(t *testing.T) {
	r := newRig(t)
	land := r.outdoors(terraintest.New(14, 14, func(d.Vec2) float64 { return 0.5 }))
	r.scatterAt(d.ScatterKind{Type: d.ScatterSprite, File: "red", Scale: 1}, d.Vec2{8, -8}, d.Scattered{})
	r.look(camera.Perspective, d.Vec3{8, -8, 32})
	r.Camera.Pitch = 0
	wantFoot := func(what string, height float64) {
		t.Helper()
		count, around := where(r.draw(), reddish)
		if foot := r.at(8, -8, height); count == 0 || max(around.Max.Y-foot.Y, foot.Y-around.Max.Y) > 1 {
			t.Errorf("%s: it covers %v, and its foot should be at %v", what, around, foot)
		}
	}
	wantFoot("at first", 16)
	drawtest.Change(r.Stage, land, func(l *d.Layer) { l.Land.EditGrid.Step = 1 })
	r.draw()
	raised := &d.GroundChunk{}
	for i := range 4 {
		raised.Offsets[i&1+i>>1*d.ChunkSide] = d.OffsetsPerMeter / 2
	}
	r.Do(func(tx *undo.Tx) { tx.SetChunk(land.ID, d.ChunkPos{}, &d.Chunk{Ground: raised}) })
	wantFoot("sculpted", 32)
	r.History.Undo()
	wantFoot("undone", 16)
}

func TestEachViewCullsByItsOwnDistance(t *testing.T) {
	r := newRig(t)
	r.Game = true
	r.Thing(r.Layer(d.ObjectLayer).ID, "prop", d.Vec3{}, "model", "red.obj")
	r.scatterAt(d.ScatterKind{File: "green.obj", Scale: 1}, d.Vec2{0, 40}, d.Scattered{Fixed: true})
	drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.DrawDistance = 200 })
	for _, c := range []struct {
		kind     camera.Kind
		distance float64
		shows    bool
	}{{camera.Perspective, 120, true}, {camera.Perspective, 300, false}, {camera.Top, 300, true}} {
		r.look(c.kind, d.Vec3{})
		r.Camera.Distance = c.distance
		m := r.draw()
		props, _ := where(m, reddish)
		things, _ := where(m, func(c d.Color) bool { return c.G > 0 && c.R == 0 && c.B == 0 })
		if (props > 0) != c.shows || (things > 0) != c.shows {
			t.Errorf("%v from %g: the prop has %d pixels, and the scattered thing %d", c.kind, c.distance, props, things)
		}
	}
}

// BenchmarkForest draws 100,000 built-in trees on hills 1.6 km a side, in a view of 800×450.
func BenchmarkForest(b *testing.B) {
	r := newRig(b)
	r.outdoors(terraintest.New(12, 14, terraintest.Hills))
	var kinds []d.ScatterKind
	for i, name := range []d.Path{"pine", "fir", "birch", "oak"} {
		file := "builtin:models/" + name + ".glb"
		model, err := assets.New().Model(file)
		if err != nil {
			b.Fatal(err)
		}
		r.Models[file], kinds = model, append(kinds, d.ScatterKind{Key: uint32(i + 1), File: file, Scale: 1})
	}
	layer := r.Layer(d.ObjectLayer, func(l *d.Layer) { l.Scatter = kinds })
	random, chunks := rand.New(rand.NewPCG(1, 2)), map[d.ChunkPos][]d.Scattered{}
	for i := range 100_000 {
		at, thing := d.LocateScattered(d.Vec2{random.Float64() - 0.5, random.Float64() - 0.5}.Mul(1600 * 32))
		thing.Kind, thing.Turn = uint32(1+i%4), uint8(i)
		chunks[at] = append(chunks[at], thing)
	}
	r.Do(func(tx *undo.Tx) {
		for at, things := range chunks {
			tx.SetChunk(layer.ID, at, d.ChunkOfScattered(things))
		}
	})
	run := func(name string, pitch, distance float64) {
		r.look(camera.Perspective, d.Vec3{0, 0, 32*terraintest.Hills(d.Vec2{}) + 56})
		r.Camera.Size = image.Pt(800, 450)
		r.Camera.Pitch, r.Camera.Distance = pitch, distance
		b.Run(name, func(b *testing.B) {
			r.view.Draw(r.Tables, r.Frame)
			for b.Loop() {
				r.view.Draw(r.Tables, r.Frame)
			}
			b.ReportMetric(float64(r.view.Stats().DrawCalls), "calls")
		})
	}
	run("within", 0, 1)
	run("above", -35, 32*300)
	drawtest.Change(r.Stage, layer, func(l *d.Layer) { l.Hidden = true })
	run("within without trees", 0, 1)
	run("above without trees", -35, 32*300)
}
