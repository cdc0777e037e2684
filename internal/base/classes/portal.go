package classes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func portalDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "portal",
		Description: "An upright window, centred on its position, that leads out of the front of another.",
		Color:       0xe07cff,
		Fields: []document.FieldDef{
			behavior.LinkField("target", "The portal at the other end"),
			behavior.FloatField("width", "In units", 64, 1, maxDistance),
			behavior.FloatField("height", "In units", 96, 1, maxDistance),
			behavior.BoolField("active", "Whether it is open at the start", true),
			behavior.ChoiceField("direction", "Forward leads only to the target, reverse only from it", "both", "forward", "reverse"),
			behavior.ColorField("color", "Colour of the rim and of the fade", 0x7fb4ff),
			behavior.BoolField("rim", "Whether it has a glowing edge", true),
			behavior.FloatField("fade", "How much its colour veils the view, from 0 to 1", 0, 0, 1),
		},
		Inputs:  []string{"Toggle", "SetTarget", "Use"},
		Outputs: []string{"OnTeleport", "OnEnabled", "OnDisabled"},
		Traits:  behavior.Portal | behavior.Gameplay,
		New:     func() behavior.Behavior { return &portal{} },
	}
}

type portal struct {
	behavior.Base
	target        behavior.Link
	width, height float64
	direction     string
	active        bool
	refreshed     bool
}

func (o *portal) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Link("target", &o.target)
	b.Float("width", &o.width)
	b.Float("height", &o.height)
	b.Bool("active", &o.active)
	b.Text("direction", &o.direction)
}

func (o *portal) Refresh(a *behavior.Actor) {
	was := a.Look.On
	a.Look.On = o.active && !a.Disabled
	o.findTarget(a)
	a.Host.Changed(a)
	if o.refreshed && was != a.Look.On {
		a.Fire(either(a.Look.On, "OnEnabled", "OnDisabled"), nil)
	}
	o.refreshed = true
}

func (o *portal) Input(a *behavior.Actor, c behavior.Call) bool {
	switch c.Input {
	case "Enable", "Disable":
		o.active = c.Input == "Enable"
	case "Toggle", "Use":
		o.active, a.Disabled = !a.Look.On, false
	case "SetTarget":
		Parameter(c).Link("", &o.target)
	default:
		return false
	}
	o.Refresh(a)
	return true
}

func (o *portal) Start(a *behavior.Actor) { o.findTarget(a) }

// findTarget returns the other end, or nil, and shows it.
func (o *portal) findTarget(a *behavior.Actor) *behavior.Actor {
	var id document.ID
	other := a.Host.Find(o.target)
	if other != nil {
		id = other.Entity.ID
	}
	if id != a.Look.Target {
		a.Look.Target = id
		a.Host.Changed(a)
	}
	return other
}

func isOpenPortal(a *behavior.Actor) bool { return a.Look.On && !a.Look.Hidden }

// Tick also looks after the way back, unless the other end leads somewhere itself.
func (o *portal) Tick(a *behavior.Actor) {
	other := o.findTarget(a)
	if other == nil || !isOpenPortal(a) {
		return
	}
	far, _ := behavior.As[*portal](other)
	for _, p := range a.Host.Players() {
		if o.direction != "reverse" {
			o.passThrough(a, p, other)
		}
		if far != nil && isOpenPortal(other) && (o.direction == "reverse" || o.direction != "forward" && far.target == behavior.Link{}) {
			far.passThrough(other, p, a)
		}
	}
}

// passThrough takes a player who has gone through the front, or is pressing on a wall
// just behind it, out of the front of exit.
func (o *portal) passThrough(a *behavior.Actor, p *behavior.Player, exit *behavior.Actor) {
	if p.Teleported || !p.Alive() {
		return
	}
	half := p.Body.Box().Size().Mul(0.5)
	in, out := a.Entity.Turn(), exit.Entity.Turn()
	local := func(feet document.Vec3) document.Vec3 {
		return in.Transpose().Mul3x1(feet.Add(document.Vec3{0, 0, half[2]}).Sub(a.Pos))
	}
	clearance := func(n document.Vec3) float64 {
		return half.Dot(document.Vec3{math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2])}) + 2*behavior.Skin
	}
	from := local(p.Before)
	to := local(p.Body.Pos)
	front := in.Col(0)
	thrust := p.Body.Thrust.Dot(front)
	pressing := to[0] <= clearance(front)+1 && thrust < 0 && p.Body.Vel.Dot(front) > thrust/4
	if from[0] <= 0 || to[0] > 0 && !pressing || math.Abs(to[1]) > o.width/2 || math.Abs(to[2]) > o.height/2 {
		return
	}
	beyond := document.Vec3{max(-to[0], behavior.Skin), -to[1], to[2]}
	feet := func() document.Vec3 { return exit.Pos.Add(out.Mul3x1(beyond)).Sub(document.Vec3{0, 0, half[2]}) }
	p.Body.Pos = feet()
	if a.Host.InSolid(p.Body.Box()) {
		beyond[0] = max(beyond[0], clearance(out.Col(0)))
	}
	turn := out.Mul3(mgl64.Diag3(document.Vec3{-1, -1, 1})).Mul3(in.Transpose())
	view := turn.Mul3x1(p.Body.View())
	p.Body.Place(feet())
	p.Body.Vel, p.Teleported = turn.Mul3x1(p.Body.Thrust), true
	p.Body.Face(view)
	if a.Host.Tuning().Controller == document.FirstPerson {
		p.Body.Pitch = mgl64.RadToDeg(math.Asin(min(max(view[2], -1), 1)))
	}
	a.Fire("OnTeleport", p)
}
