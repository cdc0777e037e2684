package classes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// passage is the way into the front of one portal and out of the front of another.
type passage struct {
	entry, exit *behavior.Actor
	// in and out have the front, the left and the top of each as their columns.
	in, out mgl64.Mat3
	// tilted is set if either is not upright, and lying if the entry is in a floor or a ceiling.
	tilted, lying bool
}

// leastLying is the upward or downward part of the front of a portal that counts as lying.
const leastLying = 0.7

func newPassage(entry, exit *behavior.Actor) passage {
	w := passage{entry: entry, exit: exit, in: entry.Entity.Turn(), out: exit.Entity.Turn()}
	w.tilted = (entry.Entity.Pitch != 0 || exit.Entity.Pitch != 0) && entry.Host.UseVersion2()
	w.lying = w.tilted && math.Abs(w.in.Col(0)[2]) >= leastLying
	return w
}

// openingOf returns half the width and height of a portal. Any other entity has none.
func openingOf(a *behavior.Actor) (left, up float64) {
	if o, ok := behavior.As[*portal](a); ok {
		return o.width / 2, o.height / 2
	}
	return 0, 0
}

func halfOf(b behavior.Body) document.Vec3 { return b.Box().Size().Mul(0.5) }

// clearance returns how far the middle of a body must be from a plane to keep clear of it.
func clearance(b behavior.Body, n document.Vec3) float64 {
	return halfOf(b).Dot(document.Vec3{math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2])}) + 2*behavior.Skin
}

// local returns the middle of a body with its feet at a point, along the axes of the entry.
func (w *passage) local(b behavior.Body, feet document.Vec3) document.Vec3 {
	return w.in.Transpose().Mul3x1(feet.Add(document.Vec3{0, 0, halfOf(b)[2]}).Sub(w.entry.Pos))
}

// feet returns where a body stands whose middle is at a point along the axes of the exit.
func (w *passage) feet(b behavior.Body, beyond document.Vec3) document.Vec3 {
	return w.exit.Pos.Add(w.out.Mul3x1(beyond)).Sub(document.Vec3{0, 0, halfOf(b)[2]})
}

// turn returns the rotation from directions before the entry to those after the exit.
func (w *passage) turn() mgl64.Mat3 {
	return w.out.Mul3(mgl64.Diag3(document.Vec3{-1, -1, 1})).Mul3(w.in.Transpose())
}

func (w *passage) takePlayer(p *behavior.Player) {
	if p.Teleported || !p.Alive() || !w.enters(p.Body, p.Before) {
		return
	}
	view := w.turn().Mul3x1(p.Body.View())
	if w.tilted {
		w.throw(p.Body)
	} else {
		w.leadThrough(p.Body)
	}
	p.Teleported = true
	p.Body.Face(view)
	if w.entry.Host.Tuning().Controller == document.FirstPerson {
		p.Body.Pitch = mgl64.RadToDeg(math.Asin(min(max(view[2], -1), 1)))
	}
	w.entry.Fire("OnTeleport", p)
}

// takeWalkers takes the monsters and scripted bodies that fall into a floor, or are thrown at a ceiling.
func (w *passage) takeWalkers() {
	if !w.lying {
		return
	}
	host := w.entry.Host
	left, up := openingOf(w.entry)
	reach := document.Vec3{1, 1, 1}.Mul(math.Hypot(left, up) + host.Tuning().Height)
	for _, a := range host.Walkers(document.Box{Min: w.entry.Pos.Sub(reach), Max: w.entry.Pos.Add(reach)}) {
		if !w.enters(a.Body, a.Body.Pos.Sub(a.Body.Thrust.Mul(behavior.TickSeconds))) {
			continue
		}
		view := w.turn().Mul3x1(a.Body.View())
		w.throw(a.Body)
		a.Body.Face(view)
		a.FollowBody()
		if m, ok := behavior.As[*monster](a); ok {
			m.thrown = true
		}
		w.entry.Fire("OnTeleport", nil)
	}
}

// enters reports whether a body has just gone into the entry, coming from a point. It enters an upright portal once
// its middle is through, or while it presses on a wall just behind. One that lies takes it at a touch.
func (w *passage) enters(b behavior.Body, before document.Vec3) bool {
	from, to := w.local(b, before), w.local(b, b.Pos)
	left, up := openingOf(w.entry)
	if from[0] <= 0 || math.Abs(to[1]) > left || math.Abs(to[2]) > up {
		return false
	}
	front := w.in.Col(0)
	thrust := b.Thrust.Dot(front)
	touches := to[0] <= clearance(b, front)+1
	if w.lying {
		return touches && (thrust < 0 || b.OnGround && front[2] > 0)
	}
	return to[0] <= 0 || touches && thrust < 0 && b.Vel.Dot(front) > thrust/4
}

// leadThrough brings a body from one upright portal to another, as far past the exit as it was past the entry.
func (w *passage) leadThrough(b behavior.Body) {
	to := w.local(b, b.Pos)
	beyond := document.Vec3{max(-to[0], behavior.Skin), -to[1], to[2]}
	b.Pos = w.feet(b, beyond)
	if w.entry.Host.InSolid(b.Box()) {
		beyond[0] = max(beyond[0], clearance(b, w.out.Col(0)))
	}
	b.Place(w.feet(b, beyond))
	b.Vel = w.turn().Mul3x1(b.Thrust)
}

// throw puts a body wholly before the exit, with its speed turned. One that comes slowly is helped along, so that
// it does not drop straight back in: out of a floor, it rises as high as in a jump.
func (w *passage) throw(b behavior.Body) {
	tuning, front := w.entry.Host.Tuning(), w.out.Col(0)
	to := w.local(b, b.Pos)
	left, up := openingOf(w.exit)
	within := func(offset, half float64, axis int) float64 {
		room := max(half-clearance(b, w.out.Col(axis)), 0)
		return min(max(offset, -room), room)
	}
	velocity := w.turn().Mul3x1(b.Thrust)
	b.Place(w.feet(b, document.Vec3{clearance(b, front), within(-to[1], left, 1), within(to[2], up, 2)}))
	b.Launch(tuning.JumpHeight)
	least := tuning.Speed / 2
	switch {
	case front[2] >= leastLying:
		least = b.Vel[2]
	case front[2] <= -leastLying:
		least = 0
	}
	b.Vel = velocity.Add(front.Mul(max(least-velocity.Dot(front), 0)))
	b.Thrust = b.Vel
}
