package behave

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
)

type portal struct {
	inert
	target        Link
	width, height float64
	direction     string
	active        bool
	settled       bool
}

func (o *portal) Bind(b *Binder) {
	b.link("target", &o.target)
	b.number("width", &o.width)
	b.number("height", &o.height)
	b.flag("active", &o.active)
	b.text("direction", &o.direction)
}

func (o *portal) Settle() {
	was := o.Look.On
	o.Look.On = o.active && !o.Disabled
	o.aim()
	o.Host.Changed(o.Thing)
	if o.settled && was != o.Look.On {
		o.fire(either(o.Look.On, "OnEnabled", "OnDisabled"), nil)
	}
	o.settled = true
}

func (o *portal) Input(c Call) bool {
	switch c.Input {
	case "Enable", "Disable":
		o.active = c.Input == "Enable"
	case "Toggle", "Use":
		o.active, o.Disabled = !o.Look.On, false
	case "SetTarget":
		c.parameter().link("", &o.target)
	default:
		return false
	}
	o.Settle()
	return true
}

func (o *portal) Start() { o.aim() }

// aim returns the other end, or nil, and shows it.
func (o *portal) aim() *Thing {
	var id document.ID
	other := o.Host.Find(o.target)
	if other != nil {
		id = other.Entity.ID
	}
	if id != o.Look.Target {
		o.Look.Target = id
		o.Host.Changed(o.Thing)
	}
	return other
}

func (o *portal) open() bool { return o.Look.On && !o.Look.Hidden }

// Tick also looks after the way back, unless the other end leads somewhere itself.
func (o *portal) Tick() {
	other := o.aim()
	if other == nil || !o.open() {
		return
	}
	far, _ := other.Mind.(*portal)
	for _, p := range o.Host.Players() {
		if o.direction != "reverse" {
			o.carry(p, other)
		}
		if far != nil && far.open() && (o.direction == "reverse" || o.direction != "forward" && far.target == Link{}) {
			far.carry(p, o.Thing)
		}
	}
}

// carry takes a player who has gone through the front, or is pressing on a wall
// just behind it, out of the front of exit.
func (o *portal) carry(p *Player, exit *Thing) {
	if p.Jumped || !p.Alive() {
		return
	}
	half := p.Box().Size().Mul(0.5)
	in, out := o.Entity.Turn(), exit.Entity.Turn()
	local := func(feet vec) vec { return in.Transpose().Mul3x1(feet.Add(vec{0, 0, half[2]}).Sub(o.Pos)) }
	clearance := func(n vec) float64 {
		return half.Dot(vec{math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2])}) + 2*collide.Skin
	}
	from := local(p.Before)
	to := local(p.Pos)
	front := in.Col(0)
	pressing := to[0] <= clearance(front)+1 && p.Thrust.Dot(front) < 0 && p.Vel.Dot(front) > p.Thrust.Dot(front)/4
	if from[0] <= 0 || to[0] > 0 && !pressing || math.Abs(to[1]) > o.width/2 || math.Abs(to[2]) > o.height/2 {
		return
	}
	beyond := vec{max(-to[0], collide.Skin), -to[1], to[2]}
	feet := func() vec { return exit.Pos.Add(out.Mul3x1(beyond)).Sub(vec{0, 0, half[2]}) }
	p.Pos = feet()
	if p.World.Contents(p.Box(), collide.Solid) != 0 {
		beyond[0] = max(beyond[0], clearance(out.Col(0)))
	}
	turn := out.Mul3(mgl64.Diag3(vec{-1, -1, 1})).Mul3(in.Transpose())
	view := turn.Mul3x1(p.View())
	p.Place(feet())
	p.Vel, p.Jumped = turn.Mul3x1(p.Thrust), true
	p.Face(view)
	if p.Tuning.Controller == document.FirstPerson {
		p.Pitch = mgl64.RadToDeg(math.Asin(min(max(view[2], -1), 1)))
	}
	o.fire("OnTeleport", p)
}
