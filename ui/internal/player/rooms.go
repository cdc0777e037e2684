package player

import (
	"errors"
	"image"
	"math"
	"slices"
	"sync"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/scripting"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// openLevels gives a run the levels that are open as they are now, and forwards their edits to it.
type openLevels struct {
	work *workspace.Workspace
	// world is the one that is played, or nil, and file is that of the world or of the first level.
	world *workspace.World
	file  document.Path
	// first is the level that was in front, which alone may have no file.
	first     *workspace.Doc
	firstFile document.Path
	// joined is set if a world is played as one level, for a replay that was recorded that way.
	joined bool
	// watched has, for each level whose edits are forwarded, the function that ends that.
	watched map[*workspace.Doc]func()

	// snapshots has the open levels by room. The run reads them from other goroutines.
	mu        sync.Mutex
	snapshots map[document.ID]*document.Level
}

func newOpenLevels(w *workspace.Workspace) *openLevels {
	d := w.Doc()
	l := &openLevels{
		work: w, world: d.World, file: document.PathOf(d.TabFile()), first: d, firstFile: document.PathOf(d.Source),
		watched: map[*workspace.Doc]func(){}, snapshots: map[document.ID]*document.Level{},
	}
	for _, d := range w.Docs() {
		if place, ok := l.placeOf(d); ok {
			l.keep(place, d)
		}
	}
	return l
}

// placeOf returns the room that an open level would be in the game. It takes nil.
func (l *openLevels) placeOf(d *workspace.Doc) (place world.Room, ok bool) {
	switch {
	case d == nil, l.joined, d.Source == "" && d != l.first:
		return place, false
	case d.World != nil && d.World == l.world:
		return d.World.World().Room(d.Room)
	case d.World != nil && !d.World.Traits().OwnFiles:
		return place, false
	case d == l.first && l.world == nil:
		return play.LoneRoom(l.firstFile), true // Save As does not make it another
	}
	return play.LoneRoom(document.PathOf(d.Source)), true
}

func (l *openLevels) keep(place world.Room, d *workspace.Doc) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.snapshots[place.ID] = d.Level().Snapshot()
}

// kept returns nil for a level that is not open.
func (l *openLevels) kept(place world.Room) *document.Level {
	l.mu.Lock()
	defer l.mu.Unlock()
	if level := l.snapshots[place.ID]; level != nil {
		return level.Snapshot()
	}
	return nil
}

// source has the world as it is laid out now.
func (l *openLevels) source() play.Source {
	s, readRoom := play.Source{File: l.file}, disk.ReadLevel
	if l.world != nil {
		s.World, readRoom = l.world.World(), l.world.Reader()
	}
	s.ReadScript = func(file document.Path) ([]byte, error) {
		l.work.Reloader.Watch(file)
		return scripting.ReadFile(file)
	}
	s.Read = func(place world.Room) (*document.Level, error) {
		if level := l.kept(place); level != nil {
			return level, nil
		}
		if play.IsLone(place) {
			return disk.ReadLevel(place)
		}
		return readRoom(place)
	}
	return s
}

// roomOf returns the running room of an open level, or nil.
func (l *openLevels) roomOf(run *game.Run, d *workspace.Doc) *play.Room {
	if place, ok := l.placeOf(d); ok {
		return run.Game.Room(place.ID)
	}
	return nil
}

// follow takes up the levels that have been opened, and a change to the world's layout.
func (l *openLevels) follow(run *game.Run) {
	for _, d := range l.work.Docs() {
		if place, ok := l.placeOf(d); ok && l.watched[d] == nil {
			l.watch(run, place, d)
		}
	}
	for d, stop := range l.watched {
		if !slices.Contains(l.work.Docs(), d) {
			stop()
			delete(l.watched, d)
		}
	}
	if l.world != nil && l.world.World() != run.Game.World() && !l.world.World().Equal(run.Game.World()) {
		l.warnOfRecording(run)
		run.SetSource(l.source())
	}
}

func (l *openLevels) warnOfRecording(run *game.Run) {
	if run.Recording() {
		l.work.Log.Warnf("The edit has ended the recording. It holds the run up to here, of the level as it was")
	}
}

func (l *openLevels) watch(run *game.Run, place world.Room, d *workspace.Doc) {
	l.keep(place, d)
	detach := d.History.Observe(undo.Observer{
		Changed: func(c document.ChangeSet) { run.Preview(place, c, d.Level()) },
		Committed: func(c document.ChangeSet) {
			l.warnOfRecording(run)
			l.keep(place, d)
			run.Commit(place, c, d.Level())
		},
	})
	d.Live = func(id document.ID) document.Fields {
		if room := run.Game.Room(place.ID); room != nil {
			return room.Live(id)
		}
		return nil
	}
	l.watched[d] = func() {
		detach()
		d.Live = nil
		if room := run.Game.Room(place.ID); room != nil {
			for i := range run.Game.Players() {
				d.Trails = append(d.Trails, room.Trail(i))
			}
		}
	}
}

// release ends the tie to a run, and leaves each level its trails.
func (l *openLevels) release() {
	for _, stop := range l.watched {
		stop()
	}
	clear(l.watched)
}

// startAt turns a start in the room in hand into one in the room that lies there.
func (l *openLevels) startAt(s play.Start) (*play.Start, error) {
	w, plane := l.world.World(), l.world.Tool.Plane
	inHand, _ := w.Room(l.world.InHand)
	at := plane.ToPicture(s.Pos.Add(inHand.Shift(plane)))
	point := image.Pt(int(math.Floor(at[0])), int(math.Floor(at[1])))
	room, found := w.RoomAt(point, l.world.Depth())
	switch {
	case point.In(inHand.Rect), !found && s.Eye && !inHand.ID.IsZero():
		room = inHand
	case !found:
		return nil, errors.New("the pointer is not over a room, so there is nowhere to play from")
	}
	s.Pos = s.Pos.Add(inHand.Shift(plane)).Sub(room.Shift(plane))
	s.Room = room.ID.String()
	return &s, nil
}
