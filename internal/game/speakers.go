package game

import (
	"fmt"
	"maps"

	"fio-editor/document"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
)

// speakers plays the sounds of a run.
type speakers struct {
	clips    map[document.Path]*audio.Clip // nil for one that cannot be played
	sounding map[document.ID]sounding
}

type sounding struct {
	voice *audio.Voice
	sound play.Sound
}

// hear starts or stops a sound. A file that cannot be played is an error the first time.
func (s *speakers) hear(e play.Event, r *Run) error {
	o := r.options
	if e.Kind != play.SoundStarted && e.Kind != play.SoundStopped || o.Mixer == nil || o.ReadSound == nil {
		return nil
	}
	if s.clips == nil {
		s.clips, s.sounding = map[document.Path]*audio.Clip{}, map[document.ID]sounding{}
	}
	if now, playing := s.sounding[e.Source]; playing && e.Kind == play.SoundStarted && now.sound.Loop && now.sound.File == e.Sound.File {
		s.sounding[e.Source] = sounding{now.voice, e.Sound}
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
		s.sounding[e.Source] = sounding{o.Mixer.Play(clip, e.Sound.Loop, gain(e.Sound, r.Game)), e.Sound}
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

func (s *speakers) follow(r *Run) {
	maps.DeleteFunc(s.sounding, func(_ document.ID, now sounding) bool { return !now.voice.SetGain(gain(now.sound, r.Game)) })
}

func (s *speakers) stopAll() {
	for _, now := range s.sounding {
		now.voice.Stop()
	}
	clear(s.sounding)
}
