package pack

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/io/assets"
	"fio-editor/io/bundle"
	"fio-editor/io/levelfile"
)

// roomsVersion is the version of a manifest whose game has a world, arrivals or checkpoints, which a
// player of the first would play wrongly. It is also that of a level with links into another.
const roomsVersion = 2

var cameras = [...]string{world.HeldCamera: "held", world.FreeCamera: "free"}

// OpenWorld is a world as it is in the editor, with its unsaved changes.
type OpenWorld struct {
	World *world.World
	File  document.Path
	// Read returns a room's level.
	Read func(world.Room) (*document.Level, error)
}

// openFirst queues the level in a file, or all rooms of the world in it, and returns its name.
// A world that the caller has joined into one level stays so.
func (p *packer) openFirst(file document.Path) (name string, err error) {
	switch {
	case p.World != nil:
		p.read(file)
		return p.World.World.Name, p.openWorld(p.World.World, file, func(room world.Room) (*levelfile.Opened, error) {
			level, err := p.World.Read(room)
			return &levelfile.Opened{Level: level, Parts: p.Parts[room.File]}, err
		})
	case file != "" && p.Open[file] == nil && levelfile.Formats().WorldFormat(file.File()) != nil:
		p.read(file)
		opened, err := levelfile.OpenWorld(file.File(), p.Opening)
		if err != nil {
			return "", err
		}
		p.Warnings = append(p.Warnings, opened.Warnings...)
		p.World = &OpenWorld{World: opened.World, File: file}
		return opened.World.Name, p.openWorld(opened.World, file, opened.OpenRoom)
	}
	first, err := p.open(file)
	if err != nil {
		return "", err
	}
	return first.source.Settings().Name, nil
}

// openWorld queues the start room, and then the others. One that cannot be read is a missing asset.
func (p *packer) openWorld(w *world.World, file document.Path, open func(world.Room) (*levelfile.Opened, error)) error {
	start, ok := w.StartRoom()
	if !ok {
		return fmt.Errorf("%s: the world has no rooms", file.File())
	}
	out := &bundle.World{ID: w.ID.String(), Name: w.Name, Camera: cameras[w.Camera], Rooms: make([]bundle.Room, len(w.Rooms))}
	p.manifest.World, p.manifest.Version = out, roomsVersion
	p.rooms = make([]*levelPacker, len(w.Rooms))
	add := func(i int) {
		room := w.Rooms[i]
		p.read(room.File)
		p.readProject(room.File)
		opened, err := open(room)
		if err != nil {
			p.missing = append(p.missing, Missing{Level: file.Base(), User: fmt.Sprintf("the room %q", room.Name), Cause: err, home: file.Dir()})
			return
		}
		p.Warnings = append(p.Warnings, opened.Warnings...)
		s := &levelPacker{packer: p, file: assets.Spelled(clean(room.File)), source: opened.Level, parts: opened.Parts}
		p.enqueue(s, room.Name)
		p.rooms[i] = s
		out.Rooms[i] = bundle.Room{
			ID: room.ID.String(), Name: room.Name, Level: s.info().File,
			Rect: rect(room.Rect), Corner: [2]int{room.Corner.X, room.Corner.Y}, Depth: room.Depth,
		}
	}
	add(w.Index(start.ID))
	for i, room := range w.Rooms {
		if room.ID != start.ID && p.shouldContinue() {
			add(i)
		}
	}
	return p.stopped
}

// roomIn returns the first room of the world that a file holds, or nil.
func (p *packer) roomIn(file document.Path) *levelPacker {
	if i := slices.IndexFunc(p.rooms, func(s *levelPacker) bool { return s != nil && s.file == file }); i >= 0 {
		return p.rooms[i]
	}
	return nil
}
