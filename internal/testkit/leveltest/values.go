package leveltest

import (
	"image"
	"math"

	"pgregory.net/rapid"

	"fio-editor/document"
)

func (s *generator) between(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(s.t, "n") }
func (s *generator) flip() bool             { return rapid.Bool().Draw(s.t, "flip") }
func (s *generator) sometimes() bool        { return maybe(s, s.flip) }
func (s *generator) rarely() bool           { return s.sometimes() && s.flip() }

func oneOf[T any](s *generator, choices ...T) T { return choices[s.between(0, len(choices)-1)] }

// upTo draws one of the constants from zero to last.
func upTo[T ~uint8](s *generator, last T) T { return T(s.between(0, int(last))) }

// maybe draws a T half of the time, and otherwise gives the zero T.
func maybe[T any](s *generator, draw func() T) (v T) {
	if s.flip() {
		v = draw()
	}
	return v
}

// some draws a list that is nil half of the time.
func some[T any](s *generator, most int, draw func() T) (list []T) {
	if s.flip() {
		for range s.between(1, most) {
			list = append(list, draw())
		}
	}
	return list
}

func (s *generator) text() string {
	return oneOf(s, "", "door", "ground", "Old Mill", "héros 地図 🗺", "say \"hi\"\\\n\t\x00", "caf\xe9 \xed\xb2\x80", "12")
}

func (s *generator) className() string { return oneOf(s, "", "light", "prop", "door", "chest") }

func (s *generator) number() float64 {
	return float64(s.between(-200, 200)) / oneOf[float64](s, 1, 1, 4, 3)
}

func (s *generator) vec2() document.Vec2 { return document.Vec2{s.number(), s.number()} }
func (s *generator) vec3() document.Vec3 { return document.Vec3{s.number(), s.number(), s.number()} }

func (s *generator) size() document.Vec2 {
	return document.Vec2{float64(s.between(1, 48)), float64(s.between(1, 48))}
}

func (s *generator) point(lo, hi int) image.Point {
	return image.Pt(s.between(lo, hi), s.between(lo, hi))
}

func (s *generator) rect() image.Rectangle {
	corner := s.point(0, 4)
	return image.Rectangle{Min: corner, Max: corner.Add(s.point(1, 40))}
}

func (s *generator) color() document.Color {
	v := rapid.Uint32().Draw(s.t, "color")
	return document.Color{R: uint8(v), G: uint8(v >> 8), B: uint8(v >> 16), A: oneOf[uint8](s, 255, 128, 0)}
}

func (s *generator) picture() document.Path {
	return Folder.Resolve(oneOf(s, "tiles.png", "art/hero.png", "art/старый дом.png", document.BuiltinPrefix+"icons/light.png"))
}

// target draws the ID of one of the level's objects, or the zero ID.
func (s *generator) target() document.ID {
	ids := []document.ID{{}}
	for o := range s.level.Walk(document.ID{}) {
		if _, ok := o.(*document.Entity); ok {
			ids = append(ids, o.Head().ID)
		}
	}
	return oneOf(s, append(ids, s.seed)...)
}

func (s *generator) value(depth int) document.Value {
	v := document.Value{Kind: upTo(s, document.TileValue)}
	if s.rarely() {
		v.Type = "Mood"
	}
	switch v.Kind {
	case document.TextValue:
		v.Text = s.text()
	case document.BoolValue:
		v.Bool = s.flip()
	case document.IntValue:
		v.Int = oneOf[int64](s, 0, 7, -3, math.MaxInt64, math.MinInt64)
	case document.FloatValue:
		v.Float = oneOf(s, s.number(), 1e-9, 1e300)
	case document.ColorValue:
		v.Color = s.color()
	case document.TileValue:
		v.File, v.Rect = s.picture(), maybe(s, s.rect)
		if s.flip() {
			v.Clip = document.Clip{Frames: 2, FrameMillis: 100, Tag: oneOf(s, "", "walk"), Orient: upTo(s, document.FlipDiagonal)}
			v.Clip.FrameStep.X = 16
		}
	case document.VectorValue, document.PointValue:
		v.Vector = s.vec3()
	case document.FileValue:
		v.File = maybe(s, s.picture)
	case document.RefValue:
		v.Ref = s.target()
	case document.ListValue:
		if depth > 0 {
			v.List = some(s, 2, func() document.Value { return s.value(depth - 1) })
		}
	case document.RecordValue:
		if depth > 0 {
			v.Record = s.fieldsOf(depth - 1)
		}
	}
	return v
}

func (s *generator) fields() document.Fields { return s.fieldsOf(2) }

func (s *generator) fieldsOf(depth int) document.Fields {
	return some(s, 2, func() document.Field { return document.Field{Name: s.text(), Value: s.value(depth)} })
}

func (s *generator) extras() document.Extras {
	return some(s, 2, func() document.Extra {
		return document.Extra{Key: oneOf(s, "other:id", "other:note"), Value: s.text()}
	})
}
