package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Screen copies pictures into the window of a context that shares the device's
// textures. Its methods need that context to be current. The zero Screen is ready.
type Screen struct {
	frame uint32
	// The context is the screen's alone, so it keeps what Blend has bound.
	program *program
	texture uint32
	size    image.Point
}

// Finished is a target's picture, which another context may read once it has waited for it.
type Finished struct {
	texture uint32
	fence   uintptr
}

// Finish hands over what was last drawn. It needs the device's context.
func (t *Target) Finish() Finished {
	f := Finished{t.final.textures[0], gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)}
	gl.Flush()
	return f
}

// Copy puts a picture on a part of the window, which is so many pixels high.
func (s *Screen) Copy(f Finished, part image.Rectangle, height int) {
	gl.WaitSync(f.fence, 0, gl.TIMEOUT_IGNORED)
	gl.DeleteSync(f.fence)
	s.blit(f.texture, part, height)
}

// Blend lays a picture of the window's size over it. Only the changed parts of
// the picture are uploaded, unless its size is new.
func (s *Screen) Blend(picture *image.RGBA, changed []image.Rectangle) (err error) {
	if s.program == nil {
		s.program, err = newProgram(nil, programSpec{files: "screen.vert hud.frag"})
		if err != nil {
			return err
		}
		s.texture = newTexture(pictureUnit, gl.TEXTURE_2D)
		gl.BindVertexArray(generate(gl.GenVertexArrays))
		gl.Enable(gl.BLEND)
		gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(picture.Stride/4))
	if size := picture.Rect.Size(); size != s.size {
		s.size = size
		upload(picture)
	}
	for _, r := range changed {
		if !r.Empty() {
			pixels := address(picture.Pix[picture.PixOffset(r.Min.X, r.Min.Y):])
			gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy()), gl.RGBA, gl.UNSIGNED_BYTE, pixels)
		}
	}
	gl.Viewport(0, 0, int32(s.size.X), int32(s.size.Y))
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	return nil
}

// blit turns the picture over, since a target's first row is its top and a window's its bottom.
func (s *Screen) blit(texture uint32, part image.Rectangle, height int) {
	if s.frame == 0 {
		s.frame = generate(gl.GenFramebuffers)
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, s.frame)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
	gl.BlitFramebuffer(0, 0, int32(part.Dx()), int32(part.Dy()),
		int32(part.Min.X), int32(height-part.Min.Y), int32(part.Max.X), int32(height-part.Max.Y), gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, 0, 0)
}

// Delete frees what would outlive the window's context.
func (s *Screen) Delete() {
	if s.program != nil {
		gl.DeleteProgram(s.program.id)
	}
	gl.DeleteTextures(1, &s.texture)
	*s = Screen{}
}
