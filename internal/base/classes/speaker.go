package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

func speakerDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "speaker",
		Description: "A sound, louder the nearer the player is.",
		Color:       0x8fe0a8,
		Fields: []document.FieldDef{
			behavior.FileField("sound", "The sound", ".wav", ".ogg"),
			behavior.FloatField("radius", "Distance at which it falls silent, in units", 512, 1, maxDistance),
			behavior.FloatField("volume", "From 0 to 1", 1, 0, 1),
			behavior.BoolField("global", "Whether it is as loud everywhere", false),
			behavior.BoolField("loop", "Whether it repeats until stopped", false),
			behavior.BoolField("autoplay", "Whether it plays at the start", false),
		},
		Inputs:  []string{"PlaySound", "StopSound", "Toggle", "SetVolume", "Use"},
		Outputs: []string{"OnSoundStarted", "OnSoundStopped"},
		Traits:  behavior.NoFacing,
		New:     func() behavior.Behavior { return &speaker{} },
	}
}

type speaker struct {
	behavior.Base
	sound, heard      behavior.Sound
	autoplay, playing bool
}

func (s *speaker) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.File("sound", &s.sound.File)
	b.Float("radius", &s.sound.Radius)
	b.Float("volume", &s.sound.Volume)
	b.Bool("global", &s.sound.Global)
	b.Bool("loop", &s.sound.Loop)
	b.Bool("autoplay", &s.autoplay)
	b.State().Bool("playing", &s.playing)
	b.Private().Bool("looping", &s.heard.Loop)
}

func (s *speaker) Start(a *behavior.Actor) {
	if s.autoplay {
		s.play(a, nil)
	}
}

// Refresh keeps a loop up to date. The end of a sound that does not loop is not
// known here, so that one is left alone.
func (s *speaker) Refresh(a *behavior.Actor) {
	s.sound.Pos = a.Pos
	switch {
	case a.Disabled:
		s.stop(a, nil)
	case s.playing && s.heard.Loop && s.heard != s.sound:
		s.heard = s.sound
		a.Host.Sound(a, s.sound, true)
	}
}

func (s *speaker) play(a *behavior.Actor, by *behavior.Player) {
	if !a.Disabled {
		s.playing, s.heard = true, s.sound
		a.Host.Sound(a, s.sound, true)
		a.Fire("OnSoundStarted", by)
	}
}

func (s *speaker) stop(a *behavior.Actor, by *behavior.Player) {
	if s.playing {
		s.playing = false
		a.Host.Sound(a, s.heard, false)
		a.Fire("OnSoundStopped", by)
	}
}

func (s *speaker) Input(a *behavior.Actor, c behavior.Call) bool {
	switch toggle := c.Input == "Toggle" || c.Input == "Use"; {
	case c.Input == "StopSound", toggle && s.playing && s.sound.Loop:
		s.stop(a, c.By)
	case c.Input == "PlaySound", toggle:
		s.play(a, c.By)
	case c.Input == "SetVolume":
		Parameter(c).Float("", &s.sound.Volume)
		s.Refresh(a)
	default:
		return false
	}
	return true
}
