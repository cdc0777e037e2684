package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Target is a framebuffer. The zero Target has none yet.
type Target struct {
	// final is the picture. A lit one is first drawn into surfaces.
	final, surfaces framebuffer
	depth           uint32
	// depthless is final without its depth, for a draw that reads that.
	depthless uint32
	size      image.Point
	kept      kept
}

type framebuffer struct {
	id       uint32
	textures []uint32
}

// targetStep rounds sizes up, so that dragging a window's edge seldom makes new buffers.
const targetStep = 64

// bind starts drawing a picture of some size; with surfaces, one that is yet to be lit.
func (t *Target) bind(size image.Point, surfaces bool) {
	room := size.Add(image.Pt(targetStep-1, targetStep-1)).Div(targetStep).Mul(targetStep)
	if room.X > t.size.X || room.Y > t.size.Y {
		room = image.Pt(max(room.X, t.size.X), max(room.Y, t.size.Y))
		t.Delete()
		t.size, t.depth = room, newTexture(depthsUnit, gl.TEXTURE_2D)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, int32(room.X), int32(room.Y), 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT, nil)
		gl.BindTexture(gl.TEXTURE_2D, 0)
		t.final, t.depthless = t.newFramebuffer(gl.RGBA8), generate(gl.GenFramebuffers)
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.depthless)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.final.textures[0], 0)
	}
	if surfaces && t.surfaces.id == 0 {
		t.surfaces = t.newFramebuffer(gl.RGBA8, gl.R32F, gl.RGBA8)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.final.id)
	if surfaces {
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.surfaces.id)
	}
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
}

func (t *Target) newFramebuffer(formats ...int32) framebuffer {
	f := framebuffer{id: generate(gl.GenFramebuffers)}
	gl.BindFramebuffer(gl.FRAMEBUFFER, f.id)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, t.depth, 0)
	var attachments []uint32
	for i, format := range formats {
		f.textures, attachments = append(f.textures, newTexture(pictureUnit, gl.TEXTURE_2D)),
			append(attachments, gl.COLOR_ATTACHMENT0+uint32(i))
		gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(t.size.X), int32(t.size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachments[i], gl.TEXTURE_2D, f.textures[i], 0)
	}
	gl.BindTexture(gl.TEXTURE_2D, 0)
	gl.DrawBuffers(int32(len(attachments)), &attachments[0])
	return f
}

// readingDepth calls draw with the picture's depth as a texture.
func (t *Target) readingDepth(draw func()) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.depthless)
	bind(depthsUnit, gl.TEXTURE_2D, t.depth)
	draw()
	gl.BindTexture(gl.TEXTURE_2D, 0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.final.id)
}

// Read copies what was last drawn into a part of m.
func (t *Target) Read(m *image.RGBA, part image.Rectangle) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.final.id)
	gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(m.Stride/4))
	gl.ReadPixels(0, 0, int32(part.Dx()), int32(part.Dy()), gl.RGBA, gl.UNSIGNED_BYTE, address(m.Pix[m.PixOffset(part.Min.X, part.Min.Y):]))
}

// ReadBGRA copies a part of what was last drawn to the start of some rows of pixels.
func (t *Target) ReadBGRA(pix []byte, stride int, part image.Rectangle) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.final.id)
	gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(stride/4))
	gl.ReadPixels(int32(part.Min.X), int32(part.Min.Y), int32(part.Dx()), int32(part.Dy()), gl.BGRA, gl.UNSIGNED_BYTE, address(pix))
}

// Delete frees the framebuffer.
func (t *Target) Delete() {
	for _, f := range [3]framebuffer{t.final, t.surfaces, t.kept.framebuffer} {
		if f.id != 0 {
			gl.DeleteFramebuffers(1, &f.id)
			gl.DeleteTextures(int32(len(f.textures)), &f.textures[0])
		}
	}
	depth, depthless := t.depth, t.depthless
	gl.DeleteTextures(1, &depth)
	gl.DeleteFramebuffers(1, &depthless)
	*t = Target{}
}
