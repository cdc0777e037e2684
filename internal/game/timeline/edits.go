package timeline

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play"
)

// Preview notes a part of an edit that is under way. Only a [Forecast] feels it.
func (t *Timeline) Preview(room world.Room, changes document.ChangeSet) {
	t.edits.of(room).draft.add(changes)
	t.version++
}

// Edit gives the game a finished edit. It keeps the level, which is a snapshot from after the changes.
func (t *Timeline) Edit(room world.Room, changes document.ChangeSet, level *document.Level) {
	t.adoptEdits()
	t.edits.revision++
	e := t.edits.of(room)
	e.level = level
	e.revision = t.edits.revision
	e.draft = changeLog{}
	e.changed.add(changes)
	if changes.SharedClasses {
		e.classesRevision = e.revision
	}
	t.watch(true, func() { t.game.ApplyTo(room, level, changes) })
}

// SetSource is [play.Game.SetSource].
func (t *Timeline) SetSource(s play.Source) {
	t.adoptEdits()
	t.edits.revision++
	t.edits.source, t.edits.sourceRevision = s, t.edits.revision
	t.watch(true, func() { t.game.SetSource(s) })
}

// ReloadScripts is [play.Game.ReloadScripts].
func (t *Timeline) ReloadScripts() (renewed bool) {
	t.watch(false, func() { renewed = t.game.ReloadScripts() })
	if renewed {
		t.adoptEdits()
		t.edits.revision++
		t.edits.scriptsRevision = t.edits.revision
	}
	return renewed
}

// ReloadModels is [play.Game.ReloadModels].
func (t *Timeline) ReloadModels() (renewed bool) {
	t.watch(false, func() { renewed = t.game.ReloadModels() })
	if renewed {
		t.adoptEdits()
		t.edits.revision++
		t.edits.modelsRevision = t.edits.revision
	}
	return renewed
}

// edits is what has been edited since the game began. Revisions number the edits, and each part has that of its last.
type edits struct {
	revision int
	rooms    []*roomEdits

	source                                          play.Source
	sourceRevision, scriptsRevision, modelsRevision int
}

type roomEdits struct {
	place world.Room
	level *document.Level
	// changed has all the finished edits, and draft the one under way.
	changed, draft            changeLog
	revision, classesRevision int
}

func (e *edits) of(place world.Room) *roomEdits {
	i := slices.IndexFunc(e.rooms, func(r *roomEdits) bool { return r.place.ID == place.ID })
	if i < 0 {
		i = len(e.rooms)
		e.rooms = append(e.rooms, &roomEdits{place: place})
	}
	return e.rooms[i]
}

// catchUp gives a game all that has been edited after a revision, as one edit of each room.
func (e *edits) catchUp(g *play.Game, revision int) {
	if e.sourceRevision > revision {
		g.SetSource(e.source)
	}
	for _, r := range e.rooms {
		if r.revision <= revision {
			continue
		}
		var changes document.ChangeSet
		if running := g.Room(r.place.ID); running != nil {
			changes = r.changed.from(running.Level())
			changes.SharedTilesets = changedTilesets(running.Level(), r.level)
			changes.SharedClasses = r.classesRevision > revision
		}
		g.ApplyTo(r.place, r.level, changes)
	}
	if e.scriptsRevision > revision {
		g.RenewScripts()
	}
	if e.modelsRevision > revision {
		g.ReloadModels()
	}
}

func changedTilesets(before, after *document.Level) (files []document.Path) {
	for _, sheet := range after.Sheets() {
		if sheet.File != "" && before.Tileset(sheet.Key) != after.Tileset(sheet.Key) {
			files = append(files, sheet.File)
		}
	}
	return files
}

// changeLog has the last version of each object and chunk that a series of change sets has named.
type changeLog struct {
	last    document.ChangeSet
	objects map[document.ID]int
	chunks  map[chunkKey]int
}

type chunkKey struct {
	layer document.ID
	at    document.ChunkPos
}

func (l *changeLog) add(changes document.ChangeSet) {
	if l.objects == nil {
		l.objects, l.chunks = map[document.ID]int{}, map[chunkKey]int{}
	}
	for _, c := range changes.Objects {
		l.last.Objects = put(l.last.Objects, l.objects, c.ID, c)
	}
	for _, c := range changes.Chunks {
		l.last.Chunks = put(l.last.Chunks, l.chunks, chunkKey{c.Layer, c.At}, c)
	}
}

// put replaces the item with a key, or appends it. The order is kept because new entities start in it.
func put[K comparable, T any](list []T, index map[K]int, key K, item T) []T {
	if i, ok := index[key]; ok {
		list[i] = item
		return list
	}
	index[key] = len(list)
	return append(list, item)
}

// from returns the changes that lead from any earlier version of the level to the last.
func (l *changeLog) from(level *document.Level) (changes document.ChangeSet) {
	for _, c := range l.last.Objects {
		c.Old = level.Object(c.ID)
		if c.Old != c.New {
			changes.Objects = append(changes.Objects, c)
		}
	}
	for _, c := range l.last.Chunks {
		c.Old = level.Chunk(c.Layer, c.At)
		if c.Old != c.New {
			changes.Chunks = append(changes.Chunks, c)
		}
	}
	return changes
}
