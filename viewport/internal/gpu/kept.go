package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/batch"
)

// kept is a target's last picture as it was after the first draws of its list.
// With a software renderer, copying a pixel is many times cheaper than drawing it.
type kept struct {
	framebuffer
	damage batch.Damage
	of     keptOf
}

// keptOf is what a kept picture depends on besides its list.
type keptOf struct {
	level   *Level
	ground  document.Color
	program *program // tells when the shaders have changed
}

// reuse makes the first draws of a flat picture, only where they have changed since
// the last. It returns how many: with none, it has done nothing.
func (d *Device) reuse(p *Pass) int {
	t := p.Target
	v := p.View
	k := &p.Target.kept
	whole, of := image.Rectangle{Max: v.Camera.Size}, keptOf{p.Level, p.Background, d.programs[batch.Tiles][0]}
	// A picture that is drawn only once is not worth keeping.
	if k.of != of || !d.Software || !v.Flat || p.List.Light.On || v.Part != whole || v.Exit != projection.None {
		k.of = of
		k.damage.Forget()
		return 0
	}
	k.damage.Compare(v, p.List)
	if k.damage.Draws == 0 {
		return 0
	}
	if k.id == 0 {
		k.framebuffer = t.newFramebuffer(gl.RGBA8)
	}
	shift, stale := k.damage.Shift, k.damage.Stale
	if len(stale) != 1 || stale[0] != whole {
		blit(k.id, t.final.id, whole.Intersect(whole.Sub(shift)), shift)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.final.id)
	gl.Enable(gl.SCISSOR_TEST)
	for _, r := range stale {
		gl.Scissor(int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()))
		gl.Clear(gl.COLOR_BUFFER_BIT)
		d.draw(p, p.List.Draws[:k.damage.Draws])
	}
	gl.Disable(gl.SCISSOR_TEST)
	if shift != (image.Point{}) {
		blit(t.final.id, k.id, whole, image.Point{})
	} else {
		for _, r := range stale {
			blit(t.final.id, k.id, r, image.Point{})
		}
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.final.id)
	return k.damage.Draws
}

// blit copies a part of one framebuffer into another, moved by shift.
func blit(from, to uint32, r image.Rectangle, shift image.Point) {
	moved := r.Add(shift)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
	gl.BlitFramebuffer(int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y),
		int32(moved.Min.X), int32(moved.Min.Y), int32(moved.Max.X), int32(moved.Max.Y), gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

// Stale returns what the last pass drew anew of the picture that it reused, and false if it reused none.
func (t *Target) Stale() ([]image.Rectangle, bool) {
	return t.kept.damage.Stale, t.kept.damage.Draws > 0
}
