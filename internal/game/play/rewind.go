package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/scripting"
)

// This file has what a timeline needs beside snapshots.

// Events returns the events that the next [Game.Changes] will give, and leaves them there.
func (g *Game) Events() []Event { return g.events }

// Size counts the actors and the brushes of the room. What a snapshot can cost grows with it.
func (r *Room) Size() int { return len(r.actors) + len(r.scenery) }

// RenewScripts does for every script what [Game.ReloadScripts] does for a new version.
// It is for a game that has loaded a snapshot from before a reload.
func (g *Game) RenewScripts() {
	g.renewScripts(func(file document.Path) bool { return file != "" })
}

// SavedTrails is the trails of a game at one tick. It shares their points with the game.
type SavedTrails []savedTrail

type savedTrail struct {
	Trail
	room, player int
	// tip is the last point, which the game moves for as long as the player goes straight on.
	tip document.Vec3
}

// SaveTrails returns the trails of a game, which a [Snapshot] leaves out.
func SaveTrails(g *Game) (saved SavedTrails) {
	for room, r := range g.rooms {
		for player, t := range r.trails {
			if n := len(t.Paths); n > 0 {
				last := t.Paths[n-1]
				saved = append(saved, savedTrail{Trail{slices.Clone(t.Paths), slices.Clip(t.Deaths)}, room, player, last[len(last)-1]})
			}
		}
	}
	return saved
}

// Restore gives a game the trails. It belongs after [Game.Load] of the snapshot that was taken with them.
func (saved SavedTrails) Restore(g *Game) {
	for _, s := range saved {
		paths := slices.Clone(s.Paths)
		last := slices.Clone(paths[len(paths)-1])
		last[len(last)-1] = s.tip
		paths[len(paths)-1] = last
		g.rooms[s.room].trails[s.player] = Trail{paths, s.Deaths}
	}
}

func (g *Game) renewScripts(chosen func(document.Path) bool) {
	for _, r := range g.rooms {
		for _, t := range r.actors {
			if !t.gone && chosen(scripting.FileOf(t.Behavior)) {
				scripting.Renew(&t.Actor)
				t.ticker, _ = t.Behavior.(behavior.Ticker)
			}
		}
		r.relistActors()
	}
}

// ApplyTo is [Room.Apply] for a room that the game has started, and [Game.Reread] for any other.
func (g *Game) ApplyTo(place world.Room, snapshot *document.Level, changes document.ChangeSet) {
	if r := g.byID[place.ID]; r != nil {
		r.Apply(snapshot, changes)
	} else {
		g.Reread(place, snapshot)
	}
}
