package format

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"fio-editor/document"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/world"
)

// WorldFormat returns the format of a file if it is one of worlds, and otherwise nil.
func (r *Registry) WorldFormat(file string) *Format {
	readable := r.Readable()
	if i, _ := detect(readable, file); i >= 0 && readable[i].OpenWorld != nil { // what cannot be read is no world
		return readable[i]
	}
	return nil
}

// RoomFiles is the part of a [world.Store] that keeps each room in an ordinary level file.
type RoomFiles struct{ Formats *Registry }

// Read implements [world.Store].
func (r RoomFiles) Read(room world.Room, onPart func(file string, err error)) (*document.Level, []string, error) {
	file := room.File.File()
	f, err := ForReading(r.Formats.Readable(), file, "level")
	if err != nil {
		return nil, nil, err
	}
	if f.OpenWorld != nil {
		return nil, nil, fmt.Errorf("%s: it is a world, and so cannot be a room of one", file)
	}
	return f.Read(file, ReadOptions{OnPart: onPart})
}

// LevelLosses says what [RoomFiles.SaveLevels] would leave out.
func (r RoomFiles) LevelLosses(c world.Changes) (losses []string) {
	for _, room := range c.World.Rooms {
		if level := c.Levels[room.ID]; level != nil {
			losses = append(losses, r.Formats.Losses(level, room.File.File())...)
		}
	}
	return losses
}

// SaveLevels writes the levels among some changes, and lists their files.
func (r RoomFiles) SaveLevels(c world.Changes) (written []document.Path, err error) {
	for _, room := range c.World.Rooms {
		if level := c.Levels[room.ID]; level != nil {
			if _, err := r.Formats.Save(level, room.File.File(), nil); err != nil {
				return written, err
			}
			written = append(written, room.File)
		}
	}
	return written, nil
}

// FreeRoomFile returns a file in a folder, named after a room, that is neither in a world nor on the disk.
func FreeRoomFile(w *world.World, dir document.Path, name, extension string) document.Path {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	stem := strings.Join(words, "-")
	if stem == "" {
		stem = "room"
	}
	taken := func(file document.Path) bool {
		_, err := os.Lstat(file.File())
		folded := textfile.Fold(string(file))
		return err == nil || slices.ContainsFunc(w.Rooms, func(r world.Room) bool { return textfile.Fold(string(r.File)) == folded })
	}
	file := dir.Resolve(stem + extension)
	for n := 2; taken(file); n++ {
		file = dir.Resolve(fmt.Sprintf("%s-%d%s", stem, n, extension))
	}
	return file
}
