package projection

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// shownLook is which of its looks a running game has an entity show.
type shownLook struct {
	name     string
	mirrored bool
	// frame is the one that a look which plays once has come to, counted from 1. It is 0 for a loop.
	frame int
}

// LookState says what has come of [Tables.SetLook].
type LookState uint8

// The states of a look.
const (
	NoSuchLook  LookState = iota // the entity shows its own sprite
	SteadyLook                   // a still picture, or a loop
	PlayingLook                  // an animation that plays once, and needs further calls to go on
	EndedLook                    // the last frame of such an animation
)

// SetLook shows the look with a name, as it is so many ticks after it began: the picture in the entity's
// field NAME_sprite, or else that tag of its sprite. The empty name brings its own sprite back.
// With ticks below zero, an animation that would play once loops instead.
func (t *Tables) SetLook(slot int32, name string, ticks int64, mirrored bool) LookState {
	e := &t.Entities
	if e.Class[slot]&SpriteWarm == 0 {
		return NoSuchLook
	}
	shown, state := shownLook{mirrored: mirrored}, NoSuchLook
	if name == behavior.JumpLook && !t.hasLook(slot, name) {
		name = behavior.WalkLook
	}
	if sprite, ok := t.namedSprite(slot, name); ok {
		shown.name, state = name, SteadyLook
		if millis := t.Art.FrameMillis(t.Art.spriteRegion(sprite)); len(millis) > 1 && ticks >= 0 && behavior.PlaysOnce(name) {
			shown.frame, state = frameAfter(millis, ticks)
		}
	}
	if e.shownLook[slot] != shown {
		e.shownLook[slot] = shown
		t.renewSprite(slot)
	}
	return state
}

// frameAfter returns the frame, counted from 1, that an animation which plays once has come to.
func frameAfter(millis []int, ticks int64) (int, LookState) {
	left := ticks * 1000 / document.TicksPerSecond
	for i, length := range millis {
		left -= int64(length)
		if left < 0 {
			return i + 1, PlayingLook
		}
	}
	return len(millis), EndedLook
}

func (t *Tables) hasLook(slot int32, name string) bool {
	_, ok := t.namedSprite(slot, name)
	return ok
}

// hasFieldLook reports whether the look that an entity shows comes from one of its fields. Only such a look beats a model.
func (e *EntityTable) hasFieldLook(slot int32) bool {
	return slices.ContainsFunc(e.looks[slot], func(l classes.NamedLook) bool { return l.Name == e.shownLook[slot].name })
}

// namedSprite returns the sprite of one of an entity's looks, and reports whether it has that look.
func (t *Tables) namedSprite(slot int32, name string) (document.Sprite, bool) {
	if name == "" {
		return document.Sprite{}, false
	}
	own := t.ownSprite(slot)
	for _, l := range t.Entities.looks[slot] {
		if l.Name == name {
			return t.Art.fitted(l.Sprite, name, own), true
		}
	}
	if own.Image == "" || !own.Tile.Empty() || t.Entities.Model[slot] != None && own.Image.Builtin() {
		return own, false
	}
	own.Tag = name
	_, ok := t.Art.imageOf(own).Tag(name)
	return own, ok
}

// ownSprite returns what an entity shows when idle. It is zero for one that has only an icon or a shape.
func (t *Tables) ownSprite(slot int32) document.Sprite {
	e := &t.Entities
	o, class := e.sources[slot], e.classes[slot]
	switch {
	case !e.spriteOverride[slot].IsZero():
		return e.spriteOverride[slot]
	case !o.Sprite.IsZero():
		return o.Sprite
	case class == nil || class.Marker || e.baseBits[slot]&OwnsBrushes != 0 || hasOutline(o.Shape) && !fillsShape(class, o):
		return document.Sprite{}
	}
	return class.Sprite
}

// fitted gives the picture of a look the place and the scale of the entity's own sprite.
// A whole image takes that sprite's size, and a whole Aseprite file shows the tag of the look's name.
func (a *Art) fitted(s document.Sprite, name string, own document.Sprite) document.Sprite {
	if _, tagged := a.imageOf(s).Tag(name); tagged && s.Tag == "" && s.Rect.Empty() {
		s.Tag = name
	}
	s.Anchor, s.Repeat, s.Border = own.Anchor, own.Repeat, own.Border
	switch {
	case own.IsZero():
		s.Anchor = document.Vec2{0.5, 1}
	case own.Size == document.Vec2{}:
	case own.Repeat, s.IsPlain() && !own.Image.Builtin():
		s.Size = own.Size
	default:
		ownHeight := a.Regions[a.spriteRegion(own)].Size[1]
		region := a.spriteRegion(s)
		s.Size = a.Regions[region].Size.Mul(own.Size[1] / ownHeight)
	}
	return s
}

// mirrored returns the card with left and right swapped about an upright line.
func (c Card) mirrored(x float64) Card {
	c.Corner[0], c.U[0], c.V[0] = 2*x-c.Corner[0], -c.U[0], -c.V[0]
	return c
}
