package viewport

import (
	"image"
	"slices"
	"sync"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/pixeltest"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

var (
	red, green, blue = drawtest.Red, drawtest.Green, drawtest.Blue
	yellow, white    = drawtest.Yellow, drawtest.White
	black            = d.Color{A: 255}
)

// headless is shared by the tests, because a new context compiles its shaders anew.
var headless = sync.OnceValues(Headless)

// rig is a stage in a view. At first that is a top view of 128×128 on black,
// in which a pixel is the point of the picture with the same coordinates.
type rig struct {
	*drawtest.Stage
	Frame
	view *View
	t    testing.TB
}

func newRig(t testing.TB) *rig {
	t.Helper()
	renderer, err := headless()
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{Stage: drawtest.New(t), view: renderer.NewView(), t: t}
	renderer.SetQuality(Fast)
	r.Colors = overlay.Dark()
	r.Colors.Background = black
	r.look(camera.Top, d.Vec3{64, -64, 0})
	t.Cleanup(func() {
		r.view.Close()
		renderer.Release(r.Tables)
	})
	return r
}

func (r *rig) look(kind camera.Kind, target d.Vec3) {
	r.Camera = camera.New(kind, image.Pt(128, 128))
	r.Camera.Target, r.Camera.Distance = target, 128
}

// draw returns a picture that later ones do not write over.
func (r *rig) draw() *image.RGBA {
	m := *r.view.Draw(r.Tables, r.Frame)
	m.Pix = slices.Clone(m.Pix)
	return &m
}

type pixels map[image.Point]d.Color

// want draws, and checks some pixels.
func (r *rig) want(what string, want pixels) {
	r.t.Helper()
	m := r.draw()
	for at, color := range want {
		if got := colorAt(m, at); !near(got, color) {
			r.t.Errorf("%s: pixel %v is %v, not %v", what, at, got, color)
		}
	}
}

// at returns the pixel that shows a point of the world.
func (r *rig) at(x, y, z float64) image.Point {
	p, _ := r.Camera.Project(d.Vec3{x, y, z})
	return image.Pt(int(p[0]), int(p[1]))
}

func colorAt(m *image.RGBA, at image.Point) d.Color { return d.Color(m.RGBAAt(at.X, at.Y)) }

func near(a, b d.Color) bool {
	apart := func(p, q uint8) uint8 { return max(p, q) - min(p, q) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A)) <= 2
}

// shaded returns a colour at a share of its brightness.
func shaded(c d.Color, share float64) d.Color {
	return d.Color{R: uint8(float64(c.R) * share), G: uint8(float64(c.G) * share), B: uint8(float64(c.B) * share), A: 255}
}

// where returns how many pixels pass a test, and the rectangle around them.
func where(m *image.RGBA, test func(d.Color) bool) (count int, around image.Rectangle) {
	for i := range len(m.Pix) / 4 {
		if at := image.Pt(i%m.Rect.Dx(), i/m.Rect.Dx()); test(colorAt(m, at)) {
			count, around = count+1, around.Union(d.CellRect(at))
		}
	}
	return count, around
}

func is(want d.Color) func(d.Color) bool    { return func(c d.Color) bool { return near(c, want) } }
func isNot(want d.Color) func(d.Color) bool { return func(c d.Color) bool { return !near(c, want) } }

func same(a, b *image.RGBA) bool { return pixeltest.Alike(a, b) }

// forceQuads makes a layer draw tile by tile, by raising a cell beside the view.
func (r *rig) forceQuads(l *d.Layer) {
	r.Bare = true
	r.Paint(l, 31, 31, drawtest.RedTile.WithHeight(1))
}
