package batch

import (
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/internal/scene"
)

// orchard has side×side models on a floor, and a view from above that shows them all.
func orchard(t testing.TB, side int) (*scene.View, *Options) {
	s := drawtest.New(t)
	layer := s.Layer(d.ObjectLayer, func(l *d.Layer) { l.Scatter = []d.ScatterKind{{Key: 1, File: "red.obj", Scale: 8}} })
	chunks := map[d.ChunkPos][]d.Scattered{}
	for i := range side * side {
		at, thing := d.LocateScattered(d.Vec2{float64(i%side - side/2), float64(i/side - side/2)}.Mul(64))
		thing.Kind, thing.Fixed = 1, true
		chunks[at] = append(chunks[at], thing)
	}
	s.Do(func(tx *undo.Tx) {
		for at, things := range chunks {
			tx.SetChunk(layer.ID, at, d.ChunkOfScattered(things))
		}
	})
	c := camera.New(camera.Perspective, image.Pt(1600, 900))
	c.Pitch, c.Distance = -89, 128*float64(side)+512
	return new(scene.New(s.Tables, c, true)), &Options{Bare: true, Tier: Tier{Fine: true}}
}

func TestScatteredThingsAreOneDrawAndAllocateNothing(t *testing.T) {
	b := NewBuilder()
	view, options := orchard(t, 100)
	b.Build(view, options)
	n := testing.AllocsPerRun(2, func() { b.Build(view, options) })
	if n != 0 || len(b.Draws) != 1 || len(b.Poses) != 100*100 {
		t.Errorf("%v allocations and %d draws for %d things", n, len(b.Draws), len(b.Poses))
	}
}

// BenchmarkScatteredInSight makes the list of a frame in which 100,000 things show.
func BenchmarkScatteredInSight(b *testing.B) {
	builder := NewBuilder()
	view, options := orchard(b, 317)
	builder.Build(view, options)
	for b.Loop() {
		builder.Build(view, options)
	}
	b.ReportMetric(float64(len(builder.Poses)), "things")
}
