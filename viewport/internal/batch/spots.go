package batch

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/projection"
)

// Cone is a lamp's beam as light.frag reads it. Its dot product with a direction from the lamp, extended
// by a 1, runs from 0 at the edge of the beam to 1 where that is whole.
type Cone [4]float32

// MaxCones is how many cones light.frag has room for. The last one serves all further lamps, so it is never a spot's.
const MaxCones = 40

var allRound = Cone{0, 0, 0, 1}

// lampKind orders the lamps of a cell.
type lampKind int8

const (
	castingLamp lampKind = iota
	spotLamp
	plainLamp
)

// gatheredLamp is a lamp with its beam, and a ball around all that it lights.
type gatheredLamp struct {
	Lamp
	kind   lampKind
	cone   Cone
	center document.Vec3
	radius float64
}

// lampOf returns the lamp of a light, as yet without shadows.
func (b *lightBuilder) lampOf(slot int32) gatheredLamp {
	v := &b.view
	l, at := &v.Entities.Light[slot], v.Position(slot)
	power := l.Intensity * (1 + l.Boost) * lampPower
	if ticks := b.options.FlickerTicks; ticks > 0 {
		level := classes.FlickerLevel(l.Flicker, ticks)
		power *= level * level
	}
	lamp := gatheredLamp{
		Lamp: Lamp{narrow(at.Sub(v.Eye)), 1 / l.Radius, squared(l.Color, power), min(max(l.Bend, -0.49), 0.49) - 0.5},
		kind: plainLamp, cone: allRound, center: at, radius: float64(l.Radius),
	}
	beam, ok := v.Entities.Beam(slot)
	if !ok {
		return lamp
	}
	half := mgl64.DegToRad(beam.Cone / 2)
	outer, inner := math.Cos(half), math.Cos(half*(1-max(beam.Softness, 0.01)))
	scale := 1 / max(inner-outer, 1e-5)
	axis := narrow(beam.Direction.Mul(scale))
	lamp.kind, lamp.cone = spotLamp, Cone{axis[0], axis[1], axis[2], float32(-outer * scale)}
	if outer > 0.5 { // this ball passes through the lamp and the rim of its beam
		lamp.radius /= 2 * outer
		lamp.center = at.Add(beam.Direction.Mul(lamp.radius))
	}
	return lamp
}

// spotMarks draws a short cone from the icon of each spot that is not selected.
func (b *entityBuilder) spotMarks() {
	const iconsLong = 1.6
	v, e := &b.view, &b.view.Entities
	first := len(b.Points)
	for _, slot := range b.icons.slots {
		if beam, ok := e.Beam(slot); ok && e.State[slot]&projection.Selected == 0 {
			at := v.Position(slot)
			length := iconsLong * e.Card[slot].U.Len() * b.iconGrowth(slot, at)
			b.cone(at, beam.Direction, beam.Cone, length, 12, faded(b.markColor(slot), 0.7))
		}
	}
	b.lines(first, Test)
}

// beamReach draws the cone of a selected spot, with the rim at which its soft edge begins.
func (b *entityBuilder) beamReach(slot int32, beam projection.Beam, color document.Color) {
	const steps = 48
	at, length := b.view.Position(slot), float64(b.view.Entities.Light[slot].Radius)
	b.cone(at, beam.Direction, beam.Cone, length, steps, color)
	b.line(at, at.Add(beam.Direction.Mul(length)), faded(color, 0.5), b.hairline)
	inner := rimOf(at, beam.Direction, beam.Cone*(1-beam.Softness), length, b.view.Forward)
	for step := range steps {
		b.line(inner.point(step, steps), inner.point(step+1, steps), faded(color, 0.4), b.hairline)
	}
}

// cone draws a rim in some steps, and four lines to it. The cone's width is in degrees.
func (b *entityBuilder) cone(apex, direction document.Vec3, width, length float64, steps int, color document.Color) {
	gaze := b.view.Forward
	if b.view.Perspective {
		gaze = apex.Sub(b.view.Eye)
	}
	r := rimOf(apex, direction, width, length, gaze)
	for step := range steps {
		b.line(r.point(step, steps), r.point(step+1, steps), color, b.hairline)
		if step%(steps/4) == 0 {
			b.line(apex, r.point(step, steps), color, b.hairline)
		}
	}
}

// rim is a circle, with two radii at right angles.
type rim struct{ center, u, v document.Vec3 }

// rimOf returns the circle in which a cone ends. It starts on the cone's outline as seen along a gaze.
func rimOf(apex, direction document.Vec3, width, length float64, gaze document.Vec3) rim {
	u := direction.Cross(gaze)
	if u.Len() < 1e-6 {
		u = direction.Cross(document.Vec3{direction[2], direction[0], -direction[1]})
	}
	sin, cos := math.Sincos(mgl64.DegToRad(width / 2))
	u = u.Mul(length * sin / max(u.Len(), 1e-9))
	return rim{apex.Add(direction.Mul(length * cos)), u, direction.Cross(u)}
}

func (r rim) point(step, steps int) document.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * float64(step) / float64(steps))
	return r.center.Add(r.u.Mul(cos)).Add(r.v.Mul(sin))
}
