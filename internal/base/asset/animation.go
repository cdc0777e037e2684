package asset

import (
	"image"
	"strings"
)

// The limits of an [Animation].
const (
	MaxFrames = 1 << 15
	MaxTags   = 1024
)

// Animation says that an image is frames of one size side by side, as an Aseprite file's are.
type Animation struct {
	// Millis has how long each frame lasts.
	Millis []int `json:"millis"`
	Tags   []Tag `json:"tags,omitempty"`
}

// Tag is a named run of frames.
type Tag struct {
	Name string `json:"name"`
	// From and To are its first and last frame, counted from 0.
	From int `json:"from"`
	To   int `json:"to"`
	// Reverse plays it from To, and PingPong back again after that.
	Reverse  bool `json:"reverse,omitempty"`
	PingPong bool `json:"pingPong,omitempty"`
}

// Fits reports whether the animation is within the limits, and is one for an image of some width.
func (a *Animation) Fits(width int) bool {
	n := len(a.Millis)
	ok := n > 0 && n <= MaxFrames && width%n == 0 && len(a.Tags) <= MaxTags
	for _, millis := range a.Millis {
		ok = ok && millis >= 0 && millis <= 0xffff
	}
	for _, t := range a.Tags {
		ok = ok && 0 <= t.From && t.From <= t.To && t.To < n
	}
	return ok
}

// Frames lists the frames that the tag shows in turn.
func (t Tag) Frames() []int {
	var frames []int
	for i := t.From; i <= t.To; i++ {
		frames = append(frames, i)
	}
	for i := t.To - 1; t.PingPong && i > t.From; i-- {
		frames = append(frames, i)
	}
	for i := 0; t.Reverse && i < len(frames); i++ {
		frames[i] = t.From + t.To - frames[i]
	}
	return frames
}

// synonyms has the other names that artists give to the tags of looks.
var synonyms = map[string][]string{"walk": {"run"}, "death": {"dead", "die"}}

// Tag finds a tag of the image by its name, in any letter case.
func (m *Image) Tag(name string) (Tag, bool) {
	if m.Animation == nil {
		return Tag{}, false
	}
	find := func(name string) (Tag, bool) {
		for _, t := range m.Animation.Tags {
			if strings.EqualFold(t.Name, name) {
				return t, true
			}
		}
		return Tag{}, false
	}
	t, ok := find(name)
	for _, other := range synonyms[name] {
		if !ok {
			t, ok = find(other)
		}
	}
	return t, ok
}

// IdleTag returns what an animated image shows when no tag is asked for: its tag
// "idle", or else its first tag, or else all its frames.
func (m *Image) IdleTag() Tag {
	if t, ok := m.Tag("idle"); ok {
		return t
	}
	if len(m.Animation.Tags) > 0 {
		return m.Animation.Tags[0]
	}
	return Tag{To: len(m.Animation.Millis) - 1}
}

// Frame returns the rectangle of one frame of an animated image.
func (m *Image) Frame(index int) image.Rectangle {
	width := m.RGBA.Rect.Dx() / len(m.Animation.Millis)
	return image.Rect(index*width, 0, (index+1)*width, m.RGBA.Rect.Dy())
}
