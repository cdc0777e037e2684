package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func lightDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "light",
		Description: "A light that shines all round, or as a spot within a cone.",
		Color:       0xffd35c,
		Fields: []document.FieldDef{
			behavior.ColorField("color", "Colour of the light", 0xffffff),
			behavior.FloatField("intensity", "Brightness; 1 is normal", 1, 0, 16),
			behavior.FloatField("radius", "How far it reaches, in units", 256, 0, maxDistance),
			behavior.BoolField("on", "Whether it shines at the start", true),
			behavior.BoolField("shadows", "Whether it casts shadows", false),
			behavior.FloatField("cone", "How wide a spot's beam is, in degrees; 0 for all round", 0, 0, MaxCone),
			behavior.FloatField("softness", "How much of a spot's beam is its fading edge, from 0 to 1", usualSoftness, 0, 1),
			behavior.LinkField("aim", "What a spot points at, also as that moves; without one, it points where it faces"),
			behavior.ChoiceField("flicker", "How its brightness varies in play", flickerNames()...),
			behavior.TextField("pattern", "A flicker of your own, ten letters a second: a is dark, m normal and z twice as bright", ""),
		},
		Inputs:  []string{"TurnOn", "TurnOff", "Toggle", "FadeIn", "FadeOut", "SetBrightness", "SetColor", "Use"},
		Outputs: []string{"OnTurnedOn", "OnTurnedOff"},
		Traits:  behavior.Light | behavior.NoFacing | behavior.Parks | behavior.NoGoal,
		New:     func() behavior.Behavior { return &light{} },
	}
}

type light struct {
	behavior.Base
	on        bool
	intensity float64
	// level is the part of the intensity that shines, and rate its change a tick.
	level, rate float64
}

func (l *light) Bind(a *behavior.Actor, b *behavior.Binder) {
	b.Color("color", &a.Look.Color)
	b.Float("intensity", &l.intensity)
	b.Bool("on", &l.on)
	b.State().Float("level", &l.level)
	b.Private().Float("rate", &l.rate)
}

func (l *light) Refresh(a *behavior.Actor) {
	if l.rate == 0 || l.rate > 0 != l.on {
		l.level, l.rate = fraction(l.on), 0
	}
	a.Look.On, a.Look.Intensity = (l.on || l.level > 0) && !a.Disabled, l.intensity*l.level
	a.Host.Changed(a)
}

func fraction(whole bool) float64 {
	if whole {
		return 1
	}
	return 0
}

func (l *light) Tick(a *behavior.Actor) {
	if l.rate != 0 {
		l.level += l.rate
		if l.level < 1e-9 || l.level > 1-1e-9 {
			l.rate = 0
		}
		l.Refresh(a)
	}
}

func (l *light) Input(a *behavior.Actor, c behavior.Call) bool {
	was, seconds := l.on, 1.0
	switch c.Input {
	case "TurnOn", "TurnOff":
		l.on, l.rate = c.Input == "TurnOn", 0
	case "Toggle", "Use":
		l.on, l.rate = !l.on, 0
	case "FadeIn", "FadeOut":
		Parameter(c).Float("", &seconds)
		l.on = c.Input == "FadeIn"
		l.rate = (2*fraction(l.on) - 1) / float64(max(behavior.Ticks(seconds), 1))
	case "SetBrightness":
		Parameter(c).Float("", &l.intensity)
	case "SetColor":
		Parameter(c).Color("", &a.Look.Color)
	default:
		return false
	}
	l.Refresh(a)
	if l.on != was {
		a.Fire(either(l.on, "OnTurnedOn", "OnTurnedOff"), c.By)
	}
	return true
}
