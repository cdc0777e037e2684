package rooms

import (
	"image"
	"maps"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// Host loads and keeps the levels of an [Editor]'s rooms.
type Host interface {
	// Load has a room's level read, unless it is, and attached. It reports whether that is still to come.
	Load(room document.ID) (pending bool)
	// Enter has a room loaded, and then takes it in hand, unless it cannot be read.
	Enter(room document.ID)
	// Create keeps and attaches the level of a room that is about to be added.
	Create(room world.Room, level *document.Level)
	// Stored reports whether a room has been written to its file.
	Stored(room document.ID) bool
	// Changed is told after the world, its steps or what the views show of it have changed.
	Changed()
}

// Editor is the editing state of one open world. It belongs to one goroutine.
type Editor struct {
	Steps *Steps
	// InHand is the room that tools and panels work on. The host sets it.
	InHand document.ID

	host  Host
	store world.Store
	// preview, if set, is what a drag under way would make of the world.
	world, saved, preview *world.World
	loaded                map[document.ID]*loadedRoom
	// frames has the [world.Frame] of each room that has been read.
	frames map[document.ID]image.Rectangle

	selected document.ID
	overview bool
	framing  Framing
	origin   origin

	borders     borders
	definitions definitions
	// settling is set while the changes to rooms are those of [Editor.Settle].
	settling bool
}

type loadedRoom struct {
	*session.Session
	stop func()
	// followsDefinitions is set once another room has changed its definitions. From then on,
	// undo can bring back cells that were derived from the earlier ones.
	followsDefinitions bool
	// saved is nil if what its file holds is not known.
	saved *savedRoom
}

// Framing asks the views to show a part of the world.
type Framing struct {
	Rect image.Rectangle
	// IfHidden leaves a view alone that shows some of it already.
	IfHidden bool
}

// NewEditor starts editing a world, which counts as saved.
func NewEditor(w *world.World, store world.Store, host Host) *Editor {
	e := &Editor{host: host, store: store, world: w, saved: w}
	e.loaded = map[document.ID]*loadedRoom{}
	e.frames = map[document.ID]image.Rectangle{}
	e.Steps = &Steps{editor: e, newest: map[*undo.History]undo.State{}}
	return e
}

// World returns the world as it is now. The caller must not write to it.
func (e *Editor) World() *world.World { return e.world }

// Traits says what the world's format can hold.
func (e *Editor) Traits() world.Traits { return e.store.Traits() }

// Shown returns the world as the views show it: with what a drag under way would do.
func (e *Editor) Shown() *world.World {
	if e.preview != nil {
		return e.preview
	}
	return e.world
}

// Preview shows a world in place of the real one, until it is called with nil.
func (e *Editor) Preview(w *world.World) { e.preview = w }

// Modified reports whether the world itself differs from the one that was saved, whatever its rooms hold.
func (e *Editor) Modified() bool { return !e.world.Equal(e.saved) }

// MarkSaved records which world is on the disk.
func (e *Editor) MarkSaved(w *world.World) {
	e.saved = e.fitted(w)
	e.host.Changed()
}

// Replace takes a world that has been read anew, as one step, and counts it as saved.
func (e *Editor) Replace(name string, w *world.World, store world.Store) {
	e.store = store
	maps.DeleteFunc(e.frames, func(room document.ID, _ image.Rectangle) bool { return e.loaded[room] == nil })
	e.saved = e.fitted(w)
	e.commit(name, e.saved)
	e.host.Changed()
}

// Attach makes the steps of a room's level part of the world's.
func (e *Editor) Attach(room document.ID, s *session.Session) {
	e.Detach(room)
	e.NoteFrame(room, world.Frame(s.Level()))
	e.Steps.follow(room, s.History)
	r := &loadedRoom{Session: s}
	r.noteSaved()
	e.loaded[room] = r
	e.definitions.due = true
	s.Rules.Extend = func(source *document.Layer, own rules.Source) rules.Source { return e.acrossBorders(room, source, own) }
	r.stop = s.History.Observe(undo.Observer{
		Committed: func(c document.ChangeSet) {
			if !e.settling {
				e.noteCells(room, c)
				e.noteDefinitions(room, c)
			}
		},
		Stepped: func() {
			r.noteSaved()
			e.frames[room] = world.Frame(s.Level())
			e.Steps.follow(room, s.History)
			e.set(e.world)
		},
	})
}

// Detach forgets a room's level, which must have made no step unless the world is being closed.
func (e *Editor) Detach(room document.ID) {
	if r := e.loaded[room]; r != nil {
		r.stop()
		delete(e.Steps.newest, r.History)
		delete(e.loaded, room)
	}
}

// Settle makes the changes that follow in one room from edits of another: of the definitions that
// they share, and of rule layers along their borders. They are no steps. Call it between edits.
func (e *Editor) Settle() {
	for _, r := range e.loaded {
		if r.History.Busy() || r.Background.Busy() {
			return
		}
	}
	e.settling = true
	defer func() { e.settling = false }()
	e.shareDefinitions()
	e.refreshBorders()
	for _, r := range e.loaded {
		r.recheckSaved()
	}
}

// Session returns that of a room, or nil if it is not loaded.
func (e *Editor) Session(room document.ID) *session.Session {
	if r := e.loaded[room]; r != nil {
		return r.Session
	}
	return nil
}

// Awaited reports whether [Editor.Settle] has work that waits for rooms to be loaded.
func (e *Editor) Awaited() bool { return len(e.borders) > 0 }

// Load has a room's level read in the background, unless it is loaded.
func (e *Editor) Load(room document.ID) { e.host.Load(room) }

// NoteFrame gives a room the size that its level has on the disk. That is no edit.
func (e *Editor) NoteFrame(room document.ID, frame image.Rectangle) {
	e.frames[room] = frame
	if r, ok := e.world.Room(room); ok && !r.Fitted(frame).Equal(r) {
		e.saved, e.world = e.fitted(e.saved), e.fitted(e.world)
		e.host.Changed()
	}
}

// fitted returns a world in which the rooms that have been read have their levels' sizes.
func (e *Editor) fitted(w *world.World) *world.World {
	fitted := w.Clone()
	for i, r := range fitted.Rooms {
		if resized := r.Fitted(e.frames[r.ID]); resized.Check() == nil {
			fitted.Rooms[i] = resized
		}
	}
	fitted.Arrange()
	if fitted.Equal(w) {
		return w
	}
	return fitted
}

func (e *Editor) set(w *world.World) {
	before := e.world
	inHand, held := before.Room(e.InHand)
	e.world = e.fitted(w)
	e.noteMoves(before)
	if e.world.Index(e.selected) < 0 {
		e.selected = e.InHand
	}
	e.host.Changed()
	if held && e.world.Index(inHand.ID) < 0 {
		e.Reveal(e.nearestLoaded(inHand))
	}
}

// Do runs an edit of a copy of the world as one named step. If it fails, nothing changes.
func (e *Editor) Do(name string, change func(*world.World) error) error {
	w := e.world.Clone()
	if err := change(w); err != nil {
		return err
	}
	w.Arrange()
	if err := w.Check(); err != nil {
		return err
	}
	e.commit(name, w)
	return nil
}

func (e *Editor) commit(name string, w *world.World) {
	if !w.Equal(e.world) {
		e.Steps.push(step{name: name, before: e.world, after: w})
		e.set(w)
	}
}
