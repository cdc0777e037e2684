package levelfile

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
)

// OpenedWorld is a world whose rooms are read on demand.
type OpenedWorld struct {
	World    *world.World
	Store    world.Store
	Warnings []string

	options  OpenOptions
	projects projectFinder
}

// OpenWorld reads a world, and none of its rooms. The options hold for its rooms too, except for Progress.
func OpenWorld(file string, options OpenOptions) (*OpenedWorld, error) {
	options.Formats = options.formats()
	f, err := format.ForReading(options.Formats.Readable(), file, "world")
	if err != nil {
		return nil, err
	}
	if f.OpenWorld == nil {
		return nil, fmt.Errorf("%s: it is a level, not a world", file)
	}
	w, store, warnings, err := f.OpenWorld(file, options.Formats)
	if err != nil {
		return nil, err
	}
	return &OpenedWorld{World: w, Store: store, Warnings: warnings, options: options}, nil
}

// OpenRoom is [Open] for a room. Several goroutines may call it at once.
func (o *OpenedWorld) OpenRoom(room world.Room) (*Opened, error) {
	parts := map[document.Path]error{}
	level, warnings, err := o.Store.Read(room, func(file string, err error) { parts[document.PathOf(file)] = err })
	if err != nil {
		return nil, err
	}
	return o.options.complete(&o.projects, level, room.File.File(), warnings, parts), nil
}
