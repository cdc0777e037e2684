package play

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/world"
)

// Source is where a game finds its levels.
type Source struct {
	// World is the one that is played, or nil.
	World *world.World
	// File is that of the first level if there is no world. It is empty for one that was never saved.
	File document.Path
	// Read returns a room's level, as a snapshot that nobody else uses. For a level outside
	// the world it is given a [LoneRoom]. Several goroutines call it at once.
	Read func(world.Room) (*document.Level, error)
	// ReadScript reads the scripts that classes name. Without it, they come from the disk.
	ReadScript func(document.Path) ([]byte, error)
	// ReadModel reads the models of solid props, on any goroutine. Without it, they block the way as plain boxes.
	ReadModel func(document.Path) (*asset.Model, error)
}

// LoneRoom returns the room that stands for a level outside any world.
func LoneRoom(file document.Path) world.Room {
	name := strings.TrimSuffix(file.Base(), path.Ext(file.Base()))
	return world.Room{ID: document.ID{}.Derive("level " + string(file)), Name: name, File: file}
}

// IsLone reports whether a room is a [LoneRoom].
func IsLone(r world.Room) bool { return r.Rect.Empty() }

// FirstRoom returns the room in which a game begins.
func (o Options) FirstRoom() (world.Room, error) {
	w := o.Source.World
	if o.Start != nil && o.Start.Room != "" {
		id, err := document.ParseID(o.Start.Room)
		if err == nil && w != nil && w.Index(id) >= 0 {
			return w.Rooms[w.Index(id)], nil
		}
		return world.Room{}, fmt.Errorf("the run starts in the room %.60q of a world, and this game has no such room", o.Start.Room)
	}
	if w == nil {
		return LoneRoom(o.Source.File), nil
	}
	room, ok := w.StartRoom()
	if !ok {
		return room, errors.New("the world has no rooms")
	}
	return room, nil
}

// library reads levels on other goroutines, ahead of need. When a read ends makes no
// difference to a run, since the game waits for a level at the tick that needs it.
type library struct {
	Source
	reads map[document.ID]*levelRead
	links *linkIndex // nil unless there is a world
	// saved is what snapshots share of it and of the options, or nil.
	saved *setup
	// warnedModels has the models that it has said cannot block the way with their shape.
	warnedModels map[document.Path]bool
}

// levelRead has its level and err once done is closed.
type levelRead struct {
	done  chan struct{}
	level *document.Level
	err   error
	// reported is set once the game has warned of err.
	reported bool
}

func newLibrary(s Source) library {
	l := library{Source: s, reads: map[document.ID]*levelRead{}}
	if s.World != nil {
		l.links = scanLinks(s)
	}
	return l
}

// read is [Source.Read], with a panic as an error.
func (s Source) read(room world.Room) (level *document.Level, err error) {
	defer panics.Recover(&err)
	if s.Read == nil {
		return nil, fmt.Errorf("%s: this run reads no other levels", room.File.File())
	}
	return s.Read(room)
}

// fetch starts to read a room, unless that has been done.
func (l *library) fetch(room world.Room) *levelRead {
	if read := l.reads[room.ID]; read != nil {
		return read
	}
	read, source := &levelRead{done: make(chan struct{})}, l.Source
	l.reads[room.ID] = read
	go func() {
		defer close(read.done)
		read.level, read.err = source.read(room)
	}()
	return read
}

// World returns the world that is played, or nil.
func (g *Game) World() *world.World { return g.library.World }

// SetSource follows a change to the world's layout, or to levels that the game has not
// started. Those that it has started go on as they are: see [Room.Apply].
func (g *Game) SetSource(s Source) {
	g.library.links.stop()
	g.library = newLibrary(s)
	for _, r := range g.rooms {
		if s.World != nil && s.World.Index(r.place.ID) >= 0 {
			r.place, _ = s.World.Room(r.place.ID)
		}
	}
	g.findNeighbors()
	g.here.unstickPlayers()
}

// Reread follows an edit of a level that the game has not started. [Source.Read] must now give the same.
func (g *Game) Reread(room world.Room, level *document.Level) {
	delete(g.library.reads, room.ID)
	g.library.edited(room, level)
}

// Close ends the reading that the game does in the background. It must not be played afterwards, but its copies may.
func (g *Game) Close() { g.library.links.stop() }

// openRoom returns a running room, and starts it if need be. It is nil, after one warning, if it cannot be read.
func (g *Game) openRoom(place world.Room) *Room {
	if r := g.byID[place.ID]; r != nil {
		return r
	}
	read := g.library.fetch(place)
	<-read.done
	if read.err != nil {
		if !read.reported {
			read.reported = true
			g.here.warn(document.ID{}, fmt.Sprintf("%v; the game goes on without the room %q", read.err, place.Name))
		}
		return nil
	}
	delete(g.library.reads, place.ID)
	r := g.newRoom(place, read.level)
	r.startActors()
	r.avatars.spawn()
	return r
}

// startRoom returns the room in which the game begins unless it is told otherwise, or nil.
func (g *Game) startRoom() *Room {
	if w := g.library.World; w != nil {
		if place, ok := w.StartRoom(); ok {
			return g.openRoom(place)
		}
	}
	return g.rooms[0]
}
