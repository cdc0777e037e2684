package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func cameraZoneDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "game_camera_zone",
		Description: "An area that changes the camera of a player who is in it.",
		Color:       0xb98cff,
		Brushes:     true,
		Fields: []document.FieldDef{
			behavior.BoolField("confine", "Whether a 2D camera keeps within the area", true),
			behavior.LinkField("target", "What a 2D camera centres on; in first person, where the player is seen from"),
			behavior.FloatField("zoom", "How many times larger things appear", 1, behavior.MinZoom, behavior.MaxZoom),
			behavior.FloatField("seconds", "How long the camera takes to glide there and back", 0.5, 0, maxSeconds),
		},
		Outputs: []string{"OnStartTouch", "OnEndTouch"},
		Traits:  behavior.Trigger | behavior.Zone | behavior.NoGoal | behavior.Gameplay,
		New:     func() behavior.Behavior { return &cameraZone{} },
	}
}

type cameraZone struct {
	behavior.Base
	confine       bool
	target        behavior.Link
	zoom, seconds float64
}

func (z *cameraZone) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Bool("confine", &z.confine)
	b.Link("target", &z.target)
	b.Float("zoom", &z.zoom)
	b.Float("seconds", &z.seconds)
}

// Touch gives the camera to the zone that was entered last, and back to any that the player is still in.
func (z *cameraZone) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	switch {
	case stage == behavior.Enter:
		z.take(a, p)
		a.Fire("OnStartTouch", p)
	case stage == behavior.Leave:
		z.release(a, p)
		a.Fire("OnEndTouch", p)
	case a.Host.Camera(p) == behavior.Camera{}:
		z.take(a, p)
	}
}

// Refresh follows an edit, and gives the camera back once the zone is disabled or killed.
func (z *cameraZone) Refresh(a *behavior.Actor) {
	for _, p := range a.Host.Players() {
		if a.Disabled {
			z.release(a, p)
		} else if a.Host.Camera(p).Owner == a.Index+1 {
			z.take(a, p)
		}
	}
}

func (z *cameraZone) take(a *behavior.Actor, p *behavior.Player) {
	c := behavior.Camera{Owner: a.Index + 1, Zoom: z.zoom}
	if z.confine {
		c.Within = a.Index + 1
	}
	if target := a.Host.Find(z.target); target != nil {
		c.Follow = target.Index + 1
	}
	a.Host.SetCamera(p, c, z.seconds)
}

func (z *cameraZone) release(a *behavior.Actor, p *behavior.Player) {
	if a.Host.Camera(p).Owner == a.Index+1 {
		a.Host.SetCamera(p, behavior.Camera{}, z.seconds)
	}
}
