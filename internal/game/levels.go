package game

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play"
)

// NextLevelOptions returns how the next level starts: with the same players, and all that they carry.
func (r *Run) NextLevelOptions() play.Options {
	o := play.Options{Controller: r.options.Play.Controller, Players: r.Game.Players(), Progress: r.Game.Progress()}
	for i := range r.Game.Players() {
		o.Carried = append(o.Carried, r.Game.Player(i).Inventory)
	}
	return o
}

// PlaysLit reports whether an exported game draws a level in first person under its own lights.
func PlaysLit(level *document.Level) bool {
	return LooksLit(level) || level.Settings().Class == "worldspawn" && classes.HasLights(level)
}

// LooksLit reports whether a level is best edited in 3D under its own lights. A Quake map is not: it is often too dark to work in.
func LooksLit(level *document.Level) bool {
	var start *document.Entity
	lights := false
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			lights = lights || e.Class == "light"
			if start == nil && classes.Read(level, e).Has(behavior.Start) {
				start = e
			}
		}
	}
	s := level.Settings()
	quake := start != nil && start.Class != classes.PlayerStart && (len(s.Libraries) > 0 || s.Class == "worldspawn")
	return lights && !quake
}
