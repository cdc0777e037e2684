// Package disk gives a game the levels and the world that the editor's files hold.
package disk

import (
	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/io/levelfile"
)

// ReadLevel reads the level of a room from the room's own file.
func ReadLevel(room world.Room) (*document.Level, error) {
	return levelOf(levelfile.Open(room.File.File()))
}

func levelOf(opened *levelfile.Opened, err error) (*document.Level, error) {
	if err != nil {
		return nil, err
	}
	return opened.Level, nil
}

// LevelSource returns the source of a game that begins in the level in a file.
func LevelSource(file document.Path) play.Source {
	return LevelSourceWith(file, levelfile.OpenOptions{})
}

// LevelSourceWith is [LevelSource] for levels that are opened with options.
func LevelSourceWith(file document.Path, opening levelfile.OpenOptions) play.Source {
	return play.Source{File: file, Read: func(room world.Room) (*document.Level, error) {
		return levelOf(levelfile.OpenWith(room.File.File(), opening))
	}}
}

// WorldSource returns the source of a game in a world.
func WorldSource(opened *levelfile.OpenedWorld, file document.Path) play.Source {
	return play.Source{World: opened.World, File: file, Read: func(room world.Room) (*document.Level, error) {
		if play.IsLone(room) {
			return ReadLevel(room)
		}
		return levelOf(opened.OpenRoom(room))
	}}
}

// PlaysAsWorld reports whether a file is played room by room. The replay may be nil. One of version 1
// was recorded with the worlds of other editors joined into one level, so it is played that way.
func PlaysAsWorld(formats *format.Registry, file string, recorded *replay.Replay) bool {
	f := formats.WorldFormat(file)
	return f != nil && (recorded == nil || recorded.NeedsVersion2 || f.Extensions[0] == world.Extension)
}
