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
	// patched is set if the last pass drew only what was stale, for a caller that has the rest.
	patched bool
}

// Keeping says who keeps a target's picture from one pass to the next.
type Keeping uint8

// The ways of keeping.
const (
	KeptByTarget Keeping = iota // each pass leaves the whole picture in the target
	KeptByCaller                // the caller has the last picture, so a pass may draw only patches
	LostByCaller                // the caller will keep this picture, but lacks the last
)

// keptOf is what a kept picture depends on besides its list.
type keptOf struct {
	level   *Level
	ground  document.Color
	program *program // tells when the shaders have changed
}

// planReuse works out how many of a flat picture's first draws need be made only where
// they have changed since the last. It adds to the list what drawing those parts takes.
func (d *Device) planReuse(p *Pass) int {
	v, k := p.View, &p.Target.kept
	whole, of := image.Rectangle{Max: v.Camera.Size}, keptOf{p.Level, p.Background, d.programs[batch.Tiles][0]}
	wasPatched := k.patched
	k.patched = false
	same := k.of == of
	k.of = of
	if !same {
		k.damage.Forget()
	}
	// A picture that is drawn only once is not worth keeping.
	if !same && p.Keeping == KeptByTarget || !d.Software || !v.Flat || p.List.Light.On || v.Part != whole || v.Exit != projection.None {
		k.damage.Forget()
		return 0
	}
	k.damage.Compare(v, p.List)
	if k.damage.Draws == 0 {
		return 0
	}
	k.patched = p.Keeping != KeptByTarget && k.damage.Draws == len(p.List.Draws)
	if k.patched != wasPatched || k.patched && p.Keeping == LostByCaller {
		k.damage.MarkAll()
	}
	k.damage.Trim(p.List)
	return k.damage.Draws
}

// reuse makes the draws that [Device.planReuse] has chosen.
func (d *Device) reuse(p *Pass) {
	t := p.Target
	k := &p.Target.kept
	whole := p.View.Part
	if k.patched {
		d.drawStale(p)
		return
	}
	if k.id == 0 {
		k.framebuffer = t.newFramebuffer(gl.RGBA8)
	}
	shift, stale := k.damage.Shift, k.damage.Stale
	if len(stale) != 1 || stale[0] != whole {
		blit(k.id, t.final.id, whole.Intersect(whole.Sub(shift)), shift)
	}
	d.drawStale(p)
	if shift != (image.Point{}) {
		blit(t.final.id, k.id, whole, image.Point{})
	} else {
		for _, r := range stale {
			blit(t.final.id, k.id, r, image.Point{})
		}
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.final.id)
}

func (d *Device) drawStale(p *Pass) {
	damage := &p.Target.kept.damage
	gl.BindFramebuffer(gl.FRAMEBUFFER, p.Target.final.id)
	gl.Enable(gl.SCISSOR_TEST)
	for i, r := range damage.Stale {
		gl.Scissor(int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()))
		gl.Clear(gl.COLOR_BUFFER_BIT)
		d.draw(p, damage.DrawsFor(i))
	}
	gl.Disable(gl.SCISSOR_TEST)
}

// Patches reports whether the last pass drew only parts of its picture. The rest
// is the caller's previous picture, moved by shift.
func (t *Target) Patches() (shift image.Point, parts []image.Rectangle, patched bool) {
	return t.kept.damage.Shift, t.kept.damage.Stale, t.kept.patched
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
