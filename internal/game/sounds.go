package game

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/audio"
	"fio-editor/internal/game/play"
)

// soundPlayer plays the sounds of a run.
type soundPlayer struct {
	clips  map[document.Path]*audio.Clip // nil for one that cannot be played
	active map[soundSource]activeSound
}

type soundSource struct {
	room   *play.Room
	entity document.ID
}

type activeSound struct {
	voice *audio.Voice // nil while its room is not heard
	sound play.Sound
}

func (a activeSound) stop() {
	if a.voice != nil {
		a.voice.Stop()
	}
}

// handle starts or stops a sound. A file that cannot be played is an error the first time.
func (s *soundPlayer) handle(e play.Event, r *Run) error {
	o := r.options
	if e.Kind != play.SoundStarted && e.Kind != play.SoundStopped || o.Mixer == nil || o.ReadSound == nil {
		return nil
	}
	if s.clips == nil {
		s.clips, s.active = map[document.Path]*audio.Clip{}, map[soundSource]activeSound{}
	}
	source := soundSource{e.Room, e.Source}
	if now, playing := s.active[source]; playing && e.Kind == play.SoundStarted && now.sound.Loop && now.sound.File == e.Sound.File {
		s.active[source] = activeSound{now.voice, e.Sound}
		return nil
	} else if playing {
		now.stop()
		delete(s.active, source)
	}
	if e.Kind == play.SoundStopped || e.Sound.File == "" {
		return nil
	}
	clip, tried := s.clips[e.Sound.File]
	if !tried {
		data, err := o.ReadSound(e.Sound.File)
		if err == nil {
			clip, err = audio.Decode(data)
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
		now := activeSound{sound: e.Sound}
		if source.heard(e.Sound, r.Game) {
			now.voice = o.Mixer.Play(clip, e.Sound.Loop, source.gain(e.Sound, r.Game))
		}
		s.active[source] = now
	}
	return nil
}

// heard reports whether a sound comes from a room in sight. One that is as loud everywhere must come from the players' own.
func (s soundSource) heard(sound play.Sound, g *play.Game) bool {
	return s.room == g.Here() || !sound.Global && slices.Contains(g.InSight(), s.room)
}

// gain returns how loud a sound is for the nearest player.
func (s soundSource) gain(sound play.Sound, g *play.Game) (loudest float64) {
	for i := range g.Players() {
		loudest = max(loudest, sound.Gain(g.Player(i).Eye.Sub(s.room.Shift())))
	}
	return loudest
}

// updateGains also silences the rooms that the players have left, and starts the loops of those that they enter.
func (s *soundPlayer) updateGains(r *Run) {
	for source, now := range s.active {
		switch heard := source.heard(now.sound, r.Game); {
		case heard && now.voice != nil:
			if !now.voice.SetGain(source.gain(now.sound, r.Game)) {
				delete(s.active, source)
			}
		case !now.sound.Loop:
			now.stop()
			delete(s.active, source)
		case heard:
			now.voice = r.options.Mixer.Play(s.clips[now.sound.File], true, source.gain(now.sound, r.Game))
			s.active[source] = now
		case now.voice != nil:
			now.stop()
			s.active[source] = activeSound{sound: now.sound}
		}
	}
}

func (s *soundPlayer) stopAll() {
	for _, now := range s.active {
		now.stop()
	}
	clear(s.active)
}
