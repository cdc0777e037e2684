package game

import (
	"maps"
	"slices"
	"time"

	"fio-editor/document"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/game/timeline"
)

// driver changes a game: the game itself, or its timeline.
type driver interface {
	replay.Driver
	SetSource(play.Source)
	ReloadScripts() bool
	ReloadModels() bool
}

// seekTime is the most time that one call of [Run.GoTo] spends on ticks whose states are not known.
const seekTime = 12 * time.Millisecond

// Timeline returns the past of the run, to be read only. It is nil unless [Options.Rewind] or [Options.Record] is set.
func (r *Run) Timeline() *timeline.Timeline { return r.timeline }

// InPast reports whether the run has been rewound, and still has the inputs of the next tick.
func (r *Run) InPast() bool { return r.timeline != nil && r.timeline.InPast() }

// GoTo pauses a run that has a timeline, and takes it towards a tick. Call it again until it returns true.
func (r *Run) GoTo(tick int64) bool {
	r.SetPaused(true)
	r.present() // what has happened so far is still told
	began, first := time.Now(), true
	arrived := r.timeline.GoTo(tick, func() bool {
		late := !first && time.Since(began) > seekTime
		first = false
		return late || !r.Game.Ready()
	})
	r.waiting, r.replayed = false, false
	r.slide = slide{}
	r.slide.follow(r.Game)
	r.resetScenes()
	r.sounds.stopAll()
	for _, e := range r.timeline.Loops() {
		r.tell(e)
	}
	r.present()
	return arrived
}

// resetScenes shows a game that has loaded a snapshot. The levels are the same as before, so the tables are kept.
func (r *Run) resetScenes() {
	for _, old := range slices.Collect(maps.Keys(r.scenes)) {
		room := r.Game.Room(old.Place().ID)
		if room == nil {
			continue // followRooms retires it
		}
		s := r.sceneOf(old)
		delete(r.scenes, old)
		r.scenes[room] = s
		s.reset(room, r.Game.Tick())
	}
}

// reset takes out what was spawned at another tick, and poses everything anew.
func (s *scene) reset(room *play.Room, tick int64) {
	room.Recount()
	changes := room.Changes()
	stays := map[document.ID]bool{}
	changes.Spawned = slices.DeleteFunc(changes.Spawned, func(e *document.Entity) bool {
		stays[e.ID] = s.level.Entity(e.ID) == e
		return stays[e.ID]
	})
	changes.Sheets = slices.DeleteFunc(changes.Sheets, func(sheet *document.Sheet) bool { return s.level.Object(sheet.ID) != nil })
	var gone document.ChangeSet
	for id := range s.poses {
		if e := s.level.Entity(id); e != nil && room.Level().Entity(id) == nil && !stays[id] {
			gone.Objects = append(gone.Objects, document.ObjectChange{ID: id, Old: e})
		}
	}
	if !gone.Empty() {
		s.reconcile(gone)
	}
	clear(s.poses)
	clear(s.moving)
	clear(s.playing)
	s.show(changes, 1, tick)
}
