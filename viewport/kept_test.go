package viewport

import (
	"fmt"
	"image"
	"testing"

	"pgregory.net/rapid"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/viewport/overlay"
)

// stalePixels returns how many pixels the last picture drew anew.
func (r *rig) stalePixels() (n int) {
	stale, reused := r.view.passes[0].target.Stale()
	if !reused {
		return r.Camera.Size.X * r.Camera.Size.Y
	}
	for _, part := range stale {
		n += part.Dx() * part.Dy()
	}
	return n
}

func keepingRig(t *testing.T) (*rig, *d.Layer) {
	r := newRig(t)
	if !r.view.renderer.device.Software {
		t.Skip("pictures are kept only for a software renderer")
	}
	ground := r.Layer(d.TileLayer)
	r.Fill(ground, image.Rect(-40, -40, 70, 70), drawtest.RedTile)
	r.CellGrid = ground.ID
	return r, ground
}

func TestPanningAndPaintingDrawOnlyWhatChanged(t *testing.T) {
	r, ground := keepingRig(t)
	r.Camera.Size, r.Camera.Zoom = image.Pt(800, 800), 0.7
	const all = 800 * 800
	r.draw()
	r.draw()
	r.draw()
	if r.stalePixels() != 0 {
		t.Errorf("with no change, %d pixels were drawn", r.stalePixels())
	}
	r.Camera.Pan(d.Vec2{7, -3})
	r.draw()
	if r.stalePixels() == 0 || r.stalePixels() > all/5 {
		t.Errorf("a short pan drew %d pixels of %d", r.stalePixels(), all)
	}
	r.Paint(ground, 3, 3, drawtest.GreenTile)
	r.draw()
	if r.stalePixels() == 0 || r.stalePixels() > all/3 {
		t.Errorf("one painted cell drew %d pixels of %d", r.stalePixels(), all)
	}
}

// randomSteps adds some things to a level, and returns a function that changes it or its view at random.
func (r *rig) randomSteps(ground *d.Layer) func(*rapid.T) {
	r.Images["own.png"] = drawtest.Plain(9, 14, yellow)
	things, top := r.Layer(d.ObjectLayer), r.Layer(d.TileLayer)
	sprite := r.Sprite(things.ID, "own.png", d.Vec3{40, -40, 0})
	r.Camera.Size = image.Pt(150, 110)
	r.Overlay = &overlay.List{}
	r.Parallax = true
	tiles := []d.Cell{0, drawtest.GreenTile, drawtest.BlueTile, drawtest.BlueTile.WithHeight(1)}
	marker := r.Thing(things.ID, "unknown", d.Vec3{80, -60, 0})
	return func(t *rapid.T) {
		number := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "number") }
		place := func() d.Vec3 {
			return r.Camera.Target.Add(d.Vec3{float64(number(-70, 70)), float64(number(-70, 70)), 0})
		}
		layer := func() *d.Layer { return r.Level.Layer([]*d.Layer{ground, things, top}[number(0, 2)].ID) }
		pan := func() { r.Camera.Pan(d.Vec2{float64(number(-50, 50)) / 2, float64(number(-50, 50)) / 2}) }
		steps := []func(){
			pan, pan, pan,
			func() { r.Camera.Zoom, r.Camera.Target = []float64{0.25, 1, 2}[number(0, 2)], d.Vec3{64, -64, 0} },
			func() { r.Paint(ground, number(0, 8), number(0, 8), tiles[number(0, 2)]) },
			func() { r.Paint(top, number(0, 8), number(0, 8), tiles[number(0, 3)]) },
			func() { drawtest.Change(r.Stage, r.Level.Entity(sprite.ID), func(e *d.Entity) { e.Pos = place() }) },
			func() { drawtest.Change(r.Stage, layer(), func(l *d.Layer) { l.Hidden = number(0, 3) == 0 }) },
			func() {
				drawtest.Change(r.Stage, layer(), func(l *d.Layer) { l.Parallax[0] = float64(number(1, 2)) / 2 })
			},
			func() { r.Focus = []d.ID{{}, top.ID}[number(0, 1)] },
			func() { r.CellGrid, r.GridStep = []d.ID{{}, ground.ID}[number(0, 1)], float64(16*number(0, 1)) },
			func() { r.Overlay.Lines = []overlay.Line{{From: place(), To: place(), Width: 3}} },
			func() { r.Overlay.Triangles = []overlay.Triangle{{Corners: [3]d.Vec3{place(), place(), place()}}} },
			func() { r.Overlay.Labels = []overlay.Label{{At: place(), Text: fmt.Sprint(number(0, 9))}} },
			func() { r.Overlay.Notes = []string{fmt.Sprint(number(0, 9))}[:number(0, 1)] },
			func() { drawtest.Change(r.Stage, r.Level.Entity(marker.ID), func(e *d.Entity) { e.Pos = place() }) },
			func() { r.Colors.Background.R = uint8(number(0, 1) * 90) },
		}
		steps[number(0, len(steps)-1)]()
	}
}

func (r *rig) wantFresh(t *rapid.T, got *image.RGBA) {
	fresh := r.view.renderer.NewView()
	defer fresh.Close()
	want := fresh.Draw(r.Tables, r.Frame)
	for i := range got.Pix {
		if a, b := got.Pix[i], want.Pix[i]; max(a, b)-min(a, b) > 4 {
			t.Fatalf("pixel %d, %d has %d for %d", i%got.Stride/4, i/got.Stride, a, b)
		}
	}
}

func TestAKeptPictureIsLikeAFreshOne(t *testing.T) {
	r, ground := keepingRig(t)
	step := r.randomSteps(ground)
	rapid.Check(t, func(t *rapid.T) {
		for range 3 {
			step(t)
			r.wantFresh(t, r.draw())
		}
	})
}
