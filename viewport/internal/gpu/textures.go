package gpu

import (
	"image"
	"maps"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/projection"
	"fio-editor/viewport/internal/atlas"
	"fio-editor/viewport/internal/batch"
)

// newTexture returns a bound texture that is read texel by texel.
func newTexture(unit, target uint32) uint32 {
	texture := generate(gl.GenTextures)
	bind(unit, target, texture)
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	return texture
}

func bind(unit, target, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(target, texture)
}

func upload(m *image.RGBA) {
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(m.Rect.Dx()), int32(m.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, address(m.Pix))
}

// newMipmapped returns a bound texture of m.
func newMipmapped(m *image.RGBA, magnify int32) uint32 {
	texture := newTexture(pictureUnit, gl.TEXTURE_2D)
	upload(m)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify)
	return texture
}

func setRepeat(repeat [2]bool) {
	for i, axis := range [2]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T} {
		mode := int32(gl.CLAMP_TO_EDGE)
		if repeat[i] {
			mode = gl.REPEAT
		}
		gl.TexParameteri(gl.TEXTURE_2D, axis, mode)
	}
}

// picture is the texture of a material or an image layer.
type picture struct {
	texture uint32
	image   *asset.Image
	key     document.Color
	coarse  bool
}

// bind uploads p if it is not what the texture holds.
func (t *picture) bind(p *projection.Picture, limit int) {
	if t.image == p.Image && t.key == p.Key {
		bind(pictureUnit, gl.TEXTURE_2D, t.texture)
		return
	}
	gl.DeleteTextures(1, &t.texture)
	*t = picture{newMipmapped(atlas.Whole(p, limit), gl.NEAREST), p.Image, p.Key, false}
}

// filter chooses how the bound picture is reduced. The coarse way reads one texel
// and not eight, which a software renderer feels.
func (t *picture) filter(coarse bool) {
	if t.coarse != coarse {
		t.coarse = coarse
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, [2]int32{gl.LINEAR_MIPMAP_LINEAR, gl.NEAREST_MIPMAP_NEAREST}[number(coarse)])
	}
}

// textures keeps the texts that were drawn lately.
type textures struct{ texts map[*image.RGBA]text }

type text struct {
	texture uint32
	used    uint64
}

// An unused text stays for textLifetime frames, of all views, unless the texts
// together take more than textBudget bytes.
const (
	textLifetime = 64
	textBudget   = 128 << 20
)

func (t *textures) bindText(m *image.RGBA, sharp bool, frame uint64) {
	if t.texts == nil {
		t.texts = map[*image.RGBA]text{}
	}
	entry, ok := t.texts[m]
	switch {
	case ok:
		bind(pictureUnit, gl.TEXTURE_2D, entry.texture)
	case sharp:
		entry.texture = newMipmapped(m, gl.NEAREST)
		// These can fill a view, and a software renderer feels the second reduction.
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
	default:
		entry.texture = newMipmapped(m, gl.LINEAR)
	}
	t.texts[m] = text{entry.texture, frame}
}

// keep counts the texts of some draws as used, even if they lie where nothing is drawn again.
func (t *textures) keep(draws []batch.Draw, frame uint64) {
	for i := range draws {
		if entry, ok := t.texts[draws[i].Text]; ok {
			t.texts[draws[i].Text] = text{entry.texture, frame}
		}
	}
}

func (t *textures) expire(frame uint64) {
	lifetime, bytes := uint64(textLifetime), 0
	for m := range t.texts {
		bytes += len(m.Pix)
		if bytes > textBudget {
			lifetime = 1
		}
	}
	maps.DeleteFunc(t.texts, func(_ *image.RGBA, entry text) bool {
		if entry.used+lifetime >= frame {
			return false
		}
		texture := entry.texture
		gl.DeleteTextures(1, &texture)
		return true
	})
}
