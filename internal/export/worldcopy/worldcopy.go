// Package worldcopy writes a world of any format as a new .fioworld, with a level file for each room.
// It also gathers the rooms for the formats that export whole worlds.
package worldcopy

import (
	"fmt"
	"os"
	"path"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/io/levelfile"
)

// Write puts the rooms, which read supplies one at a time, in a folder that is named after the
// world's file, and replaces no file but that. A room that cannot be read keeps its entry, and is a warning.
func Write(formats *format.Registry, w *world.World, read func(world.Room) (*document.Level, error), file string) ([]string, error) {
	target := document.PathOf(file)
	folder := document.Path(strings.TrimSuffix(string(target), path.Ext(string(target))))
	if err := os.MkdirAll(folder.File(), 0o777); err != nil {
		return nil, fmt.Errorf("%s: the folder for its rooms cannot be made: %w", file, err)
	}
	var warnings []string
	copied := w.Clone()
	for i, room := range w.Rooms {
		level, err := read(room)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("%v; the room %q still names that file", err, room.Name))
			continue
		}
		room = room.Fitted(world.Frame(level))
		room.File, room.Fixed = format.FreeRoomFile(&world.World{}, folder, strings.ToLower(room.Name), ".fio"), false
		if _, err := formats.Save(level, room.File.File(), nil); err != nil {
			return warnings, err
		}
		copied.Rooms[i] = room
	}
	_, err := levelfile.NewWorld(copied, file, levelfile.OpenOptions{Formats: formats}).Store.Save(world.Changes{World: copied})
	return warnings, err
}
