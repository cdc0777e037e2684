package projection

import "fio-editor/document"

type animation struct {
	region int32
	timing document.Animation
	frames []int32
	moves  bool // its frames are not all the same
	// quiet is set for the built-in art of entities, which is not worth keeping an editor busy for.
	quiet bool
	// stepped is set when the last call of show changed its frame.
	stepped bool
}

func (a *Art) show(ticks int64) {
	a.ticks = ticks
	for i := range a.animations {
		play := &a.animations[i]
		r, frame := &a.Regions[play.region], play.frames[play.timing.FrameAt(ticks)]
		play.stepped = r.Shown != frame
		if play.stepped {
			r.Shown, a.FrameStamp = frame, a.clock.next()
		}
	}
}

// use counts one more, or one fewer, use of a region on a layer.
func (a *Art) use(l *Layer, region, delta int32) {
	n := int(a.Regions[region].animation)
	if n == 0 {
		return
	}
	if n > len(l.uses) { // a sprite has brought the animation since the layer was counted
		l.uses = append(l.uses, make([]int32, n-len(l.uses))...)
	}
	l.uses[n-1] += delta
}

// SetTicks moves tile animations and scrolling images to a moment, at no cost
// for each cell. It reports whether anything on a visible layer has changed.
func (t *Tables) SetTicks(ticks int64) (changed bool) {
	if ticks == t.ticks {
		return false
	}
	t.ticks = ticks
	t.Art.show(ticks)
	for _, slot := range t.Order {
		t.Layers[slot].scrollTo(ticks)
	}
	return t.plays(func(a *animation) bool { return a.stepped })
}

// Ticks returns the moment that [Tables.SetTicks] set.
func (t *Tables) Ticks() int64 { return t.ticks }

// Animated reports whether a visible layer holds anything that moves with the ticks.
// Water, skies and the built-in art of entities move too, but are not worth keeping an editor busy for.
func (t *Tables) Animated() bool {
	return t.plays(func(a *animation) bool { return a.moves && !a.quiet })
}

// plays reports whether a visible layer scrolls, or uses an animation that counts.
func (t *Tables) plays(counts func(*animation) bool) bool {
	for _, slot := range t.Order {
		l := &t.Layers[slot]
		if !l.Shows() {
			continue
		}
		if l.Picture != None && l.scroll != (document.Vec2{}) {
			return true
		}
		for i, n := range l.uses {
			if n > 0 && counts(&t.Art.animations[i]) {
				return true
			}
		}
	}
	return false
}
