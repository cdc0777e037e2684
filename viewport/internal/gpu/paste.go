package gpu

import (
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Paste copies what was last drawn into another target to a part of this one's picture.
func (t *Target) Paste(from *Target, part image.Rectangle) {
	blit(from.final.id, t.final.id, image.Rectangle{Max: part.Size()}, part.Min)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.final.id)
}

// FirstPixel returns the first pixel that a flat view fills of something that begins at a coordinate.
func FirstPixel(at float64) int { return int(math.Ceil(at + pixelBias - 0.5)) }
