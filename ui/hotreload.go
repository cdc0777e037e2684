package ui

import (
	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/audio"
	"fio-editor/ui/internal/kit"
)

// reload shows changed assets in the running game.
func (p *player) reload(sounds map[document.Path]*audio.Clip) {
	if p.run != nil {
		p.run.Reload(func(file document.Path) *audio.Clip { return sounds[p.folder.Resolve(string(file))] })
		p.shell.work.Touch(session.Picture)
	}
}

// askAboutConflicts asks about one file at a time, when nothing else is being
// asked. Enter and Esc both keep the user's changes.
func (s *shell) askAboutConflicts() {
	if s.kit.Covered() {
		return
	}
	if file, reload := s.work.Reloader.Conflict(); reload != nil {
		s.kit.Ask(file.Base()+" has changed on disk",
			"Another program has written "+file.File()+". Reloading it replaces your unsaved changes.",
			kit.Answer{Title: "Reload It", Run: always(reload)}, kit.Answer{Title: "Keep My Changes"})
	}
}
