package viewport

import (
	"image"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"pgregory.net/rapid"

	d "fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/projection"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/pick"
)

// inChild runs the calling test again in a process of its own, after a prefix
// such as xvfb-run, and reports whether this is that process.
func inChild(t *testing.T, prefix ...string) bool {
	t.Helper()
	if os.Getenv("FIO_TEST_CHILD") != "" {
		return true
	}
	if _, err := exec.LookPath(prefix[0]); err != nil {
		t.Skipf("%s is not installed", prefix[0])
	}
	child := exec.Command(prefix[0], append(prefix[1:], os.Args[0], "-test.run=^"+t.Name()+"$")...)
	child.Env = append(os.Environ(), "FIO_TEST_CHILD=1")
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

// host opens a window with an OpenGL 2.1 context, as Fyne does.
func host(t *testing.T) *glfw.Window {
	t.Helper()
	runtime.LockOSThread()
	if err := glfw.Init(); err != nil {
		t.Fatal(err)
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 2)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	window, err := glfw.CreateWindow(8, 8, "", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	window.MakeContextCurrent()
	return window
}

func TestAHostedRendererLeavesItsHostAlone(t *testing.T) {
	if !inChild(t, "xvfb-run", "-a") {
		return
	}
	window := host(t)
	renderer, err := Hosted()
	if err != nil {
		t.Fatal(err)
	}
	headless = func() (*Renderer, error) { return renderer, nil }
	r := newRig(t)
	r.Paint(r.Layer(d.TileLayer), 0, 0, drawtest.QuarteredTile)
	r.want("hosted", pixels{{0, 0}: red, {15, 15}: yellow})
	renderer.Close()
	if glfw.GetCurrentContext() != window {
		t.Error("the host's context is no longer current")
	}
	host(t) // fails if a hint was left behind
}

func TestWithoutOpenGL33ThereIsAPlainMessage(t *testing.T) {
	if inChild(t, "xvfb-run", "-a", "env", "MESA_GL_VERSION_OVERRIDE=2.1", "LIBGL_ALWAYS_SOFTWARE=1") {
		_, err := Headless()
		leveltest.WantError(t, err, "needs OpenGL 3.3")
		_, err = Hosted() // before there is a host at all
		leveltest.WantError(t, err, "needs OpenGL 3.3")
		host(t)
		_, err = Hosted()
		leveltest.WantError(t, err, "needs OpenGL 3.3")
	}
}

// yard has hills, a wedge and sprites, each in a colour of its own.
func (r *rig) yard() (ground *d.Layer, objects map[d.ID]d.Color) {
	ground, layer := r.Layer(d.TileLayer), r.Layer(d.ObjectLayer)
	for i := range 64 {
		r.Paint(ground, i%8, i/8, d.TileCell(1, d.TileID(i%3)).WithHeight(i*i%7%4-1))
	}
	r.Images["half"] = drawtest.Picture(16, 16, func(x, y int) d.Color { return [2]d.Color{{}, green}[(x/4+y/4)%2] })
	return ground, map[d.ID]d.Color{
		r.Box(layer.ID, "blue", d.Vec3{70, -60, 0}, d.Vec3{100, -20, 30}).ID:                     blue,
		r.Sprite(layer.ID, "red", d.Vec3{62, -70, 0}, func(e *d.Entity) { e.Roll = 30 }).ID:      red,
		r.Sprite(layer.ID, "half", d.Vec3{56, -74, 0}, func(e *d.Entity) { e.Pos[2] += 0.1 }).ID: green,
	}
}

// hue returns which of red, green and blue a colour is a shade of.
func hue(c d.Color) d.Color {
	return d.Color{R: min(c.R, 1) * 255, G: min(c.G, 1) * 255, B: min(c.B, 1) * 255, A: 255}
}

// agree fails unless picking names the drawn colour at all pixels but a few,
// whose middles lie on an edge to within the rasteriser's rounding.
func (r *rig) agree(picked func(v pick.View, pixel d.Vec2) d.Color) {
	r.t.Helper()
	m, wrong := r.draw(), 0
	for i := range 128 * 128 {
		pixel := d.Vec2{float64(i%128) + 0.5, float64(i/128) + 0.5}
		if picked(pick.View{Tables: r.Tables, Camera: r.Camera, Parallax: r.Parallax}, pixel) != hue(colorAt(m, image.Pt(i%128, i/128))) {
			wrong++
		}
	}
	if lit, _ := where(m, isNot(black)); wrong > 8 || lit < 200 {
		r.t.Errorf("%v: picking and drawing differ at %d pixels, of %d that show anything", r.Camera.Kind, wrong, lit)
	}
}

func TestPickingAgreesWithTheDrawnPixels(t *testing.T) {
	r := newRig(t)
	r.Bare, r.Parallax = true, true
	ground, objects := r.yard()
	layer := r.Level.Layers()[1]
	for _, l := range []*d.Layer{ground, layer} {
		drawtest.Change(r.Stage, l, func(l *d.Layer) { l.Parallax, l.Hidden = d.Vec2{0.75, 0.875}, l.ID == ground.ID })
	}
	for _, kind := range camera.Kinds() {
		r.look(kind, d.Vec3{64, -64, 0})
		r.MapOnly = kind.Flat()
		r.agree(func(v pick.View, pixel d.Vec2) d.Color {
			if hit, ok := v.Object(pixel); ok && (!kind.Flat() || r.Level.Entity(hit.ID) != nil) {
				return objects[hit.ID]
			}
			return black
		})
	}
	r.MapOnly = false
	for _, l := range []*d.Layer{ground, layer} {
		drawtest.Change(r.Stage, l, func(l *d.Layer) { l.Hidden = !l.Hidden })
	}
	r.Fill(ground, image.Rect(8, 0, 9, 9), drawtest.RedTile) // a rim, so that no pit is open to the eye
	r.Fill(ground, image.Rect(-1, 8, 9, 9), drawtest.RedTile)
	r.Fill(ground, image.Rect(-1, -1, 9, 0), drawtest.RedTile)
	r.Fill(ground, image.Rect(-1, -1, 0, 9), drawtest.RedTile)
	for _, kind := range []camera.Kind{camera.Perspective, camera.Isometric, camera.Top} {
		r.look(kind, d.Vec3{64, -64, 0})
		r.Camera.Zoom = 1.25
		r.agree(func(v pick.View, pixel d.Vec2) d.Color {
			if hit, ok := v.Cell(ground.ID, pixel); ok && !r.Level.Cell(ground.ID, hit.Cell).Empty() {
				return [3]d.Color{red, green, blue}[r.Level.Cell(ground.ID, hit.Cell).Tile()]
			}
			return black
		})
	}
}

func TestALargePictureIsDrawnInPiecesThatFit(t *testing.T) {
	r := newRig(t)
	r.yard()
	renderer := r.view.renderer
	defer func(side int) { renderer.pieceSide = side }(renderer.pieceSide)
	for _, kind := range []camera.Kind{camera.Top, camera.Perspective} {
		r.look(kind, d.Vec3{64, -64, 0})
		renderer.pieceSide = 128
		whole, wrong := r.draw(), 0
		renderer.pieceSide = 50
		pieces := r.draw()
		for i := range 128 * 128 {
			if at := image.Pt(i%128, i/128); !near(colorAt(whole, at), colorAt(pieces, at)) {
				wrong++
			}
		}
		if wrong > 4 {
			t.Errorf("%v: %d pixels differ", kind, wrong)
		}
	}
}

// anyImage has one image for every path.
type anyImage struct {
	asset.ImagesOnly
	image *asset.Image
}

func (a anyImage) Image(d.Path) (*asset.Image, error) { return a.image, nil }

// TestAnyEditedLevelDrawsAsIfFresh is what catches a cache on the GPU that misses a change.
func TestAnyEditedLevelDrawsAsIfFresh(t *testing.T) {
	r := newRig(t)
	renderer := r.view.renderer
	rapid.Check(t, func(t *rapid.T) {
		level := leveltest.Level(t)
		history, kept := undo.New(level), projection.New(anyImage{image: r.Images["sheet"]})
		defer renderer.Release(kept)
		kept.Reconcile(level, level.Everything())
		history.Observe(undo.Observer{Changed: func(c d.ChangeSet) { kept.Reconcile(level, c) }})
		r.Camera = camera.New(rapid.SampledFrom(camera.Kinds()).Draw(t, "kind"), image.Pt(48, 32))
		r.Camera.Zoom = rapid.SampledFrom([]float64{0.01, 0.25, 1}).Draw(t, "zoom")
		if rapid.Bool().Draw(t, "framed") {
			r.Camera.Frame(kept.Bounds())
		}
		if layers := level.Layers(); len(layers) > 0 {
			r.CellGrid = rapid.SampledFrom(layers).Draw(t, "grid").ID
		}
		r.Parallax = true
		r.GridStep = 16
		r.Mode = rapid.SampledFrom(Modes()).Draw(t, "mode")
		r.Names = true
		for range 3 {
			r.view.Draw(kept, r.Frame)
			leveltest.Edit(t, history)
		}
		got := *r.view.Draw(kept, r.Frame)
		got.Pix = slices.Clone(got.Pix)
		var failure uint32
		renderer.do(func() { failure = gl.GetError() })
		renderer.Release(kept)
		r.view.Close() // forgets its shadows
		if want := r.view.Draw(kept, r.Frame); !same(&got, want) || !want.Opaque() || failure != 0 {
			t.Fatalf("same: %t, opaque: %t, GL error: %#x", same(&got, want), want.Opaque(), failure)
		}
	})
}
