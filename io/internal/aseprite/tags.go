package aseprite

import (
	"fmt"

	"fio-editor/internal/base/asset"
)

// The directions of a tag, after forward.
const reverse, pingPong, pingPongReverse = 1, 2, 3

func (s *sprite) readTags(r *reader) error {
	count := r.word()
	r.take(8)
	if len(s.tags)+count > asset.MaxTags {
		return fmt.Errorf("the sprite has more than %d tags", asset.MaxTags)
	}
	for range count {
		t := asset.Tag{From: r.word(), To: r.word()}
		direction := r.byte()
		r.take(12)
		t.Name = r.text()
		t.Reverse = direction == reverse || direction == pingPongReverse
		t.PingPong = direction == pingPong || direction == pingPongReverse
		s.tags = append(s.tags, t)
	}
	return nil
}

// animation returns nil for a sprite of one frame with no tags. A tag ends at the last frame at the latest.
func (s *sprite) animation() *asset.Animation {
	if len(s.frames) == 1 && len(s.tags) == 0 {
		return nil
	}
	a := new(asset.Animation)
	for _, f := range s.frames {
		a.Millis = append(a.Millis, f.millis)
	}
	for _, t := range s.tags {
		t.To = min(t.To, len(s.frames)-1)
		t.From = min(t.From, t.To)
		a.Tags = append(a.Tags, t)
	}
	return a
}
