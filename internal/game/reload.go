package game

import (
	"fio-editor/document"
	"fio-editor/internal/game/audio"
)

// Reload takes up the images and models that the source has anew, and the sounds
// for which clip is not nil. A loop starts again as its new sound. The game feels none of it.
func (r *Run) Reload(clip func(document.Path) *audio.Clip) {
	if r.Tables.Refresh(r.scene.level) {
		for _, pose := range r.scene.poses {
			r.scene.place(pose, 1)
		}
	}
	s := &r.sounds
	for file := range s.clips {
		if now := clip(file); now != nil {
			s.clips[file] = now
		}
	}
	for source, old := range s.active {
		if now := clip(old.sound.File); now != nil && old.sound.Loop {
			old.voice.Stop()
			s.active[source] = activeSound{r.options.Mixer.Play(now, true, gain(old.sound, r.Game)), old.sound}
		}
	}
}
