package game

import (
	"fmt"
	"maps"

	"fio-editor/document"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
)

// soundPlayer plays the sounds of a run.
type soundPlayer struct {
	clips  map[document.Path]*audio.Clip // nil for one that cannot be played
	active map[document.ID]activeSound
}

type activeSound struct {
	voice *audio.Voice
	sound play.Sound
}

// handle starts or stops a sound. A file that cannot be played is an error the first time.
func (s *soundPlayer) handle(e play.Event, r *Run) error {
	o := r.options
	if e.Kind != play.SoundStarted && e.Kind != play.SoundStopped || o.Mixer == nil || o.ReadSound == nil {
		return nil
	}
	if s.clips == nil {
		s.clips, s.active = map[document.Path]*audio.Clip{}, map[document.ID]activeSound{}
	}
	if now, playing := s.active[e.Source]; playing && e.Kind == play.SoundStarted && now.sound.Loop && now.sound.File == e.Sound.File {
		s.active[e.Source] = activeSound{now.voice, e.Sound}
		return nil
	} else if playing {
		now.voice.Stop()
	}
	if e.Kind == play.SoundStopped || e.Sound.File == "" {
		return nil
	}
	clip, tried := s.clips[e.Sound.File]
	if !tried {
		data, err := o.ReadSound(e.Sound.File)
		if err == nil {
			clip, err = audio.DecodeWAV(data)
			if err != nil {
				err = fmt.Errorf("%s: %w", e.Sound.File.File(), err)
			}
		}
		s.clips[e.Sound.File] = clip
		if err != nil {
			return err
		}
	}
	if clip != nil {
		s.active[e.Source] = activeSound{o.Mixer.Play(clip, e.Sound.Loop, gain(e.Sound, r.Game)), e.Sound}
	}
	return nil
}

// gain returns how loud a sound is for the nearest player.
func gain(sound play.Sound, g *play.Game) (loudest float64) {
	for i := range g.Players() {
		loudest = max(loudest, sound.Gain(g.Player(i).Eye))
	}
	return loudest
}

func (s *soundPlayer) updateGains(r *Run) {
	maps.DeleteFunc(s.active, func(_ document.ID, now activeSound) bool { return !now.voice.SetGain(gain(now.sound, r.Game)) })
}

func (s *soundPlayer) stopAll() {
	for _, now := range s.active {
		now.voice.Stop()
	}
	clear(s.active)
}
