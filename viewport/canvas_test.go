package viewport

import (
	"image"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

func newCanvas(size image.Point) *Canvas { return NewCanvas(make([]byte, 4*size.X*size.Y), size) }

func (c *Canvas) picture() *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: c.size})
	for i := 0; i < len(m.Pix); i += 4 {
		copy(m.Pix[i:], []byte{c.pix[i+2], c.pix[i+1], c.pix[i], c.pix[i+3]})
	}
	return m
}

func area(parts []image.Rectangle) (pixels int) {
	for _, r := range parts {
		pixels += r.Dx() * r.Dy()
	}
	return pixels
}

func TestAPaintedCellChangesOnlyThePixelsNearIt(t *testing.T) {
	r, ground := keepingRig(t)
	c := newCanvas(image.Pt(800, 600))
	r.view.DrawOn(c, r.Tables, r.Frame)
	if changed := r.view.DrawOn(c, r.Tables, r.Frame); len(changed) > 0 {
		t.Errorf("with no edit, %v changed", changed)
	}
	r.Paint(ground, 3, 3, drawtest.GreenTile)
	if changed := r.view.DrawOn(c, r.Tables, r.Frame); area(changed) == 0 || area(changed) > 64*64 {
		t.Errorf("one cell changed %v", changed)
	}
	r.Camera.Pan(d.Vec2{7, -3})
	r.view.DrawOn(c, r.Tables, r.Frame)
	if drawn := r.stalePixels(); drawn == 0 || drawn > 800*600/12 {
		t.Errorf("a short pan drew %d pixels", drawn)
	}
}

// The screen is a copy of the canvas that is given only the parts said to have changed.
func TestAScreenThatFollowsACanvasIsLikeAFreshPicture(t *testing.T) {
	r, ground := keepingRig(t)
	size := image.Pt(151, 110)
	c, screen := newCanvas(size), newCanvas(size)
	steps := r.randomSteps(ground)
	r.Camera.Size = size
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			steps(t)
			switch rapid.IntRange(0, 11).Draw(t, "interruption") {
			case 0:
				r.draw()
			case 1:
				c.Set(image.NewRGBA(image.Rectangle{Max: size}))
			}
			for _, part := range r.view.DrawOn(c, r.Tables, r.Frame) {
				for y := part.Min.Y; y < part.Max.Y; y++ {
					at := image.Pt(part.Min.X, y)
					copy(screen.from(at)[:4*part.Dx()], c.from(at))
				}
			}
			r.wantFresh(t, screen.picture())
		}
	})
}

func TestACanvasTakesAnyPictureAndAnyView(t *testing.T) {
	r := newRig(t)
	r.Box(r.Layer(d.ObjectLayer).ID, "quartered", d.Vec3{0, -128, 0}, d.Vec3{64, -64, 32})
	r.look(camera.Perspective, d.Vec3{32, -96, 0})
	r.Camera.Size = image.Pt(127, 90)
	want := r.draw()
	drawn := newCanvas(r.Camera.Size)
	set := newCanvas(r.Camera.Size)
	r.view.DrawOn(drawn, r.Tables, r.Frame)
	set.Set(want)
	if !same(drawn.picture(), want) || !same(set.picture(), want) {
		t.Errorf("drawn alike: %t, set alike: %t", same(drawn.picture(), want), same(set.picture(), want))
	}
}

// BenchmarkCanvas times the frames of a stroke and of a pan, on three layers of noise.
func BenchmarkCanvas(b *testing.B) {
	r := newRig(b)
	random := rand.New(rand.NewPCG(1, 1))
	tiles := []d.Cell{drawtest.RedTile, drawtest.GreenTile, drawtest.BlueTile, drawtest.QuarteredTile}
	for _, rarity := range []int{1, 4, 16} {
		r.CellGrid = r.Layer(d.TileLayer).ID
		r.Do(func(tx *undo.Tx) {
			for i := range 1024 * 1024 {
				if random.IntN(rarity) == 0 {
					tx.SetCell(r.CellGrid, image.Pt(i%1024, i/1024), tiles[random.IntN(len(tiles))])
				}
			}
		})
	}
	c, n := newCanvas(image.Pt(1148, 827)), 0
	r.Overlay = &overlay.List{}
	paint := func() {
		at := image.Pt(500+n%23, 500+n%19)
		r.Paint(r.Level.Layer(r.CellGrid), at.X, at.Y, tiles[n%3])
		r.Overlay.Reset()
		corner := d.Vec3{float64(16 * at.X), float64(-16 * at.Y), 0}
		r.Overlay.Outline(overlay.Hover, corner, corner.Add(d.Vec3{16, 0, 0}), corner.Add(d.Vec3{16, -16, 0}),
			corner.Add(d.Vec3{0, -16, 0}))
	}
	pan := func() { r.Camera.Pan(d.Vec2{-7, 3}.Mul(float64(1 - n/50%2*2))) }
	for _, trial := range []struct {
		name string
		zoom float64
		step func()
	}{{"paint", 1, paint}, {"pan", 1, pan}, {"pan far", 0.1, pan}} {
		b.Run(trial.name, func(b *testing.B) {
			r.Camera.Target, r.Camera.Zoom = d.Vec3{8192, -8192, 0}, trial.zoom
			r.view.DrawOn(c, r.Tables, r.Frame)
			drawn := 0
			for b.Loop() {
				n++
				trial.step()
				r.view.DrawOn(c, r.Tables, r.Frame)
				drawn += r.stalePixels()
			}
			b.ReportMetric(float64(drawn)/float64(b.N), "pixels/op")
		})
	}
}
