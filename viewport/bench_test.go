package viewport

import (
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
)

// benchViews draws a level in views of 800×450: all of it, and from an eye within it.
func benchViews(b *testing.B, file string, eye d.Vec3, yaw float64) {
	r := newRig(b)
	opened, err := levelfile.Open(file)
	if err != nil {
		b.Fatal(err)
	}
	tables := projection.New(assets.New())
	defer r.view.renderer.Release(tables)
	tables.Reconcile(opened.Level, opened.Level.Everything())
	run := func(name string, f Frame) {
		b.Run(name, func(b *testing.B) {
			r.view.Draw(tables, f)
			for b.Loop() {
				r.view.Draw(tables, f)
			}
			b.ReportMetric(float64(r.view.Stats().DrawCalls), "calls")
		})
	}
	r.GridStep = 16
	for _, kind := range []camera.Kind{camera.Top, camera.Front, camera.Side, camera.Perspective} {
		r.Camera = camera.New(kind, image.Pt(800, 450))
		r.Camera.Frame(tables.Bounds())
		run(kind.String(), r.Frame)
	}
	r.Camera.Yaw = yaw
	r.Camera.Pitch = 0
	r.Camera.Distance = 256
	r.Camera.Target = eye.Add(r.Camera.Target.Sub(r.Camera.Eye()))
	run("within", r.Frame)
	r.Mode = Lit
	run("lit", r.Frame)
}

func BenchmarkLargeMap(b *testing.B) {
	benchViews(b, corpus.Path(b, "quake/librequake/e2m4.map"), d.Vec3{96, 0, 370}, 180)
}

func BenchmarkKeep(b *testing.B) { benchViews(b, "../examples/keep.fio", d.Vec3{-120, -380, 70}, 75) }
