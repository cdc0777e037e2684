package behave

import "fio-editor/document"

// Sound is what a speaker plays.
type Sound struct {
	File           document.Path
	Pos            vec // in the world, once it has left the simulation
	Radius, Volume float64
	Global, Loop   bool
}

// Gain returns how loud the sound is for a listener, from 0 to 1.
func (s Sound) Gain(listener vec) float64 {
	volume := min(max(s.Volume, 0), 1)
	if s.Global {
		return volume
	}
	if distance := listener.Sub(s.Pos).Len(); distance < s.Radius {
		return volume * (1 - distance/s.Radius)
	}
	return 0
}

type speaker struct {
	inert
	sound, heard      Sound
	autoplay, playing bool
}

func (s *speaker) Bind(b *Binder) {
	b.file("sound", &s.sound.File)
	b.number("radius", &s.sound.Radius)
	b.number("volume", &s.sound.Volume)
	b.flag("global", &s.sound.Global)
	b.flag("loop", &s.sound.Loop)
	b.flag("autoplay", &s.autoplay)
	b.state().flag("playing", &s.playing)
}

func (s *speaker) Start() {
	if s.autoplay {
		s.play(nil)
	}
}

// Settle keeps a loop up to date. The end of a sound that does not loop is not
// known here, so that one is left alone.
func (s *speaker) Settle() {
	s.sound.Pos = s.Pos
	switch {
	case s.Disabled:
		s.stop(nil)
	case s.playing && s.heard.Loop && s.heard != s.sound:
		s.heard = s.sound
		s.Host.Sound(s.Thing, s.sound, true)
	}
}

func (s *speaker) play(by *Player) {
	if !s.Disabled {
		s.playing, s.heard = true, s.sound
		s.Host.Sound(s.Thing, s.sound, true)
		s.fire("OnSoundStarted", by)
	}
}

func (s *speaker) stop(by *Player) {
	if s.playing {
		s.playing = false
		s.Host.Sound(s.Thing, s.heard, false)
		s.fire("OnSoundStopped", by)
	}
}

func (s *speaker) Input(c Call) bool {
	switch toggle := c.Input == "Toggle" || c.Input == "Use"; {
	case c.Input == "StopSound", toggle && s.playing && s.sound.Loop:
		s.stop(c.By)
	case c.Input == "PlaySound", toggle:
		s.play(c.By)
	case c.Input == "SetVolume":
		c.parameter().number("", &s.sound.Volume)
		s.Settle()
	default:
		return false
	}
	return true
}
