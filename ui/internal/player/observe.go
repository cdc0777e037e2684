package player

import "fio-editor/internal/game/play"

// Observe has a function told of every event of every run.
func (p *Player) Observe(observer func(play.Event)) { p.observers = append(p.observers, observer) }
