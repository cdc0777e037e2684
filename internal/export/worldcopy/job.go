package worldcopy

import (
	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rooms"
)

// OneRoom describes the export of a level as a world of one room, which is named after the level's source file.
func OneRoom(level *document.Level, source, file string) format.WorldJob {
	room := rooms.RoomOf(document.PathOf(source), level)
	room.ID = level.Settings().ID // so that converting again gives the same file
	w := &world.World{ID: room.ID.Derive("world"), Rooms: []world.Room{room}}
	return format.WorldJob{World: w, Levels: map[document.ID]*document.Level{room.ID: level}, File: file}
}

// AllRooms describes the export of a world, whose rooms read supplies.
func AllRooms(w *world.World, read func(world.Room) (*document.Level, error), file string) (format.WorldJob, error) {
	job := format.WorldJob{World: w, Levels: map[document.ID]*document.Level{}, File: file}
	for _, room := range w.Rooms {
		level, err := read(room)
		if err != nil {
			return format.WorldJob{}, err
		}
		job.Levels[room.ID] = level
	}
	return job, nil
}
