package document

import "image"

// Clip is how the picture of a [TileValue] is animated and turned. The zero Clip is still and upright.
type Clip struct {
	// Frames, FrameMillis, FrameStep and Tag are as in a [Sprite].
	Frames, FrameMillis int
	FrameStep           image.Point
	Tag                 string
	// Orient counts only among the tiles that a door or a mover is made of.
	Orient Orient
}

// Sprite returns the picture that a tile or a file holds, with no size and no anchor.
// It is zero for any other value.
func (v Value) Sprite() Sprite {
	if v.Kind != TileValue && v.Kind != FileValue || v.File == "" {
		return Sprite{}
	}
	c := v.Clip
	return Sprite{Image: v.File, Rect: v.Rect, Frames: c.Frames, FrameMillis: c.FrameMillis, FrameStep: c.FrameStep, Tag: c.Tag}
}

// Value returns the picture of a sprite that shows all or part of an image, as a [TileValue].
func (s Sprite) Value() Value {
	return Value{
		Kind: TileValue, File: s.Image, Rect: s.Rect,
		Clip: Clip{Frames: s.Frames, FrameMillis: s.FrameMillis, FrameStep: s.FrameStep, Tag: s.Tag},
	}
}
