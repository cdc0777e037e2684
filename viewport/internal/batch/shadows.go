package batch

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/projection"
)

// Shadows remembers what a view's shadow maps hold, so that one is drawn again
// only when its light or a caster near it has changed. The zero Shadows holds nothing.
type Shadows struct {
	tables *projection.Tables
	tier   Tier
	lamps  []shadow
	sun    shadow
	frame  uint64
	// layers has the cells in use on each layer that casts, by slot.
	layers  []usedCells
	terrain terrainShadows
}

type shadow struct {
	picture
	used uint64
}

// picture is all that a shadow map depends on.
type picture struct {
	origin, toSun document.Vec3
	radius        float64
	casters       uint64 // a hash of their stamps
}

// ShadowPass is one layer of a shadow map that must be drawn again.
type ShadowPass struct {
	Sun    bool
	Layer  int32
	Matrix mgl64.Mat4
	// First and End are its range of [List.ShadowDraws].
	First, End int
}

// Slots returns how many lamps have room for a shadow map: some are for the views through portals.
func (t Tier) Slots() int { return t.Casters + t.Casters/2 }

// Begin starts a frame.
func (s *Shadows) Begin(t *projection.Tables, tier Tier) {
	if s.tables != t || s.tier != tier {
		*s = Shadows{tables: t, tier: tier, lamps: make([]shadow, tier.Slots())}
	}
	s.frame++
}

// lampShadow returns the slot of a lamp's shadow map, or -1 if it has no casters or none is free.
func (b *lightBuilder) lampShadow(light int32, at document.Vec3, radius float64) int {
	s := b.options.Shadows
	want := picture{origin: at, radius: radius, casters: b.casters.gather(at, radius, light)}
	if want.casters == 0 {
		return -1
	}
	slot := 0
	for i := range s.lamps {
		if s.lamps[i].picture == want {
			s.lamps[i].used = s.frame
			return i
		}
		if s.lamps[i].used < s.lamps[slot].used {
			slot = i
		}
	}
	if s.lamps[slot].used == s.frame {
		return -1
	}
	s.lamps[slot] = shadow{want, s.frame}
	first := b.casters.draw(lightSource{origin: at, radius: radius})
	for side := range 6 {
		const near = 4 // as in light.frag
		var x, y, w mgl64.Vec4
		x[(side/2+1)%3] = 1
		y[(side/2+2)%3] = 1
		w[side/2] = float64(1 - side%2*2)
		m := mgl64.Mat4FromRows(x, y, w.Sub(mgl64.Vec4{0, 0, 0, 2 * near}), w)
		b.ShadowPasses = append(b.ShadowPasses, ShadowPass{Layer: int32(6*slot + side), Matrix: m, First: first, End: len(b.ShadowDraws)})
	}
	return slot
}

// sunReach is the least radius about the eye within which the sun casts shadows.
const sunReach = 1536

// sunShadow fits the sun's map to the casters, or in a large level to those about the eye.
func (b *lightBuilder) sunShadow() {
	v, s := &b.view, b.options.Shadows
	if b.Light.Sun == [3]float32{} {
		return
	}
	if s.sun.used != s.frame { // views through portals share the map of the first
		s.sun.used = s.frame
		b.aimSun()
	}
	if s.sun.casters != 0 {
		b.Light.SunMap = sunMatrix(&s.sun.picture).Mul4(mgl64.Translate3D(v.Eye.Sub(s.sun.origin).Elem()))
		b.Light.SunTexel = float32(2 * s.sun.radius / float64(s.tier.SunMap))
	}
}

func (b *lightBuilder) aimSun() {
	v, s := &b.view, b.options.Shadows
	want := picture{toSun: v.Lighting.ToSun(), casters: b.casters.gather(document.Vec3{}, math.Inf(1), projection.None)}
	box := b.casters.bounds()
	if want.casters != 0 {
		want.origin, want.radius = box.Center(), box.Size().Len()/2+1
	}
	sight := v.Camera.Distance
	if !v.Perspective {
		sight = float64(max(v.Camera.Size.X, v.Camera.Size.Y)) / v.Camera.Zoom / 2
	}
	// Steps in size and place keep the map good while the eye moves a little.
	if reach := sunReach * math.Exp2(max(math.Ceil(math.Log2(1.5*sight/sunReach)), 0)); reach < want.radius {
		want.radius = reach
		for i, at := range v.Camera.Target {
			want.origin[i] = math.Round(min(max(at, box.Min[i]), box.Max[i])/reach*4) * reach / 4
		}
	}
	if s.sun.picture != want && want.casters != 0 {
		first := b.casters.draw(lightSource{origin: want.origin, radius: want.radius, toSun: want.toSun})
		b.ShadowPasses = append(b.ShadowPasses, ShadowPass{Sun: true, Matrix: sunMatrix(&want), First: first, End: len(b.ShadowDraws)})
	}
	s.sun.picture = want
}

func sunMatrix(p *picture) mgl64.Mat4 {
	x := document.Vec3{1, 0, 0}
	if math.Abs(p.toSun[2]) < 0.999 {
		x = document.Vec3{0, 0, 1}.Cross(p.toSun).Normalize()
	}
	row := func(axis document.Vec3) mgl64.Vec4 { return axis.Mul(1 / p.radius).Vec4(0) }
	return mgl64.Mat4FromRows(row(x), row(p.toSun.Cross(x)), row(p.toSun.Mul(-0.25)), mgl64.Vec4{0, 0, 0, 1})
}
