package gamemodel

import (
	"image/color"

	"fio-editor/document"
)

// sprite reads a sprite of Quake or Half-Life as two upright cards that cross, so that it shows from every side.
func (r *reader) sprite() {
	const headerSize, frameHeader = 36, 16
	var palette color.Palette
	at, count := headerSize, r.int32(24)
	if r.version(1, 2) == 2 { // its header has one more number, and its palette follows
		count = r.int32(28)
		palette, at = r.ownPalette(headerSize + 4)
	} else {
		palette = r.gamePalette()
	}
	frame := 0
	for i := 0; i <= orFirst(r.chosen.Frame, count) && r.err == nil; i++ {
		members := 1
		frame = at + 4
		if r.int32(at) != 0 {
			members = r.int32(frame)
			frame = r.list(frame+4, members, 4).end() // how long each lasts
		}
		at = frame
		for j := 0; j < members && r.err == nil; j++ {
			at = r.list(at+frameHeader, r.int32(at+8), r.int32(at+12)).end()
		}
	}
	w, h := r.int32(frame+8), r.int32(frame+12)
	s := &surface{look: r.picture(frame+frameHeader, w, h, palette, true)}
	s.look.DoubleSided, s.look.Unlit = true, true
	left, top := float64(r.int32(frame)), float64(r.int32(frame+4))
	for _, right := range []document.Vec3{{0, 1, 0}, {1, 0, 0}} {
		var corners [4]corner
		for i, uv := range []document.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			p := right.Mul(left + uv[0]*float64(w)).Add(document.Vec3{0, 0, top - uv[1]*float64(h)})
			corners[i] = corner{r.addPoint(s, p), uv}
		}
		r.addTriangle(s, [3]corner{corners[0], corners[1], corners[2]})
		r.addTriangle(s, [3]corner{corners[0], corners[2], corners[3]})
	}
	r.addSurface(s)
}
