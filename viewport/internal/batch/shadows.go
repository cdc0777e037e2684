package batch

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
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
	want := picture{origin: at, radius: radius, casters: b.gatherCasters(at, radius, light)}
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
	first := b.addShadowDraws(at, func(f *projection.Face, offset document.Vec3) bool { return f.Normal.Dot(at.Sub(offset)) > f.Distance })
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
	want := picture{toSun: v.Lighting.ToSun(), casters: b.gatherCasters(document.Vec3{}, math.Inf(1), projection.None)}
	box := document.EmptyBox()
	for _, slot := range b.found {
		box = box.Union(v.Brushes.Bounds[slot])
	}
	for _, it := range b.casters {
		reach := document.Vec3{1, 1, 1}.Mul(v.Entities.Radius[it.index])
		box = box.Add(v.Entities.Pos[it.index].Sub(reach)).Add(v.Entities.Pos[it.index].Add(reach))
	}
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
		first := b.addShadowDraws(want.origin, func(f *projection.Face, _ document.Vec3) bool { return f.Normal.Dot(want.toSun) > 0 })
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

// gatherCasters lists the brushes near a point in b.found and the models, but for
// one entity's, in b.casters. It returns a hash of them, which is zero for none.
func (b *lightBuilder) gatherCasters(at document.Vec3, radius float64, but int32) (hash uint64) {
	v := &b.view
	e, r := &v.Entities, &v.Brushes
	note := func(stamp uint64) {
		stamp *= 0x9e3779b97f4a7c15
		hash += (stamp ^ stamp>>29) * 0xbf58476d1ce4e5b9
	}
	near := func(rows *projection.Rows) []int32 {
		b.found = b.found[:0]
		if !math.IsInf(radius, 1) {
			return rows.Search(b.found, func(box document.Box) bool { return touches(&box, at, radius) })
		}
		for slot := range int32(rows.Len()) {
			b.found = append(b.found, slot)
		}
		return b.found
	}
	b.casters, b.found = b.casters[:0], near(&e.Rows)
	for _, slot := range b.found {
		if class := e.Class[slot]; class&projection.HasModel != 0 && slot != but && v.Parts(slot)&projection.HasModel != 0 &&
			(b.options.Tier.Fine || class&projection.IsProp != 0) {
			b.casters = append(b.casters, item{uint64(e.Model[slot]) << modelShift, slot})
			note(e.Stamp[slot])
		}
	}
	all := near(&r.Rows)
	b.found = all[:0]
	for _, slot := range all {
		if v.Visible(&r.Rows, slot) && r.Class[slot]&projection.InTrigger == 0 {
			b.found = append(b.found, slot)
			note(r.Stamp[slot])
		}
	}
	if hash != 0 {
		note(v.Art.PictureStamp) // a reload may put holes in a material
	}
	return hash
}

// addShadowDraws adds the draws of the gathered casters to ShadowDraws, and returns the first.
func (b *lightBuilder) addShadowDraws(origin document.Vec3, turned func(f *projection.Face, offset document.Vec3) bool) (first int) {
	r := &b.view.Brushes
	first = len(b.ShadowDraws)
	b.Draws, b.ShadowDraws = b.ShadowDraws, b.Draws
	defer func() { b.Draws, b.ShadowDraws = b.ShadowDraws, b.Draws }()
	start := len(b.Indices)
	for n, slot := range b.found {
		for i := range r.Faces[slot] {
			f := &r.Faces[slot][i]
			if how, _ := b.brushes.shaderOf(f); how == opaqueShader && (r.Class[slot]&projection.Curved != 0 || turned(f, r.Offset[slot])) {
				b.brushes.fan(f.Range)
			}
		}
		if n+1 == len(b.found) || r.Offset[b.found[n+1]] != r.Offset[slot] {
			b.add(Draw{Kind: Faces, Offset: narrow(r.Offset[slot].Sub(origin))}, start, len(b.Indices))
			start = len(b.Indices)
		}
	}
	poses := b.entities.appendPoses(b.casters, origin)
	b.entities.drawModels(b.casters, poses, false, func(p *asset.Part) bool { return !p.Unlit && p.Alpha == asset.Opaque })
	return first
}
