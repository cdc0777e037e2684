package player

import "fio-editor/internal/game/play"

// PlayOptions returns the options that start the level or the world in front, with the open
// levels as they are now. Any goroutine may use them, and later edits do not reach them.
func (p *Player) PlayOptions() play.Options {
	return play.Options{Source: newOpenLevels(p.work).source()}.WithAssets(p.work.Assets)
}
