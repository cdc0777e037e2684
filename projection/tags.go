package projection

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// imageOf returns the image of a sprite that is no tile.
func (a *Art) imageOf(s document.Sprite) *asset.Image {
	picture := a.picture(s.Image, document.Color{})
	return a.Pictures[picture].Image
}

// tagOf returns the frames of an animated image that a sprite shows. It reports false if
// the image is not animated, or the sprite cuts a rectangle of its own from it.
func (a *Art) tagOf(s document.Sprite) (asset.Tag, bool) {
	m := a.imageOf(s)
	switch tag, found := m.Tag(s.Tag); {
	case found && s.Tag != "":
		return tag, true
	case m.Animation != nil && (s.Rect.Empty() || s.Tag != ""):
		return m.IdleTag(), true
	}
	return asset.Tag{}, false
}

// animateTag makes a region show the same part of each frame of a tag in turn.
func (a *Art) animateTag(region int32, p part) {
	m := a.Pictures[p.picture].Image
	frames := p.tag.Frames()
	play := animation{region: region, moves: true, quiet: a.Pictures[p.picture].Path.Builtin()}
	first := m.Frame(frames[0]).Min
	for _, i := range frames[:min(len(frames), document.MaxSpriteFrames)] {
		play.frames = append(play.frames, a.region(part{picture: p.picture, rect: p.rect.Add(m.Frame(i).Min.Sub(first))}))
		play.timing.Frames = append(play.timing.Frames, document.Frame{Millis: m.Animation.Millis[i]})
	}
	a.addAnimation(play)
}

// firstFrame returns the rectangle that a tag starts with.
func firstFrame(m *asset.Image, tag asset.Tag) image.Rectangle {
	if tag.Reverse {
		return m.Frame(tag.To)
	}
	return m.Frame(tag.From)
}

// FrameMillis returns how long each of [Art.Frames] lasts.
func (a *Art) FrameMillis(region int32) (millis []int) {
	if n := a.Regions[region].animation; n != 0 {
		timing := a.animations[n-1].timing
		for _, f := range timing.Frames {
			if timing.FrameTicks > 0 {
				f.Millis = timing.FrameTicks * 1000 / document.TicksPerSecond
			}
			millis = append(millis, f.Millis)
		}
	}
	return millis
}
