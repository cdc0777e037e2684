package game

import (
	"fio-editor/document"
	"fio-editor/internal/game/audio"
)

// ReloadScripts is [play.Game.ReloadScripts]. A new version ends a recording, which could no longer be replayed.
func (r *Run) ReloadScripts() {
	if r.driver.ReloadScripts() {
		r.EndRecording()
	}
	r.present()
}

// Reload takes up the images and models that the source has anew, and the sounds
// for which clip is not nil. A loop starts again as its new sound. The game
// feels only the new shape of a solid prop, which ends a recording.
func (r *Run) Reload(clip func(document.Path) *audio.Clip) {
	if r.driver.ReloadModels() {
		r.EndRecording()
	}
	for room := range r.scenes {
		if s := r.sceneOf(room); s.tables.Refresh(s.level) {
			for _, pose := range s.poses {
				s.place(pose, 1)
			}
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
			old.stop()
			s.active[source] = activeSound{sound: old.sound}
		}
	}
	s.updateGains(r)
}
